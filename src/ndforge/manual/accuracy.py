"""Measures the C backend against the reference, on drawn cases."""

from random import Random
from typing import NamedTuple

import numpy as np

from ndforge.functions import function
from ndforge.reference.core import evaluate
from ndforge.reference.core.draw import VALUES, Draw
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64, DType, from_numpy
from ndforge.reference.core.evaluate import Expected
from ndforge.reference.core.identities import worst_identity
from ndforge.reference.core.op import Op
from ndforge.reference.core.operand import Array
from ndforge.testing.judge import find_fault

CASES = 4 * (len(VALUES) - 1)
"""Half of them have Gaussian data, and the rest take turns at the other kinds."""


class Accuracy(NamedTuple):
    dtype: DType
    elements: int
    ulps: float | None
    """The worst error on Gaussian data; None where no result is a float, or identities judge it."""
    share: float
    """The largest part of its bound that an error took, on any data."""
    failed_cases: int


def measured_dtypes(op: Op) -> list[DType]:
    return [dtype for dtype in (FLOAT32, FLOAT64) if dtype in op.dtypes] or [op.dtypes[0]]


def measure(op: Op, dtype: DType) -> Accuracy:
    elements, failed, ulps, shares = 0, 0, [], [0.0]
    for case in range(CASES):
        values = VALUES[1 + case // 2 % (len(VALUES) - 1)] if case % 2 else "normal"
        arguments = op.draw(Draw(Random(f"{op.name} {case}"), dtype, most=100, values=values))
        results = op.unpacked(function(op.name)(**arguments, backend="c"))
        call = op.resolve(arguments)
        expected = evaluate.expected(call)
        failed += find_fault(call, results, expected) is not None
        if op.identities:
            shares.append(worst_identity(call, results).share)
        for actual, bounds in zip(results, expected, strict=True):
            elements += actual.size
            if from_numpy(actual.dtype).is_float and not op.identities:
                in_ulps, share = worst_error(actual, bounds)
                shares.append(share)
                if values == "normal":
                    ulps.append(in_ulps)
    return Accuracy(dtype, elements, max(ulps, default=None), max(shares), failed)


def worst_error(actual: Array, expected: Expected) -> tuple[float, float]:
    """The distance from the correctly rounded result: in ULP, and as a share of the bound."""
    dtype = from_numpy(actual.dtype)
    with np.errstate(all="ignore"):
        got, value, low, high = (np.ravel(x).astype(float) for x in (actual, *expected))
        error, room = abs(got - value), np.where(got > value, high - value, value - low)
        counts = (error > 0) & np.isfinite(value) & np.isfinite(room)
        exponent = np.frexp(np.maximum(abs(value), 2.0**dtype.min_exponent))[1]
        ulp = np.ldexp(1.0, exponent - dtype.precision)
        # A result that is exactly 0 by cancellation has no last place to count in.
        ulps, shares = (error / ulp)[counts & (value != 0)], (error / room)[counts]
    return float(ulps.max(initial=0)), float(shares.max(initial=0))

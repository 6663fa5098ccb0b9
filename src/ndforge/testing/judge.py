"""Judges results by the bounds that the reference derives, so there is no tolerance to choose."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from ndforge.reference.core import evaluate
from ndforge.reference.core.dtypes import as_dtype, from_numpy
from ndforge.reference.core.evaluate import Expected
from ndforge.reference.core.identities import worst_identity
from ndforge.reference.core.op import Call, Op
from ndforge.reference.core.operand import Array, as_array
from ndforge.reference.core.precision import Habits
from ndforge.reference.core.rules import require_float
from ndforge.reference.core.tensor import Index
from ndforge.registry import OpName, find
from ndforge.study.explanation import output_names
from ndforge.study.formula import element_name
from ndforge.testing.wording import feeding_inputs

Sums: TypeAlias = Literal["blocked", "pairwise", "sequential"]
Places: TypeAlias = Literal["exact", "rounded"]


class NothingComparedError(AssertionError):
    """No element could be judged, so nothing has been checked."""


class Fault(NamedTuple):
    kind: Literal["shape", "dtype", "value", "unwritten", "stray write", "input", "crash"]
    message: str
    output: int = 0
    at: Index | None = None
    """The wrong element, where there is one."""


def declared(sums: Sums, accumulator: DTypeLike | None, subnormals: bool, places: Places) -> Habits:
    if sums not in ("blocked", "pairwise", "sequential"):
        raise ValueError(f"sums is {sums!r}; expected 'blocked', 'pairwise' or 'sequential'")
    if places not in ("exact", "rounded"):
        raise ValueError(f"places is {places!r}; expected 'exact' or 'rounded'")
    dtype = None if accumulator is None else require_float("accumulator", as_dtype(accumulator))
    return Habits(sums == "sequential", dtype, not subnormals, places == "rounded")


def assert_matches(
    actual: Any,
    op: OpName,
    /,
    *inputs: Any,
    sums: Sums = "blocked",
    accumulator: DTypeLike | None = None,
    subnormals: bool = True,
    places: Places = "exact",
    **arguments: Any,
) -> None:
    """Raise AssertionError unless `actual` is a sound result of `nf.<op>(*inputs, **arguments)`.

    Shapes, dtypes, integers and NaN must match exactly; each float must lie within its own bound.
    A factorisation or solver must instead meet the identities that define it.
    `sums`, `accumulator`, `subnormals` and `places` declare how the kernel computes, as in `check`.

    >>> x = np.float32([3e-30, 4e-30])
    >>> nf.testing.assert_matches(np.linalg.norm(x), "reduce_norm2", x)
    Traceback (most recent call last):
    AssertionError: reduce_norm2: z is 0.0; expected 5e-30, or anything from ...
    """
    __tracebackhide__ = True
    record = find(op)
    call = record.resolve(record.name_arguments(inputs, arguments))
    expected = evaluate.expected(call, declared(sums, accumulator, subnormals, places))
    results = [as_array(result) for result in record.unpacked(actual)]
    if fault := find_fault(call, results, expected):
        fed = "" if fault.at is None else f"\n  {feeding_inputs(call, fault.output, fault.at)}"
        raise AssertionError(f"{record.name}: {fault.message}{fed}")


def find_fault(call: Call, results: Sequence[Array], expected: Sequence[Expected]) -> Fault | None:
    if len(results) != len(expected):
        return Fault("shape", f"got {len(results)} results; expected {len(expected)}")
    for k, (actual, bounds) in enumerate(zip(results, expected, strict=True)):
        name, value = output_names(call)[k], bounds.value
        if actual.shape != value.shape:
            return Fault("shape", f"{name} has shape {actual.shape}; expected {value.shape}", k)
        if actual.dtype.name != value.dtype.name:
            return Fault("dtype", f"{name} has dtype {actual.dtype}; expected {value.dtype}", k)
        is_wrong = ~_is_within(actual, bounds)
        if is_wrong.any():
            at = tuple(map(int, np.unravel_index(np.argmax(is_wrong), actual.shape)))
            wanted = str(value[at])
            if bounds.low[at] < bounds.high[at]:
                wanted += f", or anything from {bounds.low[at]!s} to {bounds.high[at]!s}"
            share = f"{np.count_nonzero(is_wrong)} of {actual.size} elements are wrong"
            message = f"{element_name(name, at)} is {actual[at]!s}; expected {wanted} ({share})"
            return Fault("value", message, k, at)
    if call.op.identities and (worst := worst_identity(call, results)).share > 1:
        return Fault("value", worst.message)
    return None


def count_bounded(op: Op, expected: Sequence[Expected]) -> int:
    """The elements for which some value would be wrong."""
    if op.identities:
        return sum(z.value.size for z in expected)
    return sum(int(np.count_nonzero((z.low != -np.inf) | (z.high != np.inf))) for z in expected)


def _is_within(actual: Array, expected: Expected) -> Array:
    dtype = from_numpy(actual.dtype)
    with np.errstate(invalid="ignore"):  # signalling NaNs
        got, value, low, high = (
            array.astype(float if dtype.is_float else dtype.numpy) for array in (actual, *expected)
        )
    is_right = (low <= got) & (got <= high)
    if dtype.is_float:
        is_right |= np.isnan(got) & (np.isnan(value) | ((low == -np.inf) & (high == np.inf)))
    return np.asarray(is_right)

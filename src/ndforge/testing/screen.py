"""Judges a large case by ndforge's float64 kernels, where the reference would take too long.

Its allowance is an estimate, so the reference judges a result that it rejects, or a part of it.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import product

import numpy as np

from ndforge.functions import function
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64, DType, as_dtype, from_numpy
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.evaluate import Expected
from ndforge.reference.core.operand import Array
from ndforge.registry import find
from ndforge.testing.case import Case

_STEPS = 32
"""The roundings allowed for what a formula does besides summing."""


@np.errstate(all="ignore")
def estimate(case: Case, is_lenient: bool = False) -> list[Expected]:
    """The lenient estimate allows half the digits to be lost, and more at whole numbers."""
    op, outcome = find(case.op), case.resolve().outcome
    if any(parameter.kind.is_bits for parameter in op.parameters.values()):
        return [Expected(z, z, z) for z in _ours(case.op, case.arguments)]
    working = FLOAT32 if outcome.dtype.working is FLOAT32 else FLOAT64
    roundoff = 2.0 ** -min(working.precision, (case.habits.accumulator or working).precision)
    floats = {label: x for label, x in case.arrays.items() if from_numpy(x.dtype).is_float}
    wide = {label: x.astype(float) for label, x in floats.items()}

    def run_on(arrays: dict[str, Array]) -> list[Array]:
        arguments = case.with_arrays(arrays).arguments
        if arguments.get("dtype") and as_dtype(arguments["dtype"]).is_float:
            arguments["dtype"] = FLOAT64
        return _ours(case.op, arguments)

    def run(change: Callable[[Array], Array], only: str | None = None) -> list[Array]:
        changed = {label: np.asarray(change(wide[label])) for label in ([only] if only else wide)}
        is_same = all(x.tobytes() == wide[label].tobytes() for label, x in changed.items())
        return exact if is_same else run_on(wide | changed)

    def nudged(x: Array, roundings: int = 4) -> Array:
        """Equal values stay equal."""
        return np.asarray(x * (1 + roundings * roundoff * np.cos(1e6 * x)))

    # Magnitudes show the size of terms that cancel, and a nudge shows how the op amplifies errors.
    # Whole numbers may count something, so at first they stay whole.
    exact = sizes = run_on(wide)
    with suppress(*INPUT_ERRORS):  # the magnitudes of a range's ends need not be in order
        sizes = run(np.abs)
    nudges = [run(lambda x: np.where(x != np.floor(x), nudged(x), x))]
    for label, roundings in product(floats if is_lenient else (), (4, -4)):
        with suppress(*INPUT_ERRORS):
            nudges.append(run(partial(nudged, roundings=roundings), label))
    share = (_STEPS + case.habits.sum_roundings(max(case.size, 1))) * roundoff
    largest_input = max(map(_largest, floats.values()), default=0)
    # From ordinary inputs, so large a result means that a step may overflow, and spoil any other.
    may_overflow = any(
        (np.isfinite(z) & (abs(z) > 2.0 ** (working.max_exponent * 3 // 4))).any()
        for z in exact
        if z.dtype.kind == "f"
    )
    # At first, only the elements that it spoils in ndforge's own kernel are excused.
    narrow = _ours(case.op, case.arguments) if may_overflow and not is_lenient else exact
    estimates = []
    for (_, dtype), z, ours, size, *moves in zip(
        case.results.values(), exact, narrow, sizes, *nudges, strict=True
    ):
        # Inputs may cancel, but a result far smaller than they are has more likely been scaled.
        scale = largest_input if is_lenient else min(largest_input, 1024 * _largest(z) or math.inf)
        error = _STEPS * roundoff * scale + share * _spread(z)
        if dtype.is_float and all(other.shape == z.shape for other in (size, *moves)):
            error = error + share * _spread(size) + _STEPS * sum(_spread(m - z) for m in moves)
        is_unknown: Array | bool = False
        if is_lenient:
            error = error + math.sqrt(roundoff) * _largest(z)
            # An infinity times what underflows only in the narrower dtype is NaN.
            is_unknown = may_overflow | np.isinf(z)
        elif may_overflow and dtype.is_float and ours.shape == z.shape:
            is_unknown = ~(abs(ours - z) <= error)
        estimates.append(_around(z, error, is_unknown, dtype))
    return estimates


def is_reliable(case: Case) -> bool:
    """Whether every finite input is of ordinary size, so that a rejection is worth pursuing."""
    sizes = (
        abs(x[np.isfinite(x) & (x != 0)].astype(float))
        for x in case.arrays.values()
        if from_numpy(x.dtype).is_float
    )
    return all(((x > 2.0**-50) & (x < 2.0**20)).all() for x in sizes)


def _ours(op: str, arguments: Arguments) -> list[Array]:
    return find(op).unpacked(function(op)(**arguments, backend="c"))


def _largest(values: Array) -> float:
    return float(abs(values).max(initial=0, where=np.isfinite(values)))


def _spread(values: Array) -> Array:
    """Each magnitude plus a typical one, since any one may be small by chance."""
    sizes = np.where(np.isfinite(values), abs(values.astype(float, copy=False)), 0)
    return np.asarray(sizes + sizes.mean() if sizes.size else sizes)


def _around(result: Array, error: Array, is_unknown: Array | bool, dtype: DType) -> Expected:
    limits = [result, result]
    if dtype.is_float:
        limits = [np.where(is_unknown, sign * np.inf, result + sign * error) for sign in (-1, 1)]
    return Expected(*(np.asarray(x).astype(dtype.numpy) for x in (result, *limits)))

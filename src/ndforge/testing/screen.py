"""Judges a large case by ndforge's float64 kernels, where the reference would take too long.

Its allowance is an estimate, so the reference judges a result that it rejects, if that is quick.
"""

from collections.abc import Callable

import numpy as np

from ndforge.functions import function
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64, DType, as_dtype, from_numpy
from ndforge.reference.core.evaluate import Expected
from ndforge.reference.core.operand import Array
from ndforge.registry import find
from ndforge.testing.case import Case
from ndforge.testing.judge import as_results

_STEPS = 32
"""The roundings allowed for what a formula does besides summing."""


@np.errstate(all="ignore")
def estimate(case: Case) -> list[Expected]:
    outcome = case.resolve().outcome
    working = FLOAT32 if outcome.dtype.working is FLOAT32 else FLOAT64
    roundoff = 2.0 ** -min(working.precision, (case.habits.accumulator or working).precision)
    floats = {label: x for label, x in case.arrays.items() if from_numpy(x.dtype).is_float}

    def run(change: Callable[[Array], Array]) -> list[Array]:
        wide = {label: np.asarray(change(x.astype(float))) for label, x in floats.items()}
        arguments = case.with_arrays(wide).arguments
        if arguments.get("dtype") and as_dtype(arguments["dtype"]).is_float:
            arguments["dtype"] = FLOAT64
        return as_results(find(case.op), function(case.op)(**arguments, backend="c"))

    def nudged(x: Array) -> Array:
        """By a few roundings. Equal values stay equal, and whole ones, which may count, whole."""
        return np.where(x % 1 > 0, x * (1 + 4 * roundoff * np.cos(1e6 * x)), x)

    # Magnitudes show the size of terms that cancel, and a nudge shows how the op amplifies errors.
    runs = (run(lambda x: x), run(np.abs), run(nudged))
    share = (_STEPS + case.habits.sum_roundings(max(case.size, 1))) * roundoff
    largest_input = max(
        (float(abs(x).max(initial=0, where=np.isfinite(x))) for x in floats.values()), default=0
    )
    # From ordinary inputs, so large a result means that a step may overflow, and spoil any other.
    may_overflow = any(
        (np.isfinite(z) & (abs(z) > 2.0 ** (working.max_exponent * 3 // 4))).any()
        for z in runs[0]
        if z.dtype.kind == "f"
    )
    estimates = []
    for z, size, moved, (_, dtype) in zip(*runs, case.results.values(), strict=True):
        error = _STEPS * roundoff * largest_input + share * _spread(z)
        if dtype.is_float and size.shape == z.shape == moved.shape:
            error = error + share * _spread(size) + _STEPS * _spread(moved - z)
        estimates.append(_around(z, None if may_overflow else error, dtype))
    return estimates


def _spread(values: Array) -> Array:
    """Each magnitude plus a typical one, since any one may be small by chance."""
    sizes = np.nan_to_num(abs(values.astype(float)), posinf=0)
    return np.asarray(sizes + sizes.mean() if sizes.size else sizes)


def _around(result: Array, error: Array | None, dtype: DType) -> Expected:
    """With no `error`, any float will do."""
    if not dtype.is_float:
        limits = (result, result)
    elif error is None:
        limits = (np.full(result.shape, -np.inf), np.full(result.shape, np.inf))
    else:
        limits = (result - error, result + error)
    return Expected(*(np.asarray(x).astype(dtype.numpy) for x in (result, *limits)))

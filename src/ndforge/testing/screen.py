"""Judges a large case by ndforge's float64 kernels, where the reference would take too long.

Its allowance is an estimate, so the reference judges a result that it rejects, or a part of it.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import product

import numpy as np

from ndforge.functions import function
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64, DType, as_dtype, from_numpy
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.evaluate import Expected
from ndforge.reference.core.operand import Array
from ndforge.registry import find
from ndforge.testing.case import Case
from ndforge.testing.judge import as_results

_STEPS = 32
"""The roundings allowed for what a formula does besides summing."""


@np.errstate(all="ignore")
def estimate(case: Case, is_lenient: bool = False) -> list[Expected]:
    """The lenient estimate takes longer, and also allows for ill-conditioning at whole numbers."""
    outcome = case.resolve().outcome
    working = FLOAT32 if outcome.dtype.working is FLOAT32 else FLOAT64
    roundoff = 2.0 ** -min(working.precision, (case.habits.accumulator or working).precision)
    floats = {label: x for label, x in case.arrays.items() if from_numpy(x.dtype).is_float}

    def run(change: Callable[[Array], Array], only: str | None = None) -> list[Array]:
        wide = {label: x.astype(float) for label, x in floats.items()}
        wide |= {label: np.asarray(change(wide[label])) for label in ([only] if only else wide)}
        arguments = case.with_arrays(wide).arguments
        if arguments.get("dtype") and as_dtype(arguments["dtype"]).is_float:
            arguments["dtype"] = FLOAT64
        return as_results(find(case.op), function(case.op)(**arguments, backend="c"))

    def nudged(x: Array, roundings: int = 4) -> Array:
        """Equal values stay equal."""
        return np.asarray(x * (1 + roundings * roundoff * np.cos(1e6 * x)))

    # Magnitudes show the size of terms that cancel, and a nudge shows how the op amplifies errors.
    # Whole numbers may count something, so at first they stay whole.
    exact, sizes = run(lambda x: x), run(np.abs)
    nudges = [run(lambda x: np.where(x != np.floor(x), nudged(x), x))]
    for label, roundings in product(floats if is_lenient else (), (4, -4)):
        with suppress(*INPUT_ERRORS):
            nudges.append(run(partial(nudged, roundings=roundings), label))
    share = (_STEPS + case.habits.sum_roundings(max(case.size, 1))) * roundoff
    largest_input = max(
        (float(abs(x).max(initial=0, where=np.isfinite(x))) for x in floats.values()), default=0
    )
    # From ordinary inputs, so large a result means that a step may overflow, and spoil any other.
    may_overflow = any(
        (np.isfinite(z) & (abs(z) > 2.0 ** (working.max_exponent * 3 // 4))).any()
        for z in exact
        if z.dtype.kind == "f"
    )
    estimates = []
    for (_, dtype), z, size, *moves in zip(
        case.results.values(), exact, sizes, *nudges, strict=True
    ):
        error = _STEPS * roundoff * largest_input + share * _spread(z)
        if dtype.is_float and all(other.shape == z.shape for other in (size, *moves)):
            error = error + share * _spread(size) + _STEPS * sum(_spread(m - z) for m in moves)
        # An infinity times a number that underflows only in the narrower dtype is NaN.
        is_unknown = may_overflow | (is_lenient & np.isinf(z))
        estimates.append(_around(z, error, is_unknown, dtype))
    return estimates


def _spread(values: Array) -> Array:
    """Each magnitude plus a typical one, since any one may be small by chance."""
    sizes = np.nan_to_num(abs(values.astype(float)), posinf=0)
    return np.asarray(sizes + sizes.mean() if sizes.size else sizes)


def _around(result: Array, error: Array, is_unknown: Array, dtype: DType) -> Expected:
    limits = [result, result]
    if dtype.is_float:
        limits = [np.where(is_unknown, sign * np.inf, result + sign * error) for sign in (-1, 1)]
    return Expected(*(np.asarray(x).astype(dtype.numpy) for x in (result, *limits)))

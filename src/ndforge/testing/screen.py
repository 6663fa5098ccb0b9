"""Judges a large case by ndforge's float64 kernels, where the reference would take too long.

Its allowance is an estimate, so it can only clear a result. The reference judges all the others.
"""

from dataclasses import replace

import numpy as np

from ndforge.functions import function
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64, DType, as_dtype, from_numpy
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.evaluate import Expected
from ndforge.reference.core.operand import Array
from ndforge.testing.case import Case

_STEPS = 32
"""The roundings allowed for what a formula does besides summing."""


def estimate(case: Case) -> list[Expected]:
    outcome = case.resolve().outcome
    dtypes = [spec[1] for spec in outcome.outputs if spec]
    floats = {label: x for label, x in case.arrays.items() if from_numpy(x.dtype).is_float}
    wide = case.with_arrays({label: x.astype(float) for label, x in floats.items()})
    if case.arguments.get("dtype") and as_dtype(case.arguments["dtype"]).is_float:
        wide = replace(wide, arguments=wide.arguments | {"dtype": "float64"})
    results = _run(wide)
    # The same op on magnitudes shows the size of the terms that cancel.
    try:
        sizes = _run(wide.with_arrays({k: np.abs(x, dtype=float)[...] for k, x in floats.items()}))
    except INPUT_ERRORS:
        sizes = results

    working = FLOAT32 if outcome.dtype.working is FLOAT32 else FLOAT64
    roundoff = 2.0 ** -min(working.precision, (case.habits.accumulator or working).precision)
    share = (_STEPS + case.habits.sum_roundings(max(case.size, 1))) * roundoff
    floor = (
        _STEPS * roundoff * max((float(abs(x).max(initial=0)) for x in floats.values()), default=0)
    )
    with np.errstate(all="ignore"):
        return [
            _around(z, share * _magnitude(z, size) + floor, dtype)
            for z, size, dtype in zip(results, sizes, dtypes, strict=True)
        ]


def _run(case: Case) -> list[Array]:
    results = function(case.op)(**case.arguments, backend="c")
    return list(results) if isinstance(results, tuple) else [results]


def _magnitude(result: Array, size: Array) -> Array:
    largest = abs(result.astype(float))
    if size.shape == result.shape:
        largest = np.fmax(largest, abs(size.astype(float)))
    largest = np.where(np.isfinite(largest), largest, 0)
    return np.asarray(largest + np.median(largest) if largest.size else largest)


def _around(result: Array, error: Array, dtype: DType) -> Expected:
    limits = (result - error, result + error) if dtype.is_float else (result, result)
    return Expected(*(np.asarray(x).astype(dtype.numpy) for x in (result, *limits)))

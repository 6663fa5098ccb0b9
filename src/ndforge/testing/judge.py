"""Judges results by the bounds that the reference derives, so there is no tolerance to choose."""

from typing import Any

import numpy as np

from ndforge.reference.core import evaluate
from ndforge.reference.core.dtypes import from_numpy
from ndforge.reference.core.evaluate import Expected
from ndforge.reference.core.operand import Array, as_array
from ndforge.registry import find


def assert_matches(actual: Any, op: str, /, *inputs: Any, **arguments: Any) -> None:
    """Raise AssertionError unless `actual` is a sound result of `nf.<op>(*inputs, **arguments)`.

    Shapes, dtypes, integers and NaN must match exactly; each float must lie within its own bound.

    >>> x = np.float32([3e-30, 4e-30])
    >>> nf.testing.assert_matches(np.linalg.norm(x), "reduce_norm2", x)
    Traceback (most recent call last):
    AssertionError: reduce_norm2: z is 0.0; expected 5e-30, or anything from ...
    """
    record = find(op)
    call = record.resolve(record.name_arguments(inputs, arguments))
    expected = evaluate.expected(call)
    results = list(actual) if record.returns_tuple else [actual]
    if len(results) != len(expected):
        raise AssertionError(f"{record.name}: got {len(results)} results; expected {len(expected)}")
    for k, (result, bounds) in enumerate(zip(results, expected, strict=True)):
        label = record.outputs[k] if len(record.outputs) == len(results) else f"result {k}"
        if fault := find_fault(as_array(result), bounds):
            raise AssertionError(f"{record.name}: {label}{fault}")


def find_fault(actual: Array, expected: Expected) -> str | None:
    """What is wrong with one result, worded to follow its name; None if nothing is."""
    if actual.shape != expected.value.shape:
        return f" has shape {actual.shape}; expected {expected.value.shape}"
    if actual.dtype.name != expected.value.dtype.name:
        return f" has dtype {actual.dtype}; expected {expected.value.dtype}"
    dtype = from_numpy(actual.dtype)
    with np.errstate(invalid="ignore"):  # signalling NaNs
        got, value, low, high = (
            array.astype(float if dtype.is_float else dtype.numpy) for array in (actual, *expected)
        )
    is_right = (low <= got) & (got <= high)
    if dtype.is_float:
        is_right |= np.isnan(got) & (np.isnan(value) | ((low == -np.inf) & (high == np.inf)))
    if is_right.all():
        return None
    at = np.unravel_index(np.argmin(is_right), actual.shape)
    place = f"[{', '.join(map(str, at))}]" if at else ""
    wanted = str(expected.value[at])
    if low[at] < high[at]:
        wanted += f", or anything from {expected.low[at]!s} to {expected.high[at]!s}"
    share = f"{np.count_nonzero(~is_right)} of {actual.size} elements are wrong"
    return f"{place} is {actual[at]!s}; expected {wanted} ({share})"

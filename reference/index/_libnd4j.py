"""How libnd4j reads indices, and the arrays that go with them."""

from typing import Any

import numpy as np

from ndforge.reference.core.checks import converted
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.dtypes import from_numpy
from ndforge.reference.core.operand import Array


def whole(indices: Array) -> Array:
    """libnd4j takes whole numbers in a float array as indices."""
    with np.errstate(invalid="ignore"):
        as_integers = indices.astype(np.int64) if from_numpy(indices.dtype).is_float else indices
    return as_integers if as_integers is indices or (as_integers == indices).all() else indices


def in_dtype_of(x: Array, other: Any) -> Array:
    """libnd4j never promotes: a second array takes the dtype of the first."""
    if isinstance(other, np.ndarray):
        if other.dtype == x.dtype:
            return other
        from_numpy(other.dtype)  # NumPy's cast would parse text, and drop imaginary parts
    return converted(other, from_numpy(x.dtype))


def in_float_of(x: Array, grad: Array) -> Array:
    return in_dtype_of(x, grad) if from_numpy(x.dtype).is_float else grad


def adapt_indices(arguments: Arguments) -> None:
    for name in arguments.keys() & {"indices", "ids", "partitions", "shape", "num_segments"}:
        if isinstance(arguments[name], np.ndarray):
            arguments[name] = whole(arguments[name])

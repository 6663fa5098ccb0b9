"""Rules and checks for arrays of indices."""

from typing import Any

import numpy as np

from ndforge.reference.core.checks import refuse_any
from ndforge.reference.core.dtypes import INT64, DType, can_cast
from ndforge.reference.core.operand import Array, Operand, Shape
from ndforge.reference.core.rules import MOST_ELEMENTS, require_integer

MOST_ROWS = MOST_ELEMENTS
"""Where indices decide a result's size, a larger one could not be addressed."""


def index_dtype(name: str, indices: Operand) -> DType:
    """Any integer dtype. An empty list is fine too, though NumPy takes it for floats."""
    return require_integer(name, indices.dtype) if indices.size else INT64


def check_indices(name: str, indices: Any, count: int, *, from_end: bool = True) -> None:
    """Each must be one of `count` places; if `from_end`, a negative one counts from the end."""
    indices, lowest = np.asarray(indices), -count if from_end else 0
    indices = indices.view(np.uint8) if indices.dtype == bool else indices
    expected = f"{lowest} to {count - 1}" if count else "none, as there is nothing to index"
    refuse_any(name, indices, (indices < lowest) | (indices >= count), expected, IndexError)


def addressed_shape(indices: Operand | Array, shape: Shape) -> Shape:
    """The shape of all that `indices` address in `shape`, their last axis being coordinates."""
    if not indices.ndim or not 1 <= indices.shape[-1] <= len(shape):
        expected = f"a last axis of 1 to {len(shape)} coordinates, to address the shape {shape}"
        raise ValueError(f"indices has shape {indices.shape}; expected {expected}")
    return indices.shape[:-1] + shape[indices.shape[-1] :]


def check_coordinates(indices: Array, shape: Shape) -> None:
    for axis in range(indices.shape[-1]):
        check_indices(f"indices[..., {axis}]", indices[..., axis], shape[axis])


def row_shape(name: str, x: Operand, keys_name: str, keys: Operand) -> Shape:
    """The shape of the part of x that goes with one key."""
    if x.shape[: keys.ndim] != keys.shape:
        expected = f"one that starts with {keys.shape}, the shape of {keys_name}"
        raise ValueError(f"{name} has shape {x.shape}; expected {expected}")
    return x.shape[keys.ndim :]


def require_castable(name: str, operand: Operand, dtype: DType) -> None:
    """By NumPy's same-kind rule, which a Python integer meets for every integer dtype."""
    is_weak = operand.is_literal and operand.dtype.is_integer and dtype.is_integer
    if operand.size and not is_weak and not can_cast(operand.dtype, dtype):
        raise TypeError(f"{name} is {operand.dtype}; expected a dtype that casts to {dtype}")

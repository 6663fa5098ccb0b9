"""Rules and checks for arrays of indices."""

import math
from typing import Any

import numpy as np

from ndforge.reference.core.checks import converted, refuse_any
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import INT32, INT64, INTEGERS, DType, can_cast, from_numpy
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


def draw_indices(draw: Draw, shape: Shape, count: int, *, from_end: bool = True) -> Array:
    dtype = draw.choice(INT64, INT32) if draw.chance(0.8) else draw.choice(*INTEGERS)
    lowest = max(-count, dtype.lowest) if from_end else 0
    return draw.uniform(shape, lowest, max(min(count - 1, dtype.highest), 0), dtype)


def draw_count(draw: Draw, most: int) -> int:
    return draw.integer(most // 2, most) if draw.chance() else draw.size(most, empty=True)


def draw_index_shape(draw: Draw, most: int) -> Shape:
    """Usually a vector."""
    count = draw_count(draw, most)
    if draw.chance(0.75):
        return (count,)
    return draw.choice((), (count // 2, 2), (1, count), (2, count // 6, 3))


def draw_places(draw: Draw, rows: int, row: Shape) -> Array:
    """Indices into `rows` rows of the shape `row`."""
    shape = draw_index_shape(draw, draw.most // max(math.prod(row), 1)) if rows else (0,)
    return draw_indices(draw, shape, rows, from_end=draw.chance(0.3))


def draw_coordinates(draw: Draw, shape: Shape, depth: int = 0) -> Array:
    """An array whose last axis addresses some first axes of `shape`."""
    depth = depth or draw.integer(1, len(shape))
    like = draw_places(draw, math.prod(shape[:depth]), shape[depth:])
    dtype = from_numpy(like.dtype)
    lowest = -1 if dtype.kind == "i" and draw.chance(0.3) else 0
    reaches = [min(size, dtype.highest) for size in shape[:depth]]
    columns = [draw.uniform(like.shape, lowest * n, max(n - 1, 0), INT64) for n in reaches]
    return draw.lay_out(np.stack(columns, axis=-1), dtype)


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

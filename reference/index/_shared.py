"""Rules and checks for arrays of indices."""

from typing import Any

import numpy as np

from ndforge.reference.core.checks import refuse_any
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import INT32, INT64, INTEGERS, DType
from ndforge.reference.core.operand import Array, Operand, Shape
from ndforge.reference.core.rules import require_integer


def require_rank(name: str, operand: Operand, rank: int) -> None:
    if operand.ndim != rank:
        raise ValueError(f"{name} has shape {operand.shape}; expected an array of rank {rank}")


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

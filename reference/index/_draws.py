"""Random indices."""

import math

import numpy as np

from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import INT32, INT64, INTEGERS, from_numpy
from ndforge.reference.core.operand import Array, Shape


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

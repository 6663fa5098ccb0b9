"""Recipes for reference/create."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from ndforge.codegen.families.index_map import dense, move
from ndforge.codegen.families.ragged import mark_starts
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import keeps_order, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.slices import Uniform
from ndforge.codegen.trace.values import Value, fma, is_finite, where
from ndforge.reference.core.dtypes import FLOAT64, INT32, INT64
from ndforge.reference.core.indexing import inserted, replaced
from ndforge.reference.core.operand import Array
from ndforge.reference.create.grids import grid_axes
from ndforge.reference.create.limits import limit_of

_LONGEST_TABLE = 2048


def write_all(plan: Planner, value: float, z: View) -> None:
    plan.copy(plan.constant(np.array(value, z.dtype.numpy)), z)


@keeps_order
@recipe
def zeros_as(plan: Planner, z: View) -> None:
    write_all(plan, 0, z)
    plan.works_in_place = True


@keeps_order
@recipe
def ones_as(plan: Planner, z: View) -> None:
    write_all(plan, 1, z)
    plan.works_in_place = True


@keeps_order
@recipe
def fill_as(plan: Planner, value: View, z: View) -> None:
    plan.copy(value, z)
    plan.works_in_place = True


@recipe
def create(plan: Planner, z: View) -> None:
    write_all(plan, 0, z)


@recipe
def fill(plan: Planner, value: View, z: View) -> None:
    plan.copy(value, z)


@recipe
def min_max_datatype(plan: Planner, limit: str, z: View) -> None:
    write_all(plan, limit_of(z.dtype, limit), z)


@recipe
def eye(plan: Planner, k: int, z: View) -> None:
    write_all(plan, 0, z)
    (*batch, rows, cols), (*strides, down, across) = z.shape, z.strides
    row, col = max(-k, 0), max(k, 0)
    if (length := min(rows - row, cols - col)) > 0:
        start = row * down + col * across
        write_all(plan, 1, z.restride((*batch, length), (*strides, down + across), start))


@recipe
def tri(plan: Planner, k: int, z: View) -> None:
    """Each row is a window on one vector of ones and then zeros, a step further back."""
    rows, cols = z.shape if z.size else (0, 0)
    line, size = plan.scratch((rows + cols,), z.dtype), z.dtype.size
    ones = min(max(rows + k + 1, 0), line.size)
    write_all(plan, 1, line.restride((ones,), (size,)))
    write_all(plan, 0, line.restride((line.size - ones,), (size,), ones * size))
    move(plan, line.restride(z.shape, (-size, size), rows * size), z)


def _count_out(
    plan: Planner,
    term: Callable[..., Value],
    tables: Callable[[Array, Array], Sequence[Array]],
    scalars: Sequence[View],
    z: View,
) -> None:
    """Seen as a square, z comes from two short tables: one for its rows, one for its columns.

    `tables` makes them from the positions at which rows start, and the positions within a row.
    """
    (count,), (stride,) = z.shape, z.strides
    width = min(max(64 * (math.isqrt(count) // 64 + 1), _LONGEST_TABLE), count or 1)
    height, rest = divmod(count, width)
    positions = np.arange(height + 1, dtype=np.uint64) * width, np.arange(width, dtype=np.uint64)
    rows, columns = map(plan.constant, tables(*positions))
    size = rows.itemsize
    plan.map(
        term,
        [rows.restride((height, 1), (size, 0)), columns, *scalars],
        [z.restride((height, width), (width * stride, stride))],
    )
    plan.map(
        term,
        [rows.restride((), (), height * size), columns.restride((rest,), (size,)), *scalars],
        [z.restride((rest,), (stride,), height * width * stride)],
        when=rest > 0,
    )


def _in_float64(rows: Array, columns: Array) -> Sequence[Array]:
    return rows.astype(float), columns.astype(float)


def float_term(row: Value, column: Value, start: Uniform, step: Uniform) -> Value:
    return start + (row + column) * step


def integer_term(row: Value, column: Value) -> Value:
    return row + column


@recipe
def range(plan: Planner, start: float, step: float, z: View) -> None:
    if type(start) is float:
        scalars = [plan.constant(np.array(number)) for number in (start, step)]
        _count_out(plan, float_term, _in_float64, scalars, z)
        return

    def wrapped(rows: Array, columns: Array) -> Sequence[Array]:
        """Integers wrap, so every term that fits comes out right."""
        terms = start % 2**64 + rows * (step % 2**64), columns * (step % 2**64)
        return [table.astype(z.dtype.numpy) for table in terms]

    _count_out(plan, integer_term, wrapped, [], z)


def spacing(start: Value, stop: Value, gaps: Value) -> Value:
    span = stop - start
    return where(is_finite(span), span / gaps, stop / gaps - start / gaps)


def point(row: Value, column: Value, start: Uniform, step: Uniform) -> Value:
    return fma(row + column, step, start)


@recipe
def lin_space(plan: Planner, start: View, stop: View, z: View) -> None:
    step, (num,), (stride,) = plan.scratch((), FLOAT64), z.shape, z.strides
    plan.map(spacing, [start, stop, plan.constant(np.array(max(num - 1.0, 1.0)))], [step])
    _count_out(plan, point, _in_float64, [start, step], z)
    plan.copy(start, z.restride((), ()), when=num > 0)
    plan.copy(stop, z.restride((), (), (num - 1) * stride), when=num > 1)


@recipe
def meshgrid(plan: Planner, x: list[View], indexing: str, z: list[View]) -> None:
    for values, axis, coordinate in zip(x, grid_axes(len(x), indexing), z, strict=True):
        line = values.reshaped((values.size,)) or dense(plan, values, (values.size,))
        strides = replaced((0,) * len(x), axis, *line.strides)
        move(plan, line.restride(coordinate.shape, strides), coordinate)


def within(index: Value, depth: Uniform) -> Value:
    index = cast(index, INT64)
    return where(index.bits() < depth.bits(), index, -1)


def marked(index: Value, position: Value, on: Uniform, off: Uniform) -> Value:
    return where(index == position, on, off)


@recipe
def onehot(plan: Planner, indices: View, on: View, off: View, axis: int, z: View) -> None:
    depth = z.shape[axis] if z.size else 0
    dtype = INT32 if depth <= INT32.highest else INT64  # the narrower, the more to a vector
    positions, narrowed = plan.scratch((depth,), dtype), plan.scratch(indices.shape, dtype)
    range(plan, 0, 1, positions)
    plan.map(within, [indices, plan.constant(np.array(depth))], [narrowed])
    indices = narrowed.restride(
        inserted(indices.shape, axis, 1), inserted(narrowed.strides, axis, 0)
    )
    strides = replaced((0,) * z.ndim, axis, dtype.size)
    plan.map(marked, [indices, positions.restride(z.shape, strides), on, off], [z])


@recipe
def sequence_mask(plan: Planner, lengths: View, max_len: int | None, z: View) -> None:
    mark_starts(plan, lengths, z, least=max_len or 0)

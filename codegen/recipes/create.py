"""Recipes for reference/create."""

import math
from collections.abc import Callable

import numpy as np

from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import keeps_order, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Value


@keeps_order
@recipe
def zeros_as(plan: Planner, z: View) -> None:
    plan.copy(plan.constant(np.zeros((), z.dtype.numpy)), z)
    plan.works_in_place = True


@keeps_order
@recipe
def ones_as(plan: Planner, z: View) -> None:
    plan.copy(plan.constant(np.ones((), z.dtype.numpy)), z)
    plan.works_in_place = True


def float_term(row: Value, column: Value, start: Value, step: Value) -> Value:
    return start + (row + column) * step


def integer_term(row: Value, column: Value) -> Value:
    return row + column


@recipe
def range(plan: Planner, start: float, step: float, z: View) -> None:
    """Seen as a square, z comes from two short tables: one for its rows, one for its columns."""
    (count,), (stride,) = z.shape, z.strides
    width = 64 * (math.isqrt(count) // 64 + 1)
    height, rest = divmod(count, width)
    positions = np.arange(height + 1, dtype=np.uint64) * width, np.arange(width, dtype=np.uint64)
    term: Callable[..., Value]
    if type(start) is float:
        term, tables = float_term, [np.asarray(t, float) for t in (*positions, start, step)]
    else:  # Integers wrap, so every term that fits comes out right.
        start, step = start % 2**64, step % 2**64
        terms = start + positions[0] * step, positions[1] * step
        term, tables = integer_term, [t.astype(z.dtype.numpy) for t in terms]
    rows, columns, *scalars = map(plan.constant, tables)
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
    )

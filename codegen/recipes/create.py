"""Recipes for reference/create."""

import math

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


def term(row: Value, column: Value, start: Value, step: Value) -> Value:
    return start + (row + column) * step


@recipe
def range(plan: Planner, start: float, step: float, z: View) -> None:
    """Seen as a square, z gets its positions from two short tables."""
    (count,), (stride,) = z.shape, z.strides
    width = 64 * (math.isqrt(count) // 64 + 1)
    rows, rest = divmod(count, width)
    if type(start) is float:
        terms = np.array([start, step])
    else:  # Integers wrap, so the narrow dtype's own arithmetic gives every term that fits.
        terms = np.array([start % 2**64, step % 2**64], np.uint64).astype(z.dtype.numpy)
    size = terms.itemsize
    firsts = plan.constant(np.arange(0, count + 1, width).astype(terms.dtype))
    columns = plan.constant(np.arange(width).astype(terms.dtype))
    both = plan.constant(terms)
    scalars = [both.restride((), ()), both.restride((), (), size)]
    plan.map(
        term,
        [firsts.restride((rows, 1), (size, 0)), columns, *scalars],
        [z.restride((rows, width), (width * stride, stride))],
    )
    plan.map(
        term,
        [firsts.restride((), (), rows * size), columns.restride((rest,), (size,)), *scalars],
        [z.restride((rest,), (stride,), rows * width * stride)],
    )

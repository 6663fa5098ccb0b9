"""Recipes for the ops that move or mask parts of matrices, and for the cross product."""

import numpy as np

from ndforge.codegen.families.index_map import move
from ndforge.codegen.families.triples import members
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import keeps_order, recipe, sum_into
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.create import write_all
from ndforge.codegen.recipes.reduce.totals import reduce_sum
from ndforge.codegen.trace.values import Value, where

_LARGEST_DENSE_MASK = 4096


def diagonal_of(x: View) -> View:
    (*batch, rows, cols), (*strides, down, across) = x.shape, x.strides
    return x.restride((*batch, min(rows, cols)), (*strides, down + across))


def _diagonal_of_halves(x: View) -> View:
    half = x.ndim // 2
    strides = zip(x.strides[:half], x.strides[half:], strict=True)
    return x.restride(x.shape[:half], tuple(map(sum, strides)))


@recipe
def diag(plan: Planner, x: View, z: View) -> None:
    write_all(plan, 0, z)
    move(plan, x, _diagonal_of_halves(z))


@recipe
def diag_part(plan: Planner, x: View, z: View) -> None:
    move(plan, _diagonal_of_halves(x), z)


@recipe
def matrix_diag(plan: Planner, diagonal: View, z: View) -> None:
    write_all(plan, 0, z)
    move(plan, diagonal, diagonal_of(z))


@recipe
def matrix_diag_part(plan: Planner, x: View, z: View) -> None:
    move(plan, diagonal_of(x), z)


@keeps_order
@recipe
def matrix_set_diag(plan: Planner, x: View, diagonal: View, z: View) -> None:
    move(plan, x, z)
    target = diagonal_of(z)
    move(plan, diagonal.broadcast_to(target.shape), target)


@recipe
def trace(plan: Planner, x: View, z: View) -> None:
    terms = diagonal_of(x)
    plan.reduce(reduce_sum.function, [terms], [z], terms.shape, [z.ndim])


def _band(plan: Planner, matrices: View, first: int, last: int) -> View:
    """Whether first <= j - i <= last. Each row is a window on one vector, a step further back."""
    (rows, cols), (down, across) = matrices.shape[-2:], matrices.strides[-2:]
    if not matrices.size:
        return plan.constant(np.array(False))
    if abs(down) < abs(across):  # the mask should be dense along the same axis
        return _band(plan, matrices.swapped(-2, -1), -last, -first).swapped(0, 1)
    if rows * cols <= _LARGEST_DENSE_MASK:  # so that short rows merge into one loop
        offsets = np.arange(cols) - np.arange(rows)[:, None]
        return plan.constant((first <= offsets) & (offsets <= last))
    line = np.zeros(rows + cols, bool)
    line[max(rows + first, 0) : max(rows + last + 1, 0)] = True
    return plan.constant(line).restride((rows, cols), (-1, 1), rows)


def kept(x: Value, is_kept: Value) -> Value:
    return where(is_kept, x, 0)


@keeps_order
@recipe
def matrix_band_part(plan: Planner, x: View, lower: int, upper: int, z: View) -> None:
    rows, cols = z.shape[-2:]
    band = _band(plan, z, -rows if lower < 0 else -lower, cols if upper < 0 else upper)
    plan.map(kept, [x, band], [z])
    plan.works_in_place = True


@keeps_order
@recipe
def triu(plan: Planner, x: View, k: int, z: View) -> None:
    plan.map(kept, [x, _band(plan, z, k, z.shape[-1])], [z])
    plan.works_in_place = True


@keeps_order
@recipe
def triu_bp(plan: Planner, grad: View, k: int, grad_x: View) -> None:
    sum_into(plan, kept, [grad, _band(plan, grad, k, grad.shape[-1])], grad_x, grad.shape)


def crossed(*parts: Value) -> tuple[Value, ...]:
    a, b = parts[:3], parts[3:]
    return tuple(a[j] * b[k] - a[k] * b[j] for j, k in ((1, 2), (2, 0), (0, 1)))


@recipe
def cross(plan: Planner, a: View, b: View, z: View) -> None:
    plan.map(crossed, [*members(a, a.ndim - 1), *members(b, b.ndim - 1)], members(z, z.ndim - 1))

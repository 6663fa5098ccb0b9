"""Recipes for the ops that place updates by index."""

import math
from collections.abc import Sequence

from ndforge.codegen.families.places import columns_of, locate, sizes_of
from ndforge.codegen.families.scatter import assign, scan_by_key, scatter
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View, dense_strides
from ndforge.codegen.recipes._combining import fold_to, negated, under
from ndforge.codegen.recipes.broadcast import is_zero
from ndforge.codegen.trace.values import Value
from ndforge.reference.core.parameters import Ints


def under_and_divisor(so_far: Value, x: Value) -> tuple[Value, Value]:
    return under(so_far, x), so_far


def _divide_in_reverse(
    plan: Planner, x: View, indices: View, sizes: View, updates: View, z: View
) -> None:
    """An integer divisor may become 0 along the way, so z is written only once all are known."""
    quotients, divisors = plan.scratch(z.shape, z.dtype), plan.scratch(updates.shape, z.dtype)
    places = locate(plan, [indices], sizes)
    plan.copy(x, quotients)
    scan_by_key(plan, under_and_divisor, places, sizes, [quotients], [updates], divisors)
    plan.refuse_if(is_zero, [divisors], divisors.shape)
    plan.copy(quotients, z)


def _combine(
    plan: Planner, combine: str, x: View | None, coordinates: Sequence[View], updates: View, z: View
) -> None:
    sizes = sizes_of(plan, *z.shape[: len(coordinates)])
    if combine == "divide" and z.dtype.is_integer and z.size and coordinates[0].size:
        plan.refuse_if(is_zero, [updates], updates.shape)
    if combine == "assign":
        assign(plan, coordinates, sizes, updates, z, start=x)
    elif combine == "reverse_divide" and z.dtype.is_integer and x:
        _divide_in_reverse(plan, x, coordinates[0], sizes, updates, z)
    else:
        fold, term = fold_to(combine, z.dtype), negated if combine == "subtract" else None
        scatter(plan, fold, coordinates, sizes, updates, z, start=x, term=term)
    # `out` can be x, whose rows are each read before they are written, but no other input.
    others = [plan.arguments[name] for name in plan.call.op.tensors if name != "x"]
    plan.works_in_place = all(not view or view.shape != plan.outputs[0].shape for view in others)


@recipe
def scatter_add(plan: Planner, x: View, indices: View, updates: View, z: View) -> None:
    _combine(plan, "add", x, [indices], updates, z)


@recipe
def scatter_sub(plan: Planner, x: View, indices: View, updates: View, z: View) -> None:
    _combine(plan, "subtract", x, [indices], updates, z)


@recipe
def scatter_mul(plan: Planner, x: View, indices: View, updates: View, z: View) -> None:
    _combine(plan, "multiply", x, [indices], updates, z)


@recipe
def scatter_div(plan: Planner, x: View, indices: View, updates: View, z: View) -> None:
    _combine(plan, "divide", x, [indices], updates, z)


@recipe
def scatter_max(plan: Planner, x: View, indices: View, updates: View, z: View) -> None:
    _combine(plan, "max", x, [indices], updates, z)


@recipe
def scatter_min(plan: Planner, x: View, indices: View, updates: View, z: View) -> None:
    _combine(plan, "min", x, [indices], updates, z)


@recipe
def scatter_upd(plan: Planner, x: View, indices: View, updates: View, z: View) -> None:
    _combine(plan, "assign", x, [indices], updates, z)


@recipe
def scatter_nd_add(plan: Planner, x: View, indices: View, updates: View, z: View) -> None:
    _combine(plan, "add", x, columns_of(indices), updates, z)


@recipe
def scatter_nd_sub(plan: Planner, x: View, indices: View, updates: View, z: View) -> None:
    _combine(plan, "subtract", x, columns_of(indices), updates, z)


@recipe
def scatter_nd_update(plan: Planner, x: View, indices: View, updates: View, z: View) -> None:
    _combine(plan, "assign", x, columns_of(indices), updates, z)


@recipe
def scatter_nd(plan: Planner, indices: View, updates: View, z: View) -> None:
    _combine(plan, "add", None, columns_of(indices), updates, z)


@recipe
def compat_sparse_to_dense(
    plan: Planner, indices: View, values: View, default: View | None, z: View
) -> None:
    _combine(plan, "assign", default, columns_of(indices), values, z)


@recipe
def scatter_update(
    plan: Planner, x: View, indices: View, updates: View, combine: str, row_axes: Ints, z: View
) -> None:
    order = [*(axis for axis in range(x.ndim) if axis not in row_axes), *row_axes]
    width = math.prod([x.shape[axis] for axis in row_axes])

    def matrix(dense: View, rows: int) -> View:
        return dense.restride((rows, width), dense_strides((rows, width), dense.itemsize))

    rows = math.prod([x.shape[axis] for axis in order[: x.ndim - len(row_axes)]])
    x = matrix(plan.readable(x.transpose(order)), rows)
    updates = matrix(plan.readable(updates.transpose(order)), indices.size)
    _combine(plan, combine, x, [indices], updates, matrix(plan.writable(z.transpose(order)), rows))

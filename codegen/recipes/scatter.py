"""Recipes for the ops that place updates by index."""

import math
from collections.abc import Callable, Sequence

from ndforge.codegen.families.places import columns_of, locate, sizes_of
from ndforge.codegen.families.scatter import assign, scan_by_key, scatter
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import keeps_order, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes._combining import fold_to, negated, under
from ndforge.codegen.recipes.broadcast import is_zero
from ndforge.codegen.trace.values import Value
from ndforge.reference.core.parameters import Ints


def under_and_divisor(so_far: Value, x: Value) -> tuple[Value, Value]:
    return under(so_far, x), so_far


def _divide_in_reverse(plan: Planner, x: View, indices: View, updates: View, z: View) -> None:
    """An integer divisor may become 0 along the way, so z is written only once all are known."""
    quotients, divisors = plan.scratch(z.shape, z.dtype), plan.scratch(updates.shape, z.dtype)
    sizes = sizes_of(plan, z.shape[0])
    places = locate(plan, [indices], sizes)
    plan.copy(x, quotients)
    scan_by_key(plan, under_and_divisor, places, sizes, [quotients], [updates], divisors)
    plan.refuse_if(is_zero, [divisors], divisors.shape)
    plan.copy(quotients, z)


def _memory_order(plan: Planner, z: View, rank: int) -> list[int]:
    """z's axes from outermost to innermost, if that leaves its first `rank` side by side."""
    order = z.memory_order()
    spots = [order.index(axis) for axis in range(rank)]
    return order if plan.takes_shortcuts and max(spots) - min(spots) < rank else sorted(order)


def _fold_in(
    plan: Planner, combine: str, x: View | None, coordinates: Sequence[View], updates: View, z: View
) -> None:
    """Works in z's memory order. Axes that lie outside the indexed ones count its planes."""
    rank, listed = len(coordinates), coordinates[0].shape
    order, row = _memory_order(plan, z, rank), z.shape[rank:]
    first = min(map(order.index, range(rank)))
    lead = () if updates.ndim <= len(row) else listed
    row_order = [axis - rank + len(lead) for axis in order if axis >= rank]
    updates = updates.broadcast_to(lead + row)
    updates = updates.transpose([*row_order[:first], *range(len(lead)), *row_order[first:]])
    z, coordinates = z.transpose(order), [coordinates[a] for a in order[first : first + rank]]
    if x and x.ndim:
        x = x.transpose(order)
        if z.is_dense and not (plan.has_out or (x.is_plain and x.is_dense)):
            plan.copy(x, z)  # rather than to scratch space, and from there to z
            x = z
    operands = coordinates, sizes_of(plan, *z.shape[first : first + rank]), updates, z
    if combine == "assign":
        assign(plan, *operands, start=x, plane_axes=first)
    else:
        fold, term = fold_to(combine, z.dtype), negated if combine == "subtract" else None
        scatter(plan, fold, *operands, start=x, term=term, plane_axes=first)


def _combine(
    plan: Planner, combine: str, x: View | None, coordinates: Sequence[View], updates: View, z: View
) -> None:
    if combine == "divide" and z.dtype.is_integer and z.size and coordinates[0].size:
        plan.refuse_if(is_zero, [updates], updates.shape)
    if combine == "reverse_divide" and z.dtype.is_integer and x:
        _divide_in_reverse(plan, x, coordinates[0], updates, z)
    else:
        _fold_in(plan, combine, x, coordinates, updates, z)
    # `out` can be x, whose rows are each read before they are written, but no other input.
    others = [plan.arguments[name] for name in plan.call.op.tensors if name != "x"]
    plan.works_in_place = all(not view or view.shape != plan.outputs[0].shape for view in others)


@keeps_order
@recipe
def scatter_add(plan: Planner, x: View, indices: View, updates: View, z: View) -> None:
    _combine(plan, "add", x, [indices], updates, z)


@keeps_order
@recipe
def scatter_sub(plan: Planner, x: View, indices: View, updates: View, z: View) -> None:
    _combine(plan, "subtract", x, [indices], updates, z)


@keeps_order
@recipe
def scatter_mul(plan: Planner, x: View, indices: View, updates: View, z: View) -> None:
    _combine(plan, "multiply", x, [indices], updates, z)


@keeps_order
@recipe
def scatter_div(plan: Planner, x: View, indices: View, updates: View, z: View) -> None:
    _combine(plan, "divide", x, [indices], updates, z)


@keeps_order
@recipe
def scatter_max(plan: Planner, x: View, indices: View, updates: View, z: View) -> None:
    _combine(plan, "max", x, [indices], updates, z)


@keeps_order
@recipe
def scatter_min(plan: Planner, x: View, indices: View, updates: View, z: View) -> None:
    _combine(plan, "min", x, [indices], updates, z)


@keeps_order
@recipe
def scatter_upd(plan: Planner, x: View, indices: View, updates: View, z: View) -> None:
    _combine(plan, "assign", x, [indices], updates, z)


@keeps_order
@recipe
def scatter_nd_add(plan: Planner, x: View, indices: View, updates: View, z: View) -> None:
    _combine(plan, "add", x, columns_of(indices), updates, z)


@keeps_order
@recipe
def scatter_nd_sub(plan: Planner, x: View, indices: View, updates: View, z: View) -> None:
    _combine(plan, "subtract", x, columns_of(indices), updates, z)


@keeps_order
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

    def matrix(view: View, densely: Callable[[View], View]) -> View:
        view = view.transpose(order)
        shape = math.prod(view.shape[: view.ndim - len(row_axes)]), width
        found = view.reshaped(shape) or densely(view).reshaped(shape)
        assert found
        return found

    updates = matrix(updates, plan.readable)
    updates = updates.restride((indices.size, width), updates.strides)
    _combine(plan, combine, matrix(x, plan.readable), [indices], updates, matrix(z, plan.writable))

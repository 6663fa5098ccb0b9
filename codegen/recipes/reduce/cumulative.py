"""Running sums and products."""

from ndforge.codegen.families.folds import multiplying, summing
from ndforge.codegen.families.scan import chain, lanes_of, scan, scan_lanes, unflattened
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import keeps_order, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Value, where
from ndforge.reference.core.parameters import Ints


@keeps_order
@recipe
def cumsum(plan: Planner, x: View, z: View, axis: Ints, exclusive: bool, reverse: bool) -> None:
    z = unflattened(z, x.shape)
    scan(plan, summing(z.dtype), x, z, axis, exclusive=exclusive, reverse=reverse)


@keeps_order
@recipe
def cumsum_bp(
    plan: Planner, grad: View, grad_x: View, axis: Ints, exclusive: bool, reverse: bool
) -> None:
    cumsum(plan, unflattened(grad, grad_x.shape), grad_x, axis, exclusive, not reverse)


@keeps_order
@recipe
def cumprod(plan: Planner, x: View, z: View, axis: Ints, exclusive: bool, reverse: bool) -> None:
    z = unflattened(z, x.shape)
    scan(plan, multiplying(z.dtype), x, z, axis, exclusive=exclusive, reverse=reverse)


def _scaled(factor: Value, slope: Value) -> Value:
    return where(factor == 0, 0, factor * slope)


def inclusive_link(later: Value, x: Value, grad: Value, before: Value) -> tuple[Value, Value]:
    slope = later + grad
    return _scaled(x, slope), _scaled(before, slope)


def exclusive_link(later: Value, x: Value, grad: Value, before: Value) -> tuple[Value, Value]:
    return _scaled(x, later) + grad, _scaled(before, later)


@keeps_order
@recipe
def cumprod_bp(
    plan: Planner, x: View, grad: View, grad_x: View, axis: Ints, exclusive: bool, reverse: bool
) -> None:
    x, grad, grad_x = lanes_of(plan, [x, unflattened(grad, x.shape)], grad_x, axis)
    fold, before = multiplying(x.dtype), plan.scratch(x.shape, x.dtype.working)
    scan_lanes(plan, fold, x, before, exclusive=True, reverse=reverse)
    link = exclusive_link if exclusive else inclusive_link
    chain(plan, link, fold.dtype, [x, grad, before], grad_x, not reverse)

"""Running sums."""

from ndforge.codegen.families.folds import summing
from ndforge.codegen.families.scan import scan, unflattened
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import keeps_order, recipe
from ndforge.codegen.plan.views import View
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

"""Recipes for the ops that pick elements by index."""

from ndforge.codegen.families import gather as family
from ndforge.codegen.families.places import columns_of
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View

_SHORT_RUN = 16  # members of shorter runs are sooner transposed than picked


@recipe
def gather(plan: Planner, x: View, indices: View, axis: int, z: View) -> None:
    order = x.memory_order()
    if indices.ndim == 1 and (axis != order[-1] or x.shape[axis] >= _SHORT_RUN):
        z = plan.in_order_of([x], z)
        if z.transpose(order).is_dense:
            x, z, axis = x.transpose(order), z.transpose(order), order.index(axis)
    family.gather(plan, x, [indices], z, axis, axis + 1)


@recipe
def gather_nd(plan: Planner, x: View, indices: View, z: View) -> None:
    family.gather(plan, x, columns_of(indices), z, 0, indices.shape[-1])


@recipe
def embedding_lookup(plan: Planner, params: View, indices: View, z: View) -> None:
    gather(plan, params, indices, 0, z)

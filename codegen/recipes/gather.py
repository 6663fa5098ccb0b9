"""Recipes for the ops that pick elements by index."""

from ndforge.codegen.families import gather as family
from ndforge.codegen.families.places import columns_of, locate, sizes_of
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View


@recipe
def gather(plan: Planner, x: View, indices: View, axis: int, z: View) -> None:
    places = locate(plan, [indices], sizes_of(plan, x.shape[axis]))
    family.gather(plan, x, places, z, axis, axis + 1)


@recipe
def gather_nd(plan: Planner, x: View, indices: View, z: View) -> None:
    depth = indices.shape[-1]
    places = locate(plan, columns_of(indices), sizes_of(plan, *x.shape[:depth]))
    family.gather(plan, x, places, z, 0, depth)


@recipe
def embedding_lookup(plan: Planner, params: View, indices: View, z: View) -> None:
    gather(plan, params, indices, 0, z)

"""Recipes that join arrays, or split one."""

from ndforge.codegen.families.index_map import dense
from ndforge.codegen.families.parts import divide, join
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.reference.core.indexing import inserted
from ndforge.reference.core.operand import Shape


@recipe
def concat(plan: Planner, x: list[View], axis: int, z: View) -> None:
    join(plan, x, z, axis)


@recipe
def stack(plan: Planner, x: list[View], axis: int, z: View) -> None:
    join(plan, x, z, axis)


@recipe
def parallel_stack(plan: Planner, x: list[View], z: View) -> None:
    join(plan, x, z, 0)


@recipe
def flatten(plan: Planner, x: list[View], order: str, z: View) -> None:
    if order == "F":
        x = [each.transpose(range(each.ndim)[::-1]) for each in x]
    join(plan, x, z, 0)


@recipe
def concat_bp(plan: Planner, grad: View, axis: int, grad_x: list[View]) -> None:
    divide(plan, grad, grad_x, axis)


@recipe
def split(plan: Planner, x: View, axis: int, z: list[View]) -> None:
    divide(plan, x, z, axis)


@recipe
def split_v(plan: Planner, x: View, axis: int, z: list[View]) -> None:
    divide(plan, x, z, axis)


@recipe
def unstack(plan: Planner, x: View, axis: int, z: list[View]) -> None:
    divide(plan, x, z, axis)


@recipe
def tear(plan: Planner, x: View, axis: Shape, z: list[View]) -> None:
    """The other axes become one, where the first of them is, and x is unstacked along that."""
    counted = [a for a in range(x.ndim) if a not in axis]
    start = min(counted, default=0)
    shape = inserted(tuple([x.shape[a] for a in axis]), start, len(z))
    x = x.transpose([*axis[:start], *counted, *axis[start:]])
    divide(plan, x.reshaped(shape) or dense(plan, x, shape), z, start)

"""Recipes for reference/blas."""

from ndforge.codegen.families.product import contract
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.reference.blas.tensormmul import Pairs, free_axes


def _paired_last(x: View, paired: tuple[int, ...]) -> View:
    return x.transpose(free_axes(x.ndim, paired) + paired)


def _paired_first(x: View, paired: tuple[int, ...]) -> View:
    return x.transpose(paired + free_axes(x.ndim, paired))


@recipe
def tensormmul(plan: Planner, a: View, b: View, axes: Pairs, z: View) -> None:
    contract(plan, _paired_last(a, axes[0]), _paired_first(b, axes[1]), z)


@recipe
def tensormmul_bp(
    plan: Planner, a: View, b: View, grad: View, axes: Pairs, grad_a: View, grad_b: View
) -> None:
    contract(plan, grad, _paired_last(b, axes[1]), _paired_last(grad_a, axes[0]))
    contract(plan, _paired_first(a, axes[0]), grad, _paired_first(grad_b, axes[1]))

"""Recipes for dropout and its gradients."""

from ndforge.codegen.families.draws import Words, draw, prepare
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.random.distributions import chance, happens
from ndforge.codegen.trace.values import Value, where
from ndforge.reference.core.dtypes import BOOL, UINT32
from ndforge.reference.core.operand import Shape
from ndforge.reference.random._generator import Stream


def chance_and_scale(p: Value) -> tuple[Value, ...]:
    return *chance(p), 1 / (1 - p)


def masked(is_dropped: Value, x: Value, scale: Value) -> Value:
    return where(is_dropped, 0, x * scale)


def thinned(words: Words, threshold: Value, x: Value, scale: Value) -> Value:
    return masked(happens(words, threshold), x, scale)


def _drop(plan: Planner, x: View, p: View, noise_shape: Shape, z: View, scale: View | None) -> None:
    invalid, threshold, inverse = prepare(plan, chance_and_scale, [p], UINT32, z.dtype.working)
    # Draws count in C order, and a mask is less to rearrange than x.
    if noise_shape == z.shape and x.is_dense:
        draw(plan, thinned, Stream.DROPOUT, 32, [threshold, x, scale or inverse], z, invalid)
    else:
        mask = plan.scratch(noise_shape, BOOL)
        draw(plan, happens, Stream.DROPOUT, 32, [threshold], mask, invalid)
        plan.map(masked, [mask, x, scale or inverse], [plan.in_order_of([x], z)])
    plan.works_in_place = True


@recipe
def dropout(plan: Planner, x: View, p: View, noise_shape: Shape, z: View) -> None:
    _drop(plan, x, p, noise_shape, z, None)


@recipe
def dropout_bp(plan: Planner, grad: View, p: View, noise_shape: Shape, grad_x: View) -> None:
    _drop(plan, grad, p, noise_shape, grad_x, None)


@recipe
def alpha_dropout_bp(
    plan: Planner, grad: View, p: View, alpha: View, noise_shape: Shape, grad_x: View
) -> None:
    _drop(plan, grad, p, noise_shape, grad_x, alpha)

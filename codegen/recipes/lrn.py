"""Recipes for reference/norm/lrn."""

from collections.abc import Callable

from ndforge.codegen.families.sliding import nearby, slide
from ndforge.codegen.maths.powers import inverse_three_quarters, power
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import keeps_order, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Term, Value, fma, sqrt

_BY_ROOTS = (0.5, 0.75)


def _inverse_power(d: Value, beta: Term) -> Value:
    """d^-beta. The usual exponents need no logarithm."""
    if isinstance(beta, Value):
        return power(d, -beta)
    return 1 / sqrt(d) if beta == 0.5 else inverse_three_quarters(d)


def damped(x: Value, bias: Value, alpha: Value, beta: Term) -> Value:
    return x * _inverse_power(fma(alpha, nearby(x * x), bias), beta)


def damped_gradient(x: Value, grad: Value, bias: Value, alpha: Value, beta: Term) -> Value:
    d = fma(alpha, nearby(x * x), bias)
    direct = grad * _inverse_power(d, beta)
    return fma(-2 * alpha * beta * x, nearby(direct * (x / d)), direct)


def _across_channels(plan: Planner, function: Callable[..., Value], *arrays: View) -> None:
    given = plan.arguments
    scalars = [given["bias"], given["alpha"], given["beta"]]
    axis, radius = given["axis"], given["depth_radius"]
    (result,) = plan.outputs
    slide(plan, function, arrays, scalars, result, axis=axis, radius=radius, shortcuts=_BY_ROOTS)


@keeps_order
@recipe
def lrn(plan: Planner, x: View) -> None:
    _across_channels(plan, damped, x)


@keeps_order
@recipe
def lrn_bp(plan: Planner, x: View, grad: View) -> None:
    _across_channels(plan, damped_gradient, x, grad)

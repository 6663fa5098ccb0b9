"""Recipes for reference/broadcast/remainders and remainder_gradients."""

from ndforge.codegen.maths.division import (
    floored_quotient,
    floored_remainder,
    truncated_quotient,
    truncated_remainder,
)
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import (
    Recipe,
    broadcast_gradient,
    checked_by,
    elementwise,
    keeps_order,
    recipe,
)
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.broadcast import Pair, refuse_zero_divisor
from ndforge.codegen.recipes.create import zeros_as
from ndforge.codegen.trace.slices import Uniform
from ndforge.codegen.trace.values import Value


def remainder(x: Value, y: Value, truncate: bool) -> Value:
    return truncated_remainder(x, y) if truncate else floored_remainder(x, y)


def floored_by_one_number(x: Value, y: Uniform) -> Value:
    """The compiler then takes the inverse of y out of the loop."""
    return floored_quotient(x, y)


def quicker_by_one_integer(general: Recipe) -> Recipe:
    def lay_out(plan: Planner) -> None:
        x, y = plan.arguments["x"], plan.arguments["y"]
        is_quicker = y.dtype.is_integer and y.size == 1
        plan.map(general.function, [x, y], plan.outputs, when=not is_quicker)
        if y.dtype.is_integer:
            plan.map(floored_by_one_number, [x, y], plan.outputs, when=is_quicker)
        plan.works_in_place = True

    return general._replace(lay_out=lay_out)


@checked_by(refuse_zero_divisor)
@quicker_by_one_integer
@elementwise
def floordiv(x: Value, y: Value) -> Value:
    return floored_quotient(x, y)


@checked_by(refuse_zero_divisor)
@elementwise
def truncatediv(x: Value, y: Value) -> Value:
    return truncated_quotient(x, y)


@checked_by(refuse_zero_divisor)
@elementwise
def floormod(x: Value, y: Value) -> Value:
    return floored_remainder(x, y)


@checked_by(refuse_zero_divisor)
@elementwise
def fmod(x: Value, y: Value) -> Value:
    return truncated_remainder(x, y)


@checked_by(refuse_zero_divisor)
@elementwise
def mod(x: Value, y: Value, truncate: bool) -> Value:
    return remainder(x, y, truncate)


@checked_by(lambda plan, x, z: refuse_zero_divisor(plan, x, z))
@elementwise
def reversemod(x: Value, y: Value, truncate: bool) -> Value:
    return remainder(y, x, truncate)


@keeps_order
@recipe
def floordiv_bp(plan: Planner, grad_x: View, grad_y: View) -> None:
    zeros_as(plan, grad_x)
    zeros_as(plan, grad_y)


@broadcast_gradient
def floormod_bp(x: Value, y: Value, grad: Value) -> Pair:
    return grad, -grad * floored_quotient(x, y)


@broadcast_gradient
def mod_bp(x: Value, y: Value, grad: Value, truncate: bool) -> Pair:
    return grad, -grad * (truncated_quotient if truncate else floored_quotient)(x, y)


@broadcast_gradient
def reversemod_bp(x: Value, y: Value, grad: Value, truncate: bool) -> Pair:
    grad_y, grad_x = mod_bp(y, x, grad, truncate)
    return grad_x, grad_y

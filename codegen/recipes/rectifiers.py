"""Recipes for reference/activation/rectifiers.py and prelu.py."""

from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import elementwise, keeps_order, recipe, sum_into
from ndforge.codegen.plan.views import View, dense_strides
from ndforge.codegen.recipes.activation import relu, relu_bp
from ndforge.codegen.trace.slices import Uniform
from ndforge.codegen.trace.values import Value, maximum, minimum, where
from ndforge.reference.activation.prelu import slopes_shape
from ndforge.reference.core.operand import Shape


@elementwise
def relu6(x: Value, cutoff: Uniform) -> Value:
    return minimum(6, relu(x, cutoff))


@elementwise
def relu6_bp(x: Value, grad: Value, cutoff: Uniform) -> Value:
    return where(x < 6, relu_bp(x, grad, cutoff), 0)


def leaky(x: Value, alpha: Value) -> Value:
    return where(x < 0, alpha * x, x)


def leaky_gradient(x: Value, grad: Value, alpha: Value) -> Value:
    return where(x < 0, alpha * grad, grad)


@elementwise
def lrelu(x: Value, alpha: Uniform) -> Value:
    return leaky(x, alpha)


@elementwise
def lrelu_bp(x: Value, grad: Value, alpha: Uniform) -> Value:
    return leaky_gradient(x, grad, alpha)


@elementwise
def thresholdedrelu(x: Value, threshold: Uniform) -> Value:
    return where(x <= threshold, 0, x)


@elementwise
def thresholdedrelu_bp(x: Value, grad: Value, threshold: Uniform) -> Value:
    return where(x > threshold, grad, 0)


def _halves(doubled: View, shape: Shape, axis: int) -> list[View]:
    shifts = (0, shape[axis] * doubled.strides[axis])
    return [doubled.restride(shape, doubled.strides, shift) for shift in shifts]


def both_signs(x: Value) -> tuple[Value, Value]:
    return maximum(0, x), maximum(0, -x)


def by_sign(x: Value, first: Value, second: Value) -> Value:
    return where(x > 0, first, where(x < 0, -second, 0))


@recipe
def crelu(plan: Planner, x: View, axis: int, z: View) -> None:
    plan.map(both_signs, [x], _halves(plan.in_order_of([x], z), x.shape, axis))


@keeps_order
@recipe
def crelu_bp(plan: Planner, x: View, grad: View, axis: int, grad_x: View) -> None:
    plan.map(by_sign, [x, *_halves(grad, x.shape, axis)], [grad_x])


def _reshaped(dense: View, shape: Shape) -> View:
    return dense.restride(shape, dense_strides(shape, dense.itemsize))


def _slopes(plan: Planner, x: View, alpha: View, shared_axes: Shape | None) -> View:
    if shared_axes is None:
        return alpha
    return _reshaped(plan.readable(alpha), slopes_shape(x.shape, alpha.shape, shared_axes))


def pull_on_slope(x: Value, grad: Value) -> Value:
    return where(x < 0, grad * x, 0)


@keeps_order
@recipe
def prelu(plan: Planner, x: View, alpha: View, shared_axes: Shape | None, z: View) -> None:
    plan.map(leaky, [x, _slopes(plan, x, alpha, shared_axes)], [z])
    plan.works_in_place = True


@keeps_order
@recipe
def prelu_bp(
    plan: Planner,
    x: View,
    alpha: View,
    grad: View,
    shared_axes: Shape | None,
    grad_x: View,
    grad_alpha: View,
) -> None:
    alpha = _slopes(plan, x, alpha, shared_axes)
    if shared_axes is not None:
        grad_alpha = _reshaped(plan.writable(grad_alpha), alpha.shape)
    plan.map(leaky_gradient, [x, grad, alpha], [grad_x])
    sum_into(plan, pull_on_slope, [x, grad], grad_alpha, x.shape)

"""Recipes that filter each channel by itself."""

import math

from ndforge.codegen.families.index_map import dense, move
from ndforge.codegen.families.stencil import WEIGHTED_SUM, Stencil, stencil, stencil_gradients
from ndforge.codegen.plan.planner import Planner, copy
from ndforge.codegen.plan.recipe import recipe, sum_into
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import total
from ndforge.codegen.trace.values import Value, maximum


def _by_tap(plan: Planner, w: View) -> View:
    return w.transpose(list(map(plan.arguments["weights_format"].index, "HWIO")))


def _widened(plan: Planner, x: View, axis: int, filters: int) -> tuple[View, View, View]:
    """Scratch space with a channel for each filter; then it and x, with an axis of multiples."""
    before, (channels, *after) = x.shape[:axis], x.shape[axis:]
    wide = plan.scratch((*before, channels, filters // channels, *after), x.dtype.working)
    narrow = x.expand(5).transpose([*range(1, axis + 2), 0, *range(axis + 2, 5)])
    return dense(plan, wide, (*before, filters, *after)), wide, narrow.seen_as(wide.dtype)


def _repeated(plan: Planner, x: View, axis: int, filters: int) -> View:
    if x.shape[axis] == filters:
        return x
    joined, wide, narrow = _widened(plan, x, axis, filters)
    if wide.size:
        move(plan, narrow.broadcast_to(wide.shape), wide)
    return joined


def bias_gradient(plan: Planner, grad: View, grad_bias: View | None) -> None:
    """Of any convolution: the sum of each channel."""
    if grad_bias is not None:
        others = [
            axis for axis, letter in enumerate(plan.arguments["data_format"]) if letter != "C"
        ]
        plan.reduce(total, [grad], [grad_bias.as_vector()], grad.shape, others)


@recipe
def depthwise_conv2d(
    plan: Planner, x: View, w: View, bias: View | None, data_format: str, z: View
) -> None:
    axis = data_format.index("C")
    stencil(plan, WEIGHTED_SUM, _repeated(plan, x, axis, z.shape[axis]), _by_tap(plan, w), bias, z)


@recipe
def depthwise_conv2d_bp(
    plan: Planner,
    x: View,
    w: View,
    grad: View,
    data_format: str,
    grad_x: View,
    grad_w: View,
    grad_bias: View | None,
) -> None:
    w, grad_w, axis = _by_tap(plan, w), _by_tap(plan, grad_w), data_format.index("C")
    if (filters := grad.shape[axis]) == x.shape[axis]:
        stencil_gradients(plan, x, w, grad, grad_x, grad_w)
    else:
        joined, wide, narrow = _widened(plan, grad_x, axis, filters)
        stencil_gradients(plan, _repeated(plan, x, axis, filters), w, grad, joined, grad_w)
        sum_into(plan, copy, [wide], narrow, wide.shape)
    bias_gradient(plan, grad, grad_bias)


def larger_sum(so_far: Value, x: Value, w: Value) -> Value:
    return maximum(so_far, x + w)


@recipe
def dilation2d(plan: Planner, x: View, w: View, z: View) -> None:
    stencil(plan, Stencil(larger_sum, maximum, -math.inf), x, w, None, z)

"""Recipes that filter each channel by itself."""

import math

from ndforge.codegen.families.index_map import dense, move
from ndforge.codegen.families.stencil import WEIGHTED_SUM, Stencil, stencil, stencil_gradients
from ndforge.codegen.plan.planner import Planner, copy
from ndforge.codegen.plan.recipe import recipe, sum_into
from ndforge.codegen.plan.views import View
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
    if grad_bias is not None:
        totals = dense(plan, plan.writable(grad_bias), (filters, *[1] * (3 - axis)))
        sum_into(plan, copy, [grad], totals, grad.shape)


def larger_sum(so_far: Value, x: Value, w: Value) -> Value:
    return maximum(so_far, x + w)


@recipe
def dilation2d(plan: Planner, x: View, w: View, z: View) -> None:
    stencil(plan, Stencil(larger_sum, maximum, -math.inf), x, w, None, z)

"""Recipes for reference/norm/batch.py. A slice is a channel."""

from typing import Any

import numpy as np

from ndforge.codegen.maths.statistics import spread_of
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import Function, checked_by, keeps_order, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.layer_norm import refuse_bad_epsilon, standard_of
from ndforge.codegen.trace.slices import PerSlice, length, total
from ndforge.codegen.trace.values import Value, constant, fma, sqrt, where
from ndforge.reference.core.operand import Shape
from ndforge.reference.core.rules import other_axes


def _over_channels(
    plan: Planner, function: Function, arguments: list[Any], outputs: list[View], axis: Shape
) -> None:
    x = arguments[0]
    plan.reduce(function, arguments, outputs, x.shape, other_axes(x.ndim, axis))


def _or_else(plan: Planner, given: View | None, number: float) -> View:
    """A constant in place of an absent input, so that one kernel serves."""
    return given or plan.constant(np.array(number, plan.call.outcome.dtype.numpy))


def by_statistics(
    x: Value, mean: PerSlice, variance: PerSlice, gamma: PerSlice, beta: PerSlice, epsilon: PerSlice
) -> Value:
    return fma(x - mean, gamma / sqrt(variance + epsilon), beta)


@checked_by(refuse_bad_epsilon)
@keeps_order
@recipe
def batchnorm(
    plan: Planner,
    x: View,
    mean: View,
    variance: View,
    gamma: View | None,
    beta: View | None,
    axis: Shape,
    epsilon: View,
    z: View,
) -> None:
    arguments = [x, mean, variance, _or_else(plan, gamma, 1), _or_else(plan, beta, 0), epsilon]
    _over_channels(plan, by_statistics, arguments, [z], axis)


def gradients(
    x: Value,
    grad: Value,
    mean: PerSlice,
    variance: PerSlice,
    gamma: PerSlice,
    epsilon: PerSlice,
    training: bool,
) -> tuple[Value, ...]:
    gap, padded, n = x - mean, variance + epsilon, length(x.dtype)
    root = sqrt(padded)
    factor, summed, along = gamma / root, total(grad), total(grad * gap)
    by_mean, by_variance = -factor * summed, -factor * (along / padded) * 0.5
    if not training:
        return factor * grad, by_mean, by_variance, along / root, summed
    grad_x = fma(gap - total(gap) / n, by_variance / n * 2, fma(factor, grad, by_mean / n))
    zero = constant(0, x.dtype)
    return grad_x, zero, zero, along / root, summed


@checked_by(refuse_bad_epsilon)
@keeps_order
@recipe
def batchnorm_bp(
    plan: Planner,
    x: View,
    mean: View,
    variance: View,
    grad: View,
    gamma: View | None,
    axis: Shape,
    epsilon: View,
    training: bool,
) -> None:
    arguments = [x, grad, mean, variance, _or_else(plan, gamma, 1), epsilon, training]
    outputs = [output or plan.scratch(mean.shape, x.dtype) for output in plan.outputs]
    _over_channels(plan, gradients, arguments, outputs, axis)


def by_the_batch(
    x: Value, scale: PerSlice, offset: PerSlice, epsilon: PerSlice
) -> tuple[Value, ...]:
    spread, n = spread_of(x), length(x.dtype)
    z = standard_of(x, spread, epsilon).z
    return fma(z, scale, offset), spread.mean(), spread.variance(where(n > 1, n - 1, n))


@checked_by(refuse_bad_epsilon)
@keeps_order
@recipe
def fused_batch_norm(
    plan: Planner,
    x: View,
    scale: View,
    offset: View,
    mean: View | None,
    variance: View | None,
    axis: int,
    epsilon: View,
) -> None:
    if mean is None:
        _over_channels(plan, by_the_batch, [x, scale, offset, epsilon], plan.outputs, (axis,))
        return
    z, *statistics = plan.outputs
    batchnorm(plan, x, mean, variance, scale, offset, (axis,), epsilon, z)
    for unused in statistics:
        plan.copy(_or_else(plan, None, 0), unused)

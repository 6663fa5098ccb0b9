"""Recipes for reference/norm/layer.py."""

from typing import NamedTuple

from ndforge.codegen.maths.statistics import Spread, spread_near_zero, spread_of
from ndforge.codegen.plan.planner import Planner, copy
from ndforge.codegen.plan.recipe import checked_by, keeps_order, over_slices, recipe, sum_into
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes._refusals import is_negative_or_nan
from ndforge.codegen.trace.slices import PerSlice, length, total
from ndforge.codegen.trace.values import Value, fma, larger, smaller, sqrt, where
from ndforge.reference.core.operand import Shape


def refuse_bad_epsilon(plan: Planner, epsilon: View) -> None:
    plan.refuse_if(is_negative_or_nan, [epsilon], ())


class Standard(NamedTuple):
    z: Value
    inverse_spread: Value

    def gradient(self, grad: Value) -> Value:
        n = length(grad.dtype)
        shift, stretch = total(grad) / n, total(grad * self.z) / n
        return fma(self.z, -stretch, grad - shift) * self.inverse_spread


def standard_of(x: Value, spread: Spread, epsilon: Value) -> Standard:
    # At the scale of the deviations epsilon may be out of range, so roots are combined.
    floor, stdev = sqrt(epsilon) * spread.scale(), sqrt(spread.squares / length(x.dtype))
    large = larger(floor, stdev)
    ratio = smaller(floor, stdev) / large
    factor = where(large == 0, 0, 1 / (large * sqrt(fma(ratio, ratio, 1))))
    return Standard(spread.deviation_times(x, factor), factor * spread.scale())


@checked_by(refuse_bad_epsilon)
@over_slices
def standardize(x: Value, epsilon: PerSlice) -> Value:
    return standard_of(x, spread_of(x), epsilon).z


@checked_by(refuse_bad_epsilon)
@over_slices
def standardize_bp(x: Value, grad: Value, epsilon: PerSlice) -> Value:
    return standard_of(x, spread_of(x), epsilon).gradient(grad)


def normalised(x: Value, gain: Value | None, bias: Value | None, epsilon: PerSlice) -> Value:
    z = standard_of(x, spread_near_zero(x), epsilon).z
    if gain is None:
        return z if bias is None else z + bias
    return z * gain if bias is None else fma(z, gain, bias)


def through_gain(x: Value, grad: Value, gain: Value, epsilon: PerSlice) -> tuple[Value, Value]:
    """grad_x, and the terms of grad_gain."""
    standard = standard_of(x, spread_near_zero(x), epsilon)
    return standard.gradient(grad * gain), grad * standard.z


def _aligned(view: View, x: View, channel_axis: int | None) -> View:
    added = 0 if channel_axis is None else x.ndim - 1 - channel_axis
    return view.restride(view.shape + (1,) * added, view.strides + (0,) * added)


@checked_by(refuse_bad_epsilon)
@keeps_order
@recipe
def layer_norm(
    plan: Planner,
    x: View,
    gain: View | None,
    bias: View | None,
    axis: Shape,
    epsilon: View,
    channel_axis: int | None,
    z: View,
) -> None:
    gain, bias = (given and _aligned(given, x, channel_axis) for given in (gain, bias))
    plan.reduce(normalised, [x, gain, bias, epsilon], [z], x.shape, axis)


@checked_by(refuse_bad_epsilon)
@keeps_order
@recipe
def layer_norm_bp(
    plan: Planner,
    x: View,
    grad: View,
    gain: View | None,
    axis: Shape,
    epsilon: View,
    channel_axis: int | None,
    grad_x: View,
    grad_gain: View,
    grad_bias: View | None,
) -> None:
    if gain is None:
        plan.reduce(standardize_bp.function, [x, grad, epsilon], [grad_x], x.shape, axis)
    else:
        terms = plan.scratch_like([x], x.shape, x.dtype.working)
        gain = _aligned(gain, x, channel_axis)
        plan.reduce(through_gain, [x, grad, gain, epsilon], [grad_x, terms], x.shape, axis)
        sum_into(plan, copy, [terms], _aligned(grad_gain, x, channel_axis), x.shape)
    if grad_bias:
        sum_into(plan, copy, [grad], _aligned(grad_bias, x, channel_axis), x.shape)

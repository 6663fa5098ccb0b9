"""Variances and standard deviations."""

import math

import numpy as np

from ndforge.codegen.maths.statistics import spread_of
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import elementwise, over_slices, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import PerSlice, Uniform, length, total
from ndforge.codegen.trace.values import Value, maximum, sqrt, where
from ndforge.reference.core.parameters import Ints


def divisor(ddof: Value) -> Value:
    return maximum(0, length(ddof.dtype) - ddof)


@over_slices
def reduce_variance(x: Value, ddof: PerSlice) -> Value:
    return spread_of(x).variance(divisor(ddof))


@over_slices
def reduce_variance_bp(x: Value, grad: PerSlice, ddof: PerSlice) -> Value:
    spread = spread_of(x)
    return spread.deviation(x) * (1 / spread.scale()) * (grad / divisor(ddof) * 2)


@over_slices
def reduce_stdev(x: Value, ddof: PerSlice) -> Value:
    spread = spread_of(x)
    return sqrt(spread.squares / divisor(ddof)) / spread.scale()


@over_slices
def reduce_stdev_bp(x: Value, grad: PerSlice, ddof: PerSlice) -> Value:
    spread, m = spread_of(x), divisor(ddof)
    stdev = sqrt(spread.squares / m)
    return spread.deviation(x) * where(stdev == 0, 0, 1 / (m * stdev)) * grad


@over_slices
def moments(x: Value) -> tuple[Value, Value]:
    spread = spread_of(x)
    return spread.mean(), spread.variance(length(x.dtype))


@elementwise
def normalize_moments(
    count: Uniform, sum: Value, sum_sq: Value, shift: Uniform
) -> tuple[Value, Value]:
    shifted_mean = sum / count
    return shifted_mean + shift, sum_sq / count - shifted_mean * shifted_mean


def shifted_sums(x: Value, shift: PerSlice) -> tuple[Value, Value]:
    gap = x - shift
    return total(gap), total(gap * gap)


@recipe
def sufficient_statistics(
    plan: Planner,
    x: View,
    shift: View | None,
    axis: Ints,
    count: View,
    sum: View,
    sum_sq: View,
    used_shift: View | None,
) -> None:
    if shift and used_shift:
        plan.copy(shift, used_shift)
    shift = shift or plan.constant(np.zeros((), x.dtype.working.numpy))
    plan.reduce(shifted_sums, [x, shift], [sum, sum_sq], x.shape, axis)
    plan.copy(plan.constant(np.array(float(math.prod([x.shape[a] for a in axis])))), count)

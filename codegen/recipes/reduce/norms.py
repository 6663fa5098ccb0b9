"""Norms."""

import math

import numpy as np

from ndforge.codegen.maths.floats import sign, times_ratio
from ndforge.codegen.maths.powers import power
from ndforge.codegen.maths.statistics import norm as euclidean_norm
from ndforge.codegen.maths.statistics import squares
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import over_slices, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.reduce.extremes import chosen_gradient, to_first_largest
from ndforge.codegen.trace.slices import PerSlice, fold, total
from ndforge.codegen.trace.values import Value, is_finite, larger, signed, sqrt, where
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.parameters import Ints


@over_slices
def reduce_norm1(x: Value) -> Value:
    return total(abs(x))


@over_slices
def reduce_norm1_bp(x: Value, grad: PerSlice) -> Value:
    return grad * sign(x)


@over_slices
def reduce_norm2(x: Value) -> Value:
    return euclidean_norm(x)


@over_slices
def reduce_norm2_bp(x: Value, grad: PerSlice) -> Value:
    summed, scale = squares(x)
    return times_ratio(x, grad, where(summed == 0, 1, sqrt(summed)), scale)


@over_slices
def reduce_norm_max(x: Value) -> Value:
    # As integers, magnitudes keep their order and NaN is the largest.
    return fold(abs(x).view(signed(x.dtype)), larger, 0).view(x.dtype)


@chosen_gradient
def reduce_norm_max_bp(x: Value, grad: PerSlice, counter: DType) -> Value:
    return to_first_largest(abs(x), grad * sign(x), counter)


@over_slices
def reduce_sqnorm(x: Value) -> Value:
    return total(x * x)


@over_slices
def reduce_sqnorm_bp(x: Value, grad: PerSlice) -> Value:
    return x * grad * 2


def p_norm(x: Value, order: PerSlice, root: PerSlice) -> Value:
    """In units of the largest magnitude, unless the powers lie closer together than x does."""
    peak = reduce_norm_max(x)
    unit = where((order > 1) & (peak > 0) & is_finite(peak), peak, 1)
    return power(total(power(abs(x) / unit, order)), root) * unit


@recipe
def norm(plan: Planner, x: View, z: View, ord: float, axis: Ints) -> None:
    if usual := {1: reduce_norm1, 2: reduce_norm2, math.inf: reduce_norm_max}.get(ord):
        return usual.lay_out(plan)
    exponents = [plan.constant(np.array(p)).seen_as(x.dtype.working) for p in (ord, 1 / ord)]
    return plan.reduce(p_norm, [x, *exponents], [z], x.shape, axis)

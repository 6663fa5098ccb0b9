"""Norms."""

from ndforge.codegen.maths.floats import sign, times_ratio
from ndforge.codegen.maths.statistics import norm, squares
from ndforge.codegen.plan.recipe import over_slices
from ndforge.codegen.recipes.reduce.extremes import chosen_gradient, to_first_largest
from ndforge.codegen.trace.slices import PerSlice, fold, total
from ndforge.codegen.trace.values import Value, larger, signed, sqrt, where
from ndforge.reference.core.dtypes import DType


@over_slices
def reduce_norm1(x: Value) -> Value:
    return total(abs(x))


@over_slices
def reduce_norm1_bp(x: Value, grad: PerSlice) -> Value:
    return grad * sign(x)


@over_slices
def reduce_norm2(x: Value) -> Value:
    return norm(x)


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

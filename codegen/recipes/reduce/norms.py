"""Norms."""

from ndforge.codegen.maths.statistics import norm
from ndforge.codegen.plan.recipe import over_slices
from ndforge.codegen.trace.slices import PerSlice, fold, total
from ndforge.codegen.trace.values import Value, larger, signed


@over_slices
def reduce_norm1(x: Value) -> Value:
    return total(abs(x))


@over_slices
def reduce_norm2(x: Value) -> Value:
    return norm(x)


@over_slices
def reduce_norm_max(x: Value) -> Value:
    # As integers, magnitudes keep their order and NaN is the largest.
    return fold(abs(x).view(signed(x.dtype)), larger, 0).view(x.dtype)


@over_slices
def reduce_sqnorm(x: Value) -> Value:
    return total(x * x)


@over_slices
def reduce_sqnorm_bp(x: Value, grad: PerSlice) -> Value:
    return x * grad * 2

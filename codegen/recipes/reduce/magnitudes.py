"""Reductions of magnitudes."""

from ndforge.codegen.maths.statistics import mean
from ndforge.codegen.plan.recipe import over_slices
from ndforge.codegen.recipes.reduce.extremes import argmin, by_score
from ndforge.codegen.recipes.reduce.norms import reduce_norm_max
from ndforge.codegen.trace.slices import largest, smallest
from ndforge.codegen.trace.values import Value


def magnitude(x: Value) -> Value:
    """Unsigned for integers, so that the lowest one's fits."""
    return abs(x).bits() if x.dtype.is_integer else abs(x)


@over_slices
def reduce_amax(x: Value) -> Value:
    return reduce_norm_max(x) if x.dtype.is_float else largest(magnitude(x))


@over_slices
def reduce_amin(x: Value) -> Value:
    return smallest(magnitude(x))


@over_slices
def reduce_amean(x: Value) -> Value:
    return mean(abs(x))


@by_score
def argamax(x: Value) -> Value:
    return magnitude(x)


@by_score
def argamin(x: Value) -> Value:
    score: Value = argmin(magnitude(x))
    return score

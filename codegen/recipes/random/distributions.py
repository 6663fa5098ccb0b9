"""Recipes for the distributions that need no more than a formula."""

import math

from ndforge.codegen.families.draws import Words, draw
from ndforge.codegen.maths import variates
from ndforge.codegen.maths.floats import ceil
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.values import Value, constant, fma, is_finite, larger, smaller, where
from ndforge.reference.core.dtypes import UINT32, DType
from ndforge.reference.core.rules import broadcast_shapes
from ndforge.reference.random._generator import Stream


def _last_below(high: Value, dtype: DType) -> Value:
    """The float before `high`, among those of `dtype`."""
    negative = (-abs(high)).bits() + 1
    before = where(high > 0, high.bits() - 1, negative).view(high.dtype)
    if dtype is dtype.working:
        return before
    binade = (before.bits() & constant(math.inf, high.dtype).bits()).view(high.dtype)
    return high - larger(binade, 2.0**dtype.min_exponent) * 2.0 ** (1 - dtype.precision)


def float_within(words: Words, low: Value, high: Value, dtype: DType) -> Value:
    u = variates.uniform(words.take())
    z = fma(u + u, fma(high, 0.5, low * -0.5), low)  # the whole span could overflow
    return larger(low, smaller(z, _last_below(high, dtype)))


def integer_within(words: Words, low: Value, high: Value, dtype: DType) -> tuple[Value, Value]:
    chosen, is_rejected = variates.below(words.take(), cast(high - low, words.dtype))
    return cast(cast(low, words.dtype) + chosen, dtype), is_rejected


def is_no_interval(low: Value, high: Value, dtype: DType) -> Value:
    if dtype.is_float:
        return ~(is_finite(low) & is_finite(high) & (low <= high))
    return (low < dtype.lowest) | (high <= low) | (high - 1 > dtype.highest)


@recipe
def randomuniform(plan: Planner, low: View, high: View, z: View) -> None:
    plan.refuse_if(is_no_interval, [low, high, z.dtype], broadcast_shapes(low.shape, high.shape))
    within = float_within if z.dtype.is_float else integer_within
    draw(plan, within, Stream.UNIFORM, max(z.dtype.bits, 32), [low, high, z.dtype], z)


def is_no_probability(p: Value) -> Value:
    return ~((p >= 0) & (p <= 1))


def threshold_of(p: Value) -> Value:
    """How many 31-bit numbers stand for the event."""
    return cast(ceil(p * 2.0**31 - 0.5), UINT32)


def happens(words: Words, threshold: Value) -> Value:
    return words.take() >> 1 < threshold


@recipe
def random_bernoulli(plan: Planner, p: View, z: View) -> None:
    plan.refuse_if(is_no_probability, [p], p.shape)
    plan.map(threshold_of, [p], [threshold := plan.scratch(p.shape, UINT32)])
    draw(plan, happens, Stream.BERNOULLI, 32, [threshold], z)


def normal(words: Words, mean: Value, stdev: Value) -> Value:
    own, other, is_second = words.take_shared()
    is_first, quarter_turn = is_second == 0, 1 << words.dtype.bits - 2
    x = variates.normal(where(is_first, own, other), where(is_first, other, own + quarter_turn))
    return fma(stdev, x, mean)


def is_no_spread(stdev: Value) -> Value:
    return ~(stdev >= 0)


@recipe
def random_normal(plan: Planner, mean: View, stdev: View, z: View) -> None:
    plan.refuse_if(is_no_spread, [stdev], stdev.shape)
    draw(plan, normal, Stream.NORMAL, mean.dtype.bits, [mean, stdev], z)


def exponential(words: Words, rate: Value) -> Value:
    return -variates.log_uniform(words.take()) / rate


def is_not_positive(x: Value) -> Value:
    return ~((x > 0) & (x < math.inf))


@recipe
def random_exponential(plan: Planner, rate: View, z: View) -> None:
    plan.refuse_if(is_not_positive, [rate], rate.shape)
    draw(plan, exponential, Stream.EXPONENTIAL, rate.dtype.bits, [rate], z)

"""Recipes for the distributions that need no more than a formula."""

import math

from ndforge.codegen.families.draws import Words, draw, prepare
from ndforge.codegen.maths import variates
from ndforge.codegen.maths.floats import ceil
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import largest
from ndforge.codegen.trace.values import Value, constant, fma, is_finite, larger, smaller, where
from ndforge.reference.core.dtypes import BOOL, UINT32, UINT64, DType
from ndforge.reference.random._generator import Stream


def _last_below(high: Value, dtype: DType) -> Value:
    """The float before `high`, among those of `dtype`."""
    negative = (-abs(high)).bits() + 1
    before = where(high > 0, high.bits() - 1, negative).view(high.dtype)
    if dtype is dtype.working:
        return before
    binade = (before.bits() & constant(math.inf, high.dtype).bits()).view(high.dtype)
    return high - larger(binade, 2.0**dtype.min_exponent) * 2.0 ** (1 - dtype.precision)


def float_interval(low: Value, high: Value, dtype: DType) -> tuple[Value, ...]:
    """Half the span, since the whole could overflow, and the highest result."""
    is_valid = is_finite(low) & is_finite(high) & (low <= high)
    return ~is_valid, fma(high, 0.5, low * -0.5), larger(low, _last_below(high, dtype))


def float_within(words: Words, low: Value, half_span: Value, last: Value) -> Value:
    u = variates.uniform(words.take())
    return smaller(fma(u + u, half_span, low), last)


def integer_interval(low: Value, high: Value, dtype: DType) -> tuple[Value, ...]:
    return (low < dtype.lowest) | (high <= low) | (high - 1 > dtype.highest), low, high - low


def integer_within(words: Words, low: Value, count: Value) -> tuple[Value, Value]:
    chosen, is_rejected = variates.below(words.take(), count)
    return low + chosen, is_rejected


def narrow_or_wide(count: Value) -> tuple[Value, Value]:
    is_wide = largest(count) > 2**32
    return ~is_wide, is_wide


@recipe
def randomuniform(plan: Planner, low: View, high: View, z: View) -> None:
    bounds, working = [low, high, z.dtype], z.dtype.working
    if z.dtype.is_float:
        invalid, *rest = prepare(plan, float_interval, bounds, working, working)
        draw(plan, float_within, Stream.UNIFORM, working.bits, [low, *rest], z, invalid)
    elif z.dtype.size < 8:
        invalid, *rest = prepare(plan, integer_interval, bounds, UINT32, UINT32)
        draw(plan, integer_within, Stream.UNIFORM, 32, rest, z, invalid)
    else:
        invalid, start, count = prepare(plan, integer_interval, bounds, UINT64, UINT64)
        flags = [plan.scratch((), BOOL) for _ in range(2)]
        plan.reduce(narrow_or_wide, [count], flags, count.shape, range(count.ndim))
        z = plan.writable(z)
        for width, flag in zip((32, 64), flags, strict=True):
            draw(plan, integer_within, Stream.UNIFORM, width, [start, count], z, invalid, flag)


def chance(p: Value) -> tuple[Value, Value]:
    """How many 31-bit numbers stand for the event."""
    return ~((p >= 0) & (p <= 1)), ceil(p * 2.0**31 - 0.5)


def happens(words: Words, threshold: Value) -> Value:
    return words.take() >> 1 < threshold


@recipe
def random_bernoulli(plan: Planner, p: View, z: View) -> None:
    invalid, threshold = prepare(plan, chance, [p], UINT32)
    draw(plan, happens, Stream.BERNOULLI, 32, [threshold], z, invalid)


def normal(words: Words, mean: Value, stdev: Value) -> Value:
    own, other, is_second = words.take_shared()
    is_first, quarter_turn = is_second == 0, 1 << words.dtype.bits - 2
    x = variates.normal(where(is_first, own, other), where(is_first, other, own + quarter_turn))
    return fma(stdev, x, mean)


def is_no_spread(stdev: Value) -> tuple[Value]:
    return (~(stdev >= 0),)


@recipe
def random_normal(plan: Planner, mean: View, stdev: View, z: View) -> None:
    (invalid,) = prepare(plan, is_no_spread, [stdev])
    draw(plan, normal, Stream.NORMAL, mean.dtype.bits, [mean, stdev], z, invalid)


def exponential(words: Words, rate: Value) -> Value:
    return -variates.log_uniform(words.take()) / rate


def are_not_positive(x: Value, y: Value) -> tuple[Value]:
    return (~((x > 0) & (x < math.inf) & (y > 0) & (y < math.inf)),)


@recipe
def random_exponential(plan: Planner, rate: View, z: View) -> None:
    (invalid,) = prepare(plan, are_not_positive, [rate, rate])
    draw(plan, exponential, Stream.EXPONENTIAL, rate.dtype.bits, [rate], z, invalid)

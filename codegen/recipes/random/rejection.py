"""Recipes for the gamma and Poisson distributions, whose proposals may be rejected."""

import math

from ndforge.codegen.families.draws import Words, draw, prepare
from ndforge.codegen.maths.exponentials import exp_nonpositive
from ndforge.codegen.maths.floats import floor, polynomial
from ndforge.codegen.maths.gamma import stirling_error
from ndforge.codegen.maths.logarithms import log1p_in_range, log_of_normal
from ndforge.codegen.maths.variates import log_uniform, normal, uniform
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.random.distributions import are_not_positive
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.loops import iterate
from ndforge.codegen.trace.values import Value, constant, fma, is_nan, rarely, sqrt, where
from ndforge.reference.core.dtypes import FLOAT64, INT64, DType
from ndforge.reference.random._generator import Stream
from ndforge.reference.random.poisson import LARGEST_MEAN

_SERIES = [(-1) ** n / (n + 4) for n in range(8)]


def gamma(words: Words, alpha: Value, beta: Value) -> tuple[Value, Value]:
    radius, turn, chance, shrink = (words.take() for _ in range(4))
    d = alpha + where(alpha < 1, constant(2 / 3, alpha.dtype), -1 / 3)
    t = normal(radius, turn) / (3 * sqrt(d))
    is_near, square, base = abs(t) < 2.0**-6, t * t, 1 + t
    series = square * square * polynomial(t, _SERIES[: t.dtype.size])
    beyond_cubic = where(is_near, -series, log1p_in_range(t) - t * polynomial(t, (1, -0.5, 1 / 3)))
    is_accepted = (t > -1) & (log_uniform(chance) < d * (3 * beyond_cubic))
    # Rounding 1 + t would skip some of the few floats that a huge alpha spreads over.
    candidate = where(is_near, fma(d, t * polynomial(t, (3, 3, 1)), d), d * (base * base * base))
    # In two halves, since a small beta may bring back what u^(1 / alpha) would underflow to.
    root = rarely(alpha < 1, exp_nonpositive(0.5 * log_uniform(shrink) / alpha), 1)
    return candidate * root / beta * root, ~is_accepted


@recipe
def random_gamma(plan: Planner, alpha: View, beta: View, z: View) -> None:
    (invalid,) = prepare(plan, are_not_positive, [alpha, beta])
    draw(plan, gamma, Stream.GAMMA, alpha.dtype.bits, [alpha, beta], z, invalid)


def _by_inversion(word: Value, lam: Value) -> Value:
    """It stops where rounding would keep the total from ever reaching u."""

    def goes_on(count: Value, probability: Value, left: Value) -> Value:
        return (left > 0) & (probability > 2.0**-66)

    def step(count: Value, probability: Value, left: Value) -> list[Value]:
        probability = probability * (lam / (count + 1))
        return [count + 1, probability, left - probability]

    first = exp_nonpositive(-lam)
    left = where(lam < 10, uniform(word) - first, 0)
    return iterate(goes_on, step, constant(0, FLOAT64), first, left)[0]


def _by_rejection(first: Value, second: Value, lam: Value, whole: Value) -> Value:
    """The count less `whole`, or NaN."""
    u, root, part = uniform(first, less=0.5), sqrt(lam), lam - whole
    edge, b = 0.5 - abs(u), fma(root, 2.53, 0.931)
    a = fma(b, 0.02483, -0.059)
    offset = floor(fma(2 * a / edge + b, u, part + 0.43))
    above = fma(b - 3.4, 1.1239, 1.1328) * (edge * edge) * root * math.sqrt(2 * math.pi)
    hat = above / ((b - 3.4) * fma(b, edge * edge, a))
    n, gap = whole + offset + 1, offset + 1 - part
    error = stirling_error(n)
    for k in (1, 2):
        exact = math.lgamma(k) - (k - 0.5) * math.log(k) + k - math.log(2 * math.pi) / 2
        error = where(n == k, exact, error)
    height = fma(0.5 - n, log1p_in_range(gap / lam), gap) - error
    is_accepted = (n > 0.5) & (edge > 0) & (log_of_normal(uniform(second) * hat) <= height)
    return where(is_accepted, offset, math.nan)


def poisson(words: Words, lam: Value, dtype: DType) -> tuple[Value, Value]:
    first, second, is_small = words.take(), words.take(), lam < 10
    whole = where(is_small, 0, floor(lam))
    offset = rarely(is_small, _by_inversion(first, lam), 0)
    offset = rarely(~is_small, _by_rejection(first, second, lam, whole), offset)
    is_rejected = is_nan(offset)
    offset = where(is_rejected, 0, offset)  # converting NaN is slow
    if dtype.is_integer and dtype.size == 8:  # which holds counts that a float64 would round
        return cast(whole, INT64) + cast(offset, INT64), is_rejected
    return whole + offset, is_rejected


def is_no_mean(lam: Value) -> tuple[Value]:
    return (~((lam >= 0) & (lam <= LARGEST_MEAN)),)


@recipe
def random_poisson(plan: Planner, lam: View, z: View) -> None:
    (invalid,) = prepare(plan, is_no_mean, [lam])
    draw(plan, poisson, Stream.POISSON, 64, [lam, z.dtype], z, invalid)

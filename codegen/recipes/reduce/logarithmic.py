"""Log-sum-exp and entropies."""

import math

from ndforge.codegen.maths.exponentials import boosted_exp
from ndforge.codegen.maths.logarithms import log
from ndforge.codegen.plan.recipe import over_slices
from ndforge.codegen.trace.slices import largest, total
from ndforge.codegen.trace.values import Value, constant, is_finite, where


@over_slices
def reduce_logsumexp(x: Value) -> Value:
    peak, boost = largest(x), boosted_exp(constant(0, x.dtype))
    return where(is_finite(peak), peak + log(total(boosted_exp(x - peak)) / boost), peak)


def _entropy(x: Value) -> Value:
    return 0 - total(x * log(where(x == 0, 1, x)))


@over_slices
def entropy(x: Value) -> Value:
    return _entropy(x)


@over_slices
def shannon_entropy(x: Value) -> Value:
    return _entropy(x) / math.log(2)

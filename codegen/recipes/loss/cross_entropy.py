"""Cross entropy from logits."""

import math
from typing import NamedTuple

from ndforge.codegen.maths.exponentials import exp_nonpositive
from ndforge.codegen.maths.logarithms import log1p
from ndforge.codegen.plan.recipe import over_slices
from ndforge.codegen.trace.slices import keep, largest, total
from ndforge.codegen.trace.values import Value, fma, is_finite, rarely, where


class Softmax(NamedTuple):
    """The probabilities are e / (1 + excess), and e is exp(logits - peak)."""

    peak: Value
    e: Value
    excess: Value


def softmax_of(logits: Value, needs_e: bool = True) -> Softmax:
    peak = largest(logits, keeps_nan=False)
    e = exp_nonpositive(logits - peak)
    e = keep(e) if needs_e else e
    # A small sum has one peak; the rest is summed without it so that it keeps its digits.
    summed, rest = total(e), total(where(logits < peak, e, 0))
    return Softmax(peak, e, where(summed < 1.5, rest, summed - 1))


@over_slices
def softmax_cross_entropy_loss_with_logits(logits: Value, labels: Value) -> Value:
    peak, _, excess = softmax_of(logits)
    log_sum = log1p(excess)
    quick = fma(total(labels), log_sum, -total(labels * (logits - peak)))
    # Halved, the gap between two finite logits is finite.
    half = peak * 0.5 - logits * 0.5 + log_sum * 0.5
    careful = total(where((labels == 0) & (half == math.inf), 0, labels * half)) * 2
    return rarely(~is_finite(quick), careful, quick)


@over_slices
def softmax_cross_entropy_loss_with_logits_grad(
    logits: Value, labels: Value
) -> tuple[Value, Value]:
    peak, e, excess = softmax_of(logits)
    share = 1 / (1 + excess)
    grad_logits = fma(e, total(labels), -labels) * share - labels * (excess * share)
    return grad_logits, peak - logits + log1p(excess)

"""Cross entropy from logits."""

import math
from typing import NamedTuple

from ndforge.codegen.families.places import locate, sizes_of
from ndforge.codegen.families.weighted_loss import gradient_of_loss, weighted_loss, with_axis
from ndforge.codegen.maths.exponentials import exp_nonpositive
from ndforge.codegen.maths.logarithms import log1p
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import Function, keeps_order, over_slices, recipe
from ndforge.codegen.trace.slices import PerSlice, keep, largest, length, position, total
from ndforge.codegen.trace.values import Value, fma, is_finite, rarely, where
from ndforge.reference.core.dtypes import INT32, INT64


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


def _targets(labels: Value, smoothing: Value, classes: Value | None) -> Value:
    even_share = smoothing / (length(labels.dtype) if classes is None else classes)
    return fma(labels, 1 - smoothing, even_share)


@weighted_loss
def softmax_cross_entropy_loss(
    logits: Value, labels: Value, label_smoothing: Value, classes: Value | None
) -> Value:
    targets = _targets(labels, label_smoothing, classes)
    error: Value = softmax_cross_entropy_loss_with_logits(logits, targets)
    return error


@gradient_of_loss(softmax_cross_entropy_loss, reduces=True)
def softmax_cross_entropy_loss_grad(
    logits: Value, labels: Value, label_smoothing: Value, classes: Value | None
) -> tuple[Value, Value]:
    targets = _targets(labels, label_smoothing, classes)
    by_logits, by_targets = softmax_cross_entropy_loss_with_logits_grad(logits, targets)
    return by_logits, by_targets * (1 - label_smoothing)


def surprise_of_label(logits: Value, label: PerSlice) -> Value:
    peak, _, excess = softmax_of(logits, needs_e=False)
    return peak - total(where(position(label.dtype) == label, logits, 0)) + log1p(excess)


def softmax_less_label(logits: Value, label: PerSlice) -> Value:
    _, e, excess = softmax_of(logits)
    return where(position(label.dtype) == label, e - 1 - excess, e) * (1 / (1 + excess))


def _with_labels(plan: Planner, function: Function) -> None:
    logits, labels, axis = (plan.arguments[name] for name in ("logits", "labels", "axis"))
    classes = logits.shape[axis]
    places = locate(plan, [labels], sizes_of(plan, classes), from_end=False)
    # Wider positions would halve the lanes of a float32 vector.
    label = with_axis(places, axis).seen_as(INT32 if classes <= INT32.highest else INT64)
    plan.reduce(function, [logits, label], plan.outputs, logits.shape, (axis,))


@recipe
def sparse_softmax_cross_entropy_loss_with_logits(plan: Planner) -> None:
    _with_labels(plan, surprise_of_label)


@keeps_order
@recipe
def sparse_softmax_cross_entropy_loss_with_logits_grad(plan: Planner) -> None:
    _with_labels(plan, softmax_less_label)

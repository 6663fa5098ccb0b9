"""Cross entropy between two classes."""

from ndforge.codegen.families.weighted_loss import gradient_of_loss, weighted_loss
from ndforge.codegen.maths.exponentials import exp_nonpositive
from ndforge.codegen.maths.logarithms import log, log1p_in_range
from ndforge.codegen.plan.recipe import elementwise
from ndforge.codegen.trace.values import Value, fma, where


@weighted_loss
def log_loss(predictions: Value, labels: Value, epsilon: Value) -> Value:
    return (labels - 1) * log(1 - predictions + epsilon) - labels * log(predictions + epsilon)


@gradient_of_loss(log_loss)
def log_loss_grad(predictions: Value, labels: Value, epsilon: Value) -> tuple[Value, Value]:
    yes, no = predictions + epsilon, 1 - predictions + epsilon
    return (1 - labels) / no - labels / yes, log(no) - log(yes)


def _common_part(logits: Value) -> Value:
    return log1p_in_range(exp_nonpositive(-abs(logits)))


def _wrong_side(logits: Value, positive: Value, negative: Value) -> Value:
    against = where(logits > 0, negative, positive)
    return where(against == 0, 0, against * abs(logits))


def _smoothed(labels: Value, smoothing: Value) -> Value:
    return fma(labels, 1 - smoothing, smoothing * 0.5)


@weighted_loss
def sigm_cross_entropy_loss(logits: Value, labels: Value, label_smoothing: Value) -> Value:
    target = _smoothed(labels, label_smoothing)
    return _common_part(logits) + _wrong_side(logits, target, 1 - target)


@gradient_of_loss(sigm_cross_entropy_loss)
def sigm_cross_entropy_loss_grad(
    logits: Value, labels: Value, label_smoothing: Value
) -> tuple[Value, Value]:
    target, odds = _smoothed(labels, label_smoothing), exp_nonpositive(-abs(logits))
    doubt = odds / (1 + odds)
    return where(logits > 0, 1 - target - doubt, doubt - target), logits * (label_smoothing - 1)


@elementwise
def weighted_cross_entropy_with_logits(logits: Value, labels: Value, pos_weight: Value) -> Value:
    positive, negative = pos_weight * labels, 1 - labels
    return fma(positive + negative, _common_part(logits), _wrong_side(logits, positive, negative))

"""Cross entropy between two classes."""

from ndforge.codegen.families.weighted_loss import gradient_of_loss, weighted_loss
from ndforge.codegen.maths.exponentials import exp_nonpositive
from ndforge.codegen.maths.logarithms import log, log1p_in_range
from ndforge.codegen.plan.recipe import elementwise
from ndforge.codegen.trace.values import Value, fma, where


def _unless_absent(chance: Value, share: Value) -> Value:
    return where((share == 0) & (chance == 0), 1, chance)


@weighted_loss
def log_loss(predictions: Value, labels: Value, epsilon: Value) -> Value:
    yes, no, rest = predictions + epsilon, 1 - predictions + epsilon, labels - 1
    return rest * log(_unless_absent(no, rest)) - labels * log(_unless_absent(yes, labels))


@gradient_of_loss(log_loss)
def log_loss_grad(predictions: Value, labels: Value, epsilon: Value) -> tuple[Value, Value]:
    yes, no, rest = predictions + epsilon, 1 - predictions + epsilon, 1 - labels
    return rest / _unless_absent(no, rest) - labels / _unless_absent(yes, labels), log(no) - log(
        yes
    )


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

"""Losses of margins, differences and counts."""

import math

from ndforge.codegen.families.weighted_loss import gradient_of_loss, weighted_loss
from ndforge.codegen.maths.exponentials import exp
from ndforge.codegen.maths.floats import sign
from ndforge.codegen.maths.logarithms import log
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import checked_by, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import length, total
from ndforge.codegen.trace.values import Value, copy_sign, fma, larger, maximum, smaller, where


@weighted_loss
def hinge_loss(logits: Value, labels: Value) -> Value:
    return maximum(0, fma(fma(labels, -2, 1), logits, 1))


@gradient_of_loss(hinge_loss)
def hinge_loss_grad(logits: Value, labels: Value) -> tuple[Value, Value]:
    falls_short = hinge_loss(logits, labels) > 0
    return where(falls_short, fma(labels, -2, 1), 0), where(falls_short, -2 * logits, 0)


@weighted_loss
def cosine_distance_loss(predictions: Value, labels: Value) -> Value:
    return 1 - total(predictions * labels)


@gradient_of_loss(cosine_distance_loss)
def cosine_distance_loss_grad(predictions: Value, labels: Value) -> tuple[Value, Value]:
    return -labels, -predictions


def _and_its_opposite(slope: Value) -> tuple[Value, Value]:
    return slope, -slope


@weighted_loss
def absolute_difference_loss(predictions: Value, labels: Value) -> Value:
    return abs(predictions - labels)


@gradient_of_loss(absolute_difference_loss)
def absolute_difference_loss_grad(predictions: Value, labels: Value) -> tuple[Value, Value]:
    return _and_its_opposite(sign(predictions - labels))


@weighted_loss
def mean_sqerr_loss(predictions: Value, labels: Value) -> Value:
    difference = predictions - labels
    return difference * difference


@gradient_of_loss(mean_sqerr_loss)
def mean_sqerr_loss_grad(predictions: Value, labels: Value) -> tuple[Value, Value]:
    return _and_its_opposite((predictions - labels) * 2)


def is_no_distance(delta: Value) -> Value:
    return ~(delta >= 0)


def _check_delta(plan: Planner, delta: View) -> None:
    plan.refuse_if(is_no_distance, [delta], ())


@checked_by(_check_delta)
@weighted_loss
def huber_loss(predictions: Value, labels: Value, delta: Value) -> Value:
    distance = abs(predictions - labels)
    slope = smaller(delta, distance)
    return slope * fma(slope, -0.5, distance)


@checked_by(_check_delta)
@gradient_of_loss(huber_loss)
def huber_loss_grad(predictions: Value, labels: Value, delta: Value) -> tuple[Value, Value]:
    difference = predictions - labels
    return _and_its_opposite(copy_sign(smaller(delta, abs(difference)), difference))


def _centred(x: Value) -> Value:
    return x - total(x) / length(x.dtype)


def _per_other_element(factor: float, x: Value) -> Value:
    return factor / larger(length(x.dtype) - 1, 1)


@weighted_loss
def mean_pairwssqerr_loss(predictions: Value, labels: Value) -> Value:
    gap = _centred(predictions - labels)
    return total(gap * gap) * _per_other_element(4, gap)


@gradient_of_loss(mean_pairwssqerr_loss, reduces=True)
def mean_pairwssqerr_loss_grad(predictions: Value, labels: Value) -> tuple[Value, Value]:
    gap = _centred(predictions - labels)
    return _and_its_opposite(gap * _per_other_element(8, gap))


def _log_of_large(count: Value, is_large: Value) -> Value:
    """Counts of 0 are common, and must not send their vectors down log's slow branch."""
    return log(where(is_large, count, 1))


@weighted_loss
def log_poisson_loss(
    log_predictions: Value, labels: Value, full: bool, stirling_above: Value
) -> Value:
    error = exp(log_predictions) - where(labels == 0, 0, labels * log_predictions)
    if not full:
        return error
    is_large = labels > stirling_above
    stirling = (labels + 0.5) * _log_of_large(labels, is_large) - labels + math.log(math.tau) / 2
    return error + where(is_large, stirling, 0)


@gradient_of_loss(log_poisson_loss)
def log_poisson_loss_grad(
    log_predictions: Value, labels: Value, full: bool, stirling_above: Value
) -> tuple[Value, Value]:
    is_large = labels > stirling_above
    stirling = where(is_large, _log_of_large(labels, is_large) + 0.5 / labels, 0) if full else 0
    return exp(log_predictions) - labels, stirling - log_predictions


def half_sum_of_squares(x: Value) -> Value:
    return total(x * x) * 0.5


@recipe
def l2_loss(plan: Planner, x: View, loss: View) -> None:
    plan.reduce(half_sum_of_squares, [x], [loss], x.shape, range(x.ndim))

"""Recipes for reference/activation."""

import math

from ndforge.codegen.maths import exponentials
from ndforge.codegen.maths.logarithms import log1p
from ndforge.codegen.plan.recipe import elementwise, over_slices
from ndforge.codegen.recipes.loss.cross_entropy import (
    softmax_cross_entropy_loss_with_logits_grad,
    softmax_of,
)
from ndforge.codegen.trace.slices import Reducer, State, Uniform, keep, largest, reduce, total
from ndforge.codegen.trace.values import Value, is_finite, larger, maximum, rarely, where


@elementwise
def relu(x: Value, cutoff: Uniform) -> Value:
    return maximum(cutoff, x)


@elementwise
def relu_bp(x: Value, grad: Value, cutoff: Value) -> Value:
    return where(x > cutoff, grad, 0)


@elementwise
def sigmoid(x: Value) -> Value:
    return exponentials.sigmoid(x)


@elementwise
def sigmoid_bp(x: Value, grad: Value) -> Value:
    root = exponentials.half_sech(x * 0.5)
    return grad * root * root


@elementwise
def tanh(x: Value) -> Value:
    return exponentials.tanh(x)


@elementwise
def tanh_bp(x: Value, grad: Value) -> Value:
    root = exponentials.half_sech(x) * 2
    return grad * root * root


@over_slices
def softmax(x: Value) -> Value:
    e = keep(exponentials.boosted_exp(x - largest(x, keeps_nan=False)))
    return e * (1 / total(e))


def _with_larger_first(a: State, b: State) -> State:
    return larger(a[0], b[0]), where(a[0] > b[0], a[1], b[1])


@over_slices
def softmax_bp(x: Value, grad: Value) -> Value:
    peak, at_peak = reduce(Reducer((-math.inf, 0), _with_larger_first), x, grad)
    e = keep(exponentials.exp_nonpositive(x - peak))
    share = 1 / total(e)
    # Where the peak has most of the probability, measuring from its grad keeps the digits.
    is_sure = share > 0.75
    baseline = where(is_sure, at_peak, 0)
    quick = where(is_sure, total(e * (grad - at_peak)), total(e * grad)) * share
    expected = rarely(~is_finite(quick), total(e * share * (grad - baseline)), quick)
    return e * share * (grad - baseline - expected)


@over_slices
def log_softmax(x: Value) -> Value:
    peak, _, excess = softmax_of(x, needs_e=False)
    return x - peak - log1p(excess)


@over_slices
def log_softmax_bp(x: Value, grad: Value) -> Value:
    by_logits: Value = softmax_cross_entropy_loss_with_logits_grad(x, grad)[0]
    return -by_logits

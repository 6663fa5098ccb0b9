"""Recipes for reference/activation/smooth.py."""

import math

from ndforge.codegen.maths.exponentials import exp, exp_nonpositive, expm1, sigmoid
from ndforge.codegen.maths.logarithms import log1p_in_range
from ndforge.codegen.plan.recipe import elementwise
from ndforge.codegen.trace.slices import Uniform
from ndforge.codegen.trace.values import Value, fma, larger, rarely, smaller, where
from ndforge.reference.activation.smooth import SELU_ALPHA, SELU_SCALE


@elementwise
def elu(x: Value, alpha: Uniform) -> Value:
    return where(x < 0, alpha * expm1(smaller(0, x)), x)


@elementwise
def elu_bp(x: Value, grad: Value, alpha: Uniform) -> Value:
    return grad * where(x < 0, alpha * exp_nonpositive(smaller(0, x)), 1)


@elementwise
def selu(x: Value) -> Value:
    return where(x < 0, SELU_SCALE * SELU_ALPHA * expm1(smaller(0, x)), SELU_SCALE * x)


@elementwise
def selu_bp(x: Value, grad: Value) -> Value:
    return grad * where(x > 0, SELU_SCALE, SELU_SCALE * SELU_ALPHA * exp_nonpositive(smaller(0, x)))


@elementwise
def softplus(x: Value) -> Value:
    return larger(0, x) + log1p_in_range(exp_nonpositive(-abs(x)))


@elementwise
def softplus_bp(x: Value, grad: Value) -> Value:
    return grad * sigmoid(x)


@elementwise
def log_sigmoid(x: Value) -> Value:
    z: Value = -softplus(-x)
    return z


def _gated(x: Value, gate: Value) -> Value:
    """x * gate, for a gate whose lower tail is e^x. That underflows before the product does."""
    limit = x.dtype.min_exponent * math.log(2)
    finite = larger(2 * limit, x)
    root = exp_nonpositive(finite * 0.5)
    return rarely(x < limit, finite * root * root, x * gate)


@elementwise
def swish(x: Value) -> Value:
    return _gated(x, sigmoid(x))


@elementwise
def mish(x: Value) -> Value:
    e = exp(smaller(20, x))  # from here up, the gate rounds to 1
    above = fma(e, e, e + e)  # tanh(log(w)) is (w^2 - 1) / (w^2 + 1)
    return _gated(x, above / (above + 2))

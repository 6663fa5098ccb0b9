"""Recipes for reference/activation/squashing.py."""

from ndforge.codegen.maths.exponentials import tanh
from ndforge.codegen.plan.recipe import elementwise
from ndforge.codegen.recipes.activation import tanh_bp
from ndforge.codegen.trace.values import Value, copy_sign, fma, maximum, minimum, where
from ndforge.reference.activation.squashing import RATIONAL_HEIGHT, RATIONAL_QUARTIC


def _within(x: Value, limit: float) -> Value:
    return minimum(limit, maximum(-limit, x))


@elementwise
def hardsigmoid(x: Value) -> Value:
    return minimum(1, maximum(0, fma(x, 0.2, 0.5)))


@elementwise
def hardsigmoid_bp(x: Value, grad: Value) -> Value:
    return where(abs(x) <= 2.5, grad * 0.2, 0)


@elementwise
def hardtanh(x: Value) -> Value:
    return _within(x, 1)


@elementwise
def hardtanh_bp(x: Value, grad: Value) -> Value:
    return where(abs(x) <= 1, grad, 0)


@elementwise
def softsign(x: Value) -> Value:
    finite = _within(x, 2.0**60)
    return finite / (1 + abs(finite))


@elementwise
def softsign_bp(x: Value, grad: Value) -> Value:
    shrink = 1 / (1 + abs(x))
    return grad * shrink * shrink


def _quartic(x: Value) -> tuple[Value, Value]:
    """u and p. u stops short of overflowing p; by then the slope has underflowed."""
    u = minimum(2.0 ** (x.dtype.max_exponent // 4 - 1), abs(x) * (2 / 3))
    square = u * u
    return u, fma(square, fma(square, RATIONAL_QUARTIC, 1), u)


@elementwise
def rationaltanh(x: Value) -> Value:
    _, p = _quartic(x)
    return copy_sign(p / (1 + p) * RATIONAL_HEIGHT, x)


@elementwise
def rationaltanh_bp(x: Value, grad: Value) -> Value:
    u, p = _quartic(x)
    rise, share = fma(u, fma(u * u, 4 * RATIONAL_QUARTIC, 2), 1), 1 / (1 + p)
    return grad * (rise * (RATIONAL_HEIGHT / 1.5) * share * share)


@elementwise
def rectifiedtanh(x: Value) -> Value:
    return maximum(0, tanh(x))


@elementwise
def rectifiedtanh_bp(x: Value, grad: Value) -> Value:
    return where(x > 0, tanh_bp(x, grad), 0)

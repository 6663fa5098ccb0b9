"""The arithmetic of one GRU unit, as cells of the recurrence family.

One that resets before the product takes two stages each way. In a gradient, `direct` is what
reaches the earlier h through no matrix, and the first stage's state ends in 1 once under way.
"""

from ndforge.codegen.families.recurrence import Values
from ndforge.codegen.maths.exponentials import sigmoid, tanh
from ndforge.codegen.trace.values import Value, constant, fma, where


def _blend(u: Value, h: Value, c: Value) -> Value:
    return fma(u, h, (1 - u) * c)


def whole(products: Values, state: Values, inputs: Values, _: Values) -> tuple[Values, Values]:
    xr, xu, xc, *biases = inputs
    hr, hu, hc = (product + bias for product, bias in zip(products, biases, strict=True))
    r, u = sigmoid(xr + hr), sigmoid(xu + hu)
    c = tanh(fma(r, hc, xc))
    h = _blend(u, state[0], c)
    return [h], [r, u, c, hc, h]


def gates(products: Values, state: Values, inputs: Values, _: Values) -> tuple[Values, Values]:
    xr, xu, r_bias, u_bias, h = inputs
    r, u = sigmoid(xr + (products[0] + r_bias)), sigmoid(xu + (products[1] + u_bias))
    reset_h = r * h
    return [reset_h], [r, u, reset_h]


def candidate(products: Values, state: Values, inputs: Values, _: Values) -> tuple[Values, Values]:
    xc, bias, u = inputs
    c = tanh(xc + (products[0] + bias))
    h = _blend(u, state[0], c)
    return [h], [c, h, h]


def _through_blend(product: Value, has_started: Value, inputs: Values) -> Values:
    """The gradients of the sums of u and c, and `direct`."""
    u, c, h, direct, grad_h, grad_u, grad_c = inputs
    dh = where(has_started > 0, product, 0) + direct + grad_h
    dzu, dzc = fma(dh, h - c, grad_u) * (u * (1 - u)), fma(dh, 1 - u, grad_c) * fma(-c, c, 1)
    return dzu, dzc, dh * u


def whole_bp(products: Values, state: Values, inputs: Values, _: Values) -> tuple[Values, Values]:
    r, hc, *rest = inputs
    dzu, dzc, direct = _through_blend(products[0], state[-1], rest)
    dzr, dhc = dzc * hc * (r * (1 - r)), dzc * r
    return [dzr, dzu, dhc, constant(1, r.dtype)], [dzr, dzu, dzc, dhc, direct]


def candidate_bp(
    products: Values, state: Values, inputs: Values, _: Values
) -> tuple[Values, Values]:
    dzu, dzc, direct = _through_blend(products[0], state[-1], inputs)
    return [dzc, constant(1, dzc.dtype)], [dzu, dzc, direct]


def gates_bp(products: Values, state: Values, inputs: Values, _: Values) -> tuple[Values, Values]:
    (d_reset_h,), (r, dzu, h, direct, grad_r) = products, inputs
    dzr = fma(d_reset_h, h, grad_r) * (r * (1 - r))
    return [dzr, dzu], [dzr, fma(d_reset_h, r, direct)]

"""The arithmetic of one LSTM unit, forward and backward, as cells of the recurrence family."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple, TypeAlias

from ndforge.codegen.families.recurrence import Values
from ndforge.codegen.maths.exponentials import sigmoid, tanh
from ndforge.codegen.plan.recipe import Recipe
from ndforge.codegen.recipes.activation import relu, relu_bp
from ndforge.codegen.recipes.rectifiers import lrelu, lrelu_bp, thresholdedrelu, thresholdedrelu_bp
from ndforge.codegen.recipes.smooth import elu, elu_bp, softplus, softplus_bp
from ndforge.codegen.recipes.squashing import hardsigmoid, hardsigmoid_bp, softsign, softsign_bp
from ndforge.codegen.trace.values import (
    Value,
    constant,
    fma,
    larger,
    smaller,
    where,
)
from ndforge.reference.rnn._activations import FORMULAS

Curve: TypeAlias = tuple[Value, Value]
"""An activation's value and its slope. Whichever goes unused is never computed."""


def _of_ops(forward: Recipe, backward: Recipe) -> Callable[..., Curve]:
    """The curve of an activation that is an op. Its slope is its gradient for a grad of 1."""
    return lambda x, *rest: (forward(x, *rest), backward(x, constant(1, x.dtype), *rest))


def _tanh(x: Value) -> Curve:
    y = tanh(x)
    return y, fma(-y, y, 1)


def _sigmoid(x: Value) -> Curve:
    y = sigmoid(x)
    return y, y * (1 - y)


def _scaled_tanh(x: Value, alpha: Value, beta: Value) -> Curve:
    y, slope = _tanh(beta * x)
    return alpha * y, slope * alpha * beta


_CURVES: dict[str, Callable[..., Curve]] = {
    "tanh": _tanh,
    "relu": lambda x: _of_ops(relu, relu_bp)(x, 0),
    "sigmoid": _sigmoid,
    "affine": lambda x, alpha, beta: (fma(alpha, x, beta), alpha),
    "leaky_relu": _of_ops(lrelu, lrelu_bp),
    "thresholded_relu": _of_ops(thresholdedrelu, thresholdedrelu_bp),
    "scaled_tanh": _scaled_tanh,
    "hard_sigmoid": _of_ops(hardsigmoid, hardsigmoid_bp),
    "elu": _of_ops(elu, elu_bp),
    "softsign": _of_ops(softsign, softsign_bp),
    "softplus": _of_ops(softplus, softplus_bp),
}


def _bound(name: str, scalars: Iterator[Value]) -> Callable[[Value], Curve]:
    constants = list(islice(scalars, len(FORMULAS[name].constants)))
    return lambda x: _CURVES[name](x, *constants)


def _limit(clip: Value) -> Value:
    return where(clip > 0, clip, float("inf"))


def _clipped(x: Value, limit: Value) -> Value:
    return smaller(limit, larger(-limit, x))


class _Unit(NamedTuple):
    z: Values
    """What the input gate, forget gate, candidate and output gate are the activations of."""
    gates: Values
    c: Value
    squashed_c: Value
    h: Value


class _Settings:
    """`scalars` is the clip, and then the constants of each activation in turn."""

    def __init__(self, scalars: Values, activations: tuple[str, ...]) -> None:
        rest = iter(scalars)
        self.limit = _limit(next(rest))
        self.gate, self.candidate, self.out = (_bound(name, rest) for name in activations)

    def unit(
        self,
        sums: Values,
        c_before: Value,
        peep: Values,
        seen: Callable[[Value], Value] = lambda c: c,
    ) -> _Unit:
        """`seen` gives what the peepholes see of c."""
        zi, zf, zg, zo = sums
        if peep:
            zi, zf = fma(peep[0], seen(c_before), zi), fma(peep[1], seen(c_before), zf)
        i, f, g = self.gate(zi)[0], self.gate(zf)[0], self.candidate(zg)[0]
        c = _clipped(fma(f, c_before, i * g), self.limit)
        if peep:
            zo = fma(peep[2], seen(c), zo)
        o, squashed = self.gate(zo)[0], self.out(c)[0]
        return _Unit((zi, zf, zg, zo), (i, f, g, o), c, squashed, o * squashed)


def _sums(products: Values, inputs: Values) -> list[Value]:
    """A step's inputs are x's four sums, and then any peepholes."""
    return [x + product for x, product in zip(inputs[:4], products, strict=True)]


def record(
    products: Values, state: Values, inputs: Values, scalars: Values, *activations: str
) -> tuple[Values, Values]:
    """A step that puts out what `backward` needs."""
    unit = _Settings(scalars, activations).unit(_sums(products, inputs), state[1], inputs[4:])
    return (unit.h, unit.c), (*unit.z, *state, unit.c)


def forward(
    products: Values, state: Values, inputs: Values, scalars: Values, *activations: str
) -> tuple[Values, Values]:
    (h, c), _ = record(products, state, inputs, scalars, *activations)
    return (h, c), (h,)


def every_gate(
    products: Values, state: Values, inputs: Values, scalars: Values
) -> tuple[Values, Values]:
    """Its modes are scalars, so that four ops share its kernels."""
    _, forget_bias, has_peepholes, is_g_second, _ = scalars
    zi, second, third, zo = _sums(products, inputs)
    zf, zg = where(is_g_second > 0, third, second), where(is_g_second > 0, second, third)
    _, (i, f, g, o), c, tanh_c, h = _Settings(scalars, ("sigmoid", "tanh", "tanh")).unit(
        (zi, zf + forget_bias, zg, zo),
        state[1],
        inputs[4:],
        seen=lambda c: where(has_peepholes > 0, c, 0),  # a peephole of 0 would not hide infinity
    )
    return (h, c), (i, c, f, o, g, tanh_c, h)


def projection(
    products: Values, state: Values, inputs: Values, scalars: Values
) -> tuple[Values, Values]:
    """The last scalar is its clip."""
    h = _clipped(products[0], _limit(scalars[-1]))
    return (h,), (h,)


def backward(
    products: Values, state: Values, inputs: Values, scalars: Values, *activations: str
) -> tuple[Values, Values]:
    """The state is the gradients of the four sums, of h_last and of c, and 1 once under way."""
    cell, (grad_h_last, dc, has_started) = _Settings(scalars, activations), state[4:]
    zi, zf, zg, zo, c_before, c, grad_h, *peep = inputs
    (i, i_slope), (f, f_slope), (o, o_slope) = map(cell.gate, (zi, zf, zo))
    (g, g_slope), (y, y_slope) = cell.candidate(zg), cell.out(c)

    dh = where(has_started > 0, products[0], grad_h_last) + grad_h
    dzo = dh * y * o_slope
    dc = fma(dh * o, y_slope, dc)
    if peep:
        dc = fma(dzo, peep[2], dc)
    dc = where(abs(fma(f, c_before, i * g)) > cell.limit, 0, dc)
    dz = dc * g * i_slope, dc * c_before * f_slope, dc * i * g_slope, dzo
    dc = dc * f
    if peep:
        dc = fma(dz[1], peep[1], fma(dz[0], peep[0], dc))
    return (*dz, grad_h_last, dc, constant(1, dc.dtype)), dz

"""The simple recurrent unit, and its gradients."""

from collections.abc import Iterator
from typing import Any

from ndforge.codegen.families.folds import plus, times
from ndforge.codegen.families.product import product, span, sum_products
from ndforge.codegen.families.recurrence import Stage, Values, as_sequences, filled
from ndforge.codegen.maths.exponentials import sigmoid, tanh
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.rnn._layer import Layer, cut, split
from ndforge.codegen.trace.values import fma
from ndforge.reference.rnn._sru_arguments import BOTH_WAYS, ONE_STEP, ONE_WAY


def simple(_: Values, state: Values, inputs: Values, scalars: Values) -> tuple[Values, Values]:
    u, zf, zr, f_bias, r_bias, x, mask = inputs
    f, r = sigmoid(zf + f_bias), sigmoid(zr + r_bias)
    c = fma(f, state[0], (1 - f) * u)
    return [c], [fma(r, tanh(c) * mask, (1 - r) * x), c]


def simple_bp(_: Values, state: Values, inputs: Values, scalars: Values) -> tuple[Values, Values]:
    """Puts out the gradients of the three sums, and that of x by the highway."""
    u, zf, zr, f_bias, r_bias, x, mask, c_before, c, dh, grad_c = inputs
    f, r, y = sigmoid(zf + f_bias), sigmoid(zr + r_bias), tanh(c)
    dc = fma(dh * r * mask, fma(-y, y, 1), state[0] + grad_c)
    dzf, dzr = dc * (c_before - u) * (f * (1 - f)), dh * fma(y, mask, -x) * (r * (1 - r))
    return [dc * f], [dc * (1 - f), dzf, dzr, dh * (1 - r)]


class _Sru(Layer):
    def __init__(self, plan: Planner, data_format: str) -> None:
        super().__init__(plan, data_format)
        given, units, self.mask = self.given, self.inputs, self.given.get("mask")
        self.is_bidirectional = data_format == BOTH_WAYS
        if self.mask:
            plan.map(times, [self.x, self.mask], [x := self.sequences(units)])
            self.x = x
        elif data_format == ONE_WAY:
            plan.copy(self.x, x := self.sequences(units))
            self.x = x

        self.weights: View = given["weights"]
        if self.is_bidirectional:
            self.weights = plan.scratch(self.weights.shape, self.weights.dtype)
            plan.copy(self.by_gate(given["weights"]), split(self.weights, 3))
        elif data_format == ONE_WAY:
            self.weights = self.weights.transpose((1, 0))
        self.project(self.weights, None, sums := self.sequences(3 * units))
        kept = self.mask if self.mask and self.is_bidirectional else filled(plan, units, 1)
        biases = self.or_zeros(given["bias"], 2 * units).parts(2)
        self.sums, self.shared = sums, [*sums.parts(3), *biases, self.x, kept]

    def by_gate(self, weights: View) -> View:
        """[..., N, 3, N], for the weights or their gradient."""
        *front, rows, columns = range(weights.ndim)
        if not self.is_bidirectional:
            return split(weights.transpose([*front, columns, rows]), 3)
        step, shape = weights.strides[-1], (*weights.shape[:-1], 3, self.inputs)
        return weights.restride(shape, (*weights.strides[:-1], step, 3 * step))

    def ways(self, *groups: list[Any]) -> Iterator[tuple[Any, ...]]:
        """For each direction: whether it is backward, its units, and its share of each view."""
        count = 1 + self.is_bidirectional
        for way in range(count):
            shares = [[view and view.parts(count)[way] for view in group] for group in groups]
            yield way == 1, self.inputs // count, *shares

    def forward(self, h: View | None, c: View) -> None:
        for is_back, units, *views in self.ways([self.given["c0"]], self.shared, [h, c]):
            self.run([Stage(simple, units, None, *views)], is_reversed=is_back)


def _forward(plan: Planner, data_format: str) -> None:
    layer = _Sru(plan, data_format)
    with as_sequences(plan, *map(layer.time_major, plan.outputs)) as (h, c):
        layer.forward(h, c)


def _backward(plan: Planner, data_format: str) -> None:
    layer, given = _Sru(plan, data_format), plan.arguments
    grad_x, grad_weights, grad_bias, grad_c0 = plan.outputs
    steps, size, dz = layer.steps, layer.inputs, layer.sums

    # c, with c0 at both ends for the two directions.
    history = plan.scratch((steps + 2, layer.batch, size), layer.working)
    earlier, c, later = (span(history, 0, start, steps) for start in range(3))
    for end in (0, steps + 1):
        plan.copy(given["c0"] or layer.zero, history.member(end))
    if given["c"]:
        plan.copy(layer.time_major(given["c"]), c)
    else:
        layer.forward(None, c)

    grads = [given[name] and layer.time_major(given[name]) for name in ("grad_h", "grad_c")]
    rest, highway = [c, *[layer.or_zeros(grad, size) for grad in grads]], layer.sequences(size)
    groups = [given["grad_c_last"]], layer.shared, [earlier, later], rest
    for is_back, units, *views in layer.ways(*groups, [*dz.parts(3), highway], [grad_c0]):
        initial, shared, before, others, outputs, final = views
        inputs = [*shared, before[is_back], *others]
        stage = Stage(simple_bp, units, None, initial, inputs, outputs, final)
        layer.run([stage], is_reversed=not is_back)

    layer.bias_gradient(cut(dz, 2, size)[1], grad_bias and grad_bias.expand(2).member(0))
    _weight_gradient(layer, grad_weights)
    back, grad_x = layer.weights.transpose((1, 0)), layer.time_major(grad_x)
    if layer.mask:
        product(plan, dz, back, unmasked := layer.sequences(size), plus, [highway])
        plan.map(times, [unmasked, layer.mask], [grad_x])
    else:
        with as_sequences(plan, grad_x) as (z,):
            product(plan, dz, back, z, plus, [highway])


def _weight_gradient(layer: _Sru, grad_weights: View) -> None:
    """As [T or 1, B or 1, N, 3, N], it is x times dz, summed over the axes of size 1."""
    plan, target = layer.plan, layer.by_gate(grad_weights).expand(5)
    if layer.is_bidirectional:
        target = target.transpose((1, 0, 2, 3, 4))
    # Its gates are interleaved, where the product's vectors should lie along the units.
    z = plan.scratch(target.shape, layer.working) if layer.is_bidirectional else target
    x = layer.x.expand(5).transpose((2, 3, 4, 0, 1))
    sum_products(plan, x, split(layer.sums, 3).expand(5).transpose((1, 2, 0, 3, 4)), z)
    if z is not target:
        plan.copy(z, target)


@recipe
def sru_cell(plan: Planner) -> None:
    _forward(plan, ONE_STEP)


@recipe
def sru(plan: Planner) -> None:
    _forward(plan, ONE_WAY)


@recipe
def sru_bi(plan: Planner) -> None:
    _forward(plan, BOTH_WAYS)


@recipe
def sru_bp(plan: Planner) -> None:
    _backward(plan, ONE_WAY)


@recipe
def sru_bi_bp(plan: Planner) -> None:
    _backward(plan, BOTH_WAYS)

"""lstm_layer, its cell, and their gradients."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ndforge.codegen.families.folds import plus
from ndforge.codegen.families.product import dot, product
from ndforge.codegen.families.recurrence import Cell, Stage, is_sequence
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.broadcast import is_less
from ndforge.codegen.recipes.rnn import _lstm_cells
from ndforge.codegen.recipes.rnn._layer import Layer, from_gates, to_gates
from ndforge.codegen.trace.values import Value, where
from ndforge.reference.core.checks import converted
from ndforge.reference.core.dtypes import BOOL
from ndforge.reference.rnn._lstm_arguments import ACTIVATIONS, is_bidirectional


def only_where(x: Value, condition: Value) -> Value:
    return where(condition, x, 0)


class _Lstm(Layer):
    """Passes are numbered d = 0, and 1 if there are two."""

    def __init__(self, plan: Planner) -> None:
        given = plan.arguments
        super().__init__(plan, given.get("data_format") or "BI"[-given["x"].ndim :])
        self.direction: str = given.get("direction", "forward")
        self.passes = range(1 + is_bidirectional(self.direction))
        self.units: int = given["recurrent_weights"].shape[-2]

        activations = [given[role] for role in ACTIVATIONS]
        self.settings = tuple([activation.name for activation in activations])
        numbers = [number for each in activations for number in each.constants]
        constants = plan.constant(converted(numbers, self.working))
        self.scalars = [
            given["cell_clip"] or self.zero,
            *map(constants.member, range(len(numbers))),
        ]

    def per_pass(self, view: View | None) -> Sequence[Any]:
        if view and len(self.passes) == 2:
            return [view.member(d) for d in self.passes]
        return [view] * len(self.passes)

    def state(self, view: View | None, d: int) -> View | None:
        """As [B, N]."""
        return view and self.per_pass(view)[d].expand(2)

    def h_per_pass(self, h: View) -> list[View]:
        if self.direction == "stack":
            return [h.member(d, 1) for d in self.passes]
        h = self.time_major(h)
        return h.parts(2) if self.direction == "concat" else [h] * len(self.passes)

    def argument(self, name: str, d: int) -> Any:
        return self.per_pass(self.given[name])[d]

    def peepholes(self, d: int) -> list[View]:
        peepholes: View | None = self.argument("peepholes", d)
        return peepholes.parts(3) if peepholes else []

    def run_pass(self, d: int, stage: Stage, is_gradient: bool = False) -> None:
        keeps_end = self.direction == "backward"
        order = {"keeps_end": keeps_end, "is_reversed": (keeps_end or d == 1) != is_gradient}
        self.run([stage._replace(settings=self.settings)], self.scalars, clears_empty=True, **order)

    def forward(
        self,
        d: int,
        cell: Cell,
        sums: View,
        outputs: Sequence[View | None],
        final: Sequence[View | None] = (),
    ) -> None:
        """Project all of x into `sums`, which is [T, B, 4N], and then take the steps."""
        self.project(self.argument("input_weights", d), self.argument("bias", d), sums)
        weights = to_gates(self.argument("recurrent_weights", d), 4)
        initial = [self.state(self.given[name], d) for name in ("h0", "c0")]
        inputs = sums.parts(4) + self.peepholes(d)
        self.run_pass(d, Stage(cell, self.units, weights, initial, inputs, outputs, final))


@recipe
def lstm_layer(plan: Planner, h: View | None, h_last: View | None, c_last: View | None) -> None:
    layer = _Lstm(plan)
    is_summed = layer.direction == "sum" and h
    sums, waiting = layer.sequences(4 * layer.units), []
    for d in layer.passes:
        target = h and layer.h_per_pass(h)[d]
        # Where h cannot be written directly, each step leaves it in place of a sum it has used.
        output = sums.parts(4)[0]
        if is_summed and d == 0:
            output = layer.sequences(layer.units)
        elif target and is_sequence(target) and not is_summed:
            output = target
        final = [layer.state(state, d) for state in (h_last, c_last)]
        layer.forward(d, _lstm_cells.forward, sums, [output], final)
        if target and is_summed:
            waiting.append(output)
            plan.map(plus, [waiting[0], output], [target], when=d == 1)
        elif target and output is not target:
            plan.copy(output, target)


@recipe
def lstm_layer_cell(plan: Planner, h: View, c: View) -> None:
    """It shares its gradient's kernel, and keeps nothing of the record."""
    layer = _Lstm(plan)
    sums, final = layer.sequences(4 * layer.units), [layer.state(z, 0) for z in (h, c)]
    layer.forward(0, _lstm_cells.record, sums, [None] * 7, final)


def _masks(layer: _Lstm) -> tuple[View, View]:
    """Whether each step is visited, as [T, B, 1], and whether any is, as [B, 1]."""
    plan, steps, batch = layer.plan, layer.steps, layer.batch
    order = np.arange(steps, dtype=np.int64)[:: -1 if layer.direction == "backward" else 1]
    masks = plan.scratch((steps + 1, batch, 1), BOOL)
    lengths = layer.lengths.restride((batch, 1), (*layer.lengths.strides, 0))
    plan.map(is_less, [plan.constant(np.append(order, 0).reshape(-1, 1, 1)), lengths], [masks])
    last = masks.restride((batch, 1), masks.strides[1:], steps * masks.strides[0])
    return masks.restride((steps, batch, 1), masks.strides), last


def _gradients(
    layer: _Lstm, grad_h: View | None, last: Sequence[View | None], outputs: Sequence[Any]
) -> None:
    """`last` is the gradients of h_last and c_last, and `outputs` has no placeholder."""
    grad_x, grad_wx, grad_wr, grad_bias, grad_h0, grad_c0, grad_peepholes = outputs
    plan, units, (is_visited, has_steps) = layer.plan, layer.units, _masks(layer)
    x = layer.x
    if layer.given.get("seq_len"):  # padding may hold NaN, which a gradient of 0 would not cancel
        x = plan.scratch(x.shape, x.dtype)
        plan.map(only_where, [layer.x, is_visited], [x])

    # The tape holds x's sums, then the whole sums, and in the end their gradients.
    tape = layer.sequences(len(layer.passes), 4 * units)
    h_before, c_before, c = (layer.sequences(units) for _ in range(3))
    last_dz = plan.scratch((layer.batch, 4 * units), layer.working)
    for d in layer.passes:
        dz = tape.member(d, 2)
        gates = dz.parts(4)
        layer.forward(d, _lstm_cells.record, dz, [*gates, h_before, c_before, c])

        recurrent = layer.argument("recurrent_weights", d)
        initial = [None, None, None, None, *[layer.state(grad, d) for grad in last], None]
        final = [*last_dz.parts(4), None, layer.state(grad_c0, d), None]
        incoming = layer.or_zeros(grad_h and layer.h_per_pass(grad_h)[d], units)
        inputs = [*gates, c_before, c, incoming, *layer.peepholes(d)]
        weights = from_gates(recurrent, 4)
        stage = Stage(_lstm_cells.backward, units, weights, initial, inputs, gates, final)
        layer.run_pass(d, stage, is_gradient=True)

        layer.dense_gradients(x, dz, layer.per_pass(grad_wx)[d], layer.per_pass(grad_bias)[d])
        layer.dense_gradients(h_before, dz, layer.per_pass(grad_wr)[d])
        if target := layer.state(grad_h0, d):
            product(plan, last_dz, recurrent.transpose((1, 0)), target, only_where, [has_steps])
        if grad_peepholes:
            pairs = (gates[0], c_before), (gates[1], c_before), (gates[3], c)
            for pair, grad in zip(pairs, layer.per_pass(grad_peepholes)[d].parts(3), strict=True):
                plan.reduce(dot, pair, [grad], c.shape, (0, 1))

    back = layer.given["input_weights"].expand(3).transpose((0, 2, 1))
    product(plan, tape, back, layer.time_major(grad_x), only_where, [is_visited])


@recipe
def lstm_layer_bp(
    plan: Planner, grad_h: View | None, grad_h_last: View | None, grad_c_last: View | None
) -> None:
    layer, outputs = _Lstm(plan), plan.outputs.copy()
    placeholder = outputs.pop(plan.call.op.outputs.index("placeholder"))
    _gradients(layer, grad_h, (grad_h_last, grad_c_last), outputs)
    if placeholder:
        plan.copy(layer.zero, placeholder)


@recipe
def lstm_layer_cell_bp(plan: Planner, grad_h: View | None, grad_c: View | None) -> None:
    _gradients(_Lstm(plan), None, (grad_h, grad_c), plan.outputs)

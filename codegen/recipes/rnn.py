"""Recipes for reference/rnn."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ndforge.codegen.families.folds import plus
from ndforge.codegen.families.product import dot, product
from ndforge.codegen.families.recurrence import Cell, Visits, is_sequence, recur
from ndforge.codegen.maths.floats import floor
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes import _lstm_cell
from ndforge.codegen.recipes._refusals import is_negative_or_nan
from ndforge.codegen.recipes.broadcast import is_less
from ndforge.codegen.trace.slices import total
from ndforge.codegen.trace.values import Value, where
from ndforge.reference.core.dtypes import BOOL, FLOAT64
from ndforge.reference.rnn._lstm_arguments import ACTIVATIONS, is_bidirectional


def only_where(x: Value, condition: Value) -> Value:
    return where(condition, x, 0)


def is_bad_length(length: Value, steps: Value) -> Value:
    return ~((length >= 0) & (length <= steps) & (floor(length) == length))


def _members(view: View, axis: int = 0) -> list[View]:
    """The view at each index of an axis."""
    shape, strides = (x[:axis] + x[axis + 1 :] for x in (view.shape, view.strides))
    return [view.restride(shape, strides, k * view.strides[axis]) for k in range(view.shape[axis])]


def _split(view: View, count: int) -> View:
    """With the last axis as two, the first of size `count`."""
    size, step = view.shape[-1] // count, view.strides[-1]
    return view.restride((*view.shape[:-1], count, size), (*view.strides[:-1], size * step, step))


def _parts(view: View, count: int) -> list[View]:
    return _members(_split(view, count), view.ndim - 1)


class _Layer:
    """What the layer and its gradient share. Passes are numbered d = 0, and 1 if there are two."""

    def __init__(self, plan: Planner) -> None:
        self.plan, self.given = plan, plan.arguments
        given, self.working = self.given, plan.call.outcome.dtype.working
        self.direction: str = given["direction"]
        self.passes = range(1 + is_bidirectional(self.direction))
        self.x = self.time_major(given["x"])
        self.steps, self.batch, _ = self.x.shape
        self.units: int = given["recurrent_weights"].shape[-2]

        activations = [given[role] for role in ACTIVATIONS]
        self.settings = tuple([activation.name for activation in activations])
        numbers = [0, *[number for each in activations for number in each.constants]]
        self.zero, *constants = _members(plan.constant(np.array(numbers, self.working.numpy)))
        self.scalars = [given["cell_clip"] or self.zero, *constants]

        if lengths := given["seq_len"]:
            limit = plan.constant(np.array(self.steps, float))
            plan.refuse_if(is_bad_length, [lengths.seen_as(FLOAT64), limit], lengths.shape)
        if given["cell_clip"]:
            plan.refuse_if(is_negative_or_nan, [given["cell_clip"]], ())
        self.lengths: View = lengths or self._whole_lengths()

    def _whole_lengths(self) -> View:
        return self.plan.constant(np.array(self.steps, np.int64)).restride((self.batch,), (0,))

    def time_major(self, view: View) -> View:
        return view.transpose([self.given["data_format"].index(letter) for letter in "TBI"])

    def per_pass(self, view: View | None) -> Sequence[Any]:
        if view and len(self.passes) == 2:
            return _members(view)
        return [view] * len(self.passes)

    def h_per_pass(self, h: View) -> list[View]:
        if self.direction == "stack":
            return _members(h, 1)
        h = self.time_major(h)
        return _parts(h, 2) if self.direction == "concat" else [h] * len(self.passes)

    def argument(self, name: str, d: int) -> Any:
        return self.per_pass(self.given[name])[d]

    def peepholes(self, d: int) -> list[View]:
        return _parts(self.argument("peepholes", d), 3) if self.given["peepholes"] else []

    def visits(self, d: int, is_gradient: bool = False) -> Visits:
        keeps_end = self.direction == "backward"
        return Visits(self.steps, self.lengths, keeps_end, (keeps_end or d == 1) != is_gradient)

    def sequences(self, *features: int) -> View:
        """Scratch space of shape [T, B, *features]."""
        return self.plan.scratch((self.steps, self.batch, *features), self.working)

    def run(
        self, d: int, cell: Cell, sums: View, outputs: list[View], final: list[View | None]
    ) -> None:
        """Project all of x into `sums`, which is [T, B, 4N], and then take the steps."""
        bias = self.argument("bias", d) or self.zero
        product(self.plan, self.x, self.argument("input_weights", d), sums, plus, [bias])
        weights = _split(self.argument("recurrent_weights", d), 4).expand(4)
        initial = [self.argument(name, d) or self.zero for name in ("h0", "c0")]
        inputs = _parts(sums, 4) + self.peepholes(d)
        setup = cell, self.settings, self.visits(d), weights
        recur(self.plan, *setup, initial, final, inputs, outputs, self.scalars)


@recipe
def lstm_layer(plan: Planner, h: View | None, h_last: View | None, c_last: View | None) -> None:
    layer = _Layer(plan)
    is_summed = layer.direction == "sum" and h
    sums, waiting = layer.sequences(4 * layer.units), []
    for d in layer.passes:
        target = h and layer.h_per_pass(h)[d]
        # Where h cannot be written directly, each step leaves it in place of a sum it has used.
        output = _parts(sums, 4)[0]
        if is_summed and d == 0:
            output = layer.sequences(layer.units)
        elif target and is_sequence(target) and not is_summed:
            output = target
        final = [layer.per_pass(state)[d] for state in (h_last, c_last)]
        layer.run(d, _lstm_cell.forward, sums, [output], final)
        if target and is_summed:
            waiting.append(output)
            plan.map(plus, [waiting[0], output], [target], when=d == 1)
        elif target and output is not target:
            plan.copy(output, target)


def _masks(layer: _Layer) -> tuple[View, View]:
    """Whether each step is visited, as [T, B, 1], and whether any is, as [B, 1]."""
    plan, steps, batch = layer.plan, layer.steps, layer.batch
    order = np.arange(steps, dtype=np.int64)[:: -1 if layer.direction == "backward" else 1]
    masks = plan.scratch((steps + 1, batch, 1), BOOL)
    lengths = layer.lengths.restride((batch, 1), (*layer.lengths.strides, 0))
    plan.map(is_less, [plan.constant(np.append(order, 0).reshape(-1, 1, 1)), lengths], [masks])
    last = masks.restride((batch, 1), masks.strides[1:], steps * masks.strides[0])
    return masks.restride((steps, batch, 1), masks.strides), last


@recipe
def lstm_layer_bp(
    plan: Planner,
    grad_h: View | None,
    grad_x: View,
    grad_input_weights: View,
    grad_recurrent_weights: View,
    grad_bias: View | None,
    placeholder: View | None,
    grad_h0: View | None,
    grad_c0: View | None,
    grad_peepholes: View | None,
) -> None:
    layer = _Layer(plan)
    units, zero, (is_visited, has_steps) = layer.units, layer.zero, _masks(layer)
    x = layer.x
    if layer.given["seq_len"]:  # padding may hold NaN, which a gradient of 0 would not cancel
        x = plan.scratch(x.shape, x.dtype)
        plan.map(only_where, [layer.x, is_visited], [x])

    # The tape holds x's sums, then the whole sums, and in the end their gradients.
    tape = layer.sequences(len(layer.passes), 4 * units)
    h_before, c_before, c = (layer.sequences(units) for _ in range(3))
    last_dz = plan.scratch((layer.batch, 4 * units), layer.working)
    for d, dz in enumerate(_members(tape, 2)):
        gates = _parts(dz, 4)
        layer.run(d, _lstm_cell.record, dz, [*gates, h_before, c_before, c], [None, None])

        recurrent = layer.argument("recurrent_weights", d)
        weights = _split(recurrent, 4).expand(4).transpose((2, 3, 0, 1))
        last = [layer.argument(name, d) or zero for name in ("grad_h_last", "grad_c_last")]
        initial = [zero, zero, zero, zero, *last, zero]
        final = [*_parts(last_dz, 4), None, layer.per_pass(grad_c0)[d], None]
        incoming = layer.h_per_pass(grad_h)[d] if grad_h else _zeros(layer)
        inputs = [*gates, c_before, c, incoming, *layer.peepholes(d)]
        setup = _lstm_cell.backward, layer.settings, layer.visits(d, is_gradient=True), weights
        recur(plan, *setup, initial, final, inputs, gates, layer.scalars)

        for factor, grad in ((x, grad_input_weights), (h_before, grad_recurrent_weights)):
            product(plan, factor.transpose((2, 0, 1)), dz, layer.per_pass(grad)[d])
        if grad_bias:
            plan.reduce(total, [dz], [layer.per_pass(grad_bias)[d]], dz.shape, (0, 1))
        if grad_h0:
            back = recurrent.transpose((1, 0))
            product(plan, last_dz, back, layer.per_pass(grad_h0)[d], only_where, [has_steps])
        if grad_peepholes:
            pairs = (gates[0], c_before), (gates[1], c_before), (gates[3], c)
            for pair, grad in zip(pairs, _parts(layer.per_pass(grad_peepholes)[d], 3), strict=True):
                plan.reduce(dot, pair, [grad], c.shape, (0, 1))

    back = layer.given["input_weights"].expand(3).transpose((0, 2, 1))
    product(plan, tape, back, layer.time_major(grad_x), only_where, [is_visited])
    if placeholder:
        plan.copy(zero, placeholder)


def _zeros(layer: _Layer) -> View:
    row = layer.plan.scratch((layer.units,), layer.working)
    layer.plan.copy(layer.zero, row)
    return row

"""The GRU, its cell, and their gradients."""

from collections.abc import Sequence

from ndforge.codegen.families.folds import plus
from ndforge.codegen.families.product import product, span
from ndforge.codegen.families.recurrence import Stage, as_sequences, carried
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.rnn import _gru_cells as cells
from ndforge.codegen.recipes.rnn._layer import Layer, cut, from_gates, to_gates


class _Gru(Layer):
    """Its tape [T, B, 3N] holds x's sums, then r, u and c, and then the gradients of their sums."""

    def __init__(self, plan: Planner, data_format: str) -> None:
        super().__init__(plan, data_format)
        given, is_cell = self.given, data_format == "BI"
        self.resets_before: bool = is_cell or given["reset_before"]
        self.units: int = given["h0"].shape[1] if is_cell else given["recurrent_weights"].shape[0]
        self.tape = self.sequences(3 * self.units)
        if is_cell:
            halves = [cut(given[f"{to}_weights"], 0, self.inputs) for to in ("gate", "candidate")]
            self.from_x, self.from_h = zip(*halves, strict=True)
            biases = given["gate_bias"], given["candidate_bias"]
            for weights, bias, sums in zip(self.from_x, biases, self.cut(self.tape), strict=True):
                self.project(weights, bias, sums)
        else:
            self.from_h = self.cut(given["recurrent_weights"])
            self.project(given["input_weights"], given["bias"], self.tape)

    def cut(self, view: View) -> tuple[View, ...]:
        """The columns of the two gates, and those of the candidate."""
        return cut(view, view.ndim - 1, 2 * self.units)

    def forward(self, r: View | None, u: View, c: View | None, kept: View | None, h: View) -> None:
        """`kept` is what goes into the candidate's matrix, or else what comes out of it."""
        units, h0, sums = self.units, self.given["h0"], self.tape.parts(3)
        biases = self.or_zeros(self.given.get("recurrent_bias"), 3 * units).parts(3)
        if not self.resets_before:
            weights = to_gates(self.given["recurrent_weights"], 3)
            self.run([Stage(cells.whole, units, weights, [h0], sums + biases, [r, u, c, kept, h])])
            return
        self.plan.copy(h0 or self.zero, latest := carried(self.plan, self.batch, units))
        weights, inputs = to_gates(self.from_h[0], 2), [*sums[:2], *biases[:2], latest]
        first = Stage(cells.gates, units, weights, [None], inputs, [r, u, kept])
        weights, inputs = to_gates(self.from_h[1], 1), [sums[2], biases[2], u]
        self.run([first, Stage(cells.candidate, units, weights, [h0], inputs, [c, h, latest])])

    def backward(
        self, grads: Sequence[View | None], grad_h0: View | None
    ) -> list[tuple[View, View]]:
        """From the gradients of h, u, c and r. Gives each part of `from_h` its input and its dz."""
        plan, units, steps = self.plan, self.units, self.steps
        (r, u, c), kept = self.tape.parts(3), self.sequences(units)
        history = plan.scratch((steps + 1, self.batch, units), self.working)
        h = span(history, 0, 0, steps)
        plan.copy(self.given["h0"] or self.zero, history.member(0))
        self.forward(r, u, c, kept, span(history, 0, 1, steps))

        plan.copy(self.zero, direct := carried(plan, self.batch, units))
        *incoming, grad_r = (self.or_zeros(grad, units) for grad in grads)
        inputs, gates = [u, c, h, direct, *incoming], self.cut(self.tape)[0]
        if self.resets_before:
            back = from_gates(self.from_h[0], 2), from_gates(self.from_h[1], 1)
            first = Stage(cells.candidate_bp, units, back[0], [None] * 2, inputs, [u, c, direct])
            inputs = [r, u, h, direct, grad_r]
            second = Stage(cells.gates_bp, units, back[1], [None] * 2, inputs, [r, direct])
            stages, pairs, from_h0 = [first, second], [(h, gates), (kept, c)], [gates]
        else:
            weights = from_gates(self.given["recurrent_weights"], 3)
            inputs, outputs = [r, kept, *inputs], [r, u, c, kept, direct]
            stages = [Stage(cells.whole_bp, units, weights, [None] * 4, inputs, outputs)]
            pairs, from_h0 = [(h, gates), (h, kept)], [gates, kept]
        self.run(stages, is_reversed=True)

        if grad_h0 and steps:
            dzs = [dz.member(0) for dz in from_h0]
            _add_back(plan, dzs, self.from_h, direct.member(0), grad_h0)
        elif grad_h0:
            plan.copy(self.zero, grad_h0)
        return pairs


def _add_back(
    plan: Planner, dzs: Sequence[View], weights: Sequence[View], so_far: View, z: View
) -> None:
    """z = so_far + each dz times the transpose of its weights."""
    for dz, matrix in zip(dzs, weights, strict=False):
        sums = z if dz is dzs[-1] else plan.scratch(z.shape, dz.dtype)
        product(plan, dz, matrix.transpose((1, 0)), sums, plus, [so_far])
        so_far = sums


@recipe
def gru(plan: Planner, h: View) -> None:
    layer = _Gru(plan, "TBI")
    with as_sequences(plan, h) as (z,):
        layer.forward(None, carried(plan, layer.batch, layer.units), None, None, z)


@recipe
def gru_cell(plan: Planner) -> None:
    layer = _Gru(plan, "BI")
    with as_sequences(plan, *map(layer.time_major, plan.outputs)) as (r, u, c, h):
        layer.forward(r, u, c, None, h)


@recipe
def gru_bp(
    plan: Planner,
    grad: View,
    input_weights: View,
    grad_x: View,
    grad_input_weights: View,
    grad_recurrent_weights: View,
    grad_bias: View | None,
    grad_recurrent_bias: View | None,
    grad_h0: View | None,
) -> None:
    layer = _Gru(plan, "TBI")
    pairs = layer.backward([grad, None, None, None], grad_h0)
    for k, (v, dz) in enumerate(pairs):
        bias = grad_recurrent_bias and layer.cut(grad_recurrent_bias)[k]
        layer.dense_gradients(v, dz, layer.cut(grad_recurrent_weights)[k], bias)
    layer.dense_gradients(layer.x, layer.tape, grad_input_weights, grad_bias)
    product(plan, layer.tape, input_weights.transpose((1, 0)), grad_x)


@recipe
def gru_cell_bp(
    plan: Planner,
    grad_h: View | None,
    grad_u: View | None,
    grad_c: View | None,
    grad_r: View | None,
) -> None:
    layer, (grad_x, grad_h0, *rest) = _Gru(plan, "BI"), plan.outputs
    pairs = layer.backward([grad_h, grad_u, grad_c, grad_r], grad_h0)
    for (v, dz), grad_weights, grad_bias in zip(pairs, rest[:2], rest[2:], strict=True):
        of_x, of_h = cut(grad_weights, 0, layer.inputs)
        layer.dense_gradients(layer.x, dz, of_x, grad_bias)
        layer.dense_gradients(v, dz, of_h)
    _add_back(plan, [dz.member(0) for _, dz in pairs], layer.from_x, layer.zero, grad_x)

"""The LSTM with a projection, and the block LSTM. One cell serves them all."""

from ndforge.codegen.families.recurrence import Stage, as_sequences
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.recipes.rnn._layer import Layer, cut, to_gates
from ndforge.codegen.recipes.rnn._lstm_cells import every_gate, projection
from ndforge.reference.rnn.lstm_block import GATE_ORDER, PEEPHOLES


def _projected(layer: Layer) -> None:
    given, plan, units = layer.given, layer.plan, layer.given["c0"].shape[1]
    layer.project(given["input_weights"], given["bias"], sums := layer.sequences(4 * units))
    inputs = sums.parts(4) + (given["peepholes"].parts(3) if given["peepholes"] else [])
    weights, h0, c0 = to_gates(given["recurrent_weights"], 4), given["h0"], given["c0"]
    scalars = [
        given[name] or layer.zero for name in ("cell_clip", "forget_bias", "projection_clip")
    ]
    with as_sequences(plan, *map(layer.time_major, plan.outputs)) as (h, c):
        outputs = [None, c, None, None, None, None]
        gates = Stage(every_gate, units, weights, [h0, c0], inputs, [*outputs, h], (), (0, 1, 2, 3))
        if matrix := given["projection_weights"]:
            gates = gates._replace(initial=[None, c0], outputs=[*outputs, None])
            after = Stage(projection, h0.shape[1], to_gates(matrix, 1), [h0], [], [h])
            layer.run([gates, after], scalars)
        else:
            layer.run([gates], scalars)


@recipe
def lstm(plan: Planner) -> None:
    _projected(Layer(plan, "TBI"))


@recipe
def lstm_cell(plan: Planner) -> None:
    _projected(Layer(plan, "BI"))


def _block(layer: Layer) -> None:
    given, plan, units = layer.given, layer.plan, layer.given["c0"].shape[1]
    from_x, from_h = cut(given["weights"], 0, layer.inputs)
    layer.project(from_x, given["bias"], sums := layer.sequences(4 * units))
    inputs = sums.parts(4) + [given[name] for name in PEEPHOLES if given[name]]
    with as_sequences(plan, *map(layer.time_major, plan.outputs)) as outputs:
        weights, initial = to_gates(from_h, 4), [given["h0"], given["c0"]]
        stage = Stage(every_gate, units, weights, initial, inputs, outputs, settings=GATE_ORDER)
        layer.run([stage], [given["cell_clip"] or layer.zero, given["forget_bias"]])


@recipe
def lstm_block(plan: Planner, data_format: str) -> None:
    _block(Layer(plan, data_format))


@recipe
def lstm_block_cell(plan: Planner) -> None:
    _block(Layer(plan, "BI"))

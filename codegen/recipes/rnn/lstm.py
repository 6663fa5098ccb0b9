"""The LSTM with a projection, and the block LSTM. One cell serves them all."""

from collections.abc import Sequence

from ndforge.codegen.families.recurrence import Stage, as_sequences, filled
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.rnn._layer import Layer, cut, to_gates
from ndforge.codegen.recipes.rnn._lstm_cells import every_gate, projection
from ndforge.reference.rnn._arguments import CLIPS
from ndforge.reference.rnn.lstm_block import PEEPHOLES


def _run(
    layer: Layer,
    from_x: View,
    from_h: View,
    peepholes: Sequence[View],
    outputs: Sequence[View | None],
    is_g_second: bool,
) -> None:
    """`outputs` are those of `every_gate`, but h is the projected one if there is a projection."""
    given, plan, units = layer.given, layer.plan, from_x.shape[1] // 4
    layer.project(from_x, given["bias"], sums := layer.sequences(4 * units))
    inputs = [*sums.parts(4), *(peepholes or [filled(plan, units)] * 3)]
    stages = [
        Stage(every_gate, units, to_gates(from_h, 4), [given["h0"], given["c0"]], inputs, outputs)
    ]
    if matrix := given.get("projection_weights"):
        *others, h = outputs
        stages = [
            stages[0]._replace(initial=[None, given["c0"]], outputs=[*others, None]),
            Stage(projection, matrix.shape[1], to_gates(matrix, 1), [given["h0"]], [], [h]),
        ]
    modes = [filled(plan, 1, is_on).member(0) for is_on in (bool(peepholes), is_g_second)]
    clip, last_clip = (given.get(name) or layer.zero for name in CLIPS)
    layer.run(stages, [clip, given["forget_bias"], *modes, last_clip])


def _projected(layer: Layer) -> None:
    given = layer.given
    weights = given["input_weights"], given["recurrent_weights"]
    peepholes = given["peepholes"].parts(3) if given["peepholes"] else []
    with as_sequences(layer.plan, *map(layer.time_major, layer.plan.outputs)) as (h, c):
        _run(layer, *weights, peepholes, [None, c, None, None, None, None, h], is_g_second=False)


def _block(layer: Layer) -> None:
    weights = cut(layer.given["weights"], 0, layer.inputs)
    peepholes = [layer.given[name] for name in PEEPHOLES if layer.given[name]]
    with as_sequences(layer.plan, *map(layer.time_major, layer.plan.outputs)) as outputs:
        _run(layer, *weights, peepholes, outputs, is_g_second=True)


@recipe
def lstm(plan: Planner) -> None:
    _projected(Layer(plan, "TBI"))


@recipe
def lstm_cell(plan: Planner) -> None:
    _projected(Layer(plan, "BI"))


@recipe
def lstm_block(plan: Planner, data_format: str) -> None:
    _block(Layer(plan, data_format))


@recipe
def lstm_block_cell(plan: Planner) -> None:
    _block(Layer(plan, "BI"))

"""The GRU ops' arguments: how they are checked, drawn and read from libnd4j."""

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome
from ndforge.reference.rnn._arguments import (
    Shapes,
    gradients_of,
    matrix_sizes,
    named,
    outcome,
    require_any,
    sequence_sizes,
)
from ndforge.reference.rnn._draws import draw_sizes, draw_tensors

_LAYER_INPUTS = ("x", "input_weights", "recurrent_weights", "bias", "h0", "recurrent_bias")
_CELL_INPUTS = ("x", "h0", "gate_weights", "candidate_weights", "gate_bias", "candidate_bias")
_CELL_GRADS = ("grad_r", "grad_u", "grad_c", "grad_h")


def _layer_shapes(steps: int, batch: int, inputs: int, units: int) -> Shapes:
    return {
        "x": (steps, batch, inputs),
        "input_weights": (inputs, 3 * units),
        "recurrent_weights": (units, 3 * units),
        "bias": (3 * units,),
        "recurrent_bias": (3 * units,),
        "h0": (batch, units),
    } | dict.fromkeys(("h", "grad"), (steps, batch, units))


def _cell_shapes(batch: int, inputs: int, units: int) -> Shapes:
    return {
        "x": (batch, inputs),
        "gate_weights": (inputs + units, 2 * units),
        "candidate_weights": (inputs + units, units),
        "gate_bias": (2 * units,),
        "candidate_bias": (units,),
    } | dict.fromkeys(("h0", *"ruch"), (batch, units))


def _shapes_of_layer(x: Operand, recurrent_weights: Operand) -> Shapes:
    steps, batch, inputs = sequence_sizes(x, "TBI")
    units, _ = matrix_sizes("recurrent_weights", recurrent_weights, "units, 3 * units")
    return _layer_shapes(steps, batch, inputs, units)


def _shapes_of_cell(x: Operand, h0: Operand) -> Shapes:
    _, batch, inputs = sequence_sizes(x, "BI")
    return _cell_shapes(batch, inputs, matrix_sizes("h0", h0, "batch, units")[1])


def layer_output(
    x: Operand,
    input_weights: Operand,
    recurrent_weights: Operand,
    bias: Operand | None,
    recurrent_bias: Operand | None,
    h0: Operand | None,
) -> Outcome:
    given = named(_LAYER_INPUTS, x, input_weights, recurrent_weights, bias, h0, recurrent_bias)
    return outcome(_shapes_of_layer(x, recurrent_weights), given, "h")


def layer_gradients(
    x: Operand,
    input_weights: Operand,
    recurrent_weights: Operand,
    bias: Operand | None,
    recurrent_bias: Operand | None,
    h0: Operand | None,
    grad: Operand,
) -> Outcome:
    given = named(_LAYER_INPUTS, x, input_weights, recurrent_weights, bias, h0, recurrent_bias)
    shapes = _shapes_of_layer(x, recurrent_weights)
    return outcome(shapes, given | {"grad": grad}, gradients_of(given))


def cell_outputs(
    x: Operand,
    h0: Operand,
    gate_weights: Operand,
    candidate_weights: Operand,
    gate_bias: Operand | None,
    candidate_bias: Operand | None,
) -> Outcome:
    given = named(_CELL_INPUTS, x, h0, gate_weights, candidate_weights, gate_bias, candidate_bias)
    return outcome(_shapes_of_cell(x, h0), given, "ruch")


def cell_gradients(
    x: Operand,
    h0: Operand,
    gate_weights: Operand,
    candidate_weights: Operand,
    gate_bias: Operand | None,
    candidate_bias: Operand | None,
    grad_r: Operand | None,
    grad_u: Operand | None,
    grad_c: Operand | None,
    grad_h: Operand | None,
) -> Outcome:
    given = named(_CELL_INPUTS, x, h0, gate_weights, candidate_weights, gate_bias, candidate_bias)
    require_any(grads := named(_CELL_GRADS, grad_r, grad_u, grad_c, grad_h))
    return outcome(_shapes_of_cell(x, h0), given | grads, gradients_of(given))


def any_layer(draw: Draw, grad: str = "") -> Arguments:
    shapes = _layer_shapes(*draw_sizes(draw, 3, "TBI"))
    required, optional = " ".join([*_LAYER_INPUTS[:3], grad]), " ".join(_LAYER_INPUTS[3:])
    return draw_tensors(draw, shapes, required, optional) | {"reset_before": draw.chance()}


def any_layer_and_grad(draw: Draw) -> Arguments:
    return any_layer(draw, "grad")


def any_cell(draw: Draw, grad: str = "", other_grads: tuple[str, ...] = ()) -> Arguments:
    shapes = _cell_shapes(*draw_sizes(draw, 3, "BI")[1:])
    required, optional = (*_CELL_INPUTS[:4], grad), _CELL_INPUTS[4:] + other_grads
    return draw_tensors(draw, shapes, " ".join(required), " ".join(optional))


def any_cell_and_grads(draw: Draw) -> Arguments:
    return any_cell(draw, draw.choice(*_CELL_GRADS), _CELL_GRADS)


LAYER = Libnd4j(inputs="x h0 input_weights recurrent_weights bias", dtypes_of="h0")
LAYER_GRADIENT = Libnd4j(
    inputs=f"{LAYER.inputs} grad",
    outputs="grad_x grad_h0 grad_input_weights grad_recurrent_weights grad_bias",
    dtypes_of="grad " * 5,
)
CELL = Libnd4j("gruCell", dtypes_of="x " * 4)
CELL_GRADIENT = Libnd4j("gruCell_bp", dtypes_of=" ".join(_CELL_INPUTS))

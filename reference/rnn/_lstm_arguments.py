"""The arguments of lstm_layer and its cell: how they are checked and drawn."""

from itertools import compress
from typing import Any, Literal, TypeAlias, get_args

from ndforge.reference.core.convention import Arguments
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
from ndforge.reference.rnn._draws import draw_clip, draw_lengths, draw_sizes, draw_tensors
from ndforge.reference.rnn._scheme import arranged

# Both are in the order of libnd4j's numbers for them.
DataFormat: TypeAlias = Literal["TBI", "BTI", "BIT"]
Direction: TypeAlias = Literal["forward", "backward", "sum", "concat", "stack"]

OPTIONAL_INPUTS = ("bias", "seq_len", "h0", "c0", "peepholes")
INPUTS = ("x", "input_weights", "recurrent_weights", *OPTIONAL_INPUTS)
ACTIVATIONS = ("gate_activation", "cell_activation", "out_activation")
RETURNS = ("return_sequence", "return_last_h", "return_last_c")
_OUTPUTS = ("h", "h_last", "c_last")
GRADS = tuple([f"grad_{name}" for name in _OUTPUTS])
CELL_INPUTS = tuple([name for name in INPUTS if name != "seq_len"])


def is_bidirectional(direction: str) -> bool:
    return direction not in ("forward", "backward")


def _shapes(
    steps: int, batch: int, inputs: int, units: int, data_format: str, direction: str
) -> Shapes:
    both = (2,) * is_bidirectional(direction)
    h = arranged(data_format, steps, batch, units * (2 if direction == "concat" else 1))
    return {
        "x": arranged(data_format, steps, batch, inputs),
        "input_weights": (*both, inputs, 4 * units),
        "recurrent_weights": (*both, units, 4 * units),
        "bias": (*both, 4 * units),
        "seq_len": (batch,),
        "peepholes": (*both, 3 * units),
        "h": (steps, 2, batch, units) if direction == "stack" else h,
    } | dict.fromkeys(("h0", "c0", "h_last", "c_last"), (*both, batch, units))


def _layer_shapes(x: Operand, weights: Operand, data_format: str, direction: str) -> Shapes:
    steps, batch, inputs = sequence_sizes(x, data_format)
    if weights.ndim != 2 + is_bidirectional(direction):
        expected = f"({'2, ' * is_bidirectional(direction)}units, 4 * units)"
        raise ValueError(
            f"recurrent_weights has shape {weights.shape}; "
            f"expected {expected} for direction {direction!r}"
        )
    if direction == "stack" and data_format != "TBI":
        raise ValueError(f"data_format is {data_format!r}; expected 'TBI' for direction 'stack'")
    return _shapes(steps, batch, inputs, weights.shape[-2], data_format, direction)


def layer_outputs(
    x: Operand,
    input_weights: Operand,
    recurrent_weights: Operand,
    bias: Operand | None,
    seq_len: Operand | None,
    h0: Operand | None,
    c0: Operand | None,
    peepholes: Operand | None,
    data_format: str,
    direction: str,
    return_sequence: bool,
    return_last_h: bool,
    return_last_c: bool,
) -> Outcome:
    tensors = x, input_weights, recurrent_weights, bias, seq_len, h0, c0, peepholes
    wanted = return_sequence, return_last_h, return_last_c
    if not any(wanted):
        raise ValueError(f"{', '.join(RETURNS)} are all false; expected at least one output")
    outputs = [
        name if is_wanted else None for name, is_wanted in zip(_OUTPUTS, wanted, strict=True)
    ]
    shapes = _layer_shapes(x, recurrent_weights, data_format, direction)
    return outcome(shapes, named(INPUTS, *tensors), outputs)


def layer_gradients(
    x: Operand,
    input_weights: Operand,
    recurrent_weights: Operand,
    bias: Operand | None,
    seq_len: Operand | None,
    h0: Operand | None,
    c0: Operand | None,
    peepholes: Operand | None,
    grad_h: Operand | None,
    grad_h_last: Operand | None,
    grad_c_last: Operand | None,
    data_format: str,
    direction: str,
    seq_len_placeholder: bool,
) -> Outcome:
    given = named(INPUTS, x, input_weights, recurrent_weights, bias, seq_len, h0, c0, peepholes)
    require_any(grads := named(GRADS, grad_h, grad_h_last, grad_c_last))
    outputs = gradients_of(given if seq_len_placeholder else given | {"seq_len": None})
    shapes = _layer_shapes(x, recurrent_weights, data_format, direction)
    return outcome(shapes, given | grads, outputs)


def _cell_shapes(x: Operand, recurrent_weights: Operand) -> Shapes:
    data_format = "I" if x.ndim == 1 else "BI"
    units, _ = matrix_sizes("recurrent_weights", recurrent_weights, "units, 4 * units")
    steps, batch, inputs = sequence_sizes(x, data_format)
    return _one_step(_shapes(steps, batch, inputs, units, data_format, "forward"))


def _one_step(shapes: Shapes) -> Shapes:
    return shapes | dict.fromkeys(("h0", "c0", "c"), shapes["h"])


def cell_outputs(
    x: Operand,
    input_weights: Operand,
    recurrent_weights: Operand,
    bias: Operand | None,
    h0: Operand,
    c0: Operand,
    peepholes: Operand | None,
) -> Outcome:
    given = named(CELL_INPUTS, x, input_weights, recurrent_weights, bias, h0, c0, peepholes)
    return outcome(_cell_shapes(x, recurrent_weights), given, "hc")


def cell_gradients(
    x: Operand,
    input_weights: Operand,
    recurrent_weights: Operand,
    bias: Operand | None,
    h0: Operand,
    c0: Operand,
    peepholes: Operand | None,
    grad_h: Operand | None,
    grad_c: Operand | None,
) -> Outcome:
    given = named(CELL_INPUTS, x, input_weights, recurrent_weights, bias, h0, c0, peepholes)
    require_any(grads := {"grad_h": grad_h, "grad_c": grad_c})
    return outcome(_cell_shapes(x, recurrent_weights), given | grads, gradients_of(given))


# Each is a kernel to compile, so they are few; between them they have every activation.
_DRAWN_CELLS: tuple[tuple[bool, tuple[Any, Any, Any]], ...] = (
    (False, ("sigmoid", "tanh", "tanh")),
    (True, ("hard_sigmoid", ("scaled_tanh", 1.5, -0.75), "softsign")),
    (False, ("softplus", ("thresholded_relu", 0.375), ("affine", 0.5, 0.125))),
    (True, (("elu", 0.75), "relu", ("leaky_relu", 0.25))),
)


def _draw_cell(draw: Draw, shapes: Shapes, required: str, optional: str, kinds: int) -> Arguments:
    has_peepholes, activations = draw.choice(*_DRAWN_CELLS[:kinds])
    required = " ".join([*INPUTS[:3], required, *["peepholes"] * has_peepholes])
    arguments = draw_tensors(draw, shapes, required, optional) | draw_clip(draw)
    return arguments | dict(zip(ACTIVATIONS, activations, strict=True))


def _draw_layer(draw: Draw) -> tuple[Arguments, Shapes, list[bool]]:
    """The arguments that both ops take, all the shapes, and which outputs to ask for."""
    direction = draw.choice(*get_args(Direction))
    data_format = "TBI" if direction == "stack" else draw.choice(*get_args(DataFormat))
    sizes = draw_sizes(draw, 4, data_format)
    shapes = _shapes(*sizes, data_format, direction)
    arguments = _draw_cell(draw, shapes, "", "bias h0 c0", kinds=4) | draw_lengths(draw, *sizes[:2])
    sure = draw.choice(*_OUTPUTS)
    wanted = [name == sure or draw.chance(0.7) for name in _OUTPUTS]
    return arguments | {"data_format": data_format, "direction": direction}, shapes, wanted


def any_layer(draw: Draw) -> Arguments:
    arguments, _, wanted = _draw_layer(draw)
    return arguments | dict(zip(RETURNS, wanted, strict=True))


def any_layer_and_grads(draw: Draw) -> Arguments:
    arguments, shapes, wanted = _draw_layer(draw)
    grads = draw_tensors(draw, shapes, " ".join(compress(GRADS, wanted)))
    return arguments | grads | {"seq_len_placeholder": draw.chance(0.3)}


def any_cell(draw: Draw, grads: str = "") -> Arguments:
    data_format = draw.choice("BI", "BI", "BI", "I")
    shapes = _one_step(_shapes(*draw_sizes(draw, 4, data_format), data_format, "forward"))
    return _draw_cell(draw, shapes, f"h0 c0 {grads}", "bias", kinds=2)


def any_cell_and_grads(draw: Draw) -> Arguments:
    return any_cell(draw, draw.choice("grad_h", "grad_c", "grad_h grad_c"))

"""The arguments of lstm_layer and its cell: how they are checked, drawn and read from libnd4j."""

from itertools import compress
from typing import Any, Literal, TypeAlias, get_args

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import read_bool, read_int
from ndforge.reference.core.rules import Outcome
from ndforge.reference.rnn._activations import FORMULAS
from ndforge.reference.rnn._arguments import (
    Optional,
    Shapes,
    draw_clip,
    draw_lengths,
    draw_sizes,
    draw_tensors,
    gradients_of,
    matrix_sizes,
    named,
    outcome,
    require_any,
    sequence_sizes,
)
from ndforge.reference.rnn._scheme import arranged

# Both are in the order of libnd4j's numbers for them.
DataFormat: TypeAlias = Literal["TBI", "BTI", "BIT"]
Direction: TypeAlias = Literal["forward", "backward", "sum", "concat", "stack"]

_OPTIONAL_INPUTS = ("bias", "seq_len", "h0", "c0", "peepholes")
_INPUTS = ("x", "input_weights", "recurrent_weights", *_OPTIONAL_INPUTS)
ACTIVATIONS = ("gate_activation", "cell_activation", "out_activation")
_RETURNS = ("return_sequence", "return_last_h", "return_last_c")
_OUTPUTS = ("h", "h_last", "c_last")
_GRADS = tuple([f"grad_{name}" for name in _OUTPUTS])
_CELL_INPUTS = tuple([name for name in _INPUTS if name != "seq_len"])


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
    bias: Optional,
    seq_len: Optional,
    h0: Optional,
    c0: Optional,
    peepholes: Optional,
    data_format: str,
    direction: str,
    return_sequence: bool,
    return_last_h: bool,
    return_last_c: bool,
) -> Outcome:
    tensors = x, input_weights, recurrent_weights, bias, seq_len, h0, c0, peepholes
    wanted = return_sequence, return_last_h, return_last_c
    if not any(wanted):
        raise ValueError(f"{', '.join(_RETURNS)} are all false; expected at least one output")
    outputs = [
        name if is_wanted else None for name, is_wanted in zip(_OUTPUTS, wanted, strict=True)
    ]
    shapes = _layer_shapes(x, recurrent_weights, data_format, direction)
    return outcome(shapes, named(_INPUTS, *tensors), outputs)


def layer_gradients(
    x: Operand,
    input_weights: Operand,
    recurrent_weights: Operand,
    bias: Optional,
    seq_len: Optional,
    h0: Optional,
    c0: Optional,
    peepholes: Optional,
    grad_h: Optional,
    grad_h_last: Optional,
    grad_c_last: Optional,
    data_format: str,
    direction: str,
    seq_len_placeholder: bool,
) -> Outcome:
    given = named(_INPUTS, x, input_weights, recurrent_weights, bias, seq_len, h0, c0, peepholes)
    require_any(grads := named(_GRADS, grad_h, grad_h_last, grad_c_last))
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
    bias: Optional,
    h0: Operand,
    c0: Operand,
    peepholes: Optional,
) -> Outcome:
    given = named(_CELL_INPUTS, x, input_weights, recurrent_weights, bias, h0, c0, peepholes)
    return outcome(_cell_shapes(x, recurrent_weights), given, "hc")


def cell_gradients(
    x: Operand,
    input_weights: Operand,
    recurrent_weights: Operand,
    bias: Optional,
    h0: Operand,
    c0: Operand,
    peepholes: Optional,
    grad_h: Optional,
    grad_c: Optional,
) -> Outcome:
    given = named(_CELL_INPUTS, x, input_weights, recurrent_weights, bias, h0, c0, peepholes)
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
    required = " ".join([*_INPUTS[:3], required, *["peepholes"] * has_peepholes])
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
    return arguments | dict(zip(_RETURNS, wanted, strict=True))


def any_layer_and_grads(draw: Draw) -> Arguments:
    arguments, shapes, wanted = _draw_layer(draw)
    grads = draw_tensors(draw, shapes, " ".join(compress(_GRADS, wanted)))
    return arguments | grads | {"seq_len_placeholder": draw.chance(0.3)}


def any_cell(draw: Draw, grads: str = "") -> Arguments:
    data_format = draw.choice("BI", "BI", "BI", "I")
    shapes = _one_step(_shapes(*draw_sizes(draw, 4, data_format), data_format, "forward"))
    return _draw_cell(draw, shapes, f"h0 c0 {grads}", "bias", kinds=2)


def any_cell_and_grads(draw: Draw) -> Arguments:
    return any_cell(draw, draw.choice("grad_h", "grad_c", "grad_h grad_c"))


def numbered(name: str, number: Any, choices: tuple[str, ...]) -> str:
    if not 0 <= (at := read_int(number)) < len(choices):
        raise ValueError(f"{name} is {number}; expected 0 to {len(choices) - 1}")
    return choices[at]


def _name_settings(arguments: Arguments) -> None:
    direction = numbered("direction", arguments["direction"], get_args(Direction))
    if arguments["data_format"] == 3 and direction != "stack":
        raise ValueError(f"direction is {arguments['direction']}; expected 4 for data_format 3")
    formats = (*get_args(DataFormat), "TBI")
    arguments["data_format"] = numbered("data_format", arguments["data_format"], formats)
    arguments["direction"] = direction
    _name_activations(arguments)


def _name_activations(arguments: Arguments) -> None:
    """libnd4j numbers them, and packs their constants one after another."""
    constants = arguments.pop("constants", ())
    for role in ACTIVATIONS:
        name = numbered(role, arguments[role], tuple(FORMULAS))
        needed = FORMULAS[name].constants
        if len(constants) < len(needed):
            raise ValueError(f"t_args lacks the {' and '.join(needed)} of {role}, which is {name}")
        arguments[role], constants = (name, *constants[: len(needed)]), constants[len(needed) :]


def _name_inputs(arguments: Arguments, optional: tuple[str, ...], more: dict[str, Any]) -> None:
    """libnd4j's flags say which of the optional inputs follow the first three."""
    flags = {name: arguments.pop(f"has_{name}", True) for name in optional} | more
    names, given = [name for name in flags if read_bool(flags[name])], arguments.pop("others", ())
    if len(given) != len(names):
        expected = " ".join([*_INPUTS[:3], *names])
        raise ValueError(f"got {3 + len(given)} inputs; b_args says to expect ({expected})")
    arguments.update(zip(names, given, strict=True))


def _adapt_layer(arguments: Arguments) -> None:
    _name_settings(arguments)
    _name_inputs(arguments, _OPTIONAL_INPUTS, {})


def _adapt_gradient(arguments: Arguments) -> None:
    _name_settings(arguments)
    _name_inputs(
        arguments,
        _OPTIONAL_INPUTS,
        {g: arguments.pop(r) for g, r in zip(_GRADS, _RETURNS, strict=True)},
    )
    arguments["seq_len_placeholder"] = True


def _adapt_cell(arguments: Arguments, *grads: str) -> None:
    _name_activations(arguments)
    _name_inputs(arguments, (*_CELL_INPUTS[3:], *grads), {})


LAYER = Libnd4j(
    "lstmLayer",
    inputs="x input_weights recurrent_weights others*",
    t_args="cell_clip constants*",
    i_args=" ".join(["data_format", "direction", *ACTIVATIONS]),
    b_args=" ".join([*(f"has_{name}" for name in _OPTIONAL_INPUTS), *_RETURNS]),
    adapt=_adapt_layer,
)
GRADIENT = LAYER._replace(name="lstmLayer_bp", adapt=_adapt_gradient)
CELL = LAYER._replace(
    name="lstmLayerCell",
    i_args=" ".join(ACTIVATIONS),
    b_args="has_bias has_peepholes",
    adapt=_adapt_cell,
)
CELL_GRADIENT = CELL._replace(
    name="lstmLayerCellBp", adapt=lambda arguments: _adapt_cell(arguments, "grad_h")
)

"""lstm_layer's arguments: how they are checked, drawn, and read from a libnd4j call."""

import math
from typing import Any, Literal, TypeAlias, get_args

import numpy as np

from ndforge.reference.core.checks import converted, refuse_any
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOAT64, INT32, INT64, DType
from ndforge.reference.core.op import Call
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import read_bool, read_int
from ndforge.reference.core.rules import Outcome, floating, require_shape, result_type
from ndforge.reference.rnn._activations import FORMULAS

# Both are in the order of libnd4j's numbers for them.
DataFormat: TypeAlias = Literal["TBI", "BTI", "BIT"]
Direction: TypeAlias = Literal["forward", "backward", "sum", "concat", "stack"]

Optional: TypeAlias = Operand | None

_OPTIONAL_INPUTS = ("bias", "seq_len", "h0", "c0", "peepholes")
_INPUTS = ("x", "input_weights", "recurrent_weights", *_OPTIONAL_INPUTS)
ACTIVATIONS = ("gate_activation", "cell_activation", "out_activation")
_RETURNS = ("return_sequence", "return_last_h", "return_last_c")
_GRADS = ("grad_h", "grad_h_last", "grad_c_last")


def arranged(data_format: str, time: int, batch: int, feature: int) -> tuple[int, ...]:
    """Three sizes or indices, in the order of the data format."""
    named = {"T": time, "B": batch, "I": feature}
    return tuple([named[letter] for letter in data_format])


def sizes_of(shape: Shape, data_format: str) -> tuple[int, ...]:
    """The steps, batch size and features of a sequence."""
    return tuple([shape[data_format.index(letter)] for letter in "TBI"])


def is_bidirectional(direction: str) -> bool:
    return direction not in ("forward", "backward")


def _shapes(
    steps: int, batch: int, inputs: int, units: int, data_format: str, direction: str
) -> dict[str, Shape]:
    both = (2,) * is_bidirectional(direction)
    h = arranged(data_format, steps, batch, units * (2 if direction == "concat" else 1))
    return {
        "x": arranged(data_format, steps, batch, inputs),
        "input_weights": (*both, inputs, 4 * units),
        "recurrent_weights": (*both, units, 4 * units),
        "bias": (*both, 4 * units),
        "seq_len": (batch,),
        "peepholes": (*both, 3 * units),
        "grad_h": (steps, 2, batch, units) if direction == "stack" else h,
    } | dict.fromkeys(("h0", "c0", "grad_h_last", "grad_c_last"), (*both, batch, units))


def _check_shapes(
    given: dict[str, Optional], data_format: str, direction: str
) -> tuple[dict[str, Shape], DType]:
    """The shape that every tensor has or would have, and the dtype that they promote to."""
    present = {name: operand for name, operand in given.items() if operand is not None}
    x, weights = present["x"], present["recurrent_weights"]
    if x.ndim != 3:
        raise ValueError(f"x has shape {x.shape}; expected three axes, {data_format}")
    if weights.ndim != 2 + is_bidirectional(direction):
        expected = f"({'2, ' * is_bidirectional(direction)}units, 4 * units)"
        raise ValueError(
            f"recurrent_weights has shape {weights.shape}; "
            f"expected {expected} for direction {direction!r}"
        )
    if direction == "stack" and data_format != "TBI":
        raise ValueError(f"data_format is {data_format!r}; expected 'TBI' for direction 'stack'")
    steps, batch, inputs = sizes_of(x.shape, data_format)
    shapes = _shapes(steps, batch, inputs, weights.shape[-2], data_format, direction)
    for name in ("recurrent_weights", *present):
        require_shape(name, present[name], shapes[name])
    present.pop("seq_len", None)
    return shapes, floating(result_type(*present.values()))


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
    shapes, dtype = _check_shapes(dict(zip(_INPUTS, tensors, strict=True)), data_format, direction)
    wanted = dict(zip(_GRADS, (return_sequence, return_last_h, return_last_c), strict=True))
    if not any(wanted.values()):
        raise ValueError(f"{', '.join(_RETURNS)} are all false; expected at least one output")
    outputs = [(shapes[name], dtype) if wanted[name] else None for name in _GRADS]
    return Outcome(outputs, dtype, dtypes={"seq_len": INT64})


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
    tensors = x, input_weights, recurrent_weights, bias, seq_len, h0, c0, peepholes
    grads = grad_h, grad_h_last, grad_c_last
    if not any(grads):
        raise ValueError(f"{', '.join(_GRADS)} are all absent; expected at least one")
    given = dict(zip(_INPUTS + _GRADS, tensors + grads, strict=True))
    shapes, dtype = _check_shapes(given, data_format, direction)
    if not seq_len_placeholder:
        given["seq_len"] = None
    outputs = [(shapes[name], dtype) if given[name] else None for name in _INPUTS]
    return Outcome(outputs, dtype, dtypes={"seq_len": INT64})


def lengths_and_clip(x: Any, seq_len: Any, cell_clip: Any, data_format: str, call: Call) -> None:
    if seq_len is not None:
        steps, lengths = x.shape[data_format.index("T")], converted(seq_len, FLOAT64)
        is_valid = (lengths >= 0) & (lengths <= steps) & (lengths == np.floor(lengths))
        refuse_any("seq_len", seq_len, ~is_valid, f"a whole number from 0 to {steps}")
    if cell_clip is not None:
        is_valid = converted(cell_clip, call.dtype_of("cell_clip")) >= 0
        refuse_any("cell_clip", cell_clip, ~is_valid, "a positive number, or 0 for no clipping")


# Each is a kernel to compile, so they are few; between them they have every activation.
_DRAWN_CELLS: tuple[tuple[bool, tuple[Any, Any, Any]], ...] = (
    (False, ("sigmoid", "tanh", "tanh")),
    (True, ("hard_sigmoid", ("scaled_tanh", 1.5, -0.75), "softsign")),
    (False, ("softplus", ("thresholded_relu", 0.375), ("affine", 0.5, 0.125))),
    (True, (("elu", 0.75), "relu", ("leaky_relu", 0.25))),
)


def _draw_layer(draw: Draw) -> tuple[Arguments, list[Shape | None]]:
    """The arguments that both ops take, and the shapes of the outputs to ask for."""
    direction = draw.choice(*get_args(Direction))
    data_format = "TBI" if direction == "stack" else draw.choice(*get_args(DataFormat))
    # The loops multiply by every weight for each step and batch entry.
    units = draw.size(math.isqrt(draw.most // 2), empty=True)
    inputs = draw.size(math.isqrt(draw.most // 2), empty=True)
    room = max(2 * draw.most // (1 + units * (units + inputs)), min(draw.most // 2, 4))
    room = min(room, 6 * math.isqrt(draw.most) // 4)
    steps = draw.size(min(room, 9), empty=True)
    batch = draw.size(room // max(steps, 1), empty=True)
    shapes = _shapes(steps, batch, inputs, units, data_format, direction)

    has_peepholes, activations = draw.choice(*_DRAWN_CELLS)
    names = [*_INPUTS[:3], *(name for name in ("bias", "h0", "c0") if draw.chance(0.7))]
    arguments: Arguments = {n: draw.array(shapes[n]) for n in names + ["peepholes"] * has_peepholes}
    if draw.chance():
        lengths = [draw.choice(steps, draw.integer(0, steps)) for _ in range(batch)]
        arguments["seq_len"] = draw.lay_out(lengths, draw.choice(INT64, INT32, draw.dtype))
    if draw.chance(0.4):
        arguments["cell_clip"] = draw.choice(0, 0.625, 1.75)
    arguments.update(zip(ACTIVATIONS, activations, strict=True))
    sure = draw.choice(*_GRADS)
    wanted = [shapes[name] if name == sure or draw.chance(0.7) else None for name in _GRADS]
    return arguments | {"data_format": data_format, "direction": direction}, wanted


def any_layer(draw: Draw) -> Arguments:
    arguments, wanted = _draw_layer(draw)
    return arguments | {name: bool(shape) for name, shape in zip(_RETURNS, wanted, strict=True)}


def any_layer_and_grads(draw: Draw) -> Arguments:
    arguments, wanted = _draw_layer(draw)
    grads = {n: draw.array(shape) for n, shape in zip(_GRADS, wanted, strict=True) if shape}
    return arguments | grads | {"seq_len_placeholder": draw.chance(0.3)}


def _numbered(name: str, number: Any, choices: tuple[str, ...]) -> str:
    if not 0 <= (at := read_int(number)) < len(choices):
        raise ValueError(f"{name} is {number}; expected 0 to {len(choices) - 1}")
    return choices[at]


def _name_settings(arguments: Arguments) -> None:
    """libnd4j numbers the modes, and packs the activations' constants one after another."""
    direction = _numbered("direction", arguments["direction"], get_args(Direction))
    if arguments["data_format"] == 3 and direction != "stack":
        raise ValueError(f"direction is {arguments['direction']}; expected 4 for data_format 3")
    formats = (*get_args(DataFormat), "TBI")
    arguments["data_format"] = _numbered("data_format", arguments["data_format"], formats)
    arguments["direction"] = direction
    constants = arguments.pop("constants", ())
    for role in ACTIVATIONS:
        name = _numbered(role, arguments[role], tuple(FORMULAS))
        needed = FORMULAS[name].constants
        if len(constants) < len(needed):
            raise ValueError(f"t_args lacks the {' and '.join(needed)} of {role}, which is {name}")
        arguments[role], constants = (name, *constants[: len(needed)]), constants[len(needed) :]


def _name_inputs(arguments: Arguments, flags: dict[str, Any]) -> None:
    """libnd4j's flags say which of the optional inputs follow the first three."""
    flags = {name: arguments.pop(f"has_{name}") for name in _OPTIONAL_INPUTS} | flags
    names, given = [name for name in flags if read_bool(flags[name])], arguments.pop("others", ())
    if len(given) != len(names):
        expected = " ".join([*_INPUTS[:3], *names])
        raise ValueError(f"got {3 + len(given)} inputs; b_args says to expect ({expected})")
    arguments.update(zip(names, given, strict=True))


def _adapt_layer(arguments: Arguments) -> None:
    _name_settings(arguments)
    _name_inputs(arguments, {})


def _adapt_gradient(arguments: Arguments) -> None:
    _name_settings(arguments)
    _name_inputs(arguments, {g: arguments.pop(r) for g, r in zip(_GRADS, _RETURNS, strict=True)})
    arguments["seq_len_placeholder"] = True


LAYER = Libnd4j(
    "lstmLayer",
    inputs="x input_weights recurrent_weights others*",
    t_args="cell_clip constants*",
    i_args=" ".join(["data_format", "direction", *ACTIVATIONS]),
    b_args=" ".join([*(f"has_{name}" for name in _OPTIONAL_INPUTS), *_RETURNS]),
    adapt=_adapt_layer,
)
GRADIENT = LAYER._replace(name="lstmLayer_bp", adapt=_adapt_gradient)

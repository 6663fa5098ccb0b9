"""How libnd4j calls lstm_layer and its cell: by numbers for names, and flags for inputs."""

from typing import Any, get_args

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.parameters import read_bool
from ndforge.reference.rnn._activations import FORMULAS
from ndforge.reference.rnn._arguments import numbered
from ndforge.reference.rnn._lstm_arguments import (
    ACTIVATIONS,
    CELL_INPUTS,
    GRADS,
    INPUTS,
    OPTIONAL_INPUTS,
    RETURNS,
    DataFormat,
    Direction,
)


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
        expected = " ".join([*INPUTS[:3], *names])
        raise ValueError(f"got {3 + len(given)} inputs; b_args says to expect ({expected})")
    arguments.update(zip(names, given, strict=True))


def _adapt_layer(arguments: Arguments) -> None:
    _name_settings(arguments)
    _name_inputs(arguments, OPTIONAL_INPUTS, {})


def _adapt_gradient(arguments: Arguments) -> None:
    _name_settings(arguments)
    _name_inputs(
        arguments,
        OPTIONAL_INPUTS,
        {g: arguments.pop(r) for g, r in zip(GRADS, RETURNS, strict=True)},
    )
    arguments["seq_len_placeholder"] = True


def _adapt_cell(arguments: Arguments, *grads: str) -> None:
    _name_activations(arguments)
    _name_inputs(arguments, (*CELL_INPUTS[3:], *grads), {})


LAYER = Libnd4j(
    "lstmLayer",
    inputs="x input_weights recurrent_weights others*",
    t_args="cell_clip constants*",
    i_args=" ".join(["data_format", "direction", *ACTIVATIONS]),
    b_args=" ".join([*(f"has_{name}" for name in OPTIONAL_INPUTS), *RETURNS]),
    adapt=_adapt_layer,
)
GRADIENT = LAYER._replace(name="lstmLayer_bp", adapt=_adapt_gradient)
CELL = LAYER._replace(
    name="lstmLayerCell",
    i_args=" ".join(ACTIVATIONS),
    b_args="has_bias has_peepholes",
    adapt=_adapt_cell,
    dtypes_of="h0 c0",
)
CELL_GRADIENT = CELL._replace(
    name="lstmLayerCellBp",
    adapt=lambda arguments: _adapt_cell(arguments, "grad_h"),
    dtypes_of=" ".join(CELL_INPUTS),
)

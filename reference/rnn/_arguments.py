"""What the recurrent ops' rules and checks share."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

from ndforge.reference.core.checks import converted, refuse_any
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.dtypes import FLOAT64, INT64
from ndforge.reference.core.op import Call
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import read_int
from ndforge.reference.core.rules import Outcome, float_type, require_shape
from ndforge.reference.rnn._scheme import sizes_of

Shapes: TypeAlias = dict[str, Shape]
"""The shape that each tensor of an op has, or would have. A gradient has that of its tensor."""

CLIPS = ("cell_clip", "projection_clip")


def sequence_sizes(x: Operand, data_format: str) -> tuple[int, ...]:
    if x.ndim != len(data_format):
        count = {2: "two", 3: "three"}[len(data_format)]
        raise ValueError(f"x has shape {x.shape}; expected {count} axes, {data_format}")
    return sizes_of(x.shape, data_format)


def matrix_sizes(name: str, operand: Operand, expected: str) -> Shape:
    if operand.ndim != 2:
        raise ValueError(f"{name} has shape {operand.shape}; expected ({expected})")
    return operand.shape


def outcome(
    shapes: Shapes, given: Mapping[str, Operand | None], outputs: Iterable[str | None]
) -> Outcome:
    """Check the shapes of what is given. `outputs` names theirs, or has None for one absent."""
    present = {name: operand for name, operand in given.items() if operand is not None}
    for name, operand in present.items():
        require_shape(name, operand, shapes[name.removeprefix("grad_")])
    present.pop("seq_len", None)
    dtype = float_type(*present.values())
    specs = [(shapes[name], dtype) if name else None for name in outputs]
    return Outcome(specs, dtype, dtypes={"seq_len": INT64})


def named(names: Iterable[str], *tensors: Operand | None) -> dict[str, Operand | None]:
    return dict(zip(names, tensors, strict=True))


def gradients_of(given: Mapping[str, Operand | None]) -> list[str | None]:
    return [name if operand else None for name, operand in given.items()]


def require_any(grads: Mapping[str, Operand | None]) -> None:
    if not any(grads.values()):
        raise ValueError(f"{', '.join(grads)} are all absent; expected at least one")


def format_of(arguments: Arguments) -> str:
    """The order of x's axes, for an op that has a `seq_len`."""
    return str(arguments.get("data_format", "TBI" if arguments.get("time_major", True) else "BTI"))


def lengths_and_clips(x: Any, call: Call) -> None:
    if seq_len := call.arguments.get("seq_len"):
        steps = x.shape[format_of(call.arguments).index("T")]
        lengths = converted(seq_len.data, FLOAT64)
        is_valid = (lengths >= 0) & (lengths <= steps) & (lengths == np.floor(lengths))
        refuse_any("seq_len", seq_len.data, ~is_valid, f"a whole number from 0 to {steps}")
    for name in CLIPS:
        if clip := call.arguments.get(name):
            is_valid = converted(clip.data, call.dtype_of(name)) >= 0
            refuse_any(name, clip.data, ~is_valid, "a positive number, or 0 for no clipping")


def numbered(name: str, number: Any, choices: tuple[str, ...]) -> str:
    if not 0 <= (at := read_int(number)) < len(choices):
        raise ValueError(f"{name} is {number}; expected 0 to {len(choices) - 1}")
    return choices[at]

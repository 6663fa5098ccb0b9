"""What the recurrent ops' rules, checks and draws share."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

from ndforge.reference.core.checks import converted, refuse_any
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOAT64, INT32, INT64
from ndforge.reference.core.op import Call
from ndforge.reference.core.operand import Array, Operand, Shape
from ndforge.reference.core.parameters import read_int
from ndforge.reference.core.rules import Outcome, float_type, require_shape
from ndforge.reference.rnn._scheme import sizes_of

Optional: TypeAlias = Operand | None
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
    shapes: Shapes, given: Mapping[str, Optional], outputs: Iterable[str | None]
) -> Outcome:
    """Check the shapes of what is given. `outputs` names theirs, or has None for one absent."""
    present = {name: operand for name, operand in given.items() if operand is not None}
    for name, operand in present.items():
        require_shape(name, operand, shapes[name.removeprefix("grad_")])
    present.pop("seq_len", None)
    dtype = float_type(*present.values())
    specs = [(shapes[name], dtype) if name else None for name in outputs]
    return Outcome(specs, dtype, dtypes={"seq_len": INT64})


def named(names: Iterable[str], *tensors: Optional) -> dict[str, Optional]:
    return dict(zip(names, tensors, strict=True))


def gradients_of(given: Mapping[str, Optional]) -> list[str | None]:
    return [name if operand else None for name, operand in given.items()]


def require_any(grads: Mapping[str, Optional]) -> None:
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


def draw_sizes(draw: Draw, gates: int, data_format: str) -> tuple[int, int, int, int]:
    """Steps, batch, inputs and units. The loops use every weight for each step and batch entry."""
    units, inputs = (draw.size(math.isqrt(2 * draw.most // gates), empty=True) for _ in range(2))
    room = 8 * draw.most // (4 + gates * units * (units + inputs))
    room = min(max(room, min(draw.most // 2, 4)), 6 * math.isqrt(draw.most) // 4)
    steps = draw.size(min(room, 9), empty=True) if "T" in data_format else 1
    return steps, draw.size(room // max(steps, 1), empty=True), inputs, units


def draw_tensors(draw: Draw, shapes: Shapes, required: str, optional: str = "") -> Arguments:
    names = required.split() + [name for name in optional.split() if draw.chance(0.7)]
    arguments: Arguments = {}
    for name in names:
        shape = shapes[name.removeprefix("grad_")]
        is_factor = "weights" in name or "peephole" in name
        arguments[name] = _weights(draw, shape) if is_factor else draw.array(shape)
    return arguments


def draw_cell_or_layer(draw: Draw, shapes: Shapes, required: str) -> Arguments:
    """An LSTM's tensors. A cell needs the state, and a layer may do without."""
    if len(shapes["x"]) == 2:
        return draw_tensors(draw, shapes, f"{required} h0 c0", "bias")
    return draw_tensors(draw, shapes, required, "bias h0 c0")


def _weights(draw: Draw, shape: Shape) -> Array:
    """Scaled down by a power of two, so that a step does not magnify the errors of the last."""
    with np.errstate(invalid="ignore", over="ignore"):
        values = draw.array(shape).astype(float)
    sizes = sorted(abs(value) for value in values.flat[:99].tolist() if math.isfinite(value))
    terms = min(shape[-2:]) if len(shape) > 1 else 1
    typical = sizes[(len(sizes) - 1) // 2] if sizes else 0
    exponent = math.frexp(typical)[1] + terms.bit_length() - 1
    return draw.lay_out(np.ldexp(values, -max(exponent, 0)))


def draw_lengths(draw: Draw, steps: int, batch: int) -> Arguments:
    if draw.chance():
        return {}
    lengths = [draw.choice(steps, draw.integer(0, steps)) for _ in range(batch)]
    return {"seq_len": draw.lay_out(lengths, draw.choice(INT64, INT32, draw.dtype))}


def draw_clip(draw: Draw, name: str = "cell_clip") -> Arguments:
    return {name: draw.choice(0, 0.625, 1.75)} if draw.chance(0.4) else {}

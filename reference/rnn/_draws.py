"""What the recurrent ops' draws share."""

import math

import numpy as np

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import INT32, INT64
from ndforge.reference.core.operand import Array, Shape
from ndforge.reference.rnn._arguments import Shapes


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

"""Rules and draws for boxes, each four numbers: top, left, bottom and right."""

import numpy as np

from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64
from ndforge.reference.core.operand import Array, Operand, Shape


def count_boxes(boxes: Operand, batch: Shape = ()) -> int:
    if boxes.shape == (0,) and not batch:  # an empty list
        return 0
    if boxes.ndim < 2 or (boxes.shape[:-2], boxes.shape[-1]) != (batch, 4):
        expected = ", ".join(map(str, (*batch, "count", 4)))
        raise ValueError(f"boxes has shape {boxes.shape}; expected ({expected})")
    return boxes.shape[-2]


def draw_boxes(draw: Draw, shape: Shape) -> Array:
    """Mostly upright and inside the image, and often on round numbers."""
    spill = draw.choice(0, 0, 0.3)
    corners = draw.uniform((*shape, 2, 2), -spill, 1 + spill, FLOAT64).astype(float)
    corners = np.sort(corners, -2) if draw.chance(0.7) else corners
    corners = np.round(corners * 4) / 4 if draw.chance(0.3) else corners
    return draw.lay_out(corners.reshape(*shape, 4), draw.dtype if draw.dtype.is_float else FLOAT32)

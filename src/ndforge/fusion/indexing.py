"""Views of traced arrays: each function gives where the array lies in the view, and its shape."""

import math
import operator
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from ndforge.codegen.fusion.graph import FIXED, Placement, Run
from ndforge.reference.core.operand import Shape
from ndforge.reference.core.rules import settle_axis

Viewed: TypeAlias = tuple[Placement, Shape]


def indexed(shape: Shape, index: Any) -> Viewed:
    parts = list(index) if type(index) is tuple else [index]
    if any(isinstance(part, np.ndarray | list | tuple | bool | np.bool_) for part in parts):
        raise TypeError(
            "indexing by an array or a mask cannot be fused; "
            "write np.where(mask, x, 0), or index before the call"
        )
    result = np.broadcast_to(0, shape)[index].shape  # NumPy's own checks
    missing = len(shape) - sum(part is not None and part is not ... for part in parts)
    at = next((k for k, part in enumerate(parts) if part is ...), len(parts))
    parts[at : at + 1] = [slice(None)] * missing
    runs: list[Run] = []
    axis = 0
    for part in parts:
        if type(part) is slice:
            start, _, step = part.indices(shape[len(runs)])
            runs.append(Run(axis, max(start, 0), step if result[axis] > 1 else 1))
        elif part is not None:
            runs.append(Run(None, operator.index(part) % shape[len(runs)], 0))
            continue
        axis += 1
    return tuple(runs), result


def transposed(shape: Shape, axes: Sequence[int] | None) -> Viewed:
    result = np.broadcast_to(0, shape).transpose(axes).shape
    order = [settle_axis(a, len(shape)) for a in axes or range(len(shape))[::-1]]
    return tuple(Run(order.index(axis)) for axis in range(len(shape))), result


def reshaped(shape: Shape, wanted: Any) -> Viewed:
    """Only axes of size 1 may come and go."""
    result = np.broadcast_to(0, math.prod(shape)).reshape(wanted).shape
    if [n for n in shape if n != 1] != [n for n in result if n != 1]:
        raise TypeError(
            f"reshaping {shape} to {result} cannot be fused, only adding and removing axes of "
            "size 1; reshape before the call, or after it"
        )
    long = (axis for axis, n in enumerate(result) if n != 1)
    return tuple(FIXED if n == 1 else Run(next(long)) for n in shape), result

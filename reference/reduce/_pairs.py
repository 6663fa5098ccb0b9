"""What the reductions of two arrays share. The arrays broadcast, and `axis` is of the result."""

import math
from collections.abc import Iterator

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.indexing import lanes, source
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Axes, read_ints
from ndforge.reference.core.rules import Outcome, broadcast_shapes, settle_axes
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.reduce._shared import LEGACY_REDUCTION, adapt_reduction, floats_over


def zipped_lanes(axis: Axes, *tensors: Tensor) -> Iterator[list[tuple[Number, ...]]]:
    """For each result, the elements that meet along its lane."""
    for lane in lanes(broadcast_shapes(*(x.shape for x in tensors)), axis):
        yield [tuple(x[source(i, x.shape)] for x in tensors) for i in lane]


def float_for_pairs(x: Operand, y: Operand, axis: Axes, keepdims: bool) -> Outcome:
    return floats_over([x, y], axis, keepdims)


def two_arrays(draw: Draw) -> Arguments:
    shape = draw.shape()
    x, y = draw.array(shape), draw.array(draw.broadcastable(shape))
    if draw.chance(0.2):
        x, y = y, x
    return {"x": x, "y": y, "axis": draw.axes(len(shape)), "keepdims": draw.chance()}


def _adapt_one_slice(arguments: Arguments) -> None:
    """A y with as many elements as a slice of x is paired with every slice."""
    adapt_reduction(arguments)
    x, y = arguments["x"], arguments["y"]
    if "axis" in arguments and x.size != y.size:
        axes = settle_axes(read_ints(arguments["axis"]), x.ndim)
        shape = [size if axis in axes else 1 for axis, size in enumerate(x.shape)]
        if math.prod(shape) == y.size:
            arguments["y"] = y.reshape(shape)


PAIRS = LEGACY_REDUCTION._replace(inputs="x y axis?", adapt=_adapt_one_slice)

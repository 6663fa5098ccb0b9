"""The distance from a point to a box, by which a nearest-neighbour search prunes its tree."""

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Axes
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.scalar import largest
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.reduce._pairs import zipped_lanes
from ndforge.reference.reduce._shared import floats_over
from ndforge.reference.reduce.distances import length_of


def float_for_boxes(point: Operand, low: Operand, high: Operand, axis: Axes) -> Outcome:
    return floats_over([point, low, high], axis, keepdims=False)


def points_and_boxes(draw: Draw) -> Arguments:
    shape = draw.shape()
    corners = {"low": draw.array(shape), "high": draw.array(shape)}
    return {"point": draw.array(draw.broadcastable(shape)), "axis": draw.axes(len(shape))} | corners


@op(float_for_boxes, points_and_boxes, FLOATS, full_range=True)
def knn_mindistance(
    z: Tensor, /, point: Tensor, low: Tensor, high: Tensor, axis: Axes = None
) -> None:
    """z = sqrt(sum(max(low - point, point - high, 0)^2)) over `axis`

    This is the Euclidean distance to the box with corners `low` and `high`, and 0 inside it. The
    three arrays broadcast. libnd4j counts only the coordinates below `low`, and as (point - 1)^2.

    NumPy: `np.linalg.vector_norm(np.maximum(low - point, point - high).clip(0), axis=axis)`
    PyTorch: `torch.linalg.vector_norm(torch.maximum(low - point, point - high).relu(), 2, axis)` if
        `axis != ()`

    >>> nf.knn_mindistance([-3.0, 0.5, 5.0], 0.0, 1.0)
    array(5.)
    """
    for k, lane in enumerate(zipped_lanes(axis, point, low, high)):
        z.flat[k] = length_of([largest((start - at, at - end, 0)) for at, start, end in lane])

"""Shape inference as an op."""

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import INT64
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Shape
from ndforge.reference.core.parameters import Axes, Ints
from ndforge.reference.core.rules import Outcome, reduced_shape, settle_axes
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.reduce._shared import adapt_reduction


def result_shape(shape: Shape, axis: Axes, keepdims: bool, old_format: bool) -> Shape:
    axes = settle_axes(axis, len(shape))
    sizes = reduced_shape(shape, axes, keepdims)
    ones = (1,) * (2 - len(sizes)) if old_format else ()
    return ones + sizes if 0 in axes else sizes + ones


def sizes_left(shape: Ints, axis: Axes, keepdims: bool, old_format: bool) -> Outcome:
    if not all(0 <= size <= INT64.highest for size in shape):
        raise ValueError(f"shape is {shape}; expected sizes from 0 to {INT64.highest}")
    return Outcome([((len(result_shape(shape, axis, keepdims, old_format)),), INT64)], INT64)


def shape_and_axes(draw: Draw) -> Arguments:
    shape = draw.shape()
    flags = {"keepdims": draw.chance(), "old_format": draw.chance()}
    return {"shape": shape, "axis": draw.axes(len(shape))} | flags


@op(
    sizes_left,
    shape_and_axes,
    (INT64,),
    Libnd4j(inputs="shape axis", b_args="keepdims? old_format?", adapt=adapt_reduction),
)
def evaluate_reduction_shape(
    z: Tensor, /, shape: Ints, axis: Axes = None, keepdims: bool = False, old_format: bool = False
) -> None:
    """z = the shape that reducing an array of `shape` over `axis` gives

    `old_format` makes it up to rank 2: a row if axis 0 was reduced, and otherwise a column.

    NumPy: `np.array(np.broadcast_to(0, shape).sum(axis, keepdims=keepdims).shape, int)`
    PyTorch: none

    >>> nf.evaluate_reduction_shape((5, 3, 4), axis=1)
    array([5, 4])
    """
    for k, size in enumerate(result_shape(shape, axis, keepdims, old_format)):
        z[k] = size

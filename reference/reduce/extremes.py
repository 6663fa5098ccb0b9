"""Largest and smallest elements. NaN beats every number, and the first of equals wins."""

from ndforge.reference.core.dtypes import ALL, FLOATS, INT64, DType
from ndforge.reference.core.indexing import lanes
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Axes
from ndforge.reference.core.rules import Outcome, reduced_shape, require_integer
from ndforge.reference.core.scalar import is_nan, largest, smallest, where
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.reduce._shared import (
    GRADIENT,
    REDUCTION,
    full_lanes,
    gradient,
    selection,
    with_grad,
)


def position(x: Operand, axis: Axes, keepdims: bool, dtype: DType | None) -> Outcome:
    settled = selection(x, axis, keepdims).settled
    dtype = require_integer("dtype", dtype or INT64)
    length = 1
    for a in settled["axis"]:
        length *= x.shape[a]
    if length - 1 > dtype.highest:
        raise ValueError(f"dtype {dtype} cannot hold the positions in a lane of {length} elements")
    return Outcome([(reduced_shape(x.shape, settled["axis"], keepdims), dtype)], x.dtype, settled)


def selection_gradient(x: Operand, grad: Operand, axis: Axes, keepdims: bool) -> Outcome:
    selection(x, axis, keepdims)
    return gradient(x, grad, axis, keepdims)


def first_position(values: list[Number], extreme: Number) -> Number:
    """Where `extreme` first occurs. Going backwards, each earlier match replaces a later one."""
    found = 0
    for at in reversed(range(len(values))):
        found = where((values[at] == extreme) | is_nan(values[at]), at, found)
    return found


@op(selection, full_lanes, ALL, REDUCTION)
def reduce_max(z: Tensor, /, x: Tensor, axis: Axes = None, keepdims: bool = False) -> None:
    """z = max(x) over `axis`. An empty lane is an error.

    NumPy: `np.max(x, axis, keepdims=keepdims)`
    PyTorch: `torch.amax(x, axis, keepdims)` if `axis != ()`

    >>> nf.reduce_max([[2.0, 9.0], [np.nan, 1.0]], axis=1)
    array([ 9., nan])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = largest(x[i] for i in lane)


@op(selection_gradient, with_grad(full_lanes), FLOATS, GRADIENT)
def reduce_max_bp(
    grad_x: Tensor, /, x: Tensor, grad: Tensor, axis: Axes = None, keepdims: bool = False
) -> None:
    """Gradient of the maximum: the first maximum, or the first NaN, gets all of grad.

    PyTorch: autograd. Equal maxima share grad evenly.

    >>> nf.reduce_max_bp([7.0, 1.0, 7.0], 6.0)
    array([6., 0., 0.])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        values = [x[i] for i in lane]
        winner = first_position(values, largest(values))
        for at, i in enumerate(lane):
            grad_x[i] = where(winner == at, grad.flat[k], 0)


@op(selection, full_lanes, ALL, REDUCTION)
def reduce_min(z: Tensor, /, x: Tensor, axis: Axes = None, keepdims: bool = False) -> None:
    """z = min(x) over `axis`. An empty lane is an error.

    NumPy: `np.min(x, axis, keepdims=keepdims)`
    PyTorch: `torch.amin(x, axis, keepdims)` if `axis != ()`

    >>> nf.reduce_min([[2, 9], [4, 1]], axis=0)
    array([2, 1])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = smallest(x[i] for i in lane)


@op(selection_gradient, with_grad(full_lanes), FLOATS, GRADIENT)
def reduce_min_bp(
    grad_x: Tensor, /, x: Tensor, grad: Tensor, axis: Axes = None, keepdims: bool = False
) -> None:
    """Gradient of the minimum: the first minimum, or the first NaN, gets all of grad.

    PyTorch: autograd. Equal minima share grad evenly.

    >>> nf.reduce_min_bp([7.0, 1.0, 1.0], 6.0)
    array([0., 6., 0.])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        values = [x[i] for i in lane]
        winner = first_position(values, smallest(values))
        for at, i in enumerate(lane):
            grad_x[i] = where(winner == at, grad.flat[k], 0)


@op(position, full_lanes, ALL, REDUCTION._replace(t_args="", d_args="dtype?"))
def argmax(
    z: Tensor,
    /,
    x: Tensor,
    axis: Axes = None,
    keepdims: bool = False,
    *,
    dtype: DType | None = None,
) -> None:
    """z = the position of the first maximum, or of the first NaN, over `axis`

    Over several axes, positions count through the lane in C order. They are int64 by default.

    NumPy: `np.argmax(x, axis, keepdims=keepdims)`. It takes one axis, or all.
    PyTorch: `torch.argmax(x, axis, keepdims)`. It takes one axis, or all.

    >>> nf.argmax([[0, 7, 1], [7, 2, 3]])
    array(1)
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        values = [x[i] for i in lane]
        z.flat[k] = first_position(values, largest(values))

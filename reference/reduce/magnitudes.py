"""Reductions of |x|.

The lowest signed integer has the largest magnitude, though its dtype can only hold that wrapped.
"""

from ndforge.reference.core.dtypes import FLOATS, NUMBERS, DType
from ndforge.reference.core.indexing import lanes
from ndforge.reference.core.op import op
from ndforge.reference.core.parameters import Axes
from ndforge.reference.core.scalar import largest, quotient, smallest, total
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.reduce._shared import (
    LEGACY_REDUCTION,
    array_and_axes,
    full_lanes,
    selection,
    statistic,
)
from ndforge.reference.reduce.extremes import POSITION, first_position, position


@op(selection, full_lanes, NUMBERS, LEGACY_REDUCTION)
def reduce_amax(z: Tensor, /, x: Tensor, axis: Axes = None, keepdims: bool = False) -> None:
    """z = max(|x|) over `axis`, in the dtype of x. An empty lane is an error.

    NumPy: `np.abs(x).max(axis, keepdims=keepdims)`. `np.amax` takes no magnitudes.
    PyTorch: `torch.abs(x).amax(axis, keepdims)` if `axis != ()`

    >>> nf.reduce_amax([3, -4, 1])
    array(4)
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = largest(abs(x[i]) for i in lane)


@op(selection, full_lanes, NUMBERS, LEGACY_REDUCTION)
def reduce_amin(z: Tensor, /, x: Tensor, axis: Axes = None, keepdims: bool = False) -> None:
    """z = min(|x|) over `axis`, in the dtype of x. An empty lane is an error.

    NumPy: `np.abs(x).min(axis, keepdims=keepdims)`. `np.amin` takes no magnitudes.
    PyTorch: `torch.abs(x).amin(axis, keepdims)` if `axis != ()`

    >>> nf.reduce_amin([3, -4, -1])
    array(1)
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = smallest(abs(x[i]) for i in lane)


@op(statistic, array_and_axes, FLOATS, LEGACY_REDUCTION, full_range=True)
def reduce_amean(
    z: Tensor,
    /,
    x: Tensor,
    axis: Axes = None,
    keepdims: bool = False,
    *,
    dtype: DType | None = None,
) -> None:
    """z = sum(|x|) / n over `axis`, or NaN where n is 0.

    NumPy: `np.abs(x).mean(axis, keepdims=keepdims)`
    PyTorch: `torch.abs(x).mean(axis, keepdims)` if `axis != ()`

    >>> nf.reduce_amean([3, -4])
    array(3.5)
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = quotient(total(abs(x[i]) for i in lane), len(lane))


@op(position, full_lanes, NUMBERS, POSITION)
def argamax(
    z: Tensor,
    /,
    x: Tensor,
    axis: Axes = None,
    keepdims: bool = False,
    *,
    dtype: DType | None = None,
) -> None:
    """z = the position of the first largest magnitude, or of the first NaN, over `axis`

    Over several axes, positions count through the lane in C order. They are int64 by default.

    NumPy: `np.argmax(np.abs(x), axis, keepdims=keepdims)`. It takes one axis, or all.
    PyTorch: `torch.argmax(x.abs(), axis, keepdims)`. It takes one axis, or all.

    >>> nf.argamax([3, -4, 4])
    array(1)
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        magnitudes = [abs(x[i]) for i in lane]
        z.flat[k] = first_position(magnitudes, largest(magnitudes))


@op(position, full_lanes, NUMBERS, POSITION)
def argamin(
    z: Tensor,
    /,
    x: Tensor,
    axis: Axes = None,
    keepdims: bool = False,
    *,
    dtype: DType | None = None,
) -> None:
    """z = the position of the first smallest magnitude, or of the first NaN, over `axis`

    Over several axes, positions count through the lane in C order. They are int64 by default.

    NumPy: `np.argmin(np.abs(x), axis, keepdims=keepdims)`. It takes one axis, or all.
    PyTorch: `torch.argmin(x.abs(), axis, keepdims)`. It takes one axis, or all.

    >>> nf.argamin([-4, 3, -3])
    array(1)
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        magnitudes = [abs(x[i]) for i in lane]
        z.flat[k] = first_position(magnitudes, smallest(magnitudes))

"""The largest value and the mean of each window of an image, and their gradients."""

import math
from collections import defaultdict

from ndforge.reference.core.dtypes import FLOATS, NUMBERS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.parameters import Ints
from ndforge.reference.core.scalar import is_nan, largest, quotient, total, where
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.pool._draws import image, with_divisor
from ndforge.reference.pool._libnd4j import convention
from ndforge.reference.pool._rules import averaged, averaged_gradient, pooled, pooled_gradient
from ndforge.reference.pool._windows import Format2d, Padding, windows


@op(pooled, image, NUMBERS, convention("MaxPool2D MaxPool maxpool", "unused?"))
def maxpool2d(
    z: Tensor,
    /,
    x: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format2d = "NCHW",
) -> None:
    """z = the largest value in each window of each channel, or NaN if it holds one

    Along the height and the width, window i has the cells i * stride - padding + j * dilation for
    j < kernel_size, less those outside the image. Each of these arguments is one integer or a pair.
    `stride` is `kernel_size` by default. A window with no cells gives -inf, or the lowest integer.

    With padding="same", an axis of n cells has ceil(n / stride) windows, and an odd cell of padding
    goes at the end. That padding is never negative, as it can be in libnd4j. "causal" has as many
    windows, with all the padding in front.

    NumPy: none
    PyTorch: `F.max_pool2d(x, kernel_size, stride, padding, dilation)`. It has no "same", and pads
        by at most half a window.

    >>> nf.maxpool2d([[[[1, 5, 2, 0], [3, 4, 8, 6]]]], kernel_size=2)
    array([[[[5, 8]]]])
    """
    for i, cells in windows(x.shape, z.shape, kernel_size, stride, padding, dilation, data_format):
        z[i] = largest(x[cell] for cell in cells)


@op(pooled_gradient, with_grad(maxpool2d), FLOATS, convention("MaxPool2D_bp MaxPool_bp", "unused?"))
def maxpool2d_bp(
    grad_x: Tensor,
    /,
    x: Tensor,
    grad: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format2d = "NCHW",
) -> None:
    """Gradient of maxpool2d: each window's grad goes to its first largest value, or first NaN

    Cells count row by row. One that wins several windows gets the sum.

    >>> nf.maxpool2d_bp([[[[1.0, 7.0, 7.0, 2.0]]]], [[[[10.0, 20.0, 40.0]]]], (1, 2), stride=1)
    array([[[[ 0., 30., 40.,  0.]]]])
    """
    shares = defaultdict(list)
    geometry = kernel_size, stride, padding, dilation, data_format
    for i, cells in windows(x.shape, grad.shape, *geometry):
        peak = largest(x[cell] for cell in cells)
        unclaimed = grad[i]
        for cell in cells:
            is_peak = (x[cell] == peak) | is_nan(x[cell])
            shares[cell].append(where(is_peak, unclaimed, 0))
            unclaimed = where(is_peak, 0, unclaimed)
    for cell in indices(x.shape):
        grad_x[cell] = total(shares[cell])


@op(averaged, with_divisor(image), FLOATS, convention("AvgPool2D AvgPool avgpool", "divisor_mode"))
def avgpool2d(
    z: Tensor,
    /,
    x: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format2d = "NCHW",
    count_include_pad: bool = True,
    divisor_override: int | None = None,
) -> None:
    """z = the mean of each window of each channel

    The windows are those of maxpool2d. Padding counts as zeros, as in PyTorch. With
    count_include_pad=False it does not count, as in TensorFlow, and a window with no cells gives
    NaN. `divisor_override` replaces the count, so 1 gives sums.

    NumPy: none
    PyTorch: `F.avg_pool2d(x, kernel_size, stride, padding, False, count_include_pad,
        divisor_override)`. It has no dilation, and pads by at most half a window.

    >>> nf.avgpool2d([[[[2.0, 4.0, 9.0]]]], (1, 2), padding="same", count_include_pad=False)
    array([[[[3., 9.]]]])
    """
    for i, cells in windows(x.shape, z.shape, kernel_size, stride, padding, dilation, data_format):
        count = math.prod(kernel_size) if count_include_pad else len(cells)
        z[i] = quotient(total(x[cell] for cell in cells), divisor_override or count)


@op(averaged_gradient, with_grad(avgpool2d), FLOATS, convention("", "divisor_mode"))
def avgpool2d_bp(
    grad_x: Tensor,
    /,
    x: Tensor,
    grad: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format2d = "NCHW",
    count_include_pad: bool = True,
    divisor_override: int | None = None,
) -> None:
    """Gradient of avgpool2d: a cell gets grad / count from every window that it is in

    >>> nf.avgpool2d_bp(np.ones((1, 1, 1, 3)), [[[[2.0, 8.0]]]], (1, 2), stride=1)
    array([[[[1., 5., 4.]]]])
    """
    shares = defaultdict(list)
    geometry = kernel_size, stride, padding, dilation, data_format
    for i, cells in windows(x.shape, grad.shape, *geometry):
        count = math.prod(kernel_size) if count_include_pad else len(cells)
        for cell in cells:
            shares[cell].append(grad[i] / (divisor_override or count))
    for cell in indices(x.shape):
        grad_x[cell] = total(shares[cell])

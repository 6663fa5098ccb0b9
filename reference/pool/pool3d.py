"""Pooling of volumes. The loops for images serve any number of spatial axes."""

from ndforge.reference.core.convention import Libnd4j
from ndforge.reference.core.dtypes import FLOATS, NUMBERS
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.parameters import Ints
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.pool._draws import volume, with_divisor
from ndforge.reference.pool._libnd4j import convention
from ndforge.reference.pool._rules import (
    averaged,
    averaged_volume_gradient,
    pooled,
    pooled_volume_gradient,
)
from ndforge.reference.pool._windows import Format3d, Padding
from ndforge.reference.pool.pool2d import avgpool2d, avgpool2d_bp, maxpool2d, maxpool2d_bp


def _gradient_convention(extra: str) -> Libnd4j:
    return convention("", extra, "DHW", strict=False)._replace(dtypes_of="grad")


@op(pooled, volume, NUMBERS, convention("", "unused?", "DHW"))
def maxpool3dnew(
    z: Tensor,
    /,
    x: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format3d = "NCDHW",
) -> None:
    """z = the largest value in each window of each channel of a volume, or NaN if it holds one

    As maxpool2d, with one integer or three for each argument of the windows.

    NumPy: none
    PyTorch: `F.max_pool3d(x, kernel_size, stride, padding, dilation)`. It has no "same", and pads
        by at most half a window.
    TensorFlow: `tf.nn.max_pool3d(tf.cast(x, "float32"), kernel_size, kernel_size, "SAME")` if
        `padding == "same" and data_format == "NDHWC"`

    >>> nf.maxpool3dnew(np.arange(16).reshape(1, 1, 2, 2, 4), kernel_size=2)
    array([[[[[13, 15]]]]])
    """
    maxpool2d.loops(z, x, kernel_size, stride, padding, dilation, data_format)


@op(pooled_volume_gradient, with_grad(maxpool3dnew), FLOATS, _gradient_convention("unused?"))
def maxpool3dnew_bp(
    grad_x: Tensor,
    /,
    x: Tensor,
    grad: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format3d = "NCDHW",
    strict: bool = True,
) -> None:
    """Gradient of maxpool3dnew: each window's grad goes to its first largest value, or first NaN

    Unless `strict`, which libnd4j is not, grad may have more or fewer windows than the result.

    >>> x = np.reshape([1.0, 7.0, 7.0, 2.0], (1, 1, 2, 1, 2))
    >>> nf.maxpool3dnew_bp(x, [[[[[5.0]]]]], (2, 1, 2)).ravel()
    array([0., 5., 0., 0.])
    """
    maxpool2d_bp.loops(grad_x, x, grad, kernel_size, stride, padding, dilation, data_format)


@op(averaged, with_divisor(volume), FLOATS, convention("", "divisor_mode", "DHW"))
def avgpool3dnew(
    z: Tensor,
    /,
    x: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format3d = "NCDHW",
    count_include_pad: bool = True,
    divisor_override: int | None = None,
) -> None:
    """z = the mean of each window of each channel of a volume

    As avgpool2d, with one integer or three for each argument of the windows.

    NumPy: none
    PyTorch: `F.avg_pool3d(x, kernel_size, stride, padding, False, count_include_pad,
        divisor_override)`. It has no dilation, and pads by at most half a window.

    >>> nf.avgpool3dnew(np.arange(16).reshape(1, 1, 2, 2, 4), kernel_size=2)
    array([[[[[6.5, 8.5]]]]])
    """
    geometry = kernel_size, stride, padding, dilation, data_format
    avgpool2d.loops(z, x, *geometry, count_include_pad, divisor_override)


@op(
    averaged_volume_gradient,
    with_grad(avgpool3dnew),
    FLOATS,
    _gradient_convention("divisor_mode"),
)
def avgpool3dnew_bp(
    grad_x: Tensor,
    /,
    x: Tensor,
    grad: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format3d = "NCDHW",
    count_include_pad: bool = True,
    divisor_override: int | None = None,
    strict: bool = True,
) -> None:
    """Gradient of avgpool3dnew: a cell gets grad / count from every window that it is in

    `strict` is as for maxpool3dnew_bp.

    >>> nf.avgpool3dnew_bp(np.ones((1, 1, 2, 1, 2)), [[[[[8.0]]]]], (2, 1, 2)).ravel()
    array([2., 2., 2., 2.])
    """
    geometry = kernel_size, stride, padding, dilation, data_format
    avgpool2d_bp.loops(grad_x, x, grad, *geometry, count_include_pad, divisor_override)

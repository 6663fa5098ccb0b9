"""Convolutions in one, two and three dimensions."""

from ndforge.reference.conv._draws import image_and_kernel, image_and_matrix
from ndforge.reference.conv._geometry import Weights1d, Weights2d, Weights3d
from ndforge.reference.conv._libnd4j import POINTWISE, convention
from ndforge.reference.conv._rules import convolved, mixed
from ndforge.reference.conv._sums import ONE_TAP, Convolution
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.op import op
from ndforge.reference.core.parameters import Ints
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.pool._windows import Format1d, Format2d, Format3d, Padding


@op(convolved, image_and_kernel("W"), FLOATS, convention("W"))
def conv1d(
    z: Tensor,
    /,
    x: Tensor,
    w: Tensor,
    bias: Tensor | None = None,
    stride: Ints = (1,),
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format1d = "NCW",
    weights_format: Weights1d = "OIW",
) -> None:
    """z[n, o, p] = bias[o] + sum of x[n, i, p stride - padding + t dilation] w[o, i, t]

    This is conv2d along one axis. With padding="causal", no result depends on a later cell.

    NumPy: none
    PyTorch: `F.conv1d(x, w, bias, stride, padding, dilation)` if `x.size`. It has no "causal", and
        "same" only with stride 1.
    TensorFlow: `tf.nn.conv1d(x, w, stride, "SAME")` if `padding == "same" and
        (data_format, weights_format) == ("NWC", "WIO")`

    >>> nf.conv1d([[[1.0, 2.0, 4.0, 8.0]]], [[[-1.0, 1.0]]], padding="causal")
    array([[[1., 1., 2., 4.]]])
    """
    Convolution(x, w, z, stride, padding, dilation, data_format, weights_format).make_result(bias)


@op(convolved, image_and_kernel("HW"), FLOATS, convention("HW"))
def conv2d(
    z: Tensor,
    /,
    x: Tensor,
    w: Tensor,
    bias: Tensor | None = None,
    stride: Ints = (1,),
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format2d = "NCHW",
    weights_format: Weights2d = "OIHW",
) -> None:
    """z[n, o, p] = bias[o] + sum of x[n, i, p stride - padding + t dilation] w[o, i, t]

    p is a pixel and t a tap of the kernel, which is not flipped. `stride`, `padding` and `dilation`
    are each one integer or a pair. The formats name the axes of x and z, and of w, whose O and I
    are the output and input channels. "NHWC" with "HWIO" is the fastest.

    With padding="same", an axis of n cells has ceil(n / stride) windows, and an odd cell of padding
    goes at the end; it is never negative, as it can be in libnd4j. "causal" has as many windows,
    with all the padding in front. Padding adds no term, so it makes no NaN of an infinite weight.

    NumPy: none
    PyTorch: `F.conv2d(x, w, bias, stride, padding, dilation)` if `x.size`. It has no "causal", and
        "same" only with stride 1.
    TensorFlow: `tf.nn.conv2d(x, w, stride, "SAME")` if `padding == "same" and
        (data_format, weights_format) == ("NHWC", "HWIO")`

    >>> x = np.arange(9.0).reshape(1, 1, 3, 3)
    >>> nf.conv2d(x, np.ones((1, 1, 2, 2)), bias=[100.0])
    array([[[[108., 112.],
             [120., 124.]]]])
    """
    Convolution(x, w, z, stride, padding, dilation, data_format, weights_format).make_result(bias)


@op(convolved, image_and_kernel("DHW"), FLOATS, convention("DHW"))
def conv3dnew(
    z: Tensor,
    /,
    x: Tensor,
    w: Tensor,
    bias: Tensor | None = None,
    stride: Ints = (1,),
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format3d = "NCDHW",
    weights_format: Weights3d = "OIDHW",
) -> None:
    """z[n, o, p] = bias[o] + sum of x[n, i, p stride - padding + t dilation] w[o, i, t]

    This is conv2d with a depth, a height and a width.

    NumPy: none
    PyTorch: `F.conv3d(x, w, bias, stride, padding, dilation)` if `x.size`. It has no "causal", and
        "same" only with stride 1.

    >>> nf.conv3dnew(np.ones((1, 2, 2, 2, 3)), np.ones((1, 2, 2, 2, 2)))
    array([[[[[16., 16.]]]]])
    """
    Convolution(x, w, z, stride, padding, dilation, data_format, weights_format).make_result(bias)


@op(mixed, image_and_matrix, FLOATS, POINTWISE)
def pointwise_conv2d(
    z: Tensor,
    /,
    x: Tensor,
    w: Tensor,
    bias: Tensor | None = None,
    data_format: Format2d = "NCHW",
    weights_format: Weights2d = "OIHW",
) -> None:
    """z[n, o, p] = bias[o] + sum over i of x[n, i, p] w[o, i]: conv2d with a 1x1 kernel

    NumPy: `np.einsum("nihw,oi->nohw", x, w[:, :, 0, 0], optimize=True)`
    PyTorch: `F.conv2d(x, w, bias)` if `x.size`

    >>> pixels, grey = [[[[1.0, 2.0, 6.0], [4.0, 4.0, 4.0]]]], [[[[0.25], [0.5], [0.25]]]]
    >>> nf.pointwise_conv2d(pixels, grey, data_format="NHWC", weights_format="HWIO")
    array([[[[2.75],
             [4.  ]]]])
    """
    Convolution(x, w, z, *ONE_TAP, data_format, weights_format).make_result(bias)

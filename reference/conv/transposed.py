"""Transposed convolutions, which spread each pixel over a window, and their gradients."""

from typing import Literal, TypeAlias

from ndforge.reference.conv._draws import image_to_spread
from ndforge.reference.conv._libnd4j import convention, gradient_convention
from ndforge.reference.conv._rules import spread, spread_gradients
from ndforge.reference.conv._sums import Convolution, transposed_gradients
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.parameters import Ints
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.pool._windows import Format2d, Format3d, Padding

Transposed2d: TypeAlias = Literal["HWOI", "IOHW", "IHWO"]
Transposed3d: TypeAlias = Literal["DHWOI", "IODHW", "IDHWO"]


@op(spread, image_to_spread("HW"), FLOATS, convention("HW", "IO"))
def deconv2d(
    z: Tensor,
    /,
    x: Tensor,
    w: Tensor,
    bias: Tensor | None = None,
    stride: Ints = (1,),
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format2d = "NCHW",
    weights_format: Transposed2d = "IOHW",
    output_padding: Ints = (0,),
) -> None:
    """z[n, o, p stride - padding + t dilation] = bias[o] + the sum of such x[n, i, p] w[i, o, t]

    Each pixel p of x adds a copy of the kernel to z, as in the gradient of the conv2d that has the
    same arguments. An axis of n cells grows to (n - 1) stride + (taps - 1) dilation + 1, less
    `padding` at each end; with "same" or "causal", to n stride. `output_padding` adds cells at the
    far end. In `weights_format`, I is the channels of x and O those of z.

    NumPy: none
    PyTorch: `F.conv_transpose2d(x, w, bias, stride, padding, output_padding, 1, dilation)`

    >>> nf.deconv2d([[[[1.0, 10.0]]]], [[[[1.0, 2.0, 3.0]]]], stride=2)
    array([[[[ 1.,  2., 13., 20., 30.]]]])
    """
    window = stride, padding, dilation, data_format, weights_format
    Convolution(z, w, x, *window, channels="IO").make_image(bias)


@op(spread, image_to_spread("DHW"), FLOATS, convention("DHW", "IO"))
def deconv3d(
    z: Tensor,
    /,
    x: Tensor,
    w: Tensor,
    bias: Tensor | None = None,
    stride: Ints = (1,),
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format3d = "NCDHW",
    weights_format: Transposed3d = "IODHW",
    output_padding: Ints = (0,),
) -> None:
    """z[n, o, p stride - padding + t dilation] = bias[o] + the sum of such x[n, i, p] w[i, o, t]

    This is deconv2d with a depth, a height and a width.

    NumPy: none
    PyTorch: `F.conv_transpose3d(x, w, bias, stride, padding, output_padding, 1, dilation)`

    >>> nf.deconv3d(np.ones((1, 4, 3, 3, 3)), np.ones((4, 2, 2, 2, 2)), stride=2).shape
    (1, 2, 6, 6, 6)
    """
    window = stride, padding, dilation, data_format, weights_format
    Convolution(z, w, x, *window, channels="IO").make_image(bias)


@op(spread_gradients, with_grad(deconv2d), FLOATS, gradient_convention("HW", "IO"))
def deconv2d_bp(
    grad_x: Tensor,
    grad_w: Tensor,
    grad_bias: Tensor | None,
    /,
    x: Tensor,
    w: Tensor,
    grad: Tensor,
    bias: Tensor | None = None,
    stride: Ints = (1,),
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format2d = "NCHW",
    weights_format: Transposed2d = "IOHW",
    output_padding: Ints = (0,),
) -> None:
    """Gradients of deconv2d: of x, which is a conv2d of grad, of w, and of any bias

    >>> nf.deconv2d_bp([[[[1.0, 10.0]]]], [[[[1.0, 2.0]]]], [[[[1.0, 0.0, 3.0]]]])
    (array([[[[1., 6.]]]]), array([[[[ 1., 30.]]]]))
    """
    window = stride, padding, dilation, data_format, weights_format
    transposed_gradients((grad_x, grad_w, grad_bias), x, w, grad, window)


@op(spread_gradients, with_grad(deconv3d), FLOATS, gradient_convention("DHW", "IO"))
def deconv3d_bp(
    grad_x: Tensor,
    grad_w: Tensor,
    grad_bias: Tensor | None,
    /,
    x: Tensor,
    w: Tensor,
    grad: Tensor,
    bias: Tensor | None = None,
    stride: Ints = (1,),
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format3d = "NCDHW",
    weights_format: Transposed3d = "IODHW",
    output_padding: Ints = (0,),
) -> None:
    """Gradients of deconv3d: of x, which is a conv3dnew of grad, of w, and of any bias

    >>> nf.deconv3d_bp([[[[[1.0, 10.0]]]]], [[[[[1.0, 2.0]]]]], [[[[[1.0, 0.0, 3.0]]]]])
    (array([[[[[1., 6.]]]]]), array([[[[[ 1., 30.]]]]]))
    """
    window = stride, padding, dilation, data_format, weights_format
    transposed_gradients((grad_x, grad_w, grad_bias), x, w, grad, window)

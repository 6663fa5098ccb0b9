"""The gradients of convolutions."""

from ndforge.reference.conv._geometry import Weights1d, Weights2d, Weights3d
from ndforge.reference.conv._libnd4j import convention, gradient_convention
from ndforge.reference.conv._rules import convolved_gradients, input_of_shape
from ndforge.reference.conv._sums import Convolution, convolution_gradients
from ndforge.reference.conv.dense import conv1d, conv2d, conv3dnew
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.parameters import Ints
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.pool._windows import Format1d, Format2d, Format3d, Padding


@op(convolved_gradients, with_grad(conv1d), FLOATS, gradient_convention("W"))
def conv1d_bp(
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
    data_format: Format1d = "NCW",
    weights_format: Weights1d = "OIW",
) -> None:
    """Gradients of conv1d: of x, of w, and of the bias if there is one

    >>> nf.conv1d_bp([[[1.0, 2.0, 4.0]]], [[[-1.0, 1.0]]], grad=[[[1.0, 10.0]]])
    (array([[[-1., -9., 10.]]]), array([[[21., 42.]]]))
    """
    window = stride, padding, dilation, data_format, weights_format
    convolution_gradients((grad_x, grad_w, grad_bias), x, w, grad, window)


@op(convolved_gradients, with_grad(conv2d), FLOATS, gradient_convention("HW"))
def conv2d_bp(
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
    weights_format: Weights2d = "OIHW",
) -> None:
    """Gradients of conv2d: of x, of w, and of the bias if there is one

    Each product x[cell] w[tap] in z[place] gives grad[place] w[tap] to the cell, and grad[place]
    x[cell] to the tap. The bias gets the sum of grad over each channel.

    >>> nf.conv2d_bp([[[[1.0, 2.0, 4.0]]]], [[[[-1.0, 1.0]]]], [[[[1.0, 10.0]]]], bias=[0.0])
    (array([[[[-1., -9., 10.]]]]), array([[[[21., 42.]]]]), array([11.]))
    """
    window = stride, padding, dilation, data_format, weights_format
    convolution_gradients((grad_x, grad_w, grad_bias), x, w, grad, window)


@op(convolved_gradients, with_grad(conv3dnew), FLOATS, gradient_convention("DHW"))
def conv3dnew_bp(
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
    weights_format: Weights3d = "OIDHW",
) -> None:
    """Gradients of conv3dnew: of x, of w, and of the bias if there is one

    >>> x, w = np.ones((1, 1, 1, 1, 3)), np.ones((1, 1, 1, 1, 2))
    >>> nf.conv3dnew_bp(x, w, grad=[[[[[1.0, 10.0]]]]])
    (array([[[[[ 1., 11., 10.]]]]]), array([[[[[11., 11.]]]]]))
    """
    window = stride, padding, dilation, data_format, weights_format
    convolution_gradients((grad_x, grad_w, grad_bias), x, w, grad, window)


def shape_kernel_and_grad(draw: Draw) -> Arguments:
    given = with_grad(conv2d)(draw)
    del given["bias"]
    return {"x_shape": given.pop("x").shape} | given


@op(input_of_shape, shape_kernel_and_grad, FLOATS, convention("HW", inputs="x_shape w grad"))
def conv2d_input_bp(
    grad_x: Tensor,
    /,
    x_shape: Ints,
    w: Tensor,
    grad: Tensor,
    stride: Ints = (1,),
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format2d = "NCHW",
    weights_format: Weights2d = "OIHW",
) -> None:
    """Gradient of conv2d with respect to x alone, which needs only its shape

    NumPy: none
    PyTorch: `torch.nn.grad.conv2d_input(x_shape, w, grad, stride, padding, dilation)`

    >>> nf.conv2d_input_bp((1, 1, 1, 3), [[[[-1.0, 1.0]]]], [[[[1.0, 10.0]]]])
    array([[[[-1., -9., 10.]]]])
    """
    window = stride, padding, dilation, data_format, weights_format
    Convolution(grad_x, w, grad, *window).make_image()


@op(input_of_shape, shape_kernel_and_grad, FLOATS, convention("HW", inputs="x_shape w grad"))
def deconv2d_tf(
    grad_x: Tensor,
    /,
    x_shape: Ints,
    w: Tensor,
    grad: Tensor,
    stride: Ints = (1,),
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format2d = "NHWC",
    weights_format: Weights2d = "HWIO",
) -> None:
    """TensorFlow's transposed convolution: conv2d_input_bp, with TensorFlow's layouts by default

    `grad` is the image to spread out, and `x_shape` the shape of the result. w is laid out as for
    the conv2d that goes the other way, so its axis O meets the channels of `grad`.

    NumPy: none
    PyTorch: `torch.nn.grad.conv2d_input(x_shape, w, grad, stride, padding, dilation)` if
        `(data_format, weights_format) == ("NCHW", "OIHW")`
    TensorFlow: `tf.nn.conv2d_transpose(grad, w, x_shape, stride, "SAME")` if `padding == "same"`

    >>> small, w = np.reshape([1.0, 10.0], (1, 1, 2, 1)), np.reshape([1.0, 2.0], (1, 2, 1, 1))
    >>> nf.deconv2d_tf((1, 1, 4, 1), w, small, stride=2).ravel()
    array([ 1.,  2., 10., 20.])
    """
    window = stride, padding, dilation, data_format, weights_format
    Convolution(grad_x, w, grad, *window).make_image()

"""A depthwise convolution and then a pointwise one, and their gradients."""

from typing import Any

from ndforge.reference.conv._geometry import Weights2d, laid_out, require_channels, sizes_of
from ndforge.reference.conv._libnd4j import convention
from ndforge.reference.conv._rules import require_bias, require_one_tap
from ndforge.reference.conv._sums import ONE_TAP, Convolution, convolution_gradients
from ndforge.reference.conv.depthwise import (
    depthwise_conv2d,
    depthwise_conv2d_bp,
    image_and_filters,
    place_filters,
)
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import replaced
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Ints
from ndforge.reference.core.rules import Outcome, float_type, require_shape, shaped_like
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.pool._windows import Format2d, Padding


def with_channels(shape: Shape, channels: int, data_format: str) -> Shape:
    return replaced(shape, data_format.index("C"), channels)


def separated(
    x: Operand,
    w_depth: Operand,
    w_point: Operand | None,
    bias: Operand | None,
    stride: Shape,
    padding: Any,
    dilation: Shape,
    data_format: str,
    weights_format: str,
) -> Outcome:
    window = stride, padding, dilation, data_format, weights_format
    shape, settled = place_filters(x.shape, w_depth.shape, *window, name="w_depth")
    channels = shape[data_format.index("C")]
    if w_point is not None:
        require_one_tap("w_point", w_point, weights_format)
        require_channels("w_point", w_point.shape, weights_format, "I", channels)
        channels = w_point.shape[weights_format.index("O")]
    require_bias(bias, channels)
    dtype = float_type(x, w_depth, w_point, bias)
    return Outcome([(with_channels(shape, channels, data_format), dtype)], dtype, settled)


def separated_gradients(
    x: Operand,
    w_depth: Operand,
    grad: Operand,
    w_point: Operand | None,
    bias: Operand | None,
    stride: Shape,
    padding: Any,
    dilation: Shape,
    data_format: str,
    weights_format: str,
) -> Outcome:
    inputs = x, w_depth, w_point, bias
    forward = separated(*inputs, stride, padding, dilation, data_format, weights_format)
    ((shape, _),) = filter(None, forward.outputs)
    require_shape("grad", grad, shape)
    dtype = float_type(grad, *inputs)
    return Outcome(shaped_like(dtype, *inputs), dtype, forward.settled)


def image_and_two_kernels(draw: Draw) -> Arguments:
    given = image_and_filters(draw)
    given["w_depth"] = given.pop("w")
    if draw.chance(0.8):
        layout, filters = given["weights_format"], draw.size(5, empty=True)
        outputs, inputs, *_ = sizes_of("w_depth", given["w_depth"].shape, layout, "OI")
        given["w_point"] = draw.array(laid_out((filters, outputs * inputs, 1, 1), layout, "OI"))
        given["bias"] = draw.array((filters,)) if draw.chance() else None
    return given


def _convention(inputs: str) -> Libnd4j:
    shared = convention("HW", inputs=inputs, weights="w_depth")

    def adapt(arguments: Arguments) -> None:
        """A lone optional input is the bias, unless it has the rank of a kernel."""
        if "bias" not in arguments and "w_point" in arguments and arguments["w_point"].ndim != 4:
            arguments["bias"] = arguments.pop("w_point")
        assert shared.adapt
        shared.adapt(arguments)

    return shared._replace(adapt=adapt)


def _between(result: Tensor, w_point: Tensor, data_format: str, weights_format: str) -> Tensor:
    """Room for the image between the two steps, or for its gradient."""
    channels = w_point.shape[weights_format.index("I")]
    return Tensor(with_channels(result.shape, channels, data_format), result.dtype)


@op(separated, image_and_two_kernels, FLOATS, _convention("x w_depth w_point? bias?"))
def sconv2d(
    z: Tensor,
    /,
    x: Tensor,
    w_depth: Tensor,
    w_point: Tensor | None = None,
    bias: Tensor | None = None,
    stride: Ints = (1,),
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format2d = "NCHW",
    weights_format: Weights2d = "OIHW",
) -> None:
    """z = pointwise_conv2d(depthwise_conv2d(x, w_depth), w_point, bias): a separable convolution

    `stride`, `padding` and `dilation` are the depthwise step's. Without `w_point`, that step adds
    the bias and is all there is. The image between the two is not rounded to a 16-bit dtype.
    libnd4j skips the pointwise step where x has one channel.

    NumPy: none
    PyTorch: `F.conv2d(F.conv2d(x, w_depth.transpose(0, 1).reshape(-1, 1, *w_depth.shape[2:]), None,
        stride, padding, dilation, x.shape[1]), w_point, bias)` if `x.size and w_point is not None`

    >>> x, w_depth = [[[[1, 2, 3]], [[4, 6, 9]]]], [[[[1, 1]], [[-1, 1]]]]
    >>> nf.sconv2d(x, w_depth, w_point=[[[[10]], [[1]]]])
    array([[[[32., 53.]]]])
    """
    formats = data_format, weights_format
    if w_point is None:
        depthwise_conv2d.loops(z, x, w_depth, bias, stride, padding, dilation, *formats)
        return
    filtered = _between(z, w_point, *formats)
    depthwise_conv2d.loops(filtered, x, w_depth, None, stride, padding, dilation, *formats)
    Convolution(filtered, w_point, z, *ONE_TAP, *formats).make_result(bias)


SCONV2D_BP = _convention("x grad w_depth w_point? bias?")._replace(dtypes_of="grad grad grad grad")


@op(separated_gradients, with_grad(sconv2d), FLOATS, SCONV2D_BP)
def sconv2d_bp(
    grad_x: Tensor,
    grad_w_depth: Tensor,
    grad_w_point: Tensor | None,
    grad_bias: Tensor | None,
    /,
    x: Tensor,
    w_depth: Tensor,
    grad: Tensor,
    w_point: Tensor | None = None,
    bias: Tensor | None = None,
    stride: Ints = (1,),
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format2d = "NCHW",
    weights_format: Weights2d = "OIHW",
) -> None:
    """Gradients of sconv2d: of x and w_depth, then of w_point and the bias where they are given

    >>> grads = nf.sconv2d_bp([[[[1, 2, 3]]]], [[[[5, 7]]]], [[[[1, 10]]]], w_point=[[[[2]]]])
    >>> [each.ravel() for each in grads]
    [array([ 10., 114., 140.]), array([42., 64.]), array([329.])]
    """
    formats = data_format, weights_format
    window = stride, padding, dilation, *formats
    if w_point is None or grad_w_point is None:
        depthwise_conv2d_bp.loops(grad_x, grad_w_depth, grad_bias, x, w_depth, grad, bias, *window)
        return
    filtered, grad_filtered = _between(grad, w_point, *formats), _between(grad, w_point, *formats)
    depthwise_conv2d.loops(filtered, x, w_depth, None, *window)
    grads = grad_filtered, grad_w_point, grad_bias
    convolution_gradients(grads, filtered, w_point, grad, (*ONE_TAP, *formats))
    depthwise_conv2d_bp.loops(grad_x, grad_w_depth, None, x, w_depth, grad_filtered, None, *window)

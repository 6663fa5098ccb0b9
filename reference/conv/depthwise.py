"""Convolution of each channel by itself."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ndforge.reference.conv._geometry import (
    Arranged,
    Weights2d,
    laid_out,
    meetings,
    place_kernel,
    require_channels,
    sizes_of,
)
from ndforge.reference.conv._libnd4j import convention, gradient_convention, weights_formats
from ndforge.reference.conv._rules import gradients, one_result
from ndforge.reference.conv._sums import bias_term, sum_each_channel
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Ints
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.scalar import total
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.pool._draws import draw_windows
from ndforge.reference.pool._windows import Format2d, Padding


def place_filters(
    x: Shape,
    w: Shape,
    stride: Shape,
    padding: Any,
    dilation: Shape,
    data_format: str,
    layout: str,
    name: str = "w",
) -> tuple[Shape, Arguments]:
    """The shape of the result, and stride, padding and dilation settled."""
    count, channels, *_ = sizes_of("x", x, data_format, "NC")
    outputs, inputs, *taps = sizes_of(name, w, layout, "OI")
    if not (inputs == 1 and channels and outputs % channels == 0):
        require_channels(name, w, layout, "I", channels)
    places, settled = place_kernel(x, tuple(taps), stride, padding, dilation, data_format)
    return laid_out((count, inputs * outputs, *places), data_format, "NC"), settled


def filtered(
    x: Operand,
    w: Operand,
    bias: Operand | None,
    stride: Shape,
    padding: Any,
    dilation: Shape,
    data_format: str,
    weights_format: str,
) -> Outcome:
    geometry = stride, padding, dilation, data_format, weights_format
    return one_result(x, w, bias, data_format, place_filters(x.shape, w.shape, *geometry))


def filtered_gradients(
    x: Operand,
    w: Operand,
    grad: Operand,
    bias: Operand | None,
    stride: Shape,
    padding: Any,
    dilation: Shape,
    data_format: str,
    weights_format: str,
) -> Outcome:
    geometry = stride, padding, dilation, data_format, weights_format
    return gradients(x, w, grad, bias, data_format, place_filters(x.shape, w.shape, *geometry))


def image_and_filters(draw: Draw) -> Arguments:
    data_format, layout = draw.choice("NCHW", "NHWC"), draw.choice(*weights_formats("HW"))
    arguments = draw_windows(draw, data_format)
    taps = arguments.pop("kernel_size")
    channels = arguments["x"].shape[data_format.index("C")]
    multiplier = draw.choice(1, 1, 1, 2, 3)
    sizes = (channels * multiplier, 1) if channels and draw.chance(0.3) else (multiplier, channels)
    return arguments | {
        "w": draw.array(laid_out((*sizes, *taps), layout, "OI")),
        "bias": draw.array((channels * multiplier,)) if draw.chance() else None,
        "stride": arguments["stride"] or 1,
        "weights_format": layout,
    }


def _filters(image: Arranged, weights: Arranged) -> Iterator[tuple[int, int, int, int]]:
    """Each channel of the result, the channel that it reads, and its place on the axes O and I."""
    filters = weights.count * weights.channels
    for k in range(filters):
        yield k, k * image.channels // filters, k % weights.count, k // weights.count


@op(filtered, image_and_filters, FLOATS, convention("HW"))
def depthwise_conv2d(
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
    """z[n, c * M + m] = the sum over each window of x[n, c] * w[m, c], plus bias[c * M + m]

    Each of the C channels has M filters of its own. The axes O and I of `w` have the sizes M and C,
    as in libnd4j and TensorFlow, or C * M and 1, as in PyTorch. The windows are those of conv2d.
    Taps that fall on padding are left out of the sum.

    NumPy: none
    PyTorch: `F.conv2d(x, w.transpose(0, 1).reshape(-1, 1, *w.shape[2:]), bias, stride, padding,
        dilation, x.shape[1])` if `x.size`
    TensorFlow: `tf.nn.depthwise_conv2d(x, w, [1, 1, 1, 1], "SAME", data_format)` if
        `padding == "same" and weights_format == "HWIO" and data_format == "NHWC"`

    >>> nf.depthwise_conv2d([[[[1, 2, 3]], [[4, 5, 6]]]], [[[[1, 1]], [[-1, 1]]]])[0, :, 0]
    array([[3., 5.],
           [1., 1.]])
    """
    image, result = Arranged(x, data_format), Arranged(z, data_format)
    weights = Arranged(w, weights_format, "OI")
    met = list(meetings(result.space, weights.space, image.space, stride, padding, dilation))
    for n in range(image.count):
        for k, c, o, i in _filters(image, weights):
            terms = defaultdict(list)
            for place, tap, cell in met:
                terms[place].append(image[n, c, cell] * weights[o, i, tap])
            for place in indices(result.space):
                result[n, k, place] = total(terms[place] + bias_term(bias, k))


@op(filtered_gradients, with_grad(depthwise_conv2d), FLOATS, gradient_convention("HW"))
def depthwise_conv2d_bp(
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
    """Gradients of depthwise_conv2d: where a weight meets a cell, each gets grad times the other

    `grad_bias` is the sum of each channel of grad, and is absent if there is no bias.

    >>> grad_x, grad_w = nf.depthwise_conv2d_bp([[[[1, 2, 3]]]], [[[[5, 7]]]], [[[[1, 10]]]])
    >>> grad_x.ravel(), grad_w.ravel()
    (array([ 5., 57., 70.]), array([21., 32.]))
    """
    image, incoming, to_image = (Arranged(each, data_format) for each in (x, grad, grad_x))
    weights, to_weights = (Arranged(each, weights_format, "OI") for each in (w, grad_w))
    met = list(meetings(incoming.space, weights.space, image.space, stride, padding, dilation))
    cell_shares = defaultdict(list)
    for k, c, o, i in _filters(image, weights):
        tap_shares = defaultdict(list)
        for n in range(image.count):
            for place, tap, cell in met:
                cell_shares[n, c, cell].append(incoming[n, k, place] * weights[o, i, tap])
                tap_shares[tap].append(incoming[n, k, place] * image[n, c, cell])
        for tap in indices(weights.space):
            to_weights[o, i, tap] = total(tap_shares[tap])
    for n, c in indices((image.count, image.channels)):
        for cell in indices(image.space):
            to_image[n, c, cell] = total(cell_shares[n, c, cell])
    sum_each_channel(grad_bias, grad, data_format)

"""The largest value and the mean of each window of an image, and their gradients."""

import math
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS, INT64, NUMBERS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Ints, read_int
from ndforge.reference.core.rules import Outcome, floating, require_shape, result_type
from ndforge.reference.core.scalar import is_nan, largest, quotient, total, where
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.pool._windows import Format2d, Padding, draw_windows, place_windows, windows


def pooled(
    x: Operand, kernel_size: Shape, stride: Any, padding: Any, dilation: Shape, data_format: str
) -> Outcome:
    if not (x.dtype.is_float or x.dtype.is_integer):
        raise TypeError(f"x is {x.dtype}; expected a float or integer dtype")
    shape, settled = place_windows(x.shape, kernel_size, stride, padding, dilation, data_format)
    return Outcome([(shape, x.dtype)], x.dtype, settled)


def unpooled(
    x: Operand,
    grad: Operand,
    kernel_size: Shape,
    stride: Any,
    padding: Any,
    dilation: Shape,
    data_format: str,
) -> Outcome:
    shape, settled = place_windows(x.shape, kernel_size, stride, padding, dilation, data_format)
    require_shape("grad", grad, shape)
    dtype = floating(result_type(x, grad))
    return Outcome([(x.shape, dtype)], dtype, settled)


def averaged(
    x: Operand,
    kernel_size: Shape,
    stride: Any,
    padding: Any,
    dilation: Shape,
    data_format: str,
    divisor_override: int | None,
) -> Outcome:
    _require_divisor(divisor_override)
    shape, settled = place_windows(x.shape, kernel_size, stride, padding, dilation, data_format)
    return Outcome([(shape, floating(x.dtype))], floating(x.dtype), settled)


def unaveraged(
    x: Operand,
    grad: Operand,
    kernel_size: Shape,
    stride: Any,
    padding: Any,
    dilation: Shape,
    data_format: str,
    divisor_override: int | None,
) -> Outcome:
    _require_divisor(divisor_override)
    return unpooled(x, grad, kernel_size, stride, padding, dilation, data_format)


def _require_divisor(divisor: int | None) -> None:
    if divisor is not None and not 1 <= divisor <= INT64.highest:
        raise ValueError(f"divisor_override is {divisor}; expected None, or 1 to {INT64.highest}")


def image(draw: Draw) -> Arguments:
    return draw_windows(draw, draw.choice("NCHW", "NHWC"))


def image_and_divisor(draw: Draw) -> Arguments:
    divisor = draw.choice(None, None, None, None, 1, 5)
    return image(draw) | {"count_include_pad": draw.chance(), "divisor_override": divisor}


def with_grad(forward: Callable[[Draw], Arguments]) -> Callable[[Draw], Arguments]:
    def draw_both(draw: Draw) -> Arguments:
        arguments = forward(draw)
        names = ("kernel_size", "stride", "padding", "dilation", "data_format")
        shape, _ = place_windows(arguments["x"].shape, *[arguments[name] for name in names])
        return arguments | {"grad": draw.array(shape)}

    return draw_both


def from_integers(arguments: Arguments) -> None:
    names = {"kernel_size": "k", "stride": "s", "padding": "p", "dilation": "d"}
    for name, letter in names.items():
        arguments[name] = arguments.pop(f"{letter}H"), arguments.pop(f"{letter}W")
    if read_int(arguments.pop("same")):
        arguments["padding"] = "same"
    arguments["data_format"] = "NHWC" if read_int(arguments.pop("nhwc", 0)) else "NCHW"
    arguments.pop("unused", None)
    if "divisor_mode" in arguments:
        mode = read_int(arguments.pop("divisor_mode"))
        arguments["count_include_pad"] = mode == 1
        arguments["divisor_override"] = None if mode in (0, 1) else 1


def called(synonyms: str, tenth: str) -> Libnd4j:
    i_args = f"kH kW sH sW pH pW dH dW same {tenth} nhwc?"
    return Libnd4j(synonyms=synonyms, i_args=i_args, adapt=from_integers)


@op(pooled, image, NUMBERS, called("MaxPool2D MaxPool maxpool", "unused?"))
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
    goes at the end. That padding is never negative, as it can be in libnd4j.

    NumPy: none
    PyTorch: `F.max_pool2d(x, kernel_size, stride, padding, dilation)`. It has no "same", and pads
        by at most half a window.

    >>> nf.maxpool2d([[[[1, 5, 2, 0], [3, 4, 8, 6]]]], kernel_size=2)
    array([[[[5, 8]]]])
    """
    for i, cells in windows(x.shape, z.shape, kernel_size, stride, padding, dilation, data_format):
        z[i] = largest(x[cell] for cell in cells)


@op(unpooled, with_grad(image), FLOATS, called("MaxPool2D_bp MaxPool_bp", "unused?"))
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


@op(averaged, image_and_divisor, FLOATS, called("AvgPool2D AvgPool avgpool", "divisor_mode"))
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


@op(unaveraged, with_grad(image_and_divisor), FLOATS, called("", "divisor_mode"))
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

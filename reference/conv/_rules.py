"""The checks and shapes of dense and transposed convolutions."""

from typing import Any

from ndforge.reference.conv._geometry import laid_out, place_kernel, require_channels, sizes_of
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.rules import (
    Outcome,
    float_type,
    require_shape,
    require_vector,
    shaped_like,
)
from ndforge.reference.pool._windows import for_each_axis


def require_bias(bias: Operand | None, channels: int) -> None:
    if bias is not None:
        require_vector("bias", bias, channels)


def require_one_tap(name: str, w: Operand, weights_format: str) -> None:
    if sizes_of(name, w.shape, weights_format, "OI")[2:] != (1, 1):
        raise ValueError(f"{name} has shape {w.shape}, {weights_format}; expected a 1x1 kernel")


def convolved_shape(
    x: Shape,
    w: Shape,
    stride: Shape,
    padding: Any,
    dilation: Shape,
    data_format: str,
    weights_format: str,
) -> tuple[Shape, Arguments]:
    """The shape of the result, and the arguments with a number for each spatial axis."""
    count, channels, *_ = sizes_of("x", x, data_format, "NC")
    filters, _, *taps = sizes_of("w", w, weights_format, "OI")
    require_channels("w", w, weights_format, "I", channels)
    places, settled = place_kernel(x, tuple(taps), stride, padding, dilation, data_format)
    return laid_out((count, filters, *places), data_format, "NC"), settled


def transposed_shape(
    x: Shape,
    w: Shape,
    stride: Shape,
    padding: Any,
    dilation: Shape,
    data_format: str,
    weights_format: str,
    output_padding: Shape,
) -> tuple[Shape, Arguments]:
    """Likewise. The result is an image that the same arguments would convolve to x's size."""
    count, channels, *places = sizes_of("x", x, data_format, "NC")
    _, filters, *taps = sizes_of("w", w, weights_format, "IO")
    require_channels("w", w, weights_format, "I", channels)
    stride = for_each_axis("stride", stride, len(taps), 1)
    dilation = for_each_axis("dilation", dilation, len(taps), 1)
    added = for_each_axis("output_padding", output_padding, len(taps), 0)
    if isinstance(padding, str):
        cells = [n * step for n, step in zip(places, stride, strict=True)]
    else:
        padding = for_each_axis("padding", padding, len(taps), 0)
        along = zip(places, taps, stride, padding, dilation, strict=True)
        cells = [(n - 1) * step + (k - 1) * gap + 1 - 2 * cut for n, k, step, cut, gap in along]
    sizes = tuple([n + more for n, more in zip(cells, added, strict=True)])
    if min(*places, *sizes) < 1:
        raise ValueError(
            f"x has shape {x}, which with padding {padding} gives an image of size {sizes}; "
            "expected at least 1 along each spatial axis of both"
        )
    image = laid_out((count, filters, *cells), data_format, "NC")
    _, settled = place_kernel(image, tuple(taps), stride, padding, dilation, data_format)
    return laid_out((count, filters, *sizes), data_format, "NC"), settled


def one_result(
    x: Operand, w: Operand, bias: Operand | None, data_format: str, result: tuple[Shape, Arguments]
) -> Outcome:
    (shape, settled), dtype = result, float_type(x, w, bias)
    require_bias(bias, shape[data_format.index("C")])
    return Outcome([(shape, dtype)], dtype, settled)


def gradients(
    x: Operand,
    w: Operand,
    grad: Operand,
    bias: Operand | None,
    data_format: str,
    result: tuple[Shape, Arguments],
) -> Outcome:
    (shape, settled), dtype = result, float_type(x, w, grad, bias)
    require_bias(bias, shape[data_format.index("C")])
    require_shape("grad", grad, shape)
    return Outcome(shaped_like(dtype, x, w, bias), dtype, settled)


def convolved(
    x: Operand,
    w: Operand,
    bias: Operand | None,
    stride: Shape,
    padding: Any,
    dilation: Shape,
    data_format: str,
    weights_format: str,
) -> Outcome:
    window = stride, padding, dilation, data_format, weights_format
    return one_result(x, w, bias, data_format, convolved_shape(x.shape, w.shape, *window))


def mixed(
    x: Operand, w: Operand, bias: Operand | None, data_format: str, weights_format: str
) -> Outcome:
    require_one_tap("w", w, weights_format)
    return convolved(x, w, bias, (1,), (0,), (1,), data_format, weights_format)._replace(settled={})


def convolved_gradients(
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
    window = stride, padding, dilation, data_format, weights_format
    return gradients(x, w, grad, bias, data_format, convolved_shape(x.shape, w.shape, *window))


def input_of_shape(
    x_shape: Shape,
    w: Operand,
    grad: Operand,
    stride: Shape,
    padding: Any,
    dilation: Shape,
    data_format: str,
    weights_format: str,
) -> Outcome:
    if len(x_shape) != len(data_format) or min(x_shape) < 0:
        raise ValueError(f"x_shape is {x_shape}; expected the 4 sizes of {data_format}")
    window = stride, padding, dilation, data_format, weights_format
    (shape, settled), dtype = convolved_shape(x_shape, w.shape, *window), float_type(w, grad)
    require_shape("grad", grad, shape)
    return Outcome([(x_shape, dtype)], dtype, settled)


def spread(
    x: Operand,
    w: Operand,
    bias: Operand | None,
    stride: Shape,
    padding: Any,
    dilation: Shape,
    data_format: str,
    weights_format: str,
    output_padding: Shape,
) -> Outcome:
    window = stride, padding, dilation, data_format, weights_format, output_padding
    return one_result(x, w, bias, data_format, transposed_shape(x.shape, w.shape, *window))


def spread_gradients(
    x: Operand,
    w: Operand,
    grad: Operand,
    bias: Operand | None,
    stride: Shape,
    padding: Any,
    dilation: Shape,
    data_format: str,
    weights_format: str,
    output_padding: Shape,
) -> Outcome:
    window = stride, padding, dilation, data_format, weights_format, output_padding
    return gradients(x, w, grad, bias, data_format, transposed_shape(x.shape, w.shape, *window))

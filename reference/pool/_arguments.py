"""The rules, draws and libnd4j arguments of the pooling ops."""

from typing import Any

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw, Drawing
from ndforge.reference.core.dtypes import INT64
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import read_int
from ndforge.reference.core.rules import Outcome, floating, gradient_of, require_number
from ndforge.reference.pool._windows import data_formats, draw_windows, place_windows, spatial_axes


def pooled(
    x: Operand, kernel_size: Shape, stride: Any, padding: Any, dilation: Shape, data_format: str
) -> Outcome:
    require_number("x", x.dtype)
    shape, settled = place_windows(x.shape, kernel_size, stride, padding, dilation, data_format)
    return Outcome([(shape, x.dtype)], x.dtype, settled)


def pooled_gradient(
    x: Operand,
    grad: Operand,
    kernel_size: Shape,
    stride: Any,
    padding: Any,
    dilation: Shape,
    data_format: str,
) -> Outcome:
    return pooled_volume_gradient(
        x, grad, kernel_size, stride, padding, dilation, data_format, True
    )


def pooled_volume_gradient(
    x: Operand,
    grad: Operand,
    kernel_size: Shape,
    stride: Any,
    padding: Any,
    dilation: Shape,
    data_format: str,
    strict: bool,
) -> Outcome:
    shape, settled = place_windows(x.shape, kernel_size, stride, padding, dilation, data_format)
    if not strict and grad.ndim == x.ndim:
        sizes = zip(data_format, shape, grad.shape, strict=True)
        shape = tuple([own if letter in "NC" else given for letter, own, given in sizes])
    return gradient_of(x, grad, shape, **settled)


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


def averaged_gradient(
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
    return pooled_gradient(x, grad, kernel_size, stride, padding, dilation, data_format)


def averaged_volume_gradient(
    x: Operand,
    grad: Operand,
    kernel_size: Shape,
    stride: Any,
    padding: Any,
    dilation: Shape,
    data_format: str,
    divisor_override: int | None,
    strict: bool,
) -> Outcome:
    _require_divisor(divisor_override)
    return pooled_volume_gradient(
        x, grad, kernel_size, stride, padding, dilation, data_format, strict
    )


def _require_divisor(divisor: int | None) -> None:
    if divisor is not None and not 1 <= divisor <= INT64.highest:
        raise ValueError(f"divisor_override is {divisor}; expected None, or 1 to {INT64.highest}")


def image(draw: Draw) -> Arguments:
    return draw_windows(draw, draw.choice("NCHW", "NHWC"))


def volume(draw: Draw) -> Arguments:
    """On three axes, windows would seldom lie inside the image by chance."""
    arguments = draw_windows(draw, data_format := draw.choice("NCDHW", "NDHWC"))
    if draw.chance(0.4):
        space = [arguments["x"].shape[axis] for axis in spatial_axes(data_format)]
        taps = tuple(map(min, arguments["kernel_size"], space))
        padding = tuple([draw.integer(0, n // 2) for n in taps])
        arguments |= {"kernel_size": taps, "padding": padding, "dilation": (1, 1, 1)}
    return arguments


def with_divisor(plain: Drawing) -> Drawing:
    def draw_both(draw: Draw) -> Arguments:
        divisor = draw.choice(None, None, None, None, 1, 5)
        return plain(draw) | {"count_include_pad": draw.chance(), "divisor_override": divisor}

    return draw_both


def read_windows(arguments: Arguments, space: str = "HW") -> None:
    """Gathers whichever of kH, sH, pH, dH and their like there are."""
    names = {"kernel_size": "k", "stride": "s", "padding": "p", "dilation": "d"}
    for name, letter in names.items():
        if letter + space[0] in arguments:
            arguments[name] = tuple([arguments.pop(letter + axis) for axis in space])


def read_data_format(arguments: Arguments, space: str) -> None:
    arguments["data_format"] = data_formats(space)[bool(read_int(arguments.pop("nhwc", 0)))]


def window_integers(space: str) -> str:
    """libnd4j's names for the first of its i_args.

    >>> window_integers("HW")
    'kH kW sH sW pH pW dH dW'
    """
    return " ".join(letter + axis for letter in "kspd" for axis in space)


def called(synonyms: str, extra: str, space: str = "HW", **fixed: Any) -> Libnd4j:
    """`extra` is the integer argument between `same` and the layout. Every call has `fixed`."""

    def adapt(arguments: Arguments) -> None:
        read_windows(arguments, space)
        read_data_format(arguments, space)
        if read_int(arguments.pop("same")):
            arguments["padding"] = "same"
        arguments.update(fixed)
        arguments.pop("unused", None)
        if "divisor_mode" in arguments:
            mode = read_int(arguments.pop("divisor_mode"))
            arguments["count_include_pad"] = mode == 1
            arguments["divisor_override"] = None if mode in (0, 1) else 1

    i_args = f"{window_integers(space)} same {extra} nhwc?"
    return Libnd4j(synonyms=synonyms, i_args=i_args, adapt=adapt)

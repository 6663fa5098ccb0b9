"""libnd4j's integer arguments for a convolution."""

from collections.abc import Callable
from functools import partial

from ndforge.reference.conv._geometry import sizes_of
from ndforge.reference.core.checks import converted
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.dtypes import INT64, from_numpy
from ndforge.reference.core.parameters import read_int, read_ints
from ndforge.reference.core.rules import require_float
from ndforge.reference.pool._libnd4j import read_data_format, read_windows, window_integers


def weights_formats(space: str, channels: str = "OI") -> tuple[str, str, str]:
    """In the order of libnd4j's codes. A transposed convolution has `channels` "IO"."""
    first, second = channels[0], channels[1]
    return f"{space}{second}{first}", f"{channels}{space}", f"{first}{space}{second}"


def read_formats(arguments: Arguments, space: str, channels: str = "OI") -> None:
    read_data_format(arguments, space)
    if (code := read_int(arguments.get("weights_format", 0))) not in (0, 1, 2):
        raise ValueError(f"weights_format is {code}; expected 0, 1 or 2")
    arguments["weights_format"] = weights_formats(space, channels)[code]


def _named_padding(mode: int, space: str, channels: str) -> str:
    """libnd4j's transposed convolutions know only "same", and conv3dnew refuses "causal"."""
    if mode == 1 or channels == "IO":
        return "same"
    if space == "DHW":
        raise ValueError(f"padding_mode is {mode}; expected 0 or 1")
    return "causal"


def from_integers(space: str, channels: str, weights: str) -> Callable[[Arguments], None]:
    def adapt(arguments: Arguments) -> None:
        if "x_shape" in arguments:  # it may come as floats
            arguments["x_shape"] = converted(arguments["x_shape"], INT64)
        read_formats(arguments, space, channels)
        read_windows(arguments, space)
        if mode := read_int(arguments.pop("padding_mode")):
            arguments["padding"] = _named_padding(mode, space, channels)

        w, layout = arguments[weights], arguments["weights_format"]
        require_float(weights, from_numpy(w.dtype))
        stated = read_ints(arguments.pop("kernel_size"))
        taps = sizes_of(weights, w.shape, layout, channels)[2:]
        if any(0 < k != n for k, n in zip(stated, taps, strict=True)):
            raise ValueError(
                f"{weights} has shape {w.shape}, {layout}; expected the kernel of i_args, {stated}"
            )

    return adapt


def convention(space: str, channels: str = "OI", inputs: str = "", weights: str = "w") -> Libnd4j:
    """For an op over the axes `space`, such as "HW". A kernel size under 1 is that of `weights`."""
    return Libnd4j(
        inputs=inputs or "x w bias?",
        i_args=f"{window_integers(space)} padding_mode nhwc? weights_format?",
        adapt=from_integers(space, channels, weights),
        dtypes_of=weights,
    )


def gradient_convention(space: str, channels: str = "OI") -> Libnd4j:
    """For its gradient, whose inputs are x, w, the bias if there is one, and grad."""
    forward = from_integers(space, channels, "w")

    def adapt(arguments: Arguments) -> None:
        if "last" in arguments:
            arguments["bias"], arguments["grad"] = arguments["grad"], arguments.pop("last")
        forward(arguments)

    of_forward = convention(space, channels, "x w grad last?")
    return of_forward._replace(adapt=adapt, dtypes_of="grad grad grad")


POINTWISE = Libnd4j(
    i_args="nhwc? weights_format?", adapt=partial(read_formats, space="HW"), dtypes_of="w"
)

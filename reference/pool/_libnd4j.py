"""libnd4j's integer arguments for an op on windows."""

from typing import Any

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.parameters import read_int
from ndforge.reference.pool._windows import data_formats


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


def convention(synonyms: str, extra: str, space: str = "HW", **fixed: Any) -> Libnd4j:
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

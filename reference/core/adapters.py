"""The habits of libnd4j that ops of many families `adapt` to. Each rewrites the arguments."""

import numpy as np

from ndforge.reference.core.checks import converted
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.dtypes import INT64, from_numpy
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.parameters import read_int


def form_of(array: Array) -> Operand:
    """Its shape and dtype alone. `execute` is quicker where a convention reads no values."""
    return Operand(np.broadcast_to(np.zeros((), array.dtype), array.shape))


def keep_dtype_of_x(arguments: Arguments) -> None:
    """libnd4j never promotes."""
    arguments["dtype"] = arguments["x"].dtype


def take_whole_numbers(arguments: Arguments, *names: str) -> None:
    """libnd4j reads sizes, axes and indices from arrays of any dtype."""
    for name in names:
        given = arguments.get(name)
        if isinstance(given, np.ndarray) and from_numpy(given.dtype).is_float:
            arguments[name] = converted(given, INT64)


def prefer_i_arg(arguments: Arguments, name: str) -> None:
    """The i_arg, bound as `i_<name>`, wins over the input of that name."""
    if f"i_{name}" in arguments:
        arguments[name] = arguments.pop(f"i_{name}")
    take_whole_numbers(arguments, name)


def decode(arguments: Arguments, name: str, choices: tuple[str, ...], default: int = 0) -> None:
    """Replaces one of libnd4j's codes by its name."""
    code = read_int(arguments.get(name, default))
    if not 0 <= code < len(choices):
        known = ", ".join(f"{number} ({choice})" for number, choice in enumerate(choices))
        raise ValueError(f"{name} is {code}; expected one of {known}")
    arguments[name] = choices[code]


def grad_comes_last(arguments: Arguments, *optional: str) -> None:
    """Where optional inputs are left out, grad has taken the place of one."""
    present = [name for name in optional if name in arguments]
    if present and "grad" not in arguments:
        arguments["grad"] = arguments.pop(present[-1])

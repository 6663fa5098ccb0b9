"""Which of a fused function's arguments are data, and in what form."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ndforge.functions import plain
from ndforge.fusion.numbers import is_number, unless_finished
from ndforge.reference.core.convention import Arguments


def is_array_list(value: Any) -> bool:
    return type(value) in (list, tuple) and all(isinstance(x, np.ndarray) for x in value)


def operands_among(arguments: Iterable[Any]) -> list[Any]:
    """Those that are data, in the order that the runtime takes them."""
    flat = [x for value in arguments for x in (value if is_array_list(value) else [value])]
    return list(filter(is_operand, flat))


def is_operand(value: Any) -> bool:
    return type(value) in (int, float) or isinstance(value, np.ndarray | np.number | np.bool_)


def as_arguments(args: Sequence[Any], kwargs: Arguments) -> tuple[tuple[Any, ...], Arguments]:
    """Tensors become arrays, and so do lists of numbers where they are all the data there is.

    Beside an array a list stays one, since its numbers promote as Python's and may be axes.
    """
    values = [_as_argument(x) for x in (*args, *kwargs.values())]
    if not any(isinstance(x, np.ndarray) for x in operands_among(values)):
        values = [np.asarray(x) if _is_list_of_numbers(x) else x for x in values]
    return tuple(values[: len(args)]), dict(zip(kwargs, values[len(args) :], strict=True))


def _is_list_of_numbers(value: Any) -> bool:
    first = value
    while type(first) is list and first:
        first = first[0]
    return first is not value and is_number(first)


def _is_tensor(value: Any) -> bool:
    return hasattr(type(value), "__dlpack__")


def _as_argument(value: Any) -> Any:
    value = unless_finished(value)
    if type(value) in (list, tuple) and value and all(map(_is_tensor, value)):
        arrays = type(value)(map(plain, value))
        return value if is_array_list(value) else arrays
    if isinstance(value, np.generic) and value.dtype.name == "bfloat16":
        return np.asarray(value)
    return plain(value) if _is_tensor(value) else value

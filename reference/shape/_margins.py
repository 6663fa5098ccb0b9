"""The widths of the borders that are added to an array, or cut from it."""

from typing import Annotated, Any, TypeAlias

from ndforge.reference.core.operand import as_array
from ndforge.reference.core.parameters import Kind, read_int, read_ints

Pairs: TypeAlias = tuple[tuple[int, int], ...]


def _read_margins(value: Any) -> Any:
    if not isinstance(value, tuple | list):
        value = as_array(value).tolist()
    if not isinstance(value, tuple | list):
        return (read_int(value),) * 2
    is_nested = any(isinstance(item, tuple | list) or as_array(item).ndim for item in value)
    return tuple(map(read_ints if is_nested else read_int, value))


Margins: TypeAlias = Annotated[
    Any, Kind(_read_margins, "int | Sequence[int] | Sequence[Sequence[int]] | Array")
]
"""A (before, after) pair for each axis; or one pair, or one number, for all of them."""


def settle_margins(name: str, margins: Margins, axes: int) -> Pairs:
    """A pair for each of `axes` axes."""
    is_one_pair = len(margins) == 2 and type(margins[0]) is int
    pairs = (margins,) * axes if is_one_pair else margins
    if len(pairs) != axes or any(type(pair) is int or len(pair) != 2 for pair in pairs):
        raise ValueError(f"{name} is {margins}; expected {axes} (before, after) pairs")
    for axis, pair in enumerate(pairs):
        if min(pair) < 0:
            raise ValueError(f"{name}[{axis}] is {pair}; expected nothing negative")
    return tuple(pairs)

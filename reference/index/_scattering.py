"""What the scatter ops share: which updates arrive at each element, and their rules."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from ndforge.reference.broadcast.division import truncated_quotient
from ndforge.reference.core.checks import refuse_any
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import BOOL, DType
from ndforge.reference.core.indexing import indices as each_index
from ndforge.reference.core.indexing import source
from ndforge.reference.core.operand import Array, Operand, Shape
from ndforge.reference.core.rules import (
    Outcome,
    floating,
    require_broadcast,
    require_number,
    require_shape,
)
from ndforge.reference.core.scalar import plain
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.index._libnd4j import adapt_indices, in_dtype_of
from ndforge.reference.index._shared import index_dtype, require_castable


def arrivals(
    shape: Shape, indices: Tensor, updates: Tensor, *, coordinates: bool = False
) -> Iterator[tuple[Index, list[Number]]]:
    """Each index of `shape`, with the updates that are sent there, in order.

    An element of `indices` names a row or, with `coordinates`, their last axis names a slice.
    """
    if not coordinates:
        indices = indices.reshaped((*indices.shape, 1))
    depth = indices.shape[-1]
    senders = defaultdict(list)
    for k in each_index(indices.shape[:-1]):
        place = tuple(plain(indices[*k, axis]) % shape[axis] for axis in range(depth))
        senders[place].append(k)
    for i in each_index(shape):
        place, j = i[:depth], i[depth:]
        yield i, [updates[source((*k, *j), updates.shape)] for k in senders[place]]


def updated(
    shape: Shape, dtype: DType, indices: Operand, updates: Operand, addressed: Shape
) -> Outcome:
    require_broadcast("updates", updates, addressed)
    require_castable("updates", updates, dtype)
    return Outcome([(shape, dtype)], dtype, dtypes={"indices": index_dtype("indices", indices)})


def require_subtractable(dtype: DType) -> None:
    if dtype is BOOL:
        raise TypeError("x is bool; expected numbers, to subtract from")


def quotient_dtype(x: Operand, dtype: DType | None) -> DType:
    return require_number("dtype", dtype or floating(x.dtype))


def divided(x: Number, y: Number, dtype: DType) -> Number:
    """Integers truncate. The lowest over -1 wraps at once, since more divisions may follow."""
    if dtype.is_float:
        return x / y
    quotient = truncated_quotient(x, y)
    return dtype.lowest if plain(quotient) > dtype.highest else quotient


def refuse_zeros(name: str, divisors: Array) -> None:
    refuse_any(name, divisors, divisors == 0, "a non-zero integer divisor", ZeroDivisionError)


def as_integer_divisors(draw: Draw, arguments: Arguments) -> Arguments:
    updates = arguments["updates"]
    divisors = draw.lay_out(np.where(updates == 0, 1, updates))
    return arguments | {"updates": divisors, "dtype": draw.dtype}


def adapt_updates(arguments: Arguments, addressed: Shape) -> None:
    """libnd4j does not broadcast updates."""
    require_shape("updates", arguments["updates"], addressed)
    if "x" in arguments:
        arguments["updates"] = in_dtype_of(arguments["x"], arguments["updates"])
    adapt_indices(arguments)

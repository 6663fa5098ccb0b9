"""What the scatter ops share: which updates arrive at each element, and their rules."""

from collections import defaultdict
from collections.abc import Iterator

from ndforge.reference.core.dtypes import BOOL, DType
from ndforge.reference.core.indexing import indices as each_index
from ndforge.reference.core.indexing import source
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.scalar import plain
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.index._shared import index_dtype, require_broadcasts, require_castable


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
    require_broadcasts("updates", updates, addressed)
    require_castable("updates", updates, dtype)
    return Outcome([(shape, dtype)], dtype, dtypes={"indices": index_dtype("indices", indices)})


def require_subtractable(x: Operand) -> None:
    if x.dtype is BOOL:
        raise TypeError("x is bool; expected numbers, to subtract from")

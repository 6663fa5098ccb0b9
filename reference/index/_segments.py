"""What the segment ops share. Row k of x belongs to the segment ids[k]."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Literal, TypeAlias

from ndforge.reference.core.indexing import indices
from ndforge.reference.core.scalar import plain, where
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.reduce.extremes import first_position

Ties: TypeAlias = Literal["first", "all"]


def members(x: Tensor, ids: Tensor, count: int) -> Iterator[tuple[Index, list[Index]]]:
    """Each index of a result with `count` rows, and the indices of the elements that make it."""
    rows = defaultdict(list)
    for k in indices(ids.shape):
        rows[plain(ids[k])].append(k)
    for segment, *j in indices((count, *x.shape[ids.ndim :])):
        yield (segment, *j), [(*k, *j) for k in rows[segment]]


def segments(
    z: Tensor, x: Tensor, ids: Tensor, count: int | None = None
) -> Iterator[tuple[Index, list[Number]]]:
    """Each index of z, with its segment's values. Without a `count`, the largest id sizes z."""
    if count is None:
        count = max(map(plain, ids.flat), default=-1) + 1
        z.allocate((count, *x.shape[ids.ndim :]))
    for i, segment in members(x, ids, count):
        yield i, [x[k] for k in segment]


def give_to_extremes(
    grad_x: Tensor, x: Tensor, ids: Tensor, grad: Tensor, extreme: Callable[..., Number], ties: Ties
) -> None:
    for i, segment in members(x, ids, grad.shape[0]):
        values = [x[k] for k in segment]
        best = extreme(values)
        first = first_position(values, best)
        for at, k in enumerate(segment):
            wins = first == at if ties == "first" else (x[k] == best) | (x[k] != x[k])
            grad_x[k] = where(wins, grad[i], 0)

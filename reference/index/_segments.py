"""What the segment ops share. Row k of x belongs to the segment ids[k]."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Literal, TypeAlias

from ndforge.reference.core.dtypes import DType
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


def finite_range(dtype: DType) -> tuple[float, float]:
    if not dtype.is_float:
        return dtype.lowest, dtype.highest
    highest = (2 - 2.0 ** (1 - dtype.precision)) * 2.0 ** (dtype.max_exponent - 1)
    return -highest, highest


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


def multiply_by_others(grad_x: Tensor, x: Tensor, ids: Tensor, grad: Tensor) -> None:
    """By the elements before each one, and then by those after it. Nothing is divided out."""
    for i, segment in members(x, ids, grad.shape[0]):
        before, after = grad[i], 1
        for k in segment:
            grad_x[k], before = before, before * x[k]
        for k in reversed(segment):
            grad_x[k], after = grad_x[k] * after, after * x[k]

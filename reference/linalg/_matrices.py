"""One matrix at a time, for the loops."""

import math
from collections.abc import Callable, Iterator

from ndforge.reference.core.dtypes import FLOAT64
from ndforge.reference.core.indexing import indices, source
from ndforge.reference.core.scalar import Tracked, largest, plain, sqrt, total
from ndforge.reference.core.tensor import Index, Number, Tensor

NEGLIGIBLE = 2.0**-160
"""Far below what any dtype shows, and well above the rounding of the loops' own numbers."""


def matrix(rows: int, cols: int, entry: Callable[[int, int], Number]) -> Tensor:
    return Tensor((rows, cols), FLOAT64, (entry(i, j) for i in range(rows) for j in range(cols)))


def identity(n: int) -> Tensor:
    return matrix(n, n, lambda i, j: int(i == j))


def copied(a: Tensor) -> Tensor:
    return Tensor(a.shape, a.dtype, a.flat)


def transposed(a: Tensor) -> Tensor:
    return matrix(a.shape[1], a.shape[0], lambda i, j: a[j, i])


def lower_triangle(a: Tensor) -> Tensor:
    return matrix(a.shape[0], a.shape[1], lambda i, j: a[i, j] if j <= i else 0)


def times(a: Tensor, b: Tensor) -> Tensor:
    (rows, depth), cols = a.shape, b.shape[1]
    return matrix(rows, cols, lambda i, j: total(a[i, k] * b[k, j] for k in range(depth)))


def column(a: Tensor, j: int) -> list[Number]:
    return [a[i, j] for i in range(a.shape[0])]


def dot(x: list[Number], y: list[Number]) -> Number:
    return total(p * q for p, q in zip(x, y, strict=True))


def norm(x: list[Number]) -> Number:
    return sqrt(dot(x, x))


def leading(sizes: list[Number]) -> int:
    """The first within 1% of the largest, so that rounding does not choose among equals."""
    peak = largest(sizes)
    return next(i for i, size in enumerate(sizes) if plain(100 * size >= 99 * peak))


def matrix_at(x: Tensor, at: Index) -> Tensor:
    """The matrix that broadcasting puts at one place in a batch. A vector is a column."""
    if x.ndim == 1:
        return x.reshaped((x.size, 1))
    at = source(at, x.shape[:-2])
    return matrix(x.shape[-2], x.shape[-1], lambda i, j: x[*at, i, j])


def put(z: Tensor, at: Index, a: Tensor) -> None:
    for k, index in enumerate(indices(z.shape[len(at) :])):
        z[*at, *index] = a.flat[k]


def is_spoiled(a: Tensor, at: Index, *outputs: Tensor | None) -> bool:
    """Whether the matrix holds NaN or an infinity. If so, this makes all of its results NaN."""
    for element in a.flat:
        if not abs(element.value if isinstance(element, Tracked) else element) < math.inf:
            for z in filter(None, outputs):
                for index in indices(z.shape[len(at) :]):
                    z[*at, *index] = element - element
            return True
    return False


def finite_matrices(x: Tensor, *outputs: Tensor | None) -> Iterator[tuple[Index, Tensor]]:
    """Each matrix with its place in the batch, apart from the spoiled ones."""
    for at in indices(x.shape[:-2]):
        if not is_spoiled(a := matrix_at(x, at), at, *outputs):
            yield at, a


def systems(x: Tensor, a: Tensor, b: Tensor) -> Iterator[tuple[Index, Tensor, Tensor]]:
    """Each place in the batch of solutions x, with its matrix and its right-hand sides."""
    for at in indices(x.shape[: -min(b.ndim, 2)]) if x.size else ():
        yield at, matrix_at(a, at), matrix_at(b, at)

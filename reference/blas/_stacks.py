"""Arrays seen as stacks of matrices, and the product of two stacks."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import BOOL, DType
from ndforge.reference.core.indexing import copies, indices, source
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.rules import broadcast_shapes, result_type
from ndforge.reference.core.scalar import total
from ndforge.reference.core.tensor import Index, Number, Tensor

Place: TypeAlias = tuple[Index, int, int]
"""A matrix of a stack, a row and a column."""


def turned(shape: Shape, is_transposed: bool = True) -> Shape:
    """With the last two axes swapped, if there are two."""
    return (*shape[:-2], *shape[:-3:-1]) if is_transposed else shape


class Stacking(NamedTuple):
    """How an array holds a stack of matrices."""

    shape: Shape
    """Of the stack: (*batch, rows, columns)."""
    is_transposed: bool


def stackings(
    x: Shape, y: Shape, transpose_x: bool, transpose_y: bool, transpose_z: bool
) -> tuple[Stacking, Stacking, Stacking]:
    """Those of x, y and their product. A vector is one row on the left, one column on the right."""
    left = turned(x, transpose_x) if len(x) > 1 else (1, *x)
    right = turned(y, transpose_y) if len(y) > 1 else (*y, 1)
    result = (*broadcast_shapes(left[:-2], right[:-2]), left[-2], right[-1])
    return Stacking(left, transpose_x), Stacking(right, transpose_y), Stacking(result, transpose_z)


def product_shape(
    x: Shape, y: Shape, transposes: tuple[bool, bool, bool], names: tuple[str, str] = ("x", "y")
) -> Shape:
    for name, shape in zip(names, (x, y), strict=True):
        if not shape:
            raise ValueError(f"{name} has shape (); expected a vector or matrices")
    left, right, result = stackings(x, y, *transposes)
    if left.shape[-1] != right.shape[-2]:
        first, second = (" transposed" * flag for flag in transposes[:2])
        raise ValueError(
            f"{names[0]} {x}{first} has rows of {left.shape[-1]}, and {names[1]} {y}{second} has "
            f"columns of {right.shape[-2]}; expected equal lengths"
        )
    *batch, rows, columns = result.shape
    matrix = (rows,) * (len(x) > 1) + (columns,) * (len(y) > 1)
    return (*batch, *turned(matrix, result.is_transposed))


def number_type(*operands: Operand | None) -> DType:
    """What those that are given promote to."""
    if (dtype := result_type(*filter(None, operands))) is BOOL:
        raise TypeError("the arrays are bool; expected a float or integer dtype")
    return dtype


def draw_sizes(draw: Draw, batch_rank: int = 0) -> tuple[Shape, int, int, int]:
    """A batch, rows, depth and columns. The work is their product."""
    room, sizes = 8 * draw.most, []
    for _ in range(3 + batch_rank):
        sizes.append(draw.size(min(room, draw.most // 2), empty=True))
        room //= sizes[-1] or 1
    draw.random.shuffle(sizes)
    return tuple(sizes[3:]), sizes[0], sizes[1], sizes[2]


class Stack:
    """`stack[batch, i, j]` is an element. `batch` may be that of a larger, broadcast stack."""

    def __init__(self, tensor: Tensor, stacking: Stacking) -> None:
        self.tensor, self.is_transposed = tensor.reshaped(turned(*stacking)), stacking.is_transposed
        self.batch, (self.rows, self.columns) = stacking.shape[:-2], stacking.shape[-2:]

    def places(self) -> Iterator[Place]:
        for *batch, i, j in indices((*self.batch, self.rows, self.columns)):
            yield tuple(batch), i, j

    def _index(self, batch: Index, i: int, j: int) -> Index:
        return turned((*source(batch, self.batch), i, j), self.is_transposed)

    def __getitem__(self, place: Place) -> Number:
        return self.tensor[self._index(*place)]

    def __setitem__(self, place: Place, element: Number) -> None:
        self.tensor[self._index(*place)] = element


def multiply(z: Tensor, x: Tensor, y: Tensor, transposes: tuple[bool, bool, bool]) -> None:
    """z = x @ y"""
    left, right, result = map(Stack, (x, y, z), stackings(x.shape, y.shape, *transposes))
    for batch, i, j in result.places():
        terms = (left[batch, i, k] * right[batch, k, j] for k in range(left.columns))
        result[batch, i, j] = total(terms)


def multiply_back(
    grad_x: Tensor,
    grad_y: Tensor,
    x: Tensor,
    y: Tensor,
    grad: Tensor,
    transposes: tuple[bool, bool, bool],
) -> None:
    """grad_x = grad @ yᵀ and grad_y = xᵀ @ grad, each summed over the copies of its matrices."""
    of_x, of_y, of_z = stackings(x.shape, y.shape, *transposes)
    left, right, incoming = Stack(x, of_x), Stack(y, of_y), Stack(grad, of_z)
    to_left, to_right = Stack(grad_x, of_x), Stack(grad_y, of_y)
    for own, i, k in left.places():
        to_left[own, i, k] = total(
            incoming[batch, i, j] * right[batch, k, j]
            for batch in copies(own, left.batch, incoming.batch)
            for j in range(right.columns)
        )
    for own, k, j in right.places():
        to_right[own, k, j] = total(
            left[batch, i, k] * incoming[batch, i, j]
            for batch in copies(own, right.batch, incoming.batch)
            for i in range(left.rows)
        )

"""The orders in which loops visit elements, all of them C order, and how they edit an index."""

from collections.abc import Iterator
from itertools import product

from ndforge.reference.core.operand import Shape
from ndforge.reference.core.rules import broadcast_shapes
from ndforge.reference.core.tensor import Index, Tensor


def indices(shape: Shape) -> Iterator[Index]:
    """Every index of an array.

    >>> list(indices((2, 2)))
    [(0, 0), (0, 1), (1, 0), (1, 1)]
    """
    return iter(()) if 0 in shape else product(*map(range, shape))  # product lists each range


def replaced(items: Shape, axis: int, *others: int) -> Shape:
    """A shape or an index with others, or nothing, in place of its item on `axis`."""
    return (*items[:axis], *others, *items[axis + 1 :])


def inserted(items: Shape, axis: int, item: int) -> Shape:
    return (*items[:axis], item, *items[axis:])


def source(index: Index, shape: Shape) -> Index:
    """The element of an array of `shape` that broadcasting puts at `index`.

    >>> source((1, 2, 3), (1, 4))
    (0, 3)
    """
    trailing = index[len(index) - len(shape) :]
    return tuple([0 if size == 1 else at for at, size in zip(trailing, shape, strict=True)])


def broadcast(*tensors: Tensor) -> Iterator[tuple[Index, ...]]:
    """For each element of the broadcast result, the matching index into every tensor."""
    for index in indices(broadcast_shapes(*(tensor.shape for tensor in tensors))):
        yield tuple([source(index, tensor.shape) for tensor in tensors])


def copies(index: Index, shape: Shape, result: Shape) -> Iterator[Index]:
    """The places in `result` that broadcasting copies one element of `shape` to.

    >>> list(copies((1,), (2,), (3, 2)))
    [(0, 1), (1, 1), (2, 1)]
    """
    added = len(result) - len(shape)
    axes = zip((0,) * added + index, (1,) * added + shape, result, strict=True)
    ranges = [range(full) if size == 1 else (at,) for at, size, full in axes]
    return product(*ranges) if all(ranges) else iter(())


def lanes(shape: Shape, axis: int | tuple[int, ...] | None) -> Iterator[list[Index]]:
    """Group the indices that differ only along `axis`: one lane for each result of a reduction.

    >>> list(lanes((2, 2), axis=0))
    [[(0, 0), (1, 0)], [(0, 1), (1, 1)]]
    """
    along = range(len(shape)) if axis is None else (axis,) if isinstance(axis, int) else axis
    reduced = tuple(1 if a in along else size for a, size in enumerate(shape))
    for index in indices(reduced):
        yield list(copies(index, reduced, shape))

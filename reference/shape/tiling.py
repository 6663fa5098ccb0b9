"""Copies of a whole array, next to each other."""

import math
from typing import Any

from ndforge.reference.core.adapters import take_whole_numbers
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, FLOATS
from ndforge.reference.core.indexing import indices, source
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Array, Operand, Shape
from ndforge.reference.core.parameters import Ints, read_ints
from ndforge.reference.core.rules import Outcome, gradient_of, require_broadcast, settle_sizes
from ndforge.reference.core.scalar import total
from ndforge.reference.core.tensor import Index, Tensor
from ndforge.reference.shape._reshaping import adapt_shape
from ndforge.reference.shape._shared import moved


def aligned(shape: Shape, rank: int) -> Shape:
    """With ones in front, up to `rank` axes."""
    return (1,) * (rank - len(shape)) + shape


def _tiled_shape(shape: Shape, reps: Ints) -> Shape:
    if min(reps, default=0) < 0:
        raise ValueError(f"reps is {reps}; expected nothing negative")
    pairs = zip(aligned(shape, len(reps)), aligned(reps, len(shape)), strict=True)
    return tuple(size * count for size, count in pairs)


def _filled_by_tiles(x: Operand, shape: Shape) -> Shape:
    settle_sizes("shape", shape)
    pairs = zip(aligned(x.shape, len(shape)), shape, strict=False)
    if x.ndim > len(shape) or any(whole % size if size else whole for size, whole in pairs):
        raise ValueError(f"shape is {shape}; expected multiples of the sizes of x, {x.shape}")
    return shape


def tiled(x: Operand, reps: Ints) -> Outcome:
    return moved(x, _tiled_shape(x.shape, reps))


def tiled_gradient(x: Operand, grad: Operand, reps: Ints) -> Outcome:
    return gradient_of(x, grad, _tiled_shape(x.shape, reps))


def tiled_to(x: Operand, shape: Ints) -> Outcome:
    return moved(x, _filled_by_tiles(x, shape))


def tiled_to_gradient(x: Operand, grad: Operand, shape: Ints | None) -> Outcome:
    return gradient_of(x, grad, _filled_by_tiles(x, grad.shape if shape is None else shape))


def stretched(x: Operand, shape: Ints) -> Outcome:
    require_broadcast("x", x, settle_sizes("shape", shape))
    return moved(x, shape)


def _draw_tiles(draw: Draw) -> tuple[Array, Shape, Shape]:
    """A tile, the counts, and the shape that they give."""
    reps = []
    for whole in (shape := draw.shape()):
        reps.append(draw.choice(1, min(whole, 2), min(whole, 3), math.isqrt(whole), whole))
    sizes = [whole // count if count else 2 for whole, count in zip(shape, reps, strict=True)]
    shortened = draw.choice(sizes, reps)
    while shortened[:1] == [1] and draw.chance():
        del shortened[0]
    return draw.array(tuple(sizes)), tuple(reps), _tiled_shape(tuple(sizes), tuple(reps))


def tile_and_counts(draw: Draw) -> Arguments:
    x, reps, _ = _draw_tiles(draw)
    return {"x": x, "reps": reps}


def tile_and_shape(draw: Draw) -> Arguments:
    x, _, shape = _draw_tiles(draw)
    return {"x": x, "shape": shape}


def array_and_larger_shape(draw: Draw) -> Arguments:
    shape = draw.shape()
    return {"x": draw.array(draw.broadcastable(draw.broadcastable(shape))), "shape": shape}


def adapt_tile(arguments: Arguments) -> None:
    """The i_args win over the input if there is one for each axis, as there must be."""
    ndim, numbers = arguments["x"].ndim, arguments.pop("numbers", ())
    if len(numbers) == ndim or "reps" not in arguments:
        arguments["reps"] = numbers
    take_whole_numbers(arguments, "reps")
    if len(reps := read_ints(arguments["reps"])) != ndim or 0 in reps:
        raise ValueError(f"reps is {reps}; expected a positive count for each of {ndim} axes")


def adapt_tile_bp(arguments: Arguments) -> None:
    """The counts are an input between x and grad, or else the i_args."""
    if "grad" in arguments:
        arguments["reps"] = arguments.pop("second")
    else:
        arguments["grad"] = arguments.pop("second")
    adapt_tile(arguments)


def in_tile(index: Index, shape: Shape) -> Index:
    """The element of a tile of `shape` that lies at `index`."""
    return tuple(
        at % size for at, size in zip(index[len(index) - len(shape) :], shape, strict=True)
    )


def sum_over_tiles(grad_x: Tensor, grad: Tensor) -> None:
    shares: dict[Index, list[Any]] = {j: [] for j in indices(grad_x.shape)}
    for i in indices(grad.shape):
        shares[in_tile(i, grad_x.shape)].append(grad[i])
    for j, terms in shares.items():
        grad_x[j] = total(terms)


@op(tiled, tile_and_counts, ALL, Libnd4j(inputs="x reps?", i_args="numbers*", adapt=adapt_tile))
def tile(z: Tensor, /, x: Tensor, reps: Ints) -> None:
    """z = x, repeated whole `reps[k]` times along axis k

    The shorter of `reps` and the shape of x gets ones in front. `execute` needs equal lengths.

    NumPy: `np.tile(x, reps)`
    PyTorch: `torch.tile(x, reps)`

    >>> nf.tile([1, 2], (2, 3))
    array([[1, 2, 1, 2, 1, 2],
           [1, 2, 1, 2, 1, 2]])
    """
    for i in indices(z.shape):
        z[i] = x[in_tile(i, x.shape)]


@op(
    tiled_gradient,
    with_grad(tile),
    FLOATS,
    Libnd4j(inputs="x second grad?", i_args="numbers*", adapt=adapt_tile_bp, dtypes_of="x"),
)
def tile_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor, reps: Ints) -> None:
    """grad_x = the sum of the tiles of grad

    >>> nf.tile_bp(np.zeros(2), [1.0, 2.0, 10.0, 20.0], 2)
    array([11., 22.])
    """
    sum_over_tiles(grad_x, grad)


@op(tiled_to, tile_and_shape, ALL, Libnd4j(i_args="shape*"))
def tile_to_shape(z: Tensor, /, x: Tensor, shape: Ints) -> None:
    """z = x, repeated whole until it fills `shape`, whose sizes are multiples of those of x

    NumPy: `np.tile(x, [n // m for n, m in zip(shape, x.shape)])` if `len(shape) == x.ndim`
    PyTorch: `torch.tile(x, [n // m for n, m in zip(shape, x.shape)])` if `len(shape) == x.ndim`

    >>> nf.tile_to_shape([1, 2], (2, 4))
    array([[1, 2, 1, 2],
           [1, 2, 1, 2]])
    """
    for i in indices(shape):
        z[i] = x[in_tile(i, x.shape)]


@op(tiled_to_gradient, with_grad(tile_to_shape), FLOATS, Libnd4j(i_args="shape*", dtypes_of="x"))
def tile_to_shape_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor, shape: Ints | None = None) -> None:
    """grad_x = the sum of the tiles of grad, whose shape is `shape`

    >>> nf.tile_to_shape_bp(np.zeros(2), [[1.0, 2.0], [10.0, 20.0]])
    array([11., 22.])
    """
    sum_over_tiles(grad_x, grad)


@op(stretched, array_and_larger_shape, ALL, Libnd4j(inputs="x shape", adapt=adapt_shape))
def broadcast_to(z: Tensor, /, x: Tensor, shape: Ints) -> None:
    """z = x, repeated along the axes that it lacks or that have size 1, as a new array of `shape`

    NumPy: `np.broadcast_to(x, shape)`. It gives a view.
    PyTorch: `torch.broadcast_to(x, shape)`. It gives a view.

    >>> nf.broadcast_to([[1], [2]], (2, 3))
    array([[1, 1, 1],
           [2, 2, 2]])
    """
    for i in indices(shape):
        z[i] = x[source(i, x.shape)]

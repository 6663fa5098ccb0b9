"""Scatters whose indices hold coordinates along their last axis, as those of `gather_nd` do."""

import math

import numpy as np

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, NUMBERS
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.parameters import Indices, Ints, read_ints
from ndforge.reference.core.rules import Outcome, require_broadcast, require_shape
from ndforge.reference.core.scalar import total
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.index._draws import draw_coordinates
from ndforge.reference.index._libnd4j import adapt_indices, in_dtype_of, whole
from ndforge.reference.index._scattering import (
    adapt_updates,
    arrivals,
    require_subtractable,
    updated,
)
from ndforge.reference.index._shared import (
    MOST_ROWS,
    addressed_shape,
    check_coordinates,
    index_dtype,
    require_castable,
)
from ndforge.reference.index.gather import inside_x


def _adapt(arguments: Arguments) -> None:
    """Where there are no indices, their shape is no matter."""
    shape = arguments["x"].shape if "x" in arguments else read_ints(whole(arguments["shape"]))
    if not (arguments["indices"].size or arguments["updates"].size):
        arguments["indices"] = np.empty((0, len(shape)), np.int64)
        arguments["updates"] = arguments["updates"].ravel()
    adapt_updates(arguments, addressed_shape(arguments["indices"], shape))


COORDINATES = Libnd4j(adapt=_adapt)


def same_slices(x: Operand, indices: Operand, updates: Operand) -> Outcome:
    return updated(x.shape, x.dtype, indices, updates, addressed_shape(indices, x.shape))


def subtracted_slices(x: Operand, indices: Operand, updates: Operand) -> Outcome:
    require_subtractable(x.dtype)
    return same_slices(x, indices, updates)


def shape_and_updates(draw: Draw) -> Arguments:
    shape = draw.shape(min_rank=1)
    indices = draw_coordinates(draw, shape)
    full = addressed_shape(Operand(indices), shape)
    updates = draw.array(draw.broadcastable(full) if draw.chance(0.3) else full)
    return {"indices": indices, "updates": updates, "shape": shape}


def slices_and_updates(draw: Draw) -> Arguments:
    arguments = shape_and_updates(draw)
    return {"x": draw.array(arguments.pop("shape"))} | arguments


@op(same_slices, slices_and_updates, ALL, COORDINATES, check=inside_x)
def scatter_nd_add(z: Tensor, /, x: Tensor, indices: Indices, updates: Tensor) -> None:
    """z = x, and then z[indices[k, 0], indices[k, 1], ...] += updates[k] for each k

    Every repeat applies, and a negative coordinate counts from the end. `updates` broadcasts to
    the shape that `gather_nd` would give, and takes the dtype of x.

    NumPy: `np.add.at(z := x.copy(), (*np.moveaxis(indices, -1, 0),), updates) or z`
    PyTorch: `x.index_put(indices.long().unbind(-1), updates, accumulate=True)`

    >>> nf.scatter_nd_add([[1, 1], [1, 1]], [[0, 1], [1, 0], [0, 1]], [10, 20, 30])
    array([[ 1, 41],
           [21,  1]])
    """
    for i, arriving in arrivals(x.shape, indices, updates, coordinates=True):
        z[i] = total([x[i], *arriving])


@op(subtracted_slices, slices_and_updates, NUMBERS, COORDINATES, check=inside_x)
def scatter_nd_sub(z: Tensor, /, x: Tensor, indices: Indices, updates: Tensor) -> None:
    """z = x, and then z[indices[k, 0], indices[k, 1], ...] -= updates[k] for each k

    The arguments are those of `scatter_nd_add`.

    NumPy: `np.subtract.at(z := x.copy(), (*np.moveaxis(indices, -1, 0),), updates) or z`
    PyTorch: `x.index_put(indices.long().unbind(-1), -updates, accumulate=True)`

    >>> nf.scatter_nd_sub([[9, 9], [9, 9]], [[1], [1]], [[1, 2], [3, 4]])
    array([[9, 9],
           [5, 3]])
    """
    for i, arriving in arrivals(x.shape, indices, updates, coordinates=True):
        z[i] = total([x[i], *(-update for update in arriving)])


@op(same_slices, slices_and_updates, ALL, COORDINATES, check=inside_x)
def scatter_nd_update(z: Tensor, /, x: Tensor, indices: Indices, updates: Tensor) -> None:
    """z = x, and then z[indices[k, 0], indices[k, 1], ...] = updates[k] for each k

    The arguments are those of `scatter_nd_add`. The last repeat wins.

    NumPy: `(z := x.copy()).__setitem__((*np.moveaxis(indices, -1, 0),), updates) or z`
    PyTorch: none. `index_put` does not say which repeat wins.

    >>> nf.scatter_nd_update([[0, 0], [0, 0]], [[0, 1], [1, 0], [0, 1]], [1, 2, 3])
    array([[0, 3],
           [2, 0]])
    """
    for i, arriving in arrivals(x.shape, indices, updates, coordinates=True):
        z[i] = arriving[-1] if arriving else x[i]


def _require_sizes(shape: Ints) -> None:
    if min(shape, default=0) < 0:
        raise ValueError(f"shape is {shape}; expected no negative size")
    if math.prod(filter(None, shape)) > MOST_ROWS:
        raise ValueError(f"shape is {shape}; expected at most {MOST_ROWS} elements")


def new_array(indices: Operand, updates: Operand, shape: Ints) -> Outcome:
    _require_sizes(shape)
    return updated(shape, updates.dtype, indices, updates, addressed_shape(indices, shape))


INTO_ZEROS = COORDINATES._replace(inputs="indices updates shape")


@op(new_array, shape_and_updates, ALL, INTO_ZEROS, check=check_coordinates)
def scatter_nd(z: Tensor, /, indices: Indices, updates: Tensor, shape: Ints) -> None:
    """z = `scatter_nd_add` into zeros of `shape`. It is the gradient of `gather_nd`.

    NumPy: `np.add.at(z := np.zeros(shape, updates.dtype), (*np.moveaxis(indices, -1, 0),), updates)
        or z`
    PyTorch: `updates.new_zeros(shape).index_put_(indices.long().unbind(-1), updates, True)`

    >>> nf.scatter_nd([[3], [0], [3]], [1, 2, 4], shape=5)
    array([2, 0, 0, 5, 0])
    """
    for i, arriving in arrivals(shape, indices, updates, coordinates=True):
        z[i] = total(arriving)


def dense(indices: Operand, shape: Ints, values: Operand, default: Operand | None) -> Outcome:
    _require_sizes(shape)
    if indices.ndim != 2 or indices.shape[1] != len(shape):
        expected = f"a row of {len(shape)} coordinates for each value"
        raise ValueError(f"indices has shape {indices.shape}; expected {expected}")
    require_broadcast("values", values, addressed_shape(indices, shape))
    if default is not None:
        require_shape("default", default, ())
        require_castable("default", default, values.dtype)
    dtypes = {"indices": index_dtype("indices", indices)}
    return Outcome([(shape, values.dtype)], values.dtype, dtypes=dtypes)


def sparse_array(draw: Draw) -> Arguments:
    shape = draw.shape(min_rank=1)
    indices = draw_coordinates(draw, shape, depth=len(shape))
    indices = indices.reshape(math.prod(indices.shape[:-1]), len(shape))
    default = draw.array(()) if draw.chance() else None
    values = draw.array(indices.shape[:1])
    return {"indices": indices, "shape": shape, "values": values, "default": default}


def _adapt_sparse(arguments: Arguments) -> None:
    """libnd4j reads the coordinates as one flat list."""
    adapt_indices(arguments)
    indices: Array = arguments["indices"]
    rank = arguments["shape"].size
    if rank and indices.size == arguments["values"].size * rank:
        arguments["indices"] = indices.reshape(-1, rank)
        arguments["values"] = arguments["values"].ravel()
    if "default" in arguments:
        arguments["default"] = in_dtype_of(arguments["values"], arguments["default"].squeeze())


SPARSE = Libnd4j(inputs="indices shape values default?", adapt=_adapt_sparse)


@op(dense, sparse_array, ALL, SPARSE, check=check_coordinates)
def compat_sparse_to_dense(
    z: Tensor, /, indices: Indices, shape: Ints, values: Tensor, default: Tensor | None = None
) -> None:
    """z[indices[k, 0], indices[k, 1], ...] = values[k], and `default`, or 0, elsewhere

    Coordinates may come in any order, and the last repeat wins. libnd4j also takes strings.

    NumPy: `(z := np.full(shape, default or 0, values.dtype)).__setitem__((*indices.T,), values)
        or z`
    PyTorch: none. `to_dense` adds repeats up.

    >>> nf.compat_sparse_to_dense([[0, 1], [1, 2]], (2, 3), [5, 6], default=-1)
    array([[-1,  5, -1],
           [-1, -1,  6]])
    """
    elsewhere = 0 if default is None else default[()]
    for i, arriving in arrivals(shape, indices, values, coordinates=True):
        z[i] = arriving[-1] if arriving else elsewhere

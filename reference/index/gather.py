"""Picking elements by index. A negative index counts from the end; one out of range is an error."""

import numpy as np

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL
from ndforge.reference.core.indexing import indices as each_index
from ndforge.reference.core.indexing import replaced
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.parameters import Indices
from ndforge.reference.core.rules import Outcome, settle_axis
from ndforge.reference.core.scalar import plain
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.index._draws import draw_coordinates, draw_places
from ndforge.reference.index._libnd4j import adapt_indices, whole
from ndforge.reference.index._shared import (
    addressed_shape,
    check_coordinates,
    check_indices,
    index_dtype,
)


def taken(x: Operand, indices: Operand, axis: int) -> Outcome:
    axis = settle_axis(axis, x.ndim)
    shape = replaced(x.shape, axis, *indices.shape)
    dtypes = {"indices": index_dtype("indices", indices)}
    return Outcome([(shape, x.dtype)], x.dtype, {"axis": axis}, dtypes)


def on_the_axis(x: Array, indices: Array, axis: int) -> None:
    check_indices("indices", indices, x.shape[axis])


def array_and_indices(draw: Draw) -> Arguments:
    shape = draw.shape(min_rank=1)
    axis = draw.axis(len(shape))
    others = replaced(shape, axis % len(shape))
    return {"x": draw.array(shape), "indices": draw_places(draw, shape[axis], others), "axis": axis}


def _adapt_gather(arguments: Arguments) -> None:
    listed = arguments.pop("listed", ())
    if listed and "indices" not in arguments:
        arguments["indices"] = np.array(listed if len(listed) > 1 else listed[0])
    if isinstance(axis := arguments.get("axis"), np.ndarray):
        arguments["axis"] = whole(axis.ravel()[:1])
    adapt_indices(arguments)


GATHER = Libnd4j(inputs="x indices? axis?", i_args="axis? listed*", adapt=_adapt_gather)


@op(taken, array_and_indices, ALL, GATHER, check=on_the_axis)
def gather(z: Tensor, /, x: Tensor, indices: Indices, axis: int = 0) -> None:
    """z[i, k, j] = x[i, indices[k], j], where i spans the axes before `axis` and j those after it

    A negative index counts from the end. Indices are always checked, whereas libnd4j may leave one
    out of range undefined.

    NumPy: `x.take(indices, axis)`. Its default is the flattened array.
    PyTorch: `torch.index_select(x, axis, indices.long())`
        if `indices.ndim == 1 and (indices >= 0).all()`. `torch.gather` is another op.

    >>> nf.gather([[1, 2, 3], [4, 5, 6]], [2, 0], axis=1)
    array([[3, 1],
           [6, 4]])
    """
    for i in each_index(x.shape[:axis]):
        for k in each_index(indices.shape):
            for j in each_index(x.shape[axis + 1 :]):
                z[*i, *k, *j] = x[*i, plain(indices[k]), *j]


def addressed(x: Operand, indices: Operand) -> Outcome:
    outputs = [(addressed_shape(indices, x.shape), x.dtype)]
    return Outcome(outputs, x.dtype, dtypes={"indices": index_dtype("indices", indices)})


def inside_x(x: Array, indices: Array) -> None:
    check_coordinates(indices, x.shape)


def array_and_coordinates(draw: Draw) -> Arguments:
    shape = draw.shape(min_rank=1)
    return {"x": draw.array(shape), "indices": draw_coordinates(draw, shape)}


@op(addressed, array_and_coordinates, ALL, Libnd4j(adapt=adapt_indices), check=inside_x)
def gather_nd(z: Tensor, /, x: Tensor, indices: Indices) -> None:
    """z[k] = x[indices[k, 0], indices[k, 1], ...]: the last axis of `indices` holds coordinates

    With fewer coordinates than x has axes, each set of them picks a whole slice.

    NumPy: `x[*np.moveaxis(indices, -1, 0)]`
    PyTorch: `x[indices.long().unbind(-1)]`

    >>> nf.gather_nd([[1, 2], [3, 4]], [[1, 0], [0, -1]])
    array([3, 2])
    """
    depth = indices.shape[-1]
    for k in each_index(indices.shape[:-1]):
        place = [plain(indices[*k, axis]) for axis in range(depth)]
        for j in each_index(x.shape[depth:]):
            z[*k, *j] = x[*place, *j]


def looked_up(params: Operand, indices: Operand) -> Outcome:
    if not params.ndim:
        raise ValueError("params has shape (); expected a table with at least one axis")
    return taken(params, indices, 0)._replace(settled={})


def in_the_table(params: Array, indices: Array) -> None:
    check_indices("indices", indices, len(params))


def table_and_indices(draw: Draw) -> Arguments:
    shape = draw.shape(min_rank=1)
    return {"params": draw.array(shape), "indices": draw_places(draw, shape[0], shape[1:])}


def _adapt_tables(arguments: Arguments) -> None:
    *tables, indices = arguments.pop("inputs", (None,))
    if len(shapes := {table.shape for table in tables}) != 1:
        raise ValueError(f"got tables of shapes {shapes}; expected one shape, and then indices")
    arguments["params"] = np.stack(tables) if len(tables) > 1 else tables[0]
    arguments["indices"] = whole(indices.ravel() if len(tables) > 1 else indices)


LOOKUP = Libnd4j(inputs="inputs*", adapt=_adapt_tables)


@op(looked_up, table_and_indices, ALL, LOOKUP, check=in_the_table)
def embedding_lookup(z: Tensor, /, params: Tensor, indices: Indices) -> None:
    """z[k] = params[indices[k]], a row of the table for each index

    `execute` also takes several tables, and then stacks the whole ones that the indices name.

    NumPy: `params.take(indices, 0)`
    PyTorch: `F.embedding(indices.long(), params)` if `params.ndim == 2 and (indices >= 0).all()`

    >>> nf.embedding_lookup([[0.0, 0.1], [1.0, 1.1], [2.0, 2.1]], [2, 0])
    array([[2. , 2.1],
           [0. , 0.1]])
    """
    for k in each_index(indices.shape):
        for j in each_index(params.shape[1:]):
            z[*k, *j] = params[plain(indices[k]), *j]

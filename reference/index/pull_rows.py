"""Picking whole rows by number."""

import math

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL
from ndforge.reference.core.indexing import lanes
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array, Operand, Shape
from ndforge.reference.core.parameters import Indices, Ints, read_ints
from ndforge.reference.core.rules import Outcome, other_axes, require_rank, settle_row_axes
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.index._draws import draw_indices
from ndforge.reference.index._shared import check_indices, index_dtype


def row_count(shape: Shape, row_axes: Ints) -> int:
    return math.prod([size for axis, size in enumerate(shape) if axis not in row_axes])


def counting_axis(row_axes: Ints) -> int:
    """Where the result has its row numbers: at the first axis that is not a row's."""
    return min(set(range(len(row_axes) + 1)).difference(row_axes))


def pulled(x: Operand, indices: Operand, row_axes: Ints | None) -> Outcome:
    require_rank("indices", indices, 1)
    row_axes = settle_row_axes(row_axes, x.ndim)
    shape = [x.shape[axis] for axis in row_axes]
    shape.insert(counting_axis(row_axes), indices.size)
    dtypes = {"indices": index_dtype("indices", indices)}
    return Outcome([(tuple(shape), x.dtype)], x.dtype, {"row_axes": row_axes}, dtypes)


def rows_exist(x: Array, indices: Array, row_axes: Ints) -> None:
    check_indices("indices", indices, row_count(getattr(x, "shape", ()), row_axes))


def array_and_rows(draw: Draw) -> Arguments:
    shape = draw.shape()
    row_axes = draw.axes(len(shape))
    rows = row_count(
        shape, settle_row_axes(None if row_axes is None else read_ints(row_axes), len(shape))
    )
    count = rows and draw.size(draw.most * rows // max(math.prod(shape), rows), empty=True)
    indices = draw_indices(draw, (count,), rows)
    return {"x": draw.array(shape), "indices": indices, "row_axes": row_axes}


@op(pulled, array_and_rows, ALL, Libnd4j(i_args="row_axes*"), check=rows_exist)
def pull_rows(z: Tensor, /, x: Tensor, indices: Indices, row_axes: Ints | None = None) -> None:
    """Row k of z = row indices[k] of x

    A row spans `row_axes`, by default all but the first. Rows are numbered in C order over the
    other axes, and z has one axis in place of those. A negative index counts from the end.

    NumPy: `np.take(x, indices, axis=0)` if `x.ndim`
    PyTorch: `torch.index_select(x, 0, indices)` if `x.ndim`. It refuses a negative index.

    >>> nf.pull_rows([[1, 2], [3, 4], [5, 6]], [2, 0])
    array([[5, 6],
           [1, 2]])
    >>> nf.pull_rows([[1, 2], [3, 4]], [-1, -1, 0], row_axes=0)
    array([[2, 2, 1],
           [4, 4, 3]])
    """
    assert row_axes is not None
    rows = list(lanes(x.shape, row_axes))
    spanned = other_axes(z.ndim, (counting_axis(row_axes),))
    for k, new_row in enumerate(lanes(z.shape, spanned)):
        for i, j in zip(new_row, rows[indices[k]], strict=True):
            z[i] = x[j]

"""The ops on t-SNE's sparse matrix of affinities between neighbours."""

from itertools import accumulate, chain

import numpy as np

from ndforge.reference.core.checks import refuse_any
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.parameters import Indices
from ndforge.reference.core.rules import FROM_DATA, Outcome, float_type, floating
from ndforge.reference.core.scalar import total
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.tsne._shared import check_structure, index_dtypes, settle_rows, sparse_matrix


def entries(row_ptr: Tensor, cols: Tensor, values: Tensor, i: int) -> list[tuple[int, Number]]:
    """The columns and values of row i, as stored."""
    return [(cols.flat[k], values.flat[k]) for k in range(row_ptr.flat[i], row_ptr.flat[i + 1])]


def like_points(
    row_ptr: Operand, cols: Operand, values: Operand, points: Operand, n: int | None
) -> Outcome:
    n = settle_rows(row_ptr, cols, values, n)
    if points.ndim != 2 or points.shape[0] < n:
        raise ValueError(f"points has shape {points.shape}; expected a matrix of {n} rows or more")
    dtype = float_type(values, points)
    return Outcome([(points.shape, dtype)], dtype, {"n": n}, index_dtypes(row_ptr, cols))


def edges_join_points(row_ptr: Array, cols: Array, points: Array, n: int) -> None:
    check_structure(row_ptr, cols, n, len(points))


def edges_and_points(draw: Draw) -> Arguments:
    width = draw.choice(2, 2, 3, draw.size(min(draw.most // 2, 40), empty=True))
    room = max(draw.most // max(width, 1), 1)
    count = draw.size(room, empty=True)
    rows = draw.choice(count, count, min(count, 1), draw.integer(0, count))
    return sparse_matrix(draw, rows, count, 2 * room) | {"points": draw.array((count, width))}


@op(like_points, edges_and_points, FLOATS, Libnd4j(i_args="n"), check=edges_join_points)
def barnes_edge_forces(
    forces: Tensor,
    /,
    row_ptr: Indices,
    cols: Indices,
    values: Tensor,
    points: Tensor,
    n: int | None = None,
) -> None:
    """forces[i] = sum of v (y[i] - y[j]) / (1 + |y[i] - y[j]|^2) over the entries (j, v) of row i

    This is the attraction in t-SNE's gradient, for points y. `row_ptr`, `cols` and `values` are a
    sparse matrix: SciPy's `indptr`, `indices` and `data`. Only its first `n` rows are used, by
    default all, and later points get no force. A negative column is an error.

    NumPy: none
    PyTorch: none

    >>> nf.barnes_edge_forces([0, 1, 1], [1], [6.0], [[0.0, 0.0], [1.0, 2.0]])
    array([[-1., -2.],
           [ 0.,  0.]])
    """
    assert n is not None
    count, width = points.shape
    for i in range(count):
        pulls = []
        for j, affinity in entries(row_ptr, cols, values, i) if i < n else []:
            gap = [points[i, d] - points[j, d] for d in range(width)]
            strength = affinity / (1 + total(side * side for side in gap))
            pulls.append([strength * side for side in gap])
        for d in range(width):
            forces[i, d] = total(pull[d] for pull in pulls)


def square_matrix(
    row_ptr: Operand, cols: Operand, values: Operand, n: int | None, row_matrices: bool
) -> Outcome:
    n = settle_rows(row_ptr, cols, values, n)
    indices, dtype = index_dtypes(row_ptr, cols), floating(values.dtype)
    leading = (1,) if row_matrices else ()
    offsets, stored = (*leading, n + 1), (*leading, FROM_DATA)
    outputs = [(offsets, indices["row_ptr"]), (stored, indices["cols"]), (stored, dtype)]
    return Outcome(outputs, dtype, {"n": n}, indices)


def distinct_entries(row_ptr: Array, cols: Array, n: int) -> None:
    check_structure(row_ptr, cols, n, n)
    offsets, cols = np.ravel(row_ptr)[: n + 1].astype(int), np.ravel(cols)
    rows = np.repeat(np.arange(n), np.diff(offsets))
    places = rows * n + cols[offsets[0] : offsets[-1]].astype(int)
    repeats = np.zeros(cols.size, bool)
    repeats[offsets[0] : offsets[-1]] = True
    repeats[offsets[0] + np.unique(places, return_index=True)[1]] = False
    refuse_any("cols", cols, repeats, "each column at most once in a row")


def square_entries(draw: Draw) -> Arguments:
    n = draw.size(draw.choice(draw.most // 4, int(draw.most**0.5)), empty=True)
    return sparse_matrix(draw, n, n, draw.most) | {"row_matrices": draw.chance(0.3)}


def as_row_matrices(arguments: Arguments) -> None:
    arguments["row_matrices"] = True


def fill(vector: Tensor, elements: list[Number]) -> None:
    vector.allocate((*vector.shape[:-1], len(elements)))
    for k, element in enumerate(elements):
        vector.flat[k] = element


@op(
    square_matrix,
    square_entries,
    FLOATS,
    Libnd4j(i_args="n?", adapt=as_row_matrices),
    check=distinct_entries,
    full_range=True,
)
def barnes_symmetrized(
    new_row_ptr: Tensor,
    new_cols: Tensor,
    new_values: Tensor,
    /,
    row_ptr: Indices,
    cols: Indices,
    values: Tensor,
    n: int | None = None,
    *,
    row_matrices: bool = False,
) -> None:
    """(P + P^T) / 2 of a sparse n by n matrix, as its new `row_ptr`, `cols` and `values`.

    P is given as for `barnes_edge_forces`. The columns of the result are in libnd4j's order, not
    sorted. With `row_matrices`, as in `execute`, each result has a first axis of size 1. A column
    that comes twice in a row is an error, which libnd4j does not detect.

    NumPy: none. SciPy's `(P + P.T) / 2` is the same matrix, with its entries in another order.
    PyTorch: none

    >>> nf.barnes_symmetrized([0, 2, 2], [0, 1], [5.0, 8.0])
    (array([0, 2, 3]), array([0, 1, 0]), array([5., 4., 4.]))
    """
    assert n is not None
    given = [dict(entries(row_ptr, cols, values, i)) for i in range(n)]
    # A row keeps its entries in the order that they were first set.
    symmetric: list[dict[int, Number]] = [{} for _ in range(n)]
    for i in range(n):
        for j in given[i]:
            symmetric[i][j] = symmetric[j][i] = (given[i][j] + given[j].get(i, 0)) / 2

    fill(new_row_ptr, [0, *accumulate(len(row) for row in symmetric)])
    fill(new_cols, list(chain.from_iterable(symmetric)))
    fill(new_values, [value for row in symmetric for value in row.values()])

"""Ops that read or write the main diagonal."""

import math

from ndforge.reference.core.adapters import keep_dtype_of_x
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, NUMBERS, DType
from ndforge.reference.core.indexing import indices, source
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.rules import (
    MOST_AXES,
    Outcome,
    require_broadcast,
    require_number,
    require_shape,
    result_type,
)
from ndforge.reference.core.scalar import total
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.linalg._rules import matrix_shape
from ndforge.reference.reduce._shared import summed_dtype


def doubled(x: Operand) -> Outcome:
    if 2 * x.ndim > MOST_AXES:
        raise ValueError(f"x has {x.ndim} axes; expected at most {MOST_AXES // 2}")
    return Outcome([(x.shape * 2, x.dtype)], x.dtype)


def halved(x: Operand) -> Outcome:
    half = x.shape[: x.ndim // 2]
    if x.shape != half * 2:
        raise ValueError(f"x has shape {x.shape}; expected the same sizes twice, as (2, 3, 2, 3)")
    return Outcome([(half, x.dtype)], x.dtype)


def squares(diagonal: Operand) -> Outcome:
    if not diagonal.ndim:
        raise ValueError("diagonal has shape (); expected at least one axis")
    return Outcome([((*diagonal.shape, diagonal.shape[-1]), diagonal.dtype)], diagonal.dtype)


def diagonal_shape(x: Operand) -> Shape:
    batch, rows, cols = matrix_shape("x", x)
    return (*batch, min(rows, cols))


def diagonals(x: Operand) -> Outcome:
    return Outcome([(diagonal_shape(x), x.dtype)], x.dtype)


def with_new_diagonals(x: Operand, diagonal: Operand) -> Outcome:
    require_broadcast("diagonal", diagonal, diagonal_shape(x))
    dtype = result_type(x, diagonal)
    return Outcome([(x.shape, dtype)], dtype)


def sums(x: Operand, dtype: DType | None) -> Outcome:
    dtype = require_number("dtype", dtype or summed_dtype(x.dtype))
    return Outcome([(matrix_shape("x", x)[0], dtype)], dtype)


def _half_shape(draw: Draw) -> Shape:
    """One whose square has no more than `draw.most` elements."""
    return tuple(map(math.isqrt, draw.shape(0, 3)))


def drawn_half(draw: Draw) -> Arguments:
    return {"x": draw.array(_half_shape(draw))}


def drawn_whole(draw: Draw) -> Arguments:
    return {"x": draw.array(_half_shape(draw) * 2)}


def drawn_diagonals(draw: Draw) -> Arguments:
    *batch, area = draw.shape(1, 3)
    return {"diagonal": draw.array((*batch, math.isqrt(area)))}


def drawn_matrices(draw: Draw) -> Arguments:
    return {"x": draw.array(draw.shape(2))}


def drawn_matrices_and_diagonals(draw: Draw) -> Arguments:
    x = draw.array(draw.shape(2))
    return {"x": x, "diagonal": draw.array(draw.broadcastable(diagonal_shape(Operand(x))))}


def flatten_vector(arguments: Arguments) -> None:
    x = arguments["x"]
    if x.ndim == 0 or (x.ndim == 2 and 1 in x.shape):
        arguments["x"] = x.reshape(-1)


def whole_diagonals(arguments: Arguments) -> None:
    require_shape("diagonal", arguments["diagonal"], diagonal_shape(arguments["x"]))


@op(doubled, drawn_half, ALL, Libnd4j(synonyms="MatrixDiag", adapt=flatten_vector))
def diag(z: Tensor, /, x: Tensor) -> None:
    """z[*i, *j] = x[*i] where the indices i and j are equal, and 0 elsewhere

    The result has the axes of x twice. `execute` takes a scalar, one row or one column as a
    vector. For a batch of diagonal matrices, see `matrix_diag`.

    NumPy: `np.diag(x.ravel()).reshape(x.shape * 2)`. Given a matrix, `np.diag` is `diag_part`.
    PyTorch: `torch.diagflat(x).reshape(x.shape * 2)`

    >>> nf.diag([1, 2])
    array([[1, 0],
           [0, 2]])
    """
    for i in indices(x.shape):
        for j in indices(x.shape):
            z[*i, *j] = x[i] if i == j else 0


@op(halved, drawn_whole, ALL, Libnd4j(synonyms="DiagPart"))
def diag_part(z: Tensor, /, x: Tensor) -> None:
    """z[*i] = x[*i, *i], which undoes `diag`

    NumPy: `np.diagonal(x)` if `x.ndim == 2`
    PyTorch: `torch.diagonal(x)` if `x.ndim == 2`
    TensorFlow: `tf.linalg.tensor_diag_part(x)` if `x.ndim > 0`

    >>> nf.diag_part([[1, 2], [3, 4]])
    array([1, 4])
    """
    for i in indices(z.shape):
        z[i] = x[*i, *i]


@op(squares, drawn_diagonals, ALL)
def matrix_diag(z: Tensor, /, diagonal: Tensor) -> None:
    """z[..., i, j] = diagonal[..., i] where i = j, and 0 elsewhere

    NumPy: `np.where(np.eye(diagonal.shape[-1], dtype=bool), diagonal[..., None], 0)`
    PyTorch: `torch.diag_embed(diagonal)`

    >>> nf.matrix_diag([[1, 2]])
    array([[[1, 0],
            [0, 2]]])
    """
    for *batch, i, j in indices(z.shape):
        z[*batch, i, j] = diagonal[*batch, i] if i == j else 0


@op(diagonals, drawn_matrices, ALL)
def matrix_diag_part(z: Tensor, /, x: Tensor) -> None:
    """z[..., i] = x[..., i, i]

    NumPy: `np.linalg.diagonal(x)`
    PyTorch: `torch.linalg.diagonal(x)`

    >>> nf.matrix_diag_part([[1, 2, 3], [4, 5, 6]])
    array([1, 5])
    """
    for *batch, i in indices(z.shape):
        z[*batch, i] = x[*batch, i, i]


@op(
    with_new_diagonals,
    drawn_matrices_and_diagonals,
    ALL,
    Libnd4j(synonyms="MatrixSetDiag", adapt=whole_diagonals),
)
def matrix_set_diag(z: Tensor, /, x: Tensor, diagonal: Tensor) -> None:
    """z[..., i, j] = diagonal[..., i] where i = j, and x[..., i, j] elsewhere

    `diagonal` is broadcast, so it may be one number, except in `execute`.

    NumPy: `np.where(np.eye(*x.shape[-2:], dtype=bool), diagonal[..., None], x)` if
        `diagonal.shape[-1:] in [(), (1,), x.shape[-2:-1]]`. `np.fill_diagonal` works in place.
    PyTorch: `torch.diagonal_scatter(x, diagonal.expand_as(x.diagonal(0, -2, -1)), 0, -2, -1)`

    >>> nf.matrix_set_diag([[1, 2, 3], [4, 5, 6]], [0, 9])
    array([[0, 2, 3],
           [4, 9, 6]])
    """
    for *batch, i, j in indices(z.shape):
        at = source((*batch, i), diagonal.shape)
        z[*batch, i, j] = diagonal[at] if i == j else x[*batch, i, j]


@op(sums, drawn_matrices, NUMBERS, Libnd4j(adapt=keep_dtype_of_x))
def trace(z: Tensor, /, x: Tensor, *, dtype: DType | None = None) -> None:
    """z[...] = sum(x[..., i, i])

    NumPy: `np.linalg.trace(x)`. `np.trace` takes the first two axes.
    PyTorch: `torch.linalg.diagonal(x).sum(-1)`

    >>> nf.trace([[1, 2], [3, 4]])
    array(5)
    """
    for batch in indices(z.shape):
        z[batch] = total(x[*batch, i, i] for i in range(min(x.shape[-2:])))

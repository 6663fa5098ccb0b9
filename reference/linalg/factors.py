"""The direct factorisations: Cholesky's, LU and QR."""

import numpy as np

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS, INT32, DType, from_code
from ndforge.reference.core.identities import Identity
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.rules import Outcome, settle_position_dtype
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.linalg._checks import definite_matrices, invertible_matrices
from ndforge.reference.linalg._draws import (
    any_matrices,
    invertible,
    positive_definite,
    shape_of_matrices,
)
from ndforge.reference.linalg._judging import (
    Claims,
    direct,
    length,
    of_each_matrix,
    orthonormal,
    peak,
)
from ndforge.reference.linalg._matrices import (
    finite_matrices,
    is_spoiled,
    lower_triangle,
    matrix_at,
    put,
)
from ndforge.reference.linalg._rules import floats, matrix_shape, square_for_each
from ndforge.reference.linalg._textbook import cholesky_factor, eliminated, reflected


def packed_and_order(x: Operand, index_dtype: DType | None) -> Outcome:
    outcome, index_dtype = square_for_each(x), settle_position_dtype("index_dtype", index_dtype)
    return outcome._replace(outputs=[*outcome.outputs, (x.shape[:-1], index_dtype)])


def basis_and_triangle(x: Operand, full_matrices: bool) -> Outcome:
    batch, rows, cols = matrix_shape("x", x)
    width = rows if full_matrices else min(rows, cols)
    return floats(x, (*batch, rows, width), (*batch, width, cols))


def drawn_for_lu(draw: Draw) -> Arguments:
    return invertible(draw) | {"index_dtype": draw.choice(None, "int32")}


def drawn_for_qr(draw: Draw) -> Arguments:
    x = any_matrices(draw, shape_of_matrices(draw, square=False))
    return {"x": x, "full_matrices": draw.chance()}


def index_dtype_by_code(arguments: Arguments) -> None:
    arguments["index_dtype"] = from_code(arguments.get("index_dtype", INT32.code))


def cholesky_claims(x: Array, factor: Array) -> Claims:
    yield Identity("factor is lower triangular", np.triu(factor, 1))
    yield Identity("factor's diagonal is positive", ~(factor.diagonal() > 0))
    size = np.outer(length(factor, 1), length(factor, 1))
    yield Identity("factor @ factor.T = x", np.tril(factor @ factor.T - x), size, direct(x))


def lu_claims(x: Array, lu: Array, perm: Array) -> Claims:
    rows = np.arange(len(x))
    yield Identity("perm is a permutation", np.sort(perm) - rows)
    lower, upper = np.tril(lu, -1) + np.eye(len(x)), np.triu(lu)
    yield Identity("abs(L) <= 1", np.maximum(abs(lower) - 1, 0), 1, 4)
    gap = lower @ upper - x[np.clip(perm, 0, len(x) - 1).astype(int)]
    yield Identity("L @ U = x[perm]", gap, peak(abs(lower) @ abs(upper), 0), direct(x))


def qr_claims(x: Array, q: Array, r: Array, tiny: float) -> Claims:
    yield Identity("r is upper triangular", np.tril(r, -1))
    yield orthonormal("q", q, direct(x))
    yield Identity("q @ r = x", q @ r - x, length(x, 0) + tiny, direct(x))


@op(
    square_for_each,
    positive_definite,
    FLOATS,
    check=definite_matrices,
    identities=of_each_matrix(cholesky_claims),
)
def cholesky(factor: Tensor, /, x: Tensor) -> None:
    """factor @ factor.T = x, where factor is lower triangular with a positive diagonal

    x must be positive definite. Only its lower triangle is read, where libnd4j insists on symmetry.
    One of libnd4j's tests expects its own float32 rounding error, which is not reproduced.

    NumPy: `np.linalg.cholesky(x)`
    PyTorch: `torch.linalg.cholesky(x)`

    >>> nf.cholesky([[4, 2], [2, 10]])
    array([[2., 0.],
           [1., 3.]])
    """
    for at in indices(x.shape[:-2]):
        a = lower_triangle(matrix_at(x, at))
        if not is_spoiled(a, at, factor):
            put(factor, at, cholesky_factor(a))


@op(
    packed_and_order,
    drawn_for_lu,
    FLOATS,
    Libnd4j(i_args="index_dtype?", adapt=index_dtype_by_code),
    check=invertible_matrices,
    identities=of_each_matrix(lu_claims, ambiguous="lu perm"),
)
def lu(lu: Tensor, perm: Tensor, /, x: Tensor, index_dtype: DType | None = None) -> None:
    """L @ U = x[perm], where `lu` holds U and, under the diagonal, L without its diagonal of ones

    x must be invertible. Each pivot is the largest element left in its column, and the first of
    equals. `perm` is int64 by default; in `execute`, int32.

    NumPy: `(lambda p, l, u: (np.tril(l, -1) + u, np.argsort(p)))(*scipy.linalg.lu(x,
        p_indices=True))` if `x.shape[-1] > 1`. `scipy.linalg.lu_factor` gives swaps, not an order.
    PyTorch: `(lambda p, l, u: (l.tril(-1) + u, p.argmax(-2)))(*torch.linalg.lu(x))`
    TensorFlow: `tf.linalg.lu(x)`

    >>> nf.lu([[1, 3], [2, 4]])
    (array([[2. , 4. ],
           [0.5, 1. ]]), array([1, 0]))
    """
    for at in indices(x.shape[:-2]):
        a, order = matrix_at(x, at), list(range(x.shape[-1]))
        if not is_spoiled(a, at, lu):
            packed, order = eliminated(a)
            put(lu, at, packed)
        for i, row in enumerate(order):
            perm[*at, i] = row


@op(
    basis_and_triangle,
    drawn_for_qr,
    FLOATS,
    Libnd4j(b_args="full_matrices?"),
    identities=of_each_matrix(qr_claims, ambiguous="q r"),
)
def qr(q: Tensor, r: Tensor, /, x: Tensor, full_matrices: bool = False) -> None:
    """q @ r = x, where q has orthonormal columns and r is upper triangular

    With `full_matrices`, q is square. The signs are Householder's, as in LAPACK: each r[k, k] has
    the opposite sign to the element that it replaces, unless there was nothing to clear under it.

    NumPy: `np.linalg.qr(x, "complete" if full_matrices else "reduced")`
    PyTorch: `torch.linalg.qr(x, "complete" if full_matrices else "reduced")`

    >>> q, r = nf.qr([[3, 1], [4, 8]])
    >>> r.round(12)
    array([[-5., -7.],
           [ 0.,  4.]])
    """
    for at, a in finite_matrices(x, q, r):
        basis, triangle = reflected(a, width=q.shape[-1])
        put(q, at, basis)
        put(r, at, triangle)

"""Square systems of equations, and the inverse."""

import numpy as np

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.identities import Identity
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.linalg._checks import invertible_matrices, nonzero_diagonals
from ndforge.reference.linalg._draws import (
    full_rank,
    invertible,
    near_identity,
    noise,
    shape_of_matrices,
    system_of,
)
from ndforge.reference.linalg._judging import Claims, direct, length, of_each_matrix, peak, solves
from ndforge.reference.linalg._matrices import (
    finite_matrices,
    identity,
    is_spoiled,
    matrix,
    put,
    systems,
    transposed,
)
from ndforge.reference.linalg._rules import one_batch_of_matrices, square_for_each, square_system
from ndforge.reference.linalg._textbook import eliminated, substituted


def drawn_system(draw: Draw) -> Arguments:
    return system_of(draw, full_rank(draw, shape_of_matrices(draw))) | {"adjoint": draw.chance()}


def drawn_triangular_system(draw: Draw) -> Arguments:
    shape = shape_of_matrices(draw)
    a = near_identity(draw, shape) * np.copysign(1, noise(draw, (*shape[:-1], 1)))
    return system_of(draw, a) | {"lower": draw.chance(), "adjoint": draw.chance()}


def solve_claims(a: Array, b: Array, adjoint: bool, x: Array, tiny: float) -> Claims:
    yield solves(a.T if adjoint else a, b, x, tiny)


def triangular_claims(
    a: Array, b: Array, lower: bool, adjoint: bool, x: Array, tiny: float
) -> Claims:
    return solve_claims(np.tril(a) if lower else np.triu(a), b, adjoint, x, tiny)


def inverse_claims(x: Array, z: Array, tiny: float) -> Claims:
    """A sound method makes one of the two products close to I, and need not the other."""
    gap = min((product - np.eye(len(x)) for product in (x @ z, z @ x)), key=peak)
    size = max(peak(length(x, axis)) * (peak(length(z, 1 - axis)) + tiny) for axis in (0, 1))
    yield Identity("x @ z = I", gap, size, direct(x))


def solved(a: Tensor, b: Tensor) -> Tensor:
    """With L @ U = a[order], first L @ y = b[order] and then U @ x = y."""
    (n, cols), (lu, order) = b.shape, eliminated(a)
    lower = matrix(n, n, lambda i, j: 1 if i == j else lu[i, j])
    y = substituted(lower, matrix(n, cols, lambda i, j: b[order[i], j]), lower=True)
    return substituted(lu, y, lower=False)


@op(
    square_system,
    drawn_system,
    FLOATS,
    Libnd4j(b_args="adjoint?", adapt=one_batch_of_matrices),
    check=invertible_matrices,
    identities=of_each_matrix(solve_claims),
)
def solve(x: Tensor, /, a: Tensor, b: Tensor, adjoint: bool = False) -> None:
    """a @ x = b, or with `adjoint`, a.T @ x = b

    a must be invertible. b is one vector, or matrices whose batch is broadcast with that of a.

    NumPy: `np.linalg.solve(a.mT if adjoint else a, b)`
    PyTorch: `torch.linalg.solve(a.mT if adjoint else a, b)` if `b.ndim != a.ndim - 1 or
        b.ndim == 1`. It takes a batch of vectors too.

    >>> nf.solve([[1, 3], [2, 4]], [7, 10])
    array([1., 2.])
    """
    for at, left, right in systems(x, a, b):
        if not is_spoiled(left, at, x):
            put(x, at, solved(transposed(left) if adjoint else left, right))


@op(
    square_system,
    drawn_triangular_system,
    FLOATS,
    Libnd4j(b_args="lower? adjoint?", adapt=one_batch_of_matrices),
    check=nonzero_diagonals,
    identities=of_each_matrix(triangular_claims),
)
def triangular_solve(
    x: Tensor, /, a: Tensor, b: Tensor, lower: bool = True, adjoint: bool = False
) -> None:
    """t @ x = b, or with `adjoint`, t.T @ x = b, where t is the lower or upper triangle of a

    The rest of a is not read, and its diagonal must have no 0. b is as in `solve`.

    NumPy: `scipy.linalg.solve_triangular(a, b, int(adjoint), lower)`. Its default is the upper.
    PyTorch: `torch.linalg.solve_triangular(a.mT if adjoint else a, b, upper=lower == adjoint)` if
        `b.ndim > 1`

    >>> nf.triangular_solve([[2, 0], [1, 4]], [2, 9])
    array([1., 2.])
    """
    for at, t, right in systems(x, a, b):
        put(x, at, substituted(transposed(t) if adjoint else t, right, lower != adjoint))


@op(
    square_for_each,
    invertible,
    FLOATS,
    check=invertible_matrices,
    identities=of_each_matrix(inverse_claims),
)
def matrix_inverse(z: Tensor, /, x: Tensor) -> None:
    """x @ z = I

    NumPy: `np.linalg.inv(x)`
    PyTorch: `torch.linalg.inv(x)`

    >>> nf.matrix_inverse([[1, 3], [2, 4]])
    array([[-2. ,  1.5],
           [ 1. , -0.5]])
    """
    for at, a in finite_matrices(x, z):
        put(z, at, solved(a, identity(a.shape[0])))

"""Determinants and their logarithms."""

from typing import Any

import numpy as np

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.identities import Identity
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array
from ndforge.reference.core.scalar import log, plain, total
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.linalg._checks import symmetric_definite_matrices
from ndforge.reference.linalg._draws import (
    full_rank,
    in_range,
    positive_definite,
    shape_of_matrices,
)
from ndforge.reference.linalg._judging import Claims, of_each_matrix
from ndforge.reference.linalg._matrices import (
    copied,
    finite_matrices,
    is_spoiled,
    lower_triangle,
    matrix_at,
)
from ndforge.reference.linalg._rules import number_for_each
from ndforge.reference.linalg._textbook import cholesky_factor, raise_pivot

_ROUNDINGS = 8


def drawn_squares(draw: Draw) -> Arguments:
    x = full_rank(draw, shape_of_matrices(draw))
    if draw.chance(0.1):
        x[..., -1:, :] = 0
    return {"x": in_range(draw, x)}


def _log_and_sensitivity(x: Array) -> tuple[Any, Any, Any]:
    """The determinant's sign and logarithm, and what a relative change in x does to the latter.

    Singular values too small to tell from 0 are raised, which leaves the sign open.
    """
    values = np.linalg.svd(x, compute_uv=False) if np.isfinite(x).all() else np.full(1, np.nan)
    top = values.max(initial=np.finfo(float).tiny * 2.0**53)
    values = np.maximum(values, top * 2.0**-53)
    sensitivity = np.sum(top / values + abs(np.log(values)))
    sign, logarithm = np.linalg.slogdet(x)
    return sign, max(logarithm, np.log(values).sum() - 1e-6 * sensitivity), sensitivity


def determinant_claims(x: Array, z: Array, tiny: float) -> Claims:
    sign, logarithm, sensitivity = _log_and_sensitivity(x)
    largest = 2 / tiny  # all beyond this count as one, since they may overflow
    size = min(np.exp(logarithm), largest)
    gap = np.clip(z, -largest, largest) - sign * size
    yield Identity("z = det(x)", gap, size * sensitivity + tiny, _ROUNDINGS)


def logarithm_claims(x: Array, z: Array) -> Claims:
    _, logarithm, sensitivity = _log_and_sensitivity(x)
    # As a ratio of determinants, so that 0 is near enough where no digit is certain.
    yield Identity("z = log(abs(det(x)))", np.expm1(z - logarithm), sensitivity, _ROUNDINGS)


def determinant(a: Tensor) -> Number:
    """Bareiss's elimination. Every element is a minor of `a`, so whole numbers stay exact."""
    n, a = a.shape[0], copied(a)
    sign, pivot = 1, 1
    for k in range(n):
        if raise_pivot(a, k) != k:
            sign = -sign
        if plain(a[k, k]) == 0:
            return 0
        for i in range(k + 1, n):
            for j in range(k + 1, n):
                a[i, j] = (a[k, k] * a[i, j] - a[i, k] * a[k, j]) / pivot
        pivot = a[k, k]
    return pivot if sign > 0 else -pivot


@op(number_for_each, drawn_squares, FLOATS, identities=of_each_matrix(determinant_claims))
def matrix_determinant(z: Tensor, /, x: Tensor) -> None:
    """z = det(x)

    A singular matrix gives 0, or else a number that rounding its elements could have made 0.

    NumPy: `np.linalg.det(x)`
    PyTorch: `torch.linalg.det(x)`

    >>> nf.matrix_determinant([[[1, 3], [2, 4]], [[1, 2], [2, 4]]])
    array([-2.,  0.])
    """
    for at, a in finite_matrices(x, z):
        z[at] = determinant(a)


@op(number_for_each, drawn_squares, FLOATS, identities=of_each_matrix(logarithm_claims))
def log_matrix_determinant(z: Tensor, /, x: Tensor) -> None:
    """z = log(abs(det(x))), also where the determinant itself is out of range

    NumPy: `np.linalg.slogdet(x).logabsdet`
    PyTorch: `torch.linalg.slogdet(x).logabsdet`

    >>> nf.log_matrix_determinant([[[0, 1], [2, 0]], [[1, 2], [2, 4]]])
    array([0.69314718,       -inf])
    """
    for at, a in finite_matrices(x, z):
        z[at] = log(abs(determinant(a)))


@op(
    number_for_each,
    positive_definite,
    FLOATS,
    check=symmetric_definite_matrices,
    identities=of_each_matrix(logarithm_claims),
)
def logdet(z: Tensor, /, x: Tensor) -> None:
    """z = log(det(x)), for a symmetric positive definite x

    The triangles must agree in half their digits, and the lower one is used. For any other matrix,
    see `log_matrix_determinant`.

    NumPy: `np.linalg.slogdet(x).logabsdet`
    PyTorch: `torch.logdet(x)`

    >>> nf.logdet([[4, 2], [2, 10]])
    array(3.58351894)
    """
    for at in indices(z.shape):
        a = lower_triangle(matrix_at(x, at))
        if not is_spoiled(a, at, z):
            factor = cholesky_factor(a)
            z[at] = 2 * total(log(factor[i, i]) for i in range(a.shape[0]))

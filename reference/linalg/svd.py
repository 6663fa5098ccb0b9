"""The singular value decomposition."""

from itertools import combinations

import numpy as np

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.identities import Identity
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.scalar import plain, sqrt, where
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.linalg._draws import any_matrices, shape_of_matrices
from ndforge.reference.linalg._judging import Claims, iterative, of_each_matrix, orthonormal, peak
from ndforge.reference.linalg._matrices import (
    NEGLIGIBLE,
    column,
    copied,
    dot,
    finite_matrices,
    identity,
    leading,
    matrix,
    norm,
    put,
    transposed,
)
from ndforge.reference.linalg._rules import floats, matrix_shape
from ndforge.reference.linalg._textbook import reflected


def bases_and_values(
    x: Operand, full_matrices: bool, compute_uv: bool, transpose_v: bool
) -> Outcome:
    batch, rows, cols = matrix_shape("x", x)
    k = min(rows, cols)
    u, v = ((size, size if full_matrices else k) for size in (rows, cols))
    if not compute_uv:
        return floats(x, None, (*batch, k), None)
    return floats(x, batch + u, (*batch, k), batch + (v[::-1] if transpose_v else v))


def drawn_for_svd(draw: Draw) -> Arguments:
    x = any_matrices(draw, shape_of_matrices(draw, longest=100, square=False))
    flags = {"compute_uv": draw.chance(0.8), "transpose_v": draw.chance()}
    return {"x": x, "full_matrices": draw.chance(), **flags}


def v_as_it_is(arguments: Arguments) -> None:
    arguments["transpose_v"] = False


def svd_claims(
    x: Array, u: Array | None, s: Array, v: Array | None, transpose_v: bool, tiny: float
) -> Claims:
    k, size = len(s), peak(s) + tiny
    yield Identity("s descends, and is not negative", np.maximum(np.diff(s, append=0), 0))
    if u is None or v is None:
        exact = np.linalg.svd(x, compute_uv=False) if np.isfinite(x).all() else np.nan
        yield Identity("s has the singular values", s - exact, size, iterative(x))
        return
    v = v.T if transpose_v else v
    yield orthonormal("u", u, iterative(x))
    yield orthonormal("v", v, iterative(x))
    yield Identity("u @ diag(s) @ v.T = x", u[:, :k] * s @ v[:, :k].T - x, size, iterative(x))


def orthogonalised(a: Tensor) -> tuple[Tensor, Tensor]:
    """Jacobi's method: rotates pairs of columns until all are orthogonal. Gives a @ v, and v."""
    av, v, floor = copied(a), identity(a.shape[1]), NEGLIGIBLE * norm(list(a.flat))
    is_done = False
    while not is_done:
        is_done = True
        for j, k in combinations(range(a.shape[1]), 2):
            p, q = column(av, j), column(av, k)
            overlap, sizes = dot(p, q), sorted([norm(p), norm(q)], key=plain)
            if plain((sizes[0] <= floor) | (abs(overlap) <= NEGLIGIBLE * sizes[0] * sizes[1])):
                continue
            is_done = False
            cot_2 = (dot(q, q) - dot(p, p)) / (2 * overlap)
            tan = where(cot_2 < 0, -1, 1) / (abs(cot_2) + sqrt(1 + cot_2 * cot_2))
            cos = 1 / sqrt(1 + tan * tan)
            for m in av, v:
                for i in range(m.shape[0]):
                    m[i, j], m[i, k] = (
                        cos * (m[i, j] - tan * m[i, k]),
                        cos * (tan * m[i, j] + m[i, k]),
                    )
    return av, v


def decomposed(a: Tensor, full_matrices: bool) -> tuple[Tensor, list[Number], Tensor]:
    """u, s and v, with signs as they fall."""
    rows, cols = a.shape
    if rows < cols:
        v, s, u = decomposed(transposed(a), full_matrices)
        return u, s, v
    av, v = orthogonalised(a)
    order = sorted(range(cols), key=lambda j: -plain(norm(column(av, j))))
    # Orthogonal columns make r diagonal, and q has a column even where s is 0.
    q, r = reflected(
        matrix(rows, cols, lambda i, j: av[i, order[j]]), rows if full_matrices else cols
    )
    v = matrix(cols, cols, lambda i, j: where(r[j, j] < 0, -1, 1) * v[i, order[j]])
    return q, [norm(column(av, j)) for j in order], v


@op(
    bases_and_values,
    drawn_for_svd,
    FLOATS,
    Libnd4j(i_args="full_matrices compute_uv", outputs="s u v", adapt=v_as_it_is),
    identities=of_each_matrix(svd_claims, ambiguous="u v"),
)
def svd(
    u: Tensor | None,
    s: Tensor,
    v: Tensor | None,
    /,
    x: Tensor,
    full_matrices: bool = True,
    compute_uv: bool = True,
    *,
    transpose_v: bool = True,
) -> None:
    """u @ diag(s) @ v.T = x, where u and v have orthonormal columns and s descends

    As in NumPy it returns (u, s, v.T), unless `transpose_v` is off; `execute` returns s, u and v.
    Without `compute_uv` it returns s alone. With `full_matrices`, u and v are square.

    In each column of v that has a singular value, the first element within 1% of the largest
    magnitude is positive. Equal singular values, and the further columns, may get any basis.

    NumPy: `np.linalg.svd(x, full_matrices, compute_uv)`
    PyTorch: `torch.linalg.svd(x, full_matrices) if compute_uv else torch.linalg.svdvals(x)`

    >>> u, s, vh = nf.svd([[0, 2], [-3, 0]])
    >>> s
    array([3., 2.])
    """
    for at, a in finite_matrices(x, u, s, v):
        left, values, right = decomposed(a, full_matrices and compute_uv)
        for j, value in enumerate(values):
            s[*at, j] = value
            if plain(right[leading(list(map(abs, column(right, j)))), j] < 0):
                for basis in left, right:
                    for i in range(basis.shape[0]):
                        basis[i, j] = -basis[i, j]
        if u and v:
            put(u, at, left)
            put(v, at, transposed(right) if transpose_v else right)

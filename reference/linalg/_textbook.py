"""The direct methods that several ops share: substitution, Gauss, Cholesky and Householder."""

from ndforge.reference.core.errors import Refusal
from ndforge.reference.core.scalar import plain, sqrt, total, where
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.linalg._matrices import column, copied, dot, matrix, norm


def substituted(t: Tensor, b: Tensor, lower: bool) -> Tensor:
    """Solves t @ x = b for a triangular t, starting from the row with only one unknown."""
    (n, cols), x = b.shape, copied(b)
    for i in range(n) if lower else reversed(range(n)):
        known = range(i) if lower else range(i + 1, n)
        for j in range(cols):
            x[i, j] = (b[i, j] - total(t[i, k] * x[k, j] for k in known)) / t[i, i]
    return x


def raise_pivot(a: Tensor, k: int) -> int:
    """Swaps row k with the row, from k on, that has the largest element in column k."""
    rows, cols = a.shape
    chosen = max(range(k, rows), key=lambda i: abs(plain(a[i, k])))
    for j in range(cols):
        a[k, j], a[chosen, j] = a[chosen, j], a[k, j]
    return chosen


def eliminated(a: Tensor) -> tuple[Tensor, list[int]]:
    """Gaussian elimination: U, with L's multipliers in place of its zeros, and the rows' order."""
    n, lu = a.shape[0], copied(a)
    order = list(range(n))
    for k in range(n):
        chosen = raise_pivot(lu, k)
        order[k], order[chosen] = order[chosen], order[k]
        if plain(lu[k, k]) == 0:
            raise Refusal("a matrix is singular; expected invertible ones")
        for i in range(k + 1, n):
            lu[i, k] /= lu[k, k]
            for j in range(k + 1, n):
                lu[i, j] -= lu[i, k] * lu[k, j]
    return lu, order


def cholesky_factor(a: Tensor) -> Tensor:
    """Reads a = factor @ factor.T as an equation for each element of the lower triangle in turn."""
    n = a.shape[0]
    factor = matrix(n, n, lambda i, j: 0)
    for i in range(n):
        for j in range(i + 1):
            rest = a[i, j] - total(factor[i, k] * factor[j, k] for k in range(j))
            if j < i:
                factor[i, j] = rest / factor[j, j]
            elif plain(rest) > 0:
                factor[i, i] = sqrt(rest)
            else:
                raise Refusal("a matrix is indefinite or singular; expected positive definite ones")
    return factor


def reflected(a: Tensor, width: int) -> tuple[Tensor, Tensor]:
    """Householder's a = q @ r, with `width` columns in q: each mirror clears a column of r."""
    (rows, cols), r = a.shape, copied(a)
    mirrors = []
    for k in range(min(rows, cols)):
        normal = column(r, k)[k:]
        if any(plain(element) != 0 for element in normal[1:]):
            normal[0] += where(normal[0] < 0, -1, 1) * norm(normal)
            mirrors.append(normal)
            _reflect(r, normal, first_column=k)
    q = matrix(rows, width, lambda i, j: int(i == j))
    for normal in reversed(mirrors):
        _reflect(q, normal, first_column=0)
    return q, matrix(width, cols, lambda i, j: r[i, j] if i <= j else 0)


def _reflect(a: Tensor, normal: list[Number], first_column: int) -> None:
    """Reflects the bottom of each column in the plane with this normal."""
    top, weight = a.shape[0] - len(normal), 2 / dot(normal, normal)
    for j in range(first_column, a.shape[1]):
        along = weight * dot(normal, column(a, j)[top:])
        for i, component in enumerate(normal, top):
            a[i, j] -= along * component

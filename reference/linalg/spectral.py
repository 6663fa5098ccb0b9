"""Eigenvalues and the square root, which both come from Schur's form."""

import numpy as np

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.errors import Refusal
from ndforge.reference.core.identities import Identity
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.scalar import plain, round_to, total, where
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.linalg._checks import matrices_with_roots
from ndforge.reference.linalg._draws import (
    any_matrices,
    full_rank,
    in_range,
    near_identity,
    shape_of_matrices,
)
from ndforge.reference.linalg._judging import Claims, iterative, length, of_each_matrix, peak
from ndforge.reference.linalg._matrices import (
    NEGLIGIBLE,
    copied,
    finite_matrices,
    leading,
    matrix,
    norm,
    put,
)
from ndforge.reference.linalg._rules import floats, square_for_each, square_shape
from ndforge.reference.linalg._schur import Complex, complex_total, schur

_LONGEST_SIDE = 40
_SURE_BITS = 60  # of the loops' numbers, even where an eigenvalue is repeated


def eigenpairs(x: Operand) -> Outcome:
    batch, n = square_shape("x", x)
    return floats(x, (*batch, n, 2), (*batch, n, n, 2))


def drawn_for_eig(draw: Draw) -> Arguments:
    return {"x": any_matrices(draw, shape_of_matrices(draw, _LONGEST_SIDE))}


def drawn_squared(draw: Draw) -> Arguments:
    """The root's skew part gives it complex eigenvalues, some far from the real axis."""
    shape = shape_of_matrices(draw, _LONGEST_SIDE)
    turn = full_rank(draw, shape) * draw.choice(0, 0.3, 0.7)
    root = near_identity(draw, shape) + turn - turn.mT
    return {"x": in_range(draw, root @ root)}


def eig_claims(x: Array, values: Array, vectors: Array, tiny: float) -> Claims:
    scale = length(x) + tiny
    x, w, v = x / scale, values @ [1, 1j] / scale, vectors @ [1, 1j]
    yield Identity("each vector has norm 1", length(abs(v), 0) - 1, 1, iterative(x))
    yield Identity("x @ vector = value * vector", abs(x @ v - v * w), 1, iterative(x))
    gaps = abs(w.sum() - np.trace(x)), abs((w * w).sum() - np.trace(x @ x))
    yield Identity("no eigenvalue is missing, as traces tell,", gaps, len(x) ** 0.5, iterative(x))


def root_claims(x: Array, z: Array, tiny: float) -> Claims:
    size = peak(length(z, 0)) * peak(length(z, 1)) + tiny
    yield Identity("z @ z = x", z @ z - x, size, iterative(x))
    if np.isfinite(z).all():
        left = np.minimum(np.linalg.eigvals(z).real, 0)
        yield Identity("z is the principal root", left, length(z), iterative(x))


def cleaned(z: Complex, scale: Number) -> Complex:
    """Without a part that is only the loops' own rounding, so that real numbers are real."""
    return Complex(*(where(abs(p) <= scale * 2.0**-_SURE_BITS, 0, p) for p in (z.re, z.im)))


def eigenvector(q: Tensor, t: Tensor, k: int) -> list[Complex]:
    """Solves (t - t[k, k]) @ y = 0 from y[k] = 1 upward, and turns y back by q."""
    floor = NEGLIGIBLE**0.75 * norm([abs(z) for z in t.flat])
    y = {k: Complex(1)}
    for i in reversed(range(k)):
        gap = t[k, k] - t[i, i]
        if plain(abs(gap) <= floor):  # a repeated eigenvalue
            gap = Complex(where(floor > 0, floor, 1))
        y[i] = complex_total([t[i, j] * y[j] for j in y]) / gap
    vector = [complex_total([q[i, j] * y[j] for j in y]) for i in range(q.shape[0])]
    sizes = list(map(abs, vector))
    lead = leading(sizes)
    unit = vector[lead].conjugate().over(sizes[lead] * norm(sizes))
    return [cleaned(z * unit, sizes[i] / norm(sizes)) for i, z in enumerate(vector)]


@op(
    eigenpairs,
    drawn_for_eig,
    FLOATS,
    identities=of_each_matrix(eig_claims, ambiguous="values vectors"),
)
def eig(values: Tensor, vectors: Tensor, /, x: Tensor) -> None:
    """x @ vectors[:, k] = values[k] * vectors[:, k]

    Both are complex, with a last axis of (real, imaginary): `values @ [1, 1j]` joins the two.
    The values descend by their real parts, and then by their imaginary parts. Each vector has
    norm 1, and its first element within 1% of the largest magnitude is real and positive.

    NumPy: `[np.stack([z.real, z.imag], -1) for z in np.linalg.eig(x)]`
    PyTorch: `[torch.view_as_real(z) for z in torch.linalg.eig(x)]`

    >>> values, vectors = nf.eig([[1, -2], [2, 1]])
    >>> (values @ [1, 1j]).round(12)
    array([1.+2.j, 1.-2.j])
    """
    for at, a in finite_matrices(x, values, vectors):
        q, t = schur(a)
        found = {k: cleaned(t[k, k], abs(t[k, k])) for k in range(a.shape[0])}
        keys = {k: [plain(round_to(p, _SURE_BITS)) for p in (z.re, z.im)] for k, z in found.items()}
        for place, k in enumerate(sorted(found, key=keys.__getitem__, reverse=True)):
            values[*at, place, 0], values[*at, place, 1] = found[k].re, found[k].im
            for i, z in enumerate(eigenvector(q, t, k)):
                vectors[*at, i, place, 0], vectors[*at, i, place, 1] = z.re, z.im


def principal_root(a: Tensor) -> Tensor:
    """With a = q @ t @ q.H, solves u @ u = t for a triangular u. The root is q @ u @ q.H."""
    n, (q, t) = a.shape[0], schur(a)
    u = copied(t)
    for j in range(n):
        u[j, j] = t[j, j].root()
        if plain(cleaned(u[j, j], abs(u[j, j])).re) == 0:
            raise Refusal("a matrix has an eigenvalue that is negative or 0, and so no real root")
        for i in reversed(range(j)):
            known = complex_total([u[i, k] * u[k, j] for k in range(i + 1, j)])
            u[i, j] = (t[i, j] - known) / (u[i, i] + u[j, j])
    qu = matrix(n, n, lambda i, j: complex_total([q[i, k] * u[k, j] for k in range(j + 1)]))
    return matrix(n, n, lambda i, j: total((qu[i, k] * q[j, k].conjugate()).re for k in range(n)))


@op(
    square_for_each,
    drawn_squared,
    FLOATS,
    check=matrices_with_roots,
    identities=of_each_matrix(root_claims),
)
def sqrtm(z: Tensor, /, x: Tensor) -> None:
    """z @ z = x, where the eigenvalues of z have positive real parts

    x must be invertible and have no negative eigenvalue, which is when that root is real.

    NumPy: `scipy.linalg.sqrtm(x)`. It gives a complex root where there is no real one.
    PyTorch: none

    >>> nf.sqrtm([[4, 5], [0, 9]])
    array([[2., 1.],
           [0., 3.]])
    """
    for at, a in finite_matrices(x, z):
        put(z, at, principal_root(a))

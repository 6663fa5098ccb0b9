"""Least squares, which libnd4j has under two names."""

import numpy as np

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.identities import Identity
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array
from ndforge.reference.core.parameters import Scalar
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.linalg._checks import independent_columns
from ndforge.reference.linalg._draws import full_rank, shape_of_matrices, system_of
from ndforge.reference.linalg._judging import Claims, direct, length, of_each_matrix, peak
from ndforge.reference.linalg._matrices import is_spoiled, put, systems, times, transposed
from ndforge.reference.linalg._rules import any_system, one_batch_of_matrices
from ndforge.reference.linalg.solvers import solved


def drawn_fit(draw: Draw) -> Arguments:
    system = system_of(draw, full_rank(draw, shape_of_matrices(draw, square=False)))
    return system | {"l2": draw.choice(0.0, 0.0, 0.5), "fast": draw.chance()}


def adapt_fit(arguments: Arguments) -> None:
    one_batch_of_matrices(arguments)
    if not arguments.setdefault("fast", True):
        arguments["l2"] = 0.0


def fit_claims(a: Array, b: Array, l2: Array, x: Array, tiny: float) -> Claims:
    (rows, cols), scale = a.shape, np.hypot(length(a), np.sqrt(l2))
    a, b, l2 = a / (scale or 1), b / (scale or 1), l2 / (scale or 1) / (scale or 1)
    # A solution of least norm is a.T @ y for some y, whose rounding it inherits.
    basis, r = np.linalg.qr(a.T if rows < cols else np.eye(0))
    y = np.linalg.solve(r.T @ r + l2 * np.eye(rows), b) if rows < cols else x[:0]
    size = length(x, 0) + length(y, 0) * peak(length(a, 1)) + tiny
    terms = peak(length(a, 0)) * (peak(length(a, 1)) * size + length(b, 0)) + l2 * size
    yield Identity("a.T @ (b - a @ x) = l2 * x", a.T @ (b - a @ x) - l2 * x, terms, 2 * direct(a))
    if rows < cols:
        yield Identity("x has the least norm", x - basis @ (basis.T @ x), size, direct(a))


def damped(gram: Tensor, l2: Number) -> Tensor:
    for i in range(gram.shape[0]):
        gram[i, i] += l2
    return gram


def fit(x: Tensor, a: Tensor, b: Tensor, l2: Number) -> None:
    """By the normal equations, which the loops' numbers have the digits for."""
    for at, left, right in systems(x, a, b):
        if is_spoiled(left, at, x):
            continue
        (rows, cols), left_t = left.shape, transposed(left)
        if rows >= cols:
            put(x, at, solved(damped(times(left_t, left), l2), times(left_t, right)))
        else:
            put(x, at, times(left_t, solved(damped(times(left, left_t), l2), right)))


_CONVENTION = Libnd4j(t_args="l2?", b_args="fast?", adapt=adapt_fit)
_IDENTITIES = of_each_matrix(fit_claims)


@op(
    any_system,
    drawn_fit,
    FLOATS,
    _CONVENTION._replace(synonyms="MatrixSolveLs"),
    check=independent_columns,
    identities=_IDENTITIES,
)
def lstsq(x: Tensor, /, a: Tensor, b: Tensor, l2: Scalar = 0.0, fast: bool = False) -> None:
    """x minimises |a @ x - b|^2 + l2 * |x|^2, and where several do, has the least norm

    a must have full rank, unless `l2` makes up for it. b is as in `solve`. The kernel uses QR, or
    with `fast` the normal equations, which lose twice as many digits to a poor condition.
    In `execute`, `fast` is the default, and `l2` counts only with it.

    NumPy: `np.linalg.lstsq(a, b)[0]` if `a.ndim == 2 and b.ndim <= 2`. It takes any rank.
    PyTorch: `torch.linalg.lstsq(a, b).solution` if `a.ndim == b.ndim`
    TensorFlow: `tf.linalg.lstsq(a, b, l2, fast or l2 > 0)` if
    `a.shape[:-2] == b.shape[:-2] and b.ndim > 1`

    >>> nf.lstsq([[1, 0], [1, 1], [1, 2]], [1, 2, 6]).round(12)
    array([0.5, 2.5])
    """
    fit(x, a, b, l2)


@op(any_system, drawn_fit, FLOATS, _CONVENTION, check=independent_columns, identities=_IDENTITIES)
def solve_ls(x: Tensor, /, a: Tensor, b: Tensor, l2: Scalar = 0.0, fast: bool = False) -> None:
    """x minimises |a @ x - b|^2 + l2 * |x|^2: the same op as `lstsq`

    NumPy: `np.linalg.lstsq(a, b)[0]` if `a.ndim == 2 and b.ndim <= 2`. It takes any rank.
    PyTorch: `torch.linalg.lstsq(a, b).solution` if `a.ndim == b.ndim`

    >>> nf.solve_ls([[1, 1]], [4]).round(12)
    array([2., 2.])
    """
    fit(x, a, b, l2)

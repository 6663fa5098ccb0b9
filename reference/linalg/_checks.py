"""Finds the matrices that have no inverse, factor or root in the precision that is asked for.

That is a matter of rounding, so these test in that precision, as the kernels do.
Each gives a matrix's *margin*, which is over 1 for a sound one.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ndforge.reference.core.checks import converted
from ndforge.reference.core.errors import element_name
from ndforge.reference.core.op import Call
from ndforge.reference.core.operand import Array


def _lapack(name: str, a: Array, *more: Any) -> Any:
    from scipy.linalg import get_lapack_funcs

    return get_lapack_funcs(name, [a])(a, *more)


def _eps(a: Array) -> float:
    return float(np.finfo(a.dtype).eps)


def _matrices(call: Call, name: str) -> Array:
    dtype = call.outcome.dtype
    return converted(call.arguments[name].data, dtype).astype(dtype.working.numpy)


def _has_results(call: Call) -> bool:
    return all(0 not in spec[0] for spec in call.outcome.outputs if spec)


@np.errstate(all="ignore")
def _refuse(
    call: Call, is_refused: bool, x: Array, margin: Callable[[Array], float], fault: str
) -> None:
    """Names the first matrix with no margin or, if a kernel refused, the one with the least."""
    if not (x.size and _has_results(call)):
        return
    margins = {at: margin(x[at]) for at in np.ndindex(x.shape[:-2]) if np.isfinite(x[at]).all()}
    at = min(margins, key=lambda at: max(margins[at], 1), default=None)
    if at is not None and (is_refused or margins[at] <= 1):
        raise ValueError(f"{element_name(call.op.tensors[0], at)} {fault.format(x.dtype)}")


def _from_singular(a: Array) -> float:
    """A small pivot raises a doubt. It is settled by how many roundings the equilibrated matrix
    is from a singular one, which is 1 / |inverse|. The condition number would condemn large
    matrices for their size.
    """
    pivots = abs(_lapack("getrf", a)[0].diagonal())
    if not np.isfinite(pivots).all():
        return math.inf
    if pivots.min() < np.finfo(a.dtype).tiny:
        return 0
    if (margin := float(pivots.min() / abs(a).max()) / math.sqrt(len(a) * _eps(a))) > 1:
        return margin
    if a.diagonal().all() and not (np.triu(a, 1).any() and np.tril(a, -1).any()):
        return math.inf  # no rounding makes a triangle singular
    even = a
    for axis in 1, 0:
        even = np.ldexp(even, -np.frexp(abs(even).max(axis, keepdims=True))[1])
    factors = _lapack("getrf", even)[0]
    return float(_lapack("gecon", factors, 1)[0] / abs(factors).max()) / (1.5 * _eps(a))


def _from_indefinite(lower: Array) -> float:
    """Likewise, with the matrix scaled to a diagonal of ones."""
    r, failed = _lapack("potrf", lower.T)
    if failed:
        return 0
    r = r / np.sqrt(lower.diagonal())
    if (margin := float(r.diagonal().min() ** 2) / math.sqrt(len(r) * _eps(r))) > 1:
        return margin
    return float(_lapack("pocon", r, 1)[0]) / (4 * _eps(r))


def _from_dependent(l2: float, fast: bool, a: Array) -> float:
    """By the condition of the triangular factor, with its columns scaled alike."""
    tall = a if len(a) >= len(a.T) else a.T
    n, least = len(tall.T), 4 * _eps(a)
    if fast:
        r, failed = _lapack("potrf", tall.T @ tall + l2 * np.eye(n, dtype=a.dtype))
        if failed:
            return 0
    else:
        stacked = np.vstack([math.sqrt(l2) * np.eye(n if l2 else 0, n, dtype=a.dtype), tall])
        r = np.triu(_lapack("geqrf", stacked)[0][:n])
    if not np.isfinite(r).all():
        return math.inf
    if abs(r.diagonal()).min() < np.finfo(a.dtype).tiny:
        return 0
    r, least = r / abs(r).max(0), math.sqrt(least) if fast else least
    if (margin := float(abs(r.diagonal()).min()) / math.sqrt(least)) > 1:
        return margin
    return float(_lapack("trcon", r)[0]) / least


def _from_negative(a: Array) -> float:
    """How far the eigenvalues on the left are from the real axis."""
    re, im, *_ = _lapack("geev", a, False, False)
    slopes = np.where(re > 0, np.inf, np.nan_to_num(abs(im / re)))
    return float(slopes.min()) / (4 * math.sqrt(_eps(a)))


def invertible_matrices(call: Call, is_refused: bool) -> None:
    fault = "is singular to {} precision; expected an invertible matrix"
    _refuse(call, is_refused, _matrices(call, call.op.tensors[0]), _from_singular, fault)


def nonzero_diagonals(call: Call) -> None:
    zeros = np.argwhere(np.linalg.diagonal(_matrices(call, "a")) == 0)
    if len(zeros) and _has_results(call):
        *batch, i = zeros[0]
        raise ValueError(f"{element_name('a', (*batch, i, i))} is 0; expected an invertible matrix")


def definite_matrices(call: Call, is_refused: bool) -> None:
    fault = "is indefinite or singular to {} precision; expected a positive definite matrix"
    _refuse(call, is_refused, np.tril(_matrices(call, "x")), _from_indefinite, fault)


def allowed_asymmetry(precision: int) -> float:
    """Half the digits, relative to the diagonal."""
    return 2.0 ** -(precision // 2)


def symmetric_definite_matrices(call: Call, is_refused: bool) -> None:
    x = _matrices(call, "x")
    diagonal = abs(np.linalg.diagonal(x))
    scale = np.maximum(diagonal[..., None], diagonal[..., None, :])
    with np.errstate(all="ignore"):
        unlike = np.argwhere(
            abs(x - x.mT) > scale * allowed_asymmetry(call.outcome.dtype.precision)
        )
    if len(unlike):
        *batch, i, j = unlike[0]
        told = (f"{element_name('x', at)} is {x[at]}" for at in ((*batch, i, j), (*batch, j, i)))
        raise ValueError(f"{' and '.join(told)}; expected a symmetric matrix")
    definite_matrices(call, is_refused)


def independent_columns(call: Call, l2: float, fast: bool, is_refused: bool) -> None:
    a = _matrices(call, "a")
    l2 = float(converted(l2, call.dtype_of("l2")))
    if not 0 <= l2 < math.inf:
        raise ValueError(f"l2 is {l2}; expected a finite number, at least 0")
    remedy = "a larger l2" + " or fast=False" * fast
    fault = f"is rank deficient to {{}} precision; expected full rank, or else {remedy}"
    _refuse(call, is_refused, a, partial(_from_dependent, l2, fast), fault)


def matrices_with_roots(call: Call, is_refused: bool) -> None:
    invertible_matrices(call, is_refused=False)
    fault = "has an eigenvalue that is negative or 0 to {} precision, and so no real principal root"
    _refuse(call, is_refused, _matrices(call, "x"), _from_negative, fault)

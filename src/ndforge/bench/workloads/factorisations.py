"""Factorisations and solvers, on one matrix and on a batch."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ndforge.bench.inputs import Random
from ndforge.bench.lazy import jax, jnp, linalg, nf, tf, torch
from ndforge.bench.workload import Form, Forms, Workload, extra
from ndforge.reference.core.operand import Array


def general(r: Random, batch: int, n: int) -> list[Array]:
    """Well conditioned, so that the libraries agree, and shuffled, so that they pivot."""
    return [r.generator.permutation(r.normal(batch, n, n) / (3 * n**0.5) + np.eye(n), axis=1)]


def definite(r: Random, batch: int, n: int) -> list[Array]:
    (x,) = general(r, batch, n)
    product = x.mT @ x
    return [(product + product.mT) / 2]


def system(r: Random, batch: int, n: int) -> list[Array]:
    return [*general(r, batch, n), r.normal(batch, n, n // 8 + 1)]


def triangular(r: Random, batch: int, n: int) -> list[Array]:
    return [np.tril(definite(r, batch, n)[0]), r.normal(batch, n, n)]


def overdetermined(r: Random, batch: int, n: int) -> list[Array]:
    return [r.normal(batch, 4 * n, n), r.normal(batch, 4 * n, 1)]


def _forms(**ways: Any) -> Forms:
    return {"onnxruntime": None, **ways}


def _through(after: Callable[..., list[Any]], *functions: Callable[..., Any]) -> list[Any]:
    """For results that differ from one library to the next, `after` gives a part that does not."""
    return [Form(function, after=after) for function in functions]


def _one_by_one(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *batches: np.array(list(map(function, *batches)))


def _packed(lu: Array, *pivots: Array) -> list[Any]:
    return [lu]


def _magnitudes(*factors: Array) -> list[Any]:
    return list(map(abs, factors))


def _singular_values(*factors: Array) -> list[Any]:
    return [min(factors, key=np.ndim)]


def _spectrum(values: Array, vectors: Array) -> list[Any]:
    return [np.sort(abs(values) if values.ndim == 2 else np.hypot(*np.moveaxis(values, -1, 0)))]


CHOLESKY = _forms(
    ndforge=lambda x: nf.cholesky(x),
    numpy=[lambda x: np.linalg.cholesky(x), lambda x: linalg.cholesky(x, True, False, False)],
    torch=lambda x: torch.linalg.cholesky(x),
    jax=lambda x: jax.lax.linalg.cholesky(x, symmetrize_input=False),
    tensorflow=lambda x: tf.linalg.cholesky(x),
)
LU = _forms(
    ndforge=_through(_packed, lambda x: nf.lu(x)),
    numpy=_through(_packed, lambda x: linalg.lu_factor(x, check_finite=False)),
    torch=_through(_packed, lambda x: tuple(torch.linalg.lu_factor(x))),
    jax=_through(_packed, lambda x: jax.lax.linalg.lu(x)[:2]),
    tensorflow=_through(_packed, lambda x: tuple(tf.linalg.lu(x))),
)
LOG_DETERMINANT = _forms(
    ndforge=lambda x: nf.log_matrix_determinant(x),
    numpy=lambda x: np.linalg.slogdet(x)[1],
    torch=lambda x: torch.linalg.slogdet(x)[1],
    jax=lambda x: jnp.linalg.slogdet(x)[1],
    tensorflow=lambda x: tf.linalg.slogdet(x)[1],
)
INVERSE = _forms(
    ndforge=lambda x: nf.matrix_inverse(x),
    numpy=[lambda x: np.linalg.inv(x), lambda x: linalg.inv(x, check_finite=False)],
    torch=lambda x: torch.linalg.inv(x),
    jax=lambda x: jnp.linalg.inv(x),
    tensorflow=lambda x: tf.linalg.inv(x),
)
SOLVE = _forms(
    ndforge=lambda a, b: nf.solve(a, b),
    numpy=[lambda a, b: np.linalg.solve(a, b), lambda a, b: linalg.solve(a, b, check_finite=False)],
    torch=lambda a, b: torch.linalg.solve(a, b),
    jax=lambda a, b: jnp.linalg.solve(a, b),
    tensorflow=lambda a, b: tf.linalg.solve(a, b),
)
TRIANGULAR = _forms(
    ndforge=lambda a, b: nf.triangular_solve(a, b),
    numpy=lambda a, b: linalg.solve_triangular(a, b, lower=True, check_finite=False),
    torch=lambda a, b: torch.linalg.solve_triangular(a, b, upper=False),
    jax=lambda a, b: jax.scipy.linalg.solve_triangular(a, b, lower=True),
    tensorflow=lambda a, b: tf.linalg.triangular_solve(a, b),
)
QR = _forms(
    ndforge=_through(_magnitudes, lambda x: nf.qr(x)),
    numpy=_through(
        _magnitudes, lambda x: tuple(np.linalg.qr(x)), lambda x: linalg.qr(x, check_finite=False)
    ),
    torch=_through(_magnitudes, lambda x: tuple(torch.linalg.qr(x))),
    jax=_through(_magnitudes, lambda x: tuple(jnp.linalg.qr(x))),
    tensorflow=_through(_magnitudes, lambda x: tuple(tf.linalg.qr(x))),
)
LEAST_SQUARES = _forms(
    ndforge=lambda a, b: nf.lstsq(a, b),
    numpy=_one_by_one(lambda a, b: linalg.lstsq(a, b, None, False, False, False, "gelsy")[0]),
    torch=lambda a, b: torch.linalg.lstsq(a, b, driver="gels").solution,
    jax=lambda a, b: jax.vmap(jnp.linalg.lstsq)(a, b)[0],
    tensorflow=lambda a, b: tf.linalg.lstsq(a, b, fast=False),
)
SVD = _forms(
    ndforge=_through(_singular_values, lambda x: nf.svd(x)),
    numpy=_through(
        _singular_values,
        lambda x: tuple(np.linalg.svd(x)),
        lambda x: linalg.svd(x, check_finite=False),
    ),
    torch=_through(_singular_values, lambda x: tuple(torch.linalg.svd(x))),
    jax=_through(_singular_values, lambda x: tuple(jnp.linalg.svd(x))),
    tensorflow=_through(_singular_values, lambda x: tuple(tf.linalg.svd(x))),
)
EIG = _forms(
    ndforge=_through(_spectrum, lambda x: nf.eig(x)),
    numpy=_through(
        _spectrum, lambda x: tuple(np.linalg.eig(x)), lambda x: linalg.eig(x, check_finite=False)
    ),
    torch=_through(_spectrum, lambda x: tuple(torch.linalg.eig(x))),
    jax=_through(_spectrum, lambda x: tuple(jnp.linalg.eig(x))),
    tensorflow=_through(_spectrum, lambda x: tuple(tf.linalg.eig(x))),
)
ROOT = _forms(
    ndforge=lambda x: nf.sqrtm(x),
    numpy=lambda x: linalg.sqrtm(x),
    torch=None,
    jax=lambda x: jax.vmap(jax.scipy.linalg.sqrtm)(x).real,
    tensorflow=lambda x: tf.linalg.sqrtm(x),
)

JOBS: dict[str, tuple[Callable[..., list[Array]], Forms]] = {
    "cholesky": (definite, CHOLESKY),
    "lu": (general, LU),
    "log_matrix_determinant": (general, LOG_DETERMINANT),
    "matrix_inverse": (general, INVERSE),
    "solve": (system, SOLVE),
    "triangular_solve": (triangular, TRIANGULAR),
    "qr": (general, QR),
    "lstsq": (overdetermined, LEAST_SQUARES),
    "svd": (general, SVD),
    "eig": (general, EIG),
    "sqrtm": (definite, ROOT),
}


def row(op: str, dtype: str, batch: int, n: int) -> Workload:
    make, forms = JOBS[op]

    def inputs(r: Random, *sizes: int) -> list[Array]:
        return [np.ascontiguousarray(x, dtype) for x in make(r, *sizes)]

    return extra("factorisations", f"{op} {dtype} {{0}} of {{1}}", (batch, n), inputs, forms, 100)


WORKLOADS = [
    row("cholesky", "float32", 1, 512),
    row("cholesky", "float64", 32, 8),
    row("lu", "float64", 1, 512),
    row("log_matrix_determinant", "float32", 32, 64),
    row("matrix_inverse", "float32", 1, 512),
    row("solve", "float64", 1, 8),
    row("solve", "float32", 32, 64),
    row("triangular_solve", "float64", 1, 64),
    row("qr", "float32", 1, 512),
    row("lstsq", "float64", 1, 64),
    row("svd", "float32", 1, 512),
    row("svd", "float64", 32, 8),
    row("eig", "float64", 1, 64),
    row("sqrtm", "float32", 32, 64),
]

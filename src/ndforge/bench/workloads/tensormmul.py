"""Matrix products: square, skinny and transposed."""

from typing import Any

from ndforge.bench.graph import ox
from ndforge.bench.inputs import Inputs
from ndforge.bench.lazy import jnp, nf, tf, torch
from ndforge.bench.workload import Forms, K, Workload, extra


def _product(transposes_a: bool = False, transposes_b: bool = False) -> Forms:
    axes = (0 if transposes_a else 1, 1 if transposes_b else 0)

    def by_operator(a: Any, b: Any) -> Any:
        return (a.T if transposes_a else a) @ (b.T if transposes_b else b)

    return {
        "ndforge": lambda a, b: nf.tensormmul(a, b, axes),
        "numpy": by_operator,
        "torch": by_operator,
        "jax": by_operator,
        "onnxruntime": lambda a, b: ox.Gemm(a, b, transA=+transposes_a, transB=+transposes_b),
        "tensorflow": lambda a, b: tf.matmul(a, b, transposes_a, transposes_b),
    }


def _squares(count: int = 2, dtype: str = "float32") -> Inputs:
    return lambda r, n: [r.normal(n, n, dtype=dtype) for _ in range(count)]


def _matrices(*shapes: str) -> Inputs:
    """Each shape is spelt in the letters m, k and n, for the row's sizes in that order."""
    return lambda r, *sizes: [r.normal(*(sizes["mkn".index(c)] for c in s)) for s in shapes]


PLAIN = _product()
VECTOR: Forms = PLAIN | {
    "onnxruntime": lambda a, b: ox.MatMul(a, b),
    "tensorflow": lambda a, b: tf.linalg.matvec(a, b),
}
TWO_AXES: Forms = {
    "ndforge": lambda a, b: nf.tensormmul(a, b, ((0, 2), (1, 0))),
    "numpy": lambda a, b: a.transpose(1, 2, 0).reshape(len(a[0]), -1) @ b.reshape(-1, len(b.T)),
    "torch": lambda a, b: torch.tensordot(a, b, ((0, 2), (1, 0))),
    "jax": lambda a, b: jnp.tensordot(a, b, ((0, 2), (1, 0))),
    "onnxruntime": lambda a, b: ox.Einsum(a, b, equation="kil,lkj->ij"),
    "tensorflow": lambda a, b: tf.tensordot(a, b, ((0, 2), (1, 0))),
}
GRADIENT: Forms = {
    "ndforge": lambda a, b, g: nf.tensormmul_bp(a, b, g, 1),
    "numpy": lambda a, b, g: (g @ b.T, a.T @ g),
    "torch": lambda a, b, g: (g @ b.T, a.T @ g),
    "jax": lambda a, b, g: (g @ b.T, a.T @ g),
    "onnxruntime": lambda a, b, g: (ox.Gemm(g, b, transB=1), ox.Gemm(a, g, transA=1)),
    "tensorflow": lambda a, b, g: (tf.matmul(g, b, False, True), tf.matmul(a, g, True)),
}
_SIZED = "tensormmul {0}x{1}x{2}"

WORKLOADS = [
    Workload("matrix", "tensormmul {0}^3", (128,), _squares(), PLAIN),
    Workload("matrix", "tensormmul {0}^3", (K,), _squares(), PLAIN),
    extra("matrix", "tensormmul {0}^3", (16,), _squares(), PLAIN),
    extra("matrix", "tensormmul float64 {0}^3", (512,), _squares(2, "float64"), PLAIN),
    extra("matrix", "tensormmul {0}^3, a transposed", (512,), _squares(), _product(True)),
    extra("matrix", _SIZED, (8, K, K), _matrices("mk", "kn"), PLAIN),
    extra("matrix", _SIZED, (16 * K, 64, 8), _matrices("mk", "kn"), PLAIN),
    extra("matrix", _SIZED, (32, 16 * K, 32), _matrices("mk", "kn"), PLAIN),
    extra(
        "matrix",
        f"{_SIZED}, b transposed",
        (32, K, K),
        _matrices("mk", "nk"),
        _product(transposes_b=True),
    ),
    extra("matrix", "tensormmul {0}x{1} by vector", (K, K), _matrices("mk", "k"), VECTOR),
    extra(
        "matrix",
        "tensormmul {0}x({1}x{1})x{2}, two axes",
        (256, 24, 256),
        _matrices("kmk", "kkn"),
        TWO_AXES,
    ),
    extra("matrix", "tensormmul_bp {0}^3", (256,), _squares(3), GRADIENT),
]

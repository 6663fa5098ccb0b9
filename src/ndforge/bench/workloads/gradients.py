"""The gradients of maps and reductions, and clipping by a norm with its gradient."""

from typing import Any

import numpy as np

from ndforge.bench.graph import ox
from ndforge.bench.inputs import (
    Random,
    matrix_and_row_grads,
    normal,
)
from ndforge.bench.lazy import jax, jnp, nf, tf, torch
from ndforge.bench.workload import Forms, K, M, Workload, extra
from ndforge.bench.workloads._forms import by_formula, numpy_log_softmax

CLIP = 32.0  # about half of the rows are longer

CLIP_BY_NORM: Forms = {
    "ndforge": lambda x: nf.clipbynorm(x, CLIP, 1),
    "numpy": lambda x: x * np.minimum(1, CLIP / np.sqrt(np.vecdot(x, x)))[:, None],
    "torch": [
        lambda x: torch.renorm(x, 2, 0, CLIP),
        lambda x: x * (CLIP / torch.linalg.vector_norm(x, dim=1, keepdim=True)).clamp(max=1),
    ],
    "jax": lambda x: x * jnp.minimum(1, CLIP / jnp.linalg.norm(x, axis=1, keepdims=True)),
    "onnxruntime": lambda x: x * ox.Min(ox.Reciprocal(ox.ReduceL2(x, [1])) * CLIP, 1.0),
    "tensorflow": lambda x: tf.clip_by_norm(x, CLIP, [1]),
}


def row_norms(library: Any, x: Any) -> Any:
    return library.linalg.vector_norm(x, axis=1, keepdims=True)


def clip_gradient(library: Any, x: Any, grad: Any) -> Any:
    norm = row_norms(library, x)
    across = grad - x * ((x * grad).sum(1)[:, None] / (norm * norm))
    return library.where(norm > 1, across / norm, grad)


def tanh_gradient(library: Any, x: Any, grad: Any) -> Any:
    z = library.tanh(x)
    return grad * (1 - z * z)


def softmax_gradient(p: Any, grad: Any) -> Any:
    return p * (grad - (p * grad).sum(1)[:, None])


def max_gradient(library: Any, x: Any, grad: Any) -> Any:
    return library.where(library.arange(x.shape[1]) == x.argmax(1)[:, None], grad[:, None], 0)


CLIP_BP = by_formula(lambda x, g: nf.clipbynorm_bp(x, g, 1.0, 1), clip_gradient)
RELU_BP = by_formula(lambda x, g: nf.relu_bp(x, g), lambda lib, x, g: g * (x > 0)) | {
    "torch": lambda x, g: torch.ops.aten.threshold_backward(g, x, 0)
}
TANH_BP = by_formula(lambda x, g: nf.tanh_bp(x, g), tanh_gradient) | {
    "torch": lambda x, g: torch.ops.aten.tanh_backward(g, x.tanh())
}
SOFTMAX_BP: Forms = {
    "ndforge": lambda x, g: nf.softmax_bp(x, g),
    "numpy": lambda x, g: softmax_gradient(np.exp(numpy_log_softmax(x)), g),
    "torch": lambda x, g: torch._softmax_backward_data(g, x.softmax(1), 1, x.dtype),
    "jax": lambda x, g: softmax_gradient(jax.nn.softmax(x), g),
}
MULTIPLY_BP = by_formula(
    lambda x, y, g: nf.multiply_bp(x, y, g), lambda lib, x, y, g: (g * y, g * x)
)
MAX_BP = by_formula(lambda x, g: nf.reduce_max_bp(x, g, 1), max_gradient)
NORM2_BP = by_formula(
    lambda x, g: nf.reduce_norm2_bp(x, g, 1), lambda lib, x, g: x * (g[:, None] / row_norms(lib, x))
)


def divide_bp(x: Any, y: Any, grad: Any) -> tuple[Any, Any]:
    grad_x = grad / y
    return grad_x, -(grad_x * x).sum(0) / y


def onnx_divide_bp(x: Any, y: Any, grad: Any) -> tuple[Any, Any]:
    grad_x = grad / y
    return grad_x, ox.Neg(ox.ReduceSum(grad_x * x, [0], keepdims=0)) / y


def tensorflow_divide_bp(x: Any, y: Any, grad: Any) -> tuple[Any, Any]:
    grad_x = grad / y
    return grad_x, -tf.reduce_sum(grad_x * x, 0) / y


DIVIDE_BP: Forms = {
    "ndforge": lambda x, y, grad: nf.divide_bp(x, y, grad),
    "numpy": divide_bp,
    "torch": divide_bp,
    "jax": divide_bp,
    "onnxruntime": onnx_divide_bp,
    "tensorflow": tensorflow_divide_bp,
}


def maximum_bp(x: Any, y: Any, grad: Any) -> tuple[Any, Any]:
    return grad * (x >= y), (grad * (y >= x)).sum(0)


MAXIMUM_BP: Forms = {
    "ndforge": lambda x, y, grad: nf.maximum_bp(x, y, grad),
    "numpy": maximum_bp,
    "torch": maximum_bp,
    "jax": maximum_bp,
    "onnxruntime": lambda x, y, grad: (
        grad * ox.CastLike(ox.GreaterOrEqual(x, y), grad),
        ox.ReduceSum(grad * ox.CastLike(ox.GreaterOrEqual(y, x), grad), [0], keepdims=0),
    ),
    "tensorflow": lambda x, y, grad: (
        tf.where(x >= y, grad, 0.0),
        tf.reduce_sum(tf.where(y >= x, grad, 0.0), 0),
    ),
}


def matrix_row_and_grad(r: Random, m: int, n: int) -> list[Any]:
    return [r.normal(m, n), r.uniform(n), r.normal(m, n)]


WORKLOADS = [
    Workload("nn", "clipbynorm {0}x{1} axis 1", (K, K), normal(), CLIP_BY_NORM),
    extra("nn", "clipbynorm_bp {0}x{1} axis 1", (K, K), normal(2), CLIP_BP),
    extra("nn", "softmax_bp {0}x{1}", (K, 1000), normal(2), SOFTMAX_BP),
    extra("elementwise", "relu_bp {0}", (M,), normal(2), RELU_BP),
    extra("elementwise", "tanh_bp {0}", (M,), normal(2), TANH_BP),
    extra("elementwise", "multiply_bp {0}", (M,), normal(3), MULTIPLY_BP),
    extra("reduce", "max_bp {0}x{1} axis 1", (K, K), matrix_and_row_grads, MAX_BP),
    extra("reduce", "norm2_bp {0}x{1} axis 1", (K, K), matrix_and_row_grads, NORM2_BP),
    extra("elementwise", "divide_bp {0}x{1} / {1}", (K, K), matrix_row_and_grad, DIVIDE_BP),
    extra("elementwise", "maximum_bp {0}x{1}, {1}", (K, K), matrix_row_and_grad, MAXIMUM_BP),
]

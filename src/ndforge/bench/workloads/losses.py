"""Losses, clipping, and the gradients of activations and reductions."""

from typing import Any

import numpy as np

from ndforge.bench.graph import ox
from ndforge.bench.inputs import Random, matrix_and_row_grads, normal
from ndforge.bench.lazy import jax, jnp, nf, tf, torch
from ndforge.bench.workload import Forms, K, M, Workload, extra


def logits_and_labels(r: Random, m: int, n: int) -> list[Any]:
    labels = r.uniform(m, n)
    return [r.normal(m, n), labels / labels.sum(1, keepdims=True)]


def logits_classes_and_weights(r: Random, m: int, n: int) -> list[Any]:
    return [r.normal(m, n), r.integers(m, n, high=2, dtype="float32"), r.uniform(m, 1)]


def numpy_log_softmax(x: Any) -> Any:
    x = x - x.max(1, keepdims=True)
    x -= np.log(np.exp(x).sum(1, keepdims=True))
    return x


CROSS_ENTROPY: Forms = {
    "ndforge": lambda x, y: nf.softmax_cross_entropy_loss_with_logits(x, y),
    "numpy": lambda x, y: -np.vecdot(y, numpy_log_softmax(x)),
    "torch": lambda x, y: torch.nn.functional.cross_entropy(x, y, reduction="none"),
    "jax": lambda x, y: -(y * jax.nn.log_softmax(x)).sum(1),
    "onnxruntime": lambda x, y: ox.Neg(ox.ReduceSum(y * ox.LogSoftmax(x, axis=1), [1], keepdims=0)),
    "tensorflow": lambda x, y: tf.nn.softmax_cross_entropy_with_logits(y, x),
}


def cross_entropy_grad(library: Any, log_p: Any, y: Any) -> tuple[Any, Any]:
    return library.exp(log_p) * y.sum(1)[:, None] - y, -log_p


CROSS_ENTROPY_GRAD: Forms = {
    "ndforge": lambda x, y: nf.softmax_cross_entropy_loss_with_logits_grad(x, y),
    "numpy": lambda x, y: cross_entropy_grad(np, numpy_log_softmax(x), y),
    "torch": lambda x, y: cross_entropy_grad(torch, x.log_softmax(1), y),
    "jax": lambda x, y: cross_entropy_grad(jnp, jax.nn.log_softmax(x), y),
}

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


def by_formula(ours: Any, formula: Any) -> Forms:
    """For a job that the peers have no function for. The formula takes the library first."""
    return {
        "ndforge": ours,
        "numpy": lambda *arrays: formula(np, *arrays),
        "torch": lambda *arrays: formula(torch, *arrays),
        "jax": lambda *arrays: formula(jnp, *arrays),
    }


def row_norms(library: Any, x: Any) -> Any:
    return library.linalg.vector_norm(x, axis=1, keepdims=True)


def clip_gradient(library: Any, x: Any, grad: Any) -> Any:
    norm = row_norms(library, x)
    across = grad - x * ((x * grad).sum(1)[:, None] / (norm * norm))
    return library.where(norm > 1, across / norm, grad)


def hinge(library: Any, x: Any, y: Any, w: Any) -> Any:
    return ((1 - (2 * y - 1) * x).clip(0) * w).sum() / (w.sum() * x.shape[1])


def hinge_grad(library: Any, x: Any, y: Any, w: Any) -> tuple[Any, ...]:
    errors, divisor = (1 - (2 * y - 1) * x).clip(0).sum(1)[:, None], w.sum() * x.shape[1]
    share = ((2 * y - 1) * x < 1) * (w / divisor)
    grad_weights = (errors - (errors * w).sum() / w.sum()) / divisor
    return share * (1 - 2 * y), share * x * -2, grad_weights


def tanh_gradient(library: Any, x: Any, grad: Any) -> Any:
    z = library.tanh(x)
    return grad * (1 - z * z)


def softmax_gradient(p: Any, grad: Any) -> Any:
    return p * (grad - (p * grad).sum(1)[:, None])


def max_gradient(library: Any, x: Any, grad: Any) -> Any:
    return library.where(library.arange(x.shape[1]) == x.argmax(1)[:, None], grad[:, None], 0)


CLIP_BP = by_formula(lambda x, g: nf.clipbynorm_bp(x, g, 1.0, 1), clip_gradient)
HINGE = by_formula(lambda *arrays: nf.hinge_loss(*arrays), hinge)
HINGE_GRAD = by_formula(lambda *arrays: nf.hinge_loss_grad(*arrays), hinge_grad)
COSINE = by_formula(
    lambda x, y: nf.cosine_distance_loss(x, y),
    lambda lib, x, y: (1 - lib.linalg.vecdot(x, y)).mean(),
)
COSINE_GRAD = by_formula(
    lambda x, y: nf.cosine_distance_loss_grad(x, y),
    lambda lib, x, y: (y * (-1 / len(x)), x * (-1 / len(x))),
)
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

WORKLOADS = [
    Workload("nn", "softmax cross entropy {0}x{1}", (K, 1000), logits_and_labels, CROSS_ENTROPY),
    Workload("nn", "clipbynorm {0}x{1} axis 1", (K, K), normal(), CLIP_BY_NORM),
    extra(
        "nn", "softmax cross entropy grad {0}x{1}", (K, 1000), logits_and_labels, CROSS_ENTROPY_GRAD
    ),
    extra("nn", "clipbynorm_bp {0}x{1} axis 1", (K, K), normal(2), CLIP_BP),
    extra("nn", "hinge_loss {0}x{1}", (K, K), logits_classes_and_weights, HINGE),
    extra(
        "nn", "hinge_loss_grad {0}x{1}", (K, K), logits_classes_and_weights, HINGE_GRAD, slack=10
    ),
    extra("nn", "cosine_distance_loss {0}x{1}", (K, K), logits_and_labels, COSINE),
    extra("nn", "cosine_distance_loss_grad {0}x{1}", (K, K), logits_and_labels, COSINE_GRAD),
    extra("nn", "softmax_bp {0}x{1}", (K, 1000), normal(2), SOFTMAX_BP),
    extra("elementwise", "relu_bp {0}", (M,), normal(2), RELU_BP),
    extra("elementwise", "tanh_bp {0}", (M,), normal(2), TANH_BP),
    extra("elementwise", "multiply_bp {0}", (M,), normal(3), MULTIPLY_BP),
    extra("reduce", "max_bp {0}x{1} axis 1", (K, K), matrix_and_row_grads, MAX_BP),
    extra("reduce", "norm2_bp {0}x{1} axis 1", (K, K), matrix_and_row_grads, NORM2_BP),
]

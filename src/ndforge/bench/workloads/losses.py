"""Losses and their gradients."""

from typing import Any

import numpy as np

from ndforge.bench.graph import ox
from ndforge.bench.inputs import Random
from ndforge.bench.lazy import jax, jnp, nf, tf, torch
from ndforge.bench.workload import Forms, K, Workload, extra
from ndforge.bench.workloads._forms import by_formula, numpy_log_softmax


def logits_and_labels(r: Random, m: int, n: int) -> list[Any]:
    labels = r.uniform(m, n)
    return [r.normal(m, n), labels / labels.sum(1, keepdims=True)]


def logits_classes_and_weights(r: Random, m: int, n: int) -> list[Any]:
    return [r.normal(m, n), r.integers(m, n, high=2, dtype="float32"), r.uniform(m, 1)]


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


def hinge(library: Any, x: Any, y: Any, w: Any) -> Any:
    return ((1 - (2 * y - 1) * x).clip(0) * w).sum() / (w.sum() * x.shape[1])


def hinge_grad(library: Any, x: Any, y: Any, w: Any) -> tuple[Any, ...]:
    errors, divisor = (1 - (2 * y - 1) * x).clip(0).sum(1)[:, None], w.sum() * x.shape[1]
    share = ((2 * y - 1) * x < 1) * (w / divisor)
    grad_weights = (errors - (errors * w).sum() / w.sum()) / divisor
    return share * (1 - 2 * y), share * x * -2, grad_weights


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

WORKLOADS = [
    Workload("nn", "softmax cross entropy {0}x{1}", (K, 1000), logits_and_labels, CROSS_ENTROPY),
    extra(
        "nn", "softmax cross entropy grad {0}x{1}", (K, 1000), logits_and_labels, CROSS_ENTROPY_GRAD
    ),
    extra("nn", "hinge_loss {0}x{1}", (K, K), logits_classes_and_weights, HINGE),
    extra(
        "nn", "hinge_loss_grad {0}x{1}", (K, K), logits_classes_and_weights, HINGE_GRAD, slack=10
    ),
    extra("nn", "cosine_distance_loss {0}x{1}", (K, K), logits_and_labels, COSINE),
    extra("nn", "cosine_distance_loss_grad {0}x{1}", (K, K), logits_and_labels, COSINE_GRAD),
]

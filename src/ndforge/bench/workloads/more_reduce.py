"""Extra reductions: other ops, dtypes and layouts."""

import numpy as np

from ndforge.bench.graph import ox
from ndforge.bench.inputs import integers, matrix_and_row_grads, normal
from ndforge.bench.lazy import jnp, nf, tf, torch
from ndforge.bench.workload import Forms, K, M, extra
from ndforge.bench.workloads._forms import argmax_over, max_over, sum_over

PROD: Forms = {
    "ndforge": lambda x: nf.reduce_prod(x, 1),
    "numpy": lambda x: x.prod(1),
    "torch": lambda x: x.prod(1),
    "jax": lambda x: x.prod(1),
    "onnxruntime": lambda x: ox.ReduceProd(x, [1], keepdims=0),
    "tensorflow": lambda x: tf.reduce_prod(x, 1),
}

NORM1: Forms = {
    "ndforge": lambda x: nf.reduce_norm1(x, 1),
    "numpy": lambda x: np.abs(x).sum(1),
    "torch": [lambda x: torch.linalg.vector_norm(x, 1, dim=1), lambda x: x.abs().sum(1)],
    "jax": lambda x: jnp.abs(x).sum(1),
    "onnxruntime": lambda x: ox.ReduceL1(x, [1], keepdims=0),
    "tensorflow": lambda x: tf.norm(x, 1, axis=1),
}

NORM2: Forms = {
    "ndforge": lambda x: nf.reduce_norm2(x, 1),
    "numpy": lambda x: np.sqrt(np.vecdot(x, x)),
    "torch": lambda x: torch.linalg.vector_norm(x, dim=1),
    "jax": lambda x: jnp.linalg.norm(x, axis=1),
    "onnxruntime": lambda x: ox.ReduceL2(x, [1], keepdims=0),
    "tensorflow": lambda x: tf.norm(x, axis=1),
}

SUM_EVERY_OTHER: Forms = {
    "ndforge": lambda x: nf.reduce_sum(x[:, ::2], 1),
    "numpy": lambda x: x[:, ::2].sum(1),
    "torch": lambda x: x[:, ::2].sum(1),
    "jax": lambda x: x[:, ::2].sum(1),
    "onnxruntime": lambda x: ox.ReduceSum(ox.Slice(x, [0], [2**62], [1], [2]), [1], keepdims=0),
    "tensorflow": lambda x: tf.reduce_sum(x[:, ::2], 1),
}

# Where a peer would return a view, it is timed with its copy.
SUM_BP: Forms = {
    "ndforge": lambda x, grad: nf.reduce_sum_bp(x, grad, 1),
    "numpy": lambda x, grad: np.broadcast_to(grad[:, None], x.shape).copy(),
    "torch": lambda x, grad: grad[:, None].expand_as(x).contiguous(),
    "jax": lambda x, grad: jnp.broadcast_to(grad[:, None], x.shape),
    "onnxruntime": lambda x, grad: ox.Expand(ox.Unsqueeze(grad, [1]), ox.Shape(x)),
    "tensorflow": lambda x, grad: tf.broadcast_to(tf.expand_dims(grad, 1), x.shape),
}

WORKLOADS = [
    extra(
        "reduce",
        "prod {0}x{1} axis 1",
        (K, K),
        lambda r, m, n: [r.uniform(m, n, low=0.99, high=1.01)],
        PROD,
    ),
    extra("reduce", "norm1 {0}x{1} axis 1", (K, K), normal(), NORM1),
    extra("reduce", "norm2 {0}x{1} axis 1", (K, K), normal(), NORM2),
    extra("reduce", "sum {0}x{1} axis 1", (K, K), normal(), sum_over(1)),
    extra("reduce", "sum {0}x3 axis 0", (M,), lambda r, m: [r.normal(m, 3)], sum_over(0), slack=10),
    extra("reduce", "sum float64 {0}x{1} axis 0", (K, K), normal(1, "float64"), sum_over(0)),
    extra("reduce", "sum int64 {0}x{1} axis 1", (K, K), integers(1, "int64"), sum_over(1)),
    extra(
        "reduce",
        "sum {0}x{1} every other column",
        (K, K),
        lambda r, m, n: [r.normal(m, 2 * n)],
        SUM_EVERY_OTHER,
    ),
    extra("reduce", "max {0}x{1} axis 0", (K, K), normal(), max_over(0)),
    extra("reduce", "max int32 {0}x{1} axis 1", (K, K), integers(high=1 << 30), max_over(1)),
    extra("reduce", "argmax {0}x{1} axis 0", (K, K), normal(), argmax_over(0)),
    extra("reduce", "sum_bp {0}x{1} axis 1", (K, K), matrix_and_row_grads, SUM_BP),
]

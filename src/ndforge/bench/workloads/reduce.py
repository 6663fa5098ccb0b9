"""Sums, extremes, norms and spreads along axes."""

from typing import Any

import numpy as np

from ndforge.bench.graph import ox
from ndforge.bench.inputs import integers, matrix_and_row_grads, normal, positive
from ndforge.bench.lazy import jax, jnp, nf, tf, torch
from ndforge.bench.workload import Forms, K, M, Workload, extra
from ndforge.bench.workloads._forms import argmax_over, max_over, sum_over

PLANES = (0, 2, 3)
PIXELS = (0, 1, 2)

MEAN: Forms = {
    "ndforge": lambda x: nf.reduce_mean(x, PLANES),
    "numpy": lambda x: x.mean(PLANES),
    "torch": lambda x: x.mean(PLANES),
    "jax": lambda x: x.mean(PLANES),
    "onnxruntime": lambda x: ox.ReduceMean(x, PLANES, keepdims=0),
    "tensorflow": lambda x: tf.reduce_mean(x, PLANES),
}


def onnx_moments(x: Any, axes: tuple[int, ...]) -> tuple[Any, Any]:
    mean = ox.ReduceMean(x, axes)
    centred = x - mean
    return ox.Squeeze(mean, axes), ox.ReduceMean(centred * centred, axes, keepdims=0)


def torch_moments(x: Any, axes: tuple[int, ...]) -> tuple[Any, Any]:
    """In separate passes, which can beat the single pass of `torch.var_mean`."""
    mean = x.mean(axes, keepdim=True)
    return mean.squeeze(axes), (x - mean).square_().mean(axes)


VARIANCE: Forms = {
    "ndforge": lambda x: nf.reduce_variance(x, 1),
    "numpy": lambda x: x.var(1),
    "torch": [lambda x: x.var(1, correction=0), lambda x: torch_moments(x, (1,))[1]],
    "jax": lambda x: x.var(1),
    "onnxruntime": lambda x: onnx_moments(x, (1,))[1],
    "tensorflow": lambda x: tf.math.reduce_variance(x, 1),
}

STDEV: Forms = {
    "ndforge": lambda x: nf.reduce_stdev(x, 0),
    "numpy": lambda x: x.std(0),
    "torch": [lambda x: x.std(0, correction=0), lambda x: torch_moments(x, (0,))[1].sqrt_()],
    "jax": lambda x: x.std(0),
    "onnxruntime": lambda x: ox.Sqrt(onnx_moments(x, (0,))[1]),
    "tensorflow": lambda x: tf.math.reduce_std(x, 0),
}


def numpy_moments(x: Any) -> tuple[Any, Any]:
    mean = x.mean(PIXELS, keepdims=True)
    return mean.ravel(), x.var(PIXELS, mean=mean)


MOMENTS: Forms = {
    "ndforge": lambda x: nf.moments(x, PIXELS),
    "numpy": numpy_moments,
    "torch": [
        lambda x: torch.var_mean(x, PIXELS, correction=0)[::-1],
        lambda x: torch_moments(x, PIXELS),
    ],
    "jax": lambda x: (x.mean(PIXELS), x.var(PIXELS)),
    "onnxruntime": lambda x: onnx_moments(x, PIXELS),
    "tensorflow": lambda x: tf.nn.moments(x, PIXELS),
}


def numpy_stdev_bp(x: Any, grad: Any) -> Any:
    centred = x - x.mean(1, keepdims=True)
    centred *= (grad / np.sqrt(np.vecdot(centred, centred) * x.shape[1]))[:, None]
    return centred


def torch_stdev_bp(x: Any, grad: Any) -> Any:
    centred = x - x.mean(1, keepdim=True)
    norm = torch.linalg.vector_norm(centred, dim=1)
    return centred.mul_((grad / (norm * x.shape[1] ** 0.5))[:, None])


def jax_stdev_bp(x: Any, grad: Any) -> Any:
    return (x - x.mean(1, keepdims=True)) * (grad / (x.shape[1] * x.std(1)))[:, None]


def onnx_stdev_bp(x: Any, grad: Any) -> Any:
    centred = x - ox.ReduceMean(x, [1])
    count = ox.CastLike(ox.Shape(x, start=1), x)
    stdev = ox.Sqrt(ox.ReduceMean(centred * centred, [1]))
    return centred * (ox.Unsqueeze(grad, [1]) / (stdev * count))


def tensorflow_stdev_bp(x: Any, grad: Any) -> Any:
    centred = x - tf.reduce_mean(x, 1, keepdims=True)
    scale = grad * tf.math.rsqrt(tf.reduce_sum(tf.square(centred), 1) * x.shape[1])
    return centred * tf.expand_dims(scale, 1)


STDEV_BP: Forms = {
    "ndforge": lambda x, grad: nf.reduce_stdev_bp(x, grad, 1),
    "numpy": numpy_stdev_bp,
    "torch": torch_stdev_bp,
    "jax": [jax_stdev_bp, lambda x, grad: jax.vjp(lambda x: jnp.std(x, 1), x)[1](grad)[0]],
    "onnxruntime": onnx_stdev_bp,
    "tensorflow": tensorflow_stdev_bp,
}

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
    # Some peers add all 16M terms in a few running totals, and lose digits.
    Workload("reduce", "sum {0}", (16 * M,), positive(), sum_over(None), slack=10),
    Workload("reduce", "sum {0}x{1} axis 0", (K, K), normal(), sum_over(0)),
    Workload("reduce", "sum {0}x3 axis 1", (M,), lambda r, m: [r.normal(m, 3)], sum_over(1)),
    Workload("reduce", "mean {0}x{1}x{2}x{3} axes 0,2,3", (32, 64, 28, 28), normal(), MEAN),
    Workload("reduce", "max {0}x{1} axis 1", (K, K), normal(), max_over(1)),
    Workload("reduce", "variance {0}x{1} axis 1", (K, K), normal(), VARIANCE),
    Workload("reduce", "stdev float64 {0}x{1} axis 0", (4096, 256), normal(1, "float64"), STDEV),
    Workload("reduce", "argmax {0}x{1} axis 1", (K, K), normal(), argmax_over(1)),
    Workload("reduce", "moments {0}x{1}x{2}x{3} axes 0,1,2", (32, 28, 28, 64), normal(), MOMENTS),
    Workload("reduce", "stdev_bp {0}x{1} axis 1", (K, K), matrix_and_row_grads, STDEV_BP),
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

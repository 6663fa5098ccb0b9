"""Sums, extremes and spreads along axes."""

from typing import Any

import numpy as np

from ndforge.bench.graph import ox
from ndforge.bench.inputs import matrix_and_row_grads, normal, positive
from ndforge.bench.lazy import jax, jnp, nf, tf, torch
from ndforge.bench.workload import Forms, K, M, Workload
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
]

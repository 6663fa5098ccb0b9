"""The normalising layers."""

from typing import Any

import numpy as np

from ndforge.bench.graph import ox
from ndforge.bench.inputs import Random
from ndforge.bench.lazy import jax, nf, tf, torch
from ndforge.bench.workload import Forms, K, Workload, extra
from ndforge.reference.core.operand import Array

EPSILON = 1e-5


def rows_gain_and_bias(r: Random, m: int, n: int) -> list[Array]:
    return [r.normal(m, n), r.normal(n), r.normal(n)]


def layer_norm_in_numpy(x: Any, gain: Any, bias: Any) -> Any:
    z = x - x.mean(-1, keepdims=True)
    z /= np.sqrt(np.vecdot(z, z)[:, None] / x.shape[-1] + EPSILON)
    z *= gain
    z += bias
    return z


def layer_norm_in_tensorflow(x: Any, gain: Any, bias: Any) -> Any:
    return tf.nn.batch_normalization(x, *tf.nn.moments(x, [1], keepdims=True), bias, gain, EPSILON)


LAYER_NORM: Forms = {
    "ndforge": lambda x, gain, bias: nf.layer_norm(x, gain, bias),
    "numpy": layer_norm_in_numpy,
    "torch": lambda x, gain, bias: torch.layer_norm(x, gain.shape, gain, bias, EPSILON),
    "jax": lambda x, gain, bias: jax.nn.standardize(x, epsilon=EPSILON) * gain + bias,
    "onnxruntime": lambda x, gain, bias: ox.LayerNormalization(x, gain, bias, epsilon=EPSILON),
    "tensorflow": layer_norm_in_tensorflow,
}

WORKLOADS = [
    Workload("catalogue", "layer_norm {0}x{1}", (K, 768), rows_gain_and_bias, LAYER_NORM),
    extra("catalogue", "layer_norm {0}x{1}", (128, 768), rows_gain_and_bias, LAYER_NORM),
    extra("catalogue", "layer_norm {0}x{1}", (16 * K, 64), rows_gain_and_bias, LAYER_NORM),
]

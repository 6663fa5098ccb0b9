"""Broadcast arithmetic and functions of one element."""

import numpy as np

from ndforge.bench.graph import ox
from ndforge.bench.inputs import matrix_and_row, normal
from ndforge.bench.lazy import jnp, nf, tf, torch
from ndforge.bench.workload import Forms, K, M, Workload
from ndforge.bench.workloads._forms import ADD, MULTIPLY, TANH

# Three peers have no strided tensors, so every library gets the same storage and transposes it.
ADD_TRANSPOSED: Forms = {
    "ndforge": lambda x, y: nf.add(x, y.T),
    "numpy": lambda x, y: x + y.T,
    "torch": lambda x, y: x + y.T,
    "jax": lambda x, y: x + y.T,
    "onnxruntime": lambda x, y: x + ox.Transpose(y),
    "tensorflow": lambda x, y: x + tf.transpose(y),
}

GREATER: Forms = {
    "ndforge": lambda x, y: nf.greater(x, y),
    "numpy": lambda x, y: x > y,
    "torch": lambda x, y: x > y,
    "jax": lambda x, y: x > y,
    "onnxruntime": ox.Greater,
    "tensorflow": lambda x, y: tf.greater(x, y),
}

POW: Forms = {
    "ndforge": lambda x, y: nf.pow(x, y),
    "numpy": lambda x, y: np.power(x, y),
    "torch": lambda x, y: torch.pow(x, y),
    "jax": lambda x, y: jnp.power(x, y),
    "onnxruntime": ox.Pow,
    "tensorflow": lambda x, y: tf.pow(x, y),
}

WORKLOADS = [
    Workload("elementwise", "add {0}x{1}+{1}", (256, K), matrix_and_row, ADD),
    Workload("elementwise", "add {0}", (16 * M,), normal(2), ADD),
    Workload(
        "elementwise",
        "add C+F {0}x{1}",
        (2048, 2048),
        lambda r, m, n: [r.normal(m, n), r.normal(n, m)],
        ADD_TRANSPOSED,
    ),
    Workload(
        "elementwise",
        "multiply {0}x{1}x1 * {2}",
        (4, 128, 768),
        lambda r, b, m, n: [r.normal(b, m, 1), r.normal(n)],
        MULTIPLY,
    ),
    Workload(
        "elementwise", "multiply {0}x3 * 3", (M,), lambda r, m: matrix_and_row(r, m, 3), MULTIPLY
    ),
    Workload("elementwise", "add float16 {0}", (M,), normal(2, "float16"), ADD),
    Workload(
        "elementwise",
        "multiply bfloat16 {0}",
        (M,),
        normal(2, "bfloat16"),
        MULTIPLY | {"onnxruntime": None},  # no bfloat16 arithmetic on a CPU
    ),
    Workload("elementwise", "greater {0}", (M,), normal(2), GREATER),
    Workload("elementwise", "tanh {0}", (M,), normal(), TANH),
    Workload("elementwise", "pow {0}", (M,), lambda r, n: [r.uniform(n), r.normal(n)], POW),
]

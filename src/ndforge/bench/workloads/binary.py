"""Broadcast arithmetic."""

import numpy as np

from ndforge.bench.graph import ox
from ndforge.bench.inputs import (
    integers,
    matrix_and_row,
    normal,
    positive,
)
from ndforge.bench.lazy import jnp, nf, tf, torch
from ndforge.bench.workload import Forms, K, M, Workload, extra
from ndforge.bench.workloads._forms import ADD

MULTIPLY: Forms = {
    "ndforge": lambda x, y: nf.multiply(x, y),
    "numpy": lambda x, y: x * y,
    "torch": lambda x, y: torch.mul(x, y),
    "jax": lambda x, y: x * y,
    "onnxruntime": ox.Mul,
    "tensorflow": lambda x, y: tf.multiply(x, y),
}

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

DIVIDE: Forms = {
    "ndforge": lambda x, y: nf.divide(x, y),
    "numpy": lambda x, y: x / y,
    "torch": lambda x, y: x / y,
    "jax": lambda x, y: x / y,
    "onnxruntime": ox.Div,
    "tensorflow": lambda x, y: tf.realdiv(x, y),
}

MAXIMUM: Forms = {
    "ndforge": lambda x, y: nf.maximum(x, y),
    "numpy": lambda x, y: np.maximum(x, y),
    "torch": lambda x, y: torch.maximum(x, y),
    "jax": lambda x, y: jnp.maximum(x, y),
    "onnxruntime": ox.Max,
    "tensorflow": lambda x, y: tf.maximum(x, y),
}

SHIFT: Forms = {
    "ndforge": lambda x, count: nf.shift_bits(x, count),
    "numpy": lambda x, count: x << count,
    "torch": lambda x, count: x << count,
    "jax": lambda x, count: x << count,
    "onnxruntime": None,  # shifts only unsigned integers, which PyTorch does not
    "tensorflow": lambda x, count: tf.bitwise.left_shift(x, count),
}

ADD_EVERY_OTHER: Forms = {
    "ndforge": lambda x, y: nf.add(x[:, ::2], y),
    "numpy": lambda x, y: x[:, ::2] + y,
    "torch": lambda x, y: x[:, ::2] + y,
    "jax": lambda x, y: x[:, ::2] + y,
    "onnxruntime": lambda x, y: ox.Slice(x, [0], [2**62], [1], [2]) + y,
    "tensorflow": lambda x, y: x[:, ::2] + y,
}

ADD_MIXED: Forms = ADD | {
    "onnxruntime": lambda x, y: x + ox.CastLike(y, x),
    "tensorflow": lambda x, y: x + tf.cast(y, x.dtype),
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
    Workload("elementwise", "pow {0}", (M,), lambda r, n: [r.uniform(n), r.normal(n)], POW),
    extra("elementwise", "divide {0}", (M,), positive(2), DIVIDE),
    extra("elementwise", "maximum {0}x{1}, {1}", (K, K), matrix_and_row, MAXIMUM),
    extra("elementwise", "add int32 {0}", (M,), integers(2), ADD),
    extra("elementwise", "multiply int64 {0}", (M,), integers(2, "int64"), MULTIPLY),
    extra("elementwise", "maximum uint8 {0}", (4 * M,), integers(2, "uint8"), MAXIMUM),
    extra("elementwise", "shift_bits int32 {0}", (M,), integers(2, high=24), SHIFT),
    extra("elementwise", "add float64 {0}", (M,), normal(2, "float64"), ADD),
    extra(
        "elementwise",
        "add {0}x{1} every other column",
        (K, K),
        lambda r, m, n: [r.normal(m, 2 * n), r.normal(m, n)],
        ADD_EVERY_OTHER,
    ),
    extra(
        "elementwise",
        "add float32+uint8 {0}",
        (M,),
        lambda r, n: [r.normal(n), r.integers(n, dtype="uint8")],
        ADD_MIXED,
    ),
    extra(
        "elementwise",
        "add float64+float32 {0}",
        (M,),
        lambda r, n: [r.normal(n, dtype="float64"), r.normal(n)],
        ADD_MIXED,
    ),
]

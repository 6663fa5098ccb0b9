"""Extra elementwise rows: other functions, dtypes and layouts, and broadcast gradients."""

from typing import Any

import numpy as np

from ndforge.bench.graph import ox
from ndforge.bench.inputs import Random, integers, matrix_and_row, normal, positive
from ndforge.bench.lazy import jax, jnp, nf, tf, torch
from ndforge.bench.workload import Forms, K, M, extra
from ndforge.bench.workloads._forms import ADD, MULTIPLY, TANH

EXP: Forms = {
    "ndforge": lambda x: nf.exp(x),
    "numpy": lambda x: np.exp(x),
    "torch": lambda x: torch.exp(x),
    "jax": lambda x: jnp.exp(x),
    "onnxruntime": ox.Exp,
    "tensorflow": lambda x: tf.exp(x),
}

LOG: Forms = {
    "ndforge": lambda x: nf.log(x),
    "numpy": lambda x: np.log(x),
    "torch": lambda x: torch.log(x),
    "jax": lambda x: jnp.log(x),
    "onnxruntime": ox.Log,
    "tensorflow": lambda x: tf.math.log(x),
}

SQRT: Forms = {
    "ndforge": lambda x: nf.sqrt(x),
    "numpy": lambda x: np.sqrt(x),
    "torch": lambda x: torch.sqrt(x),
    "jax": lambda x: jnp.sqrt(x),
    "onnxruntime": ox.Sqrt,
    "tensorflow": lambda x: tf.sqrt(x),
}

SIGMOID: Forms = {
    "ndforge": lambda x: nf.sigmoid(x),
    "numpy": lambda x: 1 / (1 + np.exp(-x)),
    "torch": lambda x: torch.sigmoid(x),
    "jax": lambda x: jax.nn.sigmoid(x),
    "onnxruntime": ox.Sigmoid,
    "tensorflow": lambda x: tf.sigmoid(x),
}

RELU: Forms = {
    "ndforge": lambda x: nf.relu(x),
    "numpy": lambda x: np.maximum(x, 0),
    "torch": lambda x: torch.relu(x),
    "jax": lambda x: jax.nn.relu(x),
    "onnxruntime": ox.Relu,
    "tensorflow": lambda x: tf.nn.relu(x),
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


def cast_to(dtype: str) -> Forms:
    return {
        "ndforge": lambda x: nf.cast(x, dtype),
        "numpy": lambda x: x.astype(dtype),
        "torch": lambda x: x.to(getattr(torch, dtype)),
        "jax": lambda x: x.astype(dtype),
        "onnxruntime": lambda x: ox.Cast(x, to=np.dtype(dtype)),
        "tensorflow": lambda x: tf.cast(x, dtype),
    }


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
    extra("elementwise", "exp {0}", (M,), normal(), EXP),
    extra("elementwise", "log {0}", (M,), positive(), LOG),
    extra("elementwise", "sqrt {0}", (M,), positive(), SQRT),
    extra("elementwise", "sigmoid {0}", (M,), normal(), SIGMOID),
    extra("elementwise", "relu {0}", (M,), normal(), RELU),
    extra("elementwise", "divide {0}", (M,), positive(2), DIVIDE),
    extra("elementwise", "maximum {0}x{1}, {1}", (K, K), matrix_and_row, MAXIMUM),
    extra("elementwise", "cast {0} to float16", (M,), normal(), cast_to("float16")),
    extra("elementwise", "cast {0} to int32", (M,), normal(), cast_to("int32")),
    extra(
        "elementwise", "cast uint8 {0} to float32", (M,), integers(1, "uint8"), cast_to("float32")
    ),
    extra("elementwise", "add int32 {0}", (M,), integers(2), ADD),
    extra("elementwise", "multiply int64 {0}", (M,), integers(2, "int64"), MULTIPLY),
    extra("elementwise", "maximum uint8 {0}", (4 * M,), integers(2, "uint8"), MAXIMUM),
    extra("elementwise", "shift_bits int32 {0}", (M,), integers(2, high=24), SHIFT),
    extra("elementwise", "add float64 {0}", (M,), normal(2, "float64"), ADD),
    extra("elementwise", "exp float64 {0}", (M,), normal(1, "float64"), EXP),
    extra("elementwise", "tanh float64 {0}", (M,), normal(1, "float64"), TANH),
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
    extra("elementwise", "divide_bp {0}x{1} / {1}", (K, K), matrix_row_and_grad, DIVIDE_BP),
    extra("elementwise", "maximum_bp {0}x{1}, {1}", (K, K), matrix_row_and_grad, MAXIMUM_BP),
]

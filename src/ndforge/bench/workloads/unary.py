"""Functions of one element, and casts."""

import numpy as np

from ndforge.bench.graph import ox
from ndforge.bench.inputs import (
    integers,
    normal,
    positive,
)
from ndforge.bench.lazy import jax, jnp, nf, tf, torch
from ndforge.bench.workload import Forms, M, Workload, extra

TANH: Forms = {
    "ndforge": lambda x: nf.tanh(x),
    "numpy": lambda x: np.tanh(x),
    "torch": lambda x: torch.tanh(x),
    "jax": lambda x: jnp.tanh(x),
    "onnxruntime": ox.Tanh,
    "tensorflow": lambda x: tf.tanh(x),
}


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


def cast_to(dtype: str) -> Forms:
    return {
        "ndforge": lambda x: nf.cast(x, dtype),
        "numpy": lambda x: x.astype(dtype),
        "torch": lambda x: x.to(getattr(torch, dtype)),
        "jax": lambda x: x.astype(dtype),
        "onnxruntime": lambda x: ox.Cast(x, to=np.dtype(dtype)),
        "tensorflow": lambda x: tf.cast(x, dtype),
    }


WORKLOADS = [
    Workload("elementwise", "tanh {0}", (M,), normal(), TANH),
    extra("elementwise", "exp {0}", (M,), normal(), EXP),
    extra("elementwise", "log {0}", (M,), positive(), LOG),
    extra("elementwise", "sqrt {0}", (M,), positive(), SQRT),
    extra("elementwise", "sigmoid {0}", (M,), normal(), SIGMOID),
    extra("elementwise", "relu {0}", (M,), normal(), RELU),
    extra("elementwise", "exp float64 {0}", (M,), normal(1, "float64"), EXP),
    extra("elementwise", "tanh float64 {0}", (M,), normal(1, "float64"), TANH),
    extra("elementwise", "cast {0} to float16", (M,), normal(), cast_to("float16")),
    extra("elementwise", "cast {0} to int32", (M,), normal(), cast_to("int32")),
    extra(
        "elementwise", "cast uint8 {0} to float32", (M,), integers(1, "uint8"), cast_to("float32")
    ),
]

"""Jobs that rows of several groups share, as each library does them."""

from typing import Any

import numpy as np

from ndforge.bench.graph import ox
from ndforge.bench.lazy import jax, jnp, nf, tf, torch
from ndforge.bench.workload import Forms

ADD: Forms = {
    "ndforge": lambda x, y: nf.add(x, y),
    "numpy": lambda x, y: x + y,
    "torch": lambda x, y: torch.add(x, y),
    "jax": lambda x, y: x + y,
    "onnxruntime": ox.Add,
    "tensorflow": lambda x, y: tf.add(x, y),
}


def sum_over(axis: int | None) -> Forms:
    return {
        "ndforge": lambda x: nf.reduce_sum(x, axis),
        # np.sum adds a Python wrapper, which shows on small arrays.
        "numpy": lambda x: np.add.reduce(x, axis),
        "torch": lambda x: torch.sum(x, axis),
        "jax": lambda x: x.sum(axis),
        "onnxruntime": lambda x: ox.ReduceSum(x, None if axis is None else [axis], keepdims=0),
        "tensorflow": lambda x: tf.reduce_sum(x, axis),
    }


def max_over(axis: int) -> Forms:
    return {
        "ndforge": lambda x: nf.reduce_max(x, axis),
        "numpy": lambda x: np.maximum.reduce(x, axis),
        "torch": lambda x: torch.amax(x, axis),
        "jax": lambda x: x.max(axis),
        "onnxruntime": lambda x: ox.ReduceMax(x, [axis], keepdims=0),
        "tensorflow": lambda x: tf.reduce_max(x, axis),
    }


def argmax_over(axis: int) -> Forms:
    return {
        "ndforge": lambda x: nf.argmax(x, axis),
        "numpy": lambda x: x.argmax(axis),
        "torch": [lambda x: torch.argmax(x, axis), lambda x: torch.max(x, axis).indices],
        "jax": lambda x: x.argmax(axis),
        "onnxruntime": lambda x: ox.ArgMax(x, axis=axis, keepdims=0),
        "tensorflow": lambda x: tf.argmax(x, axis),
    }


def softmax_over(axis: int) -> Forms:
    def in_numpy(x: Any) -> Any:
        z = x - np.maximum.reduce(x, axis, keepdims=True)
        np.exp(z, out=z)
        z /= np.add.reduce(z, axis, keepdims=True)
        return z

    return {
        "ndforge": lambda x: nf.softmax(x, axis),
        "numpy": in_numpy,
        "torch": lambda x: torch.softmax(x, axis),
        "jax": lambda x: jax.nn.softmax(x, axis),
        "onnxruntime": lambda x: ox.Softmax(x, axis=axis),
        "tensorflow": lambda x: tf.nn.softmax(x, axis),
    }


def numpy_log_softmax(x: Any) -> Any:
    x = x - x.max(1, keepdims=True)
    x -= np.log(np.exp(x).sum(1, keepdims=True))
    return x


def by_formula(ours: Any, formula: Any) -> Forms:
    """For a job that the peers have no function for. The formula takes the library first."""
    return {
        "ndforge": ours,
        "numpy": lambda *arrays: formula(np, *arrays),
        "torch": lambda *arrays: formula(torch, *arrays),
        "jax": lambda *arrays: formula(jnp, *arrays),
    }

"""Selection."""

from typing import Any

import numpy as np

from ndforge.bench.graph import ox
from ndforge.bench.inputs import normal
from ndforge.bench.lazy import jax, nf, tf, torch
from ndforge.bench.workload import Forms, Workload

TOP = 50


def _k(x: Any) -> int:
    return min(TOP, int(x.shape[-1]))


def _in_numpy(x: Any) -> Any:
    places = np.argpartition(x, -_k(x))[:, -_k(x) :]
    places = np.take_along_axis(places, np.argsort(-np.take_along_axis(x, places, 1)), 1)
    return np.take_along_axis(x, places, 1), places


TOP_K: Forms = {
    "ndforge": lambda x: nf.top_k(x, _k(x)),
    "numpy": _in_numpy,
    "torch": lambda x: torch.topk(x, _k(x)),
    "jax": lambda x: jax.lax.top_k(x, _k(x)),
    "onnxruntime": lambda x: ox.TopK(x, [_k(x)], outputs=2),
    "tensorflow": lambda x: tf.math.top_k(x, _k(x)),
}

WORKLOADS = [Workload("catalogue", "top_k {0}x{1} k=50", (256, 32000), normal(), TOP_K)]

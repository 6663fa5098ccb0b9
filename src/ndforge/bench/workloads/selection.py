"""The largest few of each row."""

from typing import Any

import numpy as np

from ndforge.bench.graph import ox
from ndforge.bench.inputs import Random
from ndforge.bench.lazy import jax, nf, tf, torch
from ndforge.bench.workload import Forms, Workload
from ndforge.reference.core.operand import Array

TOP = 50


def _distinct_scores(r: Random, m: int, n: int) -> list[Array]:
    """Libraries break ties in different ways."""
    return [r.generator.permuted(np.tile(np.arange(max(n, TOP), dtype="float32"), (m, 1)), axis=1)]


def _in_numpy(x: Any) -> Any:
    places = np.argpartition(x, -TOP)[:, -TOP:]
    places = np.take_along_axis(places, np.argsort(-np.take_along_axis(x, places, 1)), 1)
    return np.take_along_axis(x, places, 1), places


TOP_K: Forms = {
    "ndforge": lambda x: nf.top_k(x, TOP),
    "numpy": _in_numpy,
    "torch": lambda x: torch.topk(x, TOP),
    "jax": lambda x: jax.lax.top_k(x, TOP),
    "onnxruntime": lambda x: ox.TopK(x, [TOP], outputs=2),
    "tensorflow": lambda x: tf.math.top_k(x, TOP),
}

WORKLOADS = [Workload("catalogue", "top_k {0}x{1} k=50", (256, 32000), _distinct_scores, TOP_K)]

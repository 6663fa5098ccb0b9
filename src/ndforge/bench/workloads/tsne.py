"""The steps of t-SNE. Rows of the matrix are of one length, so peers can use dense arrays."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ndforge.bench.inputs import normal
from ndforge.bench.lazy import jnp, nf, tf, torch
from ndforge.bench.workload import Form, Forms, K, extra


def _neighbours(width: int) -> Callable[..., list[Any]]:
    return lambda r, count, neighbours: [
        r.integers(count, neighbours, high=count),
        r.uniform(count, neighbours),
        r.normal(count, width),
    ]


def _as_csr(cols: Any, values: Any, points: Any) -> list[Any]:
    row_ptr = np.arange(len(cols) + 1, dtype=cols.dtype) * cols.shape[1]
    return [row_ptr, cols.ravel(), values.ravel(), points]


def _forces(take: Callable[..., Any], total: Callable[..., Any]) -> Form:
    """With an array for each coordinate, which every peer finds quicker than a short last axis."""

    def forces(cols: Any, values: Any, *coordinates: Any) -> Any:
        gaps = [x[:, None] - take(x, cols) for x in coordinates]
        strength = values / sum((gap * gap for gap in gaps), 1)
        return tuple(total(strength * gap, 1) for gap in gaps)

    return Form(
        forces,
        before=lambda cols, values, points: [cols, values, *points.T.copy()],
        after=lambda *coordinates: [np.stack(coordinates, 1)],
    )


def _gains(xp: Any) -> Callable[..., Any]:
    return lambda gains, grad, step: xp.clip(
        xp.where(xp.sign(grad) != xp.sign(step), gains + 0.2, gains * 0.8), 0.01, None
    )


FORCES: Forms = {
    "ndforge": Form(lambda *arrays: nf.barnes_edge_forces(*arrays), before=_as_csr),
    "numpy": _forces(np.take, np.add.reduce),
    "torch": _forces(
        lambda x, at: x.index_select(0, at.view(-1)).view(at.shape), lambda x, axis: x.sum(axis)
    ),
    "jax": _forces(lambda x, at: x[at], lambda x, axis: x.sum(axis)),
    "tensorflow": _forces(lambda x, at: tf.gather(x, at), lambda x, axis: tf.reduce_sum(x, axis)),
}

GAINS: Forms = {
    "ndforge": lambda gains, grad, step: nf.barnes_gains(gains, grad, step),
    "numpy": _gains(np),
    "torch": _gains(torch),
    "jax": _gains(jnp),
}

WORKLOADS = [
    extra("move", "barnes_edge_forces {0}x2, {1} edges each", (16 * K, 90), _neighbours(2), FORCES),
    extra("move", "barnes_edge_forces {0}x3, {1} edges each", (16 * K, 90), _neighbours(3), FORCES),
    extra("elementwise", "barnes_gains {0}", (128 * K,), normal(3), GAINS),
]

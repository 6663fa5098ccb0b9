"""Ops that count or look up: in_top_k, confusion_matrix and sets."""

from typing import Any

import numpy as np

from ndforge.bench.inputs import Inputs, Random, integers
from ndforge.bench.lazy import jnp, nf, tf, torch
from ndforge.bench.workload import Forms, K, M, Workload, extra
from ndforge.reference.core.operand import Array

TOP = 5
CLASSES = 100

IN_TOP_K: Forms = {
    "ndforge": lambda x, t: nf.in_top_k(x, t, TOP),
    "numpy": lambda x, t: (x > np.take_along_axis(x, t[:, None], 1)).sum(1) < TOP,
    "torch": lambda x, t: (x > x.gather(1, t[:, None])).sum(1) < TOP,
    "jax": lambda x, t: (x > jnp.take_along_axis(x, t[:, None], 1)).sum(1) < TOP,
    "tensorflow": lambda x, t: tf.math.in_top_k(t, x, TOP),
}


def _counted_by(bincount: Any, labels: Any, predictions: Any, **length: int) -> Any:
    return bincount(labels * CLASSES + predictions, **length).reshape(CLASSES, CLASSES)


CONFUSION_MATRIX: Forms = {
    "ndforge": lambda a, b: nf.confusion_matrix(a, b, CLASSES),
    "numpy": lambda a, b: _counted_by(np.bincount, a, b, minlength=CLASSES**2),
    "torch": lambda a, b: _counted_by(torch.bincount, a, b, minlength=CLASSES**2),
    "jax": lambda a, b: _counted_by(jnp.bincount, a, b, length=CLASSES**2),
    "tensorflow": lambda a, b: tf.math.confusion_matrix(a, b, CLASSES, dtype="int64"),
}


def _kept(x: Any, positions: Any) -> Any:
    return x[positions], positions


LISTDIFF: Forms = {
    "ndforge": lambda x, y: nf.listdiff(x, y),
    "numpy": lambda x, y: _kept(x, np.flatnonzero(np.isin(x, y, invert=True))),
    "torch": lambda x, y: _kept(x, torch.isin(x, y, invert=True).nonzero()[:, 0]),
    "tensorflow": lambda x, y: tf.raw_ops.ListDiff(x=x, y=y, out_idx=tf.int64),
}

MULTI_UNIQUE: Forms = {
    "ndforge": lambda x, y: nf.multi_unique([x, y]),
    "numpy": lambda x, y: np.diff(np.sort(np.concatenate([x, y]))).all(),
    "torch": lambda x, y: torch.cat([x, y]).sort().values.diff().all(),
    "jax": lambda x, y: jnp.diff(jnp.sort(jnp.concatenate([x, y]))).all(),
}


def random_targets(r: Random, batch: int, classes: int) -> list[Array]:
    return [r.normal(batch, classes), r.integers(batch, high=classes, dtype="int64")]


def best_targets(r: Random, batch: int, classes: int) -> list[Array]:
    """A good classifier's, for which no row can be left early."""
    scores = r.normal(batch, classes)
    return [scores, scores.argmax(1)]


def overlapping_ids(spread: int) -> Inputs:
    """Drawn from `spread` apart, as many as the first array has."""
    return lambda r, m, n: [r.integers(size, high=m) * spread for size in (m, n)]


def distinct_ids(r: Random, n: int) -> list[Array]:
    return list(r.generator.choice(2**31, (2, n), replace=False).astype("int32"))


WORKLOADS = [
    Workload("nn", "in_top_k {0}x{1}", (K, 1000), random_targets, IN_TOP_K),
    extra("nn", "in_top_k {0}x{1} all hits", (K, 1000), best_targets, IN_TOP_K),
    extra(
        "catalogue", "confusion_matrix {0}", (M,), integers(2, "int64", CLASSES), CONFUSION_MATRIX
    ),
    extra("catalogue", "listdiff {0} less {1}", (256 * K, 64 * K), overlapping_ids(4001), LISTDIFF),
    extra(
        "catalogue", "listdiff {0} less {1} dense", (256 * K, 64 * K), overlapping_ids(1), LISTDIFF
    ),
    extra("catalogue", "multi_unique 2x{0}", (128 * K,), distinct_ids, MULTI_UNIQUE),
]

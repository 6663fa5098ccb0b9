"""Running sums, gathers, scatters and sets."""

from typing import Any

import numpy as np

from ndforge.bench.graph import ox
from ndforge.bench.inputs import Inputs, Random, integers, normal
from ndforge.bench.lazy import jax, jnp, nf, tf, torch
from ndforge.bench.workload import Forms, K, M, Workload, extra
from ndforge.reference.core.operand import Array

TOP = 5
CLASSES = 100


def cumsum_over(axis: int) -> Forms:
    return {
        "ndforge": lambda x: nf.cumsum(x, axis),
        "numpy": lambda x: x.cumsum(axis),
        "torch": lambda x: torch.cumsum(x, axis),
        "jax": lambda x: jnp.cumsum(x, axis),
        "onnxruntime": lambda x: ox.CumSum(x, axis),
        "tensorflow": lambda x: tf.cumsum(x, axis),
    }


INTEGER_CUMSUM: Forms = cumsum_over(0) | {"jax": None, "onnxruntime": None, "tensorflow": None}
"""Those three would sum in 32 bits."""

CUMSUM_BP: Forms = {
    "ndforge": lambda grad: nf.cumsum_bp(grad, grad, 1),
    "numpy": lambda grad: grad[:, ::-1].cumsum(1)[:, ::-1],
    "torch": lambda grad: grad.flip(1).cumsum(1).flip(1),
    "jax": lambda grad: jax.lax.cumsum(grad, 1, reverse=True),
    "onnxruntime": lambda grad: ox.CumSum(grad, 1, reverse=1),
    "tensorflow": lambda grad: tf.cumsum(grad, 1, reverse=True),
}

IN_TOP_K: Forms = {
    "ndforge": lambda x, t: nf.in_top_k(x, t, TOP),
    "numpy": lambda x, t: (x > np.take_along_axis(x, t[:, None], 1)).sum(1) < TOP,
    "torch": lambda x, t: (x > x.gather(1, t[:, None])).sum(1) < TOP,
    "jax": lambda x, t: (x > jnp.take_along_axis(x, t[:, None], 1)).sum(1) < TOP,
    "tensorflow": lambda x, t: tf.math.in_top_k(t, x, TOP),
}

PULL_ROWS: Forms = {
    "ndforge": lambda x, rows: nf.pull_rows(x, rows),
    "numpy": lambda x, rows: x.take(rows, 0),
    "torch": lambda x, rows: torch.index_select(x, 0, rows),
    "jax": lambda x, rows: x[rows],
    "onnxruntime": ox.Gather,
    "tensorflow": lambda x, rows: tf.gather(x, rows),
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


def table_and_rows(r: Random, count: int, rows: int, *row: int) -> list[Array]:
    return [r.normal(rows, *row), r.integers(count, high=rows, dtype="int64")]


def overlapping_ids(spread: int) -> Inputs:
    """Drawn from `spread` apart, as many as the first array has."""
    return lambda r, m, n: [r.integers(size, high=m) * spread for size in (m, n)]


def distinct_ids(r: Random, n: int) -> list[Array]:
    return list(r.generator.choice(2**31, (2, n), replace=False).astype("int32"))


WORKLOADS = [
    Workload("nn", "in_top_k {0}x{1}", (K, 1000), random_targets, IN_TOP_K),
    extra("nn", "in_top_k {0}x{1} all hits", (K, 1000), best_targets, IN_TOP_K),
    Workload("catalogue", "cumsum {0}x{1} axis 1", (K, K), normal(), cumsum_over(1)),
    extra("catalogue", "cumsum {0}x{1} axis 0", (K, K), normal(), cumsum_over(0)),
    extra("catalogue", "cumsum float64 {0}", (M,), integers(1, "float64"), cumsum_over(0)),
    extra("catalogue", "cumsum int32 {0}", (M,), integers(), INTEGER_CUMSUM),
    extra("catalogue", "cumsum_bp {0}x{1} axis 1", (K, K), normal(), CUMSUM_BP),
    extra("move", "pull_rows {0} of {1}x{2}", (4 * K, 32 * K, 256), table_and_rows, PULL_ROWS),
    extra("move", "pull_rows {0} of {1}", (256 * K, 64 * K), table_and_rows, PULL_ROWS),
    extra(
        "catalogue", "confusion_matrix {0}", (M,), integers(2, "int64", CLASSES), CONFUSION_MATRIX
    ),
    extra("catalogue", "listdiff {0} less {1}", (256 * K, 64 * K), overlapping_ids(4001), LISTDIFF),
    extra(
        "catalogue", "listdiff {0} less {1} dense", (256 * K, 64 * K), overlapping_ids(1), LISTDIFF
    ),
    extra("catalogue", "multi_unique 2x{0}", (128 * K,), distinct_ids, MULTI_UNIQUE),
]

"""Rows picked by index, and rows summed by index."""

from typing import Any

import numpy as np

from ndforge.bench.graph import ox
from ndforge.bench.inputs import Random
from ndforge.bench.lazy import jax, nf, tf, torch
from ndforge.bench.workload import Forms, K, Workload, extra
from ndforge.reference.core.operand import Array

SEGMENTS = K

PULL_ROWS: Forms = {
    "ndforge": lambda x, rows: nf.pull_rows(x, rows),
    "numpy": lambda x, rows: x.take(rows, 0),
    "torch": lambda x, rows: torch.index_select(x, 0, rows),
    "jax": lambda x, rows: x[rows],
    "onnxruntime": ox.Gather,
    "tensorflow": lambda x, rows: tf.gather(x, rows),
}
GATHER: Forms = PULL_ROWS | {"ndforge": lambda x, rows: nf.gather(x, rows)}


def _added_at(x: Any, ids: Any) -> Any:
    z = np.zeros((SEGMENTS, *x.shape[1:]), x.dtype)
    np.add.at(z, ids, x)
    return z


SEGMENT_SUM: Forms = {
    "ndforge": lambda x, ids: nf.unsorted_segment_sum(x, ids, SEGMENTS),
    "numpy": _added_at,
    "torch": lambda x, ids: x.new_zeros(SEGMENTS, *x.shape[1:]).index_add_(0, ids, x),
    "jax": lambda x, ids: jax.ops.segment_sum(x, ids, SEGMENTS),
    "tensorflow": lambda x, ids: tf.math.unsorted_segment_sum(x, ids, SEGMENTS),
}


def table_and_rows(r: Random, count: int, rows: int, *row: int) -> list[Array]:
    return [r.normal(rows, *row), r.integers(count, high=rows, dtype="int64")]


def rows_of_table(r: Random, count: int, width: int) -> list[Array]:
    return table_and_rows(r, count, count, width)


def rows_and_ids(r: Random, count: int, *row: int) -> list[Array]:
    return [r.normal(count, *row), r.integers(count, high=SEGMENTS, dtype="int64")]


WORKLOADS = [
    Workload("catalogue", "gather {0} rows of {1}", (64 * K, 64), rows_of_table, GATHER),
    Workload(
        "catalogue",
        "unsorted_segment_sum {0}x{1}",
        (64 * K, 64),
        rows_and_ids,
        SEGMENT_SUM,
    ),
    extra("move", "pull_rows {0} of {1}x{2}", (4 * K, 32 * K, 256), table_and_rows, PULL_ROWS),
    extra("move", "pull_rows {0} of {1}", (256 * K, 64 * K), table_and_rows, PULL_ROWS),
]

"""NDArray's operators and reductions, against the peers' ordinary calls."""

from collections.abc import Callable
from typing import Any

from ndforge.bench.inputs import matrix_and_row, normal
from ndforge.bench.lazy import nf
from ndforge.bench.workload import Form, Forms, K, M, extra


def _as_ndarrays(*arrays: Any) -> list[Any]:
    return [x.view(nf.NDArray) for x in arrays]


def written_as(expression: Callable[..., Any]) -> Forms:
    """The same expression, on each library's own arrays."""
    peers: Forms = dict.fromkeys(("numpy", "torch", "jax"), expression)
    return peers | {"ndforge": Form(expression, _as_ndarrays)}


ADD = written_as(lambda x, y: x + y)
SCALE = written_as(lambda x: 2.5 * x)
SQUARE = written_as(lambda x: x**2)
SUM = written_as(lambda x: x.sum(1))
CENTRE = written_as(lambda x: x - x.mean(0))

WORKLOADS = [
    extra("ndarray", "NDArray x + y {0}", (16,), normal(2), ADD),
    extra("ndarray", "NDArray 2.5 * x {0}", (16,), normal(), SCALE),
    extra("ndarray", "NDArray x.sum(1) {0}x{1}", (8, 64), normal(), SUM),
    extra("ndarray", "NDArray x + y {0}x{1}+{1}", (256, K), matrix_and_row, ADD),
    extra("ndarray", "NDArray x ** 2 {0}", (M,), normal(), SQUARE),
    extra("ndarray", "NDArray x - x.mean(0) {0}x{1}", (K, K), normal(), CENTRE),
]

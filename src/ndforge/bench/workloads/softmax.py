"""Softmax along long, short and strided lanes."""

from ndforge.bench.inputs import normal
from ndforge.bench.workload import K, M, Workload, extra
from ndforge.bench.workloads._forms import softmax_over

WORKLOADS = [
    Workload("nn", "softmax {0}x{1}", (K, 1000), normal(), softmax_over(-1)),
    extra("nn", "softmax {0}x{1} axis 0", (K, 1000), normal(), softmax_over(0)),
    extra("nn", "softmax {0}x10", (64 * K,), lambda r, m: [r.normal(m, 10)], softmax_over(-1)),
    extra("nn", "softmax {0}", (M,), normal(), softmax_over(-1)),
    extra("nn", "softmax float64 {0}x{1}", (K, 1000), normal(1, "float64"), softmax_over(-1)),
]

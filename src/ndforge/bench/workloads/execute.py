"""Calls by libnd4j's names and argument lists, against the peers' ordinary calls."""

from ndforge.bench.inputs import matrix_and_row, normal
from ndforge.bench.lazy import nf
from ndforge.bench.workload import Forms, K, extra
from ndforge.bench.workloads._forms import ADD, softmax_over, sum_over

EXECUTE_ADD: Forms = ADD | {"ndforge": lambda x, y: nf.execute("add", [x, y])}
EXECUTE_SUM: Forms = sum_over(1) | {"ndforge": lambda x: nf.execute("reduce_sum", [x], i_args=[1])}
EXECUTE_SOFTMAX: Forms = softmax_over(-1) | {"ndforge": lambda x: nf.execute("softmax", [x])}

WORKLOADS = [
    extra("execute", "execute add {0}", (16,), normal(2), EXECUTE_ADD),
    extra("execute", "execute sum {0}x{1} axis 1", (8, 64), normal(), EXECUTE_SUM),
    extra("execute", "execute add {0}x{1}+{1}", (256, K), matrix_and_row, EXECUTE_ADD),
    extra("execute", "execute softmax {0}x{1}", (K, 1000), normal(), EXECUTE_SOFTMAX),
]

"""Calls so short that the cost of calling is most of the time."""

from ndforge.bench.inputs import matrix_and_row, normal
from ndforge.bench.workload import Workload
from ndforge.bench.workloads._forms import ADD, softmax_over, sum_over

WORKLOADS = [
    Workload("small", "add {0}", (16,), normal(2), ADD),
    Workload("small", "add {0}x{1}+{1}", (32, 32), matrix_and_row, ADD),
    Workload("small", "sum {0}x{1} axis 1", (8, 64), normal(), sum_over(1)),
    Workload("small", "softmax {0}x{1}", (8, 64), normal(), softmax_over(-1)),
]

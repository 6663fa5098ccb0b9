"""Transposes by sorting, and then a warp counts or fills each row."""

from ndforge.codegen.cuda.families.sparse_rows_sum import check_matrix
from ndforge.codegen.cuda.geometry import THREADS, flat, parts
from ndforge.codegen.cuda.kernels import translated
from ndforge.codegen.cuda.ordering import running_totals, sort
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View
from ndforge.reference.core.dtypes import INT64


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    n, _, entries, _, fills = parameters
    kernel, blocks = translated(kernel), parts(32 * n, THREADS)
    both, (sizes, row_ptr, *merged) = views[:6], views[7:]
    if fills:
        plan.copy(row_ptr, flat(merged[0]))
        plan.launch(kernel, "merge", [*both, *merged, 0, 0, n], blocks)
        return

    check_matrix(plan, kernel, views, parameters)
    keys = plan.scratch((entries,), INT64)
    plan.for_each(kernel, "list_columns", [*both, keys, 0, n, entries], entries)
    plan.for_each(kernel, "transpose", [*both, *sort(plan, keys, n), n, entries], entries + n + 1)
    counts = plan.zeros((n + 1,), INT64)
    with plan.refusal() as has_repeat:
        plan.launch(kernel, "merge", [*both, 0, 0, 0, counts, has_repeat, n], blocks)
    ends = running_totals(plan, counts)
    plan.copy(ends, row_ptr)
    plan.copy(flat(ends, 1, n), sizes)

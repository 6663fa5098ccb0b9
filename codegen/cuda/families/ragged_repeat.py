"""Reductions check and total the counts. Then each unit of the result searches for its cell."""

from ndforge.codegen.cuda.geometry import divisor, flat, threads_for, widest_access
from ndforge.codegen.cuda.kernels import translated
from ndforge.codegen.cuda.ordering import running_totals
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.cuda.steps import Word
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.slices import PerSlice, total
from ndforge.codegen.trace.values import Value
from ndforge.reference.core.dtypes import FLOAT64, INT64

_MOST_REPEATS = 1 << 48


def measured(counts: Value, least: PerSlice, most: PerSlice) -> tuple[Value, Value]:
    """Their sum, and whether it is out of range. The sum in floats shows if it wrapped."""
    length = total(counts)
    return length, (length < least) | (length > most) | (total(cast(counts, FLOAT64)) > 2.0**62)


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    measures, writes, rows, n, cell, is_uniform, _, pieces, least, most = parameters
    counts, ends, x, *rest = views
    each = counts.restride((n,), (0 if is_uniform else INT64.size,))
    if measures:
        plan.refuse_beyond(counts, _MOST_REPEATS)
        limits = plan.integer(least), plan.integer(most)
        with plan.refusal() as is_out_of_range:
            results = [flat(ends, 1, pieces - 1), is_out_of_range]
            plan.reduce(measured, [each, *limits], results, (n,), (0,))
    if writes and rows * n * cell:
        (z,) = rest
        unit = widest_access(cell, plan.alignment(x), plan.alignment(z))
        words: list[Word] = [x, z, running_totals(plan, each), rows, n, *divisor(cell // unit)]
        kernel = translated(kernel, unit=unit)
        plan.for_each(kernel, "repeat", words, threads_for(z, unit))

"""A thread for each element. Where the filter down comes first, it has a launch of its own."""

from ndforge.codegen.cuda.geometry import divisors
from ndforge.codegen.cuda.kernels import translated
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.cuda.steps import Word
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View

_UNFILTERED: list[Word] = [0, 0, 0]


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    down_taps, across_taps, is_down_first = parameters[7:10]
    x, z = views[:2]
    down: list[Word] = [*views[2:4], down_taps]
    across: list[Word] = [*views[4:6], across_taps]

    def filtered(source: View, target: View, filters: list[Word]) -> None:
        sizes = divisors(*target.shape[:-4:-1])
        words: list[Word] = [source, target, *filters, target.size, *source.strides[:2], *sizes]
        form = translated(kernel, source=source.dtype, dtype=target.dtype)
        plan.for_each(form, "resample", words, target.size)

    if is_down_first:
        shorter = plan.scratch((x.shape[0], z.shape[-3], *x.shape[2:]), z.dtype.working)
        filtered(x, shorter, down + _UNFILTERED)
        x, down = shorter, _UNFILTERED
    filtered(x, z, down + across)

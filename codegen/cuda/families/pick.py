"""A thread for each unit of a pixel."""

from ndforge.codegen.cuda.geometry import divisors, threads_for, widest_access
from ndforge.codegen.cuda.kernels import translated
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.cuda.steps import Word
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    (x, z), (_, image_step, _, cell, height, width) = views[:2], parameters
    unit = widest_access(cell, *x.strides[:2], plan.alignment(x), plan.alignment(z))
    count = threads_for(z, unit)
    sizes = divisors(cell // unit, width, height)
    words: list[Word] = [*views, count, image_step, *sizes]
    plan.for_each(translated(kernel, unit=unit), "pick", words, count)

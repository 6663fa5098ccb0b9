"""A thread for each lane."""

from ndforge.codegen.cuda.geometry import Axis, nest
from ndforge.codegen.cuda.kernels import translated
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.cuda.steps import Word
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    count, length, width, *strides = parameters
    sizes = tuple([view.itemsize for view in views])
    starts = nest([Axis(width, sizes), Axis(count, tuple(strides[::2]))], 2)
    words: list[Word] = [*views, count * width, length, *strides[1::2], *starts]
    plan.for_each(translated(kernel), "chain", words, count * width)

"""A thread for each cell."""

from ndforge.codegen.cuda.families.window import axis_words, last_axes
from ndforge.codegen.cuda.kernels import translated
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    windows, cells, _ = views
    axes = [word for axis in last_axes(parameters, 2) for word in axis_words(axis, True)]
    plan.for_each(translated(kernel), "add_up", [windows, cells, cells.size, *axes], cells.size)

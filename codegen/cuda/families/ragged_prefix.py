"""A thread for each element."""

from ndforge.codegen.cuda.geometry import threads_for
from ndforge.codegen.cuda.kernels import translated
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    rows, widest = parameters
    if widest >= 0:
        plan.refuse_beyond(views[0], widest)
    else:
        plan.for_each(translated(kernel), "mark_starts", [*views, rows], threads_for(views[-1]))

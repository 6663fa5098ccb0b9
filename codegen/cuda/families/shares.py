"""A thread for each search."""

from ndforge.codegen.cuda.geometry import THREADS
from ndforge.codegen.cuda.kernels import translated
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    kernel = translated(kernel, threads=THREADS)
    plan.for_each(kernel, "locate_shares", [*views, *parameters], parameters[0])

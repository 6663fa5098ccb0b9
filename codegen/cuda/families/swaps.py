"""Sorts the swaps by the place they choose, so that a thread can trace each result back."""

from ndforge.codegen.cuda.kernels import translated
from ndforge.codegen.cuda.ordering import sort
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View
from ndforge.reference.core.dtypes import INT64


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    (others, order), (count,) = views, parameters
    plan.copy(others, keys := plan.scratch((count,), INT64))
    words: list[View | int] = [others, *sort(plan, keys, count), order, count]
    plan.for_each(translated(kernel), "trace_swaps", words, count)

"""Sorts the rows by their keys, and gives a thread to each element of the first table."""

from ndforge.codegen.cuda.families.locate import locate
from ndforge.codegen.cuda.geometry import divisor
from ndforge.codegen.cuda.kernels import translated
from ndforge.codegen.cuda.ordering import sort
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.cuda.steps import Word
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    (width, is_reversed, count), cells = parameters[:3], views[1].size
    places = locate(plan, views[-2:], parameters[2:])
    words: list[Word] = [
        *views[:-2],
        *sort(plan, places, cells // max(width, 1)),
        cells,
        count,
        is_reversed,
    ]
    plan.for_each(translated(kernel), "scan_by_key", words + divisor(width), cells)

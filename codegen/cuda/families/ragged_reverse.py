"""A check of the lengths, and then a thread for each unit."""

from ndforge.codegen.cuda.geometry import divisors, widest_access
from ndforge.codegen.cuda.kernels import translated
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.cuda.steps import Word
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    cells, cell, far, between, near, steps_are_near = parameters
    plan.refuse_beyond(views[0], near if steps_are_near else far)
    unit = widest_access(cell, *map(plan.alignment, views[1:]))
    units = cell // unit
    step_units = units if steps_are_near else between * near * units
    sizes = divisors(units, near, between, far)
    words: list[Word] = [*views, cells * units, steps_are_near, step_units, *sizes]
    kernel = translated(kernel, unit=unit)
    plan.for_each(kernel, "reverse_starts", words, cells * units)

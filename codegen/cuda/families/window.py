"""A launch for each pass, with a thread for each vector of its targets."""

import math

from ndforge.codegen.cuda.geometry import ACCESS, THREADS, divisor, divisors, parts
from ndforge.codegen.cuda.kernels import traced, translated
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.cuda.steps import Word
from ndforge.codegen.families.bands import Axis
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View

_RUN = 32  # taps that are folded one after another
_SPREAD_PLANES = 4  # for each thread, where no one access can move them
_SMALL = 1 << 29  # so that sums of a few such places fit 32 bits


def last_axes(parameters: list[int], count: int) -> list[Axis]:
    size = len(Axis._fields)
    return [Axis(*parameters[start:][:size]) for start in range(-count * size, 0, size)]


def axis_words(a: Axis, is_over_cells: bool) -> list[int]:
    """An `Axis` of reaches.cu.j2."""
    targets, common = a.cells if is_over_cells else a.windows, a.common_factor
    sizes = targets, a.stride, a.dilation, a.dilation // common, a.stride // common
    return [a.cells, a.windows, a.taps, a.padding, *divisors(*sizes)]


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    outer, inner, length, setting = parameters[:4]
    axes = last_axes(parameters, 3)
    passes, arrays = traced(kernel).context["passes"], views[:-1]
    if len(passes) > 1:
        notes = outer * math.prod([axis.windows for axis in axes]), inner
        arrays += [plan.scratch(notes, note["dtype"]) for note in passes[0]["targets"]]

    vector = ACCESS // max([view.itemsize for view in arrays])
    is_aligned = all(plan.alignment(view) >= vector * view.itemsize for view in arrays)
    if not (is_aligned := is_aligned and inner % vector == 0):
        vector = _SPREAD_PLANES if inner >= 8 * _SPREAD_PLANES and vector >= _SPREAD_PLANES else 1
    vectors = parts(inner, vector)
    # Narrow places and short sums take fewer registers, which leaves room for more threads.
    spans = [max(n, windows * s, taps * d, pad) for n, windows, taps, s, d, pad, _ in axes]
    is_small = max(outer, 1) * max(inner, 1) * math.prod(spans) < _SMALL
    is_one_run = math.prod([axis.taps for axis in axes]) <= _RUN
    form = {"is_small": is_small, "is_one_run": is_one_run, "is_aligned": is_aligned}
    device_kernel = translated(kernel, vector=vector, run=_RUN, **form)
    for each, is_over_cells in zip(passes, (False, True), strict=False):
        count = outer * vectors * math.prod([a.cells if is_over_cells else a.windows for a in axes])
        layout = [word for axis in axes for word in axis_words(axis, is_over_cells)]
        words: list[Word] = [*arrays, count, length, inner, setting, *divisor(vectors), *layout]
        plan.launch(device_kernel, each["name"], words, parts(count, THREADS))

"""A thread for each element of the result, and then for each part of the weights' gradient."""

from ndforge.codegen.cuda.families.window import axis_words, last_axes
from ndforge.codegen.cuda.geometry import divisors
from ndforge.codegen.cuda.kernels import translated
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.cuda.steps import Word
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    outer, inner, channels, band = parameters[:4]
    source, weights, extra, result, _, *parts = views
    words: list[Word] = [source, weights, extra, result, parts[0] if parts else 0, band]
    words += divisors(outer * inner, inner, channels)
    words += [word for axis in last_axes(parameters, 2) for word in axis_words(axis, bool(parts))]
    for entry, written in zip(("fold", "correlate"), (result, *parts), strict=False):
        plan.for_each(translated(kernel), entry, [*words, written.size], written.size)

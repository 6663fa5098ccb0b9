"""A thread for each block of random words."""

from ndforge.codegen.cuda.geometry import divisor, parts
from ndforge.codegen.cuda.kernels import traced, translated
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View

TAKES_NUMBERS = True


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    (z, seed, _, only_if, *inputs), (count, stream, _, *periods) = views, parameters
    words = [z, only_if, count, stream, *plan.scalar(seed)]
    for x, period in zip(inputs, periods, strict=True):
        words += [*plan.scalar(x), *divisor(period)]
    blocks = parts(count * traced(kernel).context["word"].size, 16)
    plan.for_each(translated(kernel), "draw", words, blocks)

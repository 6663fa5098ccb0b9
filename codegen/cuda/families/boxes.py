"""A team of up to a warp for each pixel."""

from ndforge.codegen.cuda.geometry import divisors, parts
from ndforge.codegen.cuda.kernels import translated
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.cuda.steps import Word
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    boxes, *image, channels, new_height, new_width, is_nearest, _ = parameters
    team = min(parts(channels, 4), 32)
    count = boxes * new_height * new_width * team
    sizes = divisors(team, new_width, new_height)
    words: list[Word] = [*views, count, *image, channels, is_nearest, *sizes]
    plan.for_each(translated(kernel), "sample_boxes", words, count)

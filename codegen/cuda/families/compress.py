"""A block for each piece."""

from ndforge.codegen.cuda.geometry import THREADS, divisor, parts, room_for, teams_along
from ndforge.codegen.cuda.kernels import translated
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.cuda.steps import Word
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View
from ndforge.reference.core.dtypes import INT64


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    count, piece, movement, has_ranks, rank, step, *sizes = parameters
    coordinates, team = views[5:], teams_along(THREADS)
    words: list[Word] = [*views[:4], views[4] if has_ranks else 0, count, movement, rank, step]
    for listed, size in zip(coordinates, sizes, strict=False):
        words += [listed, *divisor(size)]
    words += [0] * 4 * (room_for(coordinates) - rank)
    kernel = translated(kernel, piece=piece, axes=room_for(coordinates))
    plan.launch(kernel, "compress", words, parts(count, piece), team, team.shared_bytes(INT64.size))

"""A block for each tile."""

from ndforge.codegen.cuda.geometry import BUSY, THREADS, divisors, parts
from ndforge.codegen.cuda.kernels import traced, translated
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View

TAKES_NUMBERS = True

_TAKEN = 8  # elements for each thread
_TILE = _TAKEN * THREADS
_LONGEST_UNROLLED = 7  # radius
_SECTOR = 8  # columns, which fill the least that memory delivers


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    outer, n, inner, radius = parameters[:4]
    context = traced(kernel).context
    arrays, scalars = views[: context["array_count"] + 1], views[context["array_count"] + 1 : -1]
    written = [k for form in context["forms"] for stage in form["stages"] for k in stage["writes"]]
    buffers, working = len({*written} - {None}), arrays[-1].dtype.working

    is_large, fitting = n > _TILE, _TILE // n
    columns = min(inner, 32) if is_large else inner
    if inner > fitting > 0:
        columns = fitting // _SECTOR * _SECTOR or fitting
    lines = max(fitting // inner, 1)
    room, across = lines * n * columns, parts(inner, columns)
    tiles = parts(outer, lines) * across
    blocks = min(tiles, BUSY // THREADS) if is_large else tiles
    rooms = plan.scratch((blocks, buffers, room), working) if is_large else 0
    room = room if is_large else _TILE  # so that no thread need ask whether it has an element
    form = {"is_large": is_large, "is_dense": columns == inner, "is_one_column": columns == 1}
    short_radius = radius if radius <= _LONGEST_UNROLLED else 0
    plan.launch(
        translated(kernel, **form, taken=_TAKEN, short_radius=short_radius),
        "slide",
        [
            *map(plan.in_memory, arrays),
            *[word for view in scalars for word in plan.scalar(view)],
            *(rooms, tiles, outer, inner, lines, radius, room, buffers),
            *divisors(n, columns, across),
        ],
        blocks,
        shared=0 if is_large else buffers * room * working.size,
    )

"""Launches maps."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ndforge.codegen.cuda.geometry import (
    THREADS,
    Axis,
    count_of,
    divisors,
    merged,
    nest,
    parts,
    room_for,
)
from ndforge.codegen.cuda.kernels import from_template
from ndforge.codegen.cuda.programs import Program, map_source, trace_of
from ndforge.codegen.families.product import broadcast_strides
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import copy
from ndforge.codegen.plan.views import View

if TYPE_CHECKING:
    from ndforge.codegen.cuda.planner import DevicePlanner

_TILE, _TILE_ROWS = 64, 8
_SHORTEST_TURNED = 8


def launch_map(plan: "DevicePlanner", program: Program, views: Sequence[View]) -> None:
    traced = trace_of(program)
    first_output = views[-len(program.results)]
    shape, views = first_output.shape, [views[k] for k in traced.numbers]
    strides = zip(*[broadcast_strides(view, len(shape)) for view in views], strict=True)
    leader = len(views) - len(program.results)
    given = sorted(map(Axis, shape, strides), key=lambda axis: abs(axis.strides[leader]))
    axes = merged(given, len(views))
    is_plain_copy = program.function is copy and not any(x.conversion for x in traced.arrays)
    if is_plain_copy and views[0].dtype is views[1].dtype and _transposes(plan, axes, *views):
        return
    count = count_of(axes)
    kernel = Kernel(map_source, (program, room_for(axes)))
    blocks = parts(count, THREADS * traced.vector * traced.runs)
    plan.launch(kernel, "map", [*views, count, *nest(axes)], blocks)


def _transposes(plan: "DevicePlanner", axes: list[Axis], source: View, target: View) -> bool:
    """Copies in tiles if the source is dense along another axis than the target."""
    across, size = axes[0], target.itemsize
    down = next((axis for axis in axes[1:] if axis.strides[0] == size), None)
    if not down or across.strides[1] != size or abs(across.strides[0]) <= size:
        return False
    if min(down.size, across.size) < _SHORTEST_TURNED:
        return False
    planes = merged([axis for axis in axes[1:] if axis is not down], 2)
    tiles_down, tiles_across = parts(down.size, _TILE), parts(across.size, _TILE)
    kernel = from_template(
        "transpose", size=size, tile=_TILE, rows=_TILE_ROWS, axes=room_for(planes)
    )
    words = [down.size, across.size, across.strides[0], down.strides[1]]
    words += [*divisors(tiles_down, tiles_across), *nest(planes)]
    blocks = tiles_down * tiles_across * count_of(planes)
    plan.launch(kernel, "transpose", [source, target, *words], blocks, (32, _TILE_ROWS, 1))
    return True

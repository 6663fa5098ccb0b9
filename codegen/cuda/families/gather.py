"""A thread for each unit of the result: as many bytes as the layout allows."""

from itertools import islice

from ndforge.codegen.cuda.families.locate import locate
from ndforge.codegen.cuda.geometry import (
    Axis,
    divisors,
    merged,
    nest,
    room_for,
    widest_access,
)
from ndforge.codegen.cuda.kernels import translated
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.cuda.steps import Word
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    (x, z, *coordinates), (rows, count, places_step, row_bytes) = views, parameters[:4]
    rest, groups = iter(parameters[5:]), []
    for rank in islice(rest, 3):
        axes = [Axis(next(rest), (next(rest),)) for _ in range(rank)]
        groups.append(merged(reversed(axes), 1))
    places = locate(plan, coordinates, list(rest))
    (outer, indexed, (first, *inner)), unit = groups, x.itemsize
    if first.strides == (unit,):
        strides = [axis.strides[0] for axis in outer + indexed + inner]
        unit = widest_access(first.size * unit, *strides, plan.alignment(x), plan.alignment(z))
        groups[2][0] = Axis(first.size * x.itemsize // unit, (unit,))
    room, units = max(map(room_for, groups)), rows * row_bytes // unit
    words: list[Word] = [x, places, z, units, places_step, *divisors(row_bytes // unit, count)]
    words += [word for group in groups for word in nest(group, room)]
    plan.for_each(translated(kernel, unit=unit, axes=room), "gather", words, units)

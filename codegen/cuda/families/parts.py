"""A copy for each part."""

from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    (whole, *parts), (joins, _, rows, _, pitch) = views, parameters[:5]
    layout = parameters[-2 * len(views) :]
    for part, start, part_pitch in zip(parts, layout[::2], layout[1::2], strict=False):
        shape = rows, part.size // rows
        place = whole.restride(shape, (pitch, whole.itemsize), start)
        part = part.restride(shape, (part_pitch, whole.itemsize))
        plan.copy(*((part, place) if joins else (place, part)))

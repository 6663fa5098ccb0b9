"""A copy for each part."""

from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    (whole, *parts), (joins, _, rows, _, pitch, step) = views, parameters[:6]
    layout = parameters[-3 * len(views) :]
    for k, part in enumerate(parts):
        start, part_pitch, part_step = layout[3 * k : 3 * k + 3]
        shape = rows, part.size // rows
        place = whole.restride(shape, (pitch, step), start // whole.itemsize * step)
        part = part.restride(shape, (part_pitch, part_step))
        plan.copy(*((part, place) if joins else (place, part)))

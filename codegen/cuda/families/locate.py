"""A thread for each place."""

from ndforge.codegen.cuda.kernels import from_template
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.cuda.steps import Word
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View
from ndforge.reference.core.dtypes import INT64


def locate(
    plan: DevicePlanner,
    views: list[View],
    parameters: list[int],
    drops: int = False,
    places: View | None = None,
) -> View:
    """The places, given what `places.operands` gave; or else a refusal."""
    (sizes, *coordinates), (count, rank, *layout) = views, parameters
    places = places or plan.scratch((count,), INT64)
    axes: list[Word] = []
    for axis, x in enumerate(coordinates):
        axes += [x, *layout[3 * axis :][:3]]
    kernel = from_template("locate", rank=rank)
    with plan.refusal() as has_stray:
        plan.for_each(kernel, "locate", [places, sizes, has_stray, count, drops, *axes], count)
    return places


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    locate(plan, views[1:], parameters, places=views[0])

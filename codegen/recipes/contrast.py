"""Recipes for reference/image/contrast.py."""

from ndforge.codegen.maths.floats import floor
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import keeps_order, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import PerSlice, length, total
from ndforge.codegen.trace.values import Value, fma


def stretched(x: Value, factor: PerSlice, is_whole: bool) -> Value:
    mean = total(x) / length(x.dtype)
    z = fma(x - mean, factor, mean)
    return floor(z + 0.5) if is_whole else z


def stretch(plan: Planner, image: View, factor: View, z: View, first_axis: int) -> None:
    axes = range(first_axis, image.ndim - 1)
    plan.reduce(stretched, [image, factor, not z.dtype.is_float], [z], image.shape, axes)


@keeps_order
@recipe
def adjust_contrast(plan: Planner, image: View, factor: View, z: View) -> None:
    stretch(plan, image, factor, z, 0)


@keeps_order
@recipe
def adjust_contrast_v2(plan: Planner, image: View, factor: View, z: View) -> None:
    stretch(plan, image, factor, z, image.ndim - 3)

"""Recipes for reference/image/contrast.py."""

from ndforge.codegen.maths.floats import floor
from ndforge.codegen.maths.statistics import mean
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import keeps_order, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import Uniform
from ndforge.codegen.trace.values import Value, fma
from ndforge.reference.core.rules import reduced_shape


def stretched(x: Value, centre: Value, factor: Uniform, is_whole: bool) -> Value:
    z = fma(x - centre, factor, centre)
    return floor(z + 0.5) if is_whole else z


def stretch(plan: Planner, image: View, factor: View, z: View, first_axis: int) -> None:
    # Two launches: a reduction in stages is slow across as few as three channels.
    axes = tuple(range(first_axis, image.ndim - 1))
    shape = reduced_shape(image.shape, axes, keepdims=True)
    means = plan.scratch_like([image, z], shape, image.dtype.working)
    plan.reduce(mean, [image], [means], image.shape, axes)
    plan.map(stretched, [image, means, factor, not z.dtype.is_float], [z])
    plan.works_in_place = True


@keeps_order
@recipe
def adjust_contrast(plan: Planner, image: View, factor: View, z: View) -> None:
    stretch(plan, image, factor, z, 0)


@keeps_order
@recipe
def adjust_contrast_v2(plan: Planner, image: View, factor: View, z: View) -> None:
    stretch(plan, image, factor, z, image.ndim - 3)

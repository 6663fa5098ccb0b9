"""Recipes for reference/norm/clip.py."""

from typing import NamedTuple

from ndforge.codegen.maths.floats import times_ratio
from ndforge.codegen.maths.statistics import squares
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import checked_by, over_slices
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import PerSlice, total
from ndforge.codegen.trace.values import Value, sqrt, where


def is_no_length(clip: Value) -> Value:
    return ~(clip >= 0)


def refuse_bad_clip(plan: Planner, clip: View) -> None:
    plan.refuse_if(is_no_length, [clip], ())


class Clipping(NamedTuple):
    """A slice's norm is root / scale, which need not be in range."""

    clip: Value
    root: Value
    scale: Value
    is_clipped: Value

    def shorten(self, x: Value) -> Value:
        parts = (where(self.is_clipped, part, 1) for part in (self.clip, self.root, self.scale))
        return times_ratio(x, *parts)


def clipping_of(x: Value, clip: Value) -> Clipping:
    summed, scale = squares(x)
    root = sqrt(summed)
    return Clipping(clip, root, scale, root > clip * scale)


@checked_by(refuse_bad_clip)
@over_slices
def clipbynorm(x: Value, clip: PerSlice) -> Value:
    return clipping_of(x, clip).shorten(x)


@checked_by(refuse_bad_clip)
@over_slices
def clipbynorm_bp(x: Value, grad: Value, clip: PerSlice) -> Value:
    clipping = clipping_of(x, clip)
    unit = x * clipping.scale * (1 / clipping.root)
    across = grad - unit * total(unit * grad)
    return clipping.shorten(where(clipping.is_clipped, across, where(clip > 0, grad, 0)))

"""Recipes for reference/norm/clip.py."""

from typing import NamedTuple

from ndforge.codegen.maths.floats import times_ratio
from ndforge.codegen.maths.statistics import norm, squares
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import checked_by, keeps_order, over_slices, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes._refusals import is_negative_or_nan
from ndforge.codegen.trace.slices import PerSlice, length, smallest, total
from ndforge.codegen.trace.values import Value, sqrt, where


def refuse_bad_clip(plan: Planner, clip: View) -> None:
    plan.refuse_if(is_negative_or_nan, [clip], ())


class Clipping(NamedTuple):
    """What is held to the clip is root / scale, which need not be in range."""

    clip: Value
    root: Value
    scale: Value
    is_clipped: Value

    def shorten(self, x: Value) -> Value:
        parts = (where(self.is_clipped, part, 1) for part in (self.clip, self.root, self.scale))
        return times_ratio(x, *parts)


def clipping_of(root: Value, scale: Value, clip: Value) -> Clipping:
    return Clipping(clip, root, scale, root > clip * scale)


def scaled_norm(x: Value) -> tuple[Value, Value]:
    summed, scale = squares(x)
    return sqrt(summed), scale


def _gradient(x: Value, grad: Value, root: Value, clipping: Clipping) -> Value:
    unit = x * clipping.scale * (1 / root)
    across = grad - unit * total(unit * grad)
    return clipping.shorten(where(clipping.is_clipped, across, where(clipping.clip > 0, grad, 0)))


@checked_by(refuse_bad_clip)
@over_slices
def clipbynorm(x: Value, clip: PerSlice) -> Value:
    return clipping_of(*scaled_norm(x), clip).shorten(x)


@checked_by(refuse_bad_clip)
@over_slices
def clipbynorm_bp(x: Value, grad: Value, clip: PerSlice) -> Value:
    root, scale = scaled_norm(x)
    return _gradient(x, grad, root, clipping_of(root, scale, clip))


@checked_by(refuse_bad_clip)
@over_slices
def clipbyavgnorm(x: Value, clip: PerSlice) -> Value:
    root, scale = scaled_norm(x)
    return clipping_of(root / length(x.dtype), scale, clip).shorten(x)


@checked_by(refuse_bad_clip)
@over_slices
def clipbyavgnorm_bp(x: Value, grad: Value, clip: PerSlice) -> Value:
    root, scale = scaled_norm(x)
    return _gradient(x, grad, root, clipping_of(root / length(x.dtype), scale, clip))


def joint_norm(roots: Value, scales: Value) -> tuple[Value, Value, Value]:
    """The root, the scale and the norm itself of several arrays, from those of each."""
    scale = smallest(scales, keeps_nan=False)
    root = norm(roots * (scale / scales))
    return root, scale, root / scale


def shortened(x: Value, root: PerSlice, scale: PerSlice, clip: PerSlice) -> Value:
    """Unlike a lane's norm, a joint norm that is NaN spoils every element."""
    return Clipping(clip, root, scale, ~(root <= clip * scale)).shorten(x)


@checked_by(refuse_bad_clip)
@keeps_order
@recipe
def clip_by_global_norm(plan: Planner, x: list[View], clip: View, z: list[View]) -> None:
    *results, global_norm = z
    parts = [plan.scratch((len(x),), clip.dtype) for _ in ("roots", "scales")]
    for k, each in enumerate(x):
        own = [part.restride((), (), k * part.itemsize) for part in parts]
        plan.reduce(scaled_norm, [each], own, each.shape, range(each.ndim))
    root, scale = (plan.scratch((), clip.dtype) for _ in parts)
    plan.reduce(joint_norm, parts, [root, scale, global_norm], (len(x),), (0,))
    for each, result in zip(x, results, strict=True):
        plan.reduce(shortened, [each, root, scale, clip], [result], each.shape, range(each.ndim))

"""Recipes that list an image's windows, or add them up again."""

from ndforge.codegen.families.index_map import Axis, Run, clipped_run, index_map
from ndforge.codegen.families.overlap_add import overlap_add
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View


def _taps_and_windows(x: View, cols: View, axis: int, stride: int, before: int, gap: int) -> Axis:
    """Each tap has a run of windows in the image, between two in the padding."""
    size, step = x.shape[axis], x.strides[axis]
    count, to_step = cols.shape[axis + 2], cols.strides[axis + 2]
    runs = []
    for tap in range(cols.shape[axis]):
        to, at = tap * cols.strides[axis], tap * gap - before
        runs += clipped_run(count, to, to_step, at, stride, size, step)
    return runs


@recipe
def im2col(plan: Planner, x: View, pad_value: View, cols: View) -> None:
    x, cols = plan.readable(x, strided=True), plan.writable(cols, strided=True)
    axes = [[Run(x.shape[axis], 0, cols.strides[axis], 0, x.strides[axis])] for axis in (0, 1)]
    geometry = [plan.arguments[name] for name in ("stride", "padding", "dilation")]
    for axis, stride, before, gap in zip((2, 3), *geometry, strict=True):
        axes.append(_taps_and_windows(x, cols, axis, stride, before, gap))
    index_map(plan, x, cols, axes, pad_value)


@recipe
def im2col_bp(plan: Planner, grad: View, grad_x: View) -> None:
    overlap_add(plan, grad, grad_x)


@recipe
def col2im(plan: Planner, cols: View, z: View) -> None:
    overlap_add(plan, cols, z)

"""Recipes that add a border or take one off."""

import math

from ndforge.codegen.families.index_map import Axis, Run, clipped_run, index_map, operands
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.reference.core.operand import Shape
from ndforge.reference.shape._margins import Pairs


def _padded_axis(size: int, before: int, after: int, mode: str, to_step: int, step: int) -> Axis:
    middle = Run(size, before * to_step, to_step, 0, step)
    if not before and not after:
        return [middle]
    fills, skipped = mode == "constant", int(mode == "reflect")
    return [
        Run(before, 0, to_step, (before - 1 + skipped) * step, -step, fills),
        middle,
        Run(after, (before + size) * to_step, to_step, (size - 1 - skipped) * step, -step, fills),
    ]


@recipe
def pad(plan: Planner, x: View, paddings: Pairs, mode: str, value: View | None, z: View) -> None:
    x, z = operands(plan, x, z)
    axes = zip(x.shape, paddings, z.strides, x.strides, strict=True)
    runs = [_padded_axis(size, *pair, mode, to_step, step) for size, pair, to_step, step in axes]
    index_map(plan, x, z, runs, value)


@recipe
def mirror_pad(plan: Planner, x: View, paddings: Pairs, mode: str, z: View) -> None:
    pad(plan, x, paddings, mode, None, z)


@recipe
def slice_bp(plan: Planner, grad: View, begin: Shape, grad_x: View) -> None:
    axes = zip(grad_x.shape, begin, grad.shape, strict=True)
    paddings = [(first, whole - first - size) for whole, first, size in axes]
    pad(plan, grad, paddings, "constant", None, grad_x)


def _blocked_axis(
    batch: View, space: View, axis: int, block: int, before: int, offset_step: int
) -> Axis:
    """Runs from `space` to `batch`, along the blocks or across them, whichever are fewer."""
    size, step = space.shape[axis], space.strides[axis]
    (lines, line_gap, line_step), (count, gap, to_step) = sorted(
        [(block, 1, offset_step), (batch.shape[axis], block, batch.strides[axis])]
    )
    runs = []
    for line in range(lines):
        at, to = line * line_gap - before, line * line_step
        runs += clipped_run(count, to, to_step, at, gap, size, step)
    return runs


def _into_batch(batch: View, space: View, block_shape: Shape, margins: Pairs) -> list[Axis]:
    if not batch.size:
        return [[]]
    layout = zip(space.shape, batch.strides, space.strides, strict=True)
    axes = [[Run(size, 0, to_step, 0, step)] for size, to_step, step in layout]
    for k, (block, (before, _)) in enumerate(zip(block_shape, margins, strict=True)):
        offset_step = math.prod(block_shape[k + 1 :]) * space.shape[0] * batch.strides[0]
        axes[k + 1] = _blocked_axis(batch, space, k + 1, block, before, offset_step)
    return axes


@recipe
def space_to_batch_nd(plan: Planner, x: View, block_shape: Shape, paddings: Pairs, z: View) -> None:
    x, z = operands(plan, x, z)
    index_map(plan, x, z, _into_batch(z, x, block_shape, paddings))


@recipe
def batch_to_space_nd(plan: Planner, x: View, block_shape: Shape, crops: Pairs, z: View) -> None:
    x, z = operands(plan, x, z)
    axes = _into_batch(x, z, block_shape, crops)
    index_map(plan, x, z, [[run.undone() for run in axis if not run.fills] for axis in axes])


@recipe
def space_to_batch(plan: Planner, x: View, block_size: int, paddings: Pairs, z: View) -> None:
    space_to_batch_nd(plan, x, (block_size, block_size), paddings, z)


@recipe
def batch_to_space(plan: Planner, x: View, block_size: int, crops: Pairs, z: View) -> None:
    batch_to_space_nd(plan, x, (block_size, block_size), crops, z)

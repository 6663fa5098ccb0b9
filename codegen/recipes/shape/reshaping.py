"""Recipes that copy an array under another shape, whole or in tiles."""

import numpy as np

from ndforge.codegen.families.index_map import dense, move, refill, reproduce
from ndforge.codegen.families.ragged import repeat_cells
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe, sum_into
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Value


@recipe
def reshape(plan: Planner, x: View, z: View) -> None:
    refill(plan, x, z)


@recipe
def set_shape(plan: Planner, x: View, z: View) -> None:
    refill(plan, x, z)


@recipe
def reshapeas(plan: Planner, x: View, z: View) -> None:
    refill(plan, x, z)


@recipe
def expand_dims(plan: Planner, x: View, z: View) -> None:
    reproduce(plan, x, z)


@recipe
def squeeze(plan: Planner, x: View, z: View) -> None:
    reproduce(plan, x, z)


@recipe
def flatten_2d(plan: Planner, x: View, z: View) -> None:
    refill(plan, x, z)


@recipe
def order(plan: Planner, x: View, z: View) -> None:
    refill(plan, x, z)


def _by_tiles(tile: View, whole: View) -> tuple[View, View]:
    """Both with two axes for each of theirs: one over the tiles, and one within a tile."""
    tile = tile.expand(whole.ndim)
    axes = []
    for size, step, length, stride in zip(
        tile.shape, tile.strides, whole.shape, whole.strides, strict=True
    ):
        axes += [(length // size, 0, size * stride), (size, step, stride)]
    shape, in_tile, in_whole = zip(*[a for a in axes if a[0] != 1] or [(1, 0, 0)], strict=True)
    return tile.restride(shape, in_tile), whole.restride(shape, in_whole)


@recipe
def tile_to_shape(plan: Planner, x: View, z: View) -> None:
    move(plan, *(_by_tiles(x, plan.in_order_of([x.expand(z.ndim)], z)) if z.size else (z, z)))


@recipe
def tile(plan: Planner, x: View, z: View) -> None:
    tile_to_shape(plan, x, z)


@recipe
def broadcast_to(plan: Planner, x: View, z: View) -> None:
    tile_to_shape(plan, x, z)


def term(grad: Value) -> Value:
    return grad


@recipe
def tile_to_shape_bp(plan: Planner, grad: View, grad_x: View) -> None:
    if grad.size:
        grad_x, grad = _by_tiles(grad_x, grad)
        kept = [size if step else 1 for size, step in zip(grad.shape, grad_x.strides, strict=True)]
        sum_into(plan, term, [grad], grad_x.restride(tuple(kept), grad_x.strides), grad.shape)
    else:
        plan.copy(plan.constant(np.zeros((), grad_x.dtype.numpy)), grad_x)


@recipe
def tile_bp(plan: Planner, grad: View, grad_x: View) -> None:
    tile_to_shape_bp(plan, grad, grad_x)


@recipe
def repeat(plan: Planner, x: View, repeats: View, axis: int | None, z: View) -> None:
    x = dense(plan, x, (x.size,)) if axis is None else x
    repeat_cells(plan, x, repeats, plan.in_order_of([x], z), axis or 0)


def _by_blocks(wide: View, deep: View, block: int, data_format: str) -> tuple[View, View]:
    """Both as [image, row, down, column, across, channel]."""
    order = [data_format.index(letter) for letter in "NHWC"]
    wide, deep = wide.transpose(order), deep.transpose(order)
    (images, rows, columns, _), channels = deep.shape, wide.shape[3]
    shape = (images, rows, block, columns, block, channels)
    n, h, w, c = wide.strides
    wide = wide.restride(shape, (n, block * h, h, block * w, w, c))
    n, h, w, c = deep.strides
    return wide, deep.restride(shape, (n, h, block * channels * c, w, channels * c, c))


@recipe
def space_to_depth(plan: Planner, x: View, block_size: int, data_format: str, z: View) -> None:
    move(plan, *_by_blocks(x, plan.in_order_of([x], z), block_size, data_format))


@recipe
def depth_to_space(plan: Planner, x: View, block_size: int, data_format: str, z: View) -> None:
    move(plan, *_by_blocks(plan.in_order_of([x], z), x, block_size, data_format)[::-1])

"""The resample family: images whose pixels are picked, or are weighted sums, along two axes."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from ndforge.codegen.families.bands import written
from ndforge.codegen.families.index_map import refill
from ndforge.codegen.families.places import write_plain
from ndforge.codegen.maths.floats import floor
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View, dense_strides
from ndforge.codegen.trace.values import Value
from ndforge.reference.core.dtypes import UINT8, DType
from ndforge.reference.core.operand import Array

_TILE_ROW = 4096  # elements
_ROWS_AT_ONCE = 4
_BOX_BAND = 1 << 15  # elements
_NEIGHBOURS_BYTES = 40  # the struct of neighbours.c.j2


class Filter(NamedTuple):
    """New pixel i sums `weights[i, k]` times old pixel `starts[i] + k`, up to `stops[i]`.

    Neither starts nor stops ever decrease.
    """

    starts: Array
    stops: Array
    weights: Array
    is_long: bool
    """Whether it widens as the image shrinks. A long filter down must come first."""

    def span(self, count: int) -> int:
        """The most old pixels under `count` new ones in a row."""
        count = min(count, len(self.starts))
        return int((self.stops[count - 1 :] - self.starts[: len(self.starts) - count + 1]).max())


def _write(template: str, stored: DType, dtype: DType) -> str:
    from ndforge.codegen.source.templates import render  # loads Jinja

    return render(template, source=stored, dtype=dtype)


def nearest_level(x: Value) -> Value:
    return floor(x + 0.5)


@contextmanager
def before_rounding(plan: Planner, z: View) -> Iterator[View]:
    """Where to put z's pixels: in scratch space, if they are floats that become integers."""
    working = plan.call.outcome.dtype
    if working is z.dtype:
        yield z
    else:
        yield (floats := plan.scratch(z.shape, working))
        plan.map(nearest_level, [floats], [z])


def _with_dense_rows(plan: Planner, x: View) -> View:
    """As [image, row, column, channel], plain. Part of a larger image stays where it is."""
    shape = (math.prod(x.shape[:-3]), *x.shape[-3:])
    images = x.reshaped(shape)
    if x.is_plain and images and images.merged(2, 4) == (shape[2] * shape[3], x.itemsize):
        return images
    images = plan.scratch(shape, x.dtype)
    refill(plan, x, images)
    return images


def _to_blend(plan: Planner, x: View) -> View:
    """Bytes are widened as they are read."""
    return _with_dense_rows(plan, x.seen_as(UINT8) if x.stored is UINT8 else x)


@contextmanager
def _as_stored(plan: Planner, x: View, z: View, taps: int) -> Iterator[tuple[View, View, bool]]:
    """x and z in the memory order of x, and whether that swaps their rows and columns.

    If the image does not shrink enough for that to pay, they stay as they are.
    """
    order = x.memory_order()
    down, across = order.index(x.ndim - 3), order.index(x.ndim - 2)
    stored, first = x.transpose(order), min(down, across)
    has_channels = math.prod(stored.shape[first + 2 :]) > 1
    cost = 1 if taps == 1 else 2 if has_channels else 4 * min(taps, 4)
    if x.is_dense or not stored.is_dense or abs(down - across) > 1 or z.size * cost >= x.size:
        yield x, z, False
        return
    with written(plan, [z.transpose(order)]) as (made,):
        yield _as_images(stored, first), _as_images(made, first), across < down


def _as_images(x: View, first: int) -> View:
    """Of a dense view: axes before the two from `first` count images, and those after, channels."""
    before, after = math.prod(x.shape[:first]), math.prod(x.shape[first + 2 :])
    shape = (before, *x.shape[first : first + 2], after)
    return x.restride(shape, dense_strides(shape, x.itemsize))


def resample(plan: Planner, x: View, z: View, down: Filter, across: Filter) -> None:
    """Filter [..., height, width, channels], not empty."""
    taps = max(down.weights.shape[1], across.weights.shape[1])
    with _as_stored(plan, x, z, taps) as (x, z, is_swapped):
        _resample(plan, x, z, *((across, down) if is_swapped else (down, across)))


def _resample(plan: Planner, x: View, z: View, down: Filter, across: Filter) -> None:
    is_down_first = down.is_long
    x, working = _to_blend(plan, x), z.dtype.working
    (images, height, width, channels), (new_height, new_width) = x.shape, z.shape[-3:-1]
    down_taps, across_taps = down.weights.shape[1], across.weights.shape[1]

    # A task makes `band` rows of `block` columns, and keeps its first pass in the workspace.
    pixels = _TILE_ROW // channels
    if is_down_first:
        pixels = max(pixels, 8 * across_taps) * new_width // width
    block = math.ceil(new_width / math.ceil(new_width / max(pixels, 1)))
    if is_down_first:
        band, rows, columns = _ROWS_AT_ONCE, _ROWS_AT_ONCE, across.span(block)
    else:
        band = 32 if new_height > height else 16
        rows, columns = min(down.span(band), band * down_taps), block
    pitch = -(-(columns * channels + 4) * working.size // 64) * 64 | 64  # not a cache's period

    # Keeping the first pass pays only where its rows are used again.
    is_direct = max(down_taps, across_taps) <= 2 and new_height <= height
    views = [x, plan.writable(z)]
    for along in (down, across):
        views.append(plan.constant(np.array([along.starts, along.stops]).T))
        views.append(plan.constant(along.weights.astype(working.numpy)))
    sizes = [images, *x.strides[:2], width, channels, new_height, new_width]
    plan.run(
        Kernel(_write, ("resample.c.j2", x.dtype, z.dtype)),
        views,
        [*sizes, down_taps, across_taps, is_down_first, band, block, rows, pitch, is_direct],
        work=z.size * 2 * (down_taps + across_taps) + x.size * is_down_first,
        workspace=rows * (pitch + 8),
    )


def pick(plan: Planner, x: View, z: View, rows: Array, columns: Array) -> None:
    """z[..., i, j, :] = x[..., rows[i], columns[j], :], not empty. Neither list ever decreases."""
    with _as_stored(plan, x, z, taps=1) as (x, z, is_swapped):
        _pick(plan, x, z, *((columns, rows) if is_swapped else (rows, columns)))


def _pick(plan: Planner, x: View, z: View, rows: Array, columns: Array) -> None:
    x = _with_dense_rows(plan, x)
    images, _, width, channels = x.shape
    cell = channels * x.itemsize
    offsets = [plan.constant(rows * x.strides[1]), plan.constant(columns * cell)]
    parameters = [images, x.strides[0], width * cell, cell, len(rows), len(columns)]
    kernel = Kernel(write_plain, ("pick.c.j2",))
    views, work = [x, plan.writable(z), *offsets], z.size * z.itemsize // 2
    plan.run(kernel, views, parameters, work, workspace=len(columns) * cell)


def sample_boxes(
    plan: Planner, x: View, boxes: View, images: View, fill: View, z: View, is_nearest: bool
) -> None:
    """Sample each float64 box on an even grid, in the image that a checked int64 names."""
    x, (count, new_height, new_width, channels) = _to_blend(plan, x), z.shape
    band = max(_BOX_BAND // max(new_width * channels, 1), 8)
    plan.run(
        Kernel(_write, ("boxes.c.j2", x.dtype, z.dtype)),
        [x, plan.readable(boxes), images, plan.readable(fill), plan.writable(z)],
        [count, *x.strides[:2], *x.shape[1:], new_height, new_width, is_nearest, band],
        work=8 * z.size,
        workspace=_NEIGHBOURS_BYTES * new_width,
    )

"""What the window and stencil families share: axes of windows, and the bands of rows in a task."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.dtypes import INT64
from ndforge.reference.core.operand import Shape
from ndforge.reference.pool._windows import spatial_axes

_BAND_BYTES = 192 << 10
FEWEST_TASKS = 8


class Axis(NamedTuple):
    """An `axis` of reaches.c.j2."""

    cells: int = 1
    windows: int = 1
    taps: int = 1
    stride: int = 1
    dilation: int = 1
    padding: int = 0
    common_factor: int = 1
    """Of the stride and the dilation."""

    @property
    def halo(self) -> int:
        """The cells that a window spans after its first."""
        return (self.taps - 1) * self.dilation

    @property
    def inside(self) -> range:
        """The windows that have no tap in the padding."""
        end = (self.cells - 1 - self.halo + self.padding) // self.stride + 1
        return range(-(-self.padding // self.stride), min(end, self.windows))

    @property
    def is_unit(self) -> bool:
        return self[:3] == (1, 1, 1) and not self.padding


def axes_of(image: Shape, pooled: Shape, kernel_size: Shape, given: Arguments) -> list[Axis]:
    """`given` has the settled stride, dilation, padding and data_format."""
    spatial = spatial_axes(given["data_format"])
    along = zip(kernel_size, given["stride"], given["dilation"], given["padding"], strict=True)
    return [
        Axis(image[axis], pooled[axis], taps, stride, dilation, before, math.gcd(stride, dilation))
        for axis, (taps, stride, dilation, before) in zip(spatial, along, strict=True)
    ]


def table(plan: Planner, axes: Sequence[Axis]) -> View:
    """Room for `find_reaches`."""
    return plan.scratch((sum([axis.cells + axis.windows for axis in axes]), 4), INT64)


def memory_order(x: View, spatial: list[int]) -> list[int]:
    """Channels first or last: whichever x is in memory, or else as its axes are named."""
    channel = 1 if spatial[0] == 2 else x.ndim - 1
    first, last = [0, channel, *spatial], [0, *spatial, channel]
    named, other = (first, last) if channel == 1 else (last, first)
    return other if not x.is_dense and x.transpose(other).is_dense else named


@contextmanager
def written(plan: Planner, results: Sequence[View]) -> Iterator[list[View]]:
    """As `plan.writable`, but copied back at once, so that later launches can read the results."""
    views = [z if z.is_plain and z.is_dense else plan.scratch(z.shape, z.dtype) for z in results]
    yield views
    for view, z in zip(views, results, strict=True):
        if view is not z:
            plan.copy(view, z)


def whole_lines(size: int) -> int:
    return -(-size // 64) * 64


def rows_needed(axis: Axis, band: int, is_gradient: bool) -> tuple[int, int]:
    """The most cells and windows that go into so many rows of the result."""
    if is_gradient:
        cells, windows = band + 2 * axis.halo, (band + axis.halo) // axis.stride + 1
    else:
        cells, windows = (band - 1) * axis.stride + axis.halo + 1, band
    return min(cells, axis.cells), min(windows, axis.windows)


def bands(
    axes: Sequence[Axis], groups: int, pixel_bytes: int, is_gradient: bool, fewest: int = 1
) -> tuple[int, int, int]:
    """The rows of the result in one task, and the most bytes of cells and of windows it needs."""
    cut, *others = axes
    cell_row = math.prod([axis.cells for axis in others]) * pixel_bytes
    window_row = math.prod([axis.windows for axis in others]) * pixel_bytes
    # Neighbouring bands both work on the halo, so it should be a small part of each.
    rows = max(_BAND_BYTES // max(cell_row * (1 + is_gradient), 1), 6 * cut.halo, fewest)
    if groups < FEWEST_TASKS:
        rows = min(rows, max(cut.cells * groups // FEWEST_TASKS, 2 * cut.halo, fewest))
    size, most = (cut.cells, rows) if is_gradient else (cut.windows, max(rows // cut.stride, 1))
    band = max(-(-size // max(round(size / most), 1)), 1)
    cells, windows = rows_needed(cut, band, is_gradient)
    return band, whole_lines(cells * cell_row), whole_lines(windows * window_row)

"""How the window family fills its vectors, and cuts its work into tasks."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ndforge.codegen.families.bands import Axis, bands, rows_needed, whole_lines

# In bytes.
_NARROWEST_VECTOR, _WIDEST_VECTOR = 16, 64
_WIDE_GROUP, _SMALL_GROUP = 128, 32 << 10  # in a pixel, and in all
_TINY_GROUP = 4 << 10  # what a group of tiny planes is widened to
_BATCH_BYTES = 128 << 10
_REACH, _TAP = 32, 16

_LONGEST_RUN = 32  # taps
_FEWEST_BATCHES = 32
_SHORT_ROW = 8  # windows
_SHORTEST_LINE = 64  # cells that are worth interleaving by themselves
_LOPSIDED = 16  # how many times longer than the earlier axes a later one must be, to be the one cut
_FEWEST_REPEATED = 1024  # cells in a plane; fewer are not worth more launches


class Launch(NamedTuple):
    """As in the template's `geometry`. Rooms are in bytes."""

    first: int
    end: int
    band: int
    repeats: int
    cut: int
    group: int
    """The planes to interleave, or 0 for a vector of them."""
    batch: int
    """The groups of planes in a task."""
    is_by_rows: bool
    table_room: int
    tap_room: int
    cell_room: int
    window_room: int


def _suits_rows(columns: Axis, taps: int, planes: int, size: int) -> bool:
    """Whether most windows of a row fill vectors. Each of the others takes one to itself."""
    inside, edges = len(columns.inside), columns.windows - len(columns.inside)
    vector = _WIDEST_VECTOR // 2 if planes * size < _NARROWEST_VECTOR else _WIDEST_VECTOR
    is_long = inside * size >= vector * (1 + 2 * edges // columns.stride)
    return is_long and columns.stride <= 2 and taps <= _LONGEST_RUN


def _parts(
    axis: Axis, band: int, multiple: int, is_gradient: bool
) -> list[tuple[int, int, int, int]]:
    """The first fields of each launch.

    Away from the edges all bands are alike, so a `multiple` of them can count as planes.
    """
    size, period, alike = axis.windows, 1, axis.inside
    if is_gradient:
        end = min(axis.cells - axis.halo, axis.windows * axis.stride - axis.padding)
        size, period, alike = axis.cells, axis.stride, range(axis.halo, end)
    periods, most = len(alike) // period, band // period
    fewest = max((1 + is_gradient) * axis.halo // axis.stride, 1)
    count = min(-(-periods // (most * multiple)) * multiple, periods // fewest) if most else 0
    if multiple == 1 or count < 2:
        return [(0, size, band, 0)]
    step = min(periods // count, most) * period
    first, end = alike.start, alike.start + count * step
    return [(0, first, band, 0), (first, first + step, step, count - 1), (end, size, band, 0)]


def _cut(axes: Sequence[Axis], may_have_gaps: bool) -> tuple[int, bool]:
    """The axis to cut bands from, and whether they have gaps, which only interleaving can close."""
    cut = outermost = next((k for k in range(2) if not axes[k].is_unit), 2)
    if may_have_gaps:
        longest = max([axis.cells for axis in axes])
        cut = next(k for k in range(3) if axes[k].cells * _LOPSIDED >= longest)
    return cut, cut != outermost


def _wide_pixel(area: int, all_planes: int) -> int:
    """In bytes. Several vectors at a time hide latency, and spread the cost of each short row."""
    most = min(_TINY_GROUP // max(area, 1), all_planes // _FEWEST_BATCHES)
    return max(most // _WIDE_GROUP, 1) * _WIDE_GROUP


def launches(
    axes: Sequence[Axis], outer: int, inner: int, size: int, is_gradient: bool, may_split: bool
) -> Iterator[tuple[Launch, int]]:
    """Each with its work, for [outer, three axes, inner] of elements `size` bytes wide."""
    area, planes = math.prod([axis.cells for axis in axes]), outer * inner
    windows = math.prod([axis.windows for axis in axes])
    taps = math.prod([min(axis.taps, max(axis.cells, axis.windows)) for axis in axes])
    is_small = area * _WIDE_GROUP <= _SMALL_GROUP
    is_narrow = inner * size < _NARROWEST_VECTOR  # so that no machine takes it in place
    cut, has_gaps = _cut(axes, is_narrow and not is_small)
    is_by_rows = inner == 1 and not (is_gradient or has_gaps)
    is_by_rows &= _suits_rows(axes[2], taps, planes, size)
    is_in_place = is_by_rows or inner * size > _WIDEST_VECTOR
    lacks_planes = is_narrow and not is_by_rows and planes * size < _WIDE_GROUP
    lacks_planes &= may_split and area >= _FEWEST_REPEATED
    has_short_rows = is_small or (cut < 2 and axes[2].windows < _SHORT_ROW)

    pixel, group, batch = _WIDEST_VECTOR, 0, 1
    if is_in_place:
        pixel = inner * size
        batch = max(min(_BATCH_BYTES // max(area * pixel, 1), outer // _FEWEST_BATCHES), 1)
    elif has_short_rows and (lacks_planes or planes * size >= 4 * _WIDE_GROUP):
        pixel = _wide_pixel(max(area, windows), planes * size)
        group = pixel // size

    ordered = [axes[cut], *axes[:cut], *axes[cut + 1 :]]
    fewest = _SHORTEST_LINE if has_gaps else 1
    band, cell_room, window_room = bands(ordered, outer, pixel, is_gradient, fewest)
    if is_in_place:
        cell_room, window_room = 0, window_room * is_gradient
    table_room = whole_lines(_REACH * sum(rows_needed(axes[cut], band, is_gradient)))
    rooms = table_room, whole_lines(_TAP * taps), cell_room, window_room

    multiple = pixel // math.gcd(planes * size, pixel) if lacks_planes else 1
    parts = _parts(axes[cut], band, multiple, is_gradient)
    for first, end, rows, repeats in parts:
        if first < end:
            width = 0 if lacks_planes and not repeats else group
            work = 2 * planes * (windows * taps + area) * (end - first) * (1 + repeats)
            each = Launch(first, end, rows, repeats, cut, width, batch, is_by_rows, *rooms)
            yield each, work // parts[-1][1]

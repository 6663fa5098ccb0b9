"""The parts family: one array, seen as any number of arrays that follow one another on an axis.

A part may have any shape with the right elements in C order, such as one that lacks the axis.
"""

import math
from collections.abc import Sequence

from ndforge.codegen.families.index_map import refill
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View

_TILE_BYTES = 16384  # written part by part, so they must stay in the first cache
_SHORTEST_MOVE = 256  # bytes of each part in a tile, which spread the cost of starting on it


def _write(size: int) -> str:
    from ndforge.codegen.source.templates import render  # loads Jinja

    return render("parts.c.j2", size=size)


def _pitch(view: View, rows: int, width: int) -> int | None:
    """The bytes from one row to the next, if the view is a plain matrix with dense rows."""
    matrix = view.reshaped((rows, width)) if view.is_plain else None
    if matrix is None or (width > 1 and matrix.strides[1] != view.itemsize):
        return None
    return matrix.strides[0]


def _in_one_launch(plan: Planner, parts: list[View], whole: View, rows: int, joins: bool) -> bool:
    size = whole.itemsize
    pitch, layout, row_bytes = _pitch(whole, rows, whole.size // rows), [], 0
    for part in parts:
        width = part.size // rows
        if pitch is None or (part_pitch := _pitch(part, rows, width)) is None:
            return False
        layout += [row_bytes, part_pitch]
        row_bytes += width * size
    assert pitch is not None
    count = len(parts)
    weaves = 1 < count <= 4 and pitch == row_bytes == count * size and set(layout[1::2]) == {size}
    tile_rows = min(max(_TILE_BYTES // row_bytes, _SHORTEST_MOVE * count // row_bytes, 1), rows)
    tile_bytes = min(row_bytes, 2 * _TILE_BYTES // tile_rows // size * size)
    across = -(-row_bytes // tile_bytes)
    tiling = [tile_rows, tile_bytes, across, across * -(-rows // tile_rows)]
    parameters = [joins, count, rows, row_bytes, pitch, weaves, *tiling, *layout, row_bytes, 0]
    plan.run(Kernel(_write, (size,)), [whole, *parts], parameters, rows * row_bytes // 2)
    return True


def _exchange(plan: Planner, parts: Sequence[View], whole: View, axis: int, joins: bool) -> None:
    plan.link(Kernel(_write, (whole.dtype.size,)))
    parts, rows = [part for part in parts if part.size], math.prod(whole.shape[:axis])
    if not parts or _in_one_launch(plan, parts, whole, rows, joins):
        return
    before, after, start = whole.shape[:axis], whole.shape[axis + 1 :], 0
    for part in parts:
        length = part.size // (rows * math.prod(after))
        place = whole.restride(
            (*before, length, *after), whole.strides, start * whole.strides[axis]
        )
        refill(plan, *((part, place) if joins else (place, part)))
        start += length


def join(plan: Planner, parts: Sequence[View], whole: View, axis: int) -> None:
    _exchange(plan, parts, whole, axis, joins=True)


def divide(plan: Planner, whole: View, parts: Sequence[View], axis: int) -> None:
    _exchange(plan, parts, whole, axis, joins=False)

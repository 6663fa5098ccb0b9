"""The parts family: one array, seen as any number of arrays that follow one another on an axis.

A part may have any shape with the right elements in C order, such as one that lacks the axis.
"""

import math
from collections.abc import Iterator, Sequence

from ndforge.codegen.families.index_map import refill
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.reference.core.operand import Shape

_TILE_BYTES = 16384  # written part by part, so they must stay in the first cache
_SHORTEST_MOVE = 256  # bytes of each part in a tile, which spread the cost of starting on it
_LONGEST_STEP = 32  # bytes between a row's elements; a part with more may need transposing


def _write(size: int) -> str:
    from ndforge.codegen.source.templates import render  # loads Jinja

    return render("parts.c.j2", size=size)


def _steps(view: View, rows: int, width: int) -> Shape | None:
    """The bytes between rows and between elements, if it is a plain matrix that lies by rows."""
    matrix = view.reshaped((rows, width)) if view.is_plain else None
    if matrix is None or (width > 1 and abs(matrix.strides[1]) > _LONGEST_STEP):
        return None
    return matrix.strides if width > 1 else (matrix.strides[0], view.itemsize)


def _in_one_launch(plan: Planner, parts: list[View], whole: View, axis: int, joins: bool) -> bool:
    size, rows, count = whole.itemsize, math.prod(whole.shape[:axis]), len(parts)
    layout, row_bytes = [], 0
    if not (steps := _steps(whole, rows, whole.size // rows)):
        return False
    for part in parts:
        width = part.size // rows
        if not (part_steps := _steps(part, rows, width)):
            return False
        layout += [row_bytes, *part_steps]
        row_bytes += width * size
    weaves = 1 < count <= 4 and row_bytes == count * size and steps == (row_bytes, size)
    weaves = weaves and set(layout[1::3]) == {size}
    tile_rows = min(max(_TILE_BYTES // row_bytes, _SHORTEST_MOVE * count // row_bytes, 1), rows)
    tile_bytes = min(row_bytes, 2 * _TILE_BYTES // tile_rows // size * size)
    across = -(-row_bytes // tile_bytes)
    tiling = [tile_rows, tile_bytes, across, across * -(-rows // tile_rows)]
    parameters = [joins, count, rows, row_bytes, *steps, weaves, *tiling, *layout, row_bytes, 0, 0]
    plan.run(Kernel(_write, (size,)), [whole, *parts], parameters, rows * row_bytes // 2)
    return True


def _places(parts: Sequence[View], whole: View, axis: int) -> Iterator[View]:
    """Where each part is in the whole."""
    before, after, start = whole.shape[:axis], whole.shape[axis + 1 :], 0
    across = math.prod(before + after)
    for part in parts:
        shape = (*before, part.size // across, *after)
        yield whole.restride(shape, whole.strides, start * whole.strides[axis])
        start += shape[axis]


def _with_axis(parts: Sequence[View], whole: View, axis: int) -> list[View] | None:
    """The parts in the shapes of their places, if strides can describe them all so."""
    places = _places(parts, whole, axis)
    views = [part.reshaped(place.shape) for part, place in zip(parts, places, strict=True)]
    return list(filter(None, views)) if all(views) else None


def _exchange(plan: Planner, parts: list[View], whole: View, axis: int, joins: bool) -> None:
    plan.link(Kernel(_write, (whole.dtype.size,)))
    if not parts:
        return
    order = whole.memory_order()
    if order != sorted(order) and (alike := _with_axis(parts, whole, axis)):
        parts = [part.transpose(order) for part in alike]
        whole, axis = whole.transpose(order), order.index(axis)
    if not _in_one_launch(plan, parts, whole, axis, joins):
        for part, place in zip(parts, _places(parts, whole, axis), strict=True):
            refill(plan, *((part, place) if joins else (place, part)))


def join(plan: Planner, parts: Sequence[View], whole: View, axis: int) -> None:
    """A new whole takes the memory order of the parts."""
    parts = [part for part in parts if part.size]
    if parts and not all(part.is_dense for part in parts):
        whole = plan.in_order_of(_with_axis(parts, whole, axis) or [whole], whole)
    _exchange(plan, parts, whole, axis, joins=True)


def divide(plan: Planner, whole: View, parts: Sequence[View], axis: int) -> None:
    """New parts take the memory order of the whole."""
    parts = [part for part in parts if part.size]
    if not whole.is_dense:
        places = zip(parts, _places(parts, whole, axis), strict=True)
        parts = [plan.in_order_of([x.reshaped(z.shape) or z], z) for z, x in places]
    _exchange(plan, parts, whole, axis, joins=False)

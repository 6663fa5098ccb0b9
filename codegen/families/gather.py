"""The gather family: check indices, then copy the rows that they name."""

import math
from collections.abc import Sequence

from ndforge.codegen.families.places import operands, sizes_of, write_plain
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View

_CACHED_COLUMN = 1 << 14  # bytes, of which a strip of columns still fits the cache
_MISS = 8  # the elements that a transposition moves in the time of a cache miss
_FEW_ROWS = 16  # fewer do not fill a transposition's vectors
_USES = 4  # of each row, which pay for a copy that goes an element at a time
_LEAST_COPIED = 1024  # elements of the result; fewer are not worth a second launch


def group(x: View, start: int, stop: int) -> list[int]:
    """The `group` of strided_rows.c.j2."""
    if merged := x.merged(start, stop):
        return [1, *merged]
    return [stop - start, *[n for a in range(start, stop) for n in (x.shape[a], x.strides[a])]]


def _is_worth_transposing(x: View, count: int, start: int, stop: int) -> bool:
    """Whether `count` rows, an element at a time, take longer than a copy of them all."""
    rows = math.prod(x.shape[start:stop])
    steps = [x.strides[axis] for axis in range(stop, x.ndim) if x.shape[axis] > 1] or [x.itemsize]
    if min(*map(abs, steps), rows * x.itemsize) > _CACHED_COLUMN:
        return count * _MISS > rows
    moves_vectors = x.itemsize in x.strides and not 1 < rows < _FEW_ROWS
    is_large = x.size * count >= _LEAST_COPIED * rows
    return steps[-1] != x.itemsize and is_large and count > rows * (1 if moves_vectors else _USES)


def gather(
    plan: Planner,
    x: View,
    coordinates: Sequence[View],
    z: View,
    start: int,
    stop: int,
    *,
    batched: bool = False,
    from_end: bool = True,
) -> None:
    """z[outer, k, inner] = x[outer, place k, inner], a place being on axes `start` to `stop`.

    There is a coordinate for each of those axes, or one that counts over them all; one out of range
    is a refusal. If `batched`, each outer index has places of its own. Where few rows are chosen,
    only those are read, whatever the layout of x.
    """
    if x.is_swapped or x.stored is not x.dtype:
        as_stored = plan.scratch(z.shape, x.stored)
        raw = x._replace(is_swapped=False, dtype=x.stored)
        gather(plan, raw, coordinates, as_stored, start, stop, batched=batched, from_end=from_end)
        plan.copy(as_stored._replace(is_swapped=x.is_swapped, dtype=x.dtype), z)
        return
    outer, row_bytes = math.prod(x.shape[:start]), math.prod(x.shape[stop:]) * x.itemsize
    count = coordinates[0].size // (max(outer, 1) if batched else 1)
    if len(coordinates) > 1:  # In memory order, their axes are likelier to count as one.
        order = [axis for axis in x.memory_order() if start <= axis < stop]
        x = x.transpose([*range(start), *order, *range(stop, x.ndim)])
        coordinates = [coordinates[axis - start] for axis in order]
    if plan.takes_shortcuts and _is_worth_transposing(x, count, start, stop):
        x = plan.readable(x)
    sizes = x.shape[start:stop] if len(coordinates) > 1 else [math.prod(x.shape[start:stop])]
    views, of_places = operands(plan, coordinates, sizes_of(plan, *sizes), from_end)
    parameters = [outer * count, count, count * batched, row_bytes, plan.has_out]
    parameters += group(x, 0, start) + group(x, start, stop) + group(x, stop, x.ndim)
    kernel = Kernel(write_plain, ("gather.c.j2", x.itemsize))
    work = outer * count * (8 + row_bytes // 4)
    plan.run(kernel, [x, plan.writable(z), *views], parameters + of_places, work)

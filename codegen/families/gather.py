"""The gather family: check indices, then copy the rows that they name."""

import math
from collections.abc import Sequence

from ndforge.codegen.families.places import operands, sizes_of, write_plain
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View


def _group(x: View, start: int, stop: int) -> list[int]:
    """The template's `group`."""
    if merged := x.merged(start, stop):
        return [1, *merged]
    return [stop - start, *[n for a in range(start, stop) for n in (x.shape[a], x.strides[a])]]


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
    is a refusal. If `batched`, each outer index has places of its own. Only the chosen rows of x
    are read, whatever its layout.
    """
    if x.is_swapped or x.stored is not x.dtype:
        as_stored = plan.scratch(z.shape, x.stored)
        raw = x._replace(is_swapped=False, dtype=x.stored)
        gather(plan, raw, coordinates, as_stored, start, stop, batched=batched, from_end=from_end)
        plan.copy(as_stored._replace(is_swapped=x.is_swapped, dtype=x.dtype), z)
        return
    outer, row_bytes = math.prod(x.shape[:start]), math.prod(x.shape[stop:]) * x.itemsize
    count = coordinates[0].size // (max(outer, 1) if batched else 1)
    sizes = x.shape[start:stop] if len(coordinates) > 1 else [math.prod(x.shape[start:stop])]
    views, of_places = operands(plan, coordinates, sizes_of(plan, *sizes), from_end)
    parameters = [outer * count, count, count * batched, row_bytes, plan.has_out]
    parameters += _group(x, 0, start) + _group(x, start, stop) + _group(x, stop, x.ndim)
    kernel = Kernel(write_plain, ("gather.c.j2", x.itemsize))
    work = outer * count * (8 + row_bytes // 4)
    plan.run(kernel, [x, plan.writable(z), *views], parameters + of_places, work)

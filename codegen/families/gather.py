"""The gather family: copy the rows that checked places name."""

import math

from ndforge.codegen.families.places import write_plain
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View


def _group(x: View, start: int, stop: int) -> list[int]:
    """The template's `group`."""
    if merged := x.merged(start, stop):
        return [1, *merged]
    return [stop - start, *[n for a in range(start, stop) for n in (x.shape[a], x.strides[a])]]


def gather(
    plan: Planner, x: View, places: View, z: View, start: int, stop: int, batched: bool = False
) -> None:
    """z[outer, k, inner] = x[outer, places[k], inner], a place being on axes `start` to `stop`.

    If `batched`, it is places[outer, k]. Only the chosen rows of x are read, whatever its layout.
    """
    if x.is_swapped or x.stored is not x.dtype:
        as_stored = plan.scratch(z.shape, x.stored)
        raw = x._replace(is_swapped=False, dtype=x.stored)
        gather(plan, raw, places, as_stored, start, stop, batched)
        plan.copy(as_stored._replace(is_swapped=x.is_swapped, dtype=x.dtype), z)
        return
    outer, row_bytes = math.prod(x.shape[:start]), math.prod(x.shape[stop:]) * x.itemsize
    count = places.size // max(outer, 1) if batched else places.size
    parameters = [outer * count, count, count * batched, row_bytes]
    parameters += _group(x, 0, start) + _group(x, start, stop) + _group(x, stop, x.ndim)
    kernel = Kernel(write_plain, ("gather.c.j2", x.itemsize))
    work = outer * count * (4 + row_bytes // 4)
    plan.run(kernel, [x, places, plan.writable(z)], parameters, work)

"""The gather family: check indices, then copy the rows that they name."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ndforge.codegen.families.folds import element
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.values import Value, where
from ndforge.reference.core.dtypes import INT64, DType

_COMPRESS_PIECE = 1 << 14


def places_context(dtypes: tuple[DType, ...], from_end: bool) -> dict[str, Any]:
    """What places.c.j2 needs, for coordinates of these dtypes."""
    from ndforge.codegen.source.emit import inline_function

    inputs: list[tuple[Value, str]] = []
    for axis, dtype in enumerate(dtypes):
        given, size = element(dtype), element(INT64)
        inputs += [(given, f"x{axis}"), (size, f"size{axis}")]
        at = cast(given, INT64)
        if from_end and dtype.kind == "i":
            at = at + where(at < 0, size, 0)
        is_outside = (at < 0) | ~(at < size)
        if axis == 0:
            place, is_stray = at, is_outside
        else:
            place, is_stray = place * size + at, is_stray | is_outside
    body = inline_function("place_body", inputs, [(place, "place"), (is_stray, "is_stray")], 1)
    return {"coordinates": dtypes, "place_body": body}


def _write_locate(*dtypes: DType) -> str:
    from ndforge.codegen.source.templates import render

    return render("locate.c.j2", **places_context(dtypes, from_end=True))


def _write_mover(template: str, size: int) -> str:
    from ndforge.codegen.source.templates import render

    return render(template, size=size)


def sizes_of(plan: Planner, *sizes: int) -> View:
    """Sizes that the plan knows, in the form of those that come from the data."""
    return plan.constant(np.array(sizes, np.int64))


def locate(plan: Planner, coordinates: Sequence[View], sizes: View) -> View:
    """The places, in C order, that `coordinates` name in a grid of `sizes`, or else a refusal.

    A negative coordinate counts from the end.
    """
    places = plan.scratch(coordinates[0].shape, INT64)
    kernel = Kernel(_write_locate, tuple([x.dtype for x in coordinates]))
    views = [places, sizes, *map(plan.readable, coordinates)]
    plan.run(kernel, views, [places.size], work=4 * places.size)
    return places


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
    kernel = Kernel(_write_mover, ("gather.c.j2", x.itemsize))
    work = outer * count * (4 + row_bytes // 4)
    plan.run(kernel, [x, places, plan.writable(z)], parameters, work)


def compress(plan: Planner, x: View, flags: View, values: View, positions: View) -> None:
    """Allocate the outputs `values` and `positions`, and fill them with x's flagged elements.

    `flags` is dense scratch space that a kernel has written.
    """
    pieces = -(-x.size // _COMPRESS_PIECE)
    starts = plan.scratch((pieces + 1,), INT64)
    kernel = Kernel(_write_mover, ("compress.c.j2", x.dtype.size))
    plan.run(kernel, [starts, flags], [x.size, _COMPRESS_PIECE, False], work=x.size // 8)
    sizes = plan.scratch((2,), INT64)
    plan.copy(starts.restride((), (), pieces * INT64.size), sizes)
    views = [starts, flags, plan.readable(x), values, positions]
    plan.allocate(sizes)
    plan.run(kernel, views, [x.size, _COMPRESS_PIECE, True], work=4 * x.size)

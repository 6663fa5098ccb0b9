"""Places: users' coordinates, checked and turned into row numbers in C order."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.slices import largest
from ndforge.codegen.trace.values import Value, smaller, where
from ndforge.reference.core.dtypes import INT32, INT64, UINT32, UINT64, DType
from ndforge.reference.index._shared import MOST_ROWS


def write_plain(template: str, size: int = 0) -> str:
    """A template that needs no more than the bytes in an element."""
    from ndforge.codegen.source.templates import render

    return render(template, size=size)


LOCATE = Kernel(write_plain, ("locate.c.j2",))


def sizes_of(plan: Planner, *sizes: int) -> View:
    """Sizes that the plan knows, in the form of those that come from the data."""
    return plan.constant(np.array(sizes, np.int64))


def counter_for(most: int) -> DType:
    """int32 if it will do: it is half the memory, and vectors convert it to floats."""
    return INT32 if most <= INT32.highest else INT64


def extent(places: Value) -> Value:
    """The largest place plus 1: over MOST_ROWS if one is negative or too large."""
    return largest(smaller(cast(places, UINT64), MOST_ROWS) + 1)


def or_no_rows(rows: Value) -> Value:
    """0 for too many, so that a kernel refuses the places."""
    return where(rows > MOST_ROWS, 0, rows)


def rows_for(places: Value) -> Value:
    return or_no_rows(extent(places))


def allocate_rows(plan: Planner, rows: Any, arguments: Sequence[View]) -> View:
    """Allocate an output of `rows(*arguments)` rows, a reduction of the first. Gives the size."""
    sizes, first = plan.scratch((), UINT64), arguments[0]
    plan.reduce(rows, arguments, [sizes], first.shape, range(first.ndim))
    plan.allocate(sizes)
    return sizes


def columns_of(indices: View) -> list[View]:
    """An array for each coordinate, from one that has them along its last axis."""
    shape, strides, step = indices.shape[:-1], indices.strides[:-1], indices.strides[-1]
    return [indices.restride(shape, strides, axis * step) for axis in range(indices.shape[-1])]


def operands(
    plan: Planner, coordinates: Sequence[View], sizes: View, from_end: bool
) -> tuple[list[View], list[int]]:
    """The views and parameters that places.c.j2 takes, after a kernel's own."""
    views, parameters = [sizes], [coordinates[0].size, len(coordinates)]
    for given in coordinates:
        x = given
        if x.dtype.size < 4 or x.dtype is UINT32:
            x = x.seen_as(INT64 if x.dtype is UINT32 else INT32)
        if not (x.is_plain and (merged := x.merged(0, x.ndim))):
            x, merged = plan.readable(x), (x.size, x.dtype.size)
        views.append(x)
        # The top half of uint64 reads as negative, and must stay out of range.
        parameters += [x.dtype.size, merged[1], from_end and given.dtype.kind == "i"]
    return views, parameters


def locate(plan: Planner, coordinates: Sequence[View], sizes: View, from_end: bool = True) -> View:
    """The places that `coordinates` name in a grid of `sizes`, or else a refusal.

    If `from_end`, a negative coordinate counts from the end.
    """
    places = plan.scratch(coordinates[0].shape, INT64)
    views, parameters = operands(plan, coordinates, sizes, from_end)
    plan.run(LOCATE, [places, *views], parameters, work=4 * places.size)
    return places

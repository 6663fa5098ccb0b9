"""Recipes for the segment ops."""

from typing import Any

from ndforge.codegen.families.places import allocate_rows, or_no_rows, rows_for, sizes_of
from ndforge.codegen.families.scatter import Finish, scatter
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes._combining import fold_to
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.slices import PerSlice, largest
from ndforge.codegen.trace.values import Value, larger, smaller, sqrt, where
from ndforge.reference.core.dtypes import UINT64, DType
from ndforge.reference.core.rules import FROM_DATA
from ndforge.reference.index._shared import MOST_ROWS


def over_count(total: Value, count: Value, dtype: DType) -> Value:
    return total / larger(count, 1)


def over_root_of_count(total: Value, count: Value, dtype: DType) -> Value:
    return total / sqrt(larger(count, 1))


def zero_if_empty(extreme: Value, count: Value, dtype: DType) -> Value:
    return where(count == 0, 0, extreme)


def finite_if_empty(extreme: Value, count: Value, dtype: DType) -> Value:
    lowest, highest = dtype.finite_range
    return where(count == 0, smaller(larger(extreme, lowest), highest), extreme)


def rows_if_sorted(before: Value, after: Value, last: PerSlice) -> Value:
    is_bad = largest((before > after) | (before < 0))
    return where(is_bad, 0, or_no_rows(smaller(cast(last, UINT64), MOST_ROWS) + 1))


def _fold(
    plan: Planner, combine: str, x: View, ids: View, sizes: View, z: View, **options: Any
) -> None:
    if plan.takes_shortcuts and z.dtype.is_integer and x.stored.is_integer:
        x = x.seen_as(x.stored)  # widened in registers, rather than in scratch space
    scatter(plan, fold_to(combine, z.dtype), [ids], sizes, x, z, from_end=False, **options)


def _sorted(
    plan: Planner, combine: str, x: View, ids: View, z: View, finish: Finish | None = None
) -> None:
    (count,), (step,) = ids.shape, ids.strides
    pairs, last = (max(count - 1, 1),), ids.restride((), (), (count - 1) * step)
    neighbours = [ids.restride(pairs, (step,), k * step * (count > 1)) for k in (0, 1)]
    if count:
        sizes = allocate_rows(plan, rows_if_sorted, [*neighbours, last])
    else:
        plan.allocate(sizes := sizes_of(plan, 0))
    _fold(plan, combine, x, ids, sizes, z, finish=finish, is_sorted=True)


def _unsorted(
    plan: Planner, combine: str, x: View, ids: View, z: View, finish: Finish | None = None
) -> None:
    rows = z.shape[0]
    sizes = allocate_rows(plan, rows_for, [ids]) if rows == FROM_DATA else sizes_of(plan, rows)
    _fold(plan, combine, x, ids, sizes, z, finish=finish)


@recipe
def segment_sum(plan: Planner, x: View, ids: View, z: View) -> None:
    _sorted(plan, "add", x, ids, z)


@recipe
def segment_prod(plan: Planner, x: View, ids: View, z: View) -> None:
    _sorted(plan, "multiply", x, ids, z)


@recipe
def segment_mean(plan: Planner, x: View, ids: View, z: View) -> None:
    _sorted(plan, "add", x, ids, z, over_count)


@recipe
def segment_max(plan: Planner, x: View, ids: View, z: View) -> None:
    _sorted(plan, "max", x, ids, z, zero_if_empty)


@recipe
def segment_min(plan: Planner, x: View, ids: View, z: View) -> None:
    _sorted(plan, "min", x, ids, z, zero_if_empty)


@recipe
def unsorted_segment_sum(plan: Planner, x: View, ids: View, z: View) -> None:
    _unsorted(plan, "add", x, ids, z)


@recipe
def unsorted_segment_prod(plan: Planner, x: View, ids: View, z: View) -> None:
    _unsorted(plan, "multiply", x, ids, z)


@recipe
def unsorted_segment_mean(plan: Planner, x: View, ids: View, z: View) -> None:
    _unsorted(plan, "add", x, ids, z, over_count)


@recipe
def unsorted_segment_sqrt_n(plan: Planner, x: View, ids: View, z: View) -> None:
    _unsorted(plan, "add", x, ids, z, over_root_of_count)


@recipe
def unsorted_segment_max(plan: Planner, x: View, ids: View, z: View) -> None:
    _unsorted(plan, "max", x, ids, z, finite_if_empty if z.dtype.is_float else None)


@recipe
def unsorted_segment_min(plan: Planner, x: View, ids: View, z: View) -> None:
    _unsorted(plan, "min", x, ids, z, finite_if_empty if z.dtype.is_float else None)

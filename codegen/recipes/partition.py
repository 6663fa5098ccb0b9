"""Recipes for the ops that deal rows out, put them back or number them."""

import numpy as np

from ndforge.codegen.families.compress import compress, count_flags, partition
from ndforge.codegen.families.folds import summing
from ndforge.codegen.families.gather import gather
from ndforge.codegen.families.places import allocate_rows, counter_for, extent, or_no_rows, sizes_of
from ndforge.codegen.families.scatter import assign, scatter
from ndforge.codegen.families.sets import first_equal
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View, dense_strides
from ndforge.codegen.recipes import create
from ndforge.codegen.trace.slices import largest
from ndforge.codegen.trace.values import Value
from ndforge.reference.core.dtypes import INT64, UINT64


@recipe
def dynamic_partition(plan: Planner, x: View, partitions: View, z: list[View]) -> None:
    partition(plan, x, partitions, z, back=False)


@recipe
def dynamic_partition_bp(plan: Planner, partitions: View, grad: list[View], grad_x: View) -> None:
    partition(plan, grad_x, partitions, grad, back=True)


def rows_for_all(extents: Value) -> Value:
    return or_no_rows(largest(extents))


@recipe
def dynamic_stitch(plan: Planner, indices: list[View], data: list[View], z: View) -> None:
    pieces = [(places, rows) for places, rows in zip(indices, data, strict=True) if places.size]
    extents = plan.scratch((len(pieces),), UINT64)
    for n, (places, _) in enumerate(pieces):
        own = extents.restride((), (), n * UINT64.size)
        plan.reduce(extent, [places], [own], places.shape, range(places.ndim))
    sizes = allocate_rows(plan, rows_for_all, [extents])
    for n, (places, rows) in enumerate(pieces):
        assign(plan, [places], sizes, rows, z, start=z if n else None, from_end=False)


def is_missing(position: Value) -> Value:
    return position < 0


@recipe
def invert_permutation(plan: Planner, permutation: View, z: View) -> None:
    count, dtype = z.size, counter_for(z.size)
    strides = dense_strides(z.shape, dtype.size)
    positions, inverse = plan.scratch((count,), dtype), plan.scratch((count,), dtype)
    create.range(plan, 0, 1, positions)
    updates, unset = positions.restride(z.shape, strides), plan.constant(np.array(-1, dtype.numpy))
    assign(
        plan, [permutation], sizes_of(plan, count), updates, inverse, start=unset, from_end=False
    )
    plan.refuse_if(is_missing, [inverse], inverse.shape)
    plan.copy(inverse.restride(z.shape, strides), z)


def _number(plan: Planner, x: View, values: View, indices: View, outputs: int) -> View:
    """Gives the number of distinct values, having allocated as many `outputs` of that size."""
    first, is_first = first_equal(plan, x)
    flagged, numbers = count_flags(plan, is_first, outputs), plan.scratch(first.shape, INT64)
    plan.allocate(flagged.total)
    compress(plan, flagged, x, values, ranks=numbers)
    gather(plan, numbers, [first], indices, 0, 1)
    return flagged.total


@recipe
def unique(plan: Planner, x: View, values: View, indices: View) -> None:
    _number(plan, x, values, indices, 1)


@recipe
def unique_with_counts(plan: Planner, x: View, values: View, indices: View, counts: View) -> None:
    sizes, one = _number(plan, x, values, indices, 2), plan.constant(np.ones((), np.int64))
    scatter(plan, summing(INT64), [indices], sizes, one, counts)

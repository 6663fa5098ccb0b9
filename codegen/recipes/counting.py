"""Recipes for reference/index/counting.py and histograms.py."""

import numpy as np

from ndforge.codegen.families.folds import summing
from ndforge.codegen.families.places import allocate_rows, extent, or_no_rows, sizes_of
from ndforge.codegen.families.scatter import scatter
from ndforge.codegen.maths.floats import rounder
from ndforge.codegen.maths.pairs import exact_product, exact_sum
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.slices import PerSlice, Uniform, largest, smallest
from ndforge.codegen.trace.values import (
    Value,
    constant,
    is_finite,
    is_nan,
    larger,
    rarely,
    smaller,
    where,
)
from ndforge.reference.core.dtypes import FLOAT64, INT32


def _count(
    plan: Planner,
    bins: View,
    sizes: View,
    z: View,
    weights: View | None = None,
    drops: bool = False,
) -> None:
    weights = weights or plan.constant(np.ones((), z.dtype.numpy))
    scatter(plan, summing(z.dtype), [bins], sizes, weights, z, from_end=False, drops=drops)


def at_least(x: Value, fewest: PerSlice) -> Value:
    return or_no_rows(larger(extent(x), fewest))


def between(x: Value, fewest: PerSlice, most: PerSlice) -> Value:
    return where(largest(x < 0), 0, smaller(larger(extent(x), fewest), most))


@recipe
def bincount(
    plan: Planner, x: View, weights: View | None, minlength: int, maxlength: int | None, z: View
) -> None:
    limits = [
        plan.constant(np.array(n, np.uint64)) for n in (minlength, maxlength) if n is not None
    ]
    sizes = allocate_rows(plan, at_least if maxlength is None else between, [x, *limits])
    _count(plan, x, sizes, z, weights, drops=maxlength is not None)


def _is_below_edge(x: Value, low: Value, high: Value, k: Value, bins: Value) -> Value:
    """Whether x * bins < low * (bins - k) + high * k, with all that the products would lose."""
    (left, left_lost), (right, right_lost) = exact_product(low, bins - k), exact_product(high, k)
    (edge, edge_lost), (own, own_lost) = exact_sum(left, right), exact_product(x, bins)
    is_left = abs(left) > abs(right)
    more, less = where(is_left, left_lost, right_lost), where(is_left, right_lost, left_lost)
    return (own - edge) + (((own_lost - more) - less) - edge_lost) < 0


def _bin_of(x: Value, low: Value, high: Value, bins: Value) -> Value:
    """-1 for NaN, or for a range that is not finite, so that the scatter refuses it."""
    x, low, high = (cast(value, FLOAT64) for value in (x, low, high))
    is_bad = is_nan(x) | ~(is_finite(low) & is_finite(high))
    x, reach = smaller(larger(x, low), high), larger(abs(low), abs(high))
    factor = where(
        reach > 2.0**900, 2.0**-64, where(reach < 2.0**-800, 2.0**300, constant(1, FLOAT64))
    )
    # Away from the ends of the range of floats; what is too small to shrink keeps its sign.
    x, low, high = (where(v * factor == 0, v, v * factor) for v in (x, low, high))
    position = (x - low) * (bins / (high - low))
    edge = (position + rounder(FLOAT64)) - rounder(FLOAT64)
    is_near = (abs(position - edge) < edge * 2.0**-48) & (edge < bins)
    is_below = rarely(is_near, _is_below_edge(x, low, high, edge, bins), position < edge)
    found = smaller(where(is_below, edge - 1, edge), bins - 1)  # the last, if low is high
    return cast((where(is_bad, -1, found) + rounder(FLOAT64)).bits(), INT32)


def bin_among_all(x: Value, bins: PerSlice) -> Value:
    return _bin_of(x, smallest(x, keeps_nan=False), largest(x, keeps_nan=False), bins)


def bin_in_range(x: Value, low: Uniform, high: Uniform, bins: Uniform) -> Value:
    return _bin_of(x, low, high, bins)


def is_no_range(low: Value, high: Value) -> Value:
    return ~(is_finite(low) & is_finite(high) & (low < high))


@recipe
def histogram(plan: Planner, x: View, num_bins: int, z: View) -> None:
    bins, count = plan.scratch(x.shape, INT32), plan.constant(np.array(float(num_bins)))
    plan.reduce(bin_among_all, [x, count], [bins], x.shape, range(x.ndim))
    _count(plan, bins, sizes_of(plan, num_bins), z)


@recipe
def histogram_fixed_width(
    plan: Planner, x: View, value_range: View, num_bins: int, z: View
) -> None:
    step = value_range.strides[value_range.shape.index(2)]
    ends = [value_range.restride((), (), shift) for shift in (0, step)]
    plan.refuse_if(is_no_range, ends, ())
    bins, count = plan.scratch(x.shape, INT32), plan.constant(np.array(float(num_bins)))
    plan.map(bin_in_range, [x, *ends, count], [bins])
    _count(plan, bins, sizes_of(plan, num_bins), z)

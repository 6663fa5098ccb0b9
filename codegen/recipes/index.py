"""Recipes for reference/index."""

import numpy as np

from ndforge.codegen.families.compress import compress, count_flags
from ndforge.codegen.families.folds import summing
from ndforge.codegen.families.gather import gather
from ndforge.codegen.families.places import sizes_of
from ndforge.codegen.families.scatter import scatter
from ndforge.codegen.families.sets import absent_from, all_distinct
from ndforge.codegen.families.tally import fewer_than
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.slices import largest
from ndforge.codegen.trace.values import Value, larger, smaller, where
from ndforge.reference.core.dtypes import INT64, UINT64
from ndforge.reference.core.parameters import Ints
from ndforge.reference.index.classification import MOST_CLASSES
from ndforge.reference.index.pull_rows import counting_axis


@recipe
def pull_rows(plan: Planner, x: View, indices: View, row_axes: Ints, z: View) -> None:
    start, counted = counting_axis(row_axes), [a for a in range(x.ndim) if a not in row_axes]
    x = x.transpose([*row_axes[:start], *counted, *row_axes[start:]])
    gather(plan, x, [indices], z, start, start + len(counted))


def class_counts(labels: Value, predictions: Value) -> tuple[Value, Value]:
    """0 if a class is negative or too large, so that the scatter refuses it."""
    last = larger(cast(labels, UINT64), cast(predictions, UINT64))
    count = largest(smaller(last, MOST_CLASSES) + 1)
    count = where(count > MOST_CLASSES, 0, count)
    return count, count


@recipe
def confusion_matrix(
    plan: Planner,
    labels: View,
    predictions: View,
    num_classes: int | None,
    weights: View | None,
    z: View,
) -> None:
    if num_classes is None:
        sizes = plan.scratch((2,), INT64)
        counts = [sizes.restride((), ()), sizes.restride((), (), INT64.size)]
        plan.reduce(class_counts, [labels, predictions], counts, labels.shape, range(labels.ndim))
        plan.allocate(sizes)
    else:
        sizes = sizes_of(plan, num_classes, num_classes)
    if weights is None:
        weights = plan.constant(np.ones((), z.dtype.numpy))
    scatter(plan, summing(z.dtype), [labels, predictions], sizes, weights, z, from_end=False)


def beats(score: Value, own: Value) -> Value:
    return ~(score <= own) if score.dtype.is_float else score > own


@recipe
def in_top_k(plan: Planner, predictions: View, targets: View, k: int, z: View) -> None:
    classes, own = predictions.shape[1], plan.scratch(z.shape, predictions.dtype)
    gather(plan, predictions, [targets], own, 1, 2, batched=True)
    # Every score beats a NaN, its own included, so that target fails even if k covers all classes.
    fewer_than(plan, min(k, classes), beats, predictions, own, z)


@recipe
def listdiff(plan: Planner, x: View, y: View, values: View, indices: View) -> None:
    flagged = count_flags(plan, absent_from(plan, x, y), copies=2)
    plan.allocate(flagged.total)
    compress(plan, flagged, x, values, [indices])


@recipe
def multi_unique(plan: Planner, arrays: list[View], z: View) -> None:
    all_distinct(plan, [x for x in arrays if x.size], plan.call.outcome.dtype, z)

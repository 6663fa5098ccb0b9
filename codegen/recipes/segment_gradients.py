"""Recipes for the gradients of the segment ops, for which the order of the ids is no matter."""

from collections.abc import Callable

import numpy as np

from ndforge.codegen.families.folds import summing
from ndforge.codegen.families.gather import gather
from ndforge.codegen.families.places import counter_for, sizes_of
from ndforge.codegen.families.scatter import scan_by_key, scatter
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes._combining import fold_to
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.values import Value, is_nan, sqrt, where
from ndforge.reference.core.dtypes import FLOAT64


@recipe
def segment_sum_bp(plan: Planner, ids: View, grad: View, grad_x: View) -> None:
    gather(plan, grad, [ids], grad_x, 0, 1, from_end=False)


def per_member(grad: Value, count: Value) -> Value:
    return grad / cast(count, grad.dtype)


def per_root_of_members(grad: Value, count: Value) -> Value:
    return grad / sqrt(cast(count, grad.dtype))


def _share(
    plan: Planner, share: Callable[[Value, Value], Value], ids: View, grad: View, grad_x: View
) -> None:
    rows, counter = grad.shape[0], counter_for(ids.size)
    counts, shares = plan.scratch((rows,), counter), plan.scratch(grad.shape, grad.dtype)
    one = plan.constant(np.ones((), counter.numpy))
    scatter(plan, summing(counter), [ids], sizes_of(plan, rows), one, counts, from_end=False)
    plan.map(share, [grad, counts.expand(grad.ndim).transpose(range(grad.ndim)[::-1])], [shares])
    segment_sum_bp(plan, ids, shares, grad_x)


@recipe
def segment_mean_bp(plan: Planner, ids: View, grad: View, grad_x: View) -> None:
    _share(plan, per_member, ids, grad, grad_x)


def running_product(so_far: Value, x: Value) -> tuple[Value, Value]:
    return so_far * cast(x, FLOAT64), so_far


def times_running_product(so_far: Value, x: Value, before: Value) -> tuple[Value, Value]:
    return so_far * cast(x, FLOAT64), before * so_far


@recipe
def segment_prod_bp(plan: Planner, x: View, ids: View, grad: View, grad_x: View) -> None:
    x, sizes = plan.readable(x), sizes_of(plan, grad.shape[0])
    products, before = plan.scratch(grad.shape, FLOAT64), plan.scratch(x.shape, FLOAT64)
    plan.copy(grad, products)
    scan_by_key(plan, running_product, ids, sizes, [products], [x], before)
    plan.copy(plan.constant(np.ones(())), products)
    scan_by_key(plan, times_running_product, ids, sizes, [products], [x, before], grad_x, True)


def to_all(grad: Value, extreme: Value, x: Value) -> tuple[Value, Value]:
    return grad, where((x == extreme) | is_nan(x), grad, 0)


def to_first(left: Value, extreme: Value, x: Value) -> tuple[Value, Value]:
    wins = (x == extreme) | is_nan(x)
    return where(wins, 0, left), where(wins, left, 0)


def _to_extremes(
    plan: Planner, combine: str, x: View, ids: View, grad: View, ties: str, grad_x: View
) -> None:
    x, sizes = plan.readable(x), sizes_of(plan, grad.shape[0])
    left, extremes = plan.scratch(grad.shape, x.dtype), plan.scratch(grad.shape, x.dtype)
    scatter(plan, fold_to(combine, x.dtype), [ids], sizes, x, extremes, from_end=False)
    plan.copy(grad, left)
    step = to_first if ties == "first" else to_all
    scan_by_key(plan, step, ids, sizes, [left, extremes], [x], grad_x)


@recipe
def segment_max_bp(plan: Planner, x: View, ids: View, grad: View, ties: str, grad_x: View) -> None:
    _to_extremes(plan, "max", x, ids, grad, ties, grad_x)


@recipe
def segment_min_bp(plan: Planner, x: View, ids: View, grad: View, ties: str, grad_x: View) -> None:
    _to_extremes(plan, "min", x, ids, grad, ties, grad_x)


@recipe
def unsorted_segment_sqrt_n_bp(plan: Planner, ids: View, grad: View, grad_x: View) -> None:
    _share(plan, per_root_of_members, ids, grad, grad_x)


unsorted_segment_sum_bp = segment_sum_bp
unsorted_segment_mean_bp = segment_mean_bp
unsorted_segment_prod_bp = segment_prod_bp
unsorted_segment_max_bp = segment_max_bp
unsorted_segment_min_bp = segment_min_bp

"""Recipes for reference/elementwise/lists. A kernel takes a few arrays, however long the list."""

from functools import cache, reduce

import numpy as np

from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import keeps_order, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import Uniform
from ndforge.codegen.trace.values import Value, constant, is_nan, maximum, where
from ndforge.reference.core.dtypes import INT32

_AT_ONCE = 4
_SUMMED_AT_ONCE = 8


@keeps_order
@recipe
def expose(plan: Planner, x: list[View], z: list[View]) -> None:
    for original, copy in zip(x, z, strict=True):
        plan.copy(original, copy)


def peak_of(*x: Value) -> Value:
    return reduce(maximum, x)


@keeps_order
@recipe
def mergemax(plan: Planner, x: list[View], z: View) -> None:
    if len(x) > _AT_ONCE:
        z = plan.writable(z, strided=True)  # it is read back, so it must not be narrowed yet
    plan.map(peak_of, x[:_AT_ONCE], [z])
    for k in range(_AT_ONCE, len(x), _AT_ONCE - 1):
        plan.map(peak_of, [z, *x[k : k + _AT_ONCE - 1]], [z])


def hand_out(peak: Value, grad: Value, *x: Value) -> tuple[Value, ...]:
    """The share of `grad` for each of x, then what none of them took."""
    shares = []
    for each in x:
        wins = (each == peak) | is_nan(each)
        shares.append(where(wins, grad, 0))
        grad = where(wins, 0, grad)
    return *shares, grad


def hand_out_all(grad: Value, *x: Value) -> tuple[Value, ...]:
    return hand_out(peak_of(*x), grad, *x[:-1])


@keeps_order
@recipe
def mergemax_bp(plan: Planner, x: list[View], grad: View, grad_x: list[View]) -> None:
    if len(x) > _AT_ONCE:
        peak, left = (plan.scratch(grad.shape, grad.dtype) for _ in range(2))
        mergemax(plan, x, peak)
        while len(x) > _AT_ONCE:
            plan.map(hand_out, [peak, grad, *x[:_AT_ONCE]], [*grad_x[:_AT_ONCE], left])
            x, grad, grad_x = x[_AT_ONCE:], left, grad_x[_AT_ONCE:]
    # Whatever is left belongs to the largest of the rest.
    plan.map(hand_out_all, [grad, *x], grad_x)


def contest(peak: Value, index: Value, first: Uniform, *x: Value) -> tuple[Value, Value]:
    """The peak and its place after meeting x, whose places count from `first`."""
    for k, each in enumerate(x):
        stays = (each <= peak) | is_nan(peak)
        peak, index = where(stays, peak, each), where(stays, index, first + k)
    return peak, index


def opening(*x: Value) -> tuple[Value, Value]:
    return contest(x[0], constant(0, INT32), constant(1, INT32), *x[1:])


def winner_of(*x: Value) -> Value:
    return opening(*x)[1] if len(x) > 1 else where(x[0] == x[0], constant(0, INT32), 0)


@keeps_order
@recipe
def mergemaxindex(plan: Planner, x: list[View], index: View) -> None:
    if len(x) <= _AT_ONCE:
        plan.map(winner_of, x, [index])
        return
    leader = [plan.scratch_like(x, index.shape, dtype) for dtype in (x[0].dtype, INT32)]
    plan.map(opening, x[:_AT_ONCE], leader)
    for k in range(_AT_ONCE, len(x), _AT_ONCE):
        plan.map(
            contest, [*leader, plan.constant(np.array(k, np.int32)), *x[k : k + _AT_ONCE]], leader
        )
    plan.copy(leader[1], index)


def sum_of(*x: Value) -> Value:
    half = len(x) // 2
    return sum_of(*x[:half]) + sum_of(*x[half:]) if half else x[0]


def mean_of(count: Uniform, *x: Value) -> Value:
    return sum_of(*x) / count


def equal_shares(count: Uniform, whole: Value, copies: int) -> tuple[Value, ...]:
    return (whole / count,) * copies


def few_terms(plan: Planner, x: list[View]) -> list[View]:
    """As many views as one kernel takes, with the same sum. A long list is summed by halves."""

    @cache
    def partial_sums(depth: int) -> list[View]:
        return [plan.scratch_like(x, x[0].shape, x[0].dtype.working) for _ in range(2)]

    def shortened(terms: list[View], depth: int) -> list[View]:
        if len(terms) <= _SUMMED_AT_ONCE:
            return terms
        half = len(terms) // 2
        for part, partial_sum in zip(
            (terms[:half], terms[half:]), partial_sums(depth), strict=True
        ):
            plan.map(sum_of, shortened(part, depth + 1), [partial_sum])
        return partial_sums(depth)

    return shortened(x, 0)


def length_of(plan: Planner, x: list[View]) -> View:
    return plan.constant(np.array(len(x), x[0].dtype.working.numpy))


@keeps_order
@recipe
def mergeadd(plan: Planner, x: list[View], z: View) -> None:
    plan.map(sum_of, few_terms(plan, x), [z])
    plan.works_in_place = True


@keeps_order
@recipe
def mergeavg(plan: Planner, x: list[View], z: View) -> None:
    plan.map(mean_of, [length_of(plan, x), *few_terms(plan, x)], [z])
    plan.works_in_place = True


@keeps_order
@recipe
def mergeadd_bp(plan: Planner, grad: View, grad_x: list[View]) -> None:
    for share in grad_x:
        plan.copy(grad, share)


@keeps_order
@recipe
def mergeavg_bp(plan: Planner, grad: View, grad_x: list[View]) -> None:
    count = length_of(plan, grad_x)
    for start in range(0, len(grad_x), _AT_ONCE):
        shares = grad_x[start : start + _AT_ONCE]
        plan.map(equal_shares, [count, grad, len(shares)], shares)

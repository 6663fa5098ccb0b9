"""Recipes for reference/elementwise/lists. A kernel takes a few arrays, however long the list."""

from functools import reduce

from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import keeps_order, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Value, is_nan, maximum, where

_AT_ONCE = 4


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

"""Largest and smallest elements."""

import math
from collections.abc import Callable

from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import Recipe, keeps_order, over_slices, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import (
    PerSlice,
    Reducer,
    State,
    largest,
    lowest,
    position,
    reduce,
    smallest,
)
from ndforge.codegen.trace.values import Value, is_nan, where
from ndforge.reference.core.dtypes import INT32, INT64, DType


@over_slices
def reduce_max(x: Value) -> Value:
    return largest(x)


@over_slices
def reduce_min(x: Value) -> Value:
    return smallest(x)


def _holds_against(a: Value, b: Value) -> Value:
    return (a >= b) | is_nan(a) if a.dtype.is_float else a >= b


def _choose(takes_first: Value, a: State, b: State) -> State:
    return where(takes_first, a[0], b[0]), where(takes_first, a[1], b[1])


def _earlier_unless_beaten(a: State, b: State) -> State:
    return _choose(_holds_against(a[0], b[0]), a, b)


def _best(a: State, b: State) -> State:
    return _choose(_holds_against(a[0], b[0]) & ((a[1] < b[1]) | ~_holds_against(b[0], a[0])), a, b)


def first_largest(x: Value, counter: DType) -> Value:
    # If nothing beats the identity, every element equals it, and position 0 is right.
    return reduce(
        Reducer((lowest(x.dtype), 0), _best, _earlier_unless_beaten), x, position(counter)
    )[1]


def counter_for(x: View, axis: tuple[int, ...]) -> DType:
    """Narrow positions fill twice the lanes."""
    fits = x.itemsize < 8 and math.prod([x.shape[a] for a in axis]) <= INT32.highest
    return INT32 if fits else INT64


@recipe
def argmax(plan: Planner, x: View, z: View, axis: tuple[int, ...]) -> None:
    plan.reduce(first_largest, [x, counter_for(x, axis)], [z], x.shape, axis)


def to_first_largest(score: Value, grad: Value, counter: DType) -> Value:
    return where(position(counter) == first_largest(score, counter), grad, 0)


def chosen_gradient(function: Callable[[Value, Value, DType], Value]) -> Recipe:
    """For a function of x, grad and the dtype that counts positions."""

    def lay_out(plan: Planner, x: View, grad: View, grad_x: View, axis: tuple[int, ...]) -> None:
        plan.reduce(function, [x, grad, counter_for(x, axis)], [grad_x], x.shape, axis)

    return keeps_order(recipe(lay_out))._replace(function=function)


@chosen_gradient
def reduce_max_bp(x: Value, grad: PerSlice, counter: DType) -> Value:
    return to_first_largest(x, grad, counter)


@chosen_gradient
def reduce_min_bp(x: Value, grad: PerSlice, counter: DType) -> Value:
    return to_first_largest(-x, grad, counter)

"""Largest and smallest elements."""

import math
from collections.abc import Callable

from ndforge.codegen.families.search import search
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import (
    Recipe,
    copies_over_no_axis,
    keeps_order,
    over_slices,
    recipe,
)
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import (
    PerSlice,
    Reducer,
    State,
    largest,
    lowest,
    may_hold_nan,
    position,
    reduce,
    smallest,
)
from ndforge.codegen.trace.values import Value, is_nan, larger, rarely, where
from ndforge.reference.core.dtypes import BOOL, INT32, INT64, DType
from ndforge.reference.core.operand import Shape

_CACHED = 4 << 20  # bytes, up to which a copy is cheap


@copies_over_no_axis
@over_slices
def reduce_max(x: Value) -> Value:
    return largest(x)


@copies_over_no_axis
@over_slices
def reduce_min(x: Value) -> Value:
    return smallest(x)


def _earlier_unless_beaten(a: State, b: State) -> State:
    return larger(b[0], a[0]), where(b[0] > a[0], b[1], a[1])


def _best(a: State, b: State) -> State:
    return larger(b[0], a[0]), where((b[0] > a[0]) | ((b[0] == a[0]) & (b[1] < a[1])), b[1], a[1])


def first_largest(x: Value, counter: DType) -> Value:
    """The position of the first maximum, or of the first NaN."""
    at = position(counter)
    # If nothing beats the identity, every element equals it, and position 0 is right.
    _, found = reduce(Reducer((lowest(x.dtype), 0), _best, _earlier_unless_beaten), x, at)
    if not x.dtype.is_float:
        return found
    first_nan = smallest(where(is_nan(x), at, counter.highest))
    return rarely(may_hold_nan(x), where(first_nan < counter.highest, first_nan, found), found)


def counter_for(x: View, axis: tuple[int, ...], shape: Shape = ()) -> DType:
    """Narrow positions fill twice the lanes. `shape` is what x is broadcast to, if anything."""
    fits = x.itemsize < 8 and math.prod([(shape or x.shape)[a] for a in axis]) <= INT32.highest
    return INT32 if fits else INT64


def best_position(score: Callable[[Value], Value], x: Value, counter: DType) -> Value:
    return first_largest(score(x), counter)


def _is_worth_reordering(x: View, axis: tuple[int, ...]) -> bool:
    """Positions keep axes from fusing, so one slice of short runs would go a run at a time."""
    if len(axis) < x.ndim or x.merged(0, x.ndim):
        return False
    return x.shape[x.memory_order()[-1]] < (256 if x.size * x.itemsize <= _CACHED else 64)


def by_score(score: Callable[[Value], Value]) -> Recipe:
    """The position of the first element with the highest score."""

    def lay_out(plan: Planner, x: View, z: View, axis: tuple[int, ...]) -> None:
        if plan.takes_shortcuts and _is_worth_reordering(x, axis):
            x = plan.readable(x)
        # Nothing beats a score of True, so the rest of its slice need not be read.
        found = search(
            plan, score, [x], z.seen_as(INT64), axis, "first" if x.dtype is BOOL else "best"
        )
        counter = counter_for(x, axis)
        arguments, outputs = [score, x, counter], [z.seen_as(counter)]
        plan.reduce(best_position, arguments, outputs, x.shape, axis, when=not found)

    return recipe(lay_out)._replace(function=score)


@by_score
def argmax(x: Value) -> Value:
    return x


@by_score
def argmin(x: Value) -> Value:
    return -x if x.dtype.is_float else ~x


def is_first_largest(x: Value, counter: DType) -> Value:
    return position(counter) == first_largest(x, counter)


@keeps_order
@recipe
def ismax(plan: Planner, x: View, z: View, axis: tuple[int, ...]) -> None:
    plan.reduce(is_first_largest, [x, counter_for(x, axis)], [z], x.shape, axis)


def to_first_largest(score: Value, grad: Value, counter: DType) -> Value:
    return where(is_first_largest(score, counter), grad, 0)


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

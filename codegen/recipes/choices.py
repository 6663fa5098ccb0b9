"""Recipes for reference/elementwise/choices and finiteness."""

import math

from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import elementwise, keeps_order, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import Uniform
from ndforge.codegen.trace.values import Value, constant, is_finite, is_nan, maximum, minimum, where
from ndforge.reference.core.dtypes import BOOL


@elementwise
def select(cond: Value, x: Value, y: Value) -> Value:
    return where(cond, x, y)


@elementwise
def clipbyvalue(x: Value, low: Value | None, high: Value | None) -> Value:
    x = x if low is None else maximum(low, x)
    return x if high is None else minimum(high, x)


@elementwise
def step(x: Value, cutoff: Uniform) -> Value:
    return x > cutoff


@elementwise
def boolean_not(x: Value) -> Value:
    return ~x


@elementwise
def isfinite(x: Value) -> Value:
    return is_finite(x)


@elementwise
def isinf(x: Value) -> Value:
    return abs(x) == math.inf if x.dtype.is_float else constant(False, BOOL)


@elementwise
def isnan(x: Value) -> Value:
    return is_nan(x)


@elementwise
def replace_nans(x: Value, value: Uniform) -> Value:
    return where(is_nan(x), value, x) if x.dtype.is_float else x


def is_not_finite(x: Value) -> Value:
    return is_nan(x - x)


@keeps_order
@recipe
def check_numerics(plan: Planner, x: View, z: View) -> None:
    if x.dtype.is_float:
        plan.refuse_if(is_not_finite, [x], x.shape)
    plan.copy(x, z)
    plan.works_in_place = True

"""Recipes for signs, whole powers and rounding."""

import builtins

from ndforge.codegen.maths import floats
from ndforge.codegen.plan.recipe import elementwise
from ndforge.codegen.trace.values import Value, larger, smaller


@elementwise
def abs(x: Value) -> Value:
    return builtins.abs(x)


@elementwise
def neg(x: Value) -> Value:
    return -x


@elementwise
def sign(x: Value) -> Value:
    if x.dtype.is_float:
        return floats.sign(x)
    return smaller(larger(x, -1) if x.dtype.kind == "i" else x, 1)


@elementwise
def square(x: Value) -> Value:
    return x * x


@elementwise
def cube(x: Value) -> Value:
    return x * x * x


@elementwise
def cube_bp(x: Value, grad: Value) -> Value:
    return grad * x * x * 3


@elementwise
def reciprocal(x: Value) -> Value:
    return 1 / x


@elementwise
def one_minus(x: Value) -> Value:
    return 1 - x


@elementwise
def floor(x: Value) -> Value:
    return floats.floor(x) if x.dtype.is_float else x


@elementwise
def ceil(x: Value) -> Value:
    return floats.ceil(x) if x.dtype.is_float else x


@elementwise
def rint(x: Value) -> Value:
    return floats.round_even(x) if x.dtype.is_float else x


@elementwise
def round(x: Value) -> Value:
    return floats.round_away(x) if x.dtype.is_float else x

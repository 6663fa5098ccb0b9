"""Recipes for reference/broadcast/remainders."""

from ndforge.codegen.maths.division import (
    floored_quotient,
    floored_remainder,
    truncated_quotient,
    truncated_remainder,
)
from ndforge.codegen.plan.recipe import checked_by, elementwise
from ndforge.codegen.recipes.broadcast import refuse_zero_divisor
from ndforge.codegen.trace.values import Value


def remainder(x: Value, y: Value, truncate: bool) -> Value:
    return truncated_remainder(x, y) if truncate else floored_remainder(x, y)


@checked_by(refuse_zero_divisor)
@elementwise
def floordiv(x: Value, y: Value) -> Value:
    return floored_quotient(x, y)


@checked_by(refuse_zero_divisor)
@elementwise
def truncatediv(x: Value, y: Value) -> Value:
    return truncated_quotient(x, y)


@checked_by(refuse_zero_divisor)
@elementwise
def floormod(x: Value, y: Value) -> Value:
    return floored_remainder(x, y)


@checked_by(refuse_zero_divisor)
@elementwise
def fmod(x: Value, y: Value) -> Value:
    return truncated_remainder(x, y)


@checked_by(refuse_zero_divisor)
@elementwise
def mod(x: Value, y: Value, truncate: bool) -> Value:
    return remainder(x, y, truncate)


@checked_by(lambda plan, x, z: refuse_zero_divisor(plan, x, z))
@elementwise
def reversemod(x: Value, y: Value, truncate: bool) -> Value:
    return remainder(y, x, truncate)

"""Conditions for `plan.refuse_if` that several families share."""

from ndforge.codegen.trace.values import Value


def is_negative(x: Value) -> Value:
    return x < 0


def is_negative_or_nan(x: Value) -> Value:
    return ~(x >= 0)

"""Recipes for reference/bitwise."""

from ndforge.codegen.plan.recipe import elementwise
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.values import Value, smaller, where
from ndforge.reference.core.dtypes import INT32, UINT32


def shiftable(x: Value) -> Value:
    """Vectors shift by a count for each lane only from 32 bits up."""
    return x if x.dtype.size >= 4 else cast(x, INT32 if x.dtype.kind == "i" else UINT32)


def within_width(count: Value) -> Value:
    return shiftable(count).bits() & count.dtype.bits - 1


def shifted(x: Value, count: Value, is_left: bool) -> Value:
    """With zeros shifted in."""
    bits, distance = shiftable(x.bits()), within_width(count)
    return where(
        shiftable(count).bits() == distance, bits << distance if is_left else bits >> distance, 0
    )


@elementwise
def shift_bits(x: Value, count: Value) -> Value:
    return shifted(x, count, is_left=True)


@elementwise
def rshift_bits(x: Value, count: Value) -> Value:
    if x.dtype.kind == "u":
        return shifted(x, count, is_left=False)
    wide = shiftable(x)
    return wide >> smaller(shiftable(count).bits(), x.dtype.bits - 1).view(wide.dtype)


@elementwise
def cyclic_shift_bits(x: Value, count: Value) -> Value:
    bits = shiftable(x.bits())
    return bits << within_width(count) | bits >> within_width(-count)


@elementwise
def cyclic_rshift_bits(x: Value, count: Value) -> Value:
    rotated: Value = cyclic_shift_bits(x, -count)
    return rotated


@elementwise
def bitwise_and(x: Value, y: Value) -> Value:
    return x & y


@elementwise
def bitwise_or(x: Value, y: Value) -> Value:
    return x | y


@elementwise
def bitwise_xor(x: Value, y: Value) -> Value:
    return x ^ y


@elementwise
def toggle_bits(x: Value) -> Value:
    return ~x

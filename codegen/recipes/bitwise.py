"""Recipes for reference/bitwise."""

from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import elementwise, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.slices import Uniform, total
from ndforge.codegen.trace.values import Value, smaller, where
from ndforge.reference.core.dtypes import BOOL, INT32, UINT32, UINT64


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


def exceeds(x: Value, threshold: Uniform) -> Value:
    return x > threshold


def bit_of_each_byte(eight: Value) -> Value:
    """Bit 8k of the input moves to bit 63 - k, and no two copies land on one another."""
    for distance in (9, 18, 36):
        eight |= eight << distance
    return eight >> 56


@recipe
def compare_and_bitpack(plan: Planner, x: View, threshold: View, z: View) -> None:
    eights = plan.scratch(z.shape, UINT64)
    flags = eights._replace(
        shape=x.shape, strides=(*eights.strides[:-1], 1), itemsize=1, stored=BOOL, dtype=BOOL
    )
    plan.map(exceeds, [x, threshold], [flags])
    plan.map(bit_of_each_byte, [eights], [z])


def differing_bits(x: Value, y: Value) -> Value:
    """Neighbouring counts are added, in fields that double in width."""
    counts, width = (x ^ y).bits(), x.dtype.bits
    ones = 2**width - 1
    counts -= counts >> 1 & ones // 3
    counts = (counts & ones // 5) + (counts >> 2 & ones // 5)
    counts = (counts + (counts >> 4)) & ones // 17
    for distance in (8, 16, 32):
        if distance < width:
            counts += counts >> distance
    return total(cast(counts & 0x7F, UINT64))


@recipe
def bits_hamming_distance(plan: Planner, x: View, y: View, count: View) -> None:
    plan.reduce(differing_bits, [x, y], [count], x.shape, range(x.ndim))

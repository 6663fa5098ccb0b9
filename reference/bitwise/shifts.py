"""Shifts and rotations. Every count has a meaning here, even those libnd4j leaves undefined."""

from ndforge.reference.broadcast._shared import in_dtype_of_x, promoted, two_arrays
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import INTEGERS, DType
from ndforge.reference.core.indexing import broadcast
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome, require_integer
from ndforge.reference.core.scalar import where
from ndforge.reference.core.tensor import Number, Tensor


def shift(x: Operand, count: Operand, dtype: DType | None) -> Outcome:
    require_integer("x", x.dtype)
    require_integer("count", count.dtype)
    outcome = promoted(x, count, dtype)
    require_integer("the dtype of x and count together", outcome.dtype)
    return outcome


def rotation(x: Operand, count: Operand, dtype: DType | None) -> Outcome:
    """A wider count must not widen x, whose width decides where the bits come back."""
    return shift(x, count, dtype or (None if x.is_literal else x.dtype))


def bits_and_counts(draw: Draw) -> Arguments:
    x, count = two_arrays(draw).values()
    if draw.chance(0.7):
        count = draw.uniform(count.shape, max(draw.dtype.lowest, -2), draw.dtype.bits + 2)
    return {"x": x, "count": count}


def distance(count: Number, width: int) -> Number:
    """A count that is negative, or the width or more, shifts every bit out."""
    return where((count >= 0) & (count < width), count, width)


def rotated_left(value: Number, count: Number, width: int) -> Number:
    bits, count = value % 2**width, count % width
    return bits << count | bits >> width - count


@op(shift, bits_and_counts, INTEGERS, in_dtype_of_x())
def shift_bits(z: Tensor, /, x: Tensor, count: Tensor, *, dtype: DType | None = None) -> None:
    """z = x << count, or 0 where count is negative or at least the width.

    NumPy: `np.left_shift(x, count)`
    PyTorch: `torch.bitwise_left_shift(x, count)`

    >>> nf.shift_bits(np.int32([5, 5, 5]), np.int32([1, 32, -1]))
    array([10,  0,  0], dtype=int32)
    """
    for i, j, k in broadcast(x, count, z):
        z[k] = x[i] << distance(count[j], z.dtype.bits)


@op(shift, bits_and_counts, INTEGERS, in_dtype_of_x())
def rshift_bits(z: Tensor, /, x: Tensor, count: Tensor, *, dtype: DType | None = None) -> None:
    """z = x >> count, keeping the sign, which is all that a count out of range leaves.

    NumPy: `np.right_shift(x, count)`
    PyTorch: `torch.bitwise_right_shift(x, count)`

    >>> nf.rshift_bits(np.int32([5, -8, -8]), np.int32([1, 1, 40]))
    array([ 2, -4, -1], dtype=int32)
    """
    for i, j, k in broadcast(x, count, z):
        z[k] = x[i] >> distance(count[j], z.dtype.bits)


@op(rotation, bits_and_counts, INTEGERS, in_dtype_of_x())
def cyclic_shift_bits(
    z: Tensor, /, x: Tensor, count: Tensor, *, dtype: DType | None = None
) -> None:
    """Rotate the bits of x left by count, modulo the width. The result has the dtype of x.

    libnd4j drags the sign bit in when it rotates a negative number.

    NumPy: none
    PyTorch: none

    >>> nf.cyclic_shift_bits(np.int8([1, -128]), 1)
    array([2, 1], dtype=int8)
    """
    for i, j, k in broadcast(x, count, z):
        z[k] = rotated_left(x[i], count[j], z.dtype.bits)


@op(rotation, bits_and_counts, INTEGERS, in_dtype_of_x())
def cyclic_rshift_bits(
    z: Tensor, /, x: Tensor, count: Tensor, *, dtype: DType | None = None
) -> None:
    """Rotate the bits of x right by count, modulo the width. The result has the dtype of x.

    libnd4j drags the sign bit in when it rotates a negative number.

    NumPy: none
    PyTorch: none

    >>> nf.cyclic_rshift_bits(np.uint8([2, 1]), 1)
    array([  1, 128], dtype=uint8)
    """
    for i, j, k in broadcast(x, count, z):
        z[k] = rotated_left(x[i], -count[j], z.dtype.bits)

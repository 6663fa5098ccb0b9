"""Packing truth values into bits, and counting bits."""

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, BOOL, INT64, INTEGERS, UINT8
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Scalar
from ndforge.reference.core.rules import Outcome, require_integer, require_shape, result_type
from ndforge.reference.core.scalar import total, where
from ndforge.reference.core.tensor import Tensor


def packed(x: Operand, threshold: Operand) -> Outcome:
    if not x.shape or x.shape[-1] % 8:
        raise ValueError(f"x has shape {x.shape}; expected a last axis that is a multiple of 8")
    return Outcome([((*x.shape[:-1], x.shape[-1] // 8), UINT8)], result_type(x, threshold))


def counted(x: Operand, y: Operand) -> Outcome:
    require_shape("y", y, x.shape)
    if y.dtype is not require_integer("x", x.dtype):
        raise TypeError(f"y is {y.dtype}; expected the dtype of x, {x.dtype}")
    return Outcome([((), INT64)], x.dtype)


def bytes_and_threshold(draw: Draw) -> Arguments:
    *outer, last = draw.shape(min_rank=1)
    x = draw.array((*outer, -(-last // 8) * 8))
    return {"x": x, "threshold": False if draw.dtype is BOOL else draw.choice(0, 2, -0.25)}


def twin_arrays(draw: Draw) -> Arguments:
    shape = draw.shape()
    return {"x": draw.array(shape), "y": draw.array(shape)}


def bools_as_they_are(arguments: Arguments) -> None:
    if arguments["x"].dtype.kind == "b":
        arguments["threshold"] = False


def paired_in_order(arguments: Arguments) -> None:
    x, y = arguments["x"], arguments["y"]
    if x.size == y.size:
        arguments["y"] = y.reshape(x.shape)


@op(packed, bytes_and_threshold, ALL, Libnd4j(inputs="x threshold", adapt=bools_as_they_are))
def compare_and_bitpack(z: Tensor, /, x: Tensor, threshold: Scalar) -> None:
    """z = the bits x > threshold, eight to a byte along the last axis, the first on top.

    libnd4j and `execute` pack a bool x as it is, whatever the threshold.

    NumPy: `np.packbits(x > threshold, axis=-1)`
    PyTorch: none

    >>> nf.compare_and_bitpack([9, 0, 0, 0, 0, 0, 9, 9], 5)
    array([131], dtype=uint8)
    """
    for k in range(z.size):
        byte = 0
        for bit in range(8):
            byte = 2 * byte + where(x.flat[8 * k + bit] > threshold, 1, 0)
        z.flat[k] = byte


@op(counted, twin_arrays, INTEGERS, Libnd4j(adapt=paired_in_order))
def bits_hamming_distance(count: Tensor, /, x: Tensor, y: Tensor) -> None:
    """count = the number of bits in which x and y differ, over the whole arrays.

    They have one shape and one integer dtype. libnd4j and `execute` need only equal sizes.

    NumPy: `np.bitwise_count((x ^ y).view(f"u{x.itemsize}")).sum()`
    PyTorch: none

    >>> nf.bits_hamming_distance(np.int8([0b101, -1]), np.int8([0b110, 0]))
    array(10)
    """
    count[()] = total(
        (x[i] ^ y[i]) >> bit & 1 for i in indices(x.shape) for bit in range(x.dtype.bits)
    )

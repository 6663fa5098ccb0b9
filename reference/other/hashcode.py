"""A hash of an array's elements."""

import math
import struct

from ndforge.reference.core.dtypes import ALL, FLOAT64, INT64, DType
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.scalar import plain
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.reduce.predicates import any_array


def one_integer(x: Operand) -> Outcome:
    return Outcome([((), INT64)], x.dtype)


def as_integer(element: Number, dtype: DType) -> int:
    """A float's bits, as a signed integer. Those of a 16-bit float are its float32's."""
    if not dtype.is_float:
        return int(element)
    number = math.nan if element != element else float(element)
    return int.from_bytes(struct.pack(">d" if dtype is FLOAT64 else ">f", number), signed=True)


@op(one_integer, any_array, ALL)
def hashcode(z: Tensor, /, x: Tensor) -> None:
    """From z = 1, z = 31 * z + v for each element v in C order, wrapping in int64.

    A float counts by its bits, so 0.0 and -0.0 differ; but all NaNs are one. Shape and layout play
    no part. libnd4j agrees for up to 32 elements in C order. Past that it hashes blocks at faulty
    offsets, and misses elements.

    NumPy: none
    PyTorch: none

    >>> nf.hashcode([1, 2, 3])
    array(30817)
    """
    code = 1
    for element in x.flat:
        code = (31 * code + as_integer(plain(element), x.dtype)) % 2**64
    z[()] = code

"""A hash of an array's elements."""

import math
import struct
from collections.abc import Iterable
from typing import Annotated, TypeAlias

import numpy as np

from ndforge.reference.core.checks import converted
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, FLOAT32, FLOAT64, INT64, DType
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Kind
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.scalar import plain
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.elementwise._shared import one_array

BLOCK = 32

Bits: TypeAlias = Annotated[Tensor, Kind(Operand, "ArrayLike", role="tensor", is_bits=True)]


def one_integer(x: Operand) -> Outcome:
    return Outcome([((), INT64)], x.dtype)


def array_and_reach(draw: Draw) -> Arguments:
    return one_array(draw) | {"sampled": draw.chance(0.3)}


def adapt_hash(arguments: Arguments) -> None:
    """libnd4j samples the elements, in the order that they have in memory."""
    x = arguments["x"]
    arguments.update(x=x.T if np.isfortran(x) else x, sampled=True)


def as_integer(element: Number, dtype: DType) -> int:
    """A float's bits, as a signed integer. Those of a 16-bit float are its float32's."""
    if not dtype.is_float:
        return int(element)
    number = math.nan if element != element else float(element)
    return int.from_bytes(struct.pack(">d" if dtype is FLOAT64 else ">f", number), signed=True)


def hash_of(elements: Iterable[Number], dtype: DType) -> int:
    code = 1
    for element in elements:
        code = (31 * code + as_integer(element, dtype)) % 2**64
    return code


def hashes_of_blocks(elements: list[Number], dtype: DType) -> list[Number]:
    """Each is cast to `dtype`. The blocks lie `count` apart, so most are empty, and hash to 1."""
    count = math.ceil(len(elements) / BLOCK)
    blocks = (elements[b * count : b * count + BLOCK] for b in range(count))
    codes = np.array([hash_of(block, dtype) for block in blocks], np.uint64).view(np.int64)
    is_narrow_float = dtype.working is FLOAT32
    return list(converted(codes.astype(np.float32) if is_narrow_float else codes, dtype))


@op(one_integer, array_and_reach, ALL, Libnd4j(adapt=adapt_hash))
def hashcode(z: Tensor, /, x: Bits, *, sampled: bool = False) -> None:
    """From z = 1, z = 31 * z + v for each element v in C order, wrapping in int64.

    A float counts by its bits, so 0.0 and -0.0 differ; but all NaNs are one. Shape and layout play
    no part.

    `sampled` gives libnd4j's hash, as `execute` does. It is the same up to 32 elements, and past
    that misses most of them: up to 1024 it reads the first 32, and beyond, 32 blocks of 32.

    NumPy: none
    PyTorch: none

    >>> nf.hashcode([1, 2, 3])
    array(30817)
    """
    elements = [plain(element) for element in x.flat]
    while sampled and len(elements) > BLOCK * BLOCK:
        elements = hashes_of_blocks(elements, x.dtype)
    z[()] = hash_of(elements[:BLOCK] if sampled else elements, x.dtype)

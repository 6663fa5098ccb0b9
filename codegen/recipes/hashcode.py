"""A polynomial hash, as dot products of blocks with a table of powers."""

from functools import cache

import numpy as np

from ndforge.codegen.maths.logarithms import power
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.reduce.predicates import flattened
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.slices import PerSlice, length, position, total
from ndforge.codegen.trace.values import Value, constant, is_nan, signed, where
from ndforge.reference.core.dtypes import INT64
from ndforge.reference.core.operand import Array

_BASE, _BLOCK = 31, 1024


@cache
def _falling_powers() -> Array:
    """From base^block down to 1, and then a 0."""
    powers = [pow(_BASE, exponent, 2**64) for exponent in range(_BLOCK, -1, -1)]
    return np.array([*powers, 0], np.uint64).view(np.int64)


def hash_block(x: Value, powers: Value, start: PerSlice) -> Value:
    if x.dtype.is_float:
        x = where(is_nan(x), float("nan"), x).view(signed(x.dtype))
    return start + total(cast(x, INT64) * powers)


def join_blocks(hashes: Value) -> Value:
    later_blocks = length(INT64) - 1 - position(INT64)
    return total(hashes * power(constant(pow(_BASE, _BLOCK, 2**64), INT64), later_blocks))


@recipe
def hashcode(plan: Planner, x: View, z: View) -> None:
    """The first block is the short one, and carries the starting 1."""
    flat, (blocks, head) = flattened(plan, x), divmod(x.size, _BLOCK)
    table = plan.constant(_falling_powers()[-2 - (_BLOCK if blocks else head) :])
    hashes = plan.scratch((1 + blocks,), INT64) if blocks else z.expand(1)

    def hash_rows(first: int, rows: int, n: int, into: int, start: int) -> None:
        elements = flat.restride(
            (rows, n), (n * flat.itemsize, flat.itemsize), first * flat.itemsize
        )
        powers, seed = (
            table.restride((n,), (8,), 8 * (table.size - 1 - n)),
            table.restride((), (), 8 * start),
        )
        result = hashes.restride((rows,), hashes.strides, 8 * into)
        plan.reduce(hash_block, [elements, powers, seed], [result], (rows, n), [1], when=rows > 0)

    hash_rows(0, 1, head, into=0, start=table.size - 2 - head)
    hash_rows(head, blocks, _BLOCK, into=1, start=table.size - 1)
    plan.reduce(join_blocks, [hashes], [z], hashes.shape, [0], when=blocks > 0)

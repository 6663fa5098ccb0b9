"""A polynomial hash, as dot products of blocks with a table of powers."""

from functools import cache

import numpy as np

from ndforge.codegen.maths.powers import power
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.reduce.predicates import flattened
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.slices import PerSlice, length, position, total
from ndforge.codegen.trace.values import Value, constant, is_nan, signed, where
from ndforge.reference.core.dtypes import FLOAT32, INT64, DType
from ndforge.reference.core.operand import Array
from ndforge.reference.other.hashcode import BLOCK as SAMPLE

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


def hash_as(x: Value, powers: Value, start: PerSlice, dtype: DType) -> Value:
    code = hash_block(x, powers, start)
    return cast(cast(code, FLOAT32) if dtype.working is FLOAT32 else code, dtype)


def _part(vector: View, first: int, count: int) -> View:
    return vector.restride((count,), vector.strides, first * vector.itemsize)


def _hash_rows(plan: Planner, row: View, apart: int, hashes: View, from_one: bool = True) -> None:
    """A row for each of `hashes`: the first is `row`, and the others follow `apart` elements on."""
    n, shape = row.size, (hashes.size, row.size)
    table = plan.constant(_falling_powers()[-2 - n :])
    rows = row.restride(shape, (apart * row.itemsize, row.itemsize))
    start = table.restride((), (), 0 if from_one else 8 * (n + 1))
    arguments = [rows, _part(table, 1, n), start, hashes.dtype]
    plan.reduce(hash_as, arguments, [hashes], shape, [1], when=hashes.size > 0)


def _sample(plan: Planner, flat: View) -> View:
    """What libnd4j hashes last. Only the first blocks are not empty, and the last may be short."""
    _hash_rows(plan, _part(flat, 0, 0), 0, plan.scratch((0,), flat.dtype))  # builds the kernels
    one = plan.constant(np.ones((), flat.dtype.numpy))
    plan.copy(one, _part(flat, 0, 0), when=False)
    while flat.size > SAMPLE * SAMPLE:
        count, full = -(-flat.size // SAMPLE), SAMPLE - 1
        hashes = plan.scratch((count,), flat.dtype)
        plan.copy(one, hashes)
        _hash_rows(plan, _part(flat, 0, SAMPLE), count, _part(hashes, 0, full))
        last = _part(flat, full * count, min(flat.size - full * count, SAMPLE))
        _hash_rows(plan, last, 0, _part(hashes, full, 1))
        flat = hashes
    return _part(flat, 0, min(flat.size, SAMPLE))


@recipe
def hashcode(plan: Planner, x: View, z: View, sampled: bool) -> None:
    """The first block is the short one, and carries the starting 1."""
    flat = _sample(plan, flattened(plan, x)) if sampled else flattened(plan, x)
    blocks, head = divmod(flat.size, _BLOCK)
    hashes = plan.scratch((1 + blocks,), INT64) if blocks else z.expand(1)
    _hash_rows(plan, _part(flat, 0, head), 0, _part(hashes, 0, 1))
    later = _part(flat, head, _BLOCK if blocks else 0)
    _hash_rows(plan, later, _BLOCK, _part(hashes, 1, blocks), from_one=False)
    plan.reduce(join_blocks, [hashes], [z], hashes.shape, [0], when=blocks > 0)

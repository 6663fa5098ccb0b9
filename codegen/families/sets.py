"""Hash sets of elements, which match as `==` does."""

from collections.abc import Sequence

from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View, dense_strides
from ndforge.codegen.trace.casts import cast, rounded
from ndforge.codegen.trace.values import Value, unsigned
from ndforge.reference.core.dtypes import BOOL, INT64, UINT64, DType

_WORK_PER_KEY = 16
_MOST_BUCKETS = 256
_WORKSPACE_SLOTS = 1 << 15


def _write(template: str, key: DType) -> str:
    from ndforge.codegen.source.templates import render

    return render(template, key=key, most_buckets=_MOST_BUCKETS)


def key_of(x: Value, dtype: DType, holds_x: bool) -> tuple[Value, Value]:
    """x as `dtype`, with one zero, and whether that value equals x, as it does not for NaN."""
    held = (cast if holds_x else rounded)(x, dtype)
    is_equal = cast(held, x.dtype) == x
    if x.dtype is not held.dtype:
        is_equal = is_equal & ((held < 0) == (x < 0))
    if x.dtype.is_float != dtype.is_float:  # a float may saturate on its way there or back
        real, whole = (x, held) if x.dtype.is_float else (held, x)
        is_equal = is_equal & (real < whole.dtype.highest + 1.0)
    if dtype.is_float:
        return held + 0, is_equal  # -0 + 0 is 0
    return cast(held, unsigned(dtype)), is_equal


def _keys(plan: Planner, arrays: Sequence[View], dtype: DType) -> list[View]:
    """The results of `key_of`, as bits, for all the arrays' elements, end to end."""
    count = sum([x.size for x in arrays])
    bits = unsigned(dtype)
    lists = [
        plan.scratch((count,), dtype if dtype.is_float else bits),
        plan.scratch((count,), BOOL),
    ]
    start = 0
    for x in arrays:
        shares = [
            z.restride(x.shape, dense_strides(x.shape, z.itemsize), start * z.itemsize)
            for z in lists
        ]
        plan.map(key_of, [x, dtype, x.dtype is dtype], shares)
        start += x.size
    return [lists[0]._replace(stored=bits, dtype=bits), lists[1]]


def _run(plan: Planner, members: list[View], queries: list[View], z: View) -> None:
    key, count = members[0].dtype, members[0].size
    asked = queries[0].size if queries else -1
    # Emptier tables collide less, but miss the cache more.
    slots_per_key = 4 if count < 1 << 20 else 2
    # Narrow keys always fit a map, and need no tables.
    dealt = count if key.size > 2 else 0
    size = dealt * (slots_per_key + 1) + _MOST_BUCKETS if dealt else (1 << 16) // key.bits + 1
    # With no queries, a table is made in the workspace unless its bucket is unusually full.
    workspace = 0 if queries else min(size, max(_WORKSPACE_SLOTS, 2 * size // _MOST_BUCKETS))
    slots = plan.scratch((size,), key)
    views = [plan.writable(z), slots, plan.scratch((dealt,), key), *members, *queries]
    parameters = [slots_per_key, (size - 1) * key.bits, workspace, count, asked]
    work = _WORK_PER_KEY * (count + abs(asked))
    plan.run(Kernel(_write, ("sets.c.j2", key)), views, parameters, work, workspace * key.size)


def all_distinct(plan: Planner, arrays: Sequence[View], dtype: DType, z: View) -> None:
    """z = whether no two elements of the arrays, which `dtype` holds, are equal."""
    _run(plan, _keys(plan, arrays, dtype), [], z)


def absent_from(plan: Planner, x: View, members: View) -> View:
    """A flag for each element of x: whether none of `members`, of any dtype, equals it."""
    flags, dtype = plan.scratch(x.shape, BOOL), x.dtype
    _run(plan, _keys(plan, [members], dtype), _keys(plan, [x], dtype), flags)
    return flags


def first_equal(plan: Planner, x: View) -> tuple[View, View]:
    """For each element, the position of the first that equals it, and whether that is its own."""
    keys, can_match = _keys(plan, [x], x.dtype)
    slots = plan.scratch((2 * min(x.size, 1 << x.dtype.bits),), UINT64)
    first, is_first = plan.scratch((x.size,), INT64), plan.scratch((x.size,), BOOL)
    kernel = Kernel(_write, ("first_equal.c.j2", keys.dtype))
    views = [keys, can_match, slots, first, is_first]
    plan.run(kernel, views, [x.size, slots.size], _WORK_PER_KEY * x.size)
    return first, is_first

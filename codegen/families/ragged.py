"""The ragged family: elements move, unchanged, in runs whose lengths are data."""

import math

import numpy as np

from ndforge.codegen.families.places import sizes_of
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.slices import largest
from ndforge.codegen.trace.values import Value, larger
from ndforge.reference.core.dtypes import INT64, UINT64, DType
from ndforge.reference.core.rules import FROM_DATA
from ndforge.reference.shape._shared import longest_axis

_PIECE = 1024  # counts, of which only the sum is kept
_SHORTEST_CELL = 16  # bytes that are worth a cache miss
_LARGEST_INTERLEAVED = 1 << 20  # bytes that stay in cache however they are read
_UNKNOWN_WORK = 2**17  # enough for threads, which the kernel uses if the result proves large


def _write(template: str, size: int, dtype: DType = INT64) -> str:
    from ndforge.codegen.source.templates import render  # loads Jinja

    return render(template, size=size, dtype=dtype)


def repeat_cells(plan: Planner, x: View, counts: View, z: View, axis: int) -> None:
    """Repeat each position along `axis` by its count, or all by one count, or else refuse.

    If z's size there is FROM_DATA, this allocates it. Otherwise the counts must add up to that.
    """
    if z.shape[axis] != FROM_DATA:
        order = z.memory_order()
        x, z, axis = x.transpose(order), z.transpose(order), order.index(axis)
    rows, n, inner = math.prod(x.shape[:axis]), x.shape[axis], math.prod(x.shape[axis + 1 :])
    is_uniform, length = counts.size == 1, z.shape[axis]
    pieces = 1 if is_uniform else n // _PIECE + 1
    ends = plan.scratch((pieces,), INT64)
    views = [plan.readable(counts), ends, plan.readable(x)]
    layout = [rows, n, inner * x.dtype.size, is_uniform, _PIECE, pieces]
    kernel = Kernel(_write, ("ragged_repeat.c.j2", x.dtype.size))
    if length == FROM_DATA:
        lengths = [0, longest_axis(rows * inner)]
        plan.run(kernel, views, [True, False, *layout, *lengths], counts.size)
        plan.allocate(ends.restride((), (), (pieces - 1) * INT64.size))
        plan.run(kernel, [*views, z], [False, True, *layout, *lengths], _UNKNOWN_WORK)
    else:
        parameters = [True, True, *layout, length, length]
        plan.run(kernel, [*views, plan.writable(z)], parameters, 2 * z.size + counts.size)


def _is_interleaved(view: View, step_axis: int, batch_axis: int) -> bool:
    """Whether sequences share cache lines, which each of them would read at another time."""
    return abs(view.strides[batch_axis]) < min(abs(view.strides[step_axis]), _SHORTEST_CELL)


def reverse_starts(
    plan: Planner, x: View, lengths: View, z: View, step_axis: int, batch_axis: int
) -> None:
    """Reverse the first `lengths[b]` steps of each batch entry, or refuse a stray length."""
    if not _is_interleaved(x, step_axis, batch_axis):
        z = plan.in_order_of([x], z)
    order = z.memory_order()
    is_large = plan.takes_shortcuts and z.size * z.itemsize > _LARGEST_INTERLEAVED
    if is_large and _is_interleaved(z, step_axis, batch_axis):  # two transpositions cost less
        order = [{step_axis: batch_axis, batch_axis: step_axis}.get(a, a) for a in order]
    x, z = x.transpose(order), z.transpose(order)
    step_axis, batch_axis = order.index(step_axis), order.index(batch_axis)
    far, near = sorted((step_axis, batch_axis))
    cells, cell = math.prod(x.shape[: near + 1]), math.prod(x.shape[near + 1 :]) * x.dtype.size
    between = math.prod(x.shape[far + 1 : near])
    plan.run(
        Kernel(_write, ("ragged_reverse.c.j2", x.dtype.size)),
        [plan.readable(lengths), plan.readable(x), plan.writable(z)],
        [cells, cell, x.shape[far], between, x.shape[near], step_axis == near],
        2 * x.size,
    )


def longest(lengths: Value, least: Value) -> Value:
    return largest(larger(cast(larger(lengths, 0), UINT64), cast(least, UINT64)))


def mark_starts(plan: Planner, lengths: View, z: View, least: int = 0) -> None:
    """z[..., j] = j < lengths[...]. If z's width is FROM_DATA, it is the longest, or `least`."""
    kernel = Kernel(_write, ("ragged_prefix.c.j2", z.dtype.size, lengths.dtype))
    is_late, found = z.shape[-1] == FROM_DATA, plan.scratch((), INT64)
    width = sizes_of(plan, least if is_late else z.shape[-1])
    arguments, is_read = [lengths, width.restride((), ())], is_late and lengths.size > 0
    plan.reduce(longest, arguments, [found], lengths.shape, range(lengths.ndim), when=is_read)
    if is_read:
        width = found
        plan.run(kernel, [width], [lengths.size, longest_axis(lengths.size)], work=1)
    views = [width, plan.readable(lengths), plan.constant(np.ones((), z.dtype.numpy))]
    if is_late:
        plan.allocate(width)
    views.append(z if is_late else plan.writable(z))
    plan.run(kernel, views, [lengths.size, -1], _UNKNOWN_WORK if is_late else z.size)

"""cuBLAS makes the sums, and a map ends them. Integers, which it lacks, are a reduction."""

from typing import Any

from ndforge.codegen.cuda.matrices import (
    Rooms,
    as_matrices,
    matrix_of,
    multiply,
    packed,
    planes_for,
)
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.families.product import dot, span
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import copy
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import total

_PACKED_AT_ONCE = 1 << 26  # elements of an `a` whose overlapping windows must be copied apart


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    ranks, axes, width = parameters[1:5], [], len(views) + 1
    start = 5
    for rank in ranks:
        axes.append([parameters[start + k * width :][:width] for k in reversed(range(rank))])
        start += rank * width
    batch, rows, depth, column = axes

    def over(k: int, nest: list[list[int]]) -> View:
        shape, strides = zip(*[(axis[0], axis[k + 1]) for axis in nest], strict=True)
        return views[k].restride(shape, strides)

    a, b = over(0, batch + rows + depth), over(1, batch + depth + column)
    ends = [over(k, batch + rows + column) for k in range(2, len(views))]
    if not ends[0].size:
        return
    # The outermost axis with a size is cut up, if that keeps a copy of `a` small.
    axis = 0 if a.shape[0] > 1 else len(batch)
    size, rooms = a.shape[axis], Rooms(plan)
    at_once = size
    if not as_matrices(a, len(batch), len(rows)):
        at_once = max(_PACKED_AT_ONCE * size // max(a.size, 1), 1)
    for first in range(0, size, at_once):
        cut = axis, first, min(at_once, size - first)
        factors = span(a, *cut), b if axis else span(b, *cut)
        _product(plan, kernel, *factors, [span(x, *cut) for x in ends], len(batch), rooms)


def _product(
    plan: DevicePlanner,
    kernel: Kernel,
    a: View,
    b: View,
    ends: list[View],
    batch: int,
    rooms: Rooms,
) -> None:
    (z, *extras), rest = ends, iter(ends[1:])
    ending: Any = kernel.arguments[0]
    given: Any = kernel.arguments[-1]
    working, rows = a.dtype.working, z.ndim - 1 - batch
    in_place = as_matrices(z, batch, rows) if z.dtype is working and not extras else None
    if in_place and getattr(matrix_of(in_place), "is_transposed"):  # noqa: B009
        in_place = None
    sums = z if in_place else rooms.called("sums")(z.shape, working)

    if working.is_float and a.size:
        dtype = a.dtype if a.dtype is b.dtype else working
        a = packed(plan, a, batch, rows, dtype, rooms.called("a"))
        b = packed(plan, b, batch, b.ndim - 1 - batch, dtype, rooms.called("b"))
        matrices = as_matrices(sums, batch, rows)
        assert matrices
        planes = matrices.expand(4)
        if (count := planes_for(a, b)) > 1:
            planes = rooms.called("planes")((count, *matrices.shape), working)
        plan.steps += multiply(a, b, planes)
        plan.reduce(total, [planes], [matrices], planes.shape, (0,), when=count > 1)
    else:
        shape = (*a.shape, z.shape[-1])
        b = b.restride(shape, (*b.strides[:batch], *[0] * rows, *b.strides[batch:]))
        factors = [x.seen_as(working) for x in (a.restride(shape, (*a.strides, 0)), b)]
        plan.reduce(dot, factors, [sums], shape, range(batch + rows, a.ndim))
    arguments = [x[0] if isinstance(x, tuple) else next(rest) for x in given]
    plan.map(ending, [sums, *arguments], [z], when=not (in_place and ending is copy))

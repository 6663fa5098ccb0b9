"""The index-map family: elements move, unchanged, by a map that treats each axis on its own."""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View, dense_strides
from ndforge.reference.core.operand import Shape

_LARGEST_CELL = 4096  # bytes; a longer row stays an axis, so that threads can share it
_BATCH_BYTES = 16384  # written run by run, so they must stay in the first cache
_CACHE_LINE = 64
_SAME_SETS = 512  # a column with steps of a multiple of these bytes does not stay in cache
_SMALLEST_TILE = 1024  # elements; a smaller matrix costs more to start on than to transpose
_SMALLEST_SCATTERED_TILE = 16384  # likewise, where its rows lie apart and are not prefetched


class Run(NamedTuple):
    """Evenly spaced positions along one axis. Offsets and steps are in bytes."""

    length: int
    target: int
    target_step: int
    source: int
    source_step: int
    fills: bool = False
    """Whether the target gets the fill value here, and the source is not read."""

    def undone(self) -> "Run":
        return Run(self.length, self.source, self.source_step, self.target, self.target_step)


Axis: TypeAlias = list[Run]
"""An element's offset is the sum of its offsets on every axis. It is filled if any axis says so."""


class Header(NamedTuple):
    """The kernel's first parameters, which the template explains. The axes follow."""

    cell: int
    cells: int
    rank: int
    batched: int
    most_rows: int
    is_packed: int
    read: int


def clipped_run(count: int, to: int, to_step: int, at: int, gap: int, size: int, step: int) -> Axis:
    """Takes the positions at, at + gap... of an axis of `size`, and fills for those outside it."""
    first, end = (min(max(-((at - edge) // gap), 0), count) for edge in (0, size))
    return [
        Run(first, to, to_step, 0, 0, True),
        Run(end - first, to + first * to_step, to_step, (at + first * gap) * step, gap * step),
        Run(count - end, to + end * to_step, to_step, 0, 0, True),
    ]


def _write(size: int) -> str:
    from ndforge.codegen.source.templates import render  # loads Jinja

    return render("index_map.c.j2", size=size)


def _simplified(axes: Sequence[Axis]) -> list[Axis]:
    """Without empty runs, in the target's memory order, and fused where one run continues."""
    kept = []
    for axis in axes:
        runs = [run for run in axis if run.length]
        if not runs:
            return [[]]
        if len(runs) > 1 or runs[0][:2] != (1, 0) or runs[0].source or runs[0].fills:
            kept.append(runs)
    kept.sort(key=lambda runs: -abs(runs[0].target_step))
    fused: list[Axis] = []
    for runs in kept:
        length, target, target_step, source, source_step, fills = runs[0]
        span = (length * target_step, length * source_step)
        if fused and len(runs) == len(fused[-1]) == 1 and not fills:
            outer = fused[-1][0]
            if not outer.fills and (outer.target_step, outer.source_step) == span:
                target, source = target + outer.target, source + outer.source
                fused[-1] = [Run(length * outer.length, target, target_step, source, source_step)]
                continue
        fused.append(runs)
    return fused


def _take_cell(axes: list[Axis], size: int) -> int:
    """Removes an innermost axis that is short and dense on both sides, and gives its bytes."""
    if axes and len(axes[-1]) == 1:
        length, *layout = axes[-1][0]
        if layout == [0, size, 0, size, False] and length * size <= _LARGEST_CELL:
            axes.pop()
            return length * size
    return size


def _cross(axes: list[Axis], cell: int) -> bool:
    """If the source is dense along an outer axis instead, moves that next to the innermost."""
    steps = [max((abs(run.source_step) for run in axis), default=0) for axis in axes]
    if cell >= _CACHE_LINE or steps[-1] < _CACHE_LINE or cell not in steps:
        return False
    axes.insert(-1, axes.pop(steps.index(cell)))
    return True


def _is_packed(axes: list[Axis], cell: int) -> bool:
    """Whether their cells cover the start of the target with no gaps."""
    ends = [
        [run.target + k * run.target_step for run in axis for k in (0, run.length - 1)]
        for axis in axes
    ]
    cells = math.prod([sum([run.length for run in axis]) for axis in axes])
    return sum(map(min, ends)) == 0 and sum(map(max, ends)) == (cells - 1) * cell


def _places_read(axis: Axis) -> int:
    return sum([run.length if run.source_step else 1 for run in axis if not run.fills])


def index_map(
    plan: Planner, source: View, target: View, axes: Sequence[Axis], fill: View | None = None
) -> None:
    """Write every position of the axes' runs once. The views are plain; `fill` defaults to 0."""
    size = target.itemsize
    nest = _simplified(axes)
    cell = _take_cell(nest, size)
    nest = nest or [[Run(1, 0, cell, 0, cell)]]
    nest[-1].sort(key=lambda run: -run.length)  # the long run brings the rows into cache in order
    is_crossed = _cross(nest, cell)

    # One outer axis goes a batch of rows at a time, which spreads the cost of starting each run.
    layout: list[int] = []
    # Where runs alternate in the target, even one row is a batch: it may be staged.
    cells, batched, most_rows = 1, -1, int(all(run.target_step == cell for run in nest[-1]))
    for number, axis in reversed(list(enumerate(nest))):
        length = sum([run.length for run in axis])
        if layout:
            rows = min(length, _BATCH_BYTES // (cells * cell))
            if is_crossed and number == len(nest) - 2:
                rows = max(rows, _CACHE_LINE // cell)
            if rows > most_rows:
                batched, most_rows = number, rows
        layout[:0] = [cells, len(axis), *[field for run in axis for field in run]]
        cells *= length

    is_packed = cells * cell > _BATCH_BYTES and _is_packed(nest[batched + 1 :], cell)
    fill = fill or plan.constant(np.zeros((), np.uint64))
    read = math.prod(map(_places_read, nest))
    parameters = [*Header(cell, cells, len(nest), batched, most_rows, is_packed, read), *layout]
    plan.run(Kernel(_write, (size,)), [source, target, fill], parameters, cells * cell // 2)


def operands(plan: Planner, x: View, z: View) -> tuple[View, View]:
    """Both plain, as `index_map` needs them. A new z takes the memory order of x."""
    z = plan.in_order_of([x], z)
    order = z.memory_order()
    x = plan.readable(x.transpose(order), strided=True)
    z = plan.writable(z.transpose(order), strided=True)
    back = sorted(range(z.ndim), key=order.__getitem__)
    return x.transpose(back), z.transpose(back)


def _suits_rows(axes: list[Axis], size: int) -> bool:
    """Whether the index map is quicker than tiles, which transpose. Each axis is one run."""
    (length, step), *outer = [(run.length, abs(run.source_step)) for (run,) in reversed(axes)]
    crossing = next((n for n, outer_step in outer if outer_step == size), 0)
    if not crossing or step <= 2 * size:
        return True
    if length > 8 and step % _SAME_SETS == 0:
        return False
    if size < 8:
        return min(length, crossing) < 8 and length * crossing < _SMALLEST_TILE
    # A vector holds too few of these for its shuffles to gain much.
    smallest = _SMALLEST_SCATTERED_TILE if step > crossing * size else _SMALLEST_TILE
    return step < _CACHE_LINE or length * crossing < smallest


def move(plan: Planner, source: View, target: View) -> None:
    """As `plan.copy`, for views of one shape, but staging rows only where that pays."""
    by_rows = False
    is_plain = source.is_plain and target.is_plain and source.dtype is target.dtype
    if is_plain and not (source.is_dense and target.is_dense):
        layout = zip(target.shape, target.strides, source.strides, strict=True)
        axes = _simplified([[Run(n, 0, to_step, 0, step)] for n, to_step, step in layout])
        by_rows = _suits_rows(axes, target.itemsize)
    plan.copy(source, target, when=not by_rows)
    if by_rows:
        index_map(plan, source, target, axes)
    else:
        plan.link(Kernel(_write, (target.dtype.size,)))


def refill(plan: Planner, source: View, target: View) -> None:
    """As `move`, for views with the same elements in C order and any shapes."""
    if (regrouped := target.reshaped(source.shape)) is not None:
        move(plan, source, regrouped)
    elif (regrouped := source.reshaped(target.shape)) is not None:
        move(plan, regrouped, target)
    else:
        move(plan, dense(plan, source, target.shape), target)


def reproduce(plan: Planner, x: View, z: View) -> None:
    """As `move`, to an output that keeps x's memory order. Axes of size 1 may come and go."""
    source = x.reshaped(z.shape)
    assert source
    move(plan, source, plan.in_order_of([source], z))


def dense(plan: Planner, view: View, shape: Shape) -> View:
    """The same elements in C order, plain and dense, under another shape. Copied if need be."""
    view = plan.readable(view)
    return view.restride(shape, dense_strides(shape, view.itemsize))

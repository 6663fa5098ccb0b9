"""A copy, if each axis is one run. Otherwise a kernel looks the runs up in a table."""

import math
from itertools import islice

import numpy as np

from ndforge.codegen.cuda.geometry import THREADS, divisor, divisors, parts, room_for, widest_access
from ndforge.codegen.cuda.kernels import translated
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.families.index_map import Axis, Header, Run
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import unsigned

TAKES_NUMBERS = True

_SMALL = (1 << 31) - THREADS
_MOST_TAKEN, _TAKEN_BYTES = 8, 64  # by each thread


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    source, target, fill = plan.in_memory(views[0]), views[1], views[2]
    rest, axes, size = iter(parameters), [], target.itemsize
    cell, cells, rank, *_ = Header._make(islice(rest, len(Header._fields)))
    for _ in range(rank):
        _, count = islice(rest, 2)
        runs = [Run(*islice(rest, len(Run._fields))) for _ in range(count)]  # type: ignore[arg-type]
        axes.append(sorted(map(_without_unused, runs), key=lambda run: run.target))
    if not cells * cell:
        return
    if all(len(axis) == 1 and not axis[0].fills for axis in axes):
        _copy(plan, source, target, [Run(cell // size, 0, size, 0, size), *[a[0] for a in axes]])
        return

    axes.sort(key=lambda axis: -max([abs(run.target_step) for run in axis]) or -math.inf)
    starts = plan.alignment(source), plan.alignment(target)
    if cell == size:
        axes[-1], cell = _widened(axes[-1], size, widest_access(*starts, *_distances(axes[:-1])))
    unit = widest_access(cell, *starts, *_distances(axes))

    table: list[list[int]] = []
    layout, lengths = [], []
    for axis in reversed(axes):
        end = 0
        for length, to, to_step, start, step, fills in axis:
            table.append(
                [end + length, to - end * to_step, to_step, start - end * step, step, fills]
            )
            end += length
        lengths.append(end)
        layout += [*divisor(end), len(table) - len(axis), len(table) - 1]
    layout += [0] * (5 * room_for(axes) - len(layout))
    rows, row_units = math.prod(lengths[1:]), lengths[0] * cell // unit
    taken = min(_TAKEN_BYTES // unit, _MOST_TAKEN)
    in_row = parts(row_units, taken)
    in_row = parts(in_row, 32) * 32 if in_row > 32 else in_row
    words = [source, target, *plan.scalar(fill), plan.constant(np.array(table, np.int64))]
    words += [rows, row_units, rank, *_longest_dense(axes[-1], cell, unit)]
    words += [*divisors(in_row, cell // unit), *layout]
    form = {"unit": unit, "axes": room_for(axes), "taken": taken}
    form["is_small"] = max(_reach(axes) + cell, rows * in_row * taken) < _SMALL
    plan.launch(translated(kernel, **form), "move", words, parts(rows * in_row, THREADS))


def _without_unused(run: Run) -> Run:
    """With 0 for what is never used, so that it does not narrow the units."""
    run = run._replace(target_step=0, source_step=0) if run.length == 1 else run
    return run._replace(source=0, source_step=0) if run.fills else run


def _longest_dense(axis: Axis, cell: int, unit: int) -> list[int]:
    """The template's `dense`."""
    found, start = [0, 0, 0, 0], 0
    for run in axis:
        first, end = start // unit, (start + run.length * cell) // unit
        if run.target_step == run.source_step == cell and end - first > found[1] - found[0]:
            found = [first, end, run.target - start, run.source - start]
        start += run.length * cell
    return found


def _reach(axes: list[Axis]) -> int:
    """No element is more bytes than this from the start of its array."""

    def end_of(run: Run) -> int:
        step = max(abs(run.target_step), abs(run.source_step))
        return max(abs(run.target), abs(run.source)) + run.length * step

    return sum([max(map(end_of, axis)) for axis in axes])


def _distances(axes: list[Axis]) -> list[int]:
    return [distance for axis in axes for run in axis for distance in run[1:5]]


def _widened(axis: Axis, size: int, most: int) -> tuple[Axis, int]:
    """An innermost axis in cells of as many bytes as divide its runs, if those are dense."""
    if any(run.target_step != size or not (run.fills or run.source_step == size) for run in axis):
        return axis, size
    edges = [edge for run in axis for edge in (run.length * size, run.target, run.source)]
    cell = widest_access(most, *edges)
    return [
        Run(length * size // cell, target, cell, source, 0 if fills else cell, fills)
        for length, target, _, source, _, fills in axis
    ], cell


def _copy(plan: DevicePlanner, source: View, target: View, runs: list[Run]) -> None:
    shape, to, to_steps, start, steps, _ = zip(*runs, strict=True)
    bits = {"stored": unsigned(target.stored), "dtype": unsigned(target.stored)}
    source, target = (
        source.restride(shape, steps, sum(start)),
        target.restride(shape, to_steps, sum(to)),
    )
    plan.copy(source._replace(**bits), target._replace(**bits))  # type: ignore[arg-type]

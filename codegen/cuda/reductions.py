"""Launches staged reductions: chooses a kernel's form, its teams and its pieces from the layout."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ndforge.codegen.cuda.geometry import (
    BUSY,
    THREADS,
    Axis,
    Teams,
    count_of,
    merged,
    nest,
    parts,
    room_for,
    teams_across,
    teams_along,
)
from ndforge.codegen.cuda.programs import (
    LARGEST_BLOCK,
    Form,
    Program,
    Trace,
    is_pass,
    reduce_source,
    state_size,
    trace_of,
)
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Level
from ndforge.reference.core.dtypes import UINT8
from ndforge.reference.core.operand import Shape

if TYPE_CHECKING:
    from ndforge.codegen.cuda.planner import DevicePlanner

_SHORT = 4  # elements in a slice of which a thread takes several
_MOST_GROUPS = 512  # for one thread: two levels of `Runs`
_WORTH_A_KERNEL = 1 << 21  # elements, from which a kernel is compiled for its shape of block
_MOST_PIECES = 65535
_MOST_SHARED = 48 << 10


def launch_reduction(
    plan: "DevicePlanner",
    program: Program,
    views: Sequence[View],
    shape: Shape,
    axes: Sequence[int],
) -> None:
    traced = trace_of(program)
    views = [views[k] for k in traced.numbers]
    kept, reduced = _axes(traced, views, shape, axes)
    slices, length = count_of(kept), count_of(reduced)
    state = max(map(state_size, traced.steps))
    most_threads = LARGEST_BLOCK
    while most_threads * state > _MOST_SHARED:
        most_threads //= 2
    form, teams = _form(plan, traced, views, kept, reduced, most_threads)
    if len(reduced) == 1:
        dense = [x for x in traced.moving if reduced[0].strides[x.index] == x.stored.size]
        form = form._replace(dense=tuple([(x.index, x.stored.size) for x in dense]))

    at_once = teams.members * form.group
    pieces = 1 if form.is_held else _pieces(slices * teams.members, parts(length, at_once))
    piece = parts(parts(length, pieces), at_once) * at_once
    pieces = parts(length, piece) if length else 1
    notes: list[View | int] = [0, 0]
    if pieces > 1:
        sizes = pieces * state, sum(map(state_size, traced.steps))
        notes = [plan.scratch((slices * size,), UINT8) for size in sizes]
    nests = nest(kept) + nest(reduced, form.reduced_axes)

    def launch(begin: int, folds: bool) -> None:
        block = teams_along(min(pieces, THREADS, most_threads)) if folds else teams
        words = [*views, slices, length, piece, pieces, begin, folds, *notes, *nests]
        grid = parts(slices, block.count * form.slices), 1 if folds else pieces
        is_large = slices * length >= _WORTH_A_KERNEL and not folds
        kernel = Kernel(reduce_source, (program, form._replace(teams=block) if is_large else form))
        plan.launch(kernel, "reduce", words, grid, block, block.shared_bytes(state))

    begin = 0
    for number, step in enumerate(traced.steps):
        if pieces > 1 and is_pass(step):
            launch(begin, folds=False)
            launch(number, folds=True)
            begin = number + 1
    if not begin or any(step.level is Level.ELEMENT for step in traced.steps[begin:]):
        launch(begin, folds=False)


def _axes(
    traced: Trace, views: Sequence[View], shape: Shape, reduced: Sequence[int]
) -> tuple[list[Axis], list[Axis]]:
    """The kept and the reduced axes, in memory order. The latter's last stride is the position."""
    columns = []
    for array, view in zip(traced.arrays, views, strict=True):
        skipped = reduced if array.is_uniform and view.ndim < len(shape) else ()
        owned = [axis for axis in reversed(range(len(shape))) if axis not in skipped]
        layout = zip(owned, view.shape[::-1], view.strides[::-1], strict=False)
        steps = {axis: stride for axis, size, stride in layout if size != 1}
        columns.append([steps.get(axis, 0) for axis in range(len(shape))])

    position = int(any(value.operation == "position" for value in traced.graph))
    outer, inner = [], []
    for axis in reversed(range(len(shape))):
        strides = tuple([column[axis] for column in columns])
        if axis in reduced:
            inner.append(Axis(shape[axis], (*strides, position)))
            position *= shape[axis]
        else:
            outer.append(Axis(shape[axis], strides))
    return (
        merged(sorted(outer, key=lambda axis: _distance(traced, axis)), len(views)),
        merged(sorted(inner, key=lambda axis: _distance(traced, axis)), len(views) + 1),
    )


def _distance(traced: Trace, axis: Axis) -> int:
    return sum([abs(axis.strides[x.index]) for x in traced.moving])


def _form(
    plan: "DevicePlanner",
    traced: Trace,
    views: Sequence[View],
    kept: list[Axis],
    reduced: list[Axis],
    most_threads: int,
) -> tuple[Form, Teams]:
    slices, length, is_flat = count_of(kept), count_of(reduced), len(reduced) == 1
    ranks = room_for(kept), 1 if is_flat else room_for(reduced)
    if is_flat and length <= _SHORT:
        several = 4 if traced.size < 100 else 2
        return Form(1, _SHORT, several, True, *ranks, ()), teams_along(1)

    # Neighbouring threads should touch neighbouring memory.
    is_across = kept[0].size > 1 and _distance(traced, kept[0]) < _distance(traced, reduced[0])
    vector = 1 if is_across else _vector(plan, traced, views, kept, reduced)
    repeated = tuple([x.index for x in traced.moving if not reduced[0].strides[x.index]])
    registers = sum([max(x.stored.size * vector, 4) for x in traced.moving if x.is_input]) // vector
    group = 16 if registers <= 8 and traced.size < 300 else 8 if traced.size < 1000 else 2
    group = max(group, vector)

    def teams_of(members: int, most: int) -> Teams:
        if is_across:
            return teams_across(kept[0].size, members, most)
        return teams_along(min(members, most))

    visits = sum([step.level is Level.ELEMENT and not step.guard for step in traced.steps])
    visits -= sum([bool(step.reductions) and not is_pass(step) for step in traced.steps])
    teams = teams_of(parts(length, group), most_threads)
    is_held = is_flat and visits > 1 and teams.members * group >= length
    if not is_held:
        # With slices to spare, each thread takes several groups for one fold of its team.
        groups = 4 if slices * length >= 8 * group * BUSY else 1
        most = most_threads if visits > 1 else min(THREADS, most_threads)
        teams = teams_of(parts(length, groups * group), most)
    return Form(vector, group, 1, is_held, *ranks, repeated if vector > 1 else ()), teams


def _vector(
    plan: "DevicePlanner",
    traced: Trace,
    views: Sequence[View],
    kept: list[Axis],
    reduced: list[Axis],
) -> int:
    """The elements in an access: 1, unless every access of every array would be aligned."""
    for x in traced.moving:
        step, size = reduced[0].strides[x.index], x.stored.size
        if step or not x.is_input:
            starts = [axis.strides[x.index] for axis in kept + reduced[1:]]
            starts += [plan.alignment(views[x.index]), reduced[0].size * size]
            if step != size or any(start % (traced.vector * size) for start in starts):
                return 1
    return 1 if reduced[0].size % traced.vector else traced.vector


def _pieces(threads: int, groups: int) -> int:
    """How many to cut each slice into, if each of these threads would take so many groups."""
    to_fill = min(BUSY // max(threads, 1), groups // 2)
    return min(max(to_fill if groups >= 8 else 1, parts(groups, _MOST_GROUPS), 1), _MOST_PIECES)

"""The gather family by flags or by partition: elements move, in order, to or from dense lists."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ndforge.codegen.families.gather import group
from ndforge.codegen.families.places import locate, sizes_of, write_plain
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.reference.core.dtypes import INT64, UINT64
from ndforge.reference.core.operand import Shape

_PIECE = 1 << 14
_MOST_PIECES = 64
_FEW_ROWS = 256  # as in partition.c.j2
_NOTHING, _TO_LIST, _FROM_LIST, _BY_STRIPS = range(4)  # the templates' enums


class Flagged(NamedTuple):
    shape: Shape
    bits: View
    starts: View
    total: View
    """How many flags are set, repeated in memory for `Planner.allocate`."""


def count_flags(plan: Planner, flags: View, copies: int = 1, most: int | None = None) -> Flagged:
    """`copies` is the number of outputs that the total will size. One over `most` is a refusal."""
    pieces = -(-flags.size // _PIECE)
    bits = plan.scratch((-(-flags.size // 64),), UINT64)
    starts = plan.scratch((pieces + max(copies, 1),), INT64)
    parameters = [flags.size, _PIECE, copies, flags.size if most is None else most]
    kernel = Kernel(write_plain, ("flags.c.j2",))
    plan.run(kernel, [plan.readable(flags), bits, starts], parameters, work=flags.size // 2)
    return Flagged(flags.shape, bits, starts, starts.restride((), (), pieces * INT64.size))


def _move(
    plan: Planner,
    flagged: Flagged,
    movement: int,
    x: View,
    listed: View,
    coordinates: Sequence[View] = (),
    step: int = 1,
    ranks: View | None = None,
) -> None:
    count = math.prod(flagged.shape)
    views = [flagged.bits, flagged.starts, x, listed, ranks or x, *coordinates]
    parameters = [count, _PIECE, movement, ranks is not None, len(coordinates), step]
    kernel = Kernel(write_plain, ("compress.c.j2", x.dtype.size))
    plan.run(kernel, views, [*parameters, *(flagged.shape or (1,))], work=2 * count)


def compress(
    plan: Planner,
    flagged: Flagged,
    x: View,
    values: View,
    coordinates: Sequence[View] = (),
    ranks: View | None = None,
) -> None:
    """values = x's flagged elements. `ranks` gets, for each of those, its position in `values`."""
    _move(plan, flagged, _TO_LIST, plan.readable(x), values, coordinates, ranks=ranks)


def list_coordinates(
    plan: Planner, flagged: Flagged, coordinates: Sequence[View], step: int = 1
) -> None:
    """Where the flags are set: a list for each axis, whose entries are `step` elements apart."""
    _move(plan, flagged, _NOTHING, flagged.bits, flagged.bits, coordinates, step)


def expand(plan: Planner, flagged: Flagged, values: View, z: View) -> None:
    """The flagged elements of z, which is plain and dense, = the first `values`, in turn."""
    _move(plan, flagged, _FROM_LIST, z, plan.readable(values))


def partition(plan: Planner, x: View, parts: View, lists: Sequence[View], back: bool) -> None:
    """Allocate `lists`, and append each row x[k] to lists[parts[k]].

    If `back`, x is filled from them instead, and lists of other lengths are a refusal.
    """
    places = locate(plan, [parts], sizes_of(plan, len(lists)), from_end=False)
    piece_step = -(-len(lists) // 16) * 16  # so that pieces share no cache line
    pieces = max(min(x.size // _PIECE, places.size // len(lists), _MOST_PIECES), 1)
    starts = plan.scratch((pieces + 1, piece_step), INT64)
    row_bytes = math.prod(x.shape[parts.ndim :]) * x.dtype.size
    layout = [places.size, len(lists), pieces, piece_step, row_bytes]
    kernel = Kernel(write_plain, ("partition.c.j2", x.dtype.size))
    plan.run(kernel, [places, starts, places], [_NOTHING, *layout], work=2 * places.size)
    if back:
        views = [plan.writable(x), *map(plan.readable, lists)]
        parameters = [_FROM_LIST, *layout, *[each.shape[0] for each in lists]]
    else:
        plan.allocate(starts.restride((), (), pieces * piece_step * INT64.size))
        if plan.takes_shortcuts and x.is_plain and places.size <= _FEW_ROWS and row_bytes > _PIECE:
            axes = group(x, 0, parts.ndim) + group(x, parts.ndim, x.ndim)
            views, parameters = [x, *lists], [_BY_STRIPS, *layout, *axes]
        else:
            views, parameters = [plan.readable(x), *lists], [_TO_LIST, *layout]
    plan.run(kernel, [places, starts, *views], parameters, work=4 * places.size + x.size)

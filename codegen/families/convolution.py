"""The convolution family: matrix products whose rows are windows of an image, read in place.

Along each axis, the targets fall into a few spans that use the same taps: the middle, the places
near each edge, and the phases of a transposed stride. A span of each axis makes a plain product,
so no padding is stored and no zero is multiplied.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ndforge.codegen.families.product import SIZES, WIDEST_STRIP, in_strips
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View, dense_strides
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.operand import Shape

_SLAB = 640  # the most terms of one sum for which b is packed at once
_PHASES = 4  # of a transposed stride, that make a slab and a block so many times larger
_BLOCK_ROWS = 800
_PACKED_BYTES = 192 << 10  # of a slab, so that it stays in the second cache
_MOST_LINES = 4096  # of the next slab, that are fetched ahead
_CACHE_WAY = 2048  # bytes; elements a multiple of this apart compete for a few cache sets
_MANY_USES = 128  # of each element, which repay a copy with the channels last
_HEADER, _AXIS = 11, 10  # parameters, as templates/spans.c.j2 reads them
_SPAN_BYTES, _TERM_BYTES = 40, 16


class Window(NamedTuple):
    """Along one axis: how a target and a tap pick a cell of the image."""

    stride: int
    padding: int
    dilation: int
    is_transposed: bool = False
    """If not, cell = target stride - padding + tap dilation. If so, cell and target swap."""


class Span(NamedTuple):
    """Evenly spaced targets whose sums are over the same evenly spaced taps."""

    target: int
    targets: int
    tap: int
    taps: int
    cell: int
    """Where the first target and the first tap meet."""


class Axis(NamedTuple):
    target_step: int
    tap_step: int
    cells_per_target: int
    cells_per_tap: int
    spans: Sequence[Span]


def _ceiling(whole: int, part: int) -> int:
    return -(-whole // part)


def _spans(targets: int, taps: int, cells: int, start: int, step: int, gap: int) -> Iterator[Span]:
    """Where cell = start + target step + tap gap."""
    target = 0
    while target < targets:
        at = start + target * step
        first, end = (min(max(_ceiling(edge - at, gap), 0), taps) for edge in (0, cells))
        # The span ends when an earlier tap enters the image, or its last tap leaves.
        changes = [
            _ceiling(edge - at - (tap - 1) * gap, step)
            for edge, tap in ((0, first), (cells, end))
            if tap
        ]
        count = min([targets - target, *changes])
        yield Span(target, count, first, end - first, at + first * gap if first < end else 0)
        target += count


@lru_cache(maxsize=256)
def _axis(targets: int, taps: int, cells: int, window: Window) -> Axis:
    """Steps are cut down to the axis, since longer ones are never taken and might overflow."""
    stride, padding, dilation, is_transposed = window
    if not is_transposed:
        spans = list(_spans(targets, taps, cells, -padding, stride, dilation))
        return Axis(1, 1, min(stride, cells), min(dilation, cells), spans)

    # Targets a stride apart form a phase, which is a convolution with some of the taps, backwards.
    common = math.gcd(stride, dilation)
    tap_step, gap, spans = stride // common, dilation // common, []
    last_taps = {tap * dilation % stride: tap for tap in range(max(taps - tap_step, 0), taps)}
    for phase in range(min(stride, targets)):
        last = last_taps.get((phase + padding) % stride, -1)
        start = (phase + padding - last * dilation) // stride
        sizes = _ceiling(targets - phase, stride), last // tap_step + 1, cells
        for target, count, first, used, cell in _spans(*sizes, start, 1, gap):
            more = max(used - 1, 0)
            tap = last - (first + more) * tap_step
            spans.append(Span(phase + target * stride, count, tap, used, cell + more * gap))
    return Axis(min(stride, targets), min(tap_step, taps), 1, -min(gap, cells), spans)


def _write(b: DType, z: DType) -> str:
    from ndforge.codegen.source.templates import render

    return render(
        "convolution.c.j2",
        title=f"windows of {z.working} @ {b} + bias -> {z}",
        working=z.working,
        b=b,
        z=z,
        sizes=SIZES,
        most_lines=_MOST_LINES,
    )


def _in_3d(view: View) -> View:
    added = 5 - view.ndim
    shape, strides = view.shape, view.strides
    return view.restride(
        (*shape[:2], *[1] * added, *shape[2:]), (*strides[:2], *[0] * added, *strides[2:])
    )


def _slab(taps: Shape, tap_steps: Shape) -> tuple[list[int], int]:
    """The sizes of even boxes of the taps, longest on the last axes, and a sum's terms in one."""
    slab, terms = [1] * len(taps), 1
    for k in reversed(range(len(taps))):
        if taps[k]:
            most = min(_SLAB // terms * tap_steps[k], _PHASES * _SLAB // math.prod(slab))
            slab[k] = _ceiling(taps[k], _ceiling(taps[k], most))
            terms *= _ceiling(slab[k], tap_steps[k])
    return slab, terms


def _blocks(b: View, z: View, slab: list[int], terms: int) -> tuple[int, int, int]:
    """The most targets in a task, the bytes across its panels, and its workspace."""
    depth, columns = math.prod(slab), z.shape[1]
    widest = min(
        _PACKED_BYTES // max(terms, depth // 2) // WIDEST_STRIP * WIDEST_STRIP, SIZES.block_bytes
    )
    width = min(in_strips(columns * z.dtype.working.size), widest)
    slabs = math.prod([_ceiling(n, part) for n, part in zip(b.shape[1:], slab, strict=True)])
    levels = 0
    while SIZES.radix**levels < slabs:
        levels += 1
    rows = min(z.size // columns, _BLOCK_ROWS * min(depth // terms, _PHASES))
    tables = (rows + 3) * _SPAN_BYTES, depth * _TERM_BYTES, 8 * _MOST_LINES
    return rows, width, (depth + 1 + levels * rows) * width + sum(map(in_strips, tables))


def _within_reach(plan: Planner, a: View, slab: list[int], work: int) -> View:
    """In the dtype of the sums, and laid out so that a slab of one window stays in the cache."""
    a = a.seen_as(a.dtype.working)
    rivals = [n for n, step in zip(slab, a.strides[1:], strict=True) if step % _CACHE_WAY == 0]
    is_deep = slab[0] > slab[-1]
    is_scattered = is_deep and a.strides[1] != a.itemsize and work >= _MANY_USES * a.size
    is_awkward = plan.takes_shortcuts and (is_scattered or math.prod(rivals) > 8)
    is_copied = is_awkward or not a.is_plain
    order = (0, 2, 3, 4, 1) if is_deep else (0, 1, 2, 3, 4)
    roomy = list(a.shape)
    if roomy[order[-1]] * a.dtype.size % (_CACHE_WAY // 4) == 0:
        roomy[order[-1]] += 64 // a.dtype.size  # an odd number of cache lines
    packed = plan.scratch(tuple(roomy) if is_copied else (), a.dtype)
    packed = packed.restride(a.shape, dense_strides(tuple(roomy), packed.itemsize, order))
    plan.copy(a, packed, when=is_copied)
    return packed if is_copied else a


def convolve(
    plan: Planner,
    a: View,
    b: View,
    z: View,
    windows: Sequence[Window],
    bias: View,
    when: bool = True,
) -> None:
    """z[n, o, *target] = bias[o] + the sum of a[n, i, *cell] b[o, i, *tap], for cells within a.

    There are one to three spatial axes, with a window for each. Strides may be anything. `when` is
    as for `Planner.map`.
    """
    kernel, working = Kernel(_write, (b.dtype, z.dtype)), z.dtype.working
    if not z.size or not when:
        plan.link(kernel)
        return
    b, z = _in_3d(plan.readable(b, strided=True)), _in_3d(plan.writable(z, strided=True))
    bias = plan.readable(bias.seen_as(working), strided=True)

    # The batch has only targets and the channels only taps, so they serve as one axis.
    a, targets, taps = _in_3d(a), (z.shape[0], *z.shape[2:]), b.shape[1:]
    windows = [*[Window(1, 0, 1)] * (3 - len(windows)), *windows]
    space = list(map(_axis, targets[1:], taps[1:], a.shape[2:], windows))
    slab, terms = _slab(taps, (1, *[axis.tap_step for axis in space]))
    phases = math.prod([axis.tap_step for axis in space])
    work = min(z.size * (math.prod(taps) // phases + 2), 1 << 62)
    a = _within_reach(plan, a, slab, work)

    axes = [targets[0], taps[0], slab[0], 1, 1, 1, *a.strides[:2], b.strides[1], z.strides[0]]
    spans = [0, targets[0], 0, taps[0], 0]
    for k, (axis, stride) in enumerate(zip(space, a.strides[2:], strict=True), start=1):
        axes += [targets[k], taps[k], slab[k], len(axis.spans), axis.target_step, axis.tap_step]
        axes += [axis.cells_per_target * stride, axis.cells_per_tap * stride]
        axes += [b.strides[k + 1], z.strides[k + 1]]
        spans += [n for *sizes, cell in axis.spans for n in (*sizes, cell * stride)]

    rows, width, workspace = _blocks(b, z, slab, terms)
    order = sorted(range(4), key=lambda k: -abs(b.strides[k + 1]))
    header = [work, z.shape[1], rows, width, b.strides[0], z.strides[1], bias.strides[0]]
    parameters = [*header, *order, *axes, *spans]
    plan.run(kernel, [a, b, z, bias], parameters, work, workspace)


def span_sizes(parameters: list[int]) -> Iterator[tuple[list[int], list[int]]]:
    """For each of the four axes, the number of targets and of taps in each of its spans."""
    start, width = _HEADER + 4 * _AXIS, len(Span._fields)
    for count in parameters[_HEADER + 3 : start : _AXIS]:
        spans = parameters[start : start + count * width]
        yield spans[1::width], spans[3::width]
        start += count * width

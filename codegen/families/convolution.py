"""The convolution family: matrix products whose rows are windows of an image, read in place.

A span of targets along each axis makes a plain product, so no padding is stored and no zero is
multiplied.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ndforge.codegen.families.product import SIZES, WIDEST_STRIP, in_strips
from ndforge.codegen.families.spans import Axis, Span, Window, ceiling, split_axis
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View, dense_strides
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.operand import Shape

_SLAB = 640  # the most terms of one sum for which b is packed at once
_PHASES = 4  # of a transposed stride, that make a slab and a block so many times larger
_BLOCK_ROWS = 800
_PACKED_BYTES = 192 << 10  # of a slab, so that it stays in the second cache
# With few targets, b comes from afar for little work, so a slab is shallow and has long rows.
_FEW_TARGETS, _SHALLOW_SLAB, _SHALLOW_BYTES = 100, 256, 128 << 10
_MOST_LINES = 4096  # of the next slab, that are fetched ahead
_CACHE_WAY = 2048  # bytes; elements a multiple of this apart compete for a few cache sets
_WAYS = 8  # lines in one set
_MANY_USES = 128  # of each element, which repay a copy with the channels last
_NARROW = 4  # columns, up to which vectors may run along the taps
FEW_COLUMNS = 6  # up to which they may run along the targets
LINE = 16  # targets or taps in a row, that fill vectors well enough
_NARROW_SLAB = 10 << 10  # bytes of one sum's terms
_CHANNELS, _WIDTH = 0, 3  # among the axes of the taps
_HEADER, _AXIS = 12, 10  # parameters, as templates/spans.c.j2 reads them
_SPAN_BYTES, _TERM_BYTES = 40, 16  # of the templates' structs


def _write(b: DType, z: DType) -> str:
    from ndforge.codegen.source.templates import render

    return render(
        "convolution.c.j2",
        title=f"windows of {z.working} @ {b} + bias -> {z}",
        working=z.working,
        b=b,
        z=z,
        sizes=SIZES,
        narrow_columns=_NARROW,
        most_lines=_MOST_LINES,
    )


def _in_3d(view: View) -> View:
    added = 5 - view.ndim
    shape, strides = view.shape, view.strides
    return view.restride(
        (*shape[:2], *[1] * added, *shape[2:]), (*strides[:2], *[0] * added, *strides[2:])
    )


class _Lanes(NamedTuple):
    """Where vectors lie, if the columns are too few for them."""

    axis: int
    is_along_taps: bool


def _lanes(a: View, b: View, width: Axis) -> _Lanes | None:
    """Along whatever is long. The channels come first if they are dense, or the targets are not."""
    columns, channels, *_, taps = b.shape
    is_deep = columns <= _NARROW and channels >= LINE
    if is_deep and (a.strides[1] == a.itemsize or width.target_step > 1):
        return _Lanes(_CHANNELS, True)
    targets = max(span.targets for span in width.spans)
    has_long_rows = columns <= _NARROW and taps >= LINE and width.cells_per_tap in (1, 2)
    if has_long_rows and targets < LINE:
        return _Lanes(_WIDTH, True)
    if columns <= FEW_COLUMNS and targets >= LINE and width.cells_per_target <= 2:
        return _Lanes(_WIDTH, False)
    return _Lanes(_CHANNELS, True) if is_deep else None


def _slab(taps: Shape, steps: Shape, most_terms: int, order: list[int]) -> tuple[list[int], int]:
    """The sizes of even boxes of the taps, longest on the last axes, and a sum's terms in one."""
    slab, terms = [1] * len(taps), 1
    for k in reversed(order):
        if taps[k]:
            most = min(most_terms // terms * steps[k], _PHASES * most_terms // math.prod(slab))
            slab[k] = ceiling(taps[k], ceiling(taps[k], most))
            terms *= ceiling(slab[k], steps[k])
    return slab, terms


def _is_shallow(b: View, z: View) -> bool:
    has_long_rows = b.strides[0] == b.itemsize and b.shape[0] * b.itemsize >= 8 * WIDEST_STRIP
    return has_long_rows and z.size <= _FEW_TARGETS * z.shape[1]


def _blocks(b: View, z: View, slab: list[int], terms: int) -> tuple[int, int, int]:
    """The most targets in a task, the bytes across its panels, and its workspace."""
    depth, columns = math.prod(slab), z.shape[1]
    packed = _SHALLOW_BYTES if _is_shallow(b, z) else _PACKED_BYTES
    widest = min(packed // max(terms, depth // 2), SIZES.block_bytes)
    width = in_strips(min(columns * z.dtype.working.size, max(widest - WIDEST_STRIP + 1, 1)))
    slabs = math.prod([ceiling(n, part) for n, part in zip(b.shape[1:], slab, strict=True)])
    levels = 0
    while SIZES.radix**levels < slabs:
        levels += 1
    # Targets that cost little need larger boxes, to repay opening one.
    boxes = _PHASES if columns <= FEW_COLUMNS and not levels else min(depth // terms, _PHASES)
    rows = min(z.size // columns, _BLOCK_ROWS * boxes)
    tables = (rows + 3) * _SPAN_BYTES, depth * _TERM_BYTES, 8 * _MOST_LINES
    strips = depth + 3 * _NARROW + levels * rows
    return rows, width, strips * width + sum(map(in_strips, tables))


def _spaced_out(plan: Planner, like: View, has_channels_last: bool) -> View:
    """Scratch space whose rows do not compete for the same cache sets."""
    order = (0, 2, 3, 4, 1) if has_channels_last else (0, 1, 2, 3, 4)
    shape, size = list(like.shape), like.dtype.size
    if shape[order[-1]] * size % (_CACHE_WAY // 4) == 0:
        shape[order[-1]] += 64 // size  # an odd number of lines
    room = plan.scratch(tuple(shape), like.dtype)
    return room.restride(like.shape, dense_strides(room.shape, size, order))


def _within_reach(plan: Planner, a: View, slab: list[int], work: int, lanes: _Lanes | None) -> View:
    """In the dtype of the sums, and laid out so that a slab of one window stays in the cache."""
    a = a.seen_as(a.dtype.working)
    rivals = [n for n, step in zip(slab, a.strides[1:], strict=True) if step % _CACHE_WAY == 0]
    is_deep = lanes.axis == _CHANNELS if lanes else slab[0] > slab[-1]
    is_picky = lanes is not None or (is_deep and work >= _MANY_USES * a.size)
    is_scattered = is_picky and a.strides[1 if is_deep else -1] != a.itemsize
    is_awkward = plan.takes_shortcuts and (is_scattered or math.prod(rivals) > _WAYS)
    is_copied = is_awkward or not a.is_plain
    packed = _spaced_out(plan, a, is_deep) if is_copied else a
    plan.copy(a, packed, when=is_copied)
    return packed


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
    if not b.size:  # every sum is empty, however long the other axes are
        a, b = (x.restride((x.shape[0], 0, *[1] * len(windows)), x.strides) for x in (a, b))
    a, b, result = _in_3d(a), _in_3d(plan.readable(b, strided=True)), _in_3d(z)
    is_crowded = plan.takes_shortcuts and z.shape[1] > _WAYS and z.strides[1] % _CACHE_WAY == 0
    z = result if result.is_plain and not is_crowded else _spaced_out(plan, result, True)
    bias = plan.readable(bias.seen_as(working), strided=True)

    # The batch has only targets and the channels only taps, so they serve as one axis.
    targets, taps = (z.shape[0], *z.shape[2:]), b.shape[1:]
    windows = [*[Window(1, 0, 1)] * (3 - len(windows)), *windows]
    space = list(map(split_axis, targets[1:], taps[1:], a.shape[2:], windows))
    tap_steps = 1, *[axis.tap_step for axis in space]
    lanes = _lanes(a, b, space[-1]) if plan.takes_shortcuts else None
    innermost = lanes.axis if lanes and lanes.is_along_taps else None
    most_terms = _SHALLOW_SLAB if _is_shallow(b, z) else _SLAB
    if innermost is not None:
        most_terms = _NARROW_SLAB // working.size
    slab, terms = _slab(taps, tap_steps, most_terms, sorted(range(4), key=lambda k: k == innermost))
    work = min(z.size * (math.prod(taps) // math.prod(tap_steps) + 2), 1 << 62)
    a = _within_reach(plan, a, slab, work, lanes)

    axes = [targets[0], taps[0], slab[0], 1, 1, 1, *a.strides[:2], b.strides[1], z.strides[0]]
    spans = [0, targets[0], 0, taps[0], 0]
    for k, (axis, stride) in enumerate(zip(space, a.strides[2:], strict=True), start=1):
        axes += [targets[k], taps[k], slab[k], len(axis.spans), axis.target_step, axis.tap_step]
        axes += [axis.cells_per_target * stride, axis.cells_per_tap * stride]
        axes += [b.strides[k + 1], z.strides[k + 1]]
        spans += [n for *sizes, cell in axis.spans for n in (*sizes, cell * stride)]

    rows, width, workspace = _blocks(b, z, slab, terms)
    order = sorted(range(4), key=lambda k: (k == innermost, -abs(b.strides[k + 1])))
    header = [work, z.shape[1], rows, width, b.strides[0], z.strides[1], bias.strides[0]]
    parameters = [*header, innermost is not None, *order, *axes, *spans]
    plan.run(kernel, [a, b, z, bias], parameters, work, workspace)
    plan.copy(z, result, when=z is not result)


def span_sizes(parameters: list[int]) -> Iterator[tuple[list[int], list[int]]]:
    """For each of the four axes, the number of targets and of taps in each of its spans."""
    start, width = _HEADER + 4 * _AXIS, len(Span._fields)
    for count in parameters[_HEADER + 3 : start : _AXIS]:
        spans = parameters[start : start + count * width]
        yield spans[1::width], spans[3::width]
        start += count * width

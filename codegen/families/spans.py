"""Which taps of a kernel each target of a convolution uses, along one axis.

The targets fall into a few spans that use the same taps: the middle, the places near each edge,
and the phases of a transposed stride.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple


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


def ceiling(whole: int, part: int) -> int:
    return -(-whole // part)


def _spans(targets: int, taps: int, cells: int, start: int, step: int, gap: int) -> Iterator[Span]:
    """Where cell = start + target step + tap gap."""
    target = 0
    while target < targets:
        at = start + target * step
        first, end = (min(max(ceiling(edge - at, gap), 0), taps) for edge in (0, cells))
        # The span ends when an earlier tap enters the image, or its last tap leaves.
        changes = [
            ceiling(edge - at - (tap - 1) * gap, step)
            for edge, tap in ((0, first), (cells, end))
            if tap
        ]
        count = min([targets - target, *changes])
        yield Span(target, count, first, end - first, at + first * gap if first < end else 0)
        target += count


@lru_cache(maxsize=256)
def split_axis(targets: int, taps: int, cells: int, window: Window) -> Axis:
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
        sizes = ceiling(targets - phase, stride), last // tap_step + 1, cells
        for target, count, first, used, cell in _spans(*sizes, start, 1, gap):
            more = max(used - 1, 0)
            tap = last - (first + more) * tap_step
            spans.append(Span(phase + target * stride, count, tap, used, cell + more * gap))
    return Axis(min(stride, targets), min(tap_step, taps), 1, -min(gap, cells), spans)

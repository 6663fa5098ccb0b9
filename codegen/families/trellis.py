"""The trellis family: sums and searches over the paths through frames of class scores."""

import math
from typing import NamedTuple

import numpy as np

from ndforge.codegen.maths.exponentials import exp_nonpositive
from ndforge.codegen.maths.logarithms import log1p_in_range
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Level, Value, larger, maximum, rarely, smaller, where
from ndforge.reference.core.dtypes import FLOAT64, INT64, DType

_CHECK, _LOSS, _GRADIENT = range(3)  # trellis_sum.c.j2's passes
_MARGIN = 32  # trellis.c.j2's MARGIN


class Frames(NamedTuple):
    """A class's log probability is (logit - peak) - log_sum, or with no `normalisers` its logit."""

    logits: View
    """[batch, time, classes], of any strides, from `readable_logits`."""
    lengths: View | None
    blank: int
    normalisers: tuple[View, View] | None
    """Each frame's peak and log_sum, dense."""


def log_add(x: Value, y: Value) -> Value:
    """log(e^x + e^y)"""
    dtype = x.dtype
    high, gap = maximum(x, y), -abs(x - y)
    # Most gaps are vast. Stopping them here keeps subnormals out, and shows only beside almost 0.
    smallest = 2.0 ** (dtype.min_exponent // 2 + 2)
    floor = math.log(smallest)
    it_shows = (gap < floor) & (abs(high) < smallest * 2.0 ** (dtype.precision + 2))
    usual = log1p_in_range(exp_nonpositive(larger(gap, floor)))
    return high + rarely(it_shows, exp_nonpositive(gap), usual)


def share(x: Value) -> Value:
    """e^x, for an x that only rounding can take above 0, and that is often far below."""
    is_nothing = x < (x.dtype.min_exponent - x.dtype.precision) * math.log(2)
    return where(is_nothing, 0, exp_nonpositive(where(is_nothing, 0, smaller(0, x))))


def _source(template: str, element: DType, number: DType, ranked_bits: int = 0) -> str:
    from ndforge.codegen.source.emit import inline_function
    from ndforge.codegen.source.templates import render

    x, y = (Value("input", number, level=Level.ELEMENT) for _ in "xy")
    functions = [
        inline_function("log_add", [(x, "x"), (y, "y")], [(log_add(x, y), "z")], ways=2),
        inline_function("share", [(x, "x")], [(share(x), "z")], ways=2),
    ]
    context = {"element": element, "number": number, "ranked_bits": ranked_bits}
    return render(template, functions=functions, **context)


def readable_logits(plan: Planner, logits: View) -> View:
    return plan.readable(logits.seen_as(logits.dtype.working), strided=True)


def _lengths(plan: Planner, lengths: View | None, most: int) -> tuple[View, int]:
    """As int64, with the number of bytes from one to the next."""
    if lengths is None:
        return plan.constant(np.array(most, np.int64)), 0
    lengths = plan.readable(lengths.seen_as(INT64), strided=True)
    return lengths, lengths.strides[0]


def _operands(plan: Planner, frames: Frames) -> tuple[list[View], list[int]]:
    """The views and parameters that trellis.c.j2 takes, ahead of a kernel's own."""
    logits = frames.logits
    lengths, step = _lengths(plan, frames.lengths, logits.shape[1])
    views = [logits, lengths, *(frames.normalisers or (logits, logits))]
    return views, [*logits.shape, *logits.strides, step, frames.blank, bool(frames.normalisers)]


class Alignments:
    """Sums over the paths that spell `labels`. Making one plans the check of labels and lengths."""

    def __init__(self, plan: Planner, frames: Frames, labels: View, lengths: View | None) -> None:
        self._plan, self._dtype = plan, frames.logits.dtype
        self._batch, self._time, _ = frames.logits.shape
        self._labels = labels.shape[1]
        self._views, self._parameters = _operands(plan, frames)
        lengths, step = _lengths(plan, lengths, labels.shape[1])
        self._views += [plan.readable(labels.seen_as(INT64)), lengths]
        self._parameters += [labels.shape[1], step]
        self._run(_CHECK, lengths, work=0, workspace=0)

    def _run(self, mode: int, output: View, work: int, workspace: int) -> None:
        kernel = Kernel(_source, ("trellis_sum.c.j2", self._dtype, self._dtype))
        self._plan.run(kernel, [*self._views, output], [*self._parameters, mode], work, workspace)

    def _sum(self, mode: int, output: View, rows_of_states: int) -> None:
        rows = 2 * (rows_of_states + 3) + 2  # three spare, and the transcript's own two
        workspace = rows * (self._labels + 2 * _MARGIN) * self._dtype.size + 8 * self._time
        self._run(mode, output, 32 * self._batch * self._time * (self._labels + 16), workspace)

    def write_loss(self, loss: View) -> None:
        """`loss` is dense, in the dtype of the frames."""
        self._sum(_LOSS, loss, 2)

    def subtract_shares(self, gradient: View) -> None:
        """Takes each class's share of the paths from the dense `gradient`.

        That starts as the softmax if the frames have normalisers, and is otherwise unwritten.
        """
        self._sum(_GRADIENT, gradient, self._time + 1)


def search_prefixes(
    plan: Planner, frames: Frames, width: int, ranked_bits: int, outputs: tuple[View, View, View]
) -> None:
    """A beam search, which writes the best sequences, their scores and their lengths."""
    batch, time, classes = frames.logits.shape
    if not time:
        classes = 0  # the kernel then keeps nothing for each class
    width = min(width, classes ** min(time, 64))  # no more prefixes than paths
    views, parameters = _operands(plan, frames)
    for output, dtype in zip(outputs, (INT64, frames.logits.dtype, INT64), strict=True):
        views.append(plan.writable(output.seen_as(dtype)))
    words = 5 * (width * time + 1) + 24 * (width + 2 * _MARGIN) + 2 * (classes + _MARGIN)
    plan.run(
        Kernel(_source, ("trellis_search.c.j2", frames.logits.dtype, FLOAT64, ranked_bits)),
        views,
        [*parameters, width, outputs[0].shape[1]],
        work=batch * time * (8 * classes + 200 * width),
        workspace=8 * words,
    )

"""What the recipes of the recurrent layers and cells share."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ndforge.codegen.families.folds import plus
from ndforge.codegen.families.product import product, span
from ndforge.codegen.families.recurrence import Stage, Visits, filled, recur, step_once
from ndforge.codegen.maths.floats import floor
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes._refusals import is_negative_or_nan
from ndforge.codegen.trace.slices import total
from ndforge.codegen.trace.values import Value
from ndforge.reference.core.dtypes import FLOAT64
from ndforge.reference.rnn._arguments import CLIPS


def is_bad_length(length: Value, steps: Value) -> Value:
    return ~((length >= 0) & (length <= steps) & (floor(length) == length))


def split(view: View, count: int) -> View:
    """With the last axis as two, the first of size `count`."""
    size, step = view.shape[-1] // count, view.strides[-1]
    return view.restride((*view.shape[:-1], count, size), (*view.strides[:-1], size * step, step))


def cut(view: View, axis: int, at: int) -> tuple[View, View]:
    return span(view, axis, 0, at), span(view, axis, at, view.shape[axis] - at)


def to_gates(weights: View, gates: int) -> View:
    """[K, GN] as the weights of a stage."""
    return split(weights, gates).expand(4)


def from_gates(weights: View, gates: int) -> View:
    """Likewise for the stage that takes the gates' gradients back through them."""
    return to_gates(weights, gates).transpose((2, 3, 0, 1))


class Layer:
    """A call whose x has this format. With no T it is a cell, and with no B a lone sequence."""

    def __init__(self, plan: Planner, data_format: str) -> None:
        self.plan, self.given, self.data_format = plan, plan.arguments, data_format
        self.working, self.zero = plan.call.outcome.dtype.working, filled(plan, 1).member(0)
        self.x = self.time_major(self.given["x"])
        self.steps, self.batch, self.inputs = self.x.shape

        if lengths := self.given.get("seq_len"):
            limit = plan.constant(np.array(self.steps, float))
            plan.refuse_if(is_bad_length, [lengths.seen_as(FLOAT64), limit], lengths.shape)
        for clip in filter(None, map(self.given.get, CLIPS)):
            plan.refuse_if(is_negative_or_nan, [clip], ())
        self.lengths: View = lengths or self._whole_lengths()

    def _whole_lengths(self) -> View:
        return self.plan.constant(np.array(self.steps, np.int64)).restride((self.batch,), (0,))

    def time_major(self, view: View) -> View:
        """As [T, B, I], from the format of x."""
        letters = "TB"[: 3 - len(self.data_format)] + self.data_format
        return view.expand(3).transpose([letters.index(letter) for letter in "TBI"])

    def sequences(self, *features: int) -> View:
        """Scratch space of shape [T, B, *features]."""
        return self.plan.scratch((self.steps, self.batch, *features), self.working)

    def or_zeros(self, view: View | None, size: int) -> View:
        return view or filled(self.plan, size)

    def project(self, weights: View, bias: View | None, sums: View) -> None:
        """All of x at once, since it does not wait on the state."""
        product(self.plan, self.x, weights, sums, plus, [bias or self.zero])

    def run(self, stages: Sequence[Stage], scalars: Sequence[View] = (), **order: Any) -> None:
        visits = Visits(self.steps, self.lengths, **order)
        (recur if "T" in self.data_format else step_once)(self.plan, visits, stages, scalars)

    def dense_gradients(self, v: View, dz: View, weights: View, bias: View | None = None) -> None:
        """Those of weights and bias, where the sequence dz is that of v @ weights + bias."""
        product(self.plan, v.transpose((2, 0, 1)), dz, weights)
        self.bias_gradient(dz, bias)

    def bias_gradient(self, dz: View, bias: View | None) -> None:
        if bias:
            self.plan.reduce(total, [dz], [bias], dz.shape, (0, 1))

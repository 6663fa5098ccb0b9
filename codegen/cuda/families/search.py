"""A reduction: a GPU reads a whole slice sooner than it could agree to stop."""

from typing import Any

from ndforge.codegen.cuda.geometry import flat
from ndforge.codegen.cuda.kernels import traced
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.families.search import none_of
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import any_of
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import position, smallest
from ndforge.codegen.trace.values import Value, where
from ndforge.reference.core.dtypes import INT64


def first_of(condition: Any, *inputs: Value) -> Value:
    first = smallest(where(condition(*inputs), position(INT64), INT64.highest))
    return where(first < INT64.highest, first, 0)


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    slices, slice_stride, runs, run_stride, n = parameters
    shape, strides = (slices, runs, n), (slice_stride, run_stride, views[0].itemsize)
    inputs = [x.restride(shape, strides) for x in views[:-1]]
    answers: dict[str, Any] = {"ever": any_of, "never": none_of, "position": first_of}
    reduction = answers[traced(kernel).context["answer"]]
    plan.reduce(reduction, [kernel.arguments[0], *inputs], [flat(views[-1])], shape, (1, 2))

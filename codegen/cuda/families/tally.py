"""A reduction: a GPU reads a whole row sooner than it could agree to stop."""

from typing import Any

from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.slices import PerSlice, total
from ndforge.codegen.trace.values import Value


def has_fewer(condition: Any, x: Value, pivot: PerSlice, limit: PerSlice) -> Value:
    return total(cast(condition(x, pivot), limit.dtype)) < limit


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    x, pivots, z = views
    limit = plan.integer(parameters[-1])
    plan.reduce(has_fewer, [kernel.arguments[0], x, pivots, limit], [z], x.shape, (1,))

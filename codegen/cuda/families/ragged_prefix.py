"""A thread for each element."""

import numpy as np

from ndforge.codegen.cuda.geometry import THREADS, threads_for
from ndforge.codegen.cuda.kernels import translated
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Value


def is_beyond(x: Value, most: Value) -> Value:
    return (x < 0) | (x > most)


def refuse_beyond(plan: DevicePlanner, x: View, most: int) -> None:
    """Refuses int64 values that are not from 0 to `most`."""
    plan.refuse_if(is_beyond, [x, plan.constant(np.array(most, np.int64))], x.shape)


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    rows, widest = parameters
    if widest >= 0:
        refuse_beyond(plan, views[0], widest)
    else:
        kernel = translated(kernel, threads=THREADS)
        plan.for_each(kernel, "mark_starts", [*views, rows], threads_for(views[-1]))

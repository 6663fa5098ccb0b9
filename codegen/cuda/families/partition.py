"""Sorts the rows by their list, and then has a launch for each list."""

import numpy as np

from ndforge.codegen.cuda.geometry import BUSY, divisor, flat, widest_access
from ndforge.codegen.cuda.kernels import from_template
from ndforge.codegen.cuda.ordering import sort
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.cuda.steps import Word
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Value
from ndforge.reference.core.dtypes import INT64

_COUNT, _FROM_LISTS = 0, 2


def differ(x: Value, y: Value) -> Value:
    return x != y


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    order, table, x, *lists = views
    phase, count, many, pieces, piece_step, row_bytes, *expected = parameters
    starts, lengths = flat(table, many), flat(table, many, pieces * piece_step)
    unit = widest_access(row_bytes, *map(plan.alignment, [x, *lists]))
    kernel = from_template("partition", unit=unit)
    if phase == _COUNT:
        places, found = sort(plan, flat(order), many)
        plan.for_each(kernel, "measure_lists", [places, starts, lengths, count, many], many)
        plan.copy(found, flat(order))  # in place of the places, for the next phase
        return
    if phase == _FROM_LISTS:
        plan.refuse_if(differ, [lengths, plan.constant(np.array(expected, INT64.numpy))], (many,))
    for k, each in enumerate(lists):
        words: list[Word] = [
            x,
            each,
            order,
            flat(starts, 1, k),
            flat(lengths, 1, k),
            phase == _FROM_LISTS,
        ]
        threads = min(count * row_bytes // unit, 2 * BUSY)
        plan.for_each(kernel, "move_list", words + divisor(row_bytes // unit), threads)

"""Checks the places, sorts the updates by them, and folds each row's."""

from ndforge.codegen.cuda.families.locate import locate
from ndforge.codegen.cuda.geometry import divisors, parts, threads_for
from ndforge.codegen.cuda.kernels import traced, translated
from ndforge.codegen.cuda.ordering import sort
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.cuda.steps import Word
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View
from ndforge.reference.core.dtypes import INT64
from ndforge.reference.core.rules import FROM_DATA
from ndforge.reference.index._shared import MOST_ROWS

_RADIX_BITS, _MOST_LEVELS = 5, 7
_COLUMNS = 4  # of a wide row, for each thread, which then searches once for them all


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    updates, start, z, _, sizes, *coordinates = views
    own = len(parameters) - 2 - 3 * len(coordinates)
    layout, of_places = parameters[:own], parameters[own:]
    (width, updates_row, *_, start_kind, is_sorted, drops), (count, rank) = layout, of_places[:2]
    places = locate(plan, [sizes, *coordinates], of_places, drops)
    if not width:
        return
    order: Word = 0
    if not is_sorted:
        rows = MOST_ROWS ** z.shape.count(FROM_DATA) * abs(z.size) // width
        places, order = sort(plan, places, min(rows, INT64.highest))

    fold = traced(kernel).context["fold"]
    levels = 0 if fold.identity is None else max(count.bit_length() - 1, 0) // _RADIX_BITS
    chunks = [count >> _RADIX_BITS * (level + 1) for level in range(min(levels, _MOST_LEVELS))]
    folded = [plan.scratch((n, width, 2 if fold.settle else 1), fold.dtype) for n in chunks]
    in_row = min(width, parts(width, 32 * _COLUMNS) * 32)
    words = [updates, start, z, sizes, places, order, rank, count, updates_row, start_kind]
    words += [*divisors(width, in_row), *folded, *[0] * (_MOST_LEVELS - len(folded))]
    kernel = translated(kernel, radix_bits=_RADIX_BITS, most_levels=_MOST_LEVELS)
    for level, n in enumerate(chunks):
        plan.for_each(kernel, "fold_level", [*words, level], n * width)
    threads = parts(threads_for(z) * in_row, width)
    plan.for_each(kernel, "fold_rows", [*words, len(chunks)], threads)

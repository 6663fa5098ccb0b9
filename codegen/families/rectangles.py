"""Loops over lists of rectangles, in which order matters: painting outlines, and suppression."""

import math

from ndforge.codegen.families.places import write_plain
from ndforge.codegen.families.selection import leading
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.reference.core.dtypes import INT64, DType

_BY_AREA, _BY_TABLE, _DELIVER = range(3)
_MOST_LANES = 16
_VISITS_FOR_EACH, _FEWEST_VISITS = 32, 512  # candidates that are ranked at first


def paint_outlines(plan: Planner, edges: View, colours: View, z: View) -> None:
    """All three are dense and plain. `edges` is [..., count, 4]; colours are taken in turn."""
    *batch, height, width, channels = z.shape
    sizes = [math.prod(batch), height, width, channels * z.itemsize]
    plan.run(
        Kernel(write_plain, ("outlines.c.j2",)),
        [edges, colours, z],
        [*sizes, edges.shape[-2], colours.shape[0]],
        work=edges.size * (height + width),
    )


def _write_suppression(dtype: DType) -> str:
    from ndforge.codegen.source.templates import render  # loads Jinja

    return render("suppression.c.j2", dtype=dtype)


def suppress(
    plan: Planner,
    table: View,
    scores: View,
    most: int,
    threshold: View,
    lowest: View,
    indices: View,
    by_area: bool,
) -> None:
    """By falling score, keep candidates that overlap no kept one by more than `threshold`.

    `table` has each pair's overlap, or else, if `by_area`, each candidate's corners. Then a
    threshold outside 0 to 1 is a refusal. `indices` is allocated here.
    """
    count, scores = scores.size, plan.readable(scores)
    likely = _VISITS_FOR_EACH * most + _FEWEST_VISITS
    likely = likely if 4 * likely <= count else count
    ranked, order = plan.scratch((likely,), scores.dtype), plan.scratch((likely,), INT64)
    leading(plan, scores, ranked, order, 0, descends=True, sorts=True)
    table, kept = plan.readable(table, strided=True), plan.scratch((1 + most,), INT64)
    corners = plan.scratch((by_area * 5 * (most + _MOST_LANES),), scores.dtype)
    views = [kept, table, ranked, order, plan.readable(threshold), plan.readable(lowest), corners]
    views += [scores, plan.scratch((count * (likely < count), 2), INT64)]
    kernel = Kernel(_write_suppression, (scores.dtype,))
    layout = [count, likely, most, *table.strides, indices.itemsize]
    plan.run(kernel, views, [_BY_AREA if by_area else _BY_TABLE, *layout], work=likely * most)
    plan.allocate(kept)
    plan.run(kernel, [kept, indices], [_DELIVER, *layout], work=most)

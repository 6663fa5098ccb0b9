"""The scatter family: fold updates into the rows that their coordinates name."""

import math
from collections.abc import Sequence

from ndforge.codegen.families.folds import Fold, fold_context
from ndforge.codegen.families.gather import places_context
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.rules import FROM_DATA

_FEWEST_CELLS = 1 << 17


def _write(
    fold: Fold, source: DType, target: DType, coordinates: tuple[DType, ...], from_end: bool
) -> str:
    from ndforge.codegen.source.templates import render

    context = fold_context(fold, source, target) | places_context(coordinates, from_end)
    return render("scatter.c.j2", **context | {"widest": 8})


def scatter(
    plan: Planner,
    fold: Fold,
    coordinates: Sequence[View],
    sizes: View,
    updates: View,
    z: View,
    *,
    start: View | None = None,
    from_end: bool = True,
) -> None:
    """z[p] = the fold of start[p] and then of each updates[k] whose coordinates[...][k] are p.

    `sizes` has the sizes of z's first axes, and a coordinate outside them is a refusal. If
    `from_end`, a negative one counts from the end. `start` has the dtype of `updates`, and is by
    default the identity. Updates that lack the coordinates' axes are shared by all.
    """
    count, width = coordinates[0].size, math.prod(z.shape[len(coordinates) :])
    is_shared = updates.ndim < coordinates[0].ndim + z.ndim - len(coordinates)
    # With as many cells as places, a pass over the places for each band of z takes linear time.
    capacity, work = max(count, width, _FEWEST_CELLS), 4 * count * width
    if FROM_DATA not in z.shape:
        capacity = min(capacity, max(z.size, count * width))
        z, work = plan.writable(z), work + z.size
    cells = plan.scratch((capacity, 2 if fold.settle else 1), fold.dtype)
    updates = plan.readable(updates)
    views = [updates, updates if start is None else plan.readable(start), z, cells, sizes]
    views += map(plan.readable, coordinates)
    updates_row = 0 if is_shared else width * updates.itemsize
    dtypes = tuple([x.dtype for x in coordinates])
    kernel = Kernel(_write, (fold, updates.dtype, z.dtype, dtypes, from_end))
    plan.run(kernel, views, [count, width, updates_row, capacity, start is not None], work)

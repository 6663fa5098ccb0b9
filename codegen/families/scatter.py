"""The scatter family: fold updates into the rows that checked places name."""

import math

from ndforge.codegen.families.folds import Fold, fold_context
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.rules import FROM_DATA

_FEWEST_CELLS = 1 << 17


def _write(fold: Fold, source: DType, target: DType) -> str:
    from ndforge.codegen.source.templates import render

    return render("scatter.c.j2", **fold_context(fold, source, target))


def scatter(
    plan: Planner,
    fold: Fold,
    places: View,
    sizes: View,
    updates: View,
    z: View,
    start: View | None = None,
) -> None:
    """z[p] = the fold of start[p] and then of each updates[k] where places[k] is p.

    `places` and `sizes`, which are z's first axes, are those of `locate`. `start` has the dtype of
    `updates`, and is by default the identity. Updates that lack the axes of `places` are shared.
    """
    width = math.prod(z.shape[sizes.size :])
    is_shared = updates.ndim < places.ndim + z.ndim - sizes.size
    # With as many cells as places, a pass over the places for each band of z takes linear time.
    capacity, work = max(places.size, width, _FEWEST_CELLS), 4 * places.size * width
    if FROM_DATA not in z.shape:
        capacity = min(capacity, max(z.size, places.size * width))
        z, work = plan.writable(z), work + z.size
    cells = plan.scratch((capacity, 2 if fold.settle else 1), fold.dtype)
    updates = plan.readable(updates)
    views = [places, updates, updates if start is None else plan.readable(start), z, cells, sizes]
    updates_row = 0 if is_shared else width * updates.itemsize
    parameters = [places.size, width, updates_row, capacity, start is not None, sizes.size]
    plan.run(Kernel(_write, (fold, updates.dtype, z.dtype)), views, parameters, work)

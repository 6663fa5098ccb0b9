"""The scatter family: fold updates into the rows that their coordinates name."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from ndforge.codegen.families.folds import Fold, element, fold_context, plus
from ndforge.codegen.families.places import operands
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.values import Value, unsigned
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64, INT64, UINT8, DType
from ndforge.reference.core.rules import FROM_DATA

Term = Callable[[Value], Value]
Finish = Callable[[Value, Value, DType], Value]
"""From a row's folded value, the number of its updates as a float, and the dtype of z."""

_TILE = 1 << 14
_STRIP = 1 << 12  # columns at a time of a row too long for a tile
_ENTRY_BYTES = 11  # at most, with its share of the table that finds it
_RUNS_FROM = 16  # columns, which fill any register
_DEALING = 256  # the bytes that could be copied while one update is dealt
_SHARED_PLANE = 1 << 17  # elements, of z or of the updates


def _sums_in_runs(fold: Fold, source: DType, term: Term | None) -> bool:
    return fold.combine is plus and source in (FLOAT32, FLOAT64) and term is None


def _cells_for_parts(fold: Fold, count: int, width: int) -> int:
    """Far fewer than the updates have elements, since every cell is cleared and merged."""
    if fold.identity is None or count * width < 4 * _TILE:
        return 0
    if width < 8:  # for which dealing to tiles costs more
        return min(count * width // 2, max(count, 12 * _TILE))
    return min(count * width // 4, 12 * _TILE)


def _write(
    fold: Fold, source: DType, target: DType, term: Term | None, finish: Finish | None
) -> str:
    from ndforge.codegen.source.emit import inline_function
    from ndforge.codegen.source.templates import render

    x, count = element(fold.dtype), element(fold.dtype if fold.dtype.is_float else FLOAT32)
    finished = finish(x, count, target) if finish else x
    return render(
        "scatter.c.j2",
        **fold_context(fold, source, target),
        term_body=inline_function("term_body", [(x, "x")], [(term(x) if term else x, "z")], 1),
        finish_body=inline_function(
            "finish_body", [(x, "x"), (count, "count")], [(finished, "z")], 1
        ),
        counts=finish is not None,
        count_dtype=count.dtype,
        overwrites=fold.combine is latest,
        sums_in_runs=_sums_in_runs(fold, source, term),
        tile=_TILE,
    )


def scatter(
    plan: Planner,
    fold: Fold,
    coordinates: Sequence[View],
    sizes: View,
    updates: View,
    z: View,
    *,
    start: View | None = None,
    term: Term | None = None,
    finish: Finish | None = None,
    from_end: bool = True,
    is_sorted: bool = False,
    drops: bool = False,
    plane_axes: int = 0,
) -> None:
    """z[p] = the fold of start[p] and then of each term(updates[k]) whose coordinates[k] are p.

    `sizes` has the sizes of z's first axes, and a coordinate outside them is a refusal. `updates`
    is broadcast. `start` has its dtype, and is z's shape, one value, or by default the identity.

    finish: is applied to each row at the end, and does not go with a `start` of z's shape.
    from_end: a negative coordinate counts from the end.
    is_sorted: the one coordinate has been found to be in order, and in range unless z has no rows.
    drops: updates past the end of the one axis are left out.
    plane_axes: so many axes come first in z, `start` and `updates`. Each plane is a scatter of its
        own, by the same coordinates. Only for a CPU, and not with `finish`.
    """
    outer, row = z.shape[:plane_axes], z.shape[plane_axes + len(coordinates) :]
    planes, count, width = math.prod(outer), coordinates[0].size, math.prod(row)
    is_shared = updates.ndim <= len(outer + row)
    updates = updates.broadcast_to(outer + (() if is_shared else coordinates[0].shape) + row)
    work, size = 4 * count * width, None
    if FROM_DATA not in z.shape:
        z, size = plan.writable(z), math.prod(z.shape[plane_axes:])
        work += size
    cell_bytes = fold.dtype.size * (2 if fold.settle else 1) + (INT64.size if finish else 0)
    tile = _STRIP if width > _TILE else _TILE if size is None else min(size, _TILE)
    workspace, part_cells = tile * cell_bytes + 8, _cells_for_parts(fold, count, width)
    has_runs = part_cells and width >= _RUNS_FROM and _sums_in_runs(fold, updates.dtype, term)
    if has_runs:  # Parts are at least two, and padding at most doubles a row.
        workspace = max(workspace, part_cells * (updates.dtype.size + 1))
    # Updates are dealt to this many tiles in each round, so that all the rounds take linear time.
    deals = not is_sorted and (tile != size or work >= 1 << 16)
    tiles = max(count // 256, 1024) if deals else 0
    entries = _ENTRY_BYTES * count + INT64.size * (tiles + 4) if deals else 0
    room_bytes, planes_per_task = max(part_cells * cell_bytes + 8, entries), 0
    # One thread would deal so few elements, and might as well fold them.
    is_brief = deals and width == 1 and count <= _TILE and not (finish or drops)
    is_brief = is_brief and size is not None and size * z.itemsize <= _DEALING * count
    if (planes > 1 or is_brief) and size and max(size, count * width) < _SHARED_PLANE:
        planes_per_task = -(-_TILE // 4 // max(size, count * width))
        room_bytes, workspace = count * INT64.size, planes_per_task * size * cell_bytes
    room = plan.scratch((room_bytes,), UINT8)

    updates = plan.readable(updates)
    views = [updates, updates if start is None else plan.readable(start), z, room]
    start_kind = 0 if start is None else 2 if start.ndim else 1
    parameters = [width, 0 if is_shared else width * updates.itemsize, tile, part_cells, has_runs]
    parameters += [tiles, planes, planes_per_task, start_kind, is_sorted, drops]
    more_views, more_parameters = operands(plan, coordinates, sizes, from_end)
    kernel = Kernel(_write, (fold, updates.dtype, z.dtype, term, finish))
    plan.run(kernel, views + more_views, parameters + more_parameters, planes * work, workspace)


def latest(earlier: Value, later: Value) -> Value:
    return later


def assign(
    plan: Planner,
    coordinates: Sequence[View],
    sizes: View,
    updates: View,
    z: View,
    *,
    start: View | None = None,
    **options: Any,
) -> None:
    """A `scatter` in which the last update wins, with every bit kept. `start` is by default 0."""
    bits = unsigned(z.dtype)

    def raw(view: View) -> View:
        return view._replace(stored=bits, dtype=bits)

    updates, z = raw(plan.readable(updates, strided=True)), raw(plan.writable(z))
    start, fold = start and raw(plan.readable(start)), Fold(latest, None, bits)
    scatter(plan, fold, coordinates, sizes, updates, z, start=start, **options)


def _write_scan(
    step: Callable[..., tuple[Value, Value]], tables: int, dtypes: tuple[DType, ...], target: DType
) -> str:
    from ndforge.codegen.source.emit import inline_function, widest
    from ndforge.codegen.source.templates import render

    inputs = [(element(dtype), f"x{k}") for k, dtype in enumerate(dtypes)]
    following, z = step(*[x for x, _ in inputs])
    outputs = [(following, "next"), (cast(z, target), "z")]
    body = inline_function("step_body", inputs, outputs, 1)
    context = {"name": step.__name__, "tables": tables, "operands": dtypes, "target": target}
    return render(
        "scan_by_key.c.j2", **context, widest=max(widest([following, z]), 4), step_body=body
    )


def scan_by_key(
    plan: Planner,
    step: Callable[..., tuple[Value, Value]],
    keys: View,
    sizes: View,
    tables: Sequence[View],
    arrays: Sequence[View],
    z: View,
    reverse: bool = False,
) -> None:
    """For each k in turn: tables[0][p], z[k] = step(*tables[...][p], *arrays[...][k]), p = keys[k].

    The first table is scratch space. A key that is negative or outside `sizes` is a refusal.
    """
    inputs = [*map(plan.readable, [*tables, *arrays])]
    views, parameters = operands(plan, [keys], sizes, from_end=False)
    kernel = Kernel(_write_scan, (step, len(tables), tuple([x.dtype for x in inputs]), z.dtype))
    width = math.prod(z.shape[keys.ndim :])
    plan.run(kernel, [plan.writable(z), *inputs, *views], [width, reverse, *parameters], 4 * z.size)

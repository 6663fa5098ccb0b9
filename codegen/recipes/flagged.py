"""Recipes for the ops that find or keep the elements that meet a condition."""

from collections.abc import Callable

from ndforge.codegen.families.compress import compress, count_flags, expand, list_coordinates
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.choices import select
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.values import Value, is_finite, is_nan, unsigned
from ndforge.reference.core.dtypes import BOOL, FLOAT64, INT64
from ndforge.reference.index.choose import CLOSE, ORDERS


@recipe
def where(plan: Planner, cond: View, x: View | None, y: View | None, z: View) -> None:
    if x:
        plan.map(select.function, [cond, x, y], [z])
        plan.works_in_place = True
        return
    flagged, rank = count_flags(plan, cond), cond.ndim
    plan.allocate(flagged.total)
    columns = [z.restride((), (), axis * INT64.size) for axis in range(rank)]
    list_coordinates(plan, flagged, columns, step=rank)


@recipe
def where_np(
    plan: Planner, cond: View, x: View | None, y: View | None, place: bool, z: list[View]
) -> None:
    if x is None or y is None:
        flagged = count_flags(plan, cond, copies=len(z))
        plan.allocate(flagged.total)
        list_coordinates(plan, flagged, z)
    elif place:
        flagged, dense = count_flags(plan, cond, most=y.size), plan.writable(z[0])
        plan.copy(x, dense)
        expand(plan, flagged, y, dense)
    else:
        where(plan, cond, x, y, z[0])


def passes(x: Value, compare: Value, mode: str) -> Value:
    is_float = x.dtype.is_float
    if mode.startswith("not_"):
        return ~passes(x, compare, mode.removeprefix("not_"))
    if mode == "close" and is_float:
        return (x == compare) | (abs(cast(x, FLOAT64) - cast(compare, FLOAT64)) <= CLOSE)
    if mode == "finite":
        return is_finite(x)
    if mode in ("inf", "nan"):
        return is_nan(x) if mode == "nan" else ~passes(x, compare, "finite") & ~is_nan(x)
    order: Callable[[Value, Value], Value] = ORDERS[
        "==" if mode == "close" else mode.removeprefix("abs")
    ]
    if not mode.startswith("abs"):
        return order(x, compare)
    if x.dtype.kind != "i":
        return order(abs(x), compare)
    # The lowest integer's magnitude fits only an unsigned one.
    by_size = order(abs(x).view(unsigned(x.dtype)), compare.bits())
    return by_size | (compare < 0) if ">" in mode else by_size & (compare >= 0)


@recipe
def choose(plan: Planner, x: View, compare: View, mode: str, values: View, count: View) -> None:
    flags = plan.scratch(x.shape, BOOL)
    plan.map(passes, [x.seen_as(compare.dtype), compare, mode], [flags])
    flagged = count_flags(plan, flags)
    plan.copy(flagged.total, count)
    plan.allocate(flagged.total)
    compress(plan, flagged, x, values)

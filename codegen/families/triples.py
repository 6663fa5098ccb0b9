"""The triples family: maps from the three members along an axis, such as colours, to three."""

from collections.abc import Callable, Hashable
from typing import Any

from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.values import Level, Value
from ndforge.reference.core.dtypes import DType

Triple = tuple[Value, ...]

_WAYS = 4
_COST = 16  # instructions for each element, roughly


def _source(function: Callable[..., Triple], stored: DType, dtype: DType, *static: Any) -> str:
    from ndforge.codegen.source.emit import inline_function
    from ndforge.codegen.source.templates import render

    raw = Value("input", stored.working, level=Level.ELEMENT)
    x = [Value("input", dtype, level=Level.ELEMENT) for _ in range(4)]
    inputs = list(zip(x, ("x0", "x1", "x2", "amount"), strict=True))
    outputs = list(zip(function(*x, *static), ("z0", "z1", "z2"), strict=True))
    functions = [
        inline_function("widen", [(raw, "x")], [(cast(raw, dtype), "z")], _WAYS),
        inline_function("body", inputs, outputs, _WAYS),
        inline_function("narrow", [(x[0], "x")], [(cast(x[0], stored), "z")], _WAYS),
    ]
    return render("triples.c.j2", stored=stored, dtype=dtype, functions=functions, ways=_WAYS)


def _members(view: View, axis: int) -> list[View]:
    shape = (*view.shape[:axis], 1, *view.shape[axis + 1 :])
    return [view.restride(shape, view.strides, k * view.strides[axis]) for k in range(3)]


def _are_interleaved(x: View, z: View, axis: int) -> bool:
    """Whether both are plain runs of triples, of one dtype and in one order."""
    others = sorted((a for a in range(z.ndim) if a != axis), key=lambda a: -z.strides[a])
    runs = [view.seen_as(z.dtype).transpose([*others, axis]) for view in (x, z)]
    return all(run.is_plain and run.is_dense for run in runs)


def map_triples(
    plan: Planner,
    function: Callable[..., Triple],
    x: View,
    amount: View,
    z: View,
    axis: int,
    *static: Hashable,
) -> None:
    """z0, z1, z2 = function(x0, x1, x2, amount, *static) along `axis`. `amount` is one number."""
    if _are_interleaved(x, z, axis):
        kernel = Kernel(_source, (function, z.dtype, x.dtype.working, *static))
        plan.run(kernel, [x, amount, z], [z.size * z.itemsize], work=z.size * _COST)
    else:
        plan.map(function, [*_members(x, axis), amount, *static], _members(z, axis))
    plan.works_in_place = True

"""The triples family: maps of the three members along an axis, such as colours."""

from collections.abc import Callable, Hashable
from typing import Any

from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.values import Level, Value
from ndforge.reference.core.dtypes import UINT8, DType

Triple = tuple[Value, ...]

_WAYS = 4
_COST = 16  # instructions for each element, roughly


def _source(
    function: Callable[..., Triple],
    source: DType,
    stored: DType,
    dtype: DType,
    has_amount: bool,
    *static: Any,
) -> str:
    from ndforge.codegen.source.emit import inline_function
    from ndforge.codegen.source.templates import render

    raw = Value("input", source.working, level=Level.ELEMENT)
    x = [Value("input", dtype, level=Level.ELEMENT) for _ in range(4)]
    inputs = list(zip(x, ("x0", "x1", "x2", "amount"), strict=True))
    outputs = [(z, f"z{k}") for k, z in enumerate(function(*x[: 3 + has_amount], *static))]
    functions = [
        inline_function("widen", [(raw, "x")], [(cast(raw, dtype), "z")], _WAYS),
        inline_function("body", inputs, outputs, _WAYS),
        inline_function("narrow", [(x[0], "x")], [(cast(x[0], stored), "z")], _WAYS),
    ]
    dtypes = {"source": source, "stored": stored, "dtype": dtype}
    form = {"results": len(outputs), "has_amount": has_amount, "ways": _WAYS}
    return render("triples.c.j2", functions=functions, **dtypes, **form)


def members(view: View, axis: int) -> list[View]:
    shape = (*view.shape[:axis], 1, *view.shape[axis + 1 :])
    return [
        view.restride(shape, view.strides, k * view.strides[axis]) for k in range(view.shape[axis])
    ]


def _are_interleaved(x: View, z: View, axis: int) -> bool:
    """Whether both are plain runs in one order, and x holds bytes or the dtype of z."""
    others = sorted((a for a in range(z.ndim) if a != axis), key=lambda a: -z.strides[a])
    x = x.seen_as(UINT8 if x.stored is UINT8 else z.dtype)
    runs = [view.transpose([*others, axis]) for view in (x, z)]
    return all(run.is_plain and run.is_dense for run in runs)


def map_triples(
    plan: Planner,
    function: Callable[..., Triple],
    x: View,
    amount: View | None,
    z: View,
    axis: int,
    *static: Hashable,
) -> None:
    """z0, z1, z2 = function(x0, x1, x2, amount, *static) along `axis`, or z0 alone.

    `amount` is one number. If it is None, the function does not take it.
    """
    is_alike = x.shape == z.shape and x.stored is z.dtype
    if _are_interleaved(x, z, axis) and (is_alike or plan.takes_shortcuts):
        kernel = Kernel(
            _source, (function, x.stored, z.dtype, x.dtype.working, bool(amount), *static)
        )
        plan.run(kernel, [x, amount or x, z], [x.size // 3], work=x.size * _COST)
    else:
        amounts = [amount] if amount else []
        plan.map(function, [*members(x, axis), *amounts, *static], members(z, axis))
    plan.works_in_place = x.shape == z.shape

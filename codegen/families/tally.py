"""Counting along rows, which stops as soon as the answer is known."""

from collections.abc import Callable

from ndforge.codegen.families.folds import element
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Value
from ndforge.reference.core.dtypes import DType

Condition = Callable[[Value, Value], Value]


def _write(condition: Condition, dtype: DType) -> str:
    from ndforge.codegen.source.emit import inline_function, widest
    from ndforge.codegen.source.templates import render

    x, pivot = element(dtype), element(dtype)
    meets = condition(x, pivot)
    body = inline_function("body", [(x, "x"), (pivot, "pivot")], [(meets, "z")], 1)
    name = condition.__name__
    return render("tally.c.j2", name=name, dtype=dtype, widest=widest([meets]), body=body)


def fewer_than(
    plan: Planner, limit: int, condition: Condition, x: View, pivots: View, z: View
) -> None:
    """z[i] = whether fewer than `limit` elements of row i meet condition(element, pivots[i])."""
    x = plan.readable(x, strided=x.strides[1] == x.itemsize)
    views = [x, plan.readable(pivots), plan.writable(z)]
    kernel = Kernel(_write, (condition, x.dtype))
    plan.run(kernel, views, [*x.shape, x.strides[0], limit], work=x.size + 16 * x.shape[0])

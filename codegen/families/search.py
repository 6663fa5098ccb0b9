"""The search family: whether or where a slice first meets a condition, reading no further."""

from collections.abc import Callable, Sequence
from typing import Literal

from ndforge.codegen.families.folds import element
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner, any_of
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Value
from ndforge.reference.core.dtypes import DType

Condition = Callable[..., Value]
Answer = Literal["ever", "never", "position"]

_SHORTEST_RUN = 32
"""In bytes. A reduction, which takes many slices abreast, is quicker for less."""


def _write(condition: Condition, dtype: DType, inputs: int, answer: Answer) -> str:
    from ndforge.codegen.source.emit import inline_function, widest
    from ndforge.codegen.source.templates import render

    named = [(element(dtype), f"x{k}") for k in range(inputs)]
    meets = condition(*(x for x, _ in named))
    return render(
        "search.c.j2",
        name=condition.__name__,
        dtype=dtype,
        inputs=inputs,
        answer=answer,
        widest=widest([meets]),
        body=inline_function("body", named, [(meets, "z")], 1),
    )


def _layout(x: View, axes: Sequence[int]) -> list[int] | None:
    """The template's `layout`, if the slices along `axes` are made of long, dense runs."""
    kept = [axis for axis in range(x.ndim) if axis not in axes]
    x = x.transpose([*kept, *axes])
    if x.is_plain and (slices := x.merged(0, len(kept))):
        for inner in range(len(kept), x.ndim):
            runs, run = x.merged(len(kept), inner), x.merged(inner, x.ndim)
            if runs and run and run[1] == x.itemsize and run[0] * x.itemsize >= _SHORTEST_RUN:
                return [*slices, *runs, run[0]]
    return None


def search(
    plan: Planner,
    condition: Condition,
    inputs: Sequence[View],
    z: View,
    axes: Sequence[int],
    answer: Answer,
) -> bool:
    """Plans the search and returns True, if the layout suits it. The inputs must lie alike.

    A position counts in C order over `axes`, is int64, and is 0 where the condition is never met.
    """
    kernel = Kernel(_write, (condition, inputs[0].dtype, len(inputs), answer))
    if layout := _layout(inputs[0], axes):
        plan.run(kernel, [*inputs, plan.writable(z)], layout, work=inputs[0].size)
    else:
        plan.link(kernel)
    return layout is not None


def none_of(condition: Condition, *arguments: Value) -> Value:
    return ~any_of(condition, *arguments)


def whether(
    plan: Planner,
    answer: Literal["ever", "never"],
    condition: Condition,
    inputs: Sequence[View],
    z: View,
    axes: Sequence[int],
) -> None:
    """z = whether each slice ever, or never, meets the condition. For any layout."""
    x = inputs[0]
    by_memory = sorted(axes, key=lambda axis: -abs(x.strides[axis]))
    is_planned = search(plan, condition, inputs, z, by_memory, answer)
    reduction = any_of if answer == "ever" else none_of
    plan.reduce(reduction, [condition, *inputs], [z], x.shape, axes, when=not is_planned)

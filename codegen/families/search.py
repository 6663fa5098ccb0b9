"""The search family: shortcuts for reductions that need no rounding, over slices of dense runs."""

from collections.abc import Callable, Sequence
from typing import Literal

from ndforge.codegen.families.folds import element
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner, any_of
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Value
from ndforge.reference.core.dtypes import DType

Condition = Callable[..., Value]
Answer = Literal["ever", "never", "first", "count", "best"]
"""Whether a condition holds, where it first does (or else 0), how often; where a score is best."""

_SHORTEST_RUN = 32
"""In bytes. A reduction, which takes many slices abreast, is quicker for less."""
_SHORTEST_SCORED_RUN = 4096
"""In elements. Each run ends on a mispredicted branch, which only lanes of bytes make up for."""


def _write(condition: Condition, dtype: DType, inputs: int, answer: Answer) -> str:
    from ndforge.codegen.source.emit import inline_function, widest
    from ndforge.codegen.source.templates import render

    named = [(element(dtype), f"x{k}") for k in range(inputs)]
    traced = condition(*(x for x, _ in named))
    return render(
        "search.c.j2",
        name=condition.__name__,
        dtype=dtype,
        inputs=inputs,
        answer=answer,
        widest=widest([traced]),
        traced=traced.dtype,
        body=inline_function("body", named, [(traced, "z")], 1),
    )


def _layout(x: View, axes: Sequence[int], answer: Answer) -> list[int] | None:
    """The template's `layout`, if the slices along `axes` are made of long, dense runs."""
    kept = [axis for axis in range(x.ndim) if axis not in axes]
    x = x.transpose([*kept, *axes])
    shortest = _SHORTEST_RUN // x.itemsize
    if answer == "best" and x.itemsize > 1:
        shortest = max(shortest, min(_SHORTEST_SCORED_RUN, x.size // 2))
    if x.is_plain and (slices := x.merged(0, len(kept))):
        for inner in range(len(kept), x.ndim):
            runs, run = x.merged(len(kept), inner), x.merged(inner, x.ndim)
            if runs and run and run[1] == x.itemsize and run[0] >= shortest:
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

    Counts and positions are int64, and positions are in C order over `axes`. NaN is the best score.
    """
    x = inputs[0]
    if answer not in ("first", "best"):
        axes = sorted(axes, key=lambda axis: -abs(x.strides[axis]))
    kernel = Kernel(_write, (condition, x.dtype, len(inputs), answer))
    if layout := _layout(x, axes, answer) if plan.takes_shortcuts and x.size else None:
        plan.run(kernel, [*inputs, plan.writable(z)], layout, work=x.size * x.itemsize // 2)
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
    is_planned = search(plan, condition, inputs, z, axes, answer)
    reduction = any_of if answer == "ever" else none_of
    plan.reduce(reduction, [condition, *inputs], [z], inputs[0].shape, axes, when=not is_planned)

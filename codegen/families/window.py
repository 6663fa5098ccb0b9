"""The window family: reductions over the windows of images, and their gradients.

A recipe's function treats a window as `over_slices` treats a slice, with one round of reductions.
`length` is the number of its cells inside the image, and `position` is a cell's place in the
kernel. If the function gives values for each window, those are the results. If it gives one for
each cell, a cell of the result is the total over the windows that it is in.
"""

import math
import struct
from collections.abc import Callable, Sequence
from typing import Any

from ndforge.codegen.families.bands import Axis, axes_of, memory_order, table, written
from ndforge.codegen.families.window_tasks import launches
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import total
from ndforge.codegen.trace.values import Level, Value
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.dtypes import DType
from ndforge.reference.pool._windows import spatial_axes

_MOST_NOTES = 2
_LONGEST_INLINE = 100  # values in a function that the loops hold dozens of copies of


def setting(dtype: DType) -> Value:
    """A number that is the same for every window, and selects no kernel."""
    return Value("setting", dtype, level=Level.CONSTANT)


def over_windows(
    plan: Planner,
    function: Callable[..., Any],
    inputs: Sequence[View],
    results: Sequence[View],
    *,
    is_gradient: bool = False,
    length: int = 0,
    setting: float = 0,
    geometry: Arguments | None = None,
    when: bool = True,
) -> None:
    """Plan `function` over windows on 1 to 3 spatial axes, which the op's arguments describe.

    Inputs have a value for each cell, unless `PerSlice`, as the last of a gradient is. All arrays
    have elements of one size. `length`, unless 0, replaces the count of cells, and `geometry` any
    of the arguments. The kernel is built even if not `when`.
    """
    dtypes = [tuple([view.dtype for view in each]) for each in (inputs, results)]
    kernel = Kernel(_write, (function, *dtypes))
    if not (when and results[0].size):
        plan.link(kernel)
        return
    given = plan.arguments | (geometry or {})
    spatial = spatial_axes(given["data_format"])
    order = memory_order(inputs[0], spatial)
    views = [plan.readable(view.transpose(order)) for view in inputs]
    image, pooled = results[0].shape, inputs[-1].shape
    if not is_gradient:
        image, pooled = inputs[0].shape, results[0].shape
    start, shape = order.index(spatial[0]), views[0].shape
    outer, inner = math.prod(shape[:start]), math.prod(shape[start + len(spatial) :])

    axes = axes_of(image, pooled, given["kernel_size"], given)
    axes[1:1] = [Axis()] * (3 - len(axes))
    size = results[0].dtype.working.size
    (setting_bits,) = struct.unpack("q", struct.pack("d", setting))
    window_arrays = len(inputs) + len(results) - 1 + _MOST_NOTES * is_gradient
    with written(plan, [z.transpose(order) for z in results]) as targets:
        for each, work in launches(axes, outer, inner, size, is_gradient, plan.takes_shortcuts):
            rooms = (1 + is_gradient) * each.cell_room + window_arrays * each.window_room
            plan.run(
                kernel,
                [*views, *targets, table(plan, axes[: each.cut] + axes[each.cut + 1 :])],
                [outer, inner, length, setting_bits, *each, *axes[0], *axes[1], *axes[2]],
                work,
                workspace=each.table_room + each.tap_room + rooms,
            )


def _write(
    function: Callable[..., Any], dtypes: tuple[DType, ...], results: tuple[DType, ...]
) -> str:
    from ndforge.codegen.source.emit import walk
    from ndforge.codegen.source.program import trace
    from ndforge.codegen.source.templates import render

    inputs, outputs = trace(function, dtypes, results, is_map=False)
    result, place = outputs[0]
    arrays = [(value, at.dtype, at.per_slice) for value, at in inputs + outputs]
    if place.per_slice:
        passes = [_pass("each_window", arrays, range(len(inputs), len(arrays)))]
    else:
        # What the cells need to know of each window is noted first.
        by_window = {id(value) for value in walk([result]) if value.level is Level.SLICE}
        notes = [value for value in walk([result], by_window) if id(value) in by_window]
        if len(notes) > _MOST_NOTES or any(x.dtype.size != result.dtype.size for x in notes):
            raise TypeError(f"cells may use {_MOST_NOTES} values of a window, of their own width")
        arrays[-1] = total(result), place.dtype, False
        arrays += [(note, note.dtype, True) for note in notes]
        noted = range(len(inputs) + 1, len(arrays))
        passes = [
            _pass("each_window", arrays, noted),
            _pass("each_cell", arrays, [len(inputs)], noted),
        ]
    return render(
        "window.c.j2",
        title=f"{function.__name__}({', '.join(map(str, dtypes))}) over windows",
        dtype=place.dtype,
        input_count=len(inputs),
        result_count=len(outputs),
        is_gradient=len(passes) > 1,
        per_window=[per_window for _, _, per_window in arrays],
        passes=passes,
    )


def _pass(
    name: str,
    arrays: Sequence[tuple[Value, DType, bool]],
    targets: Sequence[int],
    notes: Sequence[int] = (),
) -> dict[str, Any]:
    """The C for the terms of a pass's reductions, for folding them, and for what follows."""
    from ndforge.codegen.source.emit import inline_function, literal, walk

    known = {
        id(x): k for k, (x, *_) in enumerate(arrays) if x.operation == "input" and k not in targets
    }
    known |= {id(arrays[k][0]): k for k in notes}
    results = [arrays[k][0] for k in targets]
    reductions = [value for value in walk(results, known) if value.operation == "reduce"]
    terms = [term for reduction in reductions for term in reduction.operands]
    if any(value.operation == "reduce" for value in walk(terms, known)):
        raise TypeError("a window has one round of reductions")
    first = {id(r): sum(len(s.operands) for s in reductions[:k]) for k, r in enumerate(reductions)}

    def function(part: str, roots: Sequence[Value]) -> dict[str, Any]:
        folded = [x for x in walk(roots, known) if x.operation == "result" and id(x) not in known]
        leaves, given = [], []
        for x in walk(roots, [*known, *map(id, folded)]):
            if id(x) in known:
                _, dtype, per_window = arrays[known[id(x)]]
                kind = "source" if per_window == bool(notes) else "local"
                given.append({"kind": kind, "index": known[id(x)], "dtype": dtype})
            elif x.operation in ("result", "length", "position", "setting"):
                index = x.operands and first[id(x.operands[0])] + x.detail
                given.append({"kind": x.operation, "index": index, "dtype": x.dtype})
            else:
                continue
            leaves.append(x)
        ends = _named("in", leaves), _named("out", roots)
        is_long = len(list(walk(roots, {*map(id, leaves)}))) > _LONGEST_INLINE
        text = inline_function(f"{name}_{part}", *ends, 1, outlines=is_long)
        return {"text": text, "inputs": given}

    a, b = ([Value("input", term.dtype, level=Level.ELEMENT) for term in terms] for _ in "ab")
    appended: list[Value] = []
    for reduction in reductions:
        own = slice(len(appended), len(appended) + len(reduction.operands))
        fold = reduction.detail.append or reduction.detail.combine
        appended += fold(tuple(a[own]), tuple(b[own]))
    identities = [number for reduction in reductions for number in reduction.detail.identity]
    return {
        "name": name,
        "state": [term.dtype for term in terms],
        "identities": list(map(literal, identities, [term.dtype for term in terms])),
        "term": function("term", terms),
        "append": inline_function(
            f"{name}_fold", _named("a", a) + _named("b", b), _named("out", appended), 1
        ),
        "finish": function("finish", results),
        "targets": [{"index": k, "dtype": arrays[k][1]} for k in targets],
    }


def _named(prefix: str, values: Sequence[Value]) -> list[tuple[Value, str]]:
    return [(value, f"{prefix}{k}") for k, value in enumerate(values)]

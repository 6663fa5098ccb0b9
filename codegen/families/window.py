"""The window family: reductions over the windows of images, and their gradients.

A recipe's function treats a window as `over_slices` treats a slice, with one round of reductions.
`length` is the number of its cells inside the image, and `position` is a cell's place in the
kernel. If the function gives a value for each window, that is the result. If it gives one for each
cell, a cell of the result is the total over the windows that it is in.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import total
from ndforge.codegen.trace.values import Level, Value
from ndforge.reference.core.dtypes import INT64, DType
from ndforge.reference.pool._windows import spatial_axes

_WIDEST_VECTOR = 64
_BAND_BYTES = 192 << 10
_LONGEST_ROW = 1 << 20
_MOST_NOTES = 2
_UNIT_AXIS = (1, 1, 1, 1, 1, 0, 1)


def over_windows(
    plan: Planner,
    function: Callable[..., Value],
    inputs: Sequence[View],
    result: View,
    *,
    is_gradient: bool = False,
    length: int = 0,
) -> None:
    """Plan `function` over the windows that the op's arguments describe, on 1 to 3 spatial axes.

    Inputs have a value for each cell, but for the last of a gradient. All have the result's dtype.
    `length`, unless 0, replaces the count of cells.
    """
    spatial = spatial_axes(plan.arguments["data_format"])
    order = _memory_order(inputs[0], spatial)
    views = [plan.readable(view.transpose(order)) for view in inputs]
    views.append(plan.writable(result.transpose(order)))
    image, pooled = result.shape, inputs[-1].shape
    if not is_gradient:
        image, pooled = inputs[0].shape, result.shape
    start, shape = order.index(spatial[0]), views[0].shape
    outer, inner = math.prod(shape[:start]), math.prod(shape[start + len(spatial) :])

    geometry = [plan.arguments[name] for name in ("kernel_size", "stride", "dilation", "padding")]
    axes = [
        (image[axis], pooled[axis], taps, stride, dilation, padding, math.gcd(stride, dilation))
        for axis, taps, stride, dilation, padding in zip(spatial, *geometry, strict=True)
    ]
    pixel_bytes = max(inner * result.dtype.working.size, _WIDEST_VECTOR)
    is_one_row = len(axes) > 1 and axes[0][:3] == (1, 1, 1) and not plan.arguments["padding"][0]
    if is_one_row and axes[-1][0] * pixel_bytes > _LONGEST_ROW:
        axes = axes[1:]  # so that bands cut up the only row
    axes[1:1] = [_UNIT_AXIS] * (3 - len(axes))
    band, cell_room, window_room = _bands(axes, outer, pixel_bytes, is_gradient)
    if pixel_bytes > _WIDEST_VECTOR:  # the image is used where it lies
        cell_room, window_room = 0, window_room * is_gradient
    most_taps = math.prod([min(taps, max(cells, windows)) for cells, windows, taps, *_ in axes])
    tap_room = _whole_lines(16 * most_taps)
    reaches = plan.scratch((sum([axis[0] + axis[1] for axis in axes]), 4), INT64)

    parameters = [outer, inner, band, length, tap_room, cell_room, window_room]
    rooms = len(inputs) * cell_room + (1 + _MOST_NOTES * is_gradient) * window_room
    plan.run(
        Kernel(_write, (function, tuple([view.dtype for view in views]))),
        [*views, reaches],
        parameters + [number for axis in axes for number in axis],
        work=2 * (math.prod(pooled) * most_taps + math.prod(image)),
        workspace=tap_room + rooms,
    )


def _memory_order(x: View, spatial: list[int]) -> list[int]:
    """Channels first or last: whichever x is in memory, or else as its axes are named."""
    channel = 1 if spatial[0] == 2 else x.ndim - 1
    first, last = [0, channel, *spatial], [0, *spatial, channel]
    named, other = (first, last) if channel == 1 else (last, first)
    return other if not x.is_dense and x.transpose(other).is_dense else named


def _whole_lines(size: int) -> int:
    return -(-size // 64) * 64


def _bands(
    axes: Sequence[tuple[int, ...]], outer: int, pixel_bytes: int, is_gradient: bool
) -> tuple[int, int, int]:
    """The rows of the result in one task, and the most bytes of cells and of windows it needs."""
    (cells, windows, taps, stride, dilation, *_), middle, last = axes
    cell_row, window_row = (middle[k] * last[k] * pixel_bytes for k in (0, 1))
    halo = (taps - 1) * dilation
    # Neighbouring bands both work on the halo, so it should be a small part of each.
    rows = max(_BAND_BYTES // max(cell_row * (1 + is_gradient), 1), 6 * halo, 1)
    if outer < 8:
        rows = min(rows, max(cells * outer // 8, 2 * halo, 1))
    size, most = (cells, rows) if is_gradient else (windows, max(rows // stride, 1))
    band = max(-(-size // max(round(size / most), 1)), 1)
    if is_gradient:
        cell_rows, window_rows = band + 2 * halo, (band + halo) // stride + 1
    else:
        cell_rows, window_rows = (band - 1) * stride + halo + 1, band
    return (
        band,
        _whole_lines(min(cell_rows, cells) * cell_row),
        _whole_lines(min(window_rows, windows) * window_row),
    )


def _write(function: Callable[..., Value], dtypes: tuple[DType, ...]) -> str:
    from ndforge.codegen.source.emit import walk
    from ndforge.codegen.source.program import trace
    from ndforge.codegen.source.templates import render

    inputs, outputs = trace(function, dtypes[:-1], dtypes[-1:], is_map=False)
    ((result, place),) = outputs
    arrays = [(value, at.dtype, at.per_slice) for value, at in inputs + outputs]
    if place.per_slice:
        passes = [_pass("each_window", arrays, [len(inputs)])]
    else:
        # What the cells need to know of each window is noted first.
        by_window = {id(value) for value in walk([result]) if value.level is Level.SLICE}
        notes = [value for value in walk([result], by_window) if id(value) in by_window]
        if len(notes) > _MOST_NOTES or any(x.dtype.size != result.dtype.size for x in notes):
            raise TypeError(f"cells may use {_MOST_NOTES} values of a window, of their own width")
        arrays[-1] = total(result), place.dtype, False
        arrays += [(note, note.dtype, True) for note in notes]
        noted = range(len(dtypes), len(arrays))
        passes = [
            _pass("each_window", arrays, noted),
            _pass("each_cell", arrays, [len(inputs)], noted),
        ]
    return render(
        "window.c.j2",
        title=f"{function.__name__}({', '.join(map(str, dtypes[:-1]))}) over windows",
        dtype=place.dtype,
        input_count=len(inputs),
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
            elif x.operation in ("result", "length", "position"):
                index = x.operands and first[id(x.operands[0])] + x.detail
                given.append({"kind": x.operation, "index": index, "dtype": x.dtype})
            else:
                continue
            leaves.append(x)
        text = inline_function(f"{name}_{part}", _named("in", leaves), _named("out", roots), 1)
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

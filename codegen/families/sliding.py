"""The sliding family: maps in which an element also needs sums over its neighbours on one axis."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Level, Value
from ndforge.reference.core.dtypes import INT64, DType

_TILE = 2048
_COLUMNS = 64
_GROUP = 64  # four of the widest vectors
_MOST_BUFFERS = 3
_LONGEST_RUN = 8  # the widest radius that is summed term by term
_DOUBLING_BUFFERS = 3
_RADII_IN_PIECE = 64  # so that its halo is a small part of it


def nearby(term: Value) -> Value:
    """The sum of the terms within the radius of each element, its own included."""
    return Value("nearby", term.dtype, term)


def slide(
    plan: Planner,
    function: Callable[..., Value],
    arrays: Sequence[View],
    scalars: Sequence[View],
    result: View,
    *,
    axis: int,
    radius: int,
    shortcuts: tuple[float, ...] = (),
) -> None:
    """result = function(*arrays, *scalars), which may use `nearby` along `axis`.

    The function is also traced with each of `shortcuts` as its last scalar, as a Python float.
    The kernel takes that form whenever the scalar has that value.
    """
    strides = arrays[0].strides
    order = sorted(range(result.ndim), key=lambda a: -abs(strides[a]))
    if arrays[0].is_dense:
        order.sort()
    views = [plan.readable(view.transpose(order)) for view in arrays]
    views.append(plan.writable(result.transpose(order)))
    shape, axis = views[0].shape, order.index(axis)
    outer, n, inner = math.prod(shape[:axis]), shape[axis], math.prod(shape[axis + 1 :])
    if not result.size:
        outer, n, inner = 0, 1, 1

    # A tile is some whole lines of n * inner elements, or some rows and columns of one.
    columns = inner if n * inner <= 2 * _TILE else min(inner, max(_TILE // n & -_COLUMNS, _COLUMNS))
    lines = max(min(_TILE // (n * inner), outer), 1)
    radius = min(radius, n - 1)
    rows = max(_TILE // columns, _RADII_IN_PIECE * radius, 1)
    rows = n if n <= 2 * rows else -(-n // (n // rows))
    with_halo = min(rows + 2 * _MOST_BUFFERS * radius, n)
    room = -(-(lines * with_halo + 2 * radius) * columns // _GROUP) * _GROUP + _GROUP
    channels, is_wide = plan.scratch((room,), INT64), radius > _LONGEST_RUN
    room_bytes = room * result.dtype.working.size
    plan.run(
        Kernel(_write, (function, len(arrays), len(scalars), result.dtype, shortcuts)),
        [*views, *map(plan.readable, scalars), channels],
        [outer, n, inner, radius, lines, rows, columns, room_bytes],
        work=result.size * (16 + 2 * radius),
        workspace=room_bytes * (len(views) + _MOST_BUFFERS + _DOUBLING_BUFFERS * is_wide),
    )


def _write(
    function: Callable[..., Value],
    array_count: int,
    scalar_count: int,
    dtype: DType,
    shortcuts: tuple[float, ...],
) -> str:
    from ndforge.codegen.source.templates import render

    inputs = [
        Value("input", dtype.working, detail=k, level=Level.ELEMENT)
        for k in range(array_count + scalar_count)
    ]
    forms = []
    for k, last in enumerate([*shortcuts, inputs[-1]]):
        stages = _stages(f"form{k}", function(*inputs[:-1], last), array_count)
        forms.append({"name": f"form{k}", "stages": stages})
    return render(
        "sliding.c.j2",
        title=f"{function.__name__}({dtype}), sliding along an axis",
        dtype=dtype,
        array_count=array_count,
        scalar_count=scalar_count,
        shortcuts=shortcuts,
        forms=forms,
        buffer_count=_MOST_BUFFERS,
        longest_run=_LONGEST_RUN,
    )


def _stages(name: str, result: Value, array_count: int) -> list[dict[str, Any]]:
    """One pass over a tile for the terms of each sum, and one for the result."""
    from ndforge.codegen.source.emit import inline_function, walk

    roots = [x.operands[0] for x in walk([result]) if x.operation == "nearby"] + [result]
    buffers = {id(term): k for k, term in enumerate(roots[:-1])}
    computed: dict[int, int] = {}
    writes = [[root] for root in roots]
    reads: list[list[tuple[Value, str, int]]] = []
    leaves = [id(x) for x in walk([result]) if x.operation in ("input", "nearby")]
    for stage, root in enumerate(roots):
        reads.append([])
        for x in list(walk([root], [*leaves, *computed])):
            if x.operation == "input":
                kind = "array" if x.detail < array_count else "scalar"
                reads[-1].append((x, kind, x.detail))
            elif x.operation == "nearby":
                reads[-1].append((x, "sum", buffers[id(x.operands[0])]))
            elif id(x) in computed:  # it waits in a buffer, and is not computed again
                if id(x) not in buffers:
                    buffers[id(x)] = len(buffers)
                    writes[computed[id(x)]].append(x)
                reads[-1].append((x, "buffer", buffers[id(x)]))
            elif x.level is Level.ELEMENT and x.dtype is result.dtype:
                computed[id(x)] = stage
    if any(sum(kind == "sum" for _, kind, _ in read) > 1 for read in reads):
        raise TypeError("a pass may read one sum")
    if len(buffers) > _MOST_BUFFERS:
        raise TypeError(f"{_MOST_BUFFERS} values may wait between passes; got {len(buffers)}")

    stages = []
    for stage, (read, written) in enumerate(zip(reads, writes, strict=True)):
        ways = 4 if len(list(walk(written, [id(x) for x, *_ in read]))) < 60 else 2
        inputs = [(x, f"{kind}{k}") for x, kind, k in read]
        outputs = [(z, f"out{k}") for k, z in enumerate(written)]
        stages.append(
            {
                "name": f"{name}_stage{stage}",
                "ways": ways,
                "reads": [(kind, k) for _, kind, k in read],
                "writes": [buffers.get(id(z)) for z in written],
                "arguments": [label for _, label in inputs + outputs],
                "body": inline_function(f"{name}_stage{stage}_body", inputs, outputs, ways),
            }
        )
    return stages

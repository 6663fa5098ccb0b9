"""The scan family: each result folds the elements up to its own, along some axes."""

import math
from collections.abc import Callable, Sequence

from ndforge.codegen.families.folds import Fold, element, fold_context
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View, dense_strides
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.values import Value, constant
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.operand import Shape


def _write(fold: Fold, source: DType, target: DType) -> str:
    from ndforge.codegen.source.templates import render

    return render("scan.c.j2", **fold_context(fold, source, target))


def filled_with(number: float, dtype: DType) -> Value:
    return constant(number, dtype.working)


def unflattened(view: View, shape: Shape) -> View:
    """A view of `shape` as it is, or a vector laid over `shape` in C order."""
    return (
        view if view.shape == shape else view.restride(shape, dense_strides(shape, view.strides[0]))
    )


def _as_lanes(view: View, start: int, stop: int, pack: Callable[[View], View]) -> View:
    """As (lanes, steps, columns), packed unless the innermost of them already has no gaps."""
    lanes, steps = view.merged(0, start), view.merged(start, stop)
    if lanes and steps and (columns := view.merged(stop, view.ndim)):
        _, stride = columns if columns[0] > 1 else steps
        if view.is_plain and stride == view.itemsize:
            shape, strides = zip(lanes, steps, columns, strict=True)
            return view.restride(shape, strides)
    packed, sizes = pack(view), view.shape
    shape = math.prod(sizes[:start]), math.prod(sizes[start:stop]), math.prod(sizes[stop:])
    return packed.restride(shape, dense_strides(shape, packed.itemsize))


def _steps(view: View, first: int, count: int, reverse: bool) -> View:
    (lanes, length, columns), (lane, step, column) = view.shape, view.strides
    start, direction = (length - 1 - first, -1) if reverse else (first, 1)
    return view.restride((lanes, count, columns), (lane, direction * step, column), start * step)


def lanes_of(plan: Planner, inputs: Sequence[View], z: View, axes: Sequence[int]) -> list[View]:
    """The inputs and z as (lanes, steps, columns), in the memory order of the first input."""
    x = inputs[0]
    # Axes that lie closer together in memory than those scanned become columns.
    kept = sorted(set(range(x.ndim)).difference(axes), key=lambda axis: -abs(x.strides[axis]))
    step = min([abs(x.strides[axis]) for axis in axes if x.shape[axis] > 1], default=0)
    start = sum([abs(x.strides[axis]) >= step for axis in kept])
    order, stop = [*kept[:start], *axes, *kept[start:]], start + len(axes)
    laid = [_as_lanes(view.transpose(order), start, stop, plan.readable) for view in inputs]
    return [*laid, _as_lanes(z.transpose(order), start, stop, plan.writable)]


def scan(
    plan: Planner,
    fold: Fold,
    x: View,
    z: View,
    axes: Sequence[int],
    *,
    exclusive: bool = False,
    reverse: bool = False,
) -> None:
    """z = the running fold of x, in C order over `axes`. The fold's dtype must be its widest."""
    if not x.stored.is_float and x.dtype.is_integer and x.stored.size < x.dtype.size:
        x = x.seen_as(x.stored)  # the kernel widens it
    x, z = lanes_of(plan, [x], z, axes)
    scan_lanes(plan, fold, x, z, exclusive, reverse)


def scan_lanes(plan: Planner, fold: Fold, x: View, z: View, exclusive: bool, reverse: bool) -> None:
    """As `scan`, for views from `lanes_of`."""
    skipped = 1 if exclusive and z.size else 0
    if exclusive:
        plan.map(filled_with, [fold.identity, z.dtype], [_steps(z, 0, skipped, reverse)])
    length = x.shape[1] - skipped
    x, z = _steps(x, 0, length, reverse), _steps(z, skipped, length, reverse)
    kernel = Kernel(_write, (fold, x.dtype, z.dtype))
    plan.run(kernel, [x, z], [*x.shape, *x.strides[:2], *z.strides[:2]], work=4 * x.size)


Link = Callable[..., tuple[Value, Value]]


def _write_chain(link: Link, state: DType, sources: tuple[DType, ...], target: DType) -> str:
    from ndforge.codegen.source.emit import inline_function, widest
    from ndforge.codegen.source.templates import render

    carried, inputs = element(state), [element(dtype) for dtype in sources]
    passed, z = link(carried, *(cast(x, state) for x in inputs))
    named = [(carried, "carried"), *((x, f"x{k}") for k, x in enumerate(inputs))]
    z = cast(z, target)
    body = inline_function("body", named, [(passed, "passed"), (z, "z")], 1)
    context = {"state": state, "sources": sources, "target": target, "body": body}
    return render("chain.c.j2", name=link.__name__, widest=widest([passed, z]), **context)


def chain(
    plan: Planner, link: Link, state: DType, inputs: Sequence[View], z: View, reverse: bool
) -> None:
    """`carried, z = link(carried, *inputs)` at each step, from 0, for views from `lanes_of`."""
    views = [_steps(view, 0, view.shape[1], reverse) for view in (*inputs, z)]
    kernel = Kernel(_write_chain, (link, state, tuple(x.dtype for x in inputs), z.dtype))
    strides = [stride for view in views for stride in view.strides[:2]]
    plan.run(kernel, views, [*views[0].shape, *strides], work=8 * z.size)

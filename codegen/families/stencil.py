"""The stencil family: folds over the windows of images, with a weight for each tap and channel.

Images are laid out as the op's `data_format` says, and weights are [rows, columns, *channels].
Kernels exist in the working dtypes alone, and other arrays are converted.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ndforge.codegen.families.bands import (
    FEWEST_TASKS,
    Axis,
    axes_of,
    bands,
    memory_order,
    table,
    written,
)
from ndforge.codegen.families.folds import element, plus
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner, copy
from ndforge.codegen.plan.recipe import sum_into
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Value, fma
from ndforge.reference.core.dtypes import DType
from ndforge.reference.pool._windows import spatial_axes

# In bytes of each pixel.
_WIDEST_BLOCK = 128
_NARROWEST_SLAB = 64
_WIDEST_SLAB = 4096

_SMALL_IMAGE = 64 << 10  # bytes of interleaved planes
_ROW_BAND = 16 << 10  # bytes, which stay in the first cache while tiles go down them
_FEWEST_ROWS = 16
_TILE_ROWS = 4
_WALKED_TAPS, _WALKED_ROW = 3, 48


class Stencil(NamedTuple):
    step: Callable[[Value, Value, Value], Value]
    """Takes the result so far, a cell and its weight."""
    merge: Callable[[Value, Value], Value]
    """Joins two partial results."""
    identity: float


def add_product(so_far: Value, x: Value, w: Value) -> Value:
    return fma(x, w, so_far)


WEIGHTED_SUM = Stencil(add_product, plus, 0)


def stencil(plan: Planner, fold: Stencil, x: View, w: View, bias: View | None, z: View) -> None:
    """z = the fold of each window of x, starting from its channel's `bias`."""
    if bias is None:
        bias = plan.constant(np.full(math.prod(w.shape[2:]), fold.identity, x.dtype.working.numpy))
    _run(plan, fold, x, w, bias, z, None)


def stencil_gradients(
    plan: Planner, x: View, w: View, grad: View, grad_x: View, grad_w: View
) -> None:
    """Those of a WEIGHTED_SUM."""
    _run(plan, WEIGHTED_SUM, grad, w, x, grad_x, grad_w)


class _Tasks(NamedTuple):
    """As in the template's `geometry`. Rooms are in bytes."""

    band: int
    slab: int
    """The planes in a task, or 0 for vectors along the rows."""
    tap_room: int
    source_room: int = 0
    target_room: int = 0


def _suits_rows(axes: list[Axis], outer: int, inner: int, size: int) -> bool:
    """Interleaving is slow for a few channels side by side, and a few planes leave lanes idle.

    For any number of planes, it costs more than walks down long rows do.
    """
    rows, columns = axes
    middle = columns.cells - (columns.taps - 1) * columns.dilation
    is_narrow = inner * size < _NARROWEST_SLAB if inner > 1 else 2 * outer * size <= _NARROWEST_SLAB
    is_walked = rows.taps == columns.taps == _WALKED_TAPS and rows.stride == rows.dilation == 1
    is_walked &= inner == 1 and middle >= _WALKED_ROW and rows.windows >= _FEWEST_ROWS
    is_long = middle * inner * size >= _WIDEST_BLOCK
    return (is_narrow or is_walked) and columns.stride == 1 and is_long


def _by_rows(axes: list[Axis], inner: int, size: int) -> _Tasks:
    rows, columns = axes
    most = max(_ROW_BAND // (columns.windows * inner * size), _FEWEST_ROWS)
    band = -(-rows.windows // max(rows.windows // most, 1))
    tap_room = (rows.taps * columns.taps + 1) * inner * _WIDEST_BLOCK
    return _Tasks(max(band + -band % _TILE_ROWS, 1), 0, tap_room)


def _by_slabs(axes: list[Axis], outer: int, inner: int, size: int, is_gradient: bool) -> _Tasks:
    """Planes that may not fill a block get rooms in which to be interleaved."""
    rows, columns = axes
    slab, pixel, is_mixed = _WIDEST_SLAB, inner * size, inner * size < _WIDEST_BLOCK
    most = outer * pixel // FEWEST_TASKS
    if is_mixed:
        most = min(most, _SMALL_IMAGE // max(rows.cells * columns.cells, 1))
    while slab > max(most, _NARROWEST_SLAB if is_mixed else _WIDEST_SLAB // 4):
        slab //= 2
    slabs = outer * pixel // slab if is_mixed else outer * max(pixel // slab, 1)
    pixel = slab if is_mixed else min(slab, pixel)
    band, *rooms = bands(axes, slabs, pixel, is_gradient)
    widening = max(_WIDEST_BLOCK // pixel, 1) * is_mixed
    tap_room = (rows.taps * columns.taps + 1) * -(-2 * pixel // _WIDEST_BLOCK) * _WIDEST_BLOCK
    source_room, target_room = reversed(rooms) if is_gradient else rooms
    return _Tasks(band, slab // size, tap_room, source_room * widening, target_room * widening)


def _run(
    plan: Planner,
    fold: Stencil,
    source: View,
    w: View,
    extra: View,
    result: View,
    grad_w: View | None,
) -> None:
    """`extra` is the bias, or for a gradient, the image."""
    is_gradient, dtype = grad_w is not None, result.dtype.working
    order = memory_order(source, spatial_axes(plan.arguments["data_format"]))
    inputs = source.transpose(order), w, extra.transpose(order) if is_gradient else extra
    views = [plan.readable(view.seen_as(dtype)) for view in inputs]
    count, channels = source.shape[0], math.prod(w.shape[2:])
    is_last = plan.arguments["data_format"][order[-1]] == "C"
    outer, inner = (count, channels) if is_last and channels else (count * channels, 1)

    image, pooled = (result, source) if is_gradient else (source, result)
    axes = axes_of(image.shape, pooled.shape, w.shape[:2], plan.arguments)
    if not is_gradient and _suits_rows(axes, outer, inner, dtype.size):
        tasks = _by_rows(axes, inner, dtype.size)
    else:
        if axes[0].is_unit:
            axes.reverse()  # so that bands cut up the only row
        tasks = _by_slabs(axes, outer, inner, dtype.size, is_gradient)

    # Each band of each image has its own part of the weights' gradient.
    by_band = (-(-axes[0].cells // tasks.band), *w.shape[:2], count, *w.shape[2:])
    parts = [plan.scratch(by_band, dtype)] if is_gradient else []
    rooms = tasks.tap_room + tasks.source_room + tasks.target_room
    with written(plan, [result.transpose(order).seen_as(dtype)]) as targets:
        plan.run(
            Kernel(_write, (*fold, dtype, is_gradient)),
            [*views, *targets, table(plan, axes), *parts],
            [outer, inner, channels, *tasks, *axes[0], *axes[1]],
            work=(1 + is_gradient) * (pooled.size * w.shape[0] * w.shape[1] + image.size),
            workspace=rooms + is_gradient * (2 * tasks.tap_room + tasks.target_room),
        )
    if grad_w is not None:
        spread = grad_w.expand(grad_w.ndim + 2).transpose([0, 2, 3, 1, *range(4, len(by_band))])
        sum_into(plan, copy, parts, spread.seen_as(dtype), by_band)


def _write(
    step: Callable[..., Value],
    merge: Callable[..., Value],
    identity: float,
    dtype: DType,
    is_gradient: bool,
) -> str:
    from ndforge.codegen.source.emit import inline_function, literal
    from ndforge.codegen.source.templates import render

    def traced(name: str, function: Callable[..., Value], names: str) -> str:
        inputs = [(element(dtype), label) for label in names.split()]
        return inline_function(name, inputs, [(function(*[x for x, _ in inputs]), "z")], 1)

    return render(
        "stencil.c.j2",
        title=f"{step.__name__}({dtype}) over a stencil" + ", and its gradients" * is_gradient,
        dtype=dtype,
        is_gradient=is_gradient,
        identity=literal(identity, dtype),
        step=traced("step", step, "so_far x w"),
        merge=traced("merge", merge, "a b"),
    )

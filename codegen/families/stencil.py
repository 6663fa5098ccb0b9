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
_WIDEST_SLAB = 1024

_SMALL_IMAGE = 16 << 10  # bytes of interleaved planes that stay in the first cache


class Stencil(NamedTuple):
    step: Callable[[Value, Value, Value], Value]
    """Takes the result so far, a cell and its weight."""
    merge: Callable[[Value, Value], Value]
    """Joins two partial results, or the whole and the bias."""
    identity: float


def add_product(so_far: Value, x: Value, w: Value) -> Value:
    return fma(x, w, so_far)


WEIGHTED_SUM = Stencil(add_product, plus, 0)


def stencil(plan: Planner, fold: Stencil, x: View, w: View, bias: View | None, z: View) -> None:
    """z = the fold of each window of x, merged with its channel's `bias`."""
    if bias is None:
        bias = plan.constant(np.full(math.prod(w.shape[2:]), fold.identity, x.dtype.working.numpy))
    _run(plan, fold, x, w, bias, z, None)


def stencil_gradients(
    plan: Planner, x: View, w: View, grad: View, grad_x: View, grad_w: View
) -> None:
    """Those of a WEIGHTED_SUM."""
    _run(plan, WEIGHTED_SUM, grad, w, x, grad_x, grad_w)


def _slab(outer: int, inner: int, area: int, size: int) -> tuple[int, int]:
    """The planes in one task, and about how many such slabs there are."""
    width = _WIDEST_SLAB
    is_mixed = inner * size < _WIDEST_BLOCK
    while width > _NARROWEST_SLAB and is_mixed:
        if area * width <= _SMALL_IMAGE and outer * inner * size >= FEWEST_TASKS * width:
            break
        width //= 2
    if is_mixed:
        return width // size, outer * inner * size // width
    return width // size, outer * max(inner * size // width, 1)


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
    image, pooled = (result, source) if is_gradient else (source, result)
    axes = axes_of(image.shape, pooled.shape, w.shape[:2], plan.arguments)
    if axes[0].is_unit:
        axes.reverse()  # so that bands cut up the only row
    order = memory_order(source, spatial_axes(plan.arguments["data_format"]))
    inputs = source.transpose(order), w, extra.transpose(order) if is_gradient else extra
    views = [plan.readable(view.seen_as(dtype)) for view in inputs]

    count, channels, taps = source.shape[0], math.prod(w.shape[2:]), w.shape[0] * w.shape[1]
    is_last = plan.arguments["data_format"][order[-1]] == "C"
    outer, inner = (count, channels) if is_last else (count * channels, 1)
    slab, slabs = _slab(outer, inner, axes[0].cells * axes[1].cells, dtype.size)
    is_mixed = inner * dtype.size < _WIDEST_BLOCK
    pixel_bytes = (slab if is_mixed else min(slab, inner)) * dtype.size
    band, *sizes = bands(axes, slabs, pixel_bytes, is_gradient)
    widening = max(_WIDEST_BLOCK // pixel_bytes, 1) * is_mixed
    source_room, target_room = [room * widening for room in sizes[:: -1 if is_gradient else 1]]
    tap_room = (taps + 1) * -(-2 * pixel_bytes // _WIDEST_BLOCK) * _WIDEST_BLOCK

    # Each band of each image has its own part of the weights' gradient.
    by_band = (-(-axes[0].cells // band), *w.shape[:2], count, *w.shape[2:])
    parts = [plan.scratch(by_band, dtype)] if is_gradient else []
    parameters = [outer, inner, channels, band, slab, tap_room, source_room, target_room]
    rooms = (1 + 2 * is_gradient) * tap_room + source_room + (1 + is_gradient) * target_room
    with written(plan, [result.transpose(order).seen_as(dtype)]) as targets:
        plan.run(
            Kernel(_write, (*fold, dtype, is_gradient)),
            [*views, *targets, table(plan, axes), *parts],
            parameters + [number for axis in axes for number in axis],
            work=(1 + is_gradient) * (pooled.size * taps + image.size),
            workspace=rooms,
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

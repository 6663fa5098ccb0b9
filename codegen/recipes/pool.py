"""Recipes for reference/pool."""

import math

import numpy as np

from ndforge.codegen.families.window import over_windows, setting
from ndforge.codegen.maths.floats import rounder
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View, dense_strides
from ndforge.codegen.recipes.reduce.totals import reduce_mean
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.slices import (
    PerSlice,
    Reducer,
    State,
    Uniform,
    largest,
    length,
    lowest,
    position,
    reduce,
    spread,
    total,
)
from ndforge.codegen.trace.values import Value, constant, fma, is_nan, larger, signed, where
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64, INT32, INT64
from ndforge.reference.pool._windows import spatial_axes


def peak(x: Value) -> Value:
    if not x.dtype.is_float:
        return largest(x)
    # A sum of magnitudes is NaN only if a cell is, and costs less than a test of each.
    probe = total(abs(x))
    return where(is_nan(probe), probe, largest(x, keeps_nan=False))


def _earlier_unless_beaten(a: State, b: State) -> State:
    """A NaN beats any number. Cells come in order."""
    wins = ~(b[0] <= a[0]) & (a[0] == a[0])
    return where(wins, b[0], a[0]), where(wins, b[1], a[1])


def _winner(x: Value) -> State:
    """Its value and its tap, which is -1 in a window with no cells."""
    best = Reducer((lowest(x.dtype), -1), _earlier_unless_beaten)
    return reduce(best, x, position(signed(x.dtype)))


def to_the_winner(x: Value, grad: PerSlice) -> Value:
    _, tap = _winner(x)
    return where(position(tap.dtype) == tap, grad, 0)


def mean(x: Value) -> Value:
    return total(x) / length(x.dtype)


def equal_shares(grad: PerSlice) -> Value:
    return spread(grad / length(grad.dtype))


def _fixed_divisor(plan: Planner) -> int:
    """Or 0, where it is the number of cells."""
    given = plan.arguments
    whole: int = math.prod(given["kernel_size"]) * given["count_include_pad"]
    return given["divisor_override"] or whole


def _has_whole_planes(plan: Planner, x: View, z: View) -> bool:
    given = plan.arguments
    if given["data_format"][1] != "C" or any(given["padding"]) or max(given["dilation"]) > 1:
        return False
    return x.is_dense and x.shape[2:] == given["kernel_size"] and max(z.shape[2:]) == 1


@recipe
def maxpool2d(plan: Planner, x: View, z: View) -> None:
    over_windows(plan, peak, [x], [z])


@recipe
def maxpool2d_bp(plan: Planner, x: View, grad: View, grad_x: View) -> None:
    over_windows(plan, to_the_winner, [x, grad], [grad_x], is_gradient=True)


@recipe
def avgpool2d(plan: Planner, x: View, z: View) -> None:
    """A reduction saves interleaving the planes, where each is one window."""
    is_global = _has_whole_planes(plan, x, z) and not plan.arguments["divisor_override"]
    axes = spatial_axes(plan.arguments["data_format"])
    plan.reduce(reduce_mean.function, [x], [z], x.shape, axes, when=is_global)
    over_windows(plan, mean, [x], [z], length=_fixed_divisor(plan), when=not is_global)


@recipe
def avgpool2d_bp(plan: Planner, grad: View, grad_x: View) -> None:
    over_windows(
        plan, equal_shares, [grad], [grad_x], is_gradient=True, length=_fixed_divisor(plan)
    )


maxpool3dnew, maxpool3dnew_bp = maxpool2d, maxpool2d_bp
avgpool3dnew, avgpool3dnew_bp = avgpool2d, avgpool2d_bp


def peak_and_tap(x: Value) -> tuple[Value, Value]:
    """The setting is the lowest value of x's dtype before it was widened."""
    value, tap = _winner(x)
    return larger(setting(x.dtype), value), tap


def cell_of_tap(
    tap: Value, corner: Value, plane: Value, across: Uniform, wrap: Uniform, per_column: Uniform
) -> Value:
    """Each tap is a step `across`, and each row adds `wrap`. Floats do the division."""
    shift = constant(rounder(per_column.dtype), per_column.dtype)
    rounded = fma(cast(tap, shift.dtype) + 0.5, per_column, -0.5) + shift
    row = (rounded.bits() - shift.bits()).view(corner.dtype)
    return where(tap < 0, -1, corner + plane + cast(tap, row.dtype) * across + row * wrap)


@recipe
def max_pool_with_argmax(plan: Planner, x: View, z: View, indices: View) -> None:
    given = plan.arguments
    dtype = INT32 if x.dtype.is_integer and x.dtype.size < 4 else x.dtype.working
    taps = plan.scratch(z.shape, signed(dtype))
    results = [z.seen_as(dtype), taps]
    over_windows(plan, peak_and_tap, [x.seen_as(dtype)], results, setting=lowest(x.dtype))

    # The index of each window's first tap is a sum over the axes.
    spatial, steps = spatial_axes(given["data_format"]), dense_strides(x.shape, 1)
    starts = [np.arange(size) for size in z.shape[1:]]
    for axis, stride, before in zip(spatial, given["stride"], given["padding"], strict=True):
        starts[axis - 1] = starts[axis - 1] * stride - before
    first, second, third = (start * step for start, step in zip(starts, steps[1:], strict=True))
    down, across = (gap * steps[axis] for axis, gap in zip(spatial, given["dilation"], strict=True))
    rows, columns = given["kernel_size"]
    tables = second[:, None] + third, first[:, None, None], across, down - columns * across
    is_small = math.prod(x.shape[1:]) <= INT32.highest and rows * columns < 1 << 20
    for counter, real, when in ((INT32, FLOAT32, is_small), (INT64, FLOAT64, not is_small)):
        # Sums wrap, so only the index itself need fit.
        parts = [np.array(table if when else 0).astype(counter.numpy) for table in tables]
        parts.append(np.array(1 / columns, real.numpy))
        plan.map(cell_of_tap, [taps, *map(plan.constant, parts)], [indices], when=when)

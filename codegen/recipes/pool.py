"""Recipes for reference/pool."""

import math

from ndforge.codegen.families.window import over_windows
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.reduce.extremes import first_largest
from ndforge.codegen.trace.slices import PerSlice, largest, length, position, spread, total
from ndforge.codegen.trace.values import Value, is_nan, signed, where


def peak(x: Value) -> Value:
    if not x.dtype.is_float:
        return largest(x)
    # A sum of magnitudes is NaN only if a cell is, and costs less than a test of each.
    probe = total(abs(x))
    return where(is_nan(probe), probe, largest(x, keeps_nan=False))


def to_the_winner(x: Value, grad: PerSlice) -> Value:
    counter = signed(x.dtype)
    return where(position(counter) == first_largest(x, counter), grad, 0)


def mean(x: Value) -> Value:
    return total(x) / length(x.dtype)


def equal_shares(grad: PerSlice) -> Value:
    return spread(grad / length(grad.dtype))


def _fixed_divisor(plan: Planner) -> int:
    """Or 0, where it is the number of cells."""
    given = plan.arguments
    whole: int = math.prod(given["kernel_size"]) * given["count_include_pad"]
    return given["divisor_override"] or whole


@recipe
def maxpool2d(plan: Planner, x: View, z: View) -> None:
    over_windows(plan, peak, [x], [z])


@recipe
def maxpool2d_bp(plan: Planner, x: View, grad: View, grad_x: View) -> None:
    over_windows(plan, to_the_winner, [x, grad], [grad_x], is_gradient=True)


@recipe
def avgpool2d(plan: Planner, x: View, z: View) -> None:
    over_windows(plan, mean, [x], [z], length=_fixed_divisor(plan))


@recipe
def avgpool2d_bp(plan: Planner, grad: View, grad_x: View) -> None:
    over_windows(
        plan, equal_shares, [grad], [grad_x], is_gradient=True, length=_fixed_divisor(plan)
    )

"""Norms of windows. Cells count in units of their window's largest, which a first pass finds."""

import math
from collections.abc import Callable

from ndforge.codegen.families.window import over_windows, setting
from ndforge.codegen.maths.powers import power
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import PerSlice, fold, total
from ndforge.codegen.trace.values import Value, larger, smaller, sqrt, where
from ndforge.reference.core.operand import Shape


def largest_size(x: Value) -> Value:
    """Kept finite and above 0, so that it can divide."""
    peak = fold(abs(x), larger, 0)
    largest_float = math.ldexp(1 - 2.0**-x.dtype.precision, x.dtype.max_exponent)
    return where(peak > 0, smaller(peak, largest_float), 1)


def taxicab_norm(x: Value) -> Value:
    return total(abs(x))


def taxicab_shares(x: Value, grad: PerSlice) -> Value:
    return where(x == 0, 0, where(x < 0, -grad, grad))


def euclidean_norm(x: Value, unit: PerSlice) -> Value:
    ratio = x / unit
    return sqrt(total(ratio * ratio)) * unit


def euclidean_shares(x: Value, unit: PerSlice, grad: PerSlice) -> Value:
    ratio = x / unit
    return where(x == 0, 0, ratio * (grad / sqrt(total(ratio * ratio))))


def p_norm(x: Value, unit: PerSlice) -> Value:
    p = setting(x.dtype)
    return power(total(power(abs(x) / unit, p)), 1 / p) * unit


def p_shares(x: Value, unit: PerSlice, grad: PerSlice) -> Value:
    p, ratio = setting(x.dtype), abs(x) / unit
    share = power(ratio, p - 1) * (grad * power(total(power(ratio, p)), 1 / p - 1))
    return where(x == 0, 0, where(x < 0, -share, share))


_NORMS: dict[float, Callable[..., Value]] = {1: taxicab_norm, 2: euclidean_norm}
_SHARES: dict[float, Callable[..., Value]] = {1: taxicab_shares, 2: euclidean_shares}


def _with_units(plan: Planner, x: View, pooled: Shape, p: float) -> list[View]:
    x = x.seen_as(x.dtype.working)
    if p == 1:  # nothing is raised, so nothing overflows before the norm does
        return [x]
    units = plan.scratch(pooled, x.dtype)
    over_windows(plan, largest_size, [x], [units])
    return [x, units]


@recipe
def pnormpool2d(plan: Planner, x: View, p: float, z: View) -> None:
    function = _NORMS.get(p, p_norm)
    inputs = _with_units(plan, x, z.shape, p)
    over_windows(plan, function, inputs, [z.seen_as(z.dtype.working)], setting=p)


@recipe
def pnormpool2d_bp(plan: Planner, x: View, grad: View, p: float, grad_x: View) -> None:
    function, dtype = _SHARES.get(p, p_shares), x.dtype.working
    inputs = [*_with_units(plan, x, grad.shape, p), grad.seen_as(dtype)]
    over_windows(plan, function, inputs, [grad_x.seen_as(dtype)], is_gradient=True, setting=p)

"""Recipes for reference/elementwise/fake_quant."""

import numpy as np

from ndforge.codegen.maths.floats import round_away
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import keeps_order, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import Uniform
from ndforge.codegen.trace.values import Value, is_finite, larger, smaller
from ndforge.reference.elementwise.fake_quant import narrowest_range


def is_improper(low: Value, high: Value) -> Value:
    width = high - low
    return ~(is_finite(width) & (width >= narrowest_range(low.dtype)))


def grid(low: Value, high: Value, first: Uniform, last: Uniform) -> tuple[Value, Value]:
    """The step, and the lowest value as a number of steps."""
    step = (high - low) / (last - first)
    zero = round_away(smaller(last, larger(first, first - low / step)))
    return step, first - zero


def on_grid(x: Value, step: Value, lowest: Value, steps: Uniform) -> Value:
    position = smaller(steps, larger(0, (x - lowest * step) / step))
    return (round_away(position) + lowest) * step


@keeps_order
@recipe
def fake_quant_with_min_max_vars(
    plan: Planner, x: View, min: View, max: View, num_bits: int, narrow_range: bool, z: View
) -> None:
    plan.refuse_if(is_improper, [min, max], min.shape)
    levels = (narrow_range, 2**num_bits - 1, 2**num_bits - 1 - narrow_range)
    first, last, steps = (plan.constant(np.array(level, min.dtype.numpy)) for level in levels)
    step, lowest = (plan.scratch(min.shape, min.dtype) for _ in range(2))
    plan.map(grid, [min, max, first, last], [step, lowest])
    plan.map(on_grid, [x, step, lowest, steps], [z])
    plan.works_in_place = True


fake_quant_with_min_max_vars_per_channel = fake_quant_with_min_max_vars

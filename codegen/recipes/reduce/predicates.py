"""Questions about a whole array."""

import numpy as np

from ndforge.codegen.families.search import Condition, whether
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Value
from ndforge.reference.core.dtypes import BOOL


def flattened(plan: Planner, x: View) -> View:
    """A dense vector of the elements in C order."""
    return plan.readable(x).restride((x.size,), (x.dtype.size,))


def _no_neighbours(plan: Planner, condition: Condition, x: View, z: View) -> None:
    flat, pairs = flattened(plan, x), (max(x.size - 1, 0),)
    neighbours = [flat.restride(pairs, flat.strides, shift) for shift in (0, flat.itemsize)]
    whether(plan, "never", condition, neighbours, z, (0,))


def falls(before: Value, after: Value) -> Value:
    return ~(before <= after)


def fails_to_rise(before: Value, after: Value) -> Value:
    return ~(before < after)


@recipe
def is_non_decreasing(plan: Planner, x: View, z: View) -> None:
    _no_neighbours(plan, falls, x, z)


@recipe
def is_strictly_increasing(plan: Planner, x: View, z: View) -> None:
    _no_neighbours(plan, fails_to_rise, x, z)


@recipe
def is_numeric_tensor(plan: Planner, x: View, z: View) -> None:
    plan.copy(plan.constant(np.array(x.dtype is not BOOL)), z)

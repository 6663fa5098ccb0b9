"""Elements by their rank."""

import math

import numpy as np

from ndforge.codegen.families.selection import leading, ranked
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import Uniform
from ndforge.codegen.trace.values import Value, where
from ndforge.reference.core.parameters import Ints
from ndforge.reference.reduce.percentile import Method, rank_and_fraction


@recipe
def top_k(
    plan: Planner, x: View, values: View, indices: View, axis: int, largest: bool, sorted: bool
) -> None:
    leading(plan, x, values, indices, axis, largest, sorted)


@recipe
def nth_element(plan: Planner, x: View, z: View, n: int, axis: int, reverse: bool) -> None:
    ranked(plan, x, [z], [axis], x.shape[axis] - 1 - n if reverse else n)


def between(lower: Value, upper: Value, lower_share: Uniform, upper_share: Uniform) -> Value:
    return where(lower == upper, lower, lower_share * lower + upper_share * upper)


@recipe
def percentile(plan: Planner, x: View, z: View, q: float, axis: Ints, method: Method) -> None:
    rank, fraction = rank_and_fraction(q, math.prod([x.shape[a] for a in axis]), method)
    neighbours = [plan.scratch(z.shape, z.dtype) for _ in range(2)] if fraction else [z, z]
    ranked(plan, x, neighbours if fraction else [z], axis, rank, spreads_nan=True)
    if z.dtype.is_float:
        shares = [np.array(share, z.dtype.working.numpy) for share in (1 - fraction, fraction)]
        plan.map(between, [*neighbours, *map(plan.constant, shares)], [z], when=fraction > 0)

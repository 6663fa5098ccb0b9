"""Which elements are zero."""

from collections.abc import Sequence

from ndforge.codegen.families.search import Condition, search, whether
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.reduce.extremes import counter_for
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.slices import length, total
from ndforge.codegen.trace.values import Value, all_bits
from ndforge.reference.core.dtypes import BOOL, DType
from ndforge.reference.core.parameters import Ints
from ndforge.reference.core.rules import broadcast_shapes


def is_zero(x: Value) -> Value:
    return ~x if x.dtype is BOOL else x == 0


def is_nonzero(x: Value) -> Value:
    return cast(x, BOOL)


@recipe
def reduce_all(plan: Planner, x: View, z: View, axis: Ints) -> None:
    whether(plan, "never", is_zero, [x], z, axis)


@recipe
def reduce_any(plan: Planner, x: View, z: View, axis: Ints) -> None:
    whether(plan, "ever", is_nonzero, [x], z, axis)


def count_of(condition: Condition, counter: DType, *arguments: Value) -> Value:
    return -total(all_bits(condition(*arguments), counter).view(counter))


def share_of(condition: Condition, counter: DType, dtype: DType, *arguments: Value) -> Value:
    return cast(count_of(condition, counter, *arguments), dtype) / length(dtype)


def _count(plan: Planner, condition: Condition, x: View, z: View, axis: Ints) -> None:
    found, counter = search(plan, condition, [x], z, axis, "count"), counter_for(x, axis)
    plan.reduce(count_of, [condition, counter, x], [z.seen_as(counter)], x.shape, axis, not found)


def plan_share(
    plan: Planner, condition: Condition, inputs: Sequence[View], z: View, axis: Ints
) -> None:
    """z = the share of each slice that meets the condition. The inputs broadcast."""
    shape = broadcast_shapes(*(x.shape for x in inputs))
    arguments = [condition, counter_for(inputs[0], axis, shape), z.dtype.working, *inputs]
    plan.reduce(share_of, arguments, [z], shape, axis)


@recipe
def count_nonzero(plan: Planner, x: View, z: View, axis: Ints) -> None:
    _count(plan, is_nonzero, x, z, axis)


@recipe
def count_zero(plan: Planner, x: View, z: View, axis: Ints) -> None:
    _count(plan, is_zero, x, z, axis)


@recipe
def zero_fraction(plan: Planner, x: View, z: View, axis: Ints) -> None:
    plan_share(plan, is_zero, [x], z, axis)

"""Recipes for the ops that read only shapes. The plan holds the answer."""

import numpy as np

from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.reference.core.checks import converted
from ndforge.reference.core.operand import Shape
from ndforge.reference.core.rules import broadcast_shapes
from ndforge.reference.shape.reduction_shape import result_shape


def answer(plan: Planner, numbers: float | Shape, z: View) -> None:
    plan.copy(plan.constant(converted(np.array(numbers), z.dtype)), z)


@recipe
def shape_of(plan: Planner, x: View, z: View) -> None:
    answer(plan, x.shape, z)


@recipe
def shapes_of(plan: Planner, x: list[View], z: list[View]) -> None:
    for array, sizes in zip(x, z, strict=True):
        answer(plan, array.shape, sizes)


@recipe
def rank(plan: Planner, x: View, z: View) -> None:
    answer(plan, x.ndim, z)


@recipe
def size(plan: Planner, x: View, z: View) -> None:
    answer(plan, x.size, z)


@recipe
def size_at(plan: Planner, x: View, axis: int, z: View) -> None:
    answer(plan, x.shape[axis], z)


@recipe
def broadcast_dynamic_shape(plan: Planner, shape_x: Shape, shape_y: Shape, z: View) -> None:
    answer(plan, broadcast_shapes(shape_x, shape_y), z)


@recipe
def evaluate_reduction_shape(
    plan: Planner, shape: Shape, axis: Shape | None, keepdims: bool, old_format: bool, z: View
) -> None:
    answer(plan, result_shape(shape, axis, keepdims, old_format), z)

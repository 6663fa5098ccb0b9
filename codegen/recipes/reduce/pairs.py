"""Dot products and distances."""

from ndforge.codegen.families.folds import times
from ndforge.codegen.maths.statistics import norm, squares
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import Function, Recipe, keeps_order, recipe, sum_into
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.reduce.truth import plan_share
from ndforge.codegen.trace.slices import total
from ndforge.codegen.trace.values import Value, larger, maximum, rarely, smaller, sqrt
from ndforge.reference.core.op import parameter_names
from ndforge.reference.core.parameters import Ints
from ndforge.reference.core.rules import broadcast_shapes


def over_joint_slices(function: Function) -> Recipe:
    """As `over_slices`, for arrays that broadcast against each other."""

    def lay_out(plan: Planner, z: View, axis: Ints) -> None:
        inputs = [plan.arguments[name] for name in parameter_names(function)]
        plan.reduce(function, inputs, [z], broadcast_shapes(*(x.shape for x in inputs)), axis)

    return recipe(lay_out)._replace(function=function)


@over_joint_slices
def reduce_dot(x: Value, y: Value) -> Value:
    return total(x * y)


@keeps_order
@recipe
def reduce_dot_bp(
    plan: Planner, x: View, y: View, grad: View, grad_x: View, grad_y: View, axis: Ints
) -> None:
    shape = broadcast_shapes(x.shape, y.shape)
    sizes, strides = list(grad.shape), list(grad.strides)
    for reduced in axis if grad.ndim < len(shape) else ():
        sizes.insert(reduced, 1)
        strides.insert(reduced, 0)
    grad = grad.restride(tuple(sizes), tuple(strides))
    sum_into(plan, times, [grad, y], grad_x, shape)
    sum_into(plan, times, [grad, x], grad_y, shape)


@over_joint_slices
def cosine_similarity(x: Value, y: Value) -> Value:
    (xx, x_scale), (yy, y_scale) = squares(x), squares(y)
    is_scaled = (x_scale != 1) | (y_scale != 1)
    dot = rarely(is_scaled, total((x * x_scale) * (y * y_scale)), total(x * y))
    return larger(-1, smaller(1, dot / sqrt(xx) / sqrt(yy)))


@over_joint_slices
def cosine_distance(x: Value, y: Value) -> Value:
    similarity: Value = cosine_similarity(x, y)
    return 1 - similarity


@over_joint_slices
def euclidean_distance(x: Value, y: Value) -> Value:
    return norm(x - y)


@over_joint_slices
def manhattan_distance(x: Value, y: Value) -> Value:
    return total(abs(x - y))


def differ(x: Value, y: Value) -> Value:
    return x != y


@recipe
def hamming_distance(plan: Planner, x: View, y: View, z: View, axis: Ints) -> None:
    plan_share(plan, differ, [x, y], z, axis)


@over_joint_slices
def jaccard_distance(x: Value, y: Value) -> Value:
    # A NaN of x shows in the first sum, and one of y in the second.
    return 1 - total(smaller(y, x)) / total(larger(x, y))


@over_joint_slices
def knn_mindistance(point: Value, low: Value, high: Value) -> Value:
    return norm(maximum(0, maximum(low - point, point - high)))

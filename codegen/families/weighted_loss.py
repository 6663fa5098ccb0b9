"""Weighted losses, laid onto maps and reductions. A loss gives only its error and its slopes.

An error for each element is worked out afresh by every pass that needs it. An error for each slice
is worked out once, into scratch space.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ndforge.codegen.plan.planner import Planner, copy
from ndforge.codegen.plan.recipe import Function, Recipe, sum_into
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import PerSlice, length, total
from ndforge.codegen.trace.values import Value, constant, where
from ndforge.reference.core.op import parameter_names
from ndforge.reference.core.operand import Shape
from ndforge.reference.core.rules import reduced_shape

_MEANS = ("mean", "mean_nonzero")


def _times(error: Value, weight: Value | None) -> Value:
    return error if weight is None else error * weight


def _counted(weight: Value, reduction: str) -> Value:
    return weight if reduction == "mean" else where(weight != 0, constant(1, weight.dtype), 0)


def _divided(amount: Value, divisor: Value | None) -> Value:
    return amount if divisor is None else where(divisor == 0, 0, amount / divisor)


def weighted_errors(error: Function, weight: Value | None, *data: Value) -> Value:
    return _times(error(*data), weight)


def reduced_loss(error: Function, reduction: str, weight: Value | None, *data: Value) -> Value:
    summed = total(weighted_errors(error, weight, *data))
    if reduction not in _MEANS:
        return summed
    if weight is None:
        return _divided(summed, length(summed.dtype))
    return _divided(summed, total(_counted(weight, reduction)))


def divisor_of(reduction: str, weight: Value, uses: PerSlice) -> Value:
    return where(uses == 0, 0, total(_counted(weight, reduction)) * uses)


def input_gradients(
    slopes: Function, weight: Value, divisor: Value | None, *data: Value
) -> tuple[Value, ...]:
    if divisor is None:
        return tuple(slope * weight for slope in slopes(*data))
    share = weight / divisor
    return tuple(where(divisor == 0, 0, slope * share) for slope in slopes(*data))


def weight_gradient(
    error: Function, level: Value | None, divisor: Value | None, *data: Value
) -> Value:
    return _divided(error(*data) if level is None else error(*data) - level, divisor)


def total_weight_gradient(
    gradient: Function, error: Function, level: PerSlice, divisor: PerSlice, *data: Value
) -> Value:
    return _divided(total(gradient(error, level, None, *data)), divisor)


class Errors(NamedTuple):
    """The unweighted loss, of `shape`, is function(*data), element by element."""

    function: Function
    data: list[View]
    shape: Shape


def _data(plan: Planner, function: Function) -> list[View]:
    return [plan.arguments[name] for name in parameter_names(function)]


def _axes(plan: Planner) -> tuple[int, ...]:
    return (plan.arguments["axis"],) if "axis" in plan.arguments else ()


def _errors(plan: Planner, error: Function) -> Errors:
    data, axes = _data(plan, error), _axes(plan)
    if not axes:
        return Errors(error, data, data[0].shape)
    errors = plan.scratch(reduced_shape(data[0].shape, axes, True), data[0].dtype.working)
    plan.reduce(error, data, [errors], data[0].shape, axes)
    return Errors(copy, [errors], errors.shape)


def _lined_up(weights: View, ndim: int) -> View:
    """One weight may come with any rank."""
    return (weights.restride((), ()) if weights.size == 1 else weights).expand(ndim)


def _number(plan: Planner, number: float) -> View:
    return plan.constant(np.array(number, plan.call.outcome.dtype.working.numpy))


def _plan_loss(plan: Planner, errors: Errors, reduction: str, loss: View) -> None:
    function, data, shape = errors
    weights = plan.arguments["weights"] and _lined_up(plan.arguments["weights"], len(shape))
    if reduction == "none":
        plan.map(weighted_errors, [function, weights, *data], [loss])
    else:
        arguments = [function, reduction, weights, *data]
        plan.reduce(reduced_loss, arguments, [loss], shape, range(len(shape)))


def weighted_loss(error: Function) -> Recipe:
    """The function gives the error of an element or, if the op has an `axis`, of a slice."""

    def lay_out(plan: Planner) -> None:
        _plan_loss(plan, _errors(plan, error), plan.arguments["reduction"], plan.outputs[0])

    return Recipe(error, lay_out, follows_inputs=True)


def _plan_divisor(plan: Planner, weights: View, shape: Shape) -> View | None:
    reduction = plan.arguments["reduction"]
    if reduction not in _MEANS:
        return None
    uses = _number(plan, math.prod(shape) // max(weights.size, 1))
    divisor = plan.scratch((), uses.dtype)
    plan.reduce(divisor_of, [reduction, weights, uses], [divisor], weights.shape, range(len(shape)))
    return divisor


def _plan_weight_gradient(
    plan: Planner, errors: Errors, divisor: View | None, result: View
) -> None:
    level, cancels = None, False
    if plan.arguments["reduction"] == "mean":
        level, cancels = plan.scratch((), result.dtype.working), result.size == 1
        _plan_loss(plan, errors, "mean", level)
        plan.map(copy, [_number(plan, 0)], [result], when=cancels)
    arguments = [errors.function, level, divisor, *errors.data]
    sum_into(
        plan, weight_gradient, arguments, result, errors.shape, not cancels, total_weight_gradient
    )


def gradient_of_loss(loss: Recipe) -> Callable[[Function], Recipe]:
    """The function gives the error's derivatives by each prediction and by each label."""

    def decorate(slopes: Function) -> Recipe:
        def lay_out(plan: Planner) -> None:
            data, axes = _data(plan, slopes), _axes(plan)
            *gradients, grad_weights = plan.outputs
            shape = data[0].shape
            weights = _lined_up(plan.arguments["weights"] or _number(plan, 1), len(shape))
            divisor = _plan_divisor(plan, weights, reduced_shape(shape, axes, True))
            plan.map(input_gradients, [slopes, weights, divisor, *data], gradients)
            if grad_weights:
                errors = _errors(plan, loss.function)
                _plan_weight_gradient(plan, errors, divisor, _lined_up(grad_weights, len(shape)))

        return Recipe(slopes, lay_out, follows_inputs=True)

    return decorate

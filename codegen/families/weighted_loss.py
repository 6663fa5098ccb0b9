"""Weighted losses, laid onto maps and reductions. A loss gives only its error and its slopes.

An error for each element is worked out afresh by every pass that needs it. An error for each slice
is worked out once, into scratch space. The kind of reduction is data, so that it adds no kernels.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ndforge.codegen.plan.planner import Planner, copy
from ndforge.codegen.plan.recipe import Function, Recipe, sum_into
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import PerSlice, length, spread, total
from ndforge.codegen.trace.values import Level, Value, where
from ndforge.reference.core.op import parameter_names
from ndforge.reference.core.operand import Shape
from ndforge.reference.core.rules import reduced_shape

_MEANS = ("mean", "mean_nonzero")
_LONG_RUN = 16  # errors in a row under one weight, from which they are summed as a slice


def evaluated(function: Function, *data: Any) -> Any:
    """The op's scalars come after a mark, which tells the tracer that they are uniform."""
    return function(*[x for x in data if x is not Level.SLICE])


def _times(error: Value, weight: Value | None) -> Value:
    return error if weight is None else error * weight


def _counted(weight: Value, counts: Value) -> Value:
    return where((weight != 0) & (spread(counts) != 0), 1, weight)


def _divided(amount: Value, divisor: Value) -> Value:
    return where(divisor == 0, 0, amount / divisor)


def weighted_errors(error: Function, weight: Value | None, *data: Value) -> Value:
    return _times(evaluated(error, *data), weight)


def reduced_loss(
    error: Function, is_mean: PerSlice, counts: PerSlice, weight: Value | None, *data: Value
) -> Value:
    summed = total(weighted_errors(error, weight, *data))
    divisor = length(summed.dtype) if weight is None else total(_counted(weight, counts))
    return _divided(summed, where(is_mean != 0, divisor, 1))


def divisor_of(weight: Value, counts: PerSlice, uses: PerSlice) -> Value:
    return where(uses == 0, 0, total(_counted(weight, counts)) * uses)


def total_under_weight(error: Function, weight: PerSlice, *data: Value) -> Value:
    return total(weighted_errors(error, weight, *data))


def reduced_totals(
    totals: Value, is_mean: PerSlice, counts: PerSlice, weight: Value, uses: PerSlice
) -> Value:
    return _divided(total(totals), where(is_mean != 0, divisor_of(weight, counts, uses), 1))


def input_gradients(
    slopes: Function, weight: Value, divisor: PerSlice, *data: Value
) -> tuple[Value, ...]:
    share = weight / divisor
    return tuple(where(divisor == 0, 0, slope * share) for slope in evaluated(slopes, *data))


def gradients_of_slice(
    slopes: Function, weight: PerSlice, divisor: PerSlice, *data: Value
) -> tuple[Value, ...]:
    return input_gradients(slopes, weight, divisor, *data)


def unweighted_gradients(slopes: Function, share: PerSlice, *data: Value) -> tuple[Value, ...]:
    return tuple(slope * share for slope in evaluated(slopes, *data))


def weight_gradient(error: Function, level: PerSlice, divisor: PerSlice, *data: Value) -> Value:
    return _divided(evaluated(error, *data) - level, divisor)


def total_weight_gradient(
    _: Function, error: Function, level: PerSlice, divisor: PerSlice, *data: Value
) -> Value:
    return _divided(total(evaluated(error, *data) - level), divisor)


class Errors(NamedTuple):
    """The unweighted loss, of `shape`, is function(*data), element by element."""

    function: Function
    data: list[Any]
    shape: Shape


def _data(plan: Planner, function: Function) -> list[Any]:
    """The arguments that the function names. It must name its scalars after its tensors."""
    names = parameter_names(function)
    tensors = [plan.arguments[name] for name in names if name in plan.call.op.tensors]
    return [*tensors, Level.SLICE, *[plan.arguments[name] for name in names[len(tensors) :]]]


def _axes(plan: Planner) -> tuple[int, ...] | None:
    """Those of a slice, if each slice has one error."""
    axis = plan.arguments.get("axis")
    return (axis,) if type(axis) is int else axis


def _errors(plan: Planner, error: Function) -> Errors:
    data, axes = _data(plan, error), _axes(plan)
    shape = data[0].shape
    if axes is None:
        return Errors(error, data, shape)
    kept = reduced_shape(shape, axes, plan.arguments.get("keepdims", True))
    errors = plan.scratch(kept, data[0].dtype.working)
    plan.reduce(evaluated, [error, *data], [errors], shape, axes)
    return Errors(copy, [errors], kept)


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
        return
    kind = _number(plan, reduction in _MEANS), _number(plan, reduction == "mean_nonzero")
    every_axis = range(len(shape))
    in_runs = bool(weights and shape and weights.shape[-1] == 1 and shape[-1] >= _LONG_RUN)
    arguments = [function, *kind, weights, *data]
    plan.reduce(reduced_loss, arguments, [loss], shape, every_axis, when=not in_runs)
    if weights:
        shared = [axis for axis in every_axis if weights.shape[axis] == 1]
        totals = plan.scratch(weights.shape if in_runs else (), loss.dtype.working)
        plan.reduce(
            total_under_weight, [function, weights, *data], [totals], shape, shared, in_runs
        )
        uses = _number(plan, math.prod(shape[axis] for axis in shared))
        arguments = [totals, *kind, weights, uses]
        plan.reduce(reduced_totals, arguments, [loss], weights.shape, every_axis, when=in_runs)


def weighted_loss(error: Function) -> Recipe:
    """The function gives the error of an element or, if the op has an `axis`, of a slice."""

    def lay_out(plan: Planner) -> None:
        _plan_loss(plan, _errors(plan, error), plan.arguments["reduction"], plan.outputs[0])

    return Recipe(error, lay_out, follows_inputs=True)


def _plan_divisor(plan: Planner, weights: View | None, count: int) -> View:
    reduction = plan.arguments["reduction"]
    if weights is None or reduction not in _MEANS:
        return _number(plan, count if reduction in _MEANS else 1)
    uses = _number(plan, count // max(weights.size, 1))
    arguments = [weights, _number(plan, reduction == "mean_nonzero"), uses]
    divisor = plan.scratch((), uses.dtype)
    plan.reduce(divisor_of, arguments, [divisor], weights.shape, range(weights.ndim))
    return divisor


def _plan_weight_gradient(plan: Planner, errors: Errors, divisor: View, result: View) -> None:
    level, cancels = _number(plan, 0), False
    if plan.arguments["reduction"] == "mean":
        cancels = result.size == 1
        plan.map(copy, [level], [result], when=cancels)
        level = plan.scratch((), result.dtype.working)
        _plan_loss(plan, errors, "mean", level)
    arguments = [errors.function, level, divisor, *errors.data]
    sum_into(
        plan, weight_gradient, arguments, result, errors.shape, not cancels, total_weight_gradient
    )


def _weights_of_inputs(plan: Planner, ndim: int, axes: tuple[int, ...]) -> View:
    """With an axis for each of the inputs' `ndim`."""
    weights = plan.arguments["weights"] or _number(plan, 1)
    if plan.arguments.get("keepdims", True):
        return _lined_up(weights, ndim)
    return with_axis(_lined_up(weights, ndim - 1), *axes)


def with_axis(view: View, axis: int) -> View:
    """With a new axis of size 1."""
    shape, strides = view.shape, view.strides
    return view.restride((*shape[:axis], 1, *shape[axis:]), (*strides[:axis], 0, *strides[axis:]))


def gradient_of_loss(loss: Recipe, reduces: bool = False) -> Callable[[Function], Recipe]:
    """The function gives the error's derivatives by each prediction and by each label.

    If it `reduces`, it may take totals and the like over the slice that the error belongs to.
    """

    def decorate(slopes: Function) -> Recipe:
        def lay_out(plan: Planner) -> None:
            data, axes = _data(plan, slopes), _axes(plan) or ()
            *gradients, grad_weights = plan.outputs
            weights, shape = plan.arguments["weights"], data[0].shape
            count = math.prod(reduced_shape(shape, axes, True))
            divisor = _plan_divisor(plan, weights, count)
            if reduces:
                arguments = [slopes, _weights_of_inputs(plan, len(shape), axes), divisor, *data]
                plan.reduce(gradients_of_slice, arguments, gradients, shape, axes)
            elif weights:
                arguments = [slopes, _weights_of_inputs(plan, len(shape), axes), divisor, *data]
                plan.map(input_gradients, arguments, gradients)
            else:
                share = 1 / max(count, 1) if plan.arguments["reduction"] in _MEANS else 1
                plan.map(unweighted_gradients, [slopes, _number(plan, share), *data], gradients)
            if grad_weights:
                errors = _errors(plan, loss.function)
                result = _lined_up(grad_weights, len(errors.shape))
                _plan_weight_gradient(plan, errors, divisor, result)

        return Recipe(slopes, lay_out, follows_inputs=True)

    return decorate

"""Recipes for reference/updater. Each is one pass, which may overwrite its inputs."""

from collections.abc import Callable
from typing import TypeAlias

from ndforge.codegen.maths.powers import power
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import Function, Recipe, elementwise
from ndforge.codegen.recipes._refusals import is_negative
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.slices import Uniform
from ndforge.codegen.trace.values import Value, fma, is_finite, maximum, sqrt, where
from ndforge.reference.core.dtypes import FLOAT64

Values: TypeAlias = tuple[Value, ...]


def _mean(before: Value, decay: Value, x: Value) -> Value:
    return fma(decay, before, (1 - decay) * x)


def _mean_square(before: Value, decay: Value, x: Value) -> Value:
    return fma(decay, before, (1 - decay) * x * x)


def _scaled(rate: Value, direction: Value, square: Value, epsilon: Value) -> Value:
    return rate * direction / (sqrt(square) + epsilon)


@elementwise
def sgd_updater(grad: Value, lr: Uniform) -> Value:
    return lr * grad


@elementwise
def apply_sgd(params: Value, grad: Value, lr: Uniform) -> Value:
    return fma(-lr, grad, params)


@elementwise
def nesterovs_updater(grad: Value, v: Value, lr: Uniform, momentum: Uniform) -> Values:
    step = lr * grad
    v = fma(momentum, v, -step)
    return fma(-momentum, v, step), v


@elementwise
def ada_grad_updater(grad: Value, h: Value, lr: Uniform, epsilon: Uniform) -> Values:
    h = fma(grad, grad, h)
    return _scaled(lr, grad, h, epsilon), h


@elementwise
def rms_prop_updater(
    grad: Value, s: Value, lr: Uniform, decay: Uniform, epsilon: Uniform
) -> Values:
    s = _mean_square(s, decay, grad)
    return _scaled(lr, grad, s, epsilon), s


@elementwise
def ada_delta_updater(
    grad: Value, msg: Value, msdx: Value, rho: Uniform, epsilon: Uniform
) -> Values:
    msg = _mean_square(msg, rho, grad)
    update = grad * sqrt(msdx + epsilon) / sqrt(msg + epsilon)
    return update, msg, _mean_square(msdx, rho, update)


def _filled(beta: Value, iteration: Value) -> Value:
    """In float64, since the difference cancels at first."""
    return 1 - power(cast(beta, FLOAT64), cast(iteration, FLOAT64) + 1)


def step_size(
    lr: Value, beta1: Value, beta2: Value | None, iteration: Value, fallback: Value | None
) -> Value:
    wide = cast(lr, FLOAT64) / _filled(beta1, iteration)
    rate = cast(wide if beta2 is None else wide * sqrt(_filled(beta2, iteration)), lr.dtype)
    return rate if fallback is None else where((rate != 0) & is_finite(rate), rate, fallback)


def with_rate(corrects_v: bool) -> Callable[[Function], Recipe]:
    """As `elementwise`, with a `rate` that is worked out beforehand, once."""

    def decorate(function: Function) -> Recipe:
        step = elementwise(function)

        def lay_out(plan: Planner) -> None:
            given = plan.arguments
            lr, beta1, beta2, iteration = (given[n] for n in ("lr", "beta1", "beta2", "iteration"))
            plan.refuse_if(is_negative, [iteration], ())
            settings = [lr, beta1, beta2 if corrects_v else None, iteration, given.get("fallback")]
            given["rate"] = plan.scratch((), lr.dtype)
            plan.map(step_size, settings, [given["rate"]])
            step.lay_out(plan)

        return step._replace(lay_out=lay_out)

    return decorate


@with_rate(corrects_v=True)
def adam_updater(
    grad: Value, v: Value, m: Value, rate: Uniform, beta1: Uniform, beta2: Uniform, epsilon: Uniform
) -> Values:
    v, m = _mean_square(v, beta2, grad), _mean(m, beta1, grad)
    return _scaled(rate, m, v, epsilon), v, m


@with_rate(corrects_v=True)
def ams_grad_updater(
    grad: Value,
    v: Value,
    m: Value,
    h: Value,
    rate: Uniform,
    beta1: Uniform,
    beta2: Uniform,
    epsilon: Uniform,
) -> Values:
    v, m = _mean_square(v, beta2, grad), _mean(m, beta1, grad)
    h = maximum(h, v)
    return _scaled(rate, m, h, epsilon), v, m, h


@with_rate(corrects_v=True)
def adabelief_updater(
    grad: Value, v: Value, m: Value, rate: Uniform, beta1: Uniform, beta2: Uniform, epsilon: Uniform
) -> Values:
    m = _mean(m, beta1, grad)
    v = _mean_square(v, beta2, grad - m) + epsilon
    return _scaled(rate, m, v, epsilon), v, m


@with_rate(corrects_v=False)
def ada_max_updater(
    grad: Value, u: Value, m: Value, rate: Uniform, beta1: Uniform, beta2: Uniform, epsilon: Uniform
) -> Values:
    u, m = maximum(beta2 * u, abs(grad)) + epsilon, _mean(m, beta1, grad)
    return rate * m / u, u, m


@with_rate(corrects_v=False)
def nadam_updater(
    grad: Value, v: Value, m: Value, rate: Uniform, beta1: Uniform, beta2: Uniform, epsilon: Uniform
) -> Values:
    v, m = _mean_square(v, beta2, grad), _mean(m, beta1, grad)
    return _scaled(rate, _mean(m, beta1, grad), v, epsilon), v, m

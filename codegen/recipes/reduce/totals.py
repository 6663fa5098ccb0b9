"""Sums, means and products."""

import math
from collections.abc import Callable

import numpy as np

from ndforge.codegen.families.index_map import move
from ndforge.codegen.maths.floats import bias, first_whole, is_normal, scale, smallest_normal, split
from ndforge.codegen.maths.statistics import mean
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import Recipe, copies_over_no_axis, over_slices
from ndforge.codegen.trace.slices import (
    PerSlice,
    Reducer,
    State,
    fold,
    length,
    reduce,
    smallest,
    spread,
    total,
)
from ndforge.codegen.trace.values import (
    Value,
    constant,
    copy_sign,
    fma,
    is_finite,
    rarely,
    smaller,
    where,
)


@copies_over_no_axis
@over_slices
def reduce_sum(x: Value) -> Value:
    return total(x)


def _per_member(grad: Value, count: Value) -> Value:
    return grad / count


def _moved(is_mean: bool) -> Callable[[Recipe], Recipe]:
    """For a gradient that only repeats a value over each slice, which a move does sooner."""

    def decorate(traced: Recipe) -> Recipe:
        def lay_out(plan: Planner) -> None:
            if not plan.takes_shortcuts:
                return traced.lay_out(plan)
            (z,), grad, axes = plan.outputs, plan.arguments["grad"], plan.arguments["axis"]
            if is_mean:
                count = np.array(z.size // max(grad.size, 1), z.dtype.working.numpy)
                given, grad = grad, plan.scratch(grad.shape, z.dtype)
                plan.map(_per_member, [given, plan.constant(count)], [grad])
            by_slice = grad.reshaped(tuple([1 if a in axes else n for a, n in enumerate(z.shape)]))
            move(plan, by_slice.broadcast_to(z.shape), z)

        return traced._replace(lay_out=lay_out)

    return decorate


@_moved(is_mean=False)
@over_slices
def reduce_sum_bp(x: Value, grad: PerSlice) -> Value:
    return spread(grad)


@copies_over_no_axis
@over_slices
def reduce_mean(x: Value) -> Value:
    return mean(x)


@_moved(is_mean=True)
@over_slices
def reduce_mean_bp(x: Value, grad: PerSlice) -> Value:
    return spread(grad / length(x.dtype))


def _multiply_watching(a: State, b: State) -> State:
    product = a[0] * b[0]
    return product, smaller(smaller(a[1], b[1]), abs(product))


def plain_product(x: Value) -> tuple[Value, Value]:
    """The product, and whether every partial product was a normal float."""
    watching = Reducer((1, math.inf), _multiply_watching)
    product, least = reduce(watching, x, constant(math.inf, x.dtype))
    return product, (least >= smallest_normal(x.dtype)) & is_finite(product)


def _rough_log2(x: Value) -> Value:
    """The float's bits, read as a number. It is never as much as 0.1 below log2|x|."""
    dtype = x.dtype
    dropped, whole = dtype.bits - dtype.precision, first_whole(dtype)
    unit = 2.0 ** (dropped + 1 - dtype.precision)
    leading = ((abs(x).bits() >> dropped) | constant(whole, dtype).bits()).view(dtype)
    return fma(leading, unit, -whole * unit - bias(dtype))


def _rounds_to_zero(rough_log2: Value, factors: Value) -> Value:
    dtype = rough_log2.dtype
    return fma(factors, 0.1, rough_log2) < dtype.min_exponent - dtype.precision - 1


def _multiply_split(a: State, b: State) -> State:
    product, exponent = a[0] * b[0], a[1] + b[1]
    carries = abs(product) >= 2
    return where(carries, product * 0.5, product), where(carries, exponent + 1, exponent)


def split_product(significand: Value, exponent: Value) -> State:
    """A product with its exponent kept apart, so that it has no range to leave."""
    return reduce(Reducer((1, 0), _multiply_split), significand, exponent)


@copies_over_no_axis
@over_slices
def reduce_prod(x: Value) -> Value:
    if not x.dtype.is_float:
        return fold(x, Value.__mul__, 1)
    product, is_safe = plain_product(x)
    # Most products that leave the range do so for good, and a cheaper pass can show it.
    is_tiny = _rounds_to_zero(total(_rough_log2(x)), length(x.dtype))
    is_zero = (product == 0) & (is_tiny | (smallest(abs(x), keeps_nan=False) == 0))
    is_right = rarely(~is_safe, is_zero, is_safe)
    return rarely(~is_right, scale(*split_product(*split(x))), product)


def product_of_others(x: Value, grad: Value) -> Value:
    """Zeros and infinities cannot be divided out again, so they are counted. NaN counts as both."""
    one = constant(1, x.dtype)
    zero, infinite = where(abs(x) > 0, 0, one), where(is_finite(x), 0, one)
    significand, exponent = split(x)
    significand = where(zero + infinite > 0, where(x < 0, -one, one), significand)
    product, product_exponent = split_product(significand, exponent)

    others = product / significand
    others = where(total(zero) > zero, others * 0, others)
    others = where(total(infinite) > infinite, others * math.inf, others)
    grad_significand, grad_exponent = split(grad)
    return scale(others * grad_significand, product_exponent + grad_exponent - exponent)


@over_slices
def reduce_prod_bp(x: Value, grad: PerSlice) -> Value:
    product, is_safe = plain_product(x)
    scaled = grad * product
    # A lone element's gradient is grad itself, which dividing would only approach.
    can_divide = is_safe & is_normal(scaled) & (length(x.dtype) > 1)
    logs = _rough_log2(x)
    largest_log = total(logs) - smallest(logs, keeps_nan=False) + _rough_log2(grad)
    all_vanish = (scaled == 0) & _rounds_to_zero(largest_log, length(x.dtype))
    quotient = scaled / where(x == 0, copy_sign(constant(1, x.dtype), x), x)
    is_right = rarely(~can_divide, all_vanish, can_divide)
    return rarely(~is_right, product_of_others(x, grad), quotient)

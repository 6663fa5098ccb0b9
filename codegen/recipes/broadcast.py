"""Recipes for reference/broadcast."""

from ndforge.codegen.maths.division import truncated_quotient
from ndforge.codegen.maths.logarithms import log
from ndforge.codegen.maths.powers import power, power_over_base
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import broadcast_gradient, checked_by, elementwise
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes._refusals import is_negative
from ndforge.codegen.trace import values
from ndforge.codegen.trace.values import Value, where
from ndforge.reference.core.dtypes import INT64, UINT64

Pair = tuple[Value, Value]


@elementwise
def add(x: Value, y: Value) -> Value:
    return x + y


@elementwise
def subtract(x: Value, y: Value) -> Value:
    return x - y


@elementwise
def reversesubtract(x: Value, y: Value) -> Value:
    return y - x


@elementwise
def squaredsubtract(x: Value, y: Value) -> Value:
    gap = x - y
    return gap * gap


@elementwise
def multiply(x: Value, y: Value) -> Value:
    return x * y


@elementwise
def maximum(x: Value, y: Value) -> Value:
    return values.maximum(x, y)


@elementwise
def minimum(x: Value, y: Value) -> Value:
    return values.minimum(x, y)


def is_zero(y: Value) -> Value:
    return y == 0


def refuse_zero_divisor(plan: Planner, y: View, z: View) -> None:
    if z.dtype.is_integer and z.size:
        plan.refuse_if(is_zero, [y], y.shape)


def refuse_negative_exponent(plan: Planner, y: View, z: View) -> None:
    if z.dtype.kind == "i" and z.size:
        plan.refuse_if(is_negative, [y], y.shape)


@checked_by(refuse_zero_divisor)
@elementwise
def divide(x: Value, y: Value) -> Value:
    return x / y if x.dtype.is_float else truncated_quotient(x, y)


@checked_by(lambda plan, x, z: refuse_zero_divisor(plan, x, z))
@elementwise
def reversedivide(x: Value, y: Value) -> Value:
    quotient: Value = divide(y, x)
    return quotient


@elementwise
def divide_no_nan(x: Value, y: Value) -> Value:
    return where(y == 0, 0, divide(x, y))


@elementwise
def realdiv(x: Value, y: Value) -> Value:
    return x / y


@checked_by(refuse_negative_exponent)
@elementwise
def pow(x: Value, y: Value) -> Value:
    return power(x, y)


def is_less(x: Value, y: Value) -> Value:
    """Also between an int64 and a uint64, which no one dtype holds."""
    if x.dtype is y.dtype:
        return x < y
    as_unsigned = x.view(UINT64) < y.view(UINT64)
    return (x < 0) | as_unsigned if x.dtype is INT64 else (y >= 0) & as_unsigned


@elementwise
def equals(x: Value, y: Value) -> Value:
    return x == y if x.dtype is y.dtype else ~(is_less(x, y) | is_less(y, x))


@elementwise
def greater(x: Value, y: Value) -> Value:
    return is_less(y, x)


@elementwise
def less(x: Value, y: Value) -> Value:
    return is_less(x, y)


@elementwise
def not_equals(x: Value, y: Value) -> Value:
    return x != y if x.dtype is y.dtype else is_less(x, y) | is_less(y, x)


@elementwise
def greater_equal(x: Value, y: Value) -> Value:
    return x >= y if x.dtype is y.dtype else ~is_less(x, y)


@elementwise
def less_equal(x: Value, y: Value) -> Value:
    return x <= y if x.dtype is y.dtype else ~is_less(y, x)


@elementwise
def boolean_and(x: Value, y: Value) -> Value:
    return x & y


@elementwise
def boolean_or(x: Value, y: Value) -> Value:
    return x | y


@elementwise
def boolean_xor(x: Value, y: Value) -> Value:
    return x ^ y


@broadcast_gradient
def add_bp(grad: Value) -> Pair:
    return grad, grad


@broadcast_gradient
def subtract_bp(grad: Value) -> Pair:
    return grad, -grad


@broadcast_gradient
def reversesubtract_bp(grad: Value) -> Pair:
    return -grad, grad


@broadcast_gradient
def squaredsubtract_bp(x: Value, y: Value, grad: Value) -> Pair:
    return (x - y) * grad * 2, (y - x) * grad * 2


@broadcast_gradient
def multiply_bp(x: Value, y: Value, grad: Value) -> Pair:
    return grad * y, grad * x


@broadcast_gradient
def divide_bp(x: Value, y: Value, grad: Value) -> Pair:
    scaled = grad / y
    return scaled, -scaled * (x / y)


@broadcast_gradient
def realdiv_bp(x: Value, y: Value, grad: Value) -> Pair:
    gradients: Pair = divide_bp(x, y, grad)
    return gradients


@broadcast_gradient
def reversedivide_bp(x: Value, y: Value, grad: Value) -> Pair:
    grad_y, grad_x = divide_bp(y, x, grad)
    return grad_x, grad_y


@broadcast_gradient
def pow_bp(x: Value, y: Value, grad: Value) -> Pair:
    by_x, by_y = y * power_over_base(x, y), power(x, y) * log(x)
    return grad * where(y == 0, 0, by_x), grad * where(x <= 0, 0, by_y)


@broadcast_gradient
def maximum_bp(x: Value, y: Value, grad: Value) -> Pair:
    return where(x >= y, grad, 0), where(y >= x, grad, 0)


@broadcast_gradient
def minimum_bp(x: Value, y: Value, grad: Value) -> Pair:
    return where(x <= y, grad, 0), where(y <= x, grad, 0)

"""Recipes for the ops that are one vector function each."""

from ndforge.codegen.maths import areas, exponentials, gaussian, logarithms, trigonometry
from ndforge.codegen.plan.recipe import elementwise
from ndforge.codegen.trace import values
from ndforge.codegen.trace.values import Value

_GELU = {"none": gaussian.gelu, "tanh": gaussian.tanh_gelu, "sigmoid": gaussian.sigmoid_gelu}


@elementwise
def sin(x: Value) -> Value:
    return trigonometry.sin(x)


@elementwise
def cos(x: Value) -> Value:
    return trigonometry.cos(x)


@elementwise
def tan(x: Value) -> Value:
    return trigonometry.tan(x)


@elementwise
def asin(x: Value) -> Value:
    return trigonometry.asin(x)


@elementwise
def acos(x: Value) -> Value:
    return trigonometry.acos(x)


@elementwise
def atan(x: Value) -> Value:
    return trigonometry.atan(x)


@elementwise
def sinh(x: Value) -> Value:
    return exponentials.sinh(x)


@elementwise
def cosh(x: Value) -> Value:
    return exponentials.cosh(x)


@elementwise
def expm1(x: Value) -> Value:
    return exponentials.expm1(x)


@elementwise
def asinh(x: Value) -> Value:
    return areas.asinh(x)


@elementwise
def acosh(x: Value) -> Value:
    return areas.acosh(x)


@elementwise
def atanh(x: Value) -> Value:
    return areas.atanh(x)


@elementwise
def log1p(x: Value) -> Value:
    return logarithms.log1p(x)


@elementwise
def erf(x: Value) -> Value:
    return gaussian.erf(x)


@elementwise
def erfc(x: Value) -> Value:
    return gaussian.erfc(x)


@elementwise
def tf_atan2(y: Value, x: Value) -> Value:
    return trigonometry.atan2(y, x)


@elementwise
def precise_gelu(x: Value) -> Value:
    return gaussian.tanh_gelu(x)


@elementwise
def gelu(x: Value, approximate: str) -> Value:
    return _GELU[approximate](x)


@elementwise
def sqrt(x: Value) -> Value:
    return values.sqrt(x)


@elementwise
def exp(x: Value) -> Value:
    return exponentials.exp(x)


@elementwise
def log(x: Value) -> Value:
    return logarithms.log(x)


@elementwise
def rsqrt(x: Value) -> Value:
    return 1 / values.sqrt(x)

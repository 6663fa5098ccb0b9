"""Quotients and powers, which have no integer result for some integers."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ndforge.reference.broadcast._shared import in_dtype_of_x, promoted, two_arrays
from ndforge.reference.core.checks import converted, refuse_any
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import BOOL, FLOATS, INT8, NUMBERS, DType
from ndforge.reference.core.indexing import broadcast
from ndforge.reference.core.op import Call, op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import (
    Outcome,
    float_type,
    require_float,
    require_number,
    result_type,
)
from ndforge.reference.core.scalar import power, where
from ndforge.reference.core.tensor import Number, Tensor


def quotient(x: Operand, y: Operand, dtype: DType | None) -> Outcome:
    return promoted(x, y, require_number("dtype", dtype or float_type(x, y)))


def real_quotient(x: Operand, y: Operand, dtype: DType | None) -> Outcome:
    return quotient(x, y, dtype and require_float("dtype", dtype))


def at_least_int8(x: Operand, y: Operand, dtype: DType | None) -> Outcome:
    dtype = dtype or result_type(x, y)
    return promoted(x, y, INT8 if dtype is BOOL else dtype)


def _gives_integers(call: Call) -> bool:
    return call.outcome.dtype.is_integer and all(call.arguments[name].size for name in "xy")


def no_zeros_in(name: str) -> Callable[[Call], None]:
    def check(call: Call) -> None:
        if _gives_integers(call):
            divisor = converted(call.arguments[name].data, call.outcome.dtype)
            refuse_any(name, divisor, divisor == 0, "a non-zero integer divisor", ZeroDivisionError)

    return check


def no_negative_exponent(y: Any, call: Call) -> None:
    if _gives_integers(call):
        y = converted(y, call.outcome.dtype)
        refuse_any("y", y, y < 0, "an exponent of 0 or more, since the result is an integer")


def dividend_and_divisor(draw: Draw) -> Arguments:
    arguments = two_arrays(draw)
    if draw.dtype.is_integer and draw.chance():
        y = arguments["y"]
        arguments |= {"y": draw.lay_out(np.where(y == 0, 1, y)), "dtype": draw.dtype.name}
    return arguments


def divisor_and_dividend(draw: Draw) -> Arguments:
    arguments = dividend_and_divisor(draw)
    return arguments | {"x": arguments["y"], "y": arguments["x"]}


def divisor_with_zeros(draw: Draw) -> Arguments:
    in_integers = draw.dtype.is_integer and draw.chance()
    return two_arrays(draw) | ({"dtype": draw.dtype.name} if in_integers else {})


def base_and_exponent(draw: Draw) -> Arguments:
    arguments = two_arrays(draw)
    if draw.dtype.is_integer:
        arguments["y"] = draw.lay_out(np.maximum(arguments["y"], 0))
    elif draw.chance():
        arguments["x"] = draw.lay_out(np.abs(arguments["x"]))
    return arguments


def truncated_quotient(x: Number, y: Number) -> Number:
    magnitude = abs(x) // abs(y)
    return where(x * y < 0, -magnitude, magnitude)


@op(quotient, dividend_and_divisor, NUMBERS, in_dtype_of_x(synonyms="Div"), check=no_zeros_in("y"))
def divide(z: Tensor, /, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = x / y

    Integers give float64. With an integer `dtype`, which is how libnd4j divides integers, the
    quotient is truncated toward zero and a zero divisor is an error.

    NumPy: `np.divide(x, y)`
    PyTorch: `torch.div(x, y)`. Integers give float32.

    >>> nf.divide([7, -7], 2)
    array([ 3.5, -3.5])
    >>> nf.divide([7, -7], 2, dtype="int64")
    array([ 3, -3])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = x[i] / y[j] if z.dtype.is_float else truncated_quotient(x[i], y[j])


@op(quotient, divisor_and_dividend, NUMBERS, in_dtype_of_x(synonyms="RDiv"), check=no_zeros_in("x"))
def reversedivide(z: Tensor, /, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = y / x, with integers treated as `divide` treats them.

    NumPy: `np.divide(y, x)`
    PyTorch: `torch.div(y, x)`. Integers give float32.

    >>> nf.reversedivide([2, -4], 6)
    array([ 3. , -1.5])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = y[j] / x[i] if z.dtype.is_float else truncated_quotient(y[j], x[i])


@op(real_quotient, two_arrays, FLOATS, in_dtype_of_x(synonyms="RealDiv"))
def realdiv(z: Tensor, /, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = x / y, always a float.

    NumPy: `np.divide(x, y)`
    PyTorch: `torch.div(x, y)`. Integers give float32.

    >>> nf.realdiv([1.0, -1.0, 0.0], 0)
    array([ inf, -inf,  nan])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = x[i] / y[j]


@op(quotient, divisor_with_zeros, NUMBERS, in_dtype_of_x())
def divide_no_nan(z: Tensor, /, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = 0 where y is 0, whatever x is, and `divide`'s x / y elsewhere.

    NumPy: `np.where(y == 0, 0, x / y)`
    PyTorch: `torch.where(y == 0, 0, x / y)`

    >>> nf.divide_no_nan([6.0, 6.0, np.nan], [4, 0, 0])
    array([1.5, 0. , 0. ])
    """
    for i, j, k in broadcast(x, y, z):
        divisor = where(y[j] == 0, 1, y[j])
        ratio = x[i] / divisor if z.dtype.is_float else truncated_quotient(x[i], divisor)
        z[k] = where(y[j] == 0, 0, ratio)


@op(at_least_int8, base_and_exponent, NUMBERS, in_dtype_of_x("Pow"), check=no_negative_exponent)
def pow(z: Tensor, /, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = x^y

    Floats follow C's `pow`. Where the result is an integer, a negative exponent is an error.

    NumPy: `np.power(x, y)`
    PyTorch: `torch.pow(x, y)`

    >>> nf.pow([2, 8], -1.0)
    array([0.5  , 0.125])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = power(x[i], y[j])

"""Rules and drawn cases for the ops on each element of one array."""

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import BOOL
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import (
    Outcome,
    floating,
    require_shape,
    result_type,
    smallest_floating,
)


def same_dtype(x: Operand) -> Outcome:
    if x.dtype is BOOL:
        raise TypeError("x is bool; expected a float or integer dtype")
    return Outcome([(x.shape, x.dtype)], x.dtype)


def real_function(x: Operand) -> Outcome:
    dtype = smallest_floating(x.dtype)
    return Outcome([(x.shape, dtype)], dtype)


def gradient(x: Operand, grad: Operand) -> Outcome:
    require_shape("grad", grad, x.shape)
    dtype = floating(result_type(x, grad))
    return Outcome([(x.shape, dtype)], dtype)


def one_array(draw: Draw) -> Arguments:
    return {"x": draw.array(draw.shape())}


def array_and_grad(draw: Draw) -> Arguments:
    shape = draw.shape()
    return {"x": draw.array(shape), "grad": draw.array(shape)}

"""Rules and drawn cases for the ops on each element of one array."""

from collections.abc import Callable

import numpy as np

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import BOOL
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.rules import (
    Outcome,
    floating,
    require_shape,
    result_type,
    smallest_floating,
)


def any_dtype(x: Operand) -> Outcome:
    return Outcome([(x.shape, x.dtype)], x.dtype)


def same_dtype(x: Operand) -> Outcome:
    if x.dtype is BOOL:
        raise TypeError("x is bool; expected a float or integer dtype")
    return any_dtype(x)


def real_function(x: Operand) -> Outcome:
    dtype = smallest_floating(x.dtype)
    return Outcome([(x.shape, dtype)], dtype)


def gradient(x: Operand, grad: Operand) -> Outcome:
    require_shape("grad", grad, x.shape)
    dtype = floating(result_type(x, grad))
    return Outcome([(x.shape, dtype)], dtype)


def one_array(draw: Draw) -> Arguments:
    return {"x": draw.array(draw.shape())}


def mostly(draw: Draw, into_domain: Callable[[Array], Array]) -> Arguments:
    """Ordinary values are moved into a function's domain, where NaN would test little."""
    x = draw.array(draw.shape())
    if draw.values != "normal" and draw.chance():
        return {"x": x}
    with np.errstate(invalid="ignore"):
        return {"x": draw.lay_out(into_domain(x.astype(float)))}


def within_one(draw: Draw) -> Arguments:
    return mostly(draw, np.sin)


def from_minus_one(draw: Draw) -> Arguments:
    return mostly(draw, lambda x: np.where(x < 0, np.tanh(x), x))


def from_zero(draw: Draw) -> Arguments:
    return mostly(draw, np.abs)


def from_one(draw: Draw) -> Arguments:
    return mostly(draw, lambda x: 1 + abs(x))


def array_and_grad(draw: Draw) -> Arguments:
    shape = draw.shape()
    return {"x": draw.array(shape), "grad": draw.array(shape)}

"""Rules and drawn cases for the ops on each element of one array."""

from collections.abc import Callable

import numpy as np

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.operand import Array, Operand, Shape
from ndforge.reference.core.rules import (
    Outcome,
    broadcast_shapes,
    gradient_of,
    require_number,
    result_type,
    smallest_floating,
)


def any_dtype(x: Operand) -> Outcome:
    return Outcome([(x.shape, x.dtype)], x.dtype)


def numeric(x: Operand) -> Outcome:
    require_number("x", x.dtype)
    return any_dtype(x)


def real_function(x: Operand) -> Outcome:
    dtype = smallest_floating(x.dtype)
    return Outcome([(x.shape, dtype)], dtype)


def real_function_of(*operands: Operand) -> Outcome:
    dtype = smallest_floating(result_type(*operands))
    return Outcome([(broadcast_shapes(*[each.shape for each in operands]), dtype)], dtype)


def gradient(x: Operand, grad: Operand) -> Outcome:
    return gradient_of(x, grad, x.shape)


def one_array(draw: Draw) -> Arguments:
    return {"x": draw.array(draw.shape())}


def mapped(draw: Draw, shape: Shape, into_domain: Callable[[Array], Array]) -> Array:
    """Values that are mostly moved into a function's domain, since NaN tests little."""
    x = draw.array(shape)
    if draw.values not in ("normal", "whole") and draw.chance(0.25):
        return x
    with np.errstate(invalid="ignore", over="ignore"):
        return draw.lay_out(into_domain(x.astype(float)))


def within_one(draw: Draw) -> Arguments:
    return {"x": mapped(draw, draw.shape(), np.sin)}


def from_minus_one(draw: Draw) -> Arguments:
    return {"x": mapped(draw, draw.shape(), lambda x: np.where(x < 0, np.tanh(x), x))}


def from_zero(draw: Draw) -> Arguments:
    return {"x": mapped(draw, draw.shape(), np.abs)}


def from_one(draw: Draw) -> Arguments:
    return {"x": mapped(draw, draw.shape(), lambda x: 1 + abs(x))}

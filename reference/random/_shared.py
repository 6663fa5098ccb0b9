"""What the random ops' rules, checks, draws and libnd4j conventions share."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ndforge.reference.core.adapters import take_whole_numbers
from ndforge.reference.core.checks import converted, refuse_any
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOAT32, UINT64, DType, from_code, from_numpy
from ndforge.reference.core.op import Call
from ndforge.reference.core.operand import Array, Operand, Shape
from ndforge.reference.core.parameters import read_int, read_ints
from ndforge.reference.core.rules import (
    Outcome,
    broadcast_shapes,
    float_type,
    require_broadcast,
    require_float,
    settle_sizes,
)

SEEDED = {"seed": UINT64}


def sample(shape: Shape, dtype: DType, working: DType, **parameters: Operand) -> Outcome:
    """A result whose parameters broadcast to its shape, and are converted to `working`."""
    settle_sizes("shape", shape)
    for name, parameter in parameters.items():
        require_broadcast(name, parameter, shape)
    return Outcome([(shape, dtype)], working, dtypes=SEEDED)


def float_sample(shape: Shape, dtype: DType | None, **parameters: Operand) -> Outcome:
    dtype = require_float("dtype", dtype or float_type(*parameters.values()))
    return sample(shape, dtype, dtype.working, **parameters)


def values_of(call: Call, name: str) -> Array:
    return converted(call.arguments[name].data, call.dtype_of(name))


@np.errstate(invalid="ignore")
def require(call: Call, name: str, holds: Callable[[Array], Any], expected: str) -> None:
    values = values_of(call, name)
    refuse_any(name, values, ~holds(values), expected)


def require_positive(call: Call, *names: str) -> None:
    for name in names:
        require(call, name, lambda x: (x > 0) & (x < np.inf), "a finite number above 0")


def is_probability(call: Call) -> None:
    require(call, "p", lambda p: (p >= 0) & (p <= 1), "a probability, from 0 to 1")


def draw_seed(draw: Draw) -> int:
    return draw.integer(0, draw.choice(9, 2**64 - 1))


def draw_sample(draw: Draw, **ranges: list[tuple[float, float]]) -> Arguments:
    """Each parameter is a number or an array, from one of its ranges."""
    shape = draw.shape()
    arguments = {"shape": shape, "dtype": draw.dtype.name, "seed": draw_seed(draw)}
    for name, choices in ranges.items():
        low, high = draw.choice(*choices)
        dtype = draw.dtype.working if draw.dtype.is_float else FLOAT32
        is_array = draw.chance(0.4)
        values = draw.uniform(draw.broadcastable(shape) if is_array else (), low, high, dtype)
        arguments[name] = values if is_array else float(values)
    return arguments


def adapt_seed(arguments: Arguments) -> None:
    """libnd4j's integers are signed."""
    if "seed" in arguments:
        arguments["seed"] = read_int(arguments["seed"]) % 2**64


def adapt_sample(arguments: Arguments) -> None:
    """The result is float32 by default."""
    adapt_seed(arguments)
    take_whole_numbers(arguments, "shape")
    if "code" in arguments:
        arguments["dtype"] = from_code(read_int(arguments.pop("code")))
    arguments.setdefault("dtype", FLOAT32)


def adapt_batch(*names: str) -> Callable[[Arguments], None]:
    """The result's shape is `shape` followed by the parameters', and its dtype is the first's."""

    def adapt(arguments: Arguments) -> None:
        if (dtype := from_numpy(arguments[names[0]].dtype)).is_float:
            arguments.setdefault("dtype", dtype)
        adapt_sample(arguments)
        batch = broadcast_shapes(*[arguments[name].shape for name in names if name in arguments])
        arguments["shape"] = read_ints(arguments["shape"]) + batch

    return adapt

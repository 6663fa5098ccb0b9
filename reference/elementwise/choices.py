"""Ops that choose each element by a condition."""

import math
from typing import Any

import numpy as np

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, BOOL, NUMBERS, DType, from_numpy
from ndforge.reference.core.indexing import broadcast, indices, source
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Scalar, read_number
from ndforge.reference.core.rules import Outcome, broadcast_shapes, result_type
from ndforge.reference.core.scalar import maximum, minimum, where
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import one_array


def chosen(cond: Operand, x: Operand, y: Operand, dtype: DType | None) -> Outcome:
    shape, dtype = broadcast_shapes(cond.shape, x.shape, y.shape), dtype or result_type(x, y)
    return Outcome([(shape, dtype)], dtype, dtypes={"cond": BOOL})


def clipped(x: Operand, low: Operand | None, high: Operand | None) -> Outcome:
    given = [operand for operand in (x, low, high) if operand]
    dtype = result_type(*given)
    return Outcome([(broadcast_shapes(*[operand.shape for operand in given]), dtype)], dtype)


def stepped(x: Operand, cutoff: Operand) -> Outcome:
    return Outcome([(x.shape, x.dtype)], result_type(x, cutoff))


def negated(x: Operand) -> Outcome:
    return Outcome([(x.shape, BOOL)], BOOL)


def condition_and_two_arrays(draw: Draw) -> Arguments:
    shape = draw.shape()
    cond = draw.uniform(draw.broadcastable(shape), 0, 1, BOOL)
    return {"cond": cond} | {name: draw.array(draw.broadcastable(shape)) for name in "xy"}


def array_and_bounds(draw: Draw) -> Arguments:
    shape = draw.shape()
    if draw.chance(0.4) or draw.dtype is BOOL:
        low, high = (draw.array(draw.broadcastable(shape)) for _ in range(2))
        return {"x": draw.array(shape), "low": low, "high": high}
    bounds = draw.choice(
        (0, 2), (1, None), (None, 1), (-0.7, 0.3) if draw.dtype.is_float else (2, 6)
    )
    return {"x": draw.array(shape), "low": bounds[0], "high": bounds[1]}


def array_and_threshold(draw: Draw) -> Arguments:
    return one_array(draw) | {"cutoff": draw.choice(0, 0, 2, -0.25)}


def condition_along_first_axis(arguments: Arguments) -> None:
    cond, x, y = arguments["cond"], arguments["x"], arguments["y"]
    if y.shape != x.shape:
        raise ValueError(f"y has shape {y.shape}; expected that of x, {x.shape}")
    if cond.size == 1:
        arguments["cond"] = cond.reshape(())
    elif cond.shape != x.shape:
        if (cond.size,) != x.shape[:1]:
            expected = f"{x.shape}, one element, or one for each index of the first axis"
            raise ValueError(f"cond has shape {cond.shape}; expected {expected}")
        arguments["cond"] = cond.reshape((cond.size,) + (1,) * (x.ndim - 1))
    arguments["dtype"] = x.dtype


def _held_by(dtype: DType, name: str, bound: Any) -> Any:
    """The nearest number that leaves an array of `dtype` in that dtype."""
    if dtype.is_float:
        return bound
    if math.isnan(bound):
        raise ValueError(f"{name} is nan, which {dtype} cannot hold")
    return np.array(int(min(max(bound, dtype.lowest), dtype.highest)), dtype.numpy)


def bounds_in_dtype_of_x(arguments: Arguments) -> None:
    bounds = arguments.pop("bounds", ())[:2]
    if len(bounds) == 2 and not read_number(bounds[0]) < read_number(bounds[1]):
        raise ValueError(f"low is {bounds[0]} and high is {bounds[1]}; expected low < high")
    bounds = bounds or [arguments[name] for name in ("low", "high") if name in arguments]
    if len(bounds) < 2:
        raise ValueError(f"expected low and high, as t_args or inputs; got {len(bounds)} of them")
    dtype = from_numpy(arguments["x"].dtype)
    for name, bound in zip(("low", "high"), bounds, strict=True):
        arguments[name] = _held_by(dtype, name, read_number(bound))


def drop_surplus(arguments: Arguments) -> None:
    arguments.pop("surplus", None)


@op(chosen, condition_and_two_arrays, ALL, Libnd4j(adapt=condition_along_first_axis))
def select(z: Tensor, /, cond: Tensor, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = x where cond is true, and y elsewhere. All three broadcast.

    In libnd4j and `execute`, x and y have one shape, and a cond with an element for each index of
    their first axis chooses along that axis.

    NumPy: `np.where(cond, x, y)`
    PyTorch: `torch.where(cond, x, y)`

    >>> nf.select([True, False, True], [1, 2, 3], 0)
    array([1, 0, 3])
    """
    for c, i, j, k in broadcast(cond, x, y, z):
        z[k] = where(cond[c], x[i], y[j])


@op(
    clipped,
    array_and_bounds,
    ALL,
    Libnd4j(
        synonyms="ClipByValue", inputs="x low? high?", t_args="bounds*", adapt=bounds_in_dtype_of_x
    ),
)
def clipbyvalue(
    z: Tensor, /, x: Tensor, low: Tensor | None = None, high: Tensor | None = None
) -> None:
    """z = min(max(x, low), high), or NaN where any of them is. All three broadcast.

    Either bound may be absent. Where low > high, z is high. libnd4j and `execute` need both
    bounds, each one number, and refuse t_args that are not in rising order.

    NumPy: `np.clip(x, low, high)`
    PyTorch: `torch.clamp(x, low, high)`

    >>> nf.clipbyvalue([-5.0, 0.5, 9.0, np.nan], 0, 1)
    array([0. , 0.5, 1. , nan])
    """
    for k in indices(z.shape):
        value = x[source(k, x.shape)]
        if low is not None:
            value = maximum(value, low[source(k, low.shape)])
        if high is not None:
            value = minimum(value, high[source(k, high.shape)])
        z[k] = value


@op(stepped, array_and_threshold, NUMBERS, Libnd4j(t_args="cutoff?"))
def step(z: Tensor, /, x: Tensor, cutoff: Scalar = 0) -> None:
    """z = 1 where x > cutoff, and 0 elsewhere and for NaN, in the dtype of x.

    NumPy: `(x > cutoff).astype(x.dtype)`
    PyTorch: `(x > cutoff).to(x.dtype)`

    >>> nf.step([-1.0, 0.0, 0.5])
    array([0., 0., 1.])
    """
    for i in indices(x.shape):
        z[i] = where(x[i] > cutoff, 1, 0)


@op(negated, one_array, (BOOL, *NUMBERS), Libnd4j(inputs="x surplus*", adapt=drop_surplus))
def boolean_not(z: Tensor, /, x: Tensor) -> None:
    """z = not x, where anything but zero is true.

    NumPy: `np.logical_not(x)`
    PyTorch: `torch.logical_not(x)`

    >>> nf.boolean_not([0, 2])
    array([ True, False])
    """
    for i in indices(x.shape):
        z[i] = where(x[i], False, True)

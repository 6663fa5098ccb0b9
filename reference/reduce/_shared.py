"""Rules, drawn cases and libnd4j's conventions for reductions and their gradients."""

import math
from collections.abc import Sequence

import numpy as np

from ndforge.reference.core.adapters import keep_dtype_of_x
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import INT64, UINT64, DType
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Axes, read_ints
from ndforge.reference.core.rules import (
    Outcome,
    broadcast_shapes,
    float_type,
    floating,
    gradient_of,
    reduced_shape,
    require_float,
    settle_axes,
)

_ALL_AXES = 2**31 - 1  # libnd4j's marker


def reduction(x: Operand, axis: Axes, keepdims: bool, dtype: DType) -> Outcome:
    axis = settle_axes(axis, x.ndim)
    return Outcome([(reduced_shape(x.shape, axis, keepdims), dtype)], dtype, {"axis": axis})


def summed_dtype(dtype: DType) -> DType:
    """Sums and products of integers are 64-bit."""
    return dtype if dtype.is_float else UINT64 if dtype.kind == "u" else INT64


def accumulation(x: Operand, axis: Axes, keepdims: bool, dtype: DType | None) -> Outcome:
    return reduction(x, axis, keepdims, dtype or summed_dtype(x.dtype))


def statistic(x: Operand, axis: Axes, keepdims: bool, dtype: DType | None) -> Outcome:
    """Means and norms are floats."""
    return reduction(x, axis, keepdims, require_float("dtype", dtype or floating(x.dtype)))


def float_statistic(x: Operand, axis: Axes, keepdims: bool) -> Outcome:
    """For a statistic that takes no `dtype`."""
    return statistic(x, axis, keepdims, None)


def selection(x: Operand, axis: Axes, keepdims: bool) -> Outcome:
    """One element is chosen from each lane, so there must be one."""
    outcome = reduction(x, axis, keepdims, x.dtype)
    if not x.size and any(x.shape[a] == 0 for a in outcome.settled["axis"]):
        raise ValueError(f"x has shape {x.shape}; expected at least one element along axis {axis}")
    return outcome


def joint_reduction(
    operands: Sequence[Operand], axis: Axes, keepdims: bool, dtype: DType
) -> Outcome:
    """Over the slices of the shape that the operands broadcast to."""
    shape = broadcast_shapes(*(operand.shape for operand in operands))
    axis = settle_axes(axis, len(shape))
    return Outcome([(reduced_shape(shape, axis, keepdims), dtype)], dtype, {"axis": axis})


def floats_over(operands: Sequence[Operand], axis: Axes, keepdims: bool) -> Outcome:
    return joint_reduction(operands, axis, keepdims, float_type(*operands))


def gradient(x: Operand, grad: Operand, axis: Axes, keepdims: bool) -> Outcome:
    axis = settle_axes(axis, x.ndim)
    return gradient_of(x, grad, reduced_shape(x.shape, axis, keepdims), axis=axis)


def array_and_axes(draw: Draw, empty: bool = True) -> Arguments:
    shape = draw.shape(empty=empty)
    return {"x": draw.array(shape), "axis": draw.axes(len(shape)), "keepdims": draw.chance()}


def full_lanes(draw: Draw) -> Arguments:
    return array_and_axes(draw, empty=False)


def distinct_axes(axes: tuple[int, ...], ndim: int) -> tuple[int, ...]:
    """libnd4j passes over an axis that is named again."""
    return tuple({axis + ndim if axis < 0 else axis: axis for axis in read_ints(axes)}.values())


def adapt_reduction(arguments: Arguments) -> None:
    """No axes means all of them. Axes may repeat, and may come in a float array."""
    axes = arguments.pop("axis", ())
    if type(axes) is not tuple:
        axes = tuple([int(axis) if axis % 1 == 0 else axis for axis in axes.ravel().tolist()])
    if len(axes) > 1:
        axes = distinct_axes(axes, max(np.ndim(arguments.get(name, 0)) for name in "xy"))
    if axes and axes != (_ALL_AXES,):
        arguments["axis"] = axes
    if "grad" in arguments:
        arguments["keepdims"] = arguments["grad"].ndim == arguments["x"].ndim
    elif "keepdims" in arguments:
        arguments["keepdims"] = bool(arguments["keepdims"])


def result_shape(arguments: Arguments, keepdims: bool) -> Shape:
    """The shape of an adapted reduction's result."""
    shape, axes = arguments["x"].shape, arguments.get("axis")
    return reduced_shape(shape, settle_axes(axes and read_ints(axes), len(shape)), keepdims)


def kept_shape(arguments: Arguments) -> Shape:
    return result_shape(arguments, keepdims=True)


def adapt_gradient(arguments: Arguments) -> None:
    """grad may have any shape with the right number of elements."""
    adapt_reduction(arguments)
    grad, shape = arguments["grad"], result_shape(arguments, arguments["keepdims"])
    if grad.shape != shape and grad.size == math.prod(shape):
        arguments["grad"] = grad.reshape(shape)


def _spread_grad(arguments: Arguments) -> None:
    """A grad of one element serves for every slice."""
    adapt_gradient(arguments)
    if arguments["grad"].size == 1 != math.prod(shape := kept_shape(arguments)):
        grad = np.broadcast_to(arguments["grad"].reshape(()), shape)
        arguments.update(grad=grad, keepdims=True)


def _adapt_in_dtype(arguments: Arguments) -> None:
    adapt_reduction(arguments)
    keep_dtype_of_x(arguments)


REDUCTION = Libnd4j(
    inputs="x axis?", t_args="keepdims?", i_args="axis*", b_args="keepdims?", adapt=adapt_reduction
)
REDUCTION_IN_DTYPE = REDUCTION._replace(adapt=_adapt_in_dtype)
GRADIENT = REDUCTION._replace(inputs="x grad axis?", adapt=adapt_gradient, dtypes_of="x")
LINEAR_GRADIENT = GRADIENT._replace(adapt=_spread_grad)
LEGACY_REDUCTION = REDUCTION._replace(t_args="")
"""For the reductions that libnd4j calls by number, and not as declarable ops."""

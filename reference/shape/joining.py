"""Several arrays made into one."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ndforge.reference.core.adapters import take_whole_numbers
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, FLOATS, DType
from ndforge.reference.core.indexing import indices, inserted, replaced
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Array, Operand, Shape
from ndforge.reference.core.parameters import read_bool, read_int
from ndforge.reference.core.rules import (
    Outcome,
    float_type,
    require_arrays,
    require_shape,
    result_type,
    settle_axis,
    settle_sizes,
)
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.shape._parts import draw_lengths, draw_parts, with_places
from ndforge.reference.shape._shared import Order, order_of


def _common_dtype(x: list[Operand]) -> DType:
    require_arrays("x", x)
    return result_type(*x)


def end_to_end(x: list[Operand], axis: int) -> Outcome:
    dtype, shapes = _common_dtype(x), [each.shape or (1,) for each in x]
    first = shapes[0]
    axis = settle_axis(axis, len(first))
    others = replaced(first, axis)
    for k, shape in enumerate(shapes):
        if len(shape) != len(first) or replaced(shape, axis) != others:
            raise ValueError(
                f"x[{k}] has shape {x[k].shape}; expected {first}, as x[0] has, but on axis {axis}"
            )
    length = sum(shape[axis] for shape in shapes)
    return Outcome([(replaced(first, axis, length), dtype)], dtype, {"axis": axis})


def end_to_end_gradient(x: list[Operand], grad: Operand, axis: int) -> Outcome:
    forward: Any = end_to_end(x, axis)
    require_shape("grad", grad, forward.outputs[0][0])
    dtype = float_type(*x, grad)
    return Outcome([(each.shape, dtype) for each in x], dtype, forward.settled)


def side_by_side(x: list[Operand], axis: int) -> Outcome:
    dtype, shape = _common_dtype(x), x[0].shape
    for k, each in enumerate(x):
        if each.shape != shape:
            raise ValueError(f"x[{k}] has shape {each.shape}; expected {shape}, as x[0] has")
    axis = settle_axis(axis, len(shape) + 1)
    stacked = settle_sizes("the result's shape", inserted(shape, axis, len(x)))
    return Outcome([(stacked, dtype)], dtype, {"axis": axis})


def on_first_axis(x: list[Operand]) -> Outcome:
    return side_by_side(x, 0)._replace(settled={})


def one_vector(x: list[Operand]) -> Outcome:
    dtype = _common_dtype(x)
    return Outcome([((sum(each.size for each in x),), dtype)], dtype)


def _draw_arrays(draw: Draw, shapes: list[Shape]) -> list[Array]:
    """Half of the lists are all in C order, as most lists are."""
    arrays = [draw.array(shape) for shape in shapes]
    return arrays if draw.chance() else [np.array(x, x.dtype.name, order="C") for x in arrays]


def parts_and_axis(draw: Draw) -> Arguments:
    shape = draw.shape(1)
    axis = draw.axis(len(shape))
    shapes = [replaced(shape, axis % len(shape), n) for n in draw_lengths(draw, shape[axis])]
    return {"x": _draw_arrays(draw, shapes), "axis": axis}


def layers(draw: Draw) -> Arguments:
    count, shape = draw_parts(draw)
    return {"x": _draw_arrays(draw, [shape] * count)}


def layers_and_axis(draw: Draw) -> Arguments:
    arguments = layers(draw)
    return arguments | {"axis": draw.axis(arguments["x"][0].ndim + 1)}


def arrays_and_order(draw: Draw) -> Arguments:
    count, shape = draw_parts(draw)
    shapes = [shape[:: draw.choice(1, -1)] for _ in range(count)]
    return {"x": _draw_arrays(draw, shapes), "order": draw.choice("C", "C", "F")}


def _take_axis(arguments: Arguments) -> None:
    if read_bool(arguments.pop("axis_is_last_input", False)) and arguments.get("x"):
        *arguments["x"], arguments["axis"] = arguments["x"]
        take_whole_numbers(arguments, "axis")


def _require_one_dtype(arrays: Sequence[Array]) -> None:
    if len({x.dtype for x in arrays}) > 1 and len(names := {x.dtype.name for x in arrays}) > 1:
        raise TypeError(f"x has dtypes {', '.join(sorted(names))}; expected only one")


def adapt_concat(arguments: Arguments) -> None:
    """Empty arrays may have any shape and dtype, unless they are all that there is."""
    _take_axis(arguments)
    arrays = arguments.get("x", ())
    arguments["x"] = [x for x in arrays if x.size] or arrays
    _require_one_dtype([x for x in arrays if x.size])


def adapt_concat_bp(arguments: Arguments) -> None:
    _take_axis(arguments)
    if arguments.get("x"):
        *arguments["x"], arguments["grad"] = arguments["x"]


def adapt_flatten(arguments: Arguments) -> None:
    _require_one_dtype(arguments.get("x", ()))
    arguments["order"] = order_of(read_int(arguments["order"]))


_CONCAT = Libnd4j(inputs="x*", i_args="axis?", b_args="axis_is_last_input?", adapt=adapt_concat)


@op(end_to_end, parts_and_axis, ALL, _CONCAT._replace(synonyms="ParallelConcat concat_v2 concatv2"))
def concat(z: Tensor, /, x: Sequence[Tensor], axis: int = 0) -> None:
    """z = x[0], x[1], ... end to end along `axis`. Their other sizes are equal.

    A scalar counts as a vector of one element. `execute` passes over empty arrays of any shape.

    NumPy: `np.concatenate(x, axis)`
    PyTorch: `torch.cat(x, axis)`

    >>> nf.concat([[[1], [2]], [[3, 4], [5, 6]]], axis=1)
    array([[1, 3, 4],
           [2, 5, 6]])
    """
    for part, in_part, in_whole in with_places(x, axis):
        z[in_whole] = part[in_part]


@op(
    end_to_end_gradient,
    with_grad(concat),
    FLOATS,
    _CONCAT._replace(adapt=adapt_concat_bp, dtypes_of="x"),
)
def concat_bp(
    grad_x: Sequence[Tensor], /, x: Sequence[Tensor], grad: Tensor, axis: int = 0
) -> None:
    """grad_x[k] = the part of grad where x[k] was put

    >>> nf.concat_bp([np.zeros(1), np.zeros(2)], [7.0, 8.0, 9.0])
    (array([7.]), array([8., 9.]))
    """
    for part, in_part, in_whole in with_places(grad_x, axis):
        part[in_part] = grad[in_whole]


@op(
    side_by_side,
    layers_and_axis,
    ALL,
    Libnd4j(synonyms="pack Pack", inputs="x*", i_args="axis?", keeps_legacy_empty=True),
)
def stack(z: Tensor, /, x: Sequence[Tensor], axis: int = 0) -> None:
    """z = x[0], x[1], ... side by side along a new axis. They have one shape.

    NumPy: `np.stack(x, axis)`
    PyTorch: `torch.stack(x, axis)`

    >>> nf.stack([[1, 2, 3], [4, 5, 6]], axis=-1)
    array([[1, 4],
           [2, 5],
           [3, 6]])
    """
    for k, layer in enumerate(x):
        for i in indices(layer.shape):
            z[inserted(i, axis, k)] = layer[i]


@op(on_first_axis, layers, ALL, Libnd4j(inputs="x*"))
def parallel_stack(z: Tensor, /, x: Sequence[Tensor]) -> None:
    """z[k] = x[k], which is `stack` along axis 0

    NumPy: `np.stack(x)`
    PyTorch: `torch.stack(x)`

    >>> nf.parallel_stack([[1, 2], [3, 4]])
    array([[1, 2],
           [3, 4]])
    """
    stack.loops(z, x, axis=0)


@op(one_vector, arrays_and_order, ALL, Libnd4j(inputs="x*", i_args="order", adapt=adapt_flatten))
def flatten(z: Tensor, /, x: Sequence[Tensor], order: Order = "C") -> None:
    """z = the elements of x[0], x[1], ... in one vector. The arrays may have any shapes.

    Each is read by rows ("C") or by columns ("F"), however it lies in memory.

    NumPy: `np.concatenate([array.ravel(order) for array in x])`
    PyTorch: `torch.cat([array.ravel() for array in x])`

    >>> nf.flatten([[[1, 2], [3, 4]], [5]], "F")
    array([1, 3, 2, 4, 5])
    """
    way = 1 if order == "C" else -1
    elements = (array[i[::way]] for array in x for i in indices(array.shape[::way]))
    for k, element in enumerate(elements):
        z[k] = element

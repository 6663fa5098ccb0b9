"""Rules, drawn cases and libnd4j's arguments for the ops in reshaping.py."""

import math
from itertools import pairwise

import numpy as np

from ndforge.reference.core.adapters import prefer_i_arg, take_whole_numbers
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.indexing import inserted, replaced
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Axes, Ints, read_int, read_ints
from ndforge.reference.core.rules import Outcome, settle_axes
from ndforge.reference.elementwise._shared import one_array
from ndforge.reference.shape._shared import ORDER_CODES, Order, moved, order_of

_INFERRED = -1


def settle_shape(old: Shape, new: Ints) -> Shape:
    """`new` with its -1 worked out. Where both are empty, their zeros cancel."""
    if new.count(_INFERRED) > 1 or min(new, default=0) < _INFERRED:
        raise ValueError(f"shape is {new}; expected nothing negative but a single -1")
    shape = new
    if _INFERRED in new:
        elements = math.prod(filter(None, old) if 0 in new else old)
        others = math.prod(size for size in new if size > 0)
        shape = replaced(new, new.index(_INFERRED), elements // others)
    if math.prod(shape) != math.prod(old):
        raise ValueError(f"shape is {new}; expected one that holds x, of shape {old}")
    return shape


def new_shape(x: Operand, shape: Ints, layout: Order) -> Outcome:
    return moved(x, settle_shape(x.shape, shape))._replace(is_fortran=layout == "F")


def new_shape_in_own_order(x: Operand, shape: Ints) -> Outcome:
    # Strides are part of a plan's key, so a rule may read them.
    return new_shape(x, shape, "F" if x.ndim and np.isfortran(x.data) else "C")


def shape_of_other(x: Operand, y: Operand) -> Outcome:
    if y.size != x.size:
        raise ValueError(f"y has shape {y.shape}; expected the {x.size} elements that x has")
    return moved(x, y.shape)._replace(dtypes={"y": None})


def with_unit_axes(x: Operand, axis: Ints) -> Outcome:
    shape = x.shape
    for added in settle_axes(axis, x.ndim + len(axis)):
        shape = inserted(shape, added, 1)
    return moved(x, shape)


def without_unit_axes(x: Operand, axis: Axes) -> Outcome:
    axes = settle_axes(axis, x.ndim)
    if axis is not None and any(x.shape[a] != 1 for a in axes):
        raise ValueError(f"axis is {axis}; expected only axes of size 1 in shape {x.shape}")
    return moved(x, tuple(n for a, n in enumerate(x.shape) if n != 1 or a not in axes))


def as_matrix(x: Operand, axis: int) -> Outcome:
    if abs(axis) > x.ndim:
        raise ValueError(f"axis is {axis}; expected {-x.ndim} to {x.ndim}")
    return moved(x, (math.prod(x.shape[:axis]), math.prod(x.shape[axis:])))


def in_order(x: Operand, order: Order) -> Outcome:
    return new_shape(x, x.shape, order)


def _draw_regrouping(draw: Draw, shape: Shape) -> list[int]:
    sizes = list(shape)
    if draw.chance():
        draw.random.shuffle(sizes)
    cuts = sorted(draw.integer(0, len(sizes)) for _ in range(draw.integer(0, 3)))
    return [math.prod(sizes[a:b]) for a, b in pairwise([0, *cuts, len(sizes)])]


def array_and_shape(draw: Draw) -> Arguments:
    x = draw.array(draw.shape())
    shape = _draw_regrouping(draw, x.shape)
    if draw.chance():
        shape[draw.axis(len(shape))] = _INFERRED if x.size else 0
    return {"x": x, "shape": shape if x.size else [0, *shape[1:]]}


def array_shape_and_layout(draw: Draw) -> Arguments:
    return array_and_shape(draw) | {"layout": draw.choice("C", "C", "F")}


def array_and_model(draw: Draw) -> Arguments:
    x = draw.array(draw.shape())
    return {"x": x, "y": draw.array(tuple(_draw_regrouping(draw, x.shape)))}


def array_and_new_axes(draw: Draw) -> Arguments:
    x = draw.array(draw.shape())
    pair = tuple(draw.random.sample(range(x.ndim + 2), 2))
    return {"x": x, "axis": draw.axis(x.ndim + 1) if draw.chance(0.8) else pair}


def array_and_unit_axes(draw: Draw) -> Arguments:
    shape = draw.shape(max_rank=3)
    for _ in range(draw.integer(0, 2)):
        shape = inserted(shape, draw.integer(0, len(shape)), 1)
    units = [a - len(shape) * draw.chance() for a, size in enumerate(shape) if size == 1]
    some = tuple(a for a in units if draw.chance(0.7))
    return {"x": draw.array(shape), "axis": draw.choice(None, some)}


def array_and_cut(draw: Draw) -> Arguments:
    x = draw.array(draw.shape(1))
    return {"x": x, "axis": draw.integer(-x.ndim, x.ndim)}


def array_and_order(draw: Draw) -> Arguments:
    return one_array(draw) | {"order": draw.choice("C", "F")}


def adapt_reshape(arguments: Arguments) -> None:
    """The i_args are an optional order, then the shape unless an input gives that."""
    numbers = read_ints(arguments.pop("numbers", ()))
    if numbers and (-numbers[0] in ORDER_CODES or ("shape" in arguments and len(numbers) == 1)):
        arguments["layout"], numbers = order_of(numbers[0]), numbers[1:]
    arguments.setdefault("shape", numbers)
    adapt_shape(arguments)


def adapt_shape(arguments: Arguments) -> None:
    take_whole_numbers(arguments, "shape")


def adapt_new_axis(arguments: Arguments) -> None:
    """A scalar becomes a vector, whatever the axis."""
    prefer_i_arg(arguments, "axis")
    if not arguments["x"].ndim:
        arguments["axis"] = 0


def adapt_squeeze(arguments: Arguments) -> None:
    """No axes means all of them, and any but an axis of size 1 is passed over."""
    prefer_i_arg(arguments, "axis")
    shape = arguments["x"].shape
    if axes := read_ints(arguments.pop("axis", ())):
        units = (a for a, size in enumerate(shape) if size == 1)
        arguments["axis"] = tuple(a for a in units if a in axes or a - len(shape) in axes)


def adapt_order(arguments: Arguments) -> None:
    arguments["order"] = "F" if read_int(arguments["order"]) else "C"

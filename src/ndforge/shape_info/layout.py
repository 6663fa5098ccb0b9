"""Functions of plain shapes and strides. Strides count elements, not bytes."""

import math
from typing import Literal, TypeAlias

from ndforge.reference.core.operand import Shape
from ndforge.shape_info.arguments import (
    Integers,
    about,
    distinct_positions,
    integers,
    sizes,
    sizes_and_strides,
)

Order: TypeAlias = Literal["c", "f"]


def dense_strides(shape: Shape, order: Order, step: int = 1) -> Shape:
    """The strides of a new array, whose neighbouring elements are `step` apart."""
    return tuple(
        step * math.prod(shape[axis + 1 :] if order == "c" else shape[:axis])
        for axis in range(len(shape))
    )


def step_and_order(shape: Shape, strides: Shape, order: Order) -> tuple[int, Order]:
    """The element-wise stride and the order it walks in; `order` where the strides do not tell."""
    steps = tuple(stride for size, stride in zip(shape, strides, strict=True) if size != 1)
    shape = tuple(size for size in shape if size != 1)
    if not shape or 0 in shape:
        return 1, order
    if len(shape) == 1:
        return steps[0], order
    if steps == dense_strides(shape, "c", steps[-1]):
        return steps[-1], "c"
    if steps == dense_strides(shape, "f", steps[0]):
        return steps[0], "f"
    return 0, order


@about("shape_info.element_wise_stride")
def element_wise_stride(shape: Integers, strides: Integers) -> int:
    """The constant step that visits every element, or 0 if there is none."""
    return step_and_order(*sizes_and_strides(shape, strides), "c")[0]


@about("shape_info.order")
def order(shape: Integers, strides: Integers, element_stride: int = 1) -> Order | Literal["a"]:
    """The letter f for strides dense in F order only, a for dense in both orders, or else c."""
    shape, strides = sizes_and_strides(shape, strides)
    if strides != dense_strides(shape, "f", element_stride):
        return "c"
    return "a" if strides == dense_strides(shape, "c", element_stride) else "f"


@about("shape_info.is_vector")
def is_vector(shape: Integers) -> bool:
    """Whether the rank is 1, or the shape is that of a row or a column."""
    shape = sizes(shape)
    return len(shape) == 1 or (len(shape) == 2 and 1 in shape)


@about("shape_info.length_per_slice")
def length_per_slice(shape: Integers, axes: Integers) -> int:
    """The product of the sizes that are not in `axes`.

    As in libnd4j, it is the whole length for a row with one axis and a non-vector with all axes.
    """
    shape = sizes(shape)
    axes = distinct_positions("axes", axes, len(shape))
    is_row = len(shape) == 2 and shape[0] == 1
    if (is_row and len(axes) == 1) or (len(axes) == len(shape) and not is_vector(shape)):
        return math.prod(shape)
    return math.prod(remove_index(shape, axes))


@about("shape_info.remove_index")
def remove_index(data: Integers, positions: Integers) -> tuple[int, ...]:
    """`data` without the entries at `positions`."""
    data = integers("data", data)
    removed = set(distinct_positions("positions", positions, len(data)))
    return tuple(value for at, value in enumerate(data) if at not in removed)


@about("shape_info.concat")
def concat(first: Integers, second: Integers) -> tuple[int, ...]:
    """The entries of `first`, then those of `second`."""
    return integers("first", first) + integers("second", second)


@about("shape_info.reverse_copy")
def reverse_copy(data: Integers) -> tuple[int, ...]:
    """The entries of `data`, last one first."""
    return integers("data", data)[::-1]

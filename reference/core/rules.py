"""What rules are made of.

An op's *rule* checks its arguments and infers its outputs from shapes, dtypes and static arguments
alone. It names the parameters it needs, and gets tensors as `Operand`s. Every backend shares it.
"""

import math
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from ndforge.reference.core.dtypes import BOOL, FLOAT16, FLOAT64, INT32, INT64, DType, promote
from ndforge.reference.core.operand import Array, Operand, Shape

Spec: TypeAlias = tuple[Shape, DType]

FROM_DATA = -1
"""An output size that is known only once the data has been read."""

MOST_AXES = 64  # NumPy's
MOST_ELEMENTS = 2**48  # more could not be addressed


class Outcome(NamedTuple):
    outputs: Sequence[Spec | None]
    """One entry for each output; None for an optional one that was not asked for."""
    dtype: DType
    """What the tensors are converted to before the loops see them."""
    settled: Mapping[str, Any] = MappingProxyType({})
    """Static arguments that the rule rewrote, such as axes counted from the front."""
    dtypes: Mapping[str, DType | None] = MappingProxyType({})
    """The data arguments that are converted to something other than `dtype`, such as indices.

    None leaves an argument, or each member of a list, as it is.
    """
    is_fortran: bool = False
    """Whether new outputs must lie in memory in F order."""


def result_type(*operands: Operand) -> DType:
    """Promote as NumPy 2 does: a Python number counts only by its kind."""
    strong = weak = None
    for operand in operands:
        if operand.is_literal:
            literal = INT64 if operand.dtype.is_integer else operand.dtype
            weak = promote(weak or literal, literal)
        else:
            strong = promote(strong, operand.dtype) if strong else operand.dtype
    if strong is None:
        return operands[0].dtype if len(operands) == 1 else weak or BOOL
    if weak is None or weak is BOOL or strong.is_float:
        return strong
    return weak if weak.is_float or strong is BOOL else strong


def floating(dtype: DType) -> DType:
    """Where quotients, means and gradients land: integers become float64."""
    return dtype if dtype.is_float else FLOAT64


def float_type(*operands: Operand | None) -> DType:
    """The float that the operands promote to. Absent ones have no say."""
    return floating(result_type(*filter(None, operands)))


def smallest_floating(dtype: DType) -> DType:
    """Where functions such as exp land: integers become the smallest float that holds them."""
    return dtype if dtype.is_float else promote(dtype, FLOAT16)


def require_float(name: str, dtype: DType) -> DType:
    if not dtype.is_float:
        raise TypeError(f"{name} is {dtype}; expected a float dtype")
    return dtype


def require_integer(name: str, dtype: DType) -> DType:
    if not dtype.is_integer:
        raise TypeError(f"{name} is {dtype}; expected an integer dtype")
    return dtype


def require_number(name: str, dtype: DType) -> DType:
    if dtype is BOOL:
        raise TypeError(f"{name} is bool; expected a float or integer dtype")
    return dtype


def settle_position_dtype(name: str, dtype: DType | None) -> DType:
    """For a result that holds positions: int64 by default, or int32."""
    if dtype not in (None, INT32, INT64):
        raise TypeError(f"{name} is {dtype}; expected int32 or int64")
    return dtype or INT64


def require_arrays(name: str, operands: Sequence[Operand]) -> None:
    if not operands:
        raise ValueError(f"{name} is an empty list; expected at least one array")


def require_shape(name: str, operand: Operand | Array, shape: Shape) -> None:
    if operand.shape != shape:
        raise ValueError(f"{name} has shape {operand.shape}; expected {shape}")


def require_rank(name: str, operand: Operand, rank: int) -> None:
    if operand.ndim != rank:
        raise ValueError(f"{name} has shape {operand.shape}; expected an array of rank {rank}")


def require_vector(name: str, operand: Operand, length: int) -> None:
    """A row or a column will do, so loops read it through `flat`."""
    if operand.size != length or operand.ndim > 2 or (operand.ndim == 2 and 1 not in operand.shape):
        raise ValueError(f"{name} has shape {operand.shape}; expected {(length,)}")


def broadcasts_to(shape: Shape, full_shape: Shape) -> bool:
    trailing = zip(reversed(shape), reversed(full_shape), strict=False)
    return len(shape) <= len(full_shape) and all(size in (1, full) for size, full in trailing)


def require_broadcast(name: str, operand: Operand, shape: Shape) -> None:
    if not broadcasts_to(operand.shape, shape):
        raise ValueError(
            f"{name} has shape {operand.shape}; expected one that broadcasts to {shape}"
        )


def broadcast_shapes(*shapes: Shape) -> Shape:
    result = shapes[0]
    for shape in shapes[1:]:
        if len(shape) > len(result):
            result, shape = shape, result
        added = len(result) - len(shape)
        if shape == result[added:]:
            continue
        sizes = list(result)
        for axis, size in enumerate(shape, added):
            if sizes[axis] == 1:
                sizes[axis] = size
            elif size != 1 and size != sizes[axis]:
                raise ValueError(
                    f"shapes {' and '.join(map(str, shapes))} do not broadcast: on axis "
                    f"{axis - len(sizes)}, {sizes[axis]} and {size} are neither equal nor 1"
                )
        result = tuple(sizes)
    return result


def settle_sizes(name: str, sizes: Shape) -> Shape:
    """Check a shape that is given, or computed from what is given."""
    if min(sizes, default=0) < 0:
        raise ValueError(f"{name} is {sizes}; expected nothing negative")
    if len(sizes) > MOST_AXES:
        raise ValueError(f"{name} has {len(sizes)} axes; expected at most {MOST_AXES}")
    if math.prod(filter(None, sizes)) > MOST_ELEMENTS:
        raise ValueError(f"{name} is {sizes}; expected at most 2**48 elements")
    return sizes


def settle_axis(axis: int, ndim: int, name: str = "axis") -> int:
    """Count an axis from the front."""
    if not -ndim <= axis < ndim:
        expected = f"; expected {-ndim} to {ndim - 1}" if ndim else ""
        raise ValueError(f"{name} {axis} is out of range for an array of rank {ndim}{expected}")
    return axis % ndim


def settle_axes(axes: tuple[int, ...] | None, ndim: int) -> tuple[int, ...]:
    """Axes counted from the front and in ascending order; None is all of them."""
    if axes is None:
        return tuple(range(ndim))
    if len(axes) == 1:
        return (settle_axis(axes[0], ndim),)
    settled = {settle_axis(axis, ndim) for axis in axes}
    if len(settled) < len(axes):
        raise ValueError(f"axis {axes} names an axis more than once; expected distinct axes")
    return tuple(sorted(settled))


def settle_row_axes(axes: tuple[int, ...] | None, ndim: int) -> tuple[int, ...]:
    """As `settle_axes`, but None is all those after the first."""
    return tuple(range(1, ndim)) if axes is None else settle_axes(axes, ndim)


def other_axes(ndim: int, axes: tuple[int, ...]) -> tuple[int, ...]:
    """The axes that are not among the settled `axes`."""
    return tuple([axis for axis in range(ndim) if axis not in axes])


def reduced_shape(shape: Shape, axes: tuple[int, ...], keepdims: bool) -> Shape:
    """The shape of a reduction over settled `axes`."""
    sizes = list(shape)
    for axis in reversed(axes):
        if keepdims:
            sizes[axis] = 1
        else:
            del sizes[axis]
    return tuple(sizes)


def shaped_like(dtype: DType, *operands: Operand | None) -> list[Spec | None]:
    """An output for each operand that is there."""
    return [(operand.shape, dtype) if operand else None for operand in operands]


def gradient_of(x: Operand, grad: Operand, result: Shape, /, **settled: Any) -> Outcome:
    """For the gradient of an op that turns x into an array of shape `result`."""
    require_shape("grad", grad, result)
    dtype = float_type(x, grad)
    return Outcome([(x.shape, dtype)], dtype, settled)

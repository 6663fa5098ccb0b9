"""Whole quotients and what they leave over: x = quotient * y + remainder.

A *floored* quotient is rounded down, and its remainder has the sign of y. A *truncated* one is
rounded toward zero, and its remainder has the sign of x. Both come from the true ratio, not a
rounded one. An integer divisor of zero is an error.
"""

import math
from collections.abc import Callable

import numpy as np

from ndforge.reference.broadcast._shared import in_dtype_of_x, two_arrays
from ndforge.reference.broadcast.division import at_least_int8, no_zeros_in, truncated_quotient
from ndforge.reference.core import scalar
from ndforge.reference.core.adapters import keep_dtype_of_x
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import NUMBERS, DType
from ndforge.reference.core.indexing import broadcast
from ndforge.reference.core.op import op
from ndforge.reference.core.scalar import floor, trunc, where
from ndforge.reference.core.tensor import Number, Tensor


def divisible(draw: Draw) -> Arguments:
    x, y = two_arrays(draw).values()
    return {"x": x, "y": draw.lay_out(np.where(y == 0, 1, y)) if draw.dtype.is_integer else y}


def divisible_either_way(draw: Draw) -> Arguments:
    return divisible(draw) | {"truncate": draw.chance(0.3)}


def divisor_first(draw: Draw) -> Arguments:
    arguments = divisible_either_way(draw)
    return arguments | {"x": arguments["y"], "y": arguments["x"]}


def truncate_integers(arguments: Arguments) -> None:
    arguments["truncate"] = arguments["x"].dtype.kind in "iu"


def truncate_always(arguments: Arguments) -> None:
    arguments["truncate"] = True


def remainder_convention(choose_rounding: Callable[[Arguments], None]) -> Libnd4j:
    def adapt(arguments: Arguments) -> None:
        keep_dtype_of_x(arguments)
        choose_rounding(arguments)

    return in_dtype_of_x()._replace(adapt=adapt)


def floored_quotient(x: Number, y: Number) -> Number:
    """Of floats. Where one is infinite, the quotient is the one that goes with the remainder."""
    quotient = where((abs(y) == math.inf) & (x * y < 0), -1, floor(x / y))
    return where((abs(x) == math.inf) & (y != 0), math.nan, quotient)


def remainder(x: Number, y: Number, dtype: DType, truncate: bool) -> Number:
    if not dtype.is_float:
        return x - y * (truncated_quotient(x, y) if truncate else x // y)
    rest = scalar.fmod(x, y)
    if truncate:
        return rest
    # Flooring a negative quotient takes it one lower, which leaves one more y over.
    floored = where((rest < 0) == (y < 0), rest, rest + y)
    return where(rest == 0, 0 / y, floored)  # even a zero has the sign of y


@op(at_least_int8, divisible, NUMBERS, in_dtype_of_x(), check=no_zeros_in("y"))
def floordiv(z: Tensor, /, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = floor(x / y)

    1.0 over 0.1 is 9, since the float 0.1 is a little more than a tenth. libnd4j floors the rounded
    quotient of floats, and truncates that of integers.

    NumPy: `np.floor_divide(x, y)`
    PyTorch: `torch.div(x, y, rounding_mode="floor")`

    >>> nf.floordiv([7, -7], 2)
    array([ 3, -4])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = floored_quotient(x[i], y[j]) if z.dtype.is_float else x[i] // y[j]


@op(at_least_int8, divisible, NUMBERS, in_dtype_of_x(), check=no_zeros_in("y"))
def truncatediv(z: Tensor, /, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = x / y, rounded toward zero: the quotient that goes with `fmod`.

    libnd4j casts both operands to int32 first.

    NumPy: `np.trunc(x / y)`. It truncates the rounded quotient, and integers give floats.
    PyTorch: `torch.div(x, y, rounding_mode="trunc")`

    >>> nf.truncatediv([7.5, -7.5], 2)
    array([ 3., -3.])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = trunc(x[i] / y[j]) if z.dtype.is_float else truncated_quotient(x[i], y[j])


@op(at_least_int8, divisible, NUMBERS, in_dtype_of_x(), check=no_zeros_in("y"))
def floormod(z: Tensor, /, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = x - floor(x / y) * y, the remainder with the sign of y.

    NumPy: `np.mod(x, y)`
    PyTorch: `torch.remainder(x, y)`

    >>> nf.floormod([7, -7, 7], [3, 3, -3])
    array([ 1,  2, -2])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = remainder(x[i], y[j], z.dtype, truncate=False)


@op(at_least_int8, divisible, NUMBERS, in_dtype_of_x(), check=no_zeros_in("y"))
def fmod(z: Tensor, /, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = x - trunc(x / y) * y, the remainder with the sign of x. It is always exact.

    NumPy: `np.fmod(x, y)`
    PyTorch: `torch.fmod(x, y)`

    >>> nf.fmod([7.0, -7.0, 2.0**1000], 3)
    array([ 1., -1.,  1.])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = remainder(x[i], y[j], z.dtype, truncate=True)


@op(
    at_least_int8,
    divisible_either_way,
    NUMBERS,
    remainder_convention(truncate_integers),
    check=no_zeros_in("y"),
)
def mod(
    z: Tensor, /, x: Tensor, y: Tensor, *, truncate: bool = False, dtype: DType | None = None
) -> None:
    """z = the remainder of x by y: `floormod`, or with `truncate`, `fmod`.

    libnd4j truncates for integers and floors for floats, and so does `execute`.

    NumPy: `np.fmod(x, y) if truncate else np.mod(x, y)`
    PyTorch: `torch.fmod(x, y) if truncate else torch.remainder(x, y)`

    >>> nf.mod([7, -7], 3), nf.mod([7, -7], 3, truncate=True)
    (array([1, 2]), array([ 1, -1]))
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = remainder(x[i], y[j], z.dtype, truncate)


@op(
    at_least_int8,
    divisor_first,
    NUMBERS,
    remainder_convention(truncate_always),
    check=no_zeros_in("x"),
)
def reversemod(
    z: Tensor, /, x: Tensor, y: Tensor, *, truncate: bool = False, dtype: DType | None = None
) -> None:
    """z = the remainder of y by x, as `mod` takes it.

    libnd4j always truncates, and so does `execute`. libnd4j also casts both operands to int32
    first, which `execute` does not.

    NumPy: `np.fmod(y, x) if truncate else np.mod(y, x)`
    PyTorch: `torch.fmod(y, x) if truncate else torch.remainder(y, x)`

    >>> nf.reversemod(3, [7, -7])
    array([1, 2])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = remainder(y[j], x[i], z.dtype, truncate)

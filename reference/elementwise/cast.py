"""Conversion between dtypes."""

from collections.abc import Callable

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import (
    ALL,
    FLOAT16,
    FLOAT32,
    FLOAT64,
    INT32,
    INT64,
    UINT32,
    UINT64,
    DType,
    from_code,
)
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import one_array


def conversion(x: Operand, dtype: DType) -> Outcome:
    return Outcome([(x.shape, dtype)], x.dtype)


def conversion_to(dtype: DType) -> Callable[[Operand], Outcome]:
    return lambda x: conversion(x, dtype)


def often_positive(draw: Draw) -> Arguments:
    """Often with no negative number, which an unsigned dtype would only turn to 0."""
    return {"x": draw.uniform(draw.shape(), 0, 100)} if draw.chance() else one_array(draw)


def array_and_dtype(draw: Draw) -> Arguments:
    return one_array(draw) | {"dtype": draw.choice(*ALL).name}


def dtype_from_code(arguments: Arguments) -> None:
    code = arguments.pop("code", None)
    if code is not None and "dtype" not in arguments:
        arguments["dtype"] = from_code(code)


@op(
    conversion,
    array_and_dtype,
    ALL,
    Libnd4j(synonyms="Cast", i_args="code?", d_args="dtype?", adapt=dtype_from_code),
)
def cast(z: Tensor, /, x: Tensor, dtype: DType) -> None:
    """z = x, stored as `dtype`.

    Floats round to nearest, ties to even. Integers wrap. A float cast to an integer is truncated
    and saturates, and NaN gives 0. Anything but zero is true.

    NumPy: `x.astype(dtype)` if `"float" in str(dtype)`. A float that an integer dtype cannot hold
        gives an undefined value.
    PyTorch: none. `x.to` takes PyTorch's dtypes, and does not saturate.

    >>> nf.cast([-1.9, 300.0, np.nan], "int8")
    array([ -1, 127,   0], dtype=int8)
    """
    for i in indices(x.shape):
        z[i] = x[i]


@op(conversion_to(FLOAT64), one_array, ALL)
def to_double(z: Tensor, /, x: Tensor) -> None:
    """z = x, stored as float64 as `cast` stores it.

    NumPy: `x.astype(np.float64)`
    PyTorch: `x.to(torch.float64)`

    >>> nf.to_double(np.int8([1, -2]))
    array([ 1., -2.])
    """
    cast.loops(z, x, z.dtype)


@op(conversion_to(FLOAT16), one_array, ALL)
def to_float16(z: Tensor, /, x: Tensor) -> None:
    """z = x, stored as float16 as `cast` stores it.

    NumPy: `x.astype(np.float16)`
    PyTorch: `x.to(torch.float16)`

    >>> nf.to_float16([0.5, 1e5])
    array([0.5, inf], dtype=float16)
    """
    cast.loops(z, x, z.dtype)


@op(conversion_to(FLOAT32), one_array, ALL)
def to_float32(z: Tensor, /, x: Tensor) -> None:
    """z = x, stored as float32 as `cast` stores it.

    NumPy: `x.astype(np.float32)`
    PyTorch: `x.to(torch.float32)`

    >>> nf.to_float32([1, -2])
    array([ 1., -2.], dtype=float32)
    """
    cast.loops(z, x, z.dtype)


@op(conversion_to(INT32), one_array, ALL)
def to_int32(z: Tensor, /, x: Tensor) -> None:
    """z = x, stored as int32 as `cast` stores it.

    NumPy: `x.astype(np.int32)`. It does not saturate.
    PyTorch: `x.to(torch.int32)`. It does not saturate.

    >>> nf.to_int32([-1.9, 1e10])
    array([        -1, 2147483647], dtype=int32)
    """
    cast.loops(z, x, z.dtype)


@op(conversion_to(INT64), one_array, ALL)
def to_int64(z: Tensor, /, x: Tensor) -> None:
    """z = x, stored as int64 as `cast` stores it.

    NumPy: `x.astype(np.int64)`. It does not saturate.
    PyTorch: `x.to(torch.int64)`. It does not saturate.

    >>> nf.to_int64([-1.9, np.nan])
    array([-1,  0])
    """
    cast.loops(z, x, z.dtype)


@op(conversion_to(UINT32), often_positive, ALL)
def to_uint32(z: Tensor, /, x: Tensor) -> None:
    """z = x, stored as uint32 as `cast` stores it.

    NumPy: `x.astype(np.uint32)` if `np.all(x >= 0)`. It does not saturate.
    PyTorch: `x.to(torch.uint32)` if `np.all(x >= 0)`. It does not saturate.

    >>> nf.to_uint32([-1.9, 2.9])
    array([0, 2], dtype=uint32)
    """
    cast.loops(z, x, z.dtype)


@op(conversion_to(UINT64), often_positive, ALL)
def to_uint64(z: Tensor, /, x: Tensor) -> None:
    """z = x, stored as uint64 as `cast` stores it.

    NumPy: `x.astype(np.uint64)` if `np.all(x >= 0)`. It does not saturate.
    PyTorch: `x.to(torch.uint64)` if `np.all(x >= 0)`. It does not saturate.

    >>> nf.to_uint64([-1.9, 2.9])
    array([0, 2], dtype=uint64)
    """
    cast.loops(z, x, z.dtype)

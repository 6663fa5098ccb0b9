"""Arrays of one value."""

import numpy as np

from ndforge.reference.core.adapters import take_whole_numbers
from ndforge.reference.core.checks import converted
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import (
    ALL,
    FLOAT32,
    FLOAT64,
    INT32,
    INT64,
    DType,
    from_code,
    from_numpy,
)
from ndforge.reference.core.indexing import indices, source
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Ints, Scalar, read_int, read_number
from ndforge.reference.core.rules import Outcome, require_broadcast, settle_sizes
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import one_array
from ndforge.reference.shape._shared import Order, order_of


def full(shape: Ints, value: Operand, dtype: DType | None) -> Outcome:
    require_broadcast("value", value, settle_sizes("shape", shape))
    dtype = dtype or value.dtype
    return Outcome([(shape, dtype)], dtype)


def blank(shape: Ints, dtype: DType | None, order: Order) -> Outcome:
    dtype = dtype or FLOAT64
    return Outcome([(settle_sizes("shape", shape), dtype)], dtype, is_fortran=order == "F")


def full_like(x: Operand) -> Outcome:
    return Outcome([(x.shape, x.dtype)], x.dtype, dtypes={"value": x.dtype})


def shape_and_value(draw: Draw) -> Arguments:
    shape = draw.shape()
    value = draw.array(draw.broadcastable(shape) if draw.chance(0.1) else ())
    return {"shape": shape, "value": value, "dtype": draw.choice(None, None, "float32")}


def shape_and_order(draw: Draw) -> Arguments:
    return {"shape": draw.shape(), "dtype": draw.dtype.name, "order": draw.choice("C", "F")}


def model_and_value(draw: Draw) -> Arguments:
    return one_array(draw) | {"value": read_number(draw.array(()))}


def _take_value(arguments: Arguments) -> DType:
    """The value is an input, or else a t_arg, or else an i_arg. Each has its own dtype."""
    integer = arguments.pop("integer", None)
    if "value" in arguments:
        given = arguments["value"]
        return from_numpy(given.dtype) if isinstance(given, np.ndarray) else FLOAT32
    if integer is None:
        raise ValueError("got no value; expected a second input, a t_arg or an i_arg")
    arguments["value"] = integer = read_int(integer)
    return INT32 if INT32.lowest <= integer <= INT32.highest else INT64


def adapt_create(arguments: Arguments) -> None:
    """Without zero_fill the elements may be anything, and zeros will do."""
    arguments["order"] = order_of(read_int(arguments["order"]))
    arguments["dtype"] = from_code(read_int(arguments["dtype"]))
    arguments.pop("zero_fill", None)


def adapt_fill(arguments: Arguments) -> None:
    arguments["dtype"] = _take_value(arguments)
    if np.size(arguments["value"]) == 1:
        arguments["value"] = read_number(arguments["value"])
    take_whole_numbers(arguments, "shape")


def adapt_fill_as(arguments: Arguments) -> None:
    _take_value(arguments)
    if (dtype := from_numpy(arguments["x"].dtype)).is_integer:
        arguments["value"] = converted(read_number(arguments["value"]), dtype)


@op(
    blank,
    shape_and_order,
    ALL,
    Libnd4j(inputs="shape", i_args="order dtype", b_args="zero_fill?", adapt=adapt_create),
)
def create(z: Tensor, /, shape: Ints, dtype: DType | None = None, order: Order = "C") -> None:
    """z = 0 everywhere in an array of `shape`, in float64 unless `dtype` is given

    `order` is how it lies in memory: by rows ("C") or by columns ("F").

    NumPy: `np.zeros(shape, dtype, order)`
    PyTorch: `torch.zeros(shape)`

    >>> nf.create((2, 3), "int8")
    array([[0, 0, 0],
           [0, 0, 0]], dtype=int8)
    """
    for i in indices(shape):
        z[i] = 0


@op(
    full,
    shape_and_value,
    ALL,
    Libnd4j(inputs="shape value?", t_args="value?", i_args="integer?", adapt=adapt_fill),
)
def fill(z: Tensor, /, shape: Ints, value: Tensor, dtype: DType | None = None) -> None:
    """z = `value` everywhere in an array of `shape`, in its own dtype unless `dtype` is given

    In `execute`, a t_arg gives float32 and an i_arg int32.

    NumPy: `np.full(shape, value, dtype)`
    PyTorch: `torch.full(shape, value.item())` if `np.ndim(value) == 0`

    >>> nf.fill((2, 3), 7)
    array([[7, 7, 7],
           [7, 7, 7]])
    """
    for i in indices(shape):
        z[i] = value[source(i, value.shape)]


@op(
    full_like,
    model_and_value,
    ALL,
    Libnd4j(
        synonyms="filllike fill_like",
        inputs="x value?",
        t_args="value?",
        i_args="integer?",
        adapt=adapt_fill_as,
    ),
)
def fill_as(z: Tensor, /, x: Tensor, value: Scalar) -> None:
    """z = `value`, in the shape and dtype of x

    Given the value as an input, libnd4j copies x. Here it is the value however it is given.

    NumPy: `np.full_like(x, value)`
    PyTorch: `torch.full_like(x, value)`

    >>> nf.fill_as([1.5, np.nan], 7)
    array([7., 7.])
    """
    for i in indices(x.shape):
        z[i] = value

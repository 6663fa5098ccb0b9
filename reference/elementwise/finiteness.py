"""Finding, replacing and refusing NaN and the infinities. Integers are always finite."""

import math
from typing import Annotated, Any, TypeAlias

import numpy as np

from ndforge.reference.core.checks import refuse_any
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, BOOL, FLOAT64
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Kind, Scalar
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.scalar import is_nan, where
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import any_dtype, one_array


def read_text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f"expected a string, got {value!r}")
    return value


Text: TypeAlias = Annotated[str, Kind(read_text, "str")]


def verdicts(x: Operand) -> Outcome:
    return Outcome([(x.shape, BOOL)], x.dtype)


def repaired(x: Operand) -> Outcome:
    """An integer array has no use for the value, so it need not hold it."""
    return any_dtype(x)._replace(dtypes={} if x.dtype.is_float else {"value": FLOAT64})


def with_gaps(draw: Draw) -> Arguments:
    x = one_array(draw)["x"]
    if draw.dtype.is_float and draw.values == "whole":
        x = draw.lay_out(
            np.select([x == 1, x == 2, x == -2], [np.nan, np.inf, -np.inf], x.astype(float))
        )
    return {"x": x}


def gaps_and_value(draw: Draw) -> Arguments:
    return with_gaps(draw) | {"value": draw.choice(0, -1.5, 7)}


def finite_array(draw: Draw) -> Arguments:
    x = one_array(draw)["x"]
    with np.errstate(invalid="ignore"):
        is_finite = np.isfinite(x.astype(float))
    return {"x": x if is_finite.all() else draw.lay_out(np.where(is_finite, x, 0))}


def all_finite(x: Any, message: str) -> None:
    with np.errstate(invalid="ignore"):  # signalling NaNs
        is_bad = ~np.isfinite(np.asarray(x, np.result_type(x).newbyteorder("=")))
    refuse_any(f"{message}: x" if message else "x", x, is_bad, "a finite number")


def message_from_array(arguments: Arguments) -> None:
    if "text" in arguments:
        arguments["message"] = " ".join(arguments.pop("text").astype(str).flat)


@op(verdicts, with_gaps, ALL)
def isfinite(z: Tensor, /, x: Tensor) -> None:
    """z = whether x is neither infinite nor NaN.

    NumPy: `np.isfinite(x)`
    PyTorch: `torch.isfinite(x)`

    >>> nf.isfinite([1.0, -np.inf, np.nan])
    array([ True, False, False])
    """
    for i in indices(x.shape):
        z[i] = abs(x[i]) < math.inf


@op(verdicts, with_gaps, ALL)
def isinf(z: Tensor, /, x: Tensor) -> None:
    """z = whether x is an infinity, of either sign.

    NumPy: `np.isinf(x)`
    PyTorch: `torch.isinf(x)`

    >>> nf.isinf([1.0, -np.inf, np.nan])
    array([False,  True, False])
    """
    for i in indices(x.shape):
        z[i] = abs(x[i]) == math.inf


@op(verdicts, with_gaps, ALL)
def isnan(z: Tensor, /, x: Tensor) -> None:
    """z = whether x is NaN.

    NumPy: `np.isnan(x)`
    PyTorch: `torch.isnan(x)`

    >>> nf.isnan([1.0, -np.inf, np.nan])
    array([False, False,  True])
    """
    for i in indices(x.shape):
        z[i] = is_nan(x[i])


@op(repaired, gaps_and_value, ALL, Libnd4j(t_args="value"))
def replace_nans(z: Tensor, /, x: Tensor, value: Scalar = 0) -> None:
    """z = value where x is NaN, and x elsewhere. Infinities stay.

    NumPy: `np.where(np.isnan(x), value, x)`
    PyTorch: `torch.nan_to_num(x, value, torch.inf, -torch.inf)`

    >>> nf.replace_nans([1.0, np.nan, np.inf], -1)
    array([ 1., -1., inf])
    """
    for i in indices(x.shape):
        z[i] = where(is_nan(x[i]), value, x[i]) if x.dtype.is_float else x[i]


@op(
    any_dtype,
    finite_array,
    ALL,
    Libnd4j(inputs="x text?", adapt=message_from_array),
    check=all_finite,
)
def check_numerics(z: Tensor, /, x: Tensor, message: Text = "") -> None:
    """z = a copy of x. An infinity or a NaN is a ValueError, which names it after `message`.

    NumPy: `np.asarray_chkfinite(x)`
    PyTorch: none
    TensorFlow: `tf.debugging.check_numerics(x, message)`

    >>> nf.check_numerics([1.0, 2.0], "loss")
    array([1., 2.])
    >>> nf.check_numerics([1.0, np.nan], "loss")
    Traceback (most recent call last):
    ValueError: check_numerics: loss: x[1] is nan; expected a finite number
    """
    for i in indices(x.shape):
        z[i] = x[i]

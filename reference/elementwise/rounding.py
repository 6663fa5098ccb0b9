"""Rounding to whole numbers. The dtype stays, and so does the sign of a result that is zero."""

from collections.abc import Callable

import numpy as np

from ndforge.reference.core import scalar
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.scalar import trunc, where
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.elementwise._shared import any_dtype, one_array


def with_halves(draw: Draw) -> Arguments:
    x = one_array(draw)["x"]
    has_halves = draw.dtype.is_float and draw.values == "whole"
    return {"x": draw.lay_out(np.divide(x, 2)) if has_halves else x}


def round_each(z: Tensor, x: Tensor, to_whole: Callable[[Number], Number]) -> None:
    """Integers are whole already."""
    for i in indices(x.shape):
        z[i] = to_whole(x[i]) if x.dtype.is_float else x[i]


@op(any_dtype, with_halves, ALL, Libnd4j("Floor"))
def floor(z: Tensor, /, x: Tensor) -> None:
    """z = the largest whole number that is at most x.

    NumPy: `np.floor(x)`
    PyTorch: `torch.floor(x)`

    >>> nf.floor([-1.5, 0.5, 2.0])
    array([-2.,  0.,  2.])
    """
    round_each(z, x, scalar.floor)


@op(any_dtype, with_halves, ALL)
def ceil(z: Tensor, /, x: Tensor) -> None:
    """z = the smallest whole number that is at least x.

    NumPy: `np.ceil(x)`
    PyTorch: `torch.ceil(x)`

    >>> nf.ceil([-0.5, 0.5, 2.0])
    array([-0.,  1.,  2.])
    """
    round_each(z, x, lambda x: -scalar.floor(-x))


@op(any_dtype, with_halves, ALL)
def rint(z: Tensor, /, x: Tensor) -> None:
    """z = the nearest whole number. Halves go to the even one.

    NumPy: `np.rint(x)`. Integers become floats.
    PyTorch: `torch.round(x)`

    >>> nf.rint([-2.5, 0.5, 1.5, 1.7])
    array([-2.,  0.,  2.,  2.])
    """
    round_each(z, x, scalar.rint)


@op(any_dtype, with_halves, ALL)
def round(z: Tensor, /, x: Tensor) -> None:
    """z = the nearest whole number. Halves go away from zero, as in C.

    NumPy: `np.trunc(x + np.copysign(0.5, x))`. `np.round` sends halves to even, as `rint` does.
    PyTorch: `torch.trunc(x + 0.5 * torch.sign(x))`. `torch.round` sends halves to even.

    >>> nf.round([-2.5, 0.5, 1.5, 1.7])
    array([-3.,  1.,  2.,  2.])
    """
    round_each(z, x, lambda x: where(x == 0, x, trunc(x + where(x < 0, -0.5, 0.5))))

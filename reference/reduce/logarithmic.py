"""Reductions with a logarithm in them: log-sum-exp and entropies."""

import math

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import lanes
from ndforge.reference.core.op import op
from ndforge.reference.core.parameters import Axes
from ndforge.reference.core.scalar import exp, largest, log, total, where
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.reduce._shared import (
    LEGACY_REDUCTION,
    REDUCTION,
    array_and_axes,
    float_statistic,
)


def weights_and_axes(draw: Draw) -> Arguments:
    """Negative weights, which give NaN, come only among the special values."""
    arguments = array_and_axes(draw)
    if draw.values != "special":
        arguments["x"] = draw.lay_out(abs(arguments["x"]))
    return arguments


def entropy_of(x: Tensor, lane: list[Index]) -> Number:
    return total(where(x[i] == 0, 0, -x[i] * log(x[i])) for i in lane)


@op(float_statistic, array_and_axes, FLOATS, REDUCTION._replace(b_args=""), full_range=True)
def reduce_logsumexp(z: Tensor, /, x: Tensor, axis: Axes = None, keepdims: bool = False) -> None:
    """z = log(sum(e^x)) over `axis`, or -inf for an empty lane

    Each lane is shifted by its own maximum, so nothing overflows. libnd4j shifts by the maximum of
    the whole array, and gives -inf for a lane far below it.

    NumPy: `scipy.special.logsumexp(x, axis, keepdims=keepdims)` if `x.ndim`
    PyTorch: `torch.logsumexp(x, axis, keepdims)` if `axis not in (None, ())`

    >>> nf.reduce_logsumexp([[900.0, 900.0], [-900.0, -np.inf], [-np.inf, -np.inf]], axis=1)
    array([ 900.69314718, -900.        ,          -inf])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        peak = largest(x[i] for i in lane)
        shifted = log(total(exp(x[i] - peak) for i in lane))
        z.flat[k] = where(abs(peak) < math.inf, peak + shifted, peak)


@op(float_statistic, weights_and_axes, FLOATS, LEGACY_REDUCTION)
def entropy(z: Tensor, /, x: Tensor, axis: Axes = None, keepdims: bool = False) -> None:
    """z = -sum(x * log(x)) over `axis`, in nats. x is not normalised first.

    A zero adds nothing, where libnd4j gives NaN. A negative x gives NaN.

    NumPy: `scipy.special.entr(x).sum(axis, keepdims=keepdims)`. A negative x gives -inf.
    PyTorch: `torch.special.entr(x).sum(axis, keepdims)` if `axis != ()`. A negative x gives -inf.

    >>> nf.entropy([0.5, 0.5, 0.0])
    array(0.69314718)
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = entropy_of(x, lane)


@op(float_statistic, weights_and_axes, FLOATS, LEGACY_REDUCTION)
def shannon_entropy(z: Tensor, /, x: Tensor, axis: Axes = None, keepdims: bool = False) -> None:
    """z = -sum(x * log2(x)) over `axis`: `entropy`, in bits

    NumPy: `scipy.special.entr(x).sum(axis, keepdims=keepdims) / np.log(2)`
    PyTorch: `torch.special.entr(x).sum(axis, keepdims) / np.log(2)` if `axis != ()`

    >>> nf.shannon_entropy([0.5, 0.25, 0.25, 0.0])
    array(1.5)
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = entropy_of(x, lane) / log(2)

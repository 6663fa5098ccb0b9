"""Lanes shortened to a greatest length, as in gradient clipping."""

from typing import Any

import numpy as np

from ndforge.reference.core.checks import converted, refuse_any
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import lanes
from ndforge.reference.core.op import Call, op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Axes, Scalar
from ndforge.reference.core.rules import Outcome, floating, settle_axes
from ndforge.reference.core.scalar import total, where
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import gradient
from ndforge.reference.reduce._shared import adapt_reduction
from ndforge.reference.reduce.norms import norm_of


def clipped(x: Operand, axis: Axes) -> Outcome:
    dtype = floating(x.dtype)
    return Outcome([(x.shape, dtype)], dtype, {"axis": settle_axes(axis, x.ndim)})


def clipped_gradient(x: Operand, grad: Operand, axis: Axes) -> Outcome:
    return gradient(x, grad)._replace(settled={"axis": settle_axes(axis, x.ndim)})


def is_a_length(clip: Any, call: Call) -> None:
    length = converted(clip, call.dtype_of("clip"))
    refuse_any("clip", clip, ~(length >= 0), "a norm of 0 or more")


def array_and_clip(draw: Draw) -> Arguments:
    shape = draw.shape()
    clip = draw.choice(0.0, 0.7, 0.7, 3.0, 3.0, 12.0, 1e30, np.inf)
    if draw.values in ("tiny", "huge", "spread") and draw.chance(0.3):
        clip = 1e-30
    return {"x": draw.array(shape), "clip": clip, "axis": draw.axes(len(shape))}


def array_grad_and_clip(draw: Draw) -> Arguments:
    arguments = array_and_clip(draw)
    return arguments | {"grad": draw.array(arguments["x"].shape)}


def _adapt(arguments: Arguments) -> None:
    """The t_arg wins over the input."""
    if "t_clip" in arguments:
        arguments["clip"] = arguments.pop("t_clip")
    adapt_reduction(arguments)
    arguments.pop("keepdims", None)


CLIP = Libnd4j(inputs="x clip?", t_args="t_clip?", i_args="axis*", adapt=_adapt)
CLIP_GRADIENT = CLIP._replace(inputs="x grad clip?")


@op(clipped, array_and_clip, FLOATS, CLIP, check=is_a_length, full_range=True)
def clipbynorm(z: Tensor, /, x: Tensor, clip: Scalar, axis: Axes = None) -> None:
    """z = x * clip / norm, for each lane over `axis` whose Euclidean norm is above `clip`

    Other lanes, those that hold NaN among them, are unchanged. No square leaves the range.

    NumPy: `x * np.minimum(1, clip / np.linalg.vector_norm(x, axis=axis, keepdims=True))`
        if `clip > 0`
    PyTorch: `x * (clip / torch.linalg.vector_norm(x, 2, axis, True)).clamp(max=1)`
        if `0 < clip < np.inf and axis != ()`. `clip_grad_norm_` adds 1e-6 to the norm.

    >>> nf.clipbynorm([[3e200, 4e200], [0.3, 0.4]], 1.0, axis=1)
    array([[0.6, 0.8],
           [0.3, 0.4]])
    """
    for lane in lanes(x.shape, axis):
        norm = norm_of(x, lane)
        for i in lane:
            z[i] = where(norm > clip, x[i] / norm * clip, x[i])


@op(clipped_gradient, array_grad_and_clip, FLOATS, CLIP_GRADIENT, check=is_a_length)
def clipbynorm_bp(
    grad_x: Tensor, /, x: Tensor, grad: Tensor, clip: Scalar, axis: Axes = None
) -> None:
    """Gradient of clipbynorm: grad_x = (grad - u * sum(u * grad)) * clip / norm, with u = x / norm

    A clipped lane can only turn, so the part of grad along x is lost. Other lanes get grad,
    unless clip is 0 and nothing can move.

    >>> nf.clipbynorm_bp([4.0, 0.0], [1.0, 1.0], 2.0)
    array([0. , 0.5])
    """
    for lane in lanes(x.shape, axis):
        norm = norm_of(x, lane)
        along = total(x[i] / norm * grad[i] for i in lane)
        for i in lane:
            across = grad[i] - x[i] / norm * along
            grad_x[i] = where(norm > clip, across * (clip / norm), where(clip > 0, grad[i], 0))

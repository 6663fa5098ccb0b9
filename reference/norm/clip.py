"""Lanes shortened to a greatest length, as in gradient clipping."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ndforge.reference.core.checks import converted, refuse_any
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices, lanes
from ndforge.reference.core.op import Call, op, with_grad
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Axes, Scalar
from ndforge.reference.core.rules import Outcome, float_type, require_arrays
from ndforge.reference.core.scalar import is_nan, quotient, sqrt, total, where
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.norm._shared import gradient_over_lanes, over_lanes
from ndforge.reference.reduce._shared import adapt_reduction
from ndforge.reference.reduce.norms import norm_of


def clipped_together(x: list[Operand]) -> Outcome:
    require_arrays("x", x)
    dtype = float_type(*x)
    return Outcome([*((each.shape, dtype) for each in x), ((), dtype)], dtype)


def is_a_length(clip: Any, call: Call) -> None:
    length = converted(clip, call.dtype_of("clip"))
    refuse_any("clip", clip, ~(length >= 0), "a norm of 0 or more")


def array_and_clip(draw: Draw) -> Arguments:
    shape = draw.shape()
    clip = draw.choice(0.0, 0.7, 0.7, 3.0, 3.0, 12.0, 1e30, np.inf)
    if draw.values in ("tiny", "huge", "spread") and draw.chance(0.3):
        clip = 1e-30
    return {"x": draw.array(shape), "clip": clip, "axis": draw.axes(len(shape))}


def array_and_small_clip(draw: Draw) -> Arguments:
    arguments = array_and_clip(draw)
    return arguments | {"clip": arguments["clip"] / 16}


def arrays_and_clip(draw: Draw) -> Arguments:
    first = array_and_clip(draw)
    others = [draw.array(draw.shape()) for _ in range(draw.choice(0, 1, 2))]
    return {"x": [first["x"], *others], "clip": first["clip"]}


def _adapt(arguments: Arguments) -> None:
    """A t_arg under this name wins over the input."""
    if "t_clip" in arguments:
        arguments["clip"] = arguments.pop("t_clip")
    adapt_reduction(arguments)
    arguments.pop("keepdims", None)


CLIP = Libnd4j(inputs="x clip?", t_args="t_clip?", i_args="axis*", adapt=_adapt, dtypes_of="x")
CLIP_GRADIENT = CLIP._replace(inputs="x grad clip?")
INPUT_WINS = CLIP._replace(t_args="clip?")
INPUT_WINS_GRADIENT = CLIP_GRADIENT._replace(t_args="clip?")
GLOBAL = Libnd4j(inputs="x*", t_args="clip", dtypes_of="x")


def shortened(x: Number, size: Number, clip: Number) -> Number:
    return where(size > clip, x / size * clip, x)


def shortened_gradient(
    grad_x: Tensor, x: Tensor, grad: Tensor, lane: list[Index], size: Number, clip: Number
) -> None:
    """For a lane whose `size` is in proportion to its norm."""
    norm = norm_of(x, lane)
    along = total(x[i] / norm * grad[i] for i in lane)
    for i in lane:
        across = grad[i] - x[i] / norm * along
        grad_x[i] = where(size > clip, across * (clip / size), where(clip > 0, grad[i], 0))


@op(over_lanes, array_and_clip, FLOATS, CLIP, check=is_a_length, full_range=True)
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
            z[i] = shortened(x[i], norm, clip)


@op(gradient_over_lanes, with_grad(clipbynorm), FLOATS, CLIP_GRADIENT, check=is_a_length)
def clipbynorm_bp(
    grad_x: Tensor, /, x: Tensor, grad: Tensor, clip: Scalar, axis: Axes = None
) -> None:
    """Gradient of clipbynorm: grad_x = (grad - u * sum(u * grad)) * clip / norm, with u = x / norm

    A clipped lane can only turn, so the part of grad along x is lost. Other lanes get grad,
    unless clip is 0 and nothing can move.

    libnd4j's result is right only where grad is the same throughout a clipped lane.

    >>> nf.clipbynorm_bp([4.0, 0.0], [1.0, 1.0], 2.0)
    array([0. , 0.5])
    """
    for lane in lanes(x.shape, axis):
        shortened_gradient(grad_x, x, grad, lane, norm_of(x, lane), clip)


@op(over_lanes, array_and_small_clip, FLOATS, INPUT_WINS, check=is_a_length, full_range=True)
def clipbyavgnorm(z: Tensor, /, x: Tensor, clip: Scalar, axis: Axes = None) -> None:
    """z = x * clip / (norm / n), for each lane of n elements over `axis` with norm / n above `clip`

    This is `clipbynorm` with n times the clip.

    NumPy: `x * np.minimum(1, clip * x.size / (norm := np.linalg.vector_norm(x, axis=axis,
        keepdims=True)).size / norm)` if `clip > 0 and x.size`
    PyTorch: `x * (clip * x.numel() / (norm := torch.linalg.vector_norm(x, 2, axis, True)).numel()
        / norm).clamp(max=1)` if `0 < clip < np.inf and axis != () and x.size`

    >>> nf.clipbyavgnorm([3.0, 4.0], 0.5)
    array([0.6, 0.8])
    """
    for lane in lanes(x.shape, axis):
        average = quotient(norm_of(x, lane), len(lane))
        for i in lane:
            z[i] = shortened(x[i], average, clip)


@op(
    gradient_over_lanes,
    with_grad(clipbyavgnorm),
    FLOATS,
    INPUT_WINS_GRADIENT,
    check=is_a_length,
)
def clipbyavgnorm_bp(
    grad_x: Tensor, /, x: Tensor, grad: Tensor, clip: Scalar, axis: Axes = None
) -> None:
    """Gradient of clipbyavgnorm: that of clipbynorm, with n times the clip

    libnd4j's formula for a clipped lane is not the derivative.

    >>> nf.clipbyavgnorm_bp([4.0, 0.0], [1.0, 1.0], 1.0)
    array([0. , 0.5])
    """
    for lane in lanes(x.shape, axis):
        shortened_gradient(grad_x, x, grad, lane, quotient(norm_of(x, lane), len(lane)), clip)


@op(clipped_together, arrays_and_clip, FLOATS, GLOBAL, check=is_a_length, full_range=True)
def clip_by_global_norm(z: Sequence[Tensor], /, x: Sequence[Tensor], clip: Scalar) -> None:
    """z[k] = x[k] * clip / norm, if the Euclidean norm of all the arrays together is above `clip`

    Otherwise the arrays are unchanged. The last result is that norm. One NaN makes every element
    of every result NaN, as in libnd4j, TensorFlow and PyTorch.

    NumPy: `(lambda norm: [*(each * np.minimum(1, clip / norm) for each in x), norm])(
        np.sqrt(sum(np.vdot(each, each) for each in x)))` if `clip > 0`
    PyTorch: none. `clip_grad_norm_` does the same in place, but adds 1e-6 to the norm.

    >>> *clipped, norm = nf.clip_by_global_norm([[3.0], [0.0, 4.0]], 1.0)
    >>> clipped, norm
    ([array([0.6]), array([0. , 0.8])], array(5.))
    """
    *results, global_norm = z
    norm = global_norm[()] = sqrt(total(value * value for each in x for value in each.flat))
    for result, each in zip(results, x, strict=True):
        for i in indices(each.shape):
            result[i] = where(is_nan(norm), norm, shortened(each[i], norm, clip))

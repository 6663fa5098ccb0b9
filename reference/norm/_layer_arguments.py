"""The arguments of standardize and layer_norm: rules, drawn cases and libnd4j's conventions."""

import numpy as np

from ndforge.reference.core.adapters import grad_comes_last
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Axes
from ndforge.reference.core.rules import (
    Outcome,
    float_type,
    require_broadcast,
    require_shape,
    settle_axes,
    settle_axis,
    shaped_like,
)
from ndforge.reference.reduce._shared import adapt_reduction


def layer(
    x: Operand, gain: Operand | None, bias: Operand | None, axis: Axes, channel_axis: int | None
) -> Outcome:
    if channel_axis is not None:
        channel_axis = settle_axis(channel_axis, x.ndim, "channel_axis")
    for name, given in (("gain", gain), ("bias", bias)):
        if given and channel_axis is not None:
            require_shape(name, given, (x.shape[channel_axis],))
        elif given:
            require_broadcast(name, given, x.shape)
    dtype = float_type(x, gain, bias)
    settled = {"axis": settle_axes(axis, x.ndim), "channel_axis": channel_axis}
    return Outcome(shaped_like(dtype, x), dtype, settled)


def layer_gradients(
    x: Operand,
    grad: Operand,
    gain: Operand | None,
    bias: Operand | None,
    axis: Axes,
    channel_axis: int | None,
) -> Outcome:
    settled = layer(x, gain, bias, axis, channel_axis).settled
    require_shape("grad", grad, x.shape)
    dtype = float_type(x, grad, gain, bias)
    return Outcome(shaped_like(dtype, x, gain, bias), dtype, settled)


def array_and_epsilon(draw: Draw) -> Arguments:
    shape = draw.shape()
    epsilon = draw.choice(0.0, 1e-12, 1e-5, 0.1)
    return {"x": draw.array(shape), "axis": draw.axes(len(shape)), "epsilon": epsilon}


def array_gain_and_bias(draw: Draw) -> Arguments:
    arguments = array_and_epsilon(draw)
    shape, names = arguments["x"].shape, draw.choice(*["gain bias"] * 9, "gain", "bias", "").split()
    if shape and draw.chance():
        return arguments | {"axis": -1} | {name: draw.array(shape[-1:]) for name in names}
    if shape and draw.chance():
        arguments["channel_axis"] = along = draw.axis(len(shape))
        return arguments | {name: draw.array((shape[along],)) for name in names}
    return arguments | {name: draw.array(draw.broadcastable(shape)) for name in names}


def _adapt_axes(arguments: Arguments) -> None:
    """Axes are required, and an input wins over i_args."""
    axes = {"x": arguments["x"], "axis": arguments.pop("axes", arguments.pop("axis", ()))}
    if not np.size(axes["axis"]):
        raise ValueError("got no axes; expected at least one")
    adapt_reduction(axes)
    arguments["axis"] = axes.get("axis")


def _adapt_standardize_bp(arguments: Arguments) -> None:
    grad_comes_last(arguments, "axes")
    _adapt_axes(arguments)


def _adapt_layer(arguments: Arguments) -> None:
    _adapt_axes(arguments)
    arguments.update(channel_axis=1 if arguments.pop("nchw", True) else -1, epsilon=0.0)


def _adapt_layer_bp(arguments: Arguments) -> None:
    grad_comes_last(arguments, "bias")
    _adapt_layer(arguments)


STANDARDIZE = Libnd4j(inputs="x axes?", i_args="axis*", adapt=_adapt_axes, dtypes_of="x")
STANDARDIZE_BP = STANDARDIZE._replace(inputs="x axes? grad?", adapt=_adapt_standardize_bp)
LAYER = Libnd4j(
    inputs="x gain bias?",
    i_args="axis*",
    b_args="nchw?",
    adapt=_adapt_layer,
    dtypes_of="x gain bias",
)
LAYER_BP = LAYER._replace(inputs="x gain bias? grad?", adapt=_adapt_layer_bp)

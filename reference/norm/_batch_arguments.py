"""The arguments of the batch norms: rules, drawn cases and libnd4j's conventions."""

from ndforge.reference.core.adapters import grad_comes_last
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Ints, read_ints, read_number
from ndforge.reference.core.rules import (
    Outcome,
    float_type,
    other_axes,
    reduced_shape,
    require_shape,
    settle_axes,
    settle_axis,
    shaped_like,
)
from ndforge.reference.norm._shared import four_axes

_LEAST_EPSILON = 1.001e-5


def _channel_shapes(shape: Shape, axis: Ints) -> tuple[Shape, Shape]:
    others = other_axes(len(shape), settle_axes(axis, len(shape)))
    return reduced_shape(shape, others, False), reduced_shape(shape, others, True)


def batch(
    x: Operand,
    mean: Operand,
    variance: Operand,
    gamma: Operand | None,
    beta: Operand | None,
    axis: Ints,
) -> Outcome:
    compact, kept = _channel_shapes(x.shape, axis)
    for name, given in (("mean", mean), ("variance", variance), ("gamma", gamma), ("beta", beta)):
        if given and given.shape not in (compact, kept):
            expected = " or ".join(map(str, dict.fromkeys((compact, kept))))
            raise ValueError(f"{name} has shape {given.shape}; expected {expected}")
    dtype = float_type(x, mean, variance, gamma, beta)
    return Outcome(shaped_like(dtype, x), dtype, {"axis": settle_axes(axis, x.ndim)})


def batch_gradients(
    x: Operand,
    mean: Operand,
    variance: Operand,
    grad: Operand,
    gamma: Operand | None,
    beta: Operand | None,
    axis: Ints,
) -> Outcome:
    settled = batch(x, mean, variance, gamma, beta, axis).settled
    require_shape("grad", grad, x.shape)
    dtype = float_type(x, mean, variance, grad, gamma, beta)
    return Outcome(shaped_like(dtype, x, mean, variance, gamma, beta), dtype, settled)


def fused(
    x: Operand,
    scale: Operand,
    offset: Operand,
    mean: Operand | None,
    variance: Operand | None,
    axis: int,
) -> Outcome:
    if (mean is None) != (variance is None):
        raise ValueError(f"got only {'mean' if mean else 'variance'}; expected both or neither")
    axis = settle_axis(axis, x.ndim)
    vectors = {"scale": scale, "offset": offset, "mean": mean, "variance": variance}
    for name, given in vectors.items():
        if given:
            require_shape(name, given, (x.shape[axis],))
    dtype = float_type(x, *vectors.values())
    return Outcome(shaped_like(dtype, x, scale, scale), dtype, {"axis": axis})


def _statistics(draw: Draw, shape: Shape) -> Arguments:
    variance = draw.uniform(shape, 0.01, 9)
    if draw.values != "normal" and draw.chance():
        variance = draw.lay_out(abs(draw.array(shape).astype(float)))
    return {"mean": draw.array(shape), "variance": variance}


def batch_and_statistics(draw: Draw) -> Arguments:
    shape = draw.shape(min_rank=1)
    axis = draw.choice(-1, draw.axis(len(shape)), draw.axes(len(shape)) or ())
    channels = draw.choice(*_channel_shapes(shape, read_ints(axis)))
    learnt = {name: draw.array(channels) for name in ("gamma", "beta") if draw.chance(0.75)}
    settings = {"axis": axis, "epsilon": draw.choice(1e-5, 0.1)}
    return {"x": draw.array(shape)} | _statistics(draw, channels) | learnt | settings


def batch_scale_and_offset(draw: Draw) -> Arguments:
    shape = draw.shape(min_rank=1)
    axis = draw.choice(-1, draw.axis(len(shape)))
    channels = (shape[axis],)
    arrays = {"x": draw.array(shape), "scale": draw.array(channels), "offset": draw.array(channels)}
    statistics = _statistics(draw, channels) if draw.chance(0.3) else {}
    return arrays | statistics | {"axis": axis, "epsilon": draw.choice(1e-3, 0.1)}


def _adapt(arguments: Arguments) -> None:
    """The flags say what the inputs after the variance are. Surplus ones are ignored."""
    rest = [arguments.pop(name) for name in ("gamma", "beta") if name in arguments]
    for name, flag in (("gamma", "apply_scale"), ("beta", "apply_offset")):
        if arguments.pop(flag):
            if not rest:
                raise ValueError(f"{flag} is set, but there is no input left to be {name}")
            arguments[name] = rest.pop(0)


def _adapt_gradient(arguments: Arguments) -> None:
    grad_comes_last(arguments, "gamma", "beta")
    _adapt(arguments)
    arguments["training"] = True


def _adapt_fused(arguments: Arguments) -> None:
    four_axes(arguments)
    arguments["axis"] = 1 if arguments.pop("nchw") else -1
    if arguments.pop("training"):
        arguments.update(mean=None, variance=None)
    elif "variance" not in arguments:
        raise ValueError("training is not set; expected a mean and a variance among the inputs")
    if "epsilon" in arguments:
        arguments["epsilon"] = max(read_number(arguments["epsilon"]), _LEAST_EPSILON)


BATCH = Libnd4j(
    inputs="x mean variance gamma? beta?",
    t_args="epsilon",
    i_args="apply_scale apply_offset axis*",
    adapt=_adapt,
    dtypes_of="x x x x x",
)
BATCH_BP = BATCH._replace(inputs=f"{BATCH.inputs} grad?", adapt=_adapt_gradient)
FUSED = Libnd4j(
    inputs="x scale offset mean? variance?",
    t_args="epsilon?",
    i_args="nchw training",
    adapt=_adapt_fused,
    dtypes_of="x scale scale",
)

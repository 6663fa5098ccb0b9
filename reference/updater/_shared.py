"""What the updaters share: a running average, a rule, drawn cases and libnd4j's convention."""

from collections.abc import Callable

import numpy as np

from ndforge.reference.core.convention import Arguments, Libnd4j, alike_in
from ndforge.reference.core.draw import Draw, Drawing
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome, float_type, require_shape
from ndforge.reference.core.tensor import Number


def running_mean(before: Number, decay: Number, x: Number) -> Number:
    return decay * before + (1 - decay) * x


def running_mean_square(before: Number, decay: Number, x: Number) -> Number:
    return decay * before + (1 - decay) * x * x


def update_and_state(grad: Operand, **state: Operand) -> Outcome:
    for name, array in state.items():
        require_shape(name, array, grad.shape)
    dtype = float_type(grad, *state.values())
    return Outcome([(grad.shape, dtype)] * (1 + len(state)), dtype)


_RATES, _DECAYS, _EPSILONS = (0.001, 0.1, 1, 0.0), (0.9, 0.999, 0.5, 0.0), (1e-8, 1e-3)
_SETTINGS = {"lr": _RATES, "epsilon": _EPSILONS, "iteration": (0, 0, 1, 9, 1000, 10**8)}


def arrays_and_settings(signed: str, sizes: str, settings: str) -> Drawing:
    """Takes the names of the arrays of any sign, of those never negative, and of the scalars."""

    def draw_step(draw: Draw) -> Arguments:
        shape = draw.shape()
        arguments: Arguments = {name: draw.array(shape) for name in signed.split()}
        for name in sizes.split():
            is_first_step = draw.chance(0.1)
            size = np.zeros(shape) if is_first_step else abs(draw.array(shape).astype(float))
            arguments[name] = draw.lay_out(size)
        return arguments | {n: draw.choice(*_SETTINGS.get(n, _DECAYS)) for n in settings.split()}

    return draw_step


def convention(
    arrays: str,
    settings: str,
    i_args: str = "",
    adapt: Callable[[Arguments], None] | None = None,
) -> Libnd4j:
    """The arrays have one dtype. Every setting is required, after them or in t_args."""
    names, require_one_dtype = settings.split(), alike_in("dtype", arrays)

    def require_settings(arguments: Arguments) -> None:
        for name in names:
            if name not in arguments:
                raise ValueError(f"{name} is missing; expected ({settings}) as inputs or t_args")
        require_one_dtype(arguments)
        if adapt:
            adapt(arguments)

    optional = " ".join(f"{name}?" for name in names)
    return Libnd4j(
        inputs=f"{arrays} {optional}", t_args=optional, i_args=i_args, adapt=require_settings
    )

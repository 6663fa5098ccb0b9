"""What the normalisations and the clips share."""

from typing import Any

from ndforge.reference.core.checks import converted, refuse_any
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.op import Call
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Axes
from ndforge.reference.core.rules import Outcome, settle_axes
from ndforge.reference.elementwise._shared import gradient


def over_lanes(x: Operand, axis: Axes) -> Outcome:
    return gradient_over_lanes(x, x, axis)


def gradient_over_lanes(x: Operand, grad: Operand, axis: Axes) -> Outcome:
    return gradient(x, grad)._replace(settled={"axis": settle_axes(axis, x.ndim)})


def epsilon_is_not_negative(epsilon: Any, call: Call) -> None:
    rounded = converted(epsilon, call.dtype_of("epsilon"))
    refuse_any("epsilon", epsilon, ~(rounded >= 0), "0 or more")


def four_axes(arguments: Arguments) -> None:
    if arguments["x"].ndim != 4:
        raise ValueError(f"x has shape {arguments['x'].shape}; expected four axes")

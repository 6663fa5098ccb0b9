"""The arguments of Adam and its relatives."""

from ndforge.reference.core.checks import refuse_any
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw, Drawing
from ndforge.reference.core.dtypes import INT64
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome
from ndforge.reference.updater._shared import arrays_and_settings, convention, update_and_state

_SETTINGS = "lr beta1 beta2 epsilon"


def _counted(grad: Operand, **state: Operand) -> Outcome:
    return update_and_state(grad, **state)._replace(dtypes={"iteration": INT64})


def with_moments(grad: Operand, v: Operand, m: Operand) -> Outcome:
    return _counted(grad, v=v, m=m)


def with_moments_and_peak(grad: Operand, v: Operand, m: Operand, h: Operand) -> Outcome:
    return _counted(grad, v=v, m=m, h=h)


def with_peak_and_mean(grad: Operand, u: Operand, m: Operand) -> Outcome:
    return _counted(grad, u=u, m=m)


def counts_from_zero(iteration: int) -> None:
    refuse_any("iteration", iteration, iteration < 0, "0 or more")


def a_step(sizes: str, may_fall_back: bool = True) -> Drawing:
    def draw_step(draw: Draw) -> Arguments:
        arguments = arrays_and_settings("grad m", sizes, f"{_SETTINGS} iteration")(draw)
        return arguments | ({"fallback": 0.25} if may_fall_back and draw.chance(0.3) else {})

    return draw_step


def _fall_back_on_epsilon(arguments: Arguments) -> None:
    arguments["fallback"] = arguments["epsilon"]


def _only_fall_back_on_epsilon(arguments: Arguments) -> None:
    arguments["fallback"] = arguments.pop("epsilon")


ADAM = convention("grad v m", _SETTINGS, "iteration?", _fall_back_on_epsilon)
AMS_GRAD = convention("grad v m h", _SETTINGS, "iteration?", _fall_back_on_epsilon)
ADA_MAX = convention("grad u m", _SETTINGS, "iteration?", _only_fall_back_on_epsilon)
NADAM = convention("grad v m", _SETTINGS, "iteration?")

"""What an op costs the reference, in steps and not seconds, so that every machine draws alike."""

import math
from contextlib import suppress

from ndforge.reference.core import evaluate, wide
from ndforge.reference.core.op import Call
from ndforge.reference.core.scalar import Tracked, plain
from ndforge.reference.core.tensor import Number


class _TooMany(Exception):
    pass


def steps_of(call: Call, most: float = math.inf) -> int:
    """The arithmetic steps that the loops take on floats. It stops counting at `most`."""
    steps = 0

    class Counted(Tracked):
        __slots__ = ("value",)

        def __init__(self, value: Number) -> None:
            self.value = value

        def apply(self, name: str, operands: tuple[Number, ...]) -> "Counted":
            nonlocal steps
            steps += max(len(operands) - 1, 1)
            if steps >= most:
                raise _TooMany
            return Counted(wide.FUNCTIONS[name](*map(plain, operands)))

    with wide.arithmetic(), suppress(_TooMany):
        evaluate.run(call, Counted)
    return steps

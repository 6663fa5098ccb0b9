"""What an op costs the reference, in steps and not seconds, so that every machine draws alike."""

from ndforge.reference.core import evaluate, wide
from ndforge.reference.core.op import Call
from ndforge.reference.core.scalar import Tracked, plain
from ndforge.reference.core.tensor import Number


def steps_of(call: Call) -> int:
    """The arithmetic steps that the loops take on floats."""
    steps = 0

    class Counted(Tracked):
        __slots__ = ("value",)

        def __init__(self, value: Number) -> None:
            self.value = value

        def apply(self, name: str, operands: tuple[Number, ...]) -> "Counted":
            nonlocal steps
            steps += 1
            return Counted(wide.FUNCTIONS[name](*map(plain, operands)))

    with wide.arithmetic():
        evaluate.run(call, Counted)
    return steps

"""Numbers that remember how they were made, back to the input elements.

A loop also *consults* numbers: it indexes with them, counts them or branches on them. What it
consulted last before a store is kept with the stored number, as what steered it there. So is
every number that it has used as a key, since a table can steer any later store.
"""

import operator
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ndforge.reference.core import evaluate, wide
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import Call
from ndforge.reference.core.operand import Shape
from ndforge.reference.core.scalar import Tracked, method
from ndforge.reference.core.tensor import Index, Number, Tensor

_INTEGER_FUNCTIONS: dict[str, Callable[..., Number]] = {
    "floor_divide": operator.floordiv,
    "remainder": operator.mod,
    "shift_left": operator.lshift,
    "shift_right": operator.rshift,
    "xor": operator.xor,
    "invert": operator.invert,
}
_OF_ANY_COUNT = frozenset({"total", "product", "maximum", "minimum"})


class Origin(NamedTuple):
    """An element of an input."""

    name: str
    at: Index
    dtype: DType
    order: tuple[int, int]
    """The input's place among the inputs, and the element's place in it."""


class Recorder:
    """What the numbers of one run share."""

    def __init__(self) -> None:
        self.steps: dict[tuple[Any, ...], Remembered] = {}
        """The same step on the same operands is one step, however often a loop takes it."""
        self.consulted: list[Remembered] = []
        self.keys: Remembered | None = None
        self._steering: Remembered | None = None
        self._inputs = 0

    def lift(self, name: str, x: Tensor) -> Iterator["Remembered"]:
        self._inputs += 1
        for k, at in enumerate(indices(x.shape)):
            origin = Origin(name, at, x.dtype, (self._inputs, k))
            yield Remembered(self, x.flat[k], "input", origin=origin)

    def steered(self, element: Number) -> Number:
        if self.consulted:
            self._steering = Remembered(self, None, "consulted", (self.keys, *self.consulted))
            self.consulted.clear()
        if self._steering is None:
            return element
        return Remembered(self, value_of(element), "steered", (element, self._steering))


class Remembered(Tracked):
    """A `value`, which `function` made from `operands`. Integers and truth values are kept too."""

    __slots__ = ("function", "operands", "origin", "recorder", "value")

    def __init__(
        self,
        recorder: Recorder,
        value: Number,
        function: str,
        operands: tuple[Number, ...] = (),
        origin: Origin | None = None,
    ) -> None:
        self.recorder, self.value, self.origin = recorder, value, origin
        self.function, self.operands = function, operands

    def apply(self, name: str, operands: tuple[Number, ...]) -> Number:
        if name in _OF_ANY_COUNT and len(operands) == 1:
            return self
        if name == "where" and not isinstance(operands[0], Remembered):
            return operands[1] if operands[0] else operands[2]
        key = (name, *[id(x) if isinstance(x, Remembered) else repr(x) for x in operands])
        steps = self.recorder.steps
        if key not in steps:
            function = _INTEGER_FUNCTIONS.get(name) or wide.FUNCTIONS[name]
            value = function(*map(value_of, operands))
            steps[key] = Remembered(self.recorder, value, name, operands)
        return steps[key]

    def plain(self) -> Number:
        self.recorder.consulted.append(self)
        return self.value

    def __bool__(self) -> bool:
        return bool(self.plain())

    def __index__(self) -> int:
        return int(self.plain())

    def __hash__(self) -> int:
        recorder = self.recorder
        recorder.keys = Remembered(recorder, None, "consulted", (recorder.keys, self))
        return hash(self.plain())

    def __divmod__(self, other: Number) -> tuple[Number, Number]:
        return self // other, self % other

    __floordiv__, __rfloordiv__ = method("floor_divide"), method("floor_divide", reflected=True)
    __mod__, __rmod__ = method("remainder"), method("remainder", reflected=True)
    __lshift__, __rlshift__ = method("shift_left"), method("shift_left", reflected=True)
    __rshift__, __rrshift__ = method("shift_right"), method("shift_right", reflected=True)
    __xor__ = __rxor__ = method("xor")
    __invert__ = method("invert")


def value_of(number: Number) -> Number:
    """Its value, without consulting it."""
    return number.value if isinstance(number, Remembered) else number


def run(call: Call) -> list[Tensor]:
    """The outputs, each element a `Remembered` or a constant."""
    recorder = Recorder()

    class Cells(np.ndarray[Any, Any]):
        def __setitem__(self, index: Any, element: Number) -> None:
            super().__setitem__(index, recorder.steered(element))

    class Output(Tensor):
        def allocate(self, shape: Shape) -> None:
            super().allocate(tuple(map(int, shape)))
            self._cells, self.flat = self._cells.view(Cells), self.flat.view(Cells)

    with wide.arithmetic():
        outputs = evaluate.run_with(call, recorder.lift, Output)
    recorder.steps.clear()  # frees every step that no output needs
    return outputs

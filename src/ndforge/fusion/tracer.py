"""Gathers the graph of one run of a fused function."""

import sys
from collections.abc import Hashable
from contextvars import ContextVar
from functools import lru_cache
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from ndforge.codegen.fusion.graph import Applied, Constant, Input, Node
from ndforge.codegen.fusion.operation import Operation
from ndforge.fusion.guards import LARGEST_COPIED
from ndforge.reference.core.dtypes import DType, from_numpy
from ndforge.reference.core.operand import Array, Shape
from ndforge.registry import find

MOST_OPS = 256

current: ContextVar["Tracer | None"] = ContextVar("ndforge.tracer", default=None)

_ZEROS = bytes(8)


class Blank(NamedTuple):
    """An array argument, as an op's rule sees it."""

    shape: Shape
    dtype: DType

    def stand_in(self) -> Array:
        return np.ndarray(self.shape, self.dtype.numpy, _ZEROS, 0, (0,) * len(self.shape))


class Plain(NamedTuple):
    """Any other argument. Its type tells 1 from 1.0 and True."""

    kind: type
    value: Hashable

    def stand_in(self) -> Any:
        return self.value


@lru_cache(maxsize=4096)
def operation(op: str, forms: tuple[tuple[str, Any], ...]) -> Operation:
    """Each argument's form is `Blank`, `Plain`, or a tuple of blanks for a list of arrays."""
    record = find(op)
    given = {
        name: [x.stand_in() for x in form] if type(form) is tuple else form.stand_in()
        for name, form in forms
    }
    settings = {name: x for name, x in given.items() if name not in record.data or x is None}
    return Operation(record.resolve(given), settings)


def is_users(frame: FrameType) -> bool:
    module = frame.f_globals.get("__name__") or ""
    return module.startswith("ndforge.bench") or module.partition(".")[0] not in (
        "ndforge",
        "numpy",
    )


def _is_in_source(number: Any) -> bool:
    """Whether it is a literal of the code that has just used it."""
    frame: FrameType | None = sys._getframe(1)
    while frame:
        is_last = is_users(frame)
        is_formula = is_last or frame.f_globals["__name__"] == "ndforge.fusion.table"
        if is_formula and id(number) in map(id, frame.f_code.co_consts):
            return True
        frame = None if is_last else frame.f_back
    return False


def _checksum(array: Array) -> tuple[int, bytes]:
    """The sum of the bits sees a change to any element, and the sample a new order."""
    words = np.asarray(array)[..., None].view(f"u{min(array.itemsize, 4)}")
    return int(words.sum(dtype=np.uint64)), array.flat[:: array.size // 61].tobytes()


class Tracer:
    def __init__(self) -> None:
        self.nodes: dict[Node, int] = {}
        self.given: list[Any] = []
        self.captured: list[Any] = []
        self.pinned = 0
        self.has_shown_sizes = False
        self.has_used_sizes = False
        """Whether a view holds only for these sizes."""
        self._ops = 0
        self._slots: dict[Hashable, int] = {}
        self._borrowed: dict[int, tuple[Array, Hashable]] = {}

    def add(self, node: Node) -> int:
        """Its position. An equal node is the same node."""
        if current.get() is not self:
            raise TypeError("a traced array was kept from another call; return it instead")
        if type(node) is Applied and node not in self.nodes:
            self._ops += 1
            if self._ops > MOST_OPS:
                raise ValueError(
                    f"it has more than {MOST_OPS} operations, which is the limit; "
                    "fuse parts of it, such as the body of a loop"
                )
        return self.nodes.setdefault(node, len(self.nodes))

    def hidden(self, key: Hashable, value: Any, form: Blank, is_number: bool) -> int:
        """The node of an operand that is no argument."""
        if key not in self._slots:
            self._slots[key] = len(self.given) + len(self.captured)
            self.captured.append(value)
        return self.add(Input(self._slots[key], *form, is_number))

    def argument(self, slot: int, value: Any, dtype: DType) -> int:
        """The node of a scalar argument. An operand has one dtype, so a second needs another."""
        if self._slots.setdefault((slot,), id(dtype)) == id(dtype):
            return self.add(Input(slot, (), dtype, True))
        return self.hidden((slot, dtype), value, Blank((), dtype), True)

    def number(self, value: float, dtype: DType, is_default: bool, is_exponent: bool) -> int:
        """Only what cannot change is written into the kernel, so that no change compiles it."""
        may_be_size = type(value) is int and self.has_shown_sizes and not is_exponent
        if is_default or (not may_be_size and _is_in_source(value)):
            return self.add(Constant(repr(value), dtype, value))
        # Two that are equal by chance must not share a slot, and a kernel of their own.
        key = id(value) if type(value) is float else object()
        return self.hidden((key, dtype, None), value, Blank((), dtype), True)

    def array(self, array: Array, is_number: bool) -> int:
        """The function may change an array after using it, so a small one is copied now."""
        form = Blank(array.shape, from_numpy(array.dtype))
        if array.nbytes <= LARGEST_COPIED:
            key = object() if is_number else (id(array), form, array.tobytes())
            return self.hidden(key, np.array(array), form, is_number)
        if id(array) not in self._borrowed:
            self._borrowed[id(array)] = array, _checksum(array)
        return self.hidden((id(array), form), np.asarray(array), form, is_number)

    def require_unchanged_arrays(self) -> None:
        if any(_checksum(array) != before for array, before in self._borrowed.values()):
            raise TypeError(
                "it changed a NumPy array in place after using it; assign a new array instead"
            )

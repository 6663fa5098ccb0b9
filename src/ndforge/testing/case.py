"""One call to try an implementation on: its values, and where they lie in memory."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ndforge.reference.core.bounded import Habits
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.layout import Layout
from ndforge.reference.core.op import Call
from ndforge.reference.core.operand import Array
from ndforge.registry import find


@dataclass(frozen=True, eq=False)
class Case:
    op: str
    arguments: Arguments
    """Arrays are in C order here, and never reach the function under test, which gets copies."""
    layouts: dict[str, Layout] = field(default_factory=dict)
    """By the labels of `arrays`, and `out[k]` for each result. The rest are in C order."""
    habits: Habits = field(default_factory=Habits)
    is_large: bool = False
    """Whether the reference would be slow, so that the float64 kernels judge it first."""

    @property
    def arrays(self) -> dict[str, Array]:
        """Every input array by its label: `x`, or `x[0]` for a member of a list."""
        found: dict[str, Array] = {}
        self.map_arrays(found.setdefault)
        return found

    @property
    def size(self) -> int:
        """The elements of its largest input or result."""
        results = [math.prod(spec[0]) for spec in self.resolve().outcome.outputs if spec]
        return max([0, *results, *(array.size for array in self.arrays.values())])

    def map_arrays(self, change: Callable[[str, Array], Any]) -> Arguments:
        """The arguments, with `change(label, array)` in place of each array."""

        def changed(label: str, given: Any) -> Any:
            if isinstance(given, list):
                return [changed(f"{label}[{k}]", member) for k, member in enumerate(given)]
            return change(label, given) if isinstance(given, np.ndarray) else given

        return {name: changed(name, given) for name, given in self.arguments.items()}

    def with_arrays(self, arrays: dict[str, Array]) -> "Case":
        return replace(self, arguments=self.map_arrays(arrays.get))

    def layout(self, label: str) -> Layout:
        return self.layouts.get(label, Layout())

    def resolve(self) -> Call:
        return find(self.op).resolve(self.arguments)

    def is_valid(self) -> bool:
        try:
            self.resolve().check_values()
        except INPUT_ERRORS:
            return False
        return True


def canonical(op: str, arguments: Arguments) -> Arguments:
    """Arguments as a case holds them: plain arrays, and Python values that JSON can store."""
    parameters = find(op).parameters
    result: Arguments = {}
    for name, given in arguments.items():
        role = parameters[name].kind.role
        if role == "tensors" and given is not None:
            result[name] = list(map(_plain_array, given))
        elif role == "tensor" and isinstance(given, np.ndarray | list | tuple):
            result[name] = _plain_array(given)
        else:
            result[name] = _plain_value(given)
    return result


def _plain_array(given: Any) -> Array:
    array = np.asarray(given)
    return array.astype(array.dtype.newbyteorder("="), order="C")


def _plain_value(given: Any) -> Any:
    if isinstance(given, np.ndarray | np.generic):
        given = given.tolist()
    if isinstance(given, list | tuple | range):
        return tuple(map(_plain_value, given))
    if isinstance(given, type):
        given = np.dtype(given)
    return given.name if isinstance(given, DType | np.dtype) else given

"""One call to try an implementation on: its values, and where they lie in memory."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.layout import Layout
from ndforge.reference.core.op import Call
from ndforge.reference.core.operand import Array
from ndforge.reference.core.precision import Habits
from ndforge.reference.core.rules import Spec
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
    """Whether the float64 kernels judge it first, since they are quicker than the reference."""

    @cached_property
    def arrays(self) -> dict[str, Array]:
        """Every input array by its label: `x`, or `x[0]` for a member of a list."""
        found: dict[str, Array] = {}
        self.map_arrays(found.setdefault)
        return found

    @cached_property
    def results(self) -> dict[str, Spec]:
        """The shape and dtype of each, by its label."""
        specs = filter(None, self.resolve().outcome.outputs)
        return {f"out[{k}]": spec for k, spec in enumerate(specs)}

    @cached_property
    def size(self) -> int:
        """The elements of its largest input or result."""
        results = [math.prod(shape) for shape, _ in self.results.values()]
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

    def with_layouts(self, layouts: dict[str, Layout]) -> "Case":
        return replace(self, layouts={k: v for k, v in layouts.items() if v != Layout()})

    def layout(self, label: str) -> Layout:
        return self.layouts.get(label, Layout())

    def resolve(self) -> Call:
        return self._call

    @cached_property
    def _call(self) -> Call:
        return find(self.op).resolve(self.arguments)

    def __getstate__(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def validate(self) -> None:
        """Raise unless the op takes this call, and each layout fits its array."""
        self.resolve().check_values()
        arrays = self.arrays
        ranks = {label: x.ndim for label, x in arrays.items()}
        ranks |= {label: len(shape) for label, (shape, _) in self.results.items()}
        for label, layout in self.layouts.items():
            if label not in ranks:
                raise ValueError(f"there is a layout for {label!r}; expected one of {list(ranks)}")
            axes = list(range(ranks[label]))
            order, steps = layout.order or axes, layout.steps or [1] * len(axes)
            if sorted(order) != axes or len(steps) != len(axes):
                raise ValueError(f"the layout of {label} does not fit its rank, {len(axes)}")
            shared = [axis for axis, step in zip(order, steps, strict=True) if step == 0]
            if label not in arrays:
                if shared or layout.read_only:
                    raise ValueError(f"the layout of {label} cannot be written to")
            elif not all(repeats_along(arrays[label], axis) for axis in shared):
                raise ValueError(f"{label} has a step of 0 along an axis where its values differ")

    def is_valid(self) -> bool:
        try:
            self.validate()
        except INPUT_ERRORS:
            return False
        return True


def repeats_along(array: Array, axis: int) -> bool:
    bits = array.view(f"u{array.itemsize}")
    return not array.size or bool((bits == bits.take([0], axis)).all())


def canonical(op: str, arguments: Arguments) -> Arguments:
    """Arguments as a case holds them: plain arrays, and Python values that JSON can store."""
    parameters = find(op).parameters
    result: Arguments = {}
    for name, given in arguments.items():
        role = parameters[name].kind.role if name in parameters else "static"
        if role == "tensors" and given is not None:
            result[name] = list(map(_plain_array, given))
        elif role == "tensor" and isinstance(given, np.ndarray | np.generic | list | tuple):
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

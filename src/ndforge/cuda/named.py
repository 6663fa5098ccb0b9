"""The named functions on a GPU: parts a call's arguments into its data and its plan's key."""

from collections.abc import Hashable, Sequence
from itertools import islice
from typing import Any

import numpy as np

from ndforge.codegen.plan.recipe import Recipe, recipe_of
from ndforge.cuda.borrowing import on_host
from ndforge.cuda.calls import Caller
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.errors import INPUT_ERRORS, prefixed
from ndforge.reference.core.op import Call, Op
from ndforge.reference.core.parameters import read_number, read_seed

_OWN_KEYS = (int, str, type(None))


def _on_host(value: Any) -> Any:
    return list(map(_on_host, value)) if type(value) in (list, tuple) else on_host(value)


def key_of(value: Any) -> Hashable:
    """Equal only for static arguments that mean the same: not 1 and True, nor 0.0 and -0.0."""
    if type(value) in _OWN_KEYS or isinstance(value, type | DType):
        return value  # type: ignore[no-any-return]
    if type(value) in (bool, float) or isinstance(value, np.dtype):
        return ..., repr(value)
    if type(value) in (tuple, list):
        return tuple(map(key_of, value))
    value = on_host(value)
    if type(value) is np.ndarray or isinstance(value, np.generic):
        return np.ndarray, value.dtype, value.shape, value.tobytes()
    return object()


class NamedCalls:
    def __init__(self, op: Op) -> None:
        self.op, self._out = op, op.names.index("out")
        self._roles = [(op.names.index(name), p.kind.role) for name, p in op.parameters.items()]
        self._seeds = [op.names.index(name) for name, p in op.parameters.items() if p.kind.is_seed]
        self._caller = Caller(op.name, self._resolve)

    def __call__(self, values: Sequence[Any], is_asked: bool) -> tuple[Any] | None:
        """(result,), given a value for each of `Op.names`. Otherwise as `Caller`."""
        if self.op.reads_out and (standing_in := self.op.out_as_input(values)):
            values = [standing_in.get(*each) for each in zip(self.op.names, values, strict=True)]
        results = self._caller(*self._parted(values), values[self._out], is_asked)
        if results is None:
            return None
        return (self.op.packed(results),)

    def shortcut(self, values: Sequence[Any]) -> Any:
        statics, _, data = self._parted(values)
        return self._caller.shortcut(statics, data)

    def _parted(self, values: Sequence[Any]) -> tuple[Hashable, Sequence[Any], list[Any]]:
        statics: list[Hashable] = []
        data: list[Any] = []
        for position, role in self._roles:
            value = values[position]
            if value is None and position in self._seeds:
                data.append(read_seed(None).data | 1 << 63)  # of one length, for the plan's key
                statics.append(None)
            elif value is None or role == "static":
                statics.append(value if type(value) in _OWN_KEYS else key_of(value))
            elif role == "tensor":
                data.append(value)
                statics.append(1)
            elif role == "scalar":
                data.append(value if type(value) is float else self._number(position, value))
                statics.append(1)
            elif type(value) in (list, tuple):
                # In a list, a Python number is an array like any other.
                data += [np.asarray(x) if type(x) in (bool, int, float) else x for x in value]
                statics.append(len(value))
            else:
                raise TypeError(
                    f"{self.op.name}: {self.op.names[position]}: "
                    f"expected a list of arrays, got {type(value).__name__}"
                )
        return tuple(statics), values, data

    def _number(self, position: int, value: Any) -> Any:
        try:
            return read_number(on_host(value))
        except INPUT_ERRORS as error:
            raise prefixed(f"{self.op.name}: {self.op.names[position]}", error) from None

    def _resolve(self, values: Sequence[Any], data: list[Any]) -> tuple[Recipe, Call]:
        values, rest = list(values), iter(data)
        for position, role in self._roles:
            if role == "static":
                value = values[position]
                values[position] = value if type(value) is tuple else _on_host(value)
            elif values[position] is not None:
                many = role == "tensors"
                values[position] = list(islice(rest, len(values[position]))) if many else next(rest)
            elif position in self._seeds:
                next(rest)
        return recipe_of(self.op.name), self.op.resolve_in_order(values)

"""Pairs an op with its gradient op, and calls both on flat float64 vectors."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ndforge.functions import function
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.op import Op
from ndforge.reference.core.operand import Array, Shape, as_array
from ndforge.registry import find, python_name

SUFFIXES = ("_bp", "_grad")


class Part(NamedTuple):
    """One array's share of a flat vector."""

    name: str
    item: int | None
    """Its position, where the input or output is a list of arrays."""
    shape: Shape
    span: slice

    @property
    def label(self) -> str:
        return self.name if self.item is None else f"{self.name}[{self.item}]"


def forward_of(op: Op) -> Op | None:
    """The op whose gradient this is."""
    name, _, suffix = op.name.rpartition("_")
    return find(name) if f"_{suffix}" in SUFFIXES and python_name(name) else None


def gradient_op(forward: Op) -> Op:
    for suffix in SUFFIXES:
        if python_name(forward.name + suffix):
            return find(forward.name + suffix)
    expected = " or ".join(forward.name + suffix for suffix in SUFFIXES)
    raise ValueError(f"{forward.name} has no gradient op; expected {expected} to exist")


class Pair:
    """One call of an op as a function from a vector to a vector, and its claimed gradient."""

    def __init__(self, forward: Op, given: Arguments, gradient: Callable[..., Any] | None) -> None:
        self.forward, self.backward = forward, gradient_op(forward)
        backend = given.pop("backend", None)
        self._backend = {} if backend is None else {"backend": backend}
        self._gradient = gradient or (
            lambda **arguments: function(self.backward.name)(**arguments, **self._backend)
        )
        read = forward.resolve(given).arguments
        wanted = [n for n in forward.parameters if f"grad_{n}" in self.backward.outputs]
        varied = {n: _in_float64(read[n]) for n in wanted if read[n] is not None}
        self._arguments = given | varied
        if given.get("dtype") is not None:
            self._arguments["dtype"] = "float64"
        self.inputs, self.point = _flatten(varied)
        results = self._results(forward, self._arguments, self._run_forward(self._arguments))
        self._incoming = {n: p for n in results if (p := self._incoming_parameter(n))}
        self.is_loss = not self._incoming
        """Whether the gradient is of the plain sum of the results."""
        self._used = list(self._incoming or results)
        self.outputs, _ = _flatten({name: results[name] for name in self._used})

    def results(self, point: Array) -> Array:
        arguments = self._arguments | _unflatten(self.inputs, point)
        results = self._results(self.forward, arguments, self._run_forward(arguments))
        return _flatten({name: results[name] for name in self._used})[1]

    def gradient(self, point: Array, incoming: Array) -> Array:
        """What the gradient op gives for the gradient of `incoming @ results(point)`."""
        known = self._arguments | _unflatten(self.inputs, point)
        arguments = {name: known[name] for name in known if name in self.backward.parameters}
        grads = _unflatten(self.outputs, incoming)
        arguments |= {parameter: grads[name] for name, parameter in self._incoming.items()}
        results = self._results(self.backward, arguments, self._gradient(**arguments))
        names = dict.fromkeys(part.name for part in self.inputs)
        parts, claimed = _flatten({name: results.get(f"grad_{name}", []) for name in names})
        if parts != self.inputs:
            got, expected = ({p.label: p.shape for p in side} for side in (parts, self.inputs))
            raise AssertionError(
                f"{self.backward.name}: the gradients have shapes {got}; expected {expected}"
            )
        return claimed

    def _run_forward(self, arguments: Arguments) -> Any:
        return function(self.forward.name)(**arguments, **self._backend)

    def _incoming_parameter(self, output: str) -> str | None:
        if f"grad_{output}" in self.backward.parameters:
            return f"grad_{output}"
        is_first = output == self.forward.outputs[0]
        return "grad" if is_first and "grad" in self.backward.parameters else None

    @staticmethod
    def _results(op: Op, arguments: Arguments, returned: Any) -> Arguments:
        """What a call returned, by output name. Absent outputs are not in the returned tuple."""
        if op.has_variadic_output:
            return {op.outputs[0]: list(returned)}
        specs = op.resolve(arguments).outcome.outputs
        present = [name for name, spec in zip(op.outputs, specs, strict=True) if spec]
        return dict(zip(present, op.unpacked(returned), strict=False))


def _in_float64(operand: Any) -> Array | list[Array]:
    if isinstance(operand, list):
        return [np.array(item.data, np.float64) for item in operand]
    return np.array(operand.data, np.float64)


def _each_array(named: Arguments) -> Iterator[tuple[str, int | None, Array]]:
    for name, value in named.items():
        if isinstance(value, list):
            yield from ((name, item, as_array(array)) for item, array in enumerate(value))
        else:
            yield name, None, as_array(value)


def _flatten(named: Arguments) -> tuple[list[Part], Array]:
    parts, pieces, start = [], [np.empty(0)], 0
    for name, item, array in _each_array(named):
        parts.append(Part(name, item, array.shape, slice(start, start + array.size)))
        pieces.append(array.ravel().astype(np.float64, copy=False))
        start += array.size
    return parts, np.concatenate(pieces)


def _unflatten(parts: Sequence[Part], vector: Array) -> Arguments:
    named: Arguments = {}
    for part in parts:
        array = vector[part.span].reshape(part.shape)
        if part.item is None:
            named[part.name] = array
        else:
            named.setdefault(part.name, []).append(array)
    return named

"""Writes ONNX graphs as expressions: `lambda x: ox.Exp(x - ox.ReduceMax(x, [1]))`.

An operator's positional arguments are its inputs, and its keywords are its attributes. A float is
a constant of the first graph input's dtype, an int or a list is an int64 constant, an array is a
constant as it stands, and None skips an optional input. `outputs=n` gives a tuple of n results.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial, partialmethod
from typing import Any

import numpy as np

from ndforge.bench.lazy import onnx
from ndforge.reference.core.operand import Array

OPSET = 21
IR_VERSION = 10


@dataclass(eq=False)
class Node:
    operator: str
    inputs: Sequence[Any]
    attributes: dict[str, Any] = field(default_factory=dict)
    outputs: int = 1


@dataclass(eq=False)
class Value:
    """A result of a node, or an input of the graph."""

    node: Node | None
    position: int

    def _combine(self, operator: str, other: Any) -> Any:
        return _apply(operator, self, other)

    __add__ = partialmethod(_combine, "Add")
    __sub__ = partialmethod(_combine, "Sub")
    __mul__ = partialmethod(_combine, "Mul")
    __truediv__ = partialmethod(_combine, "Div")


@dataclass(eq=False)
class Weights:
    """An input that belongs in the graph, where ONNX Runtime can pack it ahead of time."""

    array: Array


@dataclass(eq=False)
class Finished:
    """A whole model, in place of a function to trace. It takes a row's inputs in order."""

    model: bytes | str
    """Serialised, or the path of a file."""


def _apply(operator: str, /, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
    node = Node(operator, inputs, attributes, outputs)
    results = tuple(Value(node, position) for position in range(outputs))
    return results if outputs > 1 else results[0]


class _Operators:
    def __getattr__(self, operator: str) -> Callable[..., Any]:
        return partial(_apply, operator)


ox = _Operators()


class _Writer:
    def __init__(self, float_dtype: np.dtype[Any]) -> None:
        self.float_dtype = float_dtype
        self.nodes: dict[Node, Any] = {}
        self.constants: list[Any] = []

    def name(self, value: Any) -> str:
        if value is None:
            return ""
        if not isinstance(value, Value):
            return self._constant(value)
        if value.node is None:
            return f"input{value.position}"
        if value.node not in self.nodes:
            self._add(value.node)
        return str(self.nodes[value.node].output[value.position])

    def _add(self, node: Node) -> None:
        inputs = [self.name(value) for value in node.inputs]
        outputs = [f"node{len(self.nodes)}_{position}" for position in range(node.outputs)]
        attributes = {
            key: _element_type(value) if isinstance(value, np.dtype) else value
            for key, value in node.attributes.items()
        }
        self.nodes[node] = onnx.helper.make_node(node.operator, inputs, outputs, **attributes)

    def _constant(self, value: Any) -> str:
        array = value.array if isinstance(value, Weights) else value
        array = np.asarray(array, self.float_dtype if type(value) is float else None)
        name = f"constant{len(self.constants)}"
        self.constants.append(onnx.numpy_helper.from_array(array, name))
        return name


def _element_type(dtype: np.dtype[Any]) -> Any:
    return onnx.helper.np_dtype_to_tensor_dtype(dtype)


def trace(function: Callable[..., Any], arguments: Sequence[Any]) -> bytes:
    """The serialised model of `function`, whose inputs are the arrays among `arguments`."""
    symbols = [Value(None, k) if isinstance(a, np.ndarray) else a for k, a in enumerate(arguments)]
    writer = _Writer(next(a.dtype for a in arguments if isinstance(a, np.ndarray)))
    feeds = {
        writer.name(symbol): argument
        for symbol, argument in zip(symbols, arguments, strict=True)
        if isinstance(argument, np.ndarray)
    }
    results = function(*symbols)
    names = [writer.name(z) for z in (results if isinstance(results, tuple | list) else [results])]
    helper = onnx.helper
    graph = helper.make_graph(
        list(writer.nodes.values()),
        "workload",
        [
            helper.make_tensor_value_info(n, _element_type(a.dtype), a.shape)
            for n, a in feeds.items()
        ],
        [helper.make_empty_tensor_value_info(name) for name in names],
        writer.constants,
    )
    opsets = [helper.make_opsetid("", OPSET)]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)
    return bytes(model.SerializeToString())

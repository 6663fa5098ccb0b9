"""Goes through a graph one op at a time, as the unfused function would."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ndforge.codegen.fusion.graph import Applied, Constant, Graph, Input, Window
from ndforge.codegen.fusion.operation import Operation
from ndforge.functions import function
from ndforge.fusion.trace import Trace
from ndforge.reference.core.errors import INPUT_ERRORS, prefixed
from ndforge.reference.core.operand import Array


def evaluate(
    graph: Graph,
    leaf: Callable[[Input | Constant], Any],
    apply: Callable[[Operation, list[Any]], Sequence[Any]],
) -> list[Any]:
    """The outputs. What `leaf` and `apply` give are arrays, of any dtype, or Python numbers."""
    made: list[Sequence[Any]] = []
    for node in graph.nodes:
        if isinstance(node, Input | Constant):
            made.append([leaf(node)])
        elif isinstance(node, Window):
            source = np.asarray(made[node.source][0])
            grid = np.indices(node.shape, sparse=True)
            index = [
                np.broadcast_to(start if axis is None else start + step * grid[axis], node.shape)
                for axis, start, step in node.placement
            ]
            # The added axis keeps one element an array.
            picked = source[None][(np.zeros((1, *node.shape), int), *index)]
            made.append([picked.reshape(node.shape)])
        elif isinstance(node, Applied):
            made.append(apply(node.operation, [made[k][0] for k in node.operands]))
        else:
            made.append([made[node.source][node.position]])
    return [made[k][0] for k in graph.outputs]


def run_unfused(trace: Trace, backend: str) -> list[Array]:
    operands = trace.given + trace.hidden

    def leaf(node: Input | Constant) -> Any:
        return operands[node.slot] if isinstance(node, Input) else node.value

    def apply(operation: Operation, data: list[Any]) -> Sequence[Array]:
        op = operation.call.op
        made = function(op.name)(**operation.settings, **operation.arguments(data), backend=backend)
        return op.unpacked(made)

    try:
        outputs = evaluate(trace.graph, leaf, apply)
    except INPUT_ERRORS as error:
        raise prefixed(trace.name, error) from None
    pairs = zip(outputs, trace.specs, strict=True)
    return [np.array(z, dtype.numpy) for z, (_, dtype) in pairs]

"""Runs a function on stand-ins for one call's arguments, and holds what came of that."""

import linecache
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from ndforge.codegen.fusion.graph import Applied, Graph, Input
from ndforge.codegen.fusion.partition import recipe_for
from ndforge.codegen.native.kernels import LOADED, Collector
from ndforge.fusion.arguments import is_array_list, is_operand
from ndforge.fusion.arrays import TracedArray, traced
from ndforge.fusion.guards import LARGEST_COPIED
from ndforge.fusion.numbers import TracedNumber, arithmetic_for
from ndforge.fusion.tracer import Tracer, current, is_users
from ndforge.outputs import checked_out
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.dtypes import from_numpy
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.op import Call, Op
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.rules import Outcome, Spec

_serials = count()


class Replay(NamedTuple):
    """A trace, as the runtime reads it."""

    serial: int
    """Stands for the graph in the keys of plans."""
    hidden: tuple[Any, ...] | Callable[..., tuple[Any, ...] | None]
    """The operands that are not arguments, or what makes them from the arguments."""
    packing: Callable[[Sequence[Array]], Any] | None
    """Makes what the function returns, unless that is one array."""

    def hidden_for(self, given: Sequence[Any]) -> tuple[Any, ...] | None:
        return self.hidden if isinstance(self.hidden, tuple) else self.hidden(*given)


@lru_cache(maxsize=1024)
def _serial(graph: Graph) -> int:
    return next(_serials)


class Inputs(Op):
    """All that the planner asks of an op: the names of its data, and whether it checks any."""

    def __init__(self, traced: "Trace", data: Sequence[str]) -> None:
        self.name, self.data, self.scalars = traced.name, tuple(data), ()
        applied = [node.operation for node in traced.graph.nodes if isinstance(node, Applied)]
        is_checked = any(not loop.outputs for operation in applied for loop in operation.loops)
        self.check = (lambda: None) if is_checked else None


@dataclass
class Trace:
    name: str
    graph: Graph
    serial: int
    specs: Sequence[Spec]
    labels: list[str]
    """For each of `given`, as the function knows it."""
    given: tuple[Any, ...]
    """The arguments that are data, in the order that the runtime takes them."""
    captured: list[Any]
    """The other operands: arrays, numbers, and `TracedNumber`s."""
    packing: Callable[[Sequence[Array]], Any] | None
    pinned: int
    depends_on_sizes: bool
    swaps: dict[int, int] = field(default_factory=dict)
    """The call's sizes by the graph's, if the graph is from another call."""

    @property
    def hidden(self) -> tuple[Any, ...]:
        return tuple(x.value if type(x) is TracedNumber else x for x in self.captured)

    @property
    def is_small(self) -> bool:
        """Whether what it captured is worth keeping, and is all its own."""
        return sum(x.nbytes for x in self.captured if type(x) is np.ndarray) <= LARGEST_COPIED

    def replay(self) -> Replay:
        return Replay(self.serial, arithmetic_for(self.captured, len(self.given)), self.packing)

    def checked_out(self, out: Any) -> list[Array]:
        return checked_out(self.name, out, self.specs)

    def call(self) -> Call:
        names = [*self.labels, *(f"(captured {k})" for k in range(len(self.captured)))]
        operands = dict(zip(names, map(Operand, self.given + self.hidden), strict=True))
        dtypes = dict.fromkeys(names) | {
            names[node.slot]: node.dtype for node in self.graph.nodes if isinstance(node, Input)
        }
        outcome = Outcome(self.specs, self.specs[0][1], dtypes=dtypes)
        return Call(Inputs(self, names), operands, outcome)

    def plan(self, out: Sequence[Array] | None) -> tuple[Any, ...]:
        try:
            recipe, call = recipe_for(self.graph, self.swaps), self.call()
            if not self.swaps:
                recipe.plan(call, out, needed := Collector())
                LOADED.prepare(needed)
            return recipe.plan(call, out)
        except ValueError as error:
            raise ValueError(f"{self.name}: {error}") from None


def trace(
    name: str, function: Callable[..., Any], args: Sequence[Any], kwargs: Arguments, pinned: int = 0
) -> Trace:
    """`pinned` has a bit for each operand that the function is to see the value of."""
    tracer = Tracer()
    labels: list[str] = []

    def stand_in(label: str, value: Any) -> Any:
        if is_array_list(value):
            return type(value)(stand_in(f"{label}[{k}]", x) for k, x in enumerate(value))
        if not is_operand(value):
            return value
        slot = len(tracer.given)
        labels.append(label)
        tracer.given.append(value)
        if not isinstance(value, np.ndarray):
            return value if pinned >> slot & 1 else TracedNumber(tracer, value, 1 << slot, slot)
        dtype = from_numpy(value.dtype)
        node = tracer.add(Input(slot, value.shape, dtype, False))
        array = TracedArray(tracer, node, value.shape, dtype)
        array.is_argument = array.is_shared = True
        return array

    code = getattr(function, "__code__", None)
    names = code.co_varnames[: code.co_argcount] if code else ()
    names += tuple(f"(argument {k})" for k in range(len(names), len(args)))
    token = current.set(tracer)
    try:
        positional = list(map(stand_in, names, args))
        returned = function(*positional, **{key: stand_in(key, x) for key, x in kwargs.items()})
        packing = _packing_of(returned)
        outputs = [traced(tracer, z) for z in ([returned] if packing is None else returned)]
        tracer.require_unchanged_arrays()
    except INPUT_ERRORS as error:
        _point_at_user(name, error)
        raise
    finally:
        current.reset(token)
    graph = Graph(tuple(tracer.nodes), tuple(z.node for z in outputs))
    specs = [z.spec for z in outputs]
    given = tuple(tracer.given)
    needs = tracer.pinned, tracer.has_shown_sizes or tracer.has_used_sizes
    return Trace(
        name, graph, _serial(graph), specs, labels, given, tracer.captured, packing, *needs
    )


def _packing_of(returned: Any) -> Callable[[Sequence[Array]], Any] | None:
    kind = type(returned)
    members = returned if issubclass(kind, tuple | list) else [returned]
    data = np.ndarray | np.generic | int | float
    if not members or not all(isinstance(z, data) for z in members):
        got = "None" if returned is None else f"a {kind.__name__}"
        got += " of something else" * (members is returned)
        raise TypeError(f"it returned {got}; expected an array, or a tuple or list of arrays")
    return getattr(kind, "_make", kind) if members is returned else None


def _point_at_user(name: str, error: Exception) -> None:
    """Adds the user's line to an error that ndforge or NumPy raised on its account."""
    frames = list(traceback.walk_tb(error.__traceback__))
    if is_users(frames[-1][0]):
        return
    message = f"{name}: {error}"
    for frame, line in [pair for pair in frames if is_users(pair[0])][-1:]:
        file = frame.f_code.co_filename
        text = linecache.getline(file, line, frame.f_globals).strip()
        message += f"\n  at {file}:{line}{text and ': '}{text}"
    error.args = (message,)

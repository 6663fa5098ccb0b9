"""The function that a fused launch traces: recipes' functions, called one after another.

An `Expression` is plain data, with no shape in it, so it names a kernel as an op's function does.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from ndforge.codegen.trace.casts import cast, rounded
from ndforge.codegen.trace.graphs import substitute, walk
from ndforge.codegen.trace.slices import PerSlice, keep, spread
from ndforge.codegen.trace.values import Level, Value, constant
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.op import parameter_names

_WORTH_KEEPING = 10  # instructions that cost more than a store and a load

Signature: TypeAlias = tuple[DType | tuple[Hashable], ...]
"""A dtype for each argument that is data, and (value,) for each that is static."""


class Step(NamedTuple):
    """Adds its results to the list of values, which begins with the inputs."""

    function: Callable[..., Any]
    arguments: tuple[int | tuple[Hashable], ...]
    """Positions in that list, and (value,) for what is static."""
    results: tuple[DType, ...]


class Expression(NamedTuple):
    steps: tuple[Step, ...]
    outputs: tuple[int, ...]
    per_slice: tuple[bool, ...]
    """For each output."""

    def __str__(self) -> str:
        return f"{len(self.steps)} steps"


def fused(expression: Expression, *arguments: Value | Level) -> tuple[Value, ...]:
    inputs = [x for x in arguments if isinstance(x, Value)]
    values = list(inputs)
    for function, given, dtypes in expression.steps:
        results = _as_tuple(function(*(values[x] if isinstance(x, int) else x[0] for x in given)))
        values += [cast(z, dtype) for z, dtype in zip(results, dtypes, strict=True)]
    chosen = zip(expression.outputs, expression.per_slice, strict=True)
    return _keeping_costliest([values[k] if once else spread(values[k]) for k, once in chosen])


def fused_condition(expression: Expression, *arguments: Value | Level) -> Value:
    return fused(expression, *arguments)[0]


def _as_tuple(returned: Value | tuple[Value, ...]) -> tuple[Value, ...]:
    return returned if isinstance(returned, tuple) else (returned,)


def _keeping_costliest(outputs: list[Value]) -> tuple[Value, ...]:
    """What both a reduction and the last pass need waits in an output, if that is cheaper."""
    usual = list(walk(outputs, rare=False))
    reductions = [x for x in usual if x.operation == "reduce" and not x.detail.is_sample]
    by_slice = {id(x) for x in usual if x.level < Level.ELEMENT}
    earlier = {id(x) for x in walk(reductions, rare=False)} - by_slice
    dtypes = {z.dtype for z in outputs if z.level is Level.ELEMENT}
    needed = walk(outputs, earlier | by_slice, rare=False)
    shared = [x for x in needed if id(x) in earlier and x.dtype in dtypes]

    def cost(x: Value) -> int:
        return sum(id(y) not in by_slice for y in walk([x], by_slice, rare=False))

    best = max(shared, key=cost, default=None)
    if best is None or cost(best) < _WORTH_KEEPING or any(x.operation == "keep" for x in usual):
        return tuple(outputs)
    return tuple(substitute(outputs, {id(best): keep(best)}))


# The steps that are no recipe's


def number(text: str, dtype: DType) -> Value:
    return constant(float(text) if dtype.is_float else int(text), dtype.working)


def converted(x: Value, dtype: DType) -> Value:
    return rounded(x, dtype)


class Outline(NamedTuple):
    """A recipe's function, traced by itself."""

    inputs: list[Value]
    outputs: tuple[Value, ...]
    parts: list[Value] | None
    """The values for each slice that its other outputs are made from, if those are then a map."""

    def with_inputs(self, values: Sequence[Value]) -> dict[int, Value]:
        return dict(zip(map(id, self.inputs + (self.parts or [])), values, strict=False))


@cache
def outline(function: Callable[..., Any], signature: Signature) -> Outline:
    names = parameter_names(function)
    marked = [function.__annotations__.get(name) == PerSlice for name in names]
    arguments = [
        Value("input", x.working, level=Level.SLICE if any(marked[k : k + 1]) else Level.ELEMENT)
        if isinstance(x, DType)
        else x[0]
        for k, x in enumerate(signature)
    ]
    inputs = [x for x in arguments if isinstance(x, Value)]
    outputs = _as_tuple(function(*arguments))
    by_slice = {id(x) for x in walk(outputs) if x.level is Level.SLICE}
    last_pass = list(walk([z for z in outputs if z.level is Level.ELEMENT], by_slice))
    parts = [x for x in last_pass if id(x) in by_slice and x.operation != "input"]
    return Outline(
        inputs, outputs, None if any(x.operation == "position" for x in last_pass) else parts
    )


def first_half(function: Any, signature: Signature, *inputs: Value) -> tuple[Value, ...]:
    """The parts of an op such as softmax, which are all that needs storing of it."""
    whole = outline(function, signature)
    return tuple(substitute(whole.parts or [], whole.with_inputs(inputs)))


def second_half(function: Any, signature: Signature, output: int, *values: Value) -> Value:
    """One of its outputs, from its inputs and then its parts."""
    whole = outline(function, signature)
    return substitute([whole.outputs[output]], whole.with_inputs(values))[0]

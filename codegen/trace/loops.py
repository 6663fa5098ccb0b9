"""A loop within one element's arithmetic, for series and continued fractions."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ndforge.codegen.trace.graphs import walk
from ndforge.codegen.trace.values import Level, Value, where


class Loop(NamedTuple):
    """The body of a `loop` value, whose operands stand for the first `state` and then `reads`."""

    state: Sequence[Value]
    reads: Sequence[Value]
    goes_on: Value
    following: Sequence[Value]


def _invariants(state: Sequence[Value], following: Sequence[Value]) -> list[Value]:
    """The values that the body reads and that do not depend on its state."""
    varying = set(map(id, state))
    reads: dict[int, Value] = {}
    for value in walk(following):
        if any(id(x) in varying for x in value.operands):
            varying.add(id(value))
            reads.update((id(x), x) for x in value.operands if id(x) not in varying)
    return list(reads.values())


def iterate(
    goes_on: Callable[..., Value], step: Callable[..., Sequence[Value]], *start: Value
) -> list[Value]:
    """`while goes_on(*state): state = step(*state)`, for each element, from `start`.

    An element that has stopped keeps its state, so its neighbours never change its result.
    `goes_on` must come to fail for any input, NaN included.
    """
    state = [Value("carried", x.dtype, level=Level.ELEMENT) for x in start]
    test = goes_on(*state)
    following = [where(test, *both) for both in zip(step(*state), state, strict=True)]
    body = Loop(state, _invariants(state, following), test, following)
    loop = Value("loop", start[0].dtype, *start, *body.reads, detail=body)
    return [Value("after_loop", x.dtype, loop, detail=k) for k, x in enumerate(start)]

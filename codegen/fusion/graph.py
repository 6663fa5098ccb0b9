"""What a fused function does with arguments of certain shapes: a list of nodes, by value.

A node names the earlier ones that it uses by their positions in the list.
"""

from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.operand import Shape

if TYPE_CHECKING:
    from ndforge.codegen.fusion.operation import Operation


class Run(NamedTuple):
    """Along one axis of an array, the index start + step * i, where i counts along `axis`."""

    axis: int | None
    start: int = 0
    step: int = 1


FIXED = Run(None, 0, 0)

Placement: TypeAlias = tuple[Run, ...]
"""How an array is indexed by a view of it, or by a loop: a run for each of the array's axes."""


def as_it_is(ndim: int) -> Placement:
    return tuple(map(Run, range(ndim)))


def through(inner: Placement, outer: Placement) -> Placement:
    """Where an array lies in a loop, given where it lies in a view and the view in the loop."""
    runs = []
    for axis, start, step in inner:
        run = FIXED if axis is None else outer[axis]
        runs.append(Run(run.axis, start + step * run.start, step * run.step))
    return tuple(runs)


def broadcasting(shape: Shape, result: Shape) -> Placement:
    """A stretched axis keeps its place, so that a size of 1 needs no kernel of its own."""
    added = len(result) - len(shape)
    return tuple(Run(axis, 0, int(n == result[axis])) for axis, n in enumerate(shape, added))


class Input(NamedTuple):
    slot: int
    shape: Shape
    dtype: DType
    is_number: bool
    """Otherwise an array, which could have another shape in another call."""


class Constant(NamedTuple):
    """A number that is written into the kernel."""

    text: str
    """Tells 0.0 from -0.0, and 1 from 1.0."""
    dtype: DType
    value: float


class Window(NamedTuple):
    """Basic indexing, a transposition, or new axes."""

    source: int
    placement: Placement
    shape: Shape


class Applied(NamedTuple):
    operation: "Operation"
    operands: tuple[int, ...]


class Result(NamedTuple):
    """One of an op's results after the first, which its own node stands for."""

    source: int
    position: int


Node: TypeAlias = Input | Constant | Window | Applied | Result


class Graph(NamedTuple):
    nodes: tuple[Node, ...]
    outputs: tuple[int, ...]

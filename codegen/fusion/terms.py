"""A graph of ops, taken apart into the maps and reductions of their recipes."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ndforge.codegen.fusion import expression
from ndforge.codegen.fusion.graph import (
    FIXED,
    Applied,
    Constant,
    Graph,
    Input,
    Placement,
    Run,
    Window,
    as_it_is,
    broadcasting,
)
from ndforge.codegen.fusion.operation import Loop, Operation, matching
from ndforge.codegen.plan.planner import copy
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Level
from ndforge.reference.core.dtypes import BOOL, DType
from ndforge.reference.core.operand import Array, Shape


class Space(NamedTuple):
    """What a loop runs over. A map has no axes."""

    shape: Shape
    axes: tuple[int, ...] | None

    def slices_in(self, shape: Shape) -> Placement:
        """Where an array of one value for each slice lies, with the reduced axes or without."""
        axes = self.axes or ()
        runs = [FIXED if a in axes else Run(a) for a in range(len(self.shape))]
        if len(shape) < len(runs):
            runs = [run for run in runs if run.axis is not None]
        return tuple(
            run if run.axis is None or size == self.shape[run.axis] else run._replace(step=0)
            for run, size in zip(runs[len(runs) - len(shape) :], shape, strict=True)
        )


class Use(NamedTuple):
    term: "Term"
    placement: Placement


@dataclass(eq=False)
class Work:
    """One call of a function, on every element or slice of a space."""

    function: Callable[..., Any]
    arguments: list[Use | tuple[Hashable]]
    space: Space
    results: list["Term"] = field(default_factory=list)

    @property
    def uses(self) -> list[Use]:
        return [x for x in self.arguments if isinstance(x, Use)]


@dataclass(eq=False)
class Term:
    """An array, which need never exist. It is an input, a view of a term, or a result of work."""

    order: int
    """Greater than that of every term it is made from."""
    shape: Shape
    dtype: DType
    input: Input | None = None
    table: Array | None = None
    """The values of an input that is a recipe's own constant, and has no slot."""
    view_of: Use | None = None
    work: Work | None = None
    placement: Placement = ()
    """In the space of its work."""
    spans: frozenset[int] = frozenset()
    """The axes that could be longer than 1, were the inputs."""
    is_summary: bool = False
    """Whether it is no larger than a reduction's result, and made of nothing else but numbers."""
    apart: "Term | None" = None
    """For one such as softmax's: the same, as a map over its inputs and some summaries."""

    @property
    def is_reduction(self) -> bool:
        return self.work is not None and self.work.space.axes is not None


def in_loop(term: Term, placement: Placement) -> Placement:
    """Where the space of a term's work lies in the loop. Reduced axes stay where they are."""
    assert term.work
    runs = list(as_it_is(len(term.work.space.shape)))
    for own, run in zip(term.placement, placement, strict=True):
        if own.axis is not None:
            runs[own.axis] = run
    return tuple(runs)


class Terms:
    """`outputs` are the graph's, and `checks` are conditions that no element may meet."""

    def __init__(self, graph: Graph) -> None:
        self.all: list[Term] = []
        self.checks: list[Term] = []
        made: list[list[Term]] = []
        for node in graph.nodes:
            if isinstance(node, Input):
                made.append([self._input(node)])
            elif isinstance(node, Constant):
                given: list[Any] = [(_exact_text(node),), (node.dtype,)]
                made.append([self._map(expression.number, given, (), node.dtype)])
            elif isinstance(node, Window):
                made.append([self._view(made[node.source][0], node.placement, node.shape)])
            elif isinstance(node, Applied):
                made.append(self._apply(node.operation, [made[k][0] for k in node.operands]))
            else:
                made.append([made[node.source][node.position]])
        self.outputs = [made[k][0] for k in graph.outputs]

    def _new(self, shape: Shape, dtype: DType, **fields: Any) -> Term:
        self.all.append(Term(len(self.all), shape, dtype, **fields))
        return self.all[-1]

    def _input(self, node: Input, table: Array | None = None) -> Term:
        spans = frozenset(range(len(node.shape)))
        return self._new(node.shape, node.dtype, input=node, table=table, spans=spans)

    def _view(self, term: Term, placement: Placement, shape: Shape) -> Term:
        if shape == term.shape and placement == as_it_is(len(shape)):
            return term
        use = Use(term, placement)
        return self._new(
            shape, term.dtype, view_of=use, spans=_spans([use]), is_summary=term.is_summary
        )

    def _map(self, function: Any, arguments: list[Any], shape: Shape, dtype: DType) -> Term:
        return self._map_result(Work(function, arguments, Space(shape, None)), dtype)

    def _map_result(self, work: Work, dtype: DType) -> Term:
        shape, arrays = work.space.shape, [x for x, _ in work.uses if x.spans or x.is_summary]
        term = self._new(shape, dtype, work=work, placement=as_it_is(len(shape)))
        term.spans = _spans(work.uses)
        term.is_summary = all(x.is_summary for x in arrays) and any(
            x.shape == shape for x in arrays
        )
        work.results.append(term)
        return term

    def _converted(self, term: Term, dtype: DType) -> Term:
        if term.dtype is dtype:
            return term
        use = Use(term, as_it_is(len(term.shape)))
        return self._map(expression.converted, [use, (dtype,)], term.shape, dtype)

    def _apply(self, operation: Operation, operands: Sequence[Term]) -> list[Term]:
        held = {
            view.slot: (view, self._converted(term, view.dtype))
            for view, term in zip(operation.inputs, operands, strict=True)
        }

        for view, values in operation.constants:
            node = Input(-1, view.shape, view.dtype, is_number=not view.shape)
            held[view.slot] = view, self._input(node, values)

        def seen(view: View) -> Term:
            whole, term = held[view.slot]
            return self._converted(self._view(term, matching(whole, view), view.shape), view.dtype)

        for loop in operation.loops:
            given = [seen(x) if type(x) is View else (x,) for x in loop.arguments]
            results = (
                self._map_loop(loop, given) if loop.axes is None else self._reduce(loop, given)
            )
            for view, term in zip(loop.outputs, results, strict=False):
                held[view.slot] = view, self._converted(term, view.stored)
        return list(map(seen, operation.outputs))

    def _map_loop(self, loop: Loop, given: list[Any]) -> list[Term]:
        if loop.function is copy:
            given = [self._converted(given[0], loop.outputs[0].dtype)]
        uses = [Use(x, broadcasting(x.shape, loop.shape)) if type(x) is Term else x for x in given]
        work = Work(loop.function, uses, Space(loop.shape, None))
        if not loop.outputs:
            self.checks.append(self._map_result(work, BOOL))
        return [self._map_result(work, view.dtype) for view in loop.outputs]

    def _reduce(self, loop: Loop, given: list[Any]) -> list[Term]:
        space = Space(loop.shape, loop.axes)
        signature = tuple(x.dtype if type(x) is Term else x for x in given)
        outline = expression.outline(loop.function, signature)
        levels = iter(x.level for x in outline.inputs)

        def placed(shape: Shape, level: Level) -> Placement:
            if level is Level.ELEMENT:
                return broadcasting(shape, space.shape)
            return space.slices_in(shape)

        def result(work: Work, shape: Shape, dtype: DType, level: Level) -> Term:
            placement = placed(shape, level)
            spans = frozenset(a for a, run in enumerate(placement) if run.axis is not None)
            term = self._new(shape, dtype, work=work, placement=placement, spans=spans)
            term.is_summary = level is not Level.ELEMENT
            work.results.append(term)
            return term

        uses = [Use(x, placed(x.shape, next(levels))) if type(x) is Term else x for x in given]
        work, halves = Work(loop.function, uses, space), {}
        if outline.parts is not None:
            named: list[Any] = [(loop.function,), (signature,)]
            first = Work(expression.first_half, named + work.uses, space)
            kept = tuple(1 if a in (loop.axes or ()) else n for a, n in enumerate(space.shape))
            parts = [result(first, kept, part.dtype, Level.SLICE) for part in outline.parts]
            rest = [*work.uses, *(Use(part, part.placement) for part in parts)]
            for k, (view, z) in enumerate(zip(loop.outputs, outline.outputs, strict=True)):
                if z.level is Level.ELEMENT:
                    arguments = [*named, (k,), *rest]
                    halves[k] = self._map(expression.second_half, arguments, view.shape, view.dtype)
        for k, (view, z) in enumerate(zip(loop.outputs, outline.outputs, strict=True)):
            result(work, view.shape, view.dtype, z.level).apart = halves.get(k)
        return work.results


def _spans(uses: Sequence[Use]) -> frozenset[int]:
    axes = (placement[a].axis for term, placement in uses for a in term.spans)
    return frozenset(axis for axis in axes if axis is not None)


def _exact_text(constant: Constant) -> str:
    """Of the number that the constant's dtype holds for it."""
    if not constant.dtype.is_float:
        return str(int(bool(constant.value) if constant.dtype is BOOL else constant.value))
    with np.errstate(over="ignore"):
        return repr(float(np.array(float(constant.value)).astype(constant.dtype.numpy)))

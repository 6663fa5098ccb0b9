"""Orders a traced graph into steps: passes over the elements, and arithmetic on each slice between.

Reductions that do not depend on each other share a pass. Whatever a pass needs for each slice is
worked out before it, into a temporary.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from ndforge.codegen.source.emit import walk
from ndforge.codegen.trace.values import Level, Value
from ndforge.reference.core.dtypes import DType


@dataclass(frozen=True)
class Place:
    """An array of the call, or after those a temporary."""

    index: int
    name: str
    dtype: DType
    per_slice: bool


@dataclass
class Step:
    level: Level
    guard: Place | None
    reads: list[tuple[Value, Place]]
    writes: list[tuple[Value, Place]]
    reductions: list[Value] = field(default_factory=list)
    results: list[Place] = field(default_factory=list)

    @property
    def roots(self) -> list[Value]:
        terms = [term for reduction in self.reductions for term in reduction.operands]
        return [value for value, _ in self.writes] + terms


class Schedule:
    def __init__(
        self,
        inputs: Sequence[tuple[Value, Place]],
        outputs: Sequence[tuple[Value, Place]],
        is_map: bool,
    ) -> None:
        self.steps: list[Step] = []
        self.places = [place for _, place in (*inputs, *outputs)]
        self.rereads_outputs = False
        self._graph = list(walk(value for value, _ in outputs))
        self._outputs = outputs
        # Where each value can be read, and under which guard it was written there.
        self._stored: dict[int, tuple[Place, Place | None]] = {
            id(value): (place, None) for value, place in inputs
        }
        self._input_count = len(inputs)

        for condition, reductions in self._passes():
            guard = None if condition is None else self._guard(condition)
            self._add_pass(reductions, guard)
        by_element = [(value, place) for value, place in outputs if not place.per_slice]
        if not is_map:  # which is one step, and leaves what does not vary for the compiler to hoist
            self._prepare([value for value, _ in by_element], None)
        if by_slice := [(value, place) for value, place in outputs if place.per_slice]:
            self._add_step(Level.SLICE, None, by_slice)
        if by_element:
            self._add_step(Level.ELEMENT, None, by_element)

    def _conditions(self) -> dict[int, Value]:
        """The slice condition of each value that just one rare branch needs."""
        usual = {id(value) for value in walk((value for value, _ in self._outputs), rare=False)}
        needs: dict[int, dict[int, Value]] = {}
        for value in self._graph:
            if value.operation == "rarely" and id(value) in usual:
                condition, rare, _ = value.operands
                for needed in walk([rare], stop=usual):
                    needs.setdefault(id(needed), {})[id(condition)] = condition
        sole = {key: next(iter(by.values())) for key, by in needs.items() if len(by) == 1}
        return {key: c for key, c in sole.items() if key not in usual and c.level is Level.SLICE}

    def _passes(self) -> list[tuple[Value | None, list[Value]]]:
        conditions = self._conditions()
        stages: dict[int, float] = {}
        for value in self._graph:
            stage = max((stages[id(x)] for x in value.operands), default=0)
            if value.operation == "reduce":
                if id(value) in conditions:
                    stage = max(stage, stages[id(conditions[id(value)])])
                # A sample fits between two passes, so that what needs it can share the second.
                stage = (stage + stage // 1 + 1) / 2 if value.detail.is_sample else stage // 1 + 1
            stages[id(value)] = stage

        order = {id(value): k for k, value in enumerate(self._graph)}

        def kind(reduction: Value) -> tuple[float, int]:
            return stages[id(reduction)], order.get(id(conditions.get(id(reduction))), -1)

        reductions = sorted(
            (value for value in self._graph if value.operation == "reduce"), key=kind
        )
        groups = [list(group) for _, group in groupby(reductions, kind)]
        return [(conditions.get(id(group[0])), group) for group in groups]

    def _readable(self, guard: Place | None) -> dict[int, Place]:
        """A reduction's results can always be named: where it was skipped, they go unused."""
        return {key: place for key, (place, by) in self._stored.items() if by in (None, guard)}

    def _temporary(self, dtype: DType) -> Place:
        self.places.append(Place(len(self.places), f"t{len(self.places)}", dtype, per_slice=True))
        return self.places[-1]

    def _store(self, values: Sequence[Value], guard: Place | None) -> None:
        readable = self._readable(guard)
        inputs = self.places[: self._input_count]
        missing = [x for x in values if id(x) not in readable or readable[id(x)] in inputs]
        if missing:
            writes = [(value, self._temporary(value.dtype)) for value in missing]
            self._add_step(Level.SLICE, guard, writes)
            self._stored.update((id(value), (place, guard)) for value, place in writes)

    def _guard(self, condition: Value) -> Place:
        self._store([condition], None)
        return self._stored[id(condition)][0]

    def _prepare(self, roots: Sequence[Value], guard: Place | None) -> None:
        """Put what element-level `roots` need for each slice into temporaries."""
        by_slice = {id(value) for value in self._graph if value.level is Level.SLICE}
        frontier = walk(roots, by_slice | self._readable(guard).keys())
        self._store([value for value in frontier if id(value) in by_slice], guard)

    def _add_step(
        self,
        level: Level,
        guard: Place | None,
        writes: list[tuple[Value, Place]],
        *reductions: Value,
    ) -> Step:
        step = Step(level, guard, [], writes, list(reductions))
        readable = self._readable(guard)
        step.reads = [(x, readable[id(x)]) for x in walk(step.roots, readable) if id(x) in readable]
        self.steps.append(step)
        return step

    def _add_pass(self, reductions: list[Value], guard: Place | None) -> None:
        terms = [term for reduction in reductions for term in reduction.operands]
        self._prepare(terms, guard)
        kept = [] if guard or reductions[0].detail.is_sample else self._keep(terms)
        step = self._add_step(Level.ELEMENT, guard, kept, *reductions)
        self._stored.update((id(value), (place, None)) for value, place in kept)
        for reduction in reductions:
            places = [self._temporary(term.dtype) for term in reduction.operands]
            step.results += places
            for value in self._graph:
                if value.operation == "result" and value.operands[0] is reduction:
                    self._stored[id(value)] = places[value.detail], None

    def _keep(self, terms: list[Value]) -> list[tuple[Value, Place]]:
        if not self.rereads_outputs:
            for value in walk(terms, self._readable(None)):
                for _, place in self._outputs if value.operation == "keep" else ():
                    if not place.per_slice and place.dtype is value.dtype:
                        self.rereads_outputs = True
                        return [(value, place)]
        return []

"""One loop of a fused function: the terms that it computes, as an `Expression` on views."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ndforge.codegen.fusion.expression import Expression, Step, fused, fused_condition
from ndforge.codegen.fusion.graph import Placement, as_it_is
from ndforge.codegen.fusion.terms import Space, Term, Use, Work, in_loop
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Level
from ndforge.reference.core.operand import Shape

MOST_ARRAYS = 64  # the runtime's MOST_OPERANDS


class Root(NamedTuple):
    use: Use
    space: Space
    needs: dict[Use, list[Use] | None]
    target: Term | int | None
    """The term itself for scratch space, an output's position, or None for a check."""


@dataclass(eq=False)
class Launch:
    space: Space
    roots: list[Root] = field(default_factory=list)

    def takes(self, root: Root) -> bool:
        if root.target is None or self.roots[0].target is None:
            return False
        suits = root.space in (self.space, Space(self.space.shape, None))
        return suits and len(self._read([*self.roots, root])) + len(self.roots) < MOST_ARRAYS

    @staticmethod
    def _read(roots: Sequence[Root]) -> list[Use]:
        read = (use for root in roots for use, operands in root.needs.items() if operands is None)
        return list(dict.fromkeys(read))

    def reads_only_what_it_writes(self) -> bool:
        """Whether an output may be an input: each element is read where it is written, and once."""
        shape = self.space.shape
        return self.space.axes is None and all(
            not term.input or term.shape != shape or placement == as_it_is(len(shape))
            for term, placement in self._inputs
        )

    def _is_per_slice(self, use: Use) -> bool:
        if self.space.axes is None or (use.term.input and use.term.input.is_number):
            return bool(use.term.input and use.term.input.is_number)
        return not any(run.axis in self.space.axes for run in use.placement)

    @cached_property
    def _inputs(self) -> list[Use]:
        """Those with a value for each slice come last."""
        return sorted(self._read(self.roots), key=self._is_per_slice)

    @cached_property
    def _expression(self) -> Expression:
        read = self._inputs
        positions = {use: k for k, use in enumerate(read)}
        steps: list[Step] = []
        started: dict[tuple[Work, Placement], int] = {}
        count = len(read)
        for root in self.roots:
            for use, operands in root.needs.items():
                work = use.term.work
                if use in positions or operands is None:
                    continue
                if not work or (operands and operands[0].term is use.term.apart):
                    positions[use] = positions[operands[0]]
                    continue
                if (call := (work, in_loop(*use))) not in started:
                    rest = (positions[operand] for operand in operands)
                    given = tuple(next(rest) if isinstance(x, Use) else x for x in work.arguments)
                    steps.append(Step(work.function, given, tuple(z.dtype for z in work.results)))
                    started[call], count = count, count + len(work.results)
                positions[use] = started[call] + work.results.index(use.term)
        outputs = tuple(positions[root.use] for root in self.roots)
        is_reduction = self.space.axes is not None
        per_slice = tuple(is_reduction and self._is_per_slice(root.use) for root in self.roots)
        return Expression(tuple(steps), outputs, per_slice)

    def lay_out(
        self, plan: Planner, held: dict[Term, View], targets: list[View], shape: Shape
    ) -> None:
        read, axes = self._inputs, self.space.axes
        if (needed := len(read) + max(len(targets), 1)) > MOST_ARRAYS:
            raise ValueError(
                f"one loop needs {needed} arrays and variables; the limit is {MOST_ARRAYS}"
            )
        arguments: list[Any] = [_placed(held[term], placement, shape) for term, placement in read]
        arguments.insert(len(read) - sum(map(self._is_per_slice, read)), Level.SLICE)
        arguments.insert(0, self._expression)
        outputs = [
            _placed(view, root.use.placement, shape)
            for view, root in zip(targets, self.roots, strict=False)
        ]
        if not outputs:
            plan.refuse_if(fused_condition, arguments, shape)
        elif axes is None:
            plan.map(fused, arguments, outputs)
        else:
            plan.reduce(fused, arguments, outputs, shape, axes)


def _placed(view: View, placement: Placement, loop: Shape) -> View:
    shape, strides, shift = [1] * len(loop), [0] * len(loop), 0
    for (axis, start, step), stride in zip(placement, view.strides, strict=True):
        shift += start * stride
        if axis is not None:
            shape[axis], strides[axis] = loop[axis], step * stride
    return view.restride(tuple(shape), tuple(strides), shift)

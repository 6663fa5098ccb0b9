"""Shares a graph's terms out among launches.

A launch runs over one space, and computes in place every map that it needs and every reduction
over that same space. Any other reduction is *stored*, by an earlier launch. Maps are never stored,
but computed again, so scratch space holds only reduced results.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from types import MappingProxyType

from ndforge.codegen.fusion.expression import fused
from ndforge.codegen.fusion.graph import FIXED, Graph, Placement, Run, as_it_is, through
from ndforge.codegen.fusion.launch import MOST_ARRAYS, Launch, Root
from ndforge.codegen.fusion.terms import Space, Term, Terms, Use, in_loop
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import Recipe
from ndforge.reference.core.operand import Shape


def _operands(term: Term, placement: Placement) -> list[Use]:
    if term.work:
        uses, placement = term.work.uses, in_loop(term, placement)
    else:
        uses = [term.view_of] if term.view_of else []
    return [Use(x, through(inner, placement)) for x, inner in uses]


class Partition:
    def __init__(self, graph: Graph) -> None:
        self.terms = Terms(graph)
        self.stored: set[Term] = set()
        # What one launch has stored, the others may as well read.
        while True:
            known = len(self.stored)
            self.launches = self._launches()
            if len(self.stored) == known:
                break

    def _nearest_reductions(self, start: Use) -> Iterator[Use]:
        """Those that only maps and views lie between it and."""
        waiting, seen = [start], {start}
        while waiting:
            use = waiting.pop()
            if use is not start and use.term in self.stored:
                continue
            if use.term.is_reduction:
                yield use
            else:
                operands = _operands(*use)
                waiting += [x for x in operands if x not in seen]
                seen.update(operands)

    def _home(self, root: Term, is_stored: bool) -> tuple[Space, Placement]:
        """The space to compute it in: that of its last reduction that it lines up with."""
        whole = Use(root, as_it_is(len(root.shape)))
        found = [] if root in self.stored and not is_stored else self._nearest_reductions(whole)
        for term, placement in sorted(found, key=lambda use: -use.term.order):
            assert term.work
            space, runs = term.work.space, [FIXED] * len(root.shape)
            for own, run in zip(term.placement, placement, strict=True):
                if own.axis is not None and run.axis is not None:
                    runs[run.axis] = Run(own.axis)
            sizes = [1 if run.axis is None else space.shape[run.axis] for run in runs]
            by_slice = [tuple(runs)] * (tuple(sizes) == root.shape)
            by_element = [whole.placement] * (space.shape == root.shape)
            is_spread = any(runs[axis] is FIXED for axis in root.spans)
            for home in by_element + by_slice if is_spread else by_slice + by_element:
                if _fits(Use(term, through(placement, home)), space):
                    return space, home
        return Space(root.shape, None), whole.placement

    def _needs(self, root: Use, space: Space, is_stored: bool) -> dict[Use, list[Use] | None]:
        """What each term behind `root` is made from there, in order; None if it is read."""
        waiting: dict[Term, dict[Placement, None]] = {root.term: {root.placement: None}}
        needs: dict[Use, list[Use] | None] = {}
        for term in reversed(self.terms.all[: root.term.order + 1]):
            if len(waiting.get(term, ())) > MOST_ARRAYS:
                raise ValueError(f"one loop needs over {MOST_ARRAYS} views; split the function")
            for placement in waiting.get(term, ()):
                use = Use(term, placement)
                is_root = term is root.term and (is_stored or term not in self.stored)
                needs[use] = operands = self._made_from(use, space, is_root)
                for operand, inner in operands or ():
                    waiting.setdefault(operand, {})[inner] = None
        return dict(reversed(needs.items()))

    def _made_from(self, use: Use, space: Space, is_root: bool) -> list[Use] | None:
        term = use.term
        if term.input or (term in self.stored and not is_root):
            return None
        if term.is_reduction and not _fits(use, space):
            if term.apart:
                return [Use(term.apart, use.placement)]
        elif (
            is_root
            or not (term.is_summary and term.work)
            or any(_fits(x, space) for x in self._nearest_reductions(use))
            or not any(self._nearest_reductions(use))
        ):
            return _operands(*use)
        self.stored.add(term)
        return None

    def _launches(self) -> list["Launch"]:
        def root(term: Term, target: Term | int | None) -> Root:
            space, placement = self._home(term, target is term)
            space = space if target is not None else Space(term.shape, None)
            use = Use(term, placement if target is not None else as_it_is(len(term.shape)))
            return Root(use, space, self._needs(use, space, target is term), target)

        checks = [root(term, None) for term in self.terms.checks]
        outputs = [root(term, k) for k, term in enumerate(self.terms.outputs)]
        stores = [root(term, term) for term in reversed(self.terms.all) if term in self.stored]

        turns: dict[Term, int] = {}
        by_turn: dict[int, list[Launch]] = defaultdict(list)

        def place(root: Root, earliest: int) -> int:
            read = [use.term for use, operands in root.needs.items() if operands is None]
            turn = max([earliest, *(turns[term] + 1 for term in read if term in turns)])
            for launch in by_turn[turn]:
                if launch.takes(root):
                    launch.roots.append(root)
                    return turn
            by_turn[turn].append(Launch(root.space, [root]))
            return turn

        for each in reversed(stores):
            turns[each.use.term] = place(each, 0)
        # No output is written until every check has passed.
        first = max((place(check, 0) + 1 for check in checks), default=0)
        for each in sorted(outputs, key=lambda root: root.space.axes is None):
            place(each, first)
        return [launch for turn in sorted(by_turn) for launch in by_turn[turn]]

    def lay_out(self, plan: Planner, swaps: Mapping[int, int]) -> None:
        """`swaps` has the call's sizes by the graph's, where they differ."""

        def sized(shape: Shape) -> Shape:
            return tuple([swaps.get(n, n) for n in shape])

        inputs = list(plan.arguments.values())
        held = {
            term: inputs[term.input.slot] if term.table is None else plan.constant(term.table)
            for term in self.terms.all
            if term.input
        }
        writers = []
        for launch in self.launches:
            targets = []
            for root in launch.roots:
                if isinstance(root.target, Term):
                    held[root.target] = plan.scratch(
                        sized(root.target.shape), root.target.dtype.working
                    )
                    targets.append(held[root.target])
                elif root.target is not None:
                    targets.append(plan.outputs[root.target])
                    writers.append(launch)
            launch.lay_out(plan, held, targets, sized(launch.space.shape))
        plan.works_in_place = writers[0] is writers[-1] is self.launches[-1] and (
            writers[0].reads_only_what_it_writes()
        )


def _fits(use: Use, space: Space) -> bool:
    """Whether a reduction's slices are the loop's own."""
    assert use.term.work
    return use.term.work.space == space and in_loop(*use) == as_it_is(len(space.shape))


_partition = lru_cache(maxsize=128)(Partition)


def recipe_for(graph: Graph, swaps: Mapping[int, int] = MappingProxyType({})) -> Recipe:
    """For a call whose data arguments are the graph's inputs, in the order of their slots."""
    return Recipe(fused, partial(_partition(graph).lay_out, swaps=swaps), follows_inputs=True)

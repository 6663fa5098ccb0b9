"""The recurrence family: a loop over time, of a matrix product and then a cell for each unit."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ndforge.codegen.families.product import (
    SIZES,
    WIDEST_STRIP,
    broadcast_strides,
    in_strips,
    multipliers,
    product,
)
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Level, Value
from ndforge.reference.core.dtypes import UINT8, DType

_WIDEST_SET = 4 * WIDEST_STRIP  # bytes of the units that the template takes together
_FEW_STEPS = 4
_LARGE = 1 << 20  # bytes of weights

Values: TypeAlias = Sequence[Value]

Cell: TypeAlias = Callable[..., tuple[Values, Values]]
"""cell(products, state, inputs, scalars, *settings) gives one unit's next state and its outputs."""


class Visits(NamedTuple):
    """The steps that each sequence takes. At any other, its state is kept and its outputs are 0."""

    steps: int
    lengths: View
    """int64, one for each sequence, and already checked."""
    is_reversed: bool = False
    keeps_end: bool = False
    """Whether a sequence is the last of the steps, rather than the first."""
    clears_empty: bool = False
    """Whether a sequence of no steps ends with a state of 0, rather than its initial one."""


class Stage(NamedTuple):
    """A product and a cell, for B sequences and N units.

    The first F parts of the state of the stage before, which has K units, times `weights`
    [F, K, G, N], are the cell's G products. Before the first stage comes the last one.
    """

    cell: Cell
    units: int
    weights: View | None
    initial: Sequence[View | None]
    """[B, N] for each part of the state. None is 0."""
    inputs: Sequence[View]
    """They broadcast to [T, B, N], and may be outputs of a stage, of this step or the last."""
    outputs: Sequence[View | None]
    """[T, B, N], and they pass `is_sequence`. They may overwrite the inputs."""
    final: Sequence[View | None] = ()
    settings: tuple[Hashable, ...] = ()


class Kind(NamedTuple):
    """What a kernel knows of a stage."""

    cell: Cell
    settings: tuple[Hashable, ...]
    fed: int
    gates: int
    states: int
    inputs: int
    outputs: int


def write(kinds: tuple[Kind, ...], working: DType, scalars: int) -> str:
    from ndforge.codegen.source.emit import inline_function
    from ndforge.codegen.source.templates import render

    cells = []
    for s, kind in enumerate(kinds):
        counts = kind.gates, kind.states, kind.inputs, scalars
        given = [Value("input", working, level=Level.ELEMENT) for _ in range(sum(counts))]
        rest = iter(given)
        state, outputs = kind.cell(*[tuple(islice(rest, n)) for n in counts], *kind.settings)
        inputs = [(x, f"x{k}") for k, x in enumerate(given)]
        results = [(z, f"z{k}") for k, z in enumerate([*outputs, *state])]
        cells.append(inline_function(f"cell{s}", inputs, results, ways=2, interleaves=True))
    return render(
        "recurrence.c.j2",
        title=f"{', '.join(kind.cell.__name__ for kind in kinds)} in {working}",
        cells=cells,
        kinds=kinds,
        working=working,
        scalars=scalars,
        sizes=SIZES,
    )


def is_sequence(view: View) -> bool:
    """Whether a recurrence can read or write it where it is."""
    is_packed = view.shape[-1] < 2 or view.strides[-1] == view.itemsize
    return view.is_plain and view.dtype is view.dtype.working and is_packed


@contextmanager
def as_sequences(plan: Planner, *outputs: View) -> Iterator[list[View]]:
    """Stand-ins that pass `is_sequence`, which are copied to the outputs after the block."""
    written = [z if is_sequence(z) else plan.scratch(z.shape, z.dtype.working) for z in outputs]
    yield written
    for stand_in, z in zip(written, outputs, strict=True):
        if stand_in is not z:
            plan.copy(stand_in, z)


def carried(plan: Planner, batch: int, units: int) -> View:
    """A sequence whose steps are all in one place, so that each reads what the last one wrote."""
    return plan.scratch((1, batch, units), _working(plan))


def filled(plan: Planner, size: int, value: float = 0) -> View:
    return plan.constant(np.full(size, value, _working(plan).numpy))


def recur(
    plan: Planner, visits: Visits, stages: Sequence[Stage], scalars: Sequence[View] = ()
) -> None:
    """At each step, run the stages in turn. All is converted to or from the op's working dtype."""
    batch, lengths = visits.lengths.size, plan.readable(visits.lengths, strided=True)
    views = [lengths, *[_widened(plan, x) for x in scalars]]
    parameters = [visits.steps, batch, *visits[2:], *lengths.strides]
    kinds, endings, work, zeros = [], [], 0, filled(plan, 1)
    matrices = [
        _widened(plan, x.weights or zeros.restride((0, 0, 0, x.units), (0,) * 4)) for x in stages
    ]
    is_packed = not plan.takes_shortcuts or _repays_packing(visits, matrices)
    for stage, weights in zip(stages, matrices, strict=True):
        (fed, depth, gates, units), count = weights.shape, len(stage.initial)
        unused = carried(plan, batch, units)
        sequences = [x if is_sequence(x) else _widened(plan, x, False) for x in stage.inputs]
        sequences += [z or unused for z in stage.outputs]
        states = [_widened(plan, x or zeros) for x in stage.initial]
        for z in stage.final or [None] * count:
            if z and not (z.is_plain and z.dtype is zeros.dtype):
                endings.append((plan.scratch(z.shape, zeros.dtype), z))
                z = endings[-1][0]
            states.append(z or unused.member(0))

        width = in_strips(units * zeros.itemsize)
        packed, sums = (width, 0) if is_packed else (_WIDEST_SET, batch * width)
        panels = plan.scratch((gates, (fed * depth + 1) * packed + sums), UINT8)
        room = plan.scratch((2, batch, count * width + WIDEST_STRIP), UINT8)
        views += [weights, panels, room, *sequences, *states]
        parameters += [units, *weights.strides]
        parameters += [step for x in sequences for step in broadcast_strides(x, 3)[:2]]
        parameters += [step for x in states for step in broadcast_strides(x, 2)]
        counts = fed, gates, count, len(stage.inputs), len(stage.outputs)
        kinds.append(Kind(stage.cell, stage.settings, *counts))
        work += visits.steps * batch * units * (fed * gates * depth + 100)
    if plan.takes_shortcuts:
        inner_loops = plan.address_of(multipliers(_working(plan)))
        parameters.append(0 if is_packed else inner_loops)
    plan.run(Kernel(write, (tuple(kinds), _working(plan), len(scalars))), views, parameters, work)
    for written, wanted in endings:
        plan.copy(written, wanted)


def _repays_packing(visits: Visits, matrices: list[View]) -> bool:
    """Weights that overflow the caches take as long to pack as to read several times."""
    is_brief = visits.steps <= _FEW_STEPS and visits.lengths.size <= SIZES.rows
    are_rows = all(w.strides[-1] == w.itemsize for w in matrices)
    return not (is_brief and are_rows and sum(w.size * w.itemsize for w in matrices) >= _LARGE)


def step_once(
    plan: Planner, visits: Visits, stages: Sequence[Stage], scalars: Sequence[View] = ()
) -> None:
    """`recur` for one whole step, which would not repay packing the weights.

    Where F is more than 1, the parts of the state that it counts must start as None.
    """
    batch, fed = visits.lengths.size, stages[-1].initial[0]
    for stage in stages:
        gates = stage.weights.shape[2] if stage.weights else 0
        products = [filled(plan, stage.units)] * gates
        if stage.weights and fed:
            sums = plan.scratch((batch, gates * stage.units), _working(plan))
            weights = stage.weights.member(0).reshaped((fed.shape[-1], sums.shape[1]))
            assert weights
            product(plan, fed, weights, sums)
            products = sums.parts(gates)
        final = [*stage.final] or [None] * len(stage.initial)
        if stage is not stages[-1]:
            fed = final[0] = plan.scratch((batch, stage.units), _working(plan))
        inputs, settings = [*products, *stage.inputs], (stage.cell, gates, *stage.settings)
        alone = stage._replace(weights=None, inputs=inputs, final=final, settings=settings)
        recur(plan, visits, [alone._replace(cell=given_products)], scalars)


def given_products(
    _: Values, state: Values, inputs: Values, scalars: Values, cell: Cell, gates: int, *rest: Any
) -> tuple[Values, Values]:
    return cell(inputs[:gates], state, inputs[gates:], scalars, *rest)


def _working(plan: Planner) -> DType:
    return plan.call.outcome.dtype.working


def _widened(plan: Planner, view: View, strided: bool = True) -> View:
    """The values that the op sees, as plain ones of the working dtype."""
    if view.dtype is _working(plan):
        return plan.readable(view, strided)
    wide = plan.scratch(view.shape, _working(plan))
    plan.copy(view, wide)
    return wide

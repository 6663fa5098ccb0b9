"""The recurrence family: a loop over time, of a matrix product and then a cell for each unit."""

from collections.abc import Callable, Hashable, Sequence
from itertools import islice
from typing import NamedTuple, TypeAlias

from ndforge.codegen.families.product import SIZES, WIDEST_STRIP, broadcast_strides, in_strips
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Level, Value
from ndforge.reference.core.dtypes import UINT8, DType

Values: TypeAlias = Sequence[Value]

Cell: TypeAlias = Callable[..., tuple[Values, Values]]
"""cell(products, state, inputs, scalars, *settings) gives one unit's next state and its outputs."""


class Visits(NamedTuple):
    """The steps that each sequence takes. At any other, its state is kept and its outputs are 0."""

    steps: int
    lengths: View
    """int64, one for each sequence, and already checked. With a length of 0, the state is 0."""
    keeps_end: bool
    """Whether a sequence is the last of the steps, rather than the first."""
    is_reversed: bool


def _write(
    cell: Cell, settings: tuple[Hashable, ...], working: DType, fed: int, counts: tuple[int, ...]
) -> str:
    from ndforge.codegen.source.emit import inline_function
    from ndforge.codegen.source.templates import render

    given = [Value("input", working, level=Level.ELEMENT) for _ in range(sum(counts))]
    rest = iter(given)
    state, outputs = cell(*[tuple(islice(rest, count)) for count in counts], *settings)
    return render(
        "recurrence.c.j2",
        title=f"{cell.__name__} in {working}",
        cell=inline_function(
            "cell",
            [(x, f"x{k}") for k, x in enumerate(given)],
            [(z, f"z{k}") for k, z in enumerate([*outputs, *state])],
            ways=2,
            interleaves=True,
        ),
        working=working,
        fed=fed,
        outputs=len(outputs),
        sizes=SIZES,
        **dict(zip(("gates", "states", "inputs", "scalars"), counts, strict=True)),
    )


def is_sequence(view: View) -> bool:
    """Whether a recurrence can read or write it where it is."""
    is_packed = view.shape[-1] < 2 or view.strides[-1] == view.itemsize
    return view.is_plain and view.dtype is view.dtype.working and is_packed


def recur(
    plan: Planner,
    cell: Cell,
    settings: tuple[Hashable, ...],
    visits: Visits,
    weights: View,
    initial: Sequence[View],
    final: Sequence[View | None],
    inputs: Sequence[View],
    outputs: Sequence[View],
    scalars: Sequence[View] = (),
) -> None:
    """Run `cell` over time, for B sequences and N units.

    `weights` is [F, N, G, N]: the first F parts of the state, times it, are the cell's G products.
    Both may be 0. `initial` and `final` are [B, N] for each part of the state. `inputs` broadcast
    to [T, B, N], and `outputs`, which are that shape and pass `is_sequence`, may overwrite them.
    Everything is converted to or from the dtype that the weights compute in.
    """
    working, batch = weights.dtype.working, visits.lengths.size
    fed, units, gates, _ = weights.shape
    weights, lengths = _widened(plan, weights, working), plan.readable(visits.lengths, strided=True)
    inputs = [x if is_sequence(x) else _widened(plan, x, working, False) for x in inputs]
    starts = [_widened(plan, x, working) for x in initial]
    ends = [z if z and z.is_plain and z.dtype is working else None for z in final]
    arrays = [z or plan.scratch((batch, units), working) for z in ends]

    width = in_strips(units * working.size)
    panels = plan.scratch((gates, fed * units + 1, width), UINT8)
    state = plan.scratch((2, batch, len(starts) * width + WIDEST_STRIP), UINT8)
    parameters = [visits.steps, batch, units, visits.is_reversed, visits.keeps_end]
    parameters += [*lengths.strides, *weights.strides]
    for view in [*inputs, *outputs]:
        parameters += broadcast_strides(view, 3)[:2]
    for view in starts + arrays:
        parameters += broadcast_strides(view, 2)
    numbers = [_widened(plan, x, working) for x in scalars]
    counts = gates, len(starts), len(inputs), len(scalars)
    plan.run(
        Kernel(_write, (cell, settings, working, fed, counts)),
        [*inputs, *outputs, *starts, *arrays, weights, lengths, panels, state, *numbers],
        parameters,
        work=visits.steps * batch * units * (fed * gates * units + 100),
    )
    for written, wanted in zip(arrays, final, strict=True):
        if wanted and wanted is not written:
            plan.copy(written, wanted)


def _widened(plan: Planner, view: View, working: DType, strided: bool = True) -> View:
    """The values that the op sees, as plain ones of the working dtype."""
    if view.dtype is working:
        return plan.readable(view, strided)
    wide = plan.scratch(view.shape, working)
    plan.copy(view, wide)
    return wide

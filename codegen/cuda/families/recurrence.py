"""For each stage of each step, a product by cuBLAS and then a launch of the cell."""

from collections.abc import Iterator
from itertools import islice

from ndforge.codegen.cuda.geometry import THREADS, divisor, parts
from ndforge.codegen.cuda.kernels import traced, translated
from ndforge.codegen.cuda.matrices import multiply, packed, planes_for
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.cuda.steps import Step, Turn, Word
from ndforge.codegen.families.product import broadcast_strides
from ndforge.codegen.families.recurrence import Kind, write
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Value, where

TAKES_NUMBERS = True


def unless_empty(initial: Value, length: Value) -> Value:
    return where(length > 0, initial, 0)


class _Stage:
    def __init__(self, plan: DevicePlanner, kind: Kind, batch: int, views: Iterator[View]) -> None:
        self.kind, (self.weights, _, _) = kind, islice(views, 3)
        self.sequences = list(map(plan.in_memory, islice(views, kind.inputs + kind.outputs)))
        self.initial, self.final = (list(islice(views, kind.states)) for _ in range(2))
        self.units = self.weights.shape[3]
        self.state = plan.scratch((batch, kind.states, self.units), self.weights.dtype)
        self.members = [self.state.member(k, 1) for k in range(kind.states)]

    def products(self, plan: DevicePlanner, feeder: View) -> tuple[list[Word], list[Step]]:
        """The planes that they are the sum of and their number, and the steps that fill those."""
        (fed, depth, gates, units), working = self.weights.shape, self.weights.dtype
        if not self.weights.size:
            return [0, 0], []
        batch, (row, _, unit) = feeder.shape[0], feeder.strides
        a = feeder.restride((1, batch, fed * depth), (0, row, unit))
        b = packed(plan, self.weights, 0, 2, working, plan.scratch)
        planes = plan.scratch((planes_for(a, b), 1, batch, gates * units), working)
        return [planes, planes.shape[0]], multiply(a, b, planes)


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    steps, batch, is_reversed, keeps_end, clears_empty, length_step = parameters[:6]
    if not batch:
        return
    context, rest = traced(kernel).context, iter(views)
    kinds, working, count = context["kinds"], context["working"], context["scalars"]
    lengths = plan.in_memory(next(rest))
    scalars = [word for view in islice(rest, count) for word in plan.scalar(view)]
    stages = [_Stage(plan, kind, batch, rest) for kind in kinds]
    for stage in stages:
        for start, member in zip(stage.initial, stage.members, strict=True):
            if clears_empty:
                column = lengths.restride((batch, 1), (length_step, 0))
                plan.map(unless_empty, [start, column], [member])
            else:
                plan.copy(start, member)

    multiplied = [stage.products(plan, stages[k - 1].state) for k, stage in enumerate(stages)]
    with plan.repeated(steps):
        for stage, (products, multiplying) in zip(stages, multiplied, strict=True):
            words: list[Word] = [Turn, steps, is_reversed, keeps_end, batch]
            words += [*divisor(stage.units or 1), lengths, length_step, stage.state, *products]
            for sequence in stage.sequences:
                words += [sequence, *broadcast_strides(sequence, 3)[:2]]
            alone = translated(Kernel(write, ((stage.kind,), working, count)))
            plan.steps += multiplying
            plan.launch(alone, "step", words + scalars, parts(batch * stage.units, THREADS))
    for stage in stages:
        for member, end in zip(stage.members, stage.final, strict=True):
            plan.copy(member, end)

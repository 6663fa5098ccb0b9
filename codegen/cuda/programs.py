"""The CUDA source of maps and staged reductions, from the same traces and schedules as their C."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from ndforge.codegen.cuda.emit import conversion, device_function, state, value_type
from ndforge.codegen.cuda.geometry import ACCESS, Teams
from ndforge.codegen.cuda.kernels import render
from ndforge.codegen.source.emit import walk
from ndforge.codegen.source.program import trace
from ndforge.codegen.source.schedule import Place, Schedule, Step
from ndforge.codegen.trace.values import Level, Value
from ndforge.reference.core.dtypes import DType

LARGEST_BLOCK = 512
"""Of a reduction. Each of its threads may then have 128 registers."""

_REGISTERS = 1 << 16  # of a multiprocessor
_LOOP_SIZE, _LONGEST_UNROLLED = 1000, 1200


class Operand(NamedTuple):
    stored: DType
    dtype: DType
    is_number: bool = False
    """A Python number, which the kernel gets by value."""


class Program(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Operand | tuple[Hashable], ...]
    """A static argument is in a tuple of its own."""
    results: tuple[Operand, ...]
    is_map: bool


class Form(NamedTuple):
    """The ways in which a reduction's kernel depends on the layout. See reduce.cu.j2."""

    vector: int
    group: int
    slices: int
    is_held: bool
    kept_axes: int
    reduced_axes: int
    repeated: tuple[int, ...]
    """The arrays in which a vector is one element again and again."""
    dense: tuple[tuple[int, int], ...] = ()
    """The arrays whose slices have no gaps, each with the size of its elements."""
    teams: Teams | None = None
    """The one shape of block that the kernel is for."""


class Array(NamedTuple):
    index: int  # type: ignore[assignment]
    name: str
    stored: DType
    dtype: DType
    is_input: bool
    is_number: bool
    is_uniform: bool
    """Whether it has one value for each slice."""
    conversion: str


class _Recomputing(Schedule):
    """Keeps no term between passes: it costs less to compute again than to write and read."""

    def _keep(self, terms: list[Value]) -> list[tuple[Value, Place]]:
        return []


class Trace:
    """A program's graph, and what its launches need to know of it."""

    def __init__(self, program: Program) -> None:
        function, arguments, results, is_map = program
        signature = [x.dtype if type(x) is Operand else x for x in arguments]
        dtypes = [z.dtype for z in results]
        self.inputs, outputs = trace(function, signature, dtypes, is_map)
        # What waits for a later pass does so in registers, so any output can stand for it.
        self.outputs = [(z, replace(at, dtype=at.dtype.working)) for z, at in outputs]
        self.graph = list(walk(z for z, _ in outputs))
        given = [getattr(x[0], "__name__", x[0]) if type(x) is tuple else x for x in signature]
        self.title = (
            f"{function.__name__}({', '.join(map(str, given))}) -> {', '.join(map(str, dtypes))}"
        )

        used = {*map(id, self.graph)}
        operands = [*(x for x in arguments if type(x) is Operand), *results]
        self.arrays: list[Array] = []
        """Those that the kernel reads or writes."""
        self.numbers: list[int] = []
        """Which of the views each of them is."""
        self.at: dict[int, Array] = {}
        for (value, place), operand in zip(self.inputs + outputs, operands, strict=True):
            if id(value) in used:
                self.at[place.index] = self._array(place, operand)
                self.arrays.append(self.at[place.index])
                self.numbers.append(place.index)
        self.moving = [x for x in self.arrays if not x.is_uniform]
        self.vector = ACCESS // max([x.stored.size for x in self.moving], default=ACCESS)
        self.size = sum([_LOOP_SIZE if x.operation == "loop" else 1 for x in self.graph])
        """Roughly, in instructions."""
        while self.vector > 1 and self.size * self.vector > _LONGEST_UNROLLED:
            self.vector //= 2  # it waits on arithmetic, not on memory
        self.steps = [] if is_map else _Recomputing(self.inputs, self.outputs, False).steps

    def _array(self, place: Place, operand: Operand) -> Array:
        (stored, dtype, is_number), is_input = operand, place.index < len(self.inputs)
        ends = (stored, dtype) if is_input else (dtype, stored)
        converts = "" if stored is dtype else conversion(f"convert_{place.name}", *ends)
        kinds = is_input, is_number, place.per_slice or is_number
        return Array(len(self.arrays), place.name, stored, dtype, *kinds, converts)

    @property
    def registers(self) -> int:
        """The most that a thread of a reduction should take. Fewer leave room for more threads."""
        is_narrow = all(x.dtype.size <= 4 for x in self.graph)
        is_light = is_narrow and self.size < 200 and sum(x.is_input for x in self.moving) <= 1
        return 64 if is_light else 128

    @property
    def runs(self) -> int:
        """The vectors that a thread of a map takes. A long expression hides latency by itself."""
        return 2 if self.size * self.vector <= 240 and len(self.moving) <= 4 else 1


trace_of = cache(Trace)


def is_pass(step: Step) -> bool:
    """Whether it reduces whole slices."""
    return bool(step.reductions) and not step.reductions[0].detail.is_sample


def state_size(step: Step) -> int:
    """At least the size of its struct."""
    sizes = [place.dtype.size for place in step.results]
    return -(-len(sizes) * max(sizes, default=0) // 8) * 8


def _leaves(roots: Sequence[Value], known: Sequence[int], operation: str) -> list[Value]:
    return [x for x in walk(roots, known) if x.operation == operation and id(x) not in known]


def map_source(program: Program, axes: int) -> str:
    traced = trace_of(program)
    inputs = [(x, place.name) for x, place in traced.inputs if place.index in traced.at]
    roots = [z for z, _ in traced.outputs]
    # In a map, every element is a slice of its own.
    for operation, number in (("length", 1), ("position", 0)):
        for x in _leaves(roots, (), operation):
            x.operation, x.detail = "constant", number
    return render(
        "map",
        title=traced.title,
        arrays=traced.arrays,
        inputs=[x for x in traced.arrays if x.is_input],
        outputs=[z for z in traced.arrays if not z.is_input],
        body=device_function("body", inputs, [(z, place.name) for z, place in traced.outputs]),
        axes=axes,
        vector=traced.vector,
        runs=traced.runs,
    )


def reduce_source(program: Program, form: Form) -> str:
    traced = trace_of(program)
    schedule = (Schedule if form.is_held else _Recomputing)(traced.inputs, traced.outputs, False)
    steps, guards, totals = [], {None}, 0
    for k, step in enumerate(schedule.steps):
        is_last = all(later.level is Level.SLICE for later in schedule.steps[k + 1 :])
        context = {"totals": totals, "is_last": is_last, "opens_guard": step.guard not in guards}
        steps.append(context | _step_context(f"step{k}", step, traced))
        guards.add(step.guard)  # type: ignore[arg-type]
        totals += state_size(step)
    threads = math.prod(form.teams) if form.teams else LARGEST_BLOCK
    kept = [z.dtype for step in schedule.steps if step.reductions for z, _ in step.writes]
    return render(
        "reduce",
        title=traced.title,
        form=form,
        threads=threads,
        blocks=max(_REGISTERS // (threads * traced.registers), 1),
        arrays=traced.arrays,
        held=[x for x in traced.moving if x.is_input and form.is_held],
        temporaries=schedule.places[len(traced.inputs) + len(traced.outputs) :],
        kept=kept and kept[0],
        steps=steps,
    )


def _step_context(name: str, step: Step, traced: Trace) -> dict[str, Any]:
    def source_of(place: Place) -> Array | str | None:
        """An input, a temporary's name, or None for a term that was kept."""
        array = traced.at.get(place.index)
        return place.name if array is None else array if array.is_input else None

    known = [id(x) for x, _ in step.reads]
    lengths, positions = (_leaves(step.roots, known, kind) for kind in ("length", "position"))
    inputs = [(x, place.name.replace("out", "kept")) for x, place in step.reads]
    inputs += [(x, f"{x.operation}{k}") for k, x in enumerate(lengths + positions)]
    places = [place for _, place in step.writes] + step.results
    outputs = [(z, place.name) for z, place in zip(step.roots, places, strict=True)]
    reads = [source_of(place) for _, place in step.reads]

    written = [place.name for _, place in step.writes]
    if step.reductions:
        kind, summary = ("pass", "reduces") if is_pass(step) else ("sample", "samples")
        summary += " each slice"
        written = ["kept[a][j]"] * len(written) + [f"term.s{k}" for k in range(len(step.results))]
    elif step.level is Level.SLICE:
        kind, summary = "slices", "computes one value for each slice"
    else:
        kind, summary = "elements", "maps each element"
    return {
        "name": name,
        "kind": kind,
        "summary": summary + (f", if {step.guard.name}" if step.guard else ""),
        "guard": step.guard and step.guard.name,
        "body": device_function(name, inputs, outputs),
        "reads": reads,
        "elements": [x for x in reads if type(x) is Array and not x.is_uniform],
        "lengths": [value_type(x.dtype) for x in lengths],
        "positions": [value_type(x.dtype) for x in positions],
        "targets": written,
        "outputs": [
            traced.at[p.index] for p in places if p.index in traced.at and not step.results
        ],
        "results": step.results,
        "state": step.reductions and _state(f"{name.title()}State", step),
    }


def _state(name: str, step: Step) -> Any:
    def join(a: list[Value], b: list[Value]) -> list[Value]:
        joined: list[Value] = []
        for reduction in step.reductions:
            own = slice(len(joined), len(joined) + len(reduction.operands))
            joined += reduction.detail.combine(tuple(a[own]), tuple(b[own]))
        return joined

    identities = [number for reduction in step.reductions for number in reduction.detail.identity]
    return state(name, [place.dtype for place in step.results], identities, join)

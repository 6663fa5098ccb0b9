"""Traces a recipe's function, and renders it as a program of the map and reduce families."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ndforge.codegen.source.emit import (
    Statements,
    c_type,
    function_text,
    inline_function,
    literal,
    vector_type,
    walk,
    widest,
)
from ndforge.codegen.source.schedule import Place, Schedule, Step
from ndforge.codegen.source.templates import render
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.slices import PerSlice
from ndforge.codegen.trace.values import Level, Value, is_often, unsigned
from ndforge.reference.core.dtypes import BOOL, DType
from ndforge.reference.core.op import parameter_names

_MOST_PLACES = 64  # the runtime's MOST_OPERANDS
_LONG_PROGRAM = 750  # roughly, milliseconds of compiling
_COSTS = {"constant": 0, "view": 0, "spread": 0, "keep": 0, "loop": 500}  # the rest cost 1
_SLOW = ("divide", "sqrt")
_WAIT = 4  # what one of those takes beyond its one instruction


class Variable(NamedTuple):
    """An array or a value, as the templates name and load it."""

    name: str
    type: str
    vector: str
    raw: str
    size: int


def _variable(name: str, dtype: DType) -> Variable:
    return Variable(name, c_type(dtype), vector_type(dtype), c_type(unsigned(dtype)), dtype.size)


def _numbered(prefix: str, variables: Iterable[Variable]) -> list[Variable]:
    """The loops know operands by position, so that steps of one shape have the same loops."""
    return [x._replace(name=f"{prefix}{k}") for k, x in enumerate(variables)]


def trace(
    function: Callable[..., Any], signature: Sequence[Any], results: Sequence[DType], is_map: bool
) -> tuple[list[tuple[Value, Place]], list[tuple[Value, Place]]]:
    """The inputs and outputs of `function`. `signature` has a dtype or (static,) per argument.

    The static argument `Level.SLICE` marks all that follow it as `PerSlice`.
    """
    names = parameter_names(function)
    inputs: list[tuple[Value, Place]] = []
    arguments = []
    for k, given in enumerate(signature):
        if not isinstance(given, DType):
            arguments.append(given[0])
            continue
        name = names[k] if k < len(names) else f"x{k}"
        is_marked = any(earlier is Level.SLICE for earlier in arguments)
        per_slice = is_marked or function.__annotations__.get(name) == PerSlice
        value = Value("input", given.working, level=Level.SLICE if per_slice else Level.ELEMENT)
        inputs.append((value, Place(len(inputs), f"in_{name}", given, per_slice)))
        arguments.append(value)
    returned = function(*arguments)
    values = returned if isinstance(returned, tuple) else (returned,)
    outputs = [
        (
            cast(z, dtype),
            Place(len(inputs) + k, f"out{k}", dtype, not is_map and z.level < Level.ELEMENT),
        )
        for k, (z, dtype) in enumerate(zip(values, results, strict=True))
    ]
    return inputs, outputs


def program_source(
    title: str,
    function: Callable[..., Any],
    signature: Sequence[Any],
    results: Sequence[DType],
    is_map: bool,
) -> str:
    inputs, outputs = trace(function, signature, results, is_map)
    schedule = Schedule(inputs, outputs, is_map)
    counts = [len(step.reads + step.writes) + len(step.results) for step in schedule.steps]
    if (needed := max(len(inputs + outputs), *counts)) > _MOST_PLACES:
        raise ValueError(f"{title} needs {needed} arrays at once; the limit is {_MOST_PLACES}")
    used = {place for step in schedule.steps for _, place in step.reads + step.writes}
    used.update(schedule.places[len(inputs) :])
    passes = [step for step in schedule.steps if step.level is Level.ELEMENT and not step.guard]
    roots = [value for value, _ in outputs]
    steps = [_step_context(f"step{k}", step, is_map) for k, step in enumerate(schedule.steps)]
    return render(
        "program.c.j2",
        title=title,
        widest=widest(roots),
        steps=steps,
        halves=_halves(steps),
        cost=max(1, sum(map(_duration, passes)) * widest(roots) // 4),
        arrays=[(place.dtype.size * (place in used), place.per_slice) for place in schedule.places],
        array_count=len(inputs) + len(outputs),
        is_map=is_map,
        is_copy=is_map and _is_copy(inputs, outputs),
        counts_positions=any(value.operation == "position" for value in walk(roots)),
        rereads_outputs=schedule.rereads_outputs,
    )


def _is_copy(inputs: list[tuple[Value, Place]], outputs: list[tuple[Value, Place]]) -> bool:
    """Loading a bool or a 16-bit float may change its bits."""
    if len(inputs) != 1 or len(outputs) != 1:
        return False
    (x, source), (z, target) = *inputs, *outputs
    return x is z and source.dtype is target.dtype is x.dtype is not BOOL


def _halves(steps: list[dict[str, Any]]) -> list[int] | None:
    """For each step, which of two compilers gets it; or None if one would be done soon enough."""
    efforts = [len(step["kernels"]) * (30 + step["body"].count("\n")) for step in steps]
    if len(steps) == 1 or sum(efforts) < _LONG_PROGRAM:
        return None
    halves, shares = [0] * len(steps), {1: 0, 2: 0}
    for k in sorted(range(len(steps)), key=efforts.__getitem__, reverse=True):
        halves[k] = min(shares, key=shares.__getitem__)
        shares[halves[k]] += efforts[k]
    return halves


def _usual_operations(step: Step) -> list[str]:
    known = [id(value) for value, _ in step.reads]
    main_paths = [x.operands[1] for x in walk(step.roots, known) if is_often(x)]
    return [value.operation for value in walk(step.roots + main_paths, known, rare=False)]


def _cost(step: Step) -> int:
    """Roughly, its instructions."""
    arithmetic = sum(_COSTS.get(operation, 1) for operation in _usual_operations(step))
    return arithmetic + len(step.writes + step.results)


def _duration(step: Step) -> int:
    """As `_cost`, with the time that goes on slow instructions and on converting 16-bit floats."""
    dtypes = [place.dtype for _, place in step.reads + step.writes]
    waits = sum(operation in _SLOW for operation in _usual_operations(step))
    return _cost(step) + _WAIT * waits + sum(dtype is not dtype.working for dtype in dtypes)


def _step_context(name: str, step: Step, is_map: bool) -> dict[str, Any]:
    read = [id(value) for value, _ in step.reads]
    leaves = [value for value in walk(step.roots, read) if id(value) not in read]
    uniforms, positions = (
        [(x, _variable(f"{kind}{k}", x.dtype)) for k, x in enumerate(leaves) if x.operation == kind]
        for kind in ("length", "position")
    )
    # An output that waits between steps is read and written under two names.
    reads = [
        (x, _variable(place.name.replace("out", "kept"), place.dtype)) for x, place in step.reads
    ]
    writes = [(z, _variable(place.name, place.dtype)) for z, place in step.writes]
    results = [_variable(place.name, place.dtype) for place in step.results]
    inputs = reads + uniforms + positions
    outputs = writes + list(zip(step.roots[len(writes) :], results, strict=True))
    xs, lengths, places = (
        _numbered(prefix, (variable for _, variable in group))
        for prefix, group in (("x", reads), ("length", uniforms), ("position", positions))
    )

    is_sample = any(reduction.detail.is_sample for reduction in step.reductions)
    if step.reductions:
        kind, summary, ways = "NF_SAMPLE" if is_sample else "NF_REDUCE", "reduces each slice", 4
    elif step.level is Level.SLICE:
        kind, summary, ways = "NF_MAP_SLICES", "computes one value for each slice", 1
    else:
        # Long expressions run out of registers, and have enough to overlap by themselves.
        kind, summary, ways = "NF_MAP_ELEMENTS", "maps each element", 4 if _cost(step) < 40 else 2
    context: dict[str, Any] = {
        "name": name,
        "kind": kind,
        "summary": summary
        + ", from a sample" * is_sample
        + (f", if {step.guard.name}" if step.guard else ""),
        "ways": ways,
        "guard": step.guard.index if step.guard else -1,
        "operands": [p.index for p in [p for _, p in step.reads + step.writes] + step.results],
        "reads": xs,
        "writes": _numbered("z", (variable for _, variable in writes)),
        "results": _numbered("s", results),
        "uniforms": lengths,
        "positions": places,
        "inputs": xs + lengths + places,
        "elements": [x for x, (_, p) in zip(xs, step.reads, strict=True) if not p.per_slice],
        "per_slice": [x for x, (_, p) in zip(xs, step.reads, strict=True) if p.per_slice],
        "body": inline_function(
            f"{name}_body",
            [(x, v.name) for x, v in inputs],
            [(z, v.name) for z, v in outputs],
            ways,
        ),
    }
    if not results:
        # Values for each slice are fixed along a row, unless the slices are its columns.
        fixed = context["per_slice"] if step.level is Level.ELEMENT else []
        context["variants"] = [("run", fixed)] + [("across", [])] * (bool(fixed) and not is_map)
        context["is_map"] = is_map
        context["is_short"] = is_map and len(list(walk(step.roots))) <= 6
        context["kernels"] = [f"{name}_{part}" for part, _ in context["variants"]]
    else:
        context["kernels"] = [f"{name}_{part}" for part in ("along", "across", "merge")]
        # Four copies of a long or rarely run expression are not worth their compiling time.
        context["is_long"] = bool(step.guard) or len(list(walk(step.roots, read))) > 100
        reducers = [reduction.detail for reduction in step.reductions]
        identities = (number for reducer in reducers for number in reducer.identity)
        context["identities"] = list(map(literal, identities, (p.dtype for p in step.results)))
        context["combine"] = _combiner(name, "combine", step)
        context["append"] = any(r.append for r in reducers) and _combiner(name, "append", step)
    return context


def _combiner(name: str, method: str, step: Step) -> str:
    """One C function that folds the states of all the step's reductions."""
    a, b = ([Value("input", p.dtype, level=Level.ELEMENT) for p in step.results] for _ in "ab")
    known = [
        (value, f"{side}.s{k}")
        for side, values in (("a", a), ("b", b))
        for k, value in enumerate(values)
    ]
    combined: list[Value] = []
    for reduction in step.reductions:
        own = slice(len(combined), len(combined) + len(reduction.operands))
        fold = getattr(reduction.detail, method) or reduction.detail.combine
        combined += fold(tuple(a[own]), tuple(b[own]))
    statements = Statements(1, known)
    fields = ", ".join(statements.expression(value).replace("[u]", "[0]") for value in combined)
    state = f"{name}_state"
    head = f"INLINE {state} {name}_{method}({state} a, {state} b)"
    return function_text(head, [*statements.lines, f"return ({state}){{{fields}}};"])

"""The rows for a GPU, timed beside PyTorch, torch.compile, JAX and a copy of the same bytes.

All run in one process. A round queues many calls and then waits for the last, so a figure is the
time for each call of whichever is slower, the GPU or the Python that feeds it.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from statistics import geometric_mean
from time import perf_counter
from typing import Any

import numpy as np

from ndforge.bench.agreement import difference
from ndforge.bench.cases import Case, discover, sized
from ndforge.bench.lazy import jax, torch
from ndforge.bench.libraries import LIBRARIES, OURS, Call
from ndforge.bench.report import Table, figure
from ndforge.bench.workload import Form, K, M
from ndforge.reference.core.operand import Array

_IMAGES = (256, 56, 56, 64)
_SMALL = "add {0}"
_ROWS = {
    _SMALL: (K,),
    "add {0}x{1}+{1}": (16 * K, 4 * K),
    "sum {0}x{1} axis 0": (16 * K, 4 * K),
    "sum {0}x3 axis 1": (16 * M,),
    "variance {0}x{1} axis 1": (16 * K, 4 * K),
    "moments {0}x{1}x{2}x{3} axes 0,1,2": _IMAGES,
    "softmax {0}x{1}": (64 * K, 1000),
    "softmax cross entropy {0}x{1}": (64 * K, 1000),
    "clipbynorm {0}x{1} axis 1": (16 * K, 4 * K),
    "lrn {0}x{1}x{2}x{3}": _IMAGES,
    "pad reflect {0}x{1}x{2}x{3}": _IMAGES,
    "maxpool2d 3x3/2 {0}x{1}x{2}x{3}": _IMAGES,
}
"""Workloads by their titles, at a GPU's sizes."""

_PEERS = ("torch", "torch.compile", "jax")
_COPY = "copy"
_ROUND_SECONDS = 0.02


def gpu_cases(names: Sequence[str], sizes: str, seed: int, max_size: int | None) -> list[Case]:
    declared = {case.workload.title: case for case in discover()}
    cases = [replace(declared[title], sizes=own) for title, own in _ROWS.items()]
    chosen = [c for c in cases if any(name.lower() in c.name.lower() for name in names or [""])]
    if not chosen:
        raise ValueError(f"no row for a GPU has any of {list(names)} in its name")
    return sized(chosen, sizes, seed, max_size)


def _on_gpu(array: Array) -> Any:
    return torch.from_numpy(array).cuda()


def _on_host(result: Any) -> Array:
    """ndforge's results come back by way of PyTorch."""
    return np.asarray(result if isinstance(result, jax.Array) else torch.from_dlpack(result).cpu())


def _finish(result: Any) -> None:
    jax.block_until_ready(result)
    torch.cuda.synchronize()


def _bind(library: str, form: Form, inputs: Sequence[Array]) -> Call:
    arrays, function = form.before(*inputs), form.function
    if library == "jax":
        return Call(jax.jit(function), list(map(jax.device_put, arrays)))
    if library == "torch.compile":
        torch.compiler.reset()  # or other shapes would add to its guards, and end in eager mode
        function = torch.compile(function, dynamic=False)
    return Call(function, list(map(_on_gpu, arrays)))


def _seconds(call: Call, rounds: int) -> float:
    def timed(count: int) -> float:
        function, arguments = call
        start = perf_counter()
        for _ in range(count):
            result = function(*arguments)
        _finish(result)
        return (perf_counter() - start) / count

    timed(3)
    count = max(int(_ROUND_SECONDS / timed(10)), 10)
    return min(timed(count) for _ in range(rounds))


@dataclass
class Row:
    case: Case
    seconds: dict[str, float] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    def against(self, *others: str) -> float | None:
        """How many times as fast as the quickest of those ndforge is."""
        best = min([self.seconds[name] for name in others if name in self.seconds], default=None)
        return best and best / self.seconds[OURS]


def measure(case: Case, rounds: int) -> Row:
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    row, inputs = Row(case), case.inputs()
    ours: list[Array] = []
    for library in (OURS, *_PEERS):
        for form in case.workload.forms_for(library.partition(".")[0]):
            try:
                call = _bind(library, form, inputs)
                found = call.function(*call.arguments)
                results = form.after(*map(_on_host, found if isinstance(found, tuple) else [found]))
                seconds = _seconds(call, rounds)
            except Exception as error:
                if library == OURS:
                    raise
                row.problems.append(f"{library} failed: {error}".splitlines()[0])
                continue
            ours = ours or list(results)
            slack, is_random = case.workload.slack, case.workload.is_random
            if disagreement := difference(ours, results, slack, is_random):
                row.problems.append(f"{library}: {disagreement}")
            row.seconds[library] = min(seconds, row.seconds.get(library, seconds))
    if case.workload.title != _SMALL:
        half = np.ones(sum([x.nbytes for x in (*inputs, *ours)]) // 32 * 4, np.float32)
        row.seconds[_COPY] = _seconds(Call(torch.Tensor.copy_, [*map(_on_gpu, [half] * 2)]), rounds)
    return row


def _cell(value: float | None, scale: float = 1.0) -> str:
    return "" if value is None else figure(value * scale)


def _summary(rows: Sequence[Row], label: str) -> Iterator[str]:
    def ratios(*others: str) -> list[float]:
        return [ratio for row in rows if (ratio := row.against(*others))]

    figures: list[tuple[str, Callable[[list[float]], float], list[float]]] = [
        ("eager PyTorch, as a geometric mean", geometric_mean, ratios("torch")),
        ("the fastest peer, at worst", min, ratios(*_PEERS)),
        ("a copy, at worst", min, ratios(_COPY)),
    ]
    if said := [f"{summed(found):.2f}x {what}" for what, summed, found in figures if found]:
        yield f"{label}: {'; '.join(said)}."


def report(rows: Sequence[Row], rounds: int) -> tuple[list[Table | str], dict[str, Any]]:
    from ndforge.cuda.driver import current_device

    libraries = (OURS, *_PEERS)
    versions = ", ".join(f"{LIBRARIES[n].title} {LIBRARIES[n].version()}" for n in libraries)
    header = ["Row", *[LIBRARIES[name].title for name in libraries], "Copy"]
    lines = [
        [row.case.name, *[_cell(row.seconds.get(name), 1e6) for name in (*libraries, _COPY)]]
        + [_cell(row.against(*others)) for others in (["torch"], _PEERS, [_COPY])]
        for row in rows
    ]
    gpu = current_device().name
    parts: list[Table | str] = [
        f"{gpu}. {versions}. Microseconds for each call, best of {rounds} rounds.",
        Table([*header, "x eager", "x fastest", "x copy"], lines, (0,)),
        *_summary([row for row in rows if not row.case.is_odd], "Table sizes"),
        *_summary([row for row in rows if row.case.is_odd], "Odd sizes"),
        *[f"{row.case.name}: {problem}" for row in rows for problem in row.problems],
    ]
    data = [{"row": r.case.name, "seconds": r.seconds, "problems": r.problems} for r in rows]
    return parts, {"gpu": gpu, "versions": versions, "rounds": rounds, "rows": data}

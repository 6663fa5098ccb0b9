"""What ndforge costs besides its loops: calls, plans, import, compiling and scratch memory."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from ndforge.bench import probes
from ndforge.bench.report import Table, figure
from ndforge.bench.worker import environment

MEMORY_SIDE = 4096
NEW_SHAPES = 400

FIRST_CALLS = {
    "add": "nf.add(x, x)",
    "pow": "nf.pow(x, x)",
    "reduce_sum": "nf.reduce_sum(x, 1)",
    "moments": "nf.moments(x, 0)",
    "softmax": "nf.softmax(x)",
    "reduce_stdev_bp": "nf.reduce_stdev_bp(x, x[0], 1)",
}

# Not among the probes, whose own imports would load modules that the statement should pay for.
_ONCE = """
from time import perf_counter
import numpy as np
x = np.ones((8, 8), np.float32)
{setup}
start = perf_counter()
{statement}
print(perf_counter() - start)
"""


class Figure(NamedTuple):
    name: str
    value: float
    unit: str


Measurement: TypeAlias = Callable[[], Iterator[Figure]]


def _python(*arguments: str, **variables: str) -> Any:
    done = subprocess.run(
        [sys.executable, "-P", *arguments],
        env=environment() | variables,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2] or f"exit status {done.returncode}"
        raise RuntimeError(f"a measurement failed: {cause}")
    return json.loads(done.stdout)


def _probe(probe: Callable[..., Any], *arguments: Any) -> Any:
    return _python("-m", probes.__name__, json.dumps([probe.__name__, *arguments]))


def _once(statement: str, setup: str = "", **variables: str) -> float:
    # An installed package has its bytecode. A checkout gets it in the first round.
    variables["PYTHONDONTWRITEBYTECODE"] = ""
    return float(_python("-c", _ONCE.format(setup=setup, statement=statement), **variables))


def small_add(rounds: int) -> Iterator[Figure]:
    for library, seconds in zip(("nf", "np"), _probe(probes.small_add, rounds), strict=True):
        yield Figure(f"{library}.add on 16 elements", seconds * 1e9, "ns")


def new_shape(op: str, rounds: int, count: int = NEW_SHAPES) -> Iterator[Figure]:
    seconds = min(_probe(probes.new_shape, op, count) for _ in range(rounds))
    yield Figure(f"extra for a new shape: {op}", seconds * 1e6, "us")


def import_time(rounds: int) -> Iterator[Figure]:
    seconds = min(_once("import ndforge") for _ in range(rounds))
    yield Figure("import ndforge, after NumPy", seconds * 1e3, "ms")


def first_call(op: str, rounds: int) -> Iterator[Figure]:
    def seconds(cache: str) -> float:
        return _once(FIRST_CALLS[op], "import ndforge as nf", NDFORGE_CACHE_DIR=cache)

    empty, full = [], []
    for _ in range(rounds):
        with tempfile.TemporaryDirectory(prefix="ndforge-bench-") as cache:
            empty.append(seconds(cache))
            full.append(seconds(cache))
    yield Figure(f"first call, empty cache: {op}", min(empty) * 1e3, "ms")
    yield Figure(f"first call, full cache: {op}", min(full) * 1e3, "ms")


def extra_memory(name: str, side: int) -> Iterator[Figure]:
    extra = _probe(probes.extra_memory, name, side)
    yield Figure(f"memory beyond the outputs: {name}, {side}x{side}", extra / 1e6, "MB")


def measurements(rounds: int, max_size: int | None = None) -> list[Measurement]:
    side = min(MEMORY_SIDE, max_size or MEMORY_SIDE)
    return [
        partial(small_add, rounds),
        *(partial(new_shape, op, rounds) for op in probes.NEW_SHAPE),
        partial(import_time, rounds),
        *(partial(first_call, op, rounds) for op in FIRST_CALLS),
        *(partial(extra_memory, name, side) for name in probes.MEMORY),
    ]


def table(figures: list[Figure]) -> Table:
    rows = [[name, figure(value), unit] for name, value, unit in figures]
    return Table(["Measurement", "Value", "Unit"], rows, (0, 2))

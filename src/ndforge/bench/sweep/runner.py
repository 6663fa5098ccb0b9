"""Measures a row of the sweep with as few calls as will tell."""

import math
from collections.abc import Sequence
from pathlib import Path
from tempfile import NamedTemporaryFile
from time import perf_counter
from typing import Any

import numpy as np

from ndforge.bench.agreement import difference
from ndforge.bench.libraries import OURS
from ndforge.bench.runner import noting_failure
from ndforge.bench.sweep.copying import copy_seconds
from ndforge.bench.sweep.drawing import is_superlinear
from ndforge.bench.sweep.factors import Factors
from ndforge.bench.sweep.rows import Drawn, Row, Sample
from ndforge.bench.worker import TooSlow, Worker
from ndforge.reference.core.op import Op
from ndforge.reference.core.operand import Array
from ndforge.registry import find

SLACK = 30
DRAWS = 3
PATIENCE = 60.0
"""Seconds for any one step, compiling included."""
LONG_CALL = 0.25
"""Seconds, from which one round is enough."""
MEMORY_GRAIN = 4 << 20
"""Huge pages and the allocator's own hide anything smaller."""


def _is_hopeless(first_call: float, row: Row) -> bool:
    """Whether a peer is so slow that one call of it is all that the row needs."""
    peer, ours = row.fastest_peer, row.seconds[OURS]
    is_beaten = peer is not None and first_call > max(0.03, 3 * row.seconds[peer])
    return is_beaten or first_call > max(0.1, 10 * ours)


def _comparable(ours: Array, theirs: Array) -> tuple[Array, Array]:
    """In ndforge's dtype, or in the peer's if that is a narrower float."""
    if ours.dtype.kind in "iu" and theirs.dtype.kind == "f":  # an image's levels, say
        limits = np.iinfo(ours.dtype)
        theirs = np.rint(theirs).clip(limits.min, limits.max)
    is_narrower = ours.dtype.kind == theirs.dtype.kind == "f" and theirs.itemsize < ours.itemsize
    dtype = theirs.dtype if is_narrower else ours.dtype
    return ours.astype(dtype), theirs.astype(dtype)


@np.errstate(all="ignore")
def _difference(op: Op, ours: list[Sample], theirs: list[Sample]) -> str | None:
    if (expected := [z.shape for z in ours]) != (actual := [z.shape for z in theirs]):
        return f"gives shapes {actual} where ndforge gives {expected}"
    if op.identities:  # its results are not unique, as eigenvectors are not
        return None
    pairs = [_comparable(a.values, b.values) for a, b in zip(ours, theirs, strict=True)]
    return difference([a for a, _ in pairs], [b for _, b in pairs], SLACK, op.family == "random")


class Runner:
    """Starts a library's worker when a row first needs it. Close it to end them all."""

    def __init__(
        self, libraries: Sequence[str], rounds: int, seed: int, max_size: int | None
    ) -> None:
        self.libraries, self.rounds, self.seed, self.max_size = libraries, rounds, seed, max_size
        self.workers: dict[str, Worker] = {}
        self.versions: dict[str, str] = {}
        self.inputs = NamedTemporaryFile(prefix="ndforge-sweep-")  # noqa: SIM115

    def _ask(self, library: str, method: str, *arguments: Any) -> Any:
        if library in self.workers and not self.workers[library].is_alive:
            self.workers.pop(library).close()
        if library not in self.workers:
            self.workers[library] = Worker(library, "ndforge.bench.sweep.serve")
            self.workers[library].send("start")
            self.versions[library] = self.workers[library].receive()
        self.workers[library].send(method, *arguments)
        return self.workers[library].receive(PATIENCE)

    def run(self, factors: Factors, may_vary: bool = False) -> Row:
        """With `may_vary`, a row that lacks its layout or interface takes the plain one."""
        start = perf_counter()
        for redraw in range(DRAWS):
            row = self._run(factors, self.seed + (redraw << 32), may_vary)
            # Peers have these two dtypes, so it was the form of the call that they refused.
            if row.fastest_peer or not row.absent or factors.dtype not in ("float32", "float64"):
                break
        row.cost = perf_counter() - start
        return row

    def _run(self, factors: Factors, seed: int, may_vary: bool) -> Row:
        op = find(factors.op)
        row = Row(factors=factors, family=op.family, is_superlinear=is_superlinear(op))
        with noting_failure(row, OURS):
            elements = factors.elements(self.max_size)
            drawn = self._ask(OURS, "draw", factors, elements, seed, may_vary)
            if isinstance(drawn, str):
                row.skipped = drawn
            else:
                self._measure(row, drawn)
        return row

    def _measure(self, row: Row, drawn: Drawn) -> None:
        row.factors, row.call, row.bytes = drawn.factors, drawn.call, drawn.bytes
        # NumPy comes last, since another peer's time most often shows it to be hopeless.
        peers = [name for name in reversed(drawn.peers) if name in self.libraries]
        row.rounds[OURS] = [self._ask(OURS, "time")]
        if peers:
            self._ask(OURS, "share", Path(self.inputs.name))
        for peer in peers:
            with noting_failure(row, peer):
                self._first_round(row, peer, drawn)
        for _ in range(1, self.rounds):
            best = row.seconds[row.fastest_peer] if row.fastest_peer else math.inf
            for library, seconds in row.seconds.items():
                is_out = library in row.called_once or library in row.failures
                if not is_out and seconds < LONG_CALL and (library == OURS or seconds < 2 * best):
                    with noting_failure(row, library):
                        row.rounds[library].append(self._ask(library, "time"))
        row.copy_seconds = copy_seconds(row.bytes)
        if row.factors.size == "memory" and not row.is_superlinear and OURS not in row.failures:
            self._growth(row)

    def _first_round(self, row: Row, peer: str, drawn: Drawn) -> None:
        try:
            answer = self._ask(peer, "load", row.factors, Path(self.inputs.name), drawn.in_c_order)
        except TooSlow as error:
            answer = str(error)
        if isinstance(answer, str):
            row.absent[peer] = answer
            return
        ours, (seconds, theirs) = drawn.results, answer
        kinds = [{z.values.dtype.kind for z in results} for results in (ours, theirs)]
        if kinds[0] == {"f"} and kinds[1] <= set("iu"):
            row.absent[peer] = "it gives integers where ndforge gives floats"
            return
        if found := _difference(find(row.factors.op), ours, theirs):
            row.disagreements[peer] = found
        # A smaller row's first call may be mostly the library's own setting up.
        if (row.factors.size == "memory" or seconds > 1) and _is_hopeless(seconds, row):
            row.called_once.append(peer)
        row.rounds[peer] = [seconds if peer in row.called_once else self._ask(peer, "time")]

    def _growth(self, row: Row) -> None:
        if points := self._ask(OURS, "growth"):
            less, more = points
            ratio = more.bytes / less.bytes
            row.time_growth = 10 * more.seconds / less.seconds / ratio
            if less.memory is not None and more.memory is not None:
                row.memory_growth = 10 * more.memory / max(less.memory, MEMORY_GRAIN) / ratio

    def close(self) -> None:
        while self.workers:
            self.workers.popitem()[1].close()
        self.inputs.close()

"""Runs cases: checks that the libraries agree, then times them in turn, round by round."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from ndforge.bench.agreement import difference
from ndforge.bench.cases import Case
from ndforge.bench.libraries import OURS
from ndforge.bench.timing import ROUND_SECONDS
from ndforge.bench.worker import Worker, WorkerError
from ndforge.reference.core.operand import Array


@dataclass
class Times:
    rounds: dict[str, list[float]] = field(default_factory=dict)
    """By library, each round's median seconds per call."""
    failures: dict[str, str] = field(default_factory=dict)
    disagreements: dict[str, str] = field(default_factory=dict)

    @property
    def seconds(self) -> dict[str, float]:
        return {library: min(times) for library, times in self.rounds.items()}

    @property
    def fastest_peer(self) -> str | None:
        peers = [library for library in self.rounds if library != OURS]
        return min(peers, key=self.seconds.__getitem__, default=None)

    @property
    def speed_up(self) -> float | None:
        if OURS not in self.rounds or self.fastest_peer is None:
            return None
        return self.seconds[self.fastest_peer] / self.seconds[OURS]


@dataclass(init=False)
class Row(Times):
    case: Case = field(kw_only=True)

    def __init__(self, case: Case, rounds: dict[str, list[float]] | None = None) -> None:
        super().__init__(rounds or {})
        self.case = case


class Runner:
    """Starts a library's worker when a case first needs it. Close it to end them all."""

    def __init__(
        self, libraries: Sequence[str], rounds: int, seconds: float = ROUND_SECONDS
    ) -> None:
        self.libraries, self.rounds, self.seconds = libraries, rounds, seconds
        self.workers: dict[str, Worker] = {}
        self.versions: dict[str, str] = {}

    def run(self, case: Case) -> Row:
        row = Row(case)
        libraries = [name for name in self.libraries if case.workload.forms.get(name)]
        self._prepare(row, libraries)
        for turn in range(self.rounds):
            # Each round starts with another library, so that none always follows the same one.
            first = turn % len(libraries)
            for library in libraries[first:] + libraries[:first]:
                if library not in row.failures:
                    with noting_failure(row, library):
                        self.workers[library].send("time", self.seconds)
                        seconds = self.workers[library].receive()
                        row.rounds.setdefault(library, []).append(seconds)
        return row

    def _prepare(self, row: Row, libraries: Sequence[str]) -> None:
        """Nothing is timed here, so the libraries all work at once."""
        for library in libraries:
            if library in self.workers and not self.workers[library].is_alive:
                self.workers.pop(library).close()
            if library not in self.workers:
                self.workers[library] = Worker(library)
            with noting_failure(row, library):
                self.workers[library].send("prepare", row.case, len(libraries) > 1)
        ours: list[Array] | None = None
        workload = row.case.workload
        for library in libraries:
            with noting_failure(row, library):
                self.versions[library], forms = self.workers[library].receive()
                for results in forms:
                    if ours is None:
                        ours = results if library == OURS else None
                    elif found := difference(ours, results, workload.slack, workload.is_random):
                        row.disagreements[library] = found

    def close(self) -> None:
        while self.workers:
            self.workers.popitem()[1].close()


@contextmanager
def noting_failure(row: Times, library: str) -> Iterator[None]:
    try:
        yield
    except WorkerError as error:
        row.failures[library] = " ".join(str(error).split())

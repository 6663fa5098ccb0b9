"""The program that a worker runs: it holds one library, and times what it is told to."""

import math
import sys
from multiprocessing.connection import Connection

from ndforge.bench.cases import Case
from ndforge.bench.libraries import LIBRARIES, Call
from ndforge.bench.timing import time_round
from ndforge.reference.core.operand import Array

HOPELESS = 2.0
"""A form that is this many times slower than the library's best is not timed again."""


class Server:
    def __init__(self, library: str) -> None:
        self.library = LIBRARIES[library]
        self.calls: list[Call] = []
        self.best: list[float] = []

    def prepare(self, case: Case, wants_results: bool) -> tuple[str, list[list[Array]]]:
        """Run each form once. Gives the library's version, and each form's results."""
        version = self.library.version()
        self.calls, results = [], []
        inputs = case.inputs()
        for form in case.workload.forms_for(self.library.name):
            function = form.function(inputs[0]) if form.is_factory else form.function
            call = self.library.bind(function, form.before(*inputs))
            self.calls.append(call)
            returned = call.function(*call.arguments)
            if wants_results:
                tensors = returned if isinstance(returned, tuple | list) else [returned]
                results.append(list(form.after(*map(self.library.array, tensors))))
        self.best = [math.inf] * len(self.calls)
        return version, results

    def time(self, seconds: float) -> float:
        """One round of the fastest form."""
        limit = HOPELESS * min(self.best)
        times = [
            time_round(call, seconds) if best <= limit else math.inf
            for call, best in zip(self.calls, self.best, strict=True)
        ]
        self.best = list(map(min, self.best, times))
        return min(times)


def serve(server: object, descriptor: int) -> None:
    # Once glibc has freed a block this large, it keeps smaller ones for reuse, as in any
    # long-running program. Otherwise a library's page faults would depend on the rows before.
    bytes(31 << 20)
    connection = Connection(descriptor)
    while True:
        method, arguments = connection.recv()
        try:
            connection.send((None, getattr(server, method)(*arguments)))
        except Exception as error:
            connection.send((f"{type(error).__name__}: {error}", None))


if __name__ == "__main__":
    serve(Server(sys.argv[1]), int(sys.argv[2]))

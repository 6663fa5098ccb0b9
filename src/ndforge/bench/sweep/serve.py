"""The program that a sweep's workers run. ndforge's draws each row, and the peers' load it."""

import math
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

from ndforge.bench import probes
from ndforge.bench.lazy import nf
from ndforge.bench.libraries import LIBRARIES, Call
from ndforge.bench.serve import serve
from ndforge.bench.sweep import drawing, forms, layouts
from ndforge.bench.sweep.drawing import Request, Unsuitable, inputs_of
from ndforge.bench.sweep.factors import Factors
from ndforge.bench.sweep.rows import Drawn, Point, Sample
from ndforge.bench.timing import time_cold, time_round
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.dtypes import BY_NAME
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.op import Op
from ndforge.reference.core.operand import Array
from ndforge.registry import find

ROUND_SECONDS = 0.01
LONGEST_ROUND = 0.03
SAMPLED = 4096
"""Elements of each result that are sent to be compared."""


def _sample(z: Array) -> Sample:
    if z.size <= SAMPLED:
        return Sample(z.shape, z.flatten())
    return Sample(z.shape, z.flat[np.random.default_rng(0).integers(z.size, size=SAMPLED)])


def _described(op: Op, arguments: Arguments) -> str:
    words = ["x".join(map(str, x.shape)) or "()" for x in inputs_of(op, arguments)[:3]]
    words += [f"{k}={arguments[k]}" for k in drawing.changed(op, arguments) if k not in op.data]
    return " ".join(" ".join(words).split())[:70]


def _form(op: Op, arguments: Arguments) -> list[Any]:
    """What must not differ between two sizes of a call, if their costs are to be compared."""
    ranks = [x.ndim for x in inputs_of(op, arguments)]
    options = {k: v for k, v in arguments.items() if isinstance(v, bool | str) or k == "axis"}
    return [ranks, repr(options)]


def _bytes(op: Op, arguments: Arguments, results: list[Any]) -> int:
    return sum(int(x.nbytes) for x in [*inputs_of(op, arguments), *results])


class Server:
    def __init__(self, library: str) -> None:
        self.library = LIBRARIES[library]
        self.call = Call(int, ())

    def start(self) -> str:
        """Imports the library, and gives its version."""
        self.library.use_every_core()
        return self.library.version()

    def draw(self, row: Factors, elements: int, seed: int, may_vary: bool) -> Drawn | str:
        """Makes ndforge's call and runs it, or says why there is none.

        With `may_vary`, a row that lacks its layout or interface takes the plain one.
        """
        op = self.op = find(row.op)
        is_for_execute = row.interface == "execute"
        self.request = Request(op, BY_NAME[row.dtype], elements, row.axis, seed, is_for_execute)
        try:
            self.attempt, self.arguments = drawing.drawn(self.request)
        except Unsuitable as error:
            return str(error)
        least_rank = {"C": 0, "strided": 1, "F": 2}[row.layout]
        ranks = [sum(size > 1 for size in x.shape) for x in inputs_of(op, self.arguments)]
        if max(ranks, default=0) < least_rank:
            if not may_vary:
                return "its inputs are the same as in C order"
            row = row._replace(layout="C")
        placed = layouts.laid_out(op, self.arguments, row.layout)
        if not (call := forms.ours(op, placed, row.interface)):
            if not may_vary:
                return f"no call through {row.interface} was found to give the same result"
            return self.draw(row._replace(interface="function"), elements, seed, may_vary)
        self.row, self.call = row, call
        if row.layout == "F":
            self.arguments = placed  # so that no peer has to transpose it again
        results = forms.listed(forms.named(op, placed).function())
        self.bytes = _bytes(op, placed, results)
        peers = drawing.peers_for(op, placed)
        samples, in_c_order = (
            list(map(_sample, results)),
            all(z.flags.c_contiguous for z in results),
        )
        return Drawn(row, _described(op, placed), self.bytes, peers, samples, in_c_order)

    def share(self, path: Path) -> None:
        layouts.save(self.arguments, path)

    def load(self, row: Factors, path: Path, in_c_order: bool) -> tuple[float, list[Sample]] | str:
        """The time and results of one call by a peer, or its reason for refusing."""
        op = find(row.op)
        arguments = layouts.laid_out(op, layouts.load(path), row.layout)
        try:
            theirs = forms.Theirs(self.library.name, op, arguments)
            modules = len(sys.modules)
            seconds, returned = self._once(theirs.call)
            has_imported = len(sys.modules) > modules  # which is not work
            if theirs.copy_views(returned, in_c_order) or has_imported:
                seconds, returned = self._once(theirs.call)
        except Exception as error:  # each library has its own classes for a dtype that it lacks
            return " ".join(f"{type(error).__name__}: {error}".split())[:160]
        self.call = theirs.call
        return seconds, [_sample(self.library.array(z)) for z in forms.listed(returned)]

    def _once(self, call: Call) -> tuple[float, Any]:
        start = perf_counter()
        returned = call.function()
        return perf_counter() - start, returned

    def time(self) -> float:
        return time_round(self.call, ROUND_SECONDS, LONGEST_ROUND)

    def growth(self) -> tuple[Point, Point] | None:
        """The same call at a tenth of the size, if the op's draw gives one, and at the whole."""
        op, tenth = self.op, self.request._replace(elements=math.ceil(self.request.elements / 10))
        with suppress(Unsuitable, *INPUT_ERRORS):
            arguments = layouts.laid_out(op, tenth.attempt(self.attempt), self.row.layout)
            is_alike = _form(op, arguments) == _form(op, self.arguments)
            if is_alike and (call := forms.ours(op, arguments, self.row.interface)):
                moved = _bytes(op, arguments, forms.listed(call.function()))
                if 5 <= self.bytes / max(moved, 1) <= 20:
                    return _point(call, moved), _point(self.call, self.bytes)
        return None


def _point(call: Call, moved: int) -> Point:
    seconds = time_cold(call)
    nf.release_memory()
    return Point(moved, seconds, probes.peak_memory(call.function))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    np.seterr(all="ignore")
    serve(Server(sys.argv[1]), int(sys.argv[2]))

"""Measurements that need a process to themselves. Each prints its result as JSON."""

import ctypes
import json
import re
import resource
import sys
from collections.abc import Callable
from itertools import islice, product
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import numpy as np

from ndforge.bench.lazy import nf
from ndforge.bench.libraries import Call
from ndforge.bench.timing import ROUND_SECONDS, time_round

NEW_SHAPE: dict[str, Callable[[Any], Any]] = {
    "add": lambda x: nf.add(x, x),
    "reduce_sum": lambda x: nf.reduce_sum(x, 1),
    "softmax": lambda x: nf.softmax(x),
}


def _ones(*shape: int, dtype: str = "float32") -> Any:
    return np.ones(shape, dtype)


# An op, and its arguments for a side of n. Making them needs no temporary array.
MEMORY: dict[str, tuple[str, Callable[[int], list[Any]]]] = {
    "add, broadcast": ("add", lambda n: [_ones(n, 1), _ones(n)]),
    "add, strided": ("add", lambda n: [_ones(n, 2 * n)[:, ::2], _ones(n, n).T]),
    "add, mixed dtypes": ("add", lambda n: [_ones(n, n), _ones(n, n, dtype="int16")]),
    "add, byte-swapped": ("add", lambda n: [_ones(n, n), _ones(n, n, dtype=">f4")]),
    "sum, broadcast": ("reduce_sum", lambda n: [np.broadcast_to(_ones(n), (n, n)), 0]),
    "variance, strided": ("reduce_variance", lambda n: [_ones(n, 2 * n)[::-1, ::2], 0]),
    "mean, integers": ("reduce_mean", lambda n: [_ones(n, n, dtype="int16"), 1]),
    "softmax, transposed": ("softmax", lambda n: [_ones(n, n).T]),
    "divide_bp, broadcast": ("divide_bp", lambda n: [_ones(n, n), _ones(n), _ones(n, n)]),
}


def small_add(rounds: int) -> list[float]:
    """Seconds for nf.add and for np.add, on 16 elements."""
    calls = [Call(add, [_ones(16), _ones(16)]) for add in (nf.add, np.add)]
    times = [[time_round(call, ROUND_SECONDS) for call in calls] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def new_shape(op: str, count: int) -> float:
    """How many seconds more the first call on a shape takes than the second."""
    function = NEW_SHAPE[op]

    def seconds(x: Any) -> float:
        start = perf_counter()
        function(x)
        return perf_counter() - start

    function(_ones(2, 2))
    shapes = islice(product(range(3, 23), repeat=2), count)
    return median(seconds(x) - seconds(x) for x in [_ones(*shape) for shape in shapes])


def _resident_bytes() -> tuple[int, int]:
    """Now, and at the peak. Linux's getrusage would count the parent process's peak too."""
    if sys.platform == "darwin":
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        return peak, peak
    kilobytes = dict(re.findall(r"(Vm\w+):\s*(\d+)", Path("/proc/self/status").read_text()))
    return int(kilobytes["VmRSS"]) * 1024, int(kilobytes["VmHWM"]) * 1024


def peak_memory(function: Callable[[], Any]) -> int | None:
    """Bytes by which a call raises resident memory, where Linux lets the peak be reset."""
    try:
        ctypes.CDLL(None).malloc_trim(0)  # or the call would reuse memory that is already counted
        Path("/proc/self/clear_refs").write_text("5")
    except (AttributeError, OSError):
        return None
    before, _ = _resident_bytes()
    results = function()
    _, peak = _resident_bytes()
    del results
    return max(0, peak - before)


def extra_memory(name: str, side: int) -> int:
    """Bytes by which a call raises the peak of resident memory, beyond its outputs."""
    op, make_arguments = MEMORY[name]
    function = getattr(nf, op)
    function(*make_arguments(4))  # loading the kernel is not the call's memory
    arguments = make_arguments(side)
    before, _ = _resident_bytes()
    results = function(*arguments)
    _, peak = _resident_bytes()
    outputs = results if isinstance(results, tuple) else [results]
    return max(0, peak - before - sum(int(z.nbytes) for z in outputs))


if __name__ == "__main__":
    probe, *arguments = json.loads(sys.argv[1])
    print(json.dumps(globals()[probe](*arguments)))

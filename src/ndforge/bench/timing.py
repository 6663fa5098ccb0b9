"""Times one call, the same way for every library."""

from functools import cache
from statistics import median
from time import perf_counter
from timeit import Timer

import numpy as np

from ndforge.bench.lazy import nf
from ndforge.bench.libraries import Call
from ndforge.reference.core.operand import Array

ROUND_SECONDS = 0.05
BATCH_SECONDS = 200e-6
"""Shorter calls are timed in batches this long, so that reading the clock does not count."""
WARM_UP_SHARE = 0.2
MIN_SAMPLES = 3
LONGEST_ROUND = 0.5
"""Seconds, after which one sample is enough."""
CACHE_FILLER_BYTES = 128 << 20


def time_round(call: Call, seconds: float, longest: float = LONGEST_ROUND) -> float:
    """The median time of one call, in a round of about `seconds` that starts with a warm-up."""
    names = ", ".join(f"argument{k}" for k in range(len(call.arguments)))
    # A plain call on local variables is the least that Python can add.
    setup = f"function, [{names}] = call"
    timer = Timer(f"function({names})", setup, globals={"call": call})

    start, batch = perf_counter(), 1
    while True:
        if timer.timeit(batch) < BATCH_SECONDS:
            batch *= 2
        elif perf_counter() - start >= WARM_UP_SHARE * seconds:
            break
    samples: list[float] = []
    while len(samples) < MIN_SAMPLES or perf_counter() - start < seconds:
        samples.append(timer.timeit(batch) / batch)
        if perf_counter() - start > max(seconds, longest):
            break
    return median(samples)


@cache
def _cache_filler() -> Array:
    return np.ones(CACHE_FILLER_BYTES // 4, np.float32)


def time_cold(call: Call) -> float:
    """The least time of one of ndforge's calls, with none of its data in the caches."""
    timer = Timer(
        lambda: call.function(*call.arguments),
        # ndforge's own sum fills the caches of every core, and leaves its threads awake.
        setup=lambda: nf.reduce_sum(_cache_filler()),
    )
    return min(timer.repeat(MIN_SAMPLES, 1))

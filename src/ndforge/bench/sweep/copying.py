"""The time to copy bytes, which no op that reads and writes as many can beat by much."""

import math
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np

from ndforge.bench.libraries import Call, core_count
from ndforge.bench.timing import time_round

_STEPS = 3
"""Sizes that are measured in each doubling. Any other has the rate of the nearest."""
_THREADED = 1 << 18


def copy_seconds(moved: int) -> float:
    """To read half of `moved` bytes and write the other half, on all cores if that is faster."""
    half = max(moved // 2, 1)
    measured = round(2 ** (round(_STEPS * math.log2(half)) / _STEPS))
    return _measured(measured, core_count()) * half / measured


@cache
def _measured(count: int, cores: int) -> float:
    source, target = np.ones(count, np.uint8), np.ones(count, np.uint8)
    first, *others = zip(np.array_split(target, cores), np.array_split(source, cores), strict=True)
    with ThreadPoolExecutor(cores) as pool:

        def together() -> None:
            started = [pool.submit(np.copyto, *pair) for pair in others]
            np.copyto(*first)
            for each in started:
                each.result()

        calls = [Call(target.data.__setitem__, [slice(None), source.data])]
        calls += [Call(together, [])] if others and count >= _THREADED else []
        return min(time_round(call, 0.005) for call in calls * 3)

"""How many threads kernels may use."""

import math
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import threadpoolctl

from ndforge._runtime import lib
from ndforge.reference.core.parameters import read_int

MOST_THREADS = 256


def get_num_threads() -> int:
    """The most threads that one call may use."""
    return int(lib.nf_threads())


def set_num_threads(count: int) -> None:
    """Let each call use up to `count` threads. Results do not depend on it, to the last bit."""
    if not 1 <= read_int(count) <= MOST_THREADS:
        raise ValueError(f"set_num_threads: count is {count}; expected 1 to {MOST_THREADS}")
    lib.nf_set_threads(read_int(count))


def default_threads(root: Path = Path("/")) -> int:
    """What the environment asks for; otherwise the cores that affinity and quota allow."""
    if asked := os.environ.get("NDFORGE_NUM_THREADS"):
        if not asked.strip().isdecimal() or not int(asked):
            raise ValueError(f"NDFORGE_NUM_THREADS is {asked!r}; expected a positive integer")
        return min(int(asked), MOST_THREADS)
    outermost = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    if outermost.isdecimal() and int(outermost):
        return min(int(outermost), MOST_THREADS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([cores or 1, MOST_THREADS, *_quotas(root)])


def _words(path: Path) -> list[str]:
    try:
        return path.read_text().split()
    except OSError:
        return []


def _quotas(root: Path) -> Iterator[int]:
    """The CPU quota, in cores, of this process's control group and of each one above it."""
    for line in _words(root / "proc/self/cgroup") or ["0::/"]:
        controllers, _, path = line.partition(":")[2].partition(":")
        if controllers and "cpu" not in controllers.split(","):
            continue
        group = Path(path.lstrip("/"))
        for level in (group, *group.parents):
            folder = root / "sys/fs/cgroup" / controllers / level
            files = ("cpu.cfs_quota_us", "cpu.cfs_period_us") if controllers else ("cpu.max",)
            limit = [word for name in files for word in _words(folder / name)]
            if len(limit) == 2 and limit[0].isdecimal():
                yield max(1, math.ceil(int(limit[0]) / int(limit[1])))


class _Controller(threadpoolctl.LibController):  # type: ignore[misc]
    """Lets threadpoolctl see and limit the pool. It finds the runtime among the loaded files."""

    user_api = internal_api = "ndforge"
    filename_prefixes = ("_runtime.",)
    check_symbols = ("ndforge_runtime",)

    def get_num_threads(self) -> int:
        return get_num_threads()

    def set_num_threads(self, num_threads: int) -> None:
        lib.nf_set_threads(min(num_threads, MOST_THREADS))

    def get_version(self) -> str:
        return str(sys.modules["ndforge"].__version__)


set_num_threads(default_threads())
threadpoolctl.register(_Controller)

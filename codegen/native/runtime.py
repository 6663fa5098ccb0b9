"""The runtime extension, as Python sees it."""

import os
from collections.abc import Callable
from functools import cache
from typing import Any

from ndforge._runtime import ffi, lib

_exports: dict[str, Any] = {}
lib.nf_install(ffi.cast("void *", id(_exports)))

Function: Any = _exports["Function"]
Execute: Any = _exports["Execute"]
Method: Any = _exports["Method"]
Replayer: Any = _exports["Replayer"]
plain_subclasses: set[type] = _exports["plain_subclasses"]
"""The subclasses of ndarray that the runtime may take as they are."""
launch_on_gpu: Callable[[bytes, list[int], int], int] = _exports["launch_on_gpu"]
gpu_shortcuts: dict[bytes, Any] = _exports["gpu_shortcuts"]
gpu_array_types: dict[type, Any] = _exports["gpu_array_types"]

_FALLBACKS = {"avx512": "avx2", "avx2": "plain", "neon": "plain"}


def host_instruction_sets() -> list[str]:
    """What this processor can run, best first."""
    supported = [ffi.string(lib.nf_instruction_set()).decode()]
    while supported[-1] in _FALLBACKS:
        supported.append(_FALLBACKS[supported[-1]])
    return supported


@cache
def instruction_set() -> str:
    """What kernels are compiled for."""
    supported = host_instruction_sets()
    chosen = os.environ.get("NDFORGE_ISA") or supported[0]
    if chosen not in supported:
        raise ValueError(f"NDFORGE_ISA is {chosen!r}; this processor supports {supported}")
    return chosen


def load_kernel(path: str) -> int:
    """The address of the symbol `kernel` in a binary, which then stays loaded."""
    library = lib.dlopen(os.fsencode(path), lib.RTLD_NOW | lib.RTLD_LOCAL)
    symbol = library and lib.dlsym(library, b"kernel")
    if not symbol:
        raise OSError(f"cannot load a kernel: {os.fsdecode(ffi.string(lib.dlerror()))}")
    return int(ffi.cast("uintptr_t", symbol))


def rereads_outputs(program: int) -> bool:
    return bool(ffi.cast("nf_program *", program).rereads_outputs)


other_releases: list[Callable[[], None]] = []
"""What `release_memory` also calls, for the backends that have been loaded."""


def release_memory() -> None:
    """Give back the memory kept for future results, on the host and GPUs, and forget all plans."""
    lib.nf_release_memory()
    for release in other_releases:
        release()


def spare_bytes() -> int:
    """The memory that the pool holds and no array uses."""
    return int(lib.nf_spare_bytes())

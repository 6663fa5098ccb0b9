"""A process that holds one library, and is frozen whenever it is not that library's turn."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import Pipe
from typing import Any
from unittest.mock import patch

# Each of these would hold a library below its own choice of kernels and threads.
UNSET = (
    "OPENBLAS_CORETYPE",
    "OPENBLAS_L2_SIZE",
    "OPENBLAS_NUM_THREADS",
    "OMP_NUM_THREADS",
    "MKL_NUM_THREADS",
)
CPU_ONLY = {"JAX_PLATFORMS": "cpu", "CUDA_VISIBLE_DEVICES": ""}
# ONNX Runtime has no such switch, and JAX's does not reach its matrix products.
AVX2_ONLY = {
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
    "OPENBLAS_CORETYPE": "Haswell",
    "ATEN_CPU_CAPABILITY": "avx2",
    "TORCHINDUCTOR_FORCE_DISABLE_CACHES": "1",  # a loop cached for AVX-512 would skip elements
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "XLA_FLAGS": "--xla_cpu_max_isa=AVX2",
    "NUMBA_CPU_NAME": "haswell",
    "NUMBA_CPU_FEATURES": "",
}


class WorkerError(Exception):
    """A library raised an error, or its process died."""


class TooSlow(WorkerError):
    """A library was stopped."""


@contextmanager
def on_one_core() -> Iterator[None]:
    """Workers inherit the core, and every library sizes its thread pool by the cores it may use."""
    if sys.platform != "linux":
        raise ValueError("--one-thread needs Linux")
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        with patch.dict(os.environ, NDFORGE_NUM_THREADS="1"):
            yield
    finally:
        os.sched_setaffinity(0, cores)


def environment() -> dict[str, str]:
    """Where ndforge is held to AVX2, so are the peers."""
    inherited = {name: value for name, value in os.environ.items() if name not in UNSET}
    return inherited | CPU_ONLY | (AVX2_ONLY if inherited.get("NDFORGE_ISA") == "avx2" else {})


class Worker:
    """Thread pools spin after a call, and would take cores from the next library's round."""

    def __init__(self, library: str, program: str = "ndforge.bench.serve") -> None:
        self.connection, theirs = Pipe()
        self.log = tempfile.TemporaryFile("w+", errors="replace")  # noqa: SIM115
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", program, library, str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=self.log,
                stderr=self.log,
                pass_fds=[theirs.fileno()],
                env=environment(),
                # If we are killed, the system hangs up on a frozen process in its own group.
                process_group=0,
            )

    @property
    def is_alive(self) -> bool:
        return self.process.poll() is None

    def send(self, method: str, *arguments: Any) -> None:
        self.process.send_signal(signal.SIGCONT)
        try:
            self.connection.send((method, arguments))
        except OSError:
            raise self._death() from None

    def receive(self, patience: float | None = None) -> Any:
        if not self.connection.poll(patience):
            self.process.kill()
            self.process.wait()
            raise TooSlow(f"no answer in {patience:g} s")
        try:
            error, value = self.connection.recv()
        except (EOFError, OSError):
            raise self._death() from None
        self.process.send_signal(signal.SIGSTOP)
        if error:
            raise WorkerError(error)
        return value

    def _death(self) -> WorkerError:
        status = self.process.wait()
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        self.log.seek(0)
        last_words = self.log.read().strip().splitlines()[-1:]
        return WorkerError(": ".join([f"its process ended ({cause})", *last_words]))

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        self.connection.close()
        self.log.close()

"""Makes attempts in another process, so that even a segmentation fault is only a fault."""

import signal
import subprocess
import sys
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from pkgutil import resolve_name
from typing import Any

from ndforge.registry import find
from ndforge.testing.case import Case
from ndforge.testing.implementation import Implementation
from ndforge.testing.judge import Fault
from ndforge.testing.trial import Verdict, attempt

_SERVE = "import sys; sys.path[:] = sys.argv[2:]; import ndforge.testing.worker as w; w.serve()"
_PATIENCE = 120  # seconds for one call, which may compile a kernel


class Worker:
    """`request` is the op, the function as "module:function", and the framework."""

    def __init__(self, *request: str) -> None:
        self._request = request
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> frozenset[str]:
        self._pipe, theirs = Pipe()
        with theirs:
            command = [sys.executable, "-uc", _SERVE, str(theirs.fileno()), "", *sys.path]
            # What the function prints goes to stderr, and so stays out of a JSON report.
            self._process = subprocess.Popen(command, pass_fds=[theirs.fileno()], stdout=2)
        try:
            taken: frozenset[str] = self._ask((*self._request, _PATIENCE))
        except (EOFError, ConnectionError):
            raise RuntimeError(f"importing {self._request[1]} {self._ending()}") from None
        return taken

    def attempt(self, case: Case) -> Verdict:
        if self._process is None:
            self.start()
        try:
            verdict: Verdict = self._ask(case)
        except (EOFError, ConnectionError):
            return Verdict(fault=Fault("crash", f"the function {self._ending()}"))
        return verdict

    def stop(self) -> None:
        if self._process:
            self._pipe.close()
            self._process.kill()
            self._process.wait()
            self._process = None

    def _ask(self, question: Any) -> Any:
        self._pipe.send(question)
        if isinstance(answer := self._pipe.recv(), Exception):
            raise answer
        return answer

    def _ending(self) -> str:
        assert self._process
        status = self._process.wait()
        self.stop()
        if status == -signal.SIGALRM:
            return f"did not return within {_PATIENCE} s"
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return f"ended its process: {cause}"


class _Watched(Implementation):
    """The alarm ends the process, even from within a loop in C."""

    seconds = 0

    def __call__(self, *arguments: Any) -> Any:
        signal.alarm(self.seconds)
        try:
            return super().__call__(*arguments)
        finally:
            signal.alarm(0)


def serve() -> None:
    """The other end of a `Worker`."""
    pipe = Connection(int(sys.argv[1]))
    op, name, framework, _Watched.seconds = pipe.recv()
    try:
        implementation = _Watched(find(op), resolve_name(name), framework)
    except Exception as error:
        pipe.send(ValueError(f"cannot use {name}: {type(error).__name__}: {error}"))
        return
    pipe.send(implementation.taken)
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            case = pipe.recv()
            try:
                pipe.send(attempt(implementation, case))
            except Exception as error:  # ndforge's own, such as a missing compiler
                pipe.send(RuntimeError(str(error)))

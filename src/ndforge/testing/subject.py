"""What is being checked: a function, a function in a process of its own, or a backend."""

import shlex
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, Pipe
from pkgutil import resolve_name
from typing import Any, NamedTuple

from ndforge.reference.core.op import Op
from ndforge.registry import find
from ndforge.testing.case import Case
from ndforge.testing.implementation import Implementation
from ndforge.testing.judge import Fault
from ndforge.testing.trial import Verdict, attempt

_SERVE = "import sys; sys.path[:] = sys.argv[2:]; import ndforge.testing.subject as s; s.serve()"
_PATIENCE = 120  # seconds for one call, which may compile a kernel


class Subject(NamedTuple):
    taken: frozenset[str]
    """The op's parameters that it takes."""
    attempt: Callable[[Case], Verdict]
    options: str
    """What selects it on the command line."""


@contextmanager
def subject_of(
    op: Op, function: Callable[..., Any] | str | None, framework: str, backend: str
) -> Iterator[Subject]:
    """With no function, the backend."""
    of_framework = "" if framework == "numpy" else f" --framework {framework}"
    if isinstance(function, str):
        worker = _Worker(op.name, function, framework)
        try:
            yield Subject(
                worker.start(), worker.attempt, f"--impl {shlex.quote(function)}{of_framework}"
            )
        finally:
            worker.stop()
        return
    if function is None:
        options = f"--backend {shlex.quote(backend)}"
        try:
            implementation = Implementation.of_backend(op, backend)
        except NotImplementedError as error:
            lack = Verdict(unsupported=str(error))
            yield Subject(frozenset(op.parameters), lambda _: lack, options)
            return
    else:
        implementation = Implementation(op, function, framework)
        options = f"--impl {_import_name(function)}{of_framework}"
    yield Subject(implementation.taken, lambda case: attempt(implementation, case), options)


def _import_name(function: Callable[..., Any]) -> str:
    module = getattr(function, "__module__", None) or ""
    name = getattr(function, "__name__", "")
    is_importable = (
        module != "__main__" and getattr(sys.modules.get(module), name, None) is function
    )
    return f"{module}:{name}" if is_importable else "MODULE:FUNCTION"


class _Worker:
    """Makes the attempts in another process, so that even a segmentation fault is only a fault."""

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
    """The other end of a `_Worker`."""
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

"""What is being checked: a function, a function in a process of its own, or a backend."""

import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from ndforge.reference.core.op import Op
from ndforge.testing.case import Case
from ndforge.testing.implementation import Implementation
from ndforge.testing.trial import Verdict, attempt
from ndforge.testing.worker import Worker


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
        worker = Worker(op.name, function, framework)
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

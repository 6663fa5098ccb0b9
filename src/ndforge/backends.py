"""Which backend runs a call."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ndforge.reference.core.errors import suggestion

BACKENDS = ("c", "reference")

current: ContextVar[str] = ContextVar("ndforge.backend", default="c")


def checked_backend(name: object) -> str:
    if name not in BACKENDS:
        hint = suggestion(str(name), BACKENDS)
        raise ValueError(f"backend is {name!r}; expected one of {BACKENDS}{hint}")
    return BACKENDS[BACKENDS.index(name)]


@contextmanager
def use_backend(name: str) -> Iterator[None]:
    """Run the ops in a `with` block on another backend. Other threads are not affected."""
    token = current.set(checked_backend(name))
    try:
        yield
    finally:
        current.reset(token)

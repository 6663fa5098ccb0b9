"""Which backend runs a call: one of ndforge's, or one that another package registers."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.errors import suggestion
from ndforge.reference.core.op import REQUIRED, Call, data_of
from ndforge.reference.core.operand import Array, as_array

BACKENDS = ("c", "reference")
"""Those that run everywhere."""

OWN_BACKENDS = (*BACKENDS, "cuda")

ENTRY_POINTS = "ndforge.backends"

current: ContextVar[str] = ContextVar("ndforge.backend", default="c")


@cache
def _registered() -> dict[str, Any]:
    from importlib.metadata import entry_points

    return {entry.name: entry for entry in entry_points(group=ENTRY_POINTS)}


def checked_backend(name: object) -> str:
    if name in OWN_BACKENDS:
        return OWN_BACKENDS[OWN_BACKENDS.index(name)]
    known = (*OWN_BACKENDS, *_registered())
    if name not in known:
        hint = suggestion(str(name), known)
        raise ValueError(f"backend is {name!r}; expected one of {known}{hint}")
    return str(name)


@contextmanager
def use_backend(name: str) -> Iterator[None]:
    """Run the ops in a `with` block on another backend. Other threads are not affected."""
    token = current.set(checked_backend(name))
    try:
        yield
    finally:
        current.reset(token)


@cache
def registered_function(backend: str, op: str) -> tuple[Callable[..., Any], frozenset[str] | None]:
    """A registered backend's function for an op, and the names it takes; None if it takes any."""
    function = getattr(_registered()[backend].load(), op, None)
    if function is None:
        raise NotImplementedError(f"{op}: the backend {backend!r} lacks this op")
    parameters = inspect.signature(function).parameters
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    return function, None if takes_any else frozenset(parameters)


def run_registered(backend: str, call: Call, given: Arguments) -> list[Array]:
    """It gets checked arguments by name, with arrays as NumPy's, so it need check nothing."""
    op = call.op
    function, taken = registered_function(backend, op.name)
    call.check_values()
    arguments = {}
    for name, parameter in op.parameters.items():
        default = parameter.default
        value = data_of(call.arguments[name]) if name in op.data else given.get(name, default)
        if taken is None or name in taken:
            arguments[name] = value
        elif default is REQUIRED or not (type(value) is type(default) and value == default):
            raise NotImplementedError(f"{op.name}: the backend {backend!r} does not take {name}")
    results = function(**arguments)
    return list(map(as_array, op.unpacked(results)))

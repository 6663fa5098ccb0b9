"""The fused function. The runtime replays the calls that it knows; this does the rest."""

import dataclasses
import functools
import inspect
import operator
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from types import MethodType
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, ParamSpec, TypeVar, overload

import numpy as np

from ndforge import backends
from ndforge.codegen.native.runtime import Replayer
from ndforge.functions import delivered, plain
from ndforge.fusion.arguments import as_arguments, operands_among
from ndforge.fusion.guards import Guard, guards_for
from ndforge.fusion.resizing import Pattern, is_resizable, outlined
from ndforge.fusion.stepwise import run_unfused
from ndforge.fusion.trace import Replay, Trace, trace
from ndforge.fusion.tracer import current
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.errors import INPUT_ERRORS, prefixed
from ndforge.reference.core.operand import Array
from ndforge.registry import UserOp

P = ParamSpec("P")
R = TypeVar("R")

_MOST_TRACES = 512
_OUR_KEYWORDS = ("out", "backend")


class Memory(NamedTuple):
    """What a function knows for as long as its guards hold. The runtime reads the first three."""

    guards: tuple[Guard, ...]
    traces: dict[Any, Any]
    """A `Replay` for each of the runtime's keys, and patterns and a GPU's traces under others."""
    pinned: int
    """A bit for each operand that is a number whose value has steered a trace."""
    is_guarded: bool
    """Otherwise the guards do not cover all that it reads, and every call is traced."""

    def keep(self, key: Any, value: Any) -> None:
        if len(self.traces) >= _MOST_TRACES:
            self.traces.clear()
        self.traces[key] = value


class Fused(Replayer, Generic[P, R]):  # type: ignore[misc]
    """What `nf.fuse` returns. `__wrapped__` is the function as it was written."""

    __name__: str
    __qualname__: str
    __wrapped__: Callable[P, R]
    _memory: Memory
    _gpu: Any = None

    def __init__(self, function: Callable[P, R]) -> None:
        if not callable(function):
            raise TypeError(f"fuse: got {type(function).__name__}; expected a function")
        self.__name__ = self.__qualname__ = type(function).__name__
        functools.update_wrapper(self, function, updated=())
        self.__signature__ = _with_our_keywords(self.__name__, function)
        self._current_backend = backends.current

    if TYPE_CHECKING:

        @overload
        def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R: ...
        @overload
        def __call__(self, *args: Any, out: Any, backend: str | None = None, **more: Any) -> R: ...
        @overload
        def __call__(self, *args: Any, backend: str | None, **more: Any) -> R: ...
        def __call__(self, *args: Any, **kwargs: Any) -> R: ...

    @overload
    def __get__(self, instance: None, owner: type | None = None) -> "Fused[P, R]": ...
    @overload
    def __get__(self, instance: object, owner: type | None = None) -> Callable[..., R]: ...
    def __get__(self, instance: object, owner: type | None = None) -> Callable[..., R]:
        return self if instance is None else MethodType(self, instance)

    def __repr__(self) -> str:
        return f"<fused function {self.__qualname__}>"

    def __reduce__(self) -> str | tuple[Any, ...]:
        """By name where it can be imported; otherwise as its function, which cloudpickle takes."""
        if _imported(self.__module__, self.__qualname__) is self:
            if self.__module__ not in ("__main__", "__mp_main__"):
                return str(self.__qualname__)
            # Another process may lack this script, so cloudpickle must get to send the function
            # whole. Plain pickle goes by its name, which has to lead to it.
            self.__wrapped__.__qualname__ = f"{self.__qualname__}.__wrapped__"
        return _unpickled, (self.__wrapped__, self.__qualname__)

    @functools.cached_property
    def op_name(self) -> UserOp:
        """Leads `nf.explain` and `nf.testing` to its definition."""
        from ndforge.fusion.definition import Definition

        name = UserOp(self.__name__)
        name.op, name.function = Definition(name, self.__wrapped__), self
        return name

    def _renew(self) -> Memory:
        pinned = self._memory.pinned if hasattr(self, "_memory") else 0
        guards, is_guarded = guards_for(self.__wrapped__)
        self._memory = memory = Memory(guards, {}, pinned, is_guarded)
        return memory

    def _call(
        self, memory: Memory, key: bytes | None, args: tuple[Any, ...], keywords: Arguments | None
    ) -> Any:
        """For a call that the runtime could not replay. `key` is what it would find a trace by."""
        kwargs = dict(keywords or {})
        out, backend = kwargs.pop("out", None), kwargs.pop("backend", None)
        if current.get():  # it is part of another fused function
            if out is not None:
                raise TypeError(
                    f"{self.__name__}: got out= inside a fused function; assign instead"
                )
            return self.__wrapped__(*args, **kwargs)
        backend = backends.current.get() if backend is None else backends.checked_backend(backend)
        expects_gpu = backend == "cuda" or self._gpu
        if expects_gpu and (answered := self._on_gpu(memory, args, kwargs, out, backend)):
            return answered[0]
        try:
            ready = as_arguments(args, kwargs)
        except INPUT_ERRORS as error:
            if answered := self._on_gpu(memory, args, kwargs, out, backend):
                return answered[0]
            raise prefixed(self.__name__, error) from None
        pairs = zip((*args, *kwargs.values()), (*ready[0], *ready[1].values()), strict=True)
        if any(given is not converted for given, converted in pairs):
            return self(*ready[0], **ready[1], out=out, backend=backend)

        if backend == "c":
            return self._run(self._trace(memory, key, args, kwargs), out)
        traced = trace(self.__name__, self.__wrapped__, args, kwargs)
        return self._delivered(traced, run_unfused(traced, backend), out, backend)

    def _trace(
        self, memory: Memory, key: bytes | None, args: Sequence[Any], kwargs: Arguments
    ) -> Trace:
        """From another shape's if it can be, and remembered if it can be."""
        sizes: dict[int, int] = {}
        outline = None
        if key and memory.is_guarded:
            with suppress(TypeError):  # an unknown dtype, which tracing will report
                outlines = tuple(outlined(x, sizes) for x in args)
                keywords = {name: outlined(x, sizes) for name, x in kwargs.items()}
                outline = "outline", self._key(outlines, keywords, memory.pinned)
        pattern = memory.traces.get(outline)
        given = operands_among([*args, *kwargs.values()])
        if pattern and (resized := pattern.resized(given, sizes)):
            memory.keep(key, pattern.replay)
            return resized  # type: ignore[no-any-return]
        traced = trace(self.__name__, self.__wrapped__, args, kwargs, memory.pinned)
        if self._may_keep(memory, key, traced):
            memory.keep(key, replay := traced.replay())
            if outline and outline[1] and is_resizable(traced):
                memory.keep(outline, Pattern.of(traced, replay, list(sizes)))
        return traced

    def _may_keep(self, memory: Memory, key: bytes | None, traced: Trace) -> bool:
        """Whether the trace will hold for as long as the memory does."""
        if traced.pinned & ~memory.pinned:
            self._memory = memory._replace(traces={}, pinned=memory.pinned | traced.pinned)
            return False
        return bool(key and memory.is_guarded and traced.is_small and self._holds(memory.guards))

    def _on_gpu(
        self, memory: Memory, args: Sequence[Any], kwargs: Arguments, out: Any, backend: str
    ) -> tuple[Any] | None:
        """(result,), if the backend is asked for or an argument is on a GPU."""
        from ndforge.fusion import gpu

        originals: dict[int, Any] = {}
        args = gpu.with_stand_ins(args, originals)
        kwargs = {name: gpu.with_stand_ins(x, originals) for name, x in kwargs.items()}
        if backend != "cuda" and not (originals and backend == "c"):
            return None
        args, kwargs = as_arguments(args, kwargs)
        given = [originals.get(id(x), x) for x in operands_among([*args, *kwargs.values()])]
        key = self._key(args, kwargs, memory.pinned)
        traced, replay = memory.traces.get((backend, key), (None, None))
        if not replay or (hidden := replay.hidden_for(given)) is None:
            traced = trace(self.__name__, self.__wrapped__, args, kwargs, memory.pinned)
            hidden = traced.hidden
            if self._may_keep(memory, key, traced):
                bare = dataclasses.replace(traced, given=(), captured=[])
                memory.keep((backend, key), (bare, traced.replay()))
        self._gpu = self._gpu or gpu.DeviceCalls(self.__name__)
        return (self._gpu(traced, given, hidden, out),)

    def _run(self, traced: Trace, out: Any) -> Any:
        arrays = None if out is None else list(map(plain, traced.checked_out(out)))
        replay = Replay(traced.serial, (), tuple)
        for target in [None] if arrays is None else [arrays, None]:
            # An `out` that overlaps an input is declined, and gets a copy of the results.
            given = out if target and isinstance(out, np.ndarray) else target
            planner = functools.partial(traced.plan, target)
            if results := self._replay(replay, traced.given, traced.hidden, given, planner):
                return self._delivered(traced, list(results), None if target else out, "c")
        run_unfused(traced, "c")  # for the op that found its data invalid to say why
        raise RuntimeError(f"{self.__name__}: the data changed while it was being read")

    def _delivered(self, traced: Trace, results: list[Array], out: Any, backend: str) -> Any:
        if out is not None:
            results = delivered(self.__name__, results, out, backend)
        return results[0] if traced.packing is None else traced.packing(results)


def _imported(module: str, name: str) -> Any:
    with suppress(AttributeError):
        return operator.attrgetter(name)(sys.modules.get(module))


def _unpickled(function: Callable[..., Any], name: str) -> Any:
    fused = _imported(getattr(function, "__module__", ""), name)
    if not (isinstance(fused, Fused) and fused.__wrapped__ is function):
        fused = Fused(function)
        fused.__qualname__ = name
    return fused


def _with_our_keywords(name: str, function: Callable[..., Any]) -> inspect.Signature | None:
    try:
        signature = inspect.signature(function)
    except ValueError:
        return None
    for taken in signature.parameters.keys() & _OUR_KEYWORDS:
        raise TypeError(f"fuse: {name} has a parameter {taken!r}, which fuse adds; rename it")
    kind = inspect.Parameter.KEYWORD_ONLY
    added = [inspect.Parameter(keyword, kind, default=None) for keyword in _OUR_KEYWORDS]
    parameters = sorted([*signature.parameters.values(), *added], key=lambda p: p.kind)
    return signature.replace(parameters=parameters)


def fuse(function: Callable[P, R]) -> Fused[P, R]:
    """Run a function of arrays in as few passes over them as it can be, with no temporaries.

    It is written with NumPy's operators, ufuncs and reductions, or with ndforge's maps and
    reductions. The result takes the same arguments, and `out` and `backend` as every op does.

    >>> @nf.fuse
    ... def distances(a, b):
    ...     return np.sqrt(((a - b) ** 2).sum(axis=-1))
    >>> distances(np.array([[3.0, 4.0], [6.0, 8.0]]), np.zeros(2))
    array([ 5., 10.])
    """
    return function if isinstance(function, Fused) else Fused(function)

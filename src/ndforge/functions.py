"""The named functions. The runtime makes the call; a `Handler` does whatever needs Python."""

import inspect
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ndforge import backends
from ndforge.codegen.native.kernels import LOADED, Collector, Linker
from ndforge.codegen.native.runtime import Function, plain_subclasses
from ndforge.codegen.plan.recipe import recipe_of
from ndforge.outputs import checked_out, require_room
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.dtypes import DType, from_numpy
from ndforge.reference.core.errors import INPUT_ERRORS, prefixed
from ndforge.reference.core.op import REQUIRED, Call, Op
from ndforge.reference.core.operand import Array, as_array, as_data
from ndforge.reference.core.parameters import Kind, read_number
from ndforge.registry import UserOp, find

if TYPE_CHECKING:
    from ndforge.cuda.named import NamedCalls

_ROLE_LETTERS = {"tensor": "t", "tensors": "l", "scalar": "s", "static": "k"}
_MOST_LISTED = 8  # so that a long list of numbers is not searched


class Handler:
    """The runtime calls these methods with the value of every parameter, in `Op.names` order."""

    def __init__(self, op: Op, linker: Linker = LOADED) -> None:
        self.op, self._linker = op, linker
        self._out = op.names.index("out")
        self._prepared: set[DType] = set()
        self._gpu: NamedCalls | None = None

    def _on_gpu(self, values: Sequence[Any], is_asked: bool = False) -> tuple[Any] | None:
        """(result,), if the backend is asked for or some of the data is on a GPU."""
        from ndforge.cuda.named import NamedCalls

        calls = self._gpu or NamedCalls(self.op)
        if answered := calls(values, is_asked):
            self._gpu = calls
        return answered

    def shortcut(self, *values: Any) -> Any:
        """For the runtime to run calls on a GPU with, whose arrays lie as these do."""
        return self._gpu.shortcut(values) if self._gpu else None

    def _resolve(self, given: Arguments) -> tuple[Call, list[Array] | None]:
        out = given.pop("out", None)
        given.pop("backend", None)
        call = self.op.resolve(given)
        if out is None:
            require_room(self.op.name, call.outcome.outputs)
        return call, None if out is None else checked_out(self.op.name, out, call.outcome.outputs)

    def _named(self, values: tuple[Any, ...]) -> Arguments:
        return dict(zip(self.op.names, values, strict=True))

    def plan(self, *values: Any) -> tuple[Any, ...]:
        """For a call that the table of plans lacks."""
        op, out = self.op, values[self._out]
        call = op.resolve_in_order(values)
        if out is None:
            require_room(op.name, call.outcome.outputs)
        else:
            out = checked_out(op.name, out, call.outcome.outputs)
            if standing_in := op.out_as_input(values):
                call = op.resolve_in_order(op.in_order(self._named(values) | standing_in))
                out = checked_out(op.name, out, call.outcome.outputs)
                call.arguments |= dict.fromkeys(standing_in)  # the runtime has no slot for it
        recipe = recipe_of(op.name)
        if call.outcome.dtype not in self._prepared:
            self._prepared.add(call.outcome.dtype)
            recipe.plan(call, out, needed := Collector(), hands_back=True)
            self._linker.prepare(needed)
        return recipe.plan(call, out, self._linker, hands_back=True)

    def _taken_over(self, given: Arguments) -> tuple[Any] | None:
        """The result, if some data is of a type that answers for itself, as `nf.fuse`'s does."""
        for value in [given[name] for name in self.op.data if name in given]:
            for member in value[:_MOST_LISTED] if type(value) in (list, tuple) else (value,):
                if answer := getattr(type(member), "__ndforge_op__", None):
                    return (answer(member, self.op, given),)
        return None

    def convert(self, *values: Any) -> list[Any] | tuple[Any]:
        """The values again, with all data as arrays and Python numbers; or else (result,)."""
        # Only an op that has been given device arrays before looks for them first.
        if self._gpu and values[self._out + 1] is None and (result := self._gpu(values, False)):
            return result
        given = self._named(values)
        if answered := self._taken_over(given):
            return answered
        try:
            for name in self.op.data:
                if given[name] is not None:
                    given[name] = _CONVERTERS[self.op.parameters[name].kind.role](given[name])
            if given["out"] is not None:
                arrays = self._resolve(given.copy())[1] or []
                given["out"] = list(map(plain, arrays))
            return list(given.values())
        except INPUT_ERRORS as error:
            unreadable = prefixed(self.op.name, error)  # a new one, which holds no frame alive
        if given["backend"] is None and (result := self._on_gpu(values)):
            return result
        self._resolve(given)  # the same error, worded as on every backend
        raise unreadable

    def detour(self, *values: Any) -> Any:
        """For an `out` that overlaps something, or whose shape only the data can confirm."""
        given = self._named(values) | self.op.out_as_input(values)
        out, given["out"] = given["out"], None
        results = function(self.op.name)(**given)
        return self._deliver(self.op.unpacked(results), out, "c")

    def refuse(self, *values: Any) -> Any:
        """For data that a kernel found invalid, and for calls that are worth no kernel."""
        call, out = self._resolve(self._named(values))
        call.check_values(is_refused=not call.is_zero)
        if not call.is_zero:
            raise RuntimeError(f"{self.op.name}: the data changed while the op was reading it")
        specs = filter(None, call.outcome.outputs)
        return self._deliver([np.zeros(shape, dtype.numpy) for shape, dtype in specs], out, "c")

    def elsewhere(self, *args: Any, **kwargs: Any) -> Any:
        """For the other backends, and for calls too malformed for the runtime to bind."""
        from ndforge.reference.core import evaluate

        given = self.op.name_arguments(args, kwargs)
        if answered := self._taken_over(given):
            return answered[0]
        backend = given.get("backend")
        backend = backends.current.get() if backend is None else backends.checked_backend(backend)
        if backend == "cuda":
            return self._on_gpu(self.op.in_order(given), is_asked=True)[0]  # type: ignore[index]
        call, out = self._resolve(given)
        if standing_in := self.op.out_as_input(self.op.in_order(given | {"out": out})):
            given |= standing_in
            call = self.op.resolve(given)
        if backend == "c":
            raise TypeError(f"{self.op.name}: an argument is `...`; expected a value")
        if backend != "reference":
            return self._deliver(backends.run_registered(backend, call, given), out, "c")
        return self._deliver(evaluate.values(call), out, backend)

    def _deliver(self, results: list[Array], out: Any, backend: str) -> Any:
        if out is not None:
            results = delivered(self.op.name, results, out, backend)
        return self.op.packed(results)


def delivered(name: str, results: list[Array], out: Any, backend: str | None) -> list[Array]:
    """The arrays of `out`, checked and then filled with the finished results of an op."""
    arrays = checked_out(name, out, [(z.shape, from_numpy(z.dtype)) for z in results])
    for result, array in zip(results, arrays, strict=True):
        if result.dtype.name != array.dtype.name:
            result = function("cast")(result, array.dtype, backend=backend)
        np.copyto(array, result)
    return arrays


def plain(value: Any) -> Any:
    """Leaves an array of a harmless subclass as it is, and tells the runtime that it is one."""
    if isinstance(value, np.ndarray):
        as_array(value)
        plain_subclasses.add(type(value))
        return value
    return as_data(value)


def _plain_list(values: Any) -> list[Array]:
    if not isinstance(values, list | tuple):
        raise TypeError("expected a list of arrays")
    return list(map(as_array, values))


_CONVERTERS = {"tensor": plain, "tensors": _plain_list, "scalar": read_number}


def signature(op: Op) -> inspect.Signature:
    kinds = inspect.Parameter
    return inspect.Signature(
        [
            kinds(
                name,
                kinds.POSITIONAL_OR_KEYWORD if name in op.positional else kinds.KEYWORD_ONLY,
                default=op.parameters[name].default if name in op.parameters else None,
            )
            for name in op.names
        ]
    )


def function(name: str) -> Any:
    return name.function if type(name) is UserOp else _function(name)


@cache
def _function(name: str) -> Any:
    return function_of(Handler(find(name)))


def _role_letter(kind: Kind) -> str:
    return "r" if kind.is_seed else _ROLE_LETTERS[kind.role]


def function_of(handler: Handler) -> Any:
    op, parameters = handler.op, signature(handler.op)
    defaults = [p.default for p in parameters.parameters.values()]
    roles = [
        _role_letter(op.parameters[name].kind) if name in op.parameters else name[0]
        for name in op.names
    ]
    made = Function(
        handler,
        op.names,
        tuple(... if default is REQUIRED else default for default in defaults),
        "".join(roles),
        len(op.positional),
        op.keeps_tuple,
        backends.current,
        DType,
    )
    made.__name__ = made.__qualname__ = op.name
    made.__module__, made.__doc__, made.__signature__ = "ndforge", op.doc, parameters
    made.is_random = "r" in roles
    return made

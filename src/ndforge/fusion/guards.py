"""Guards on all that a function can read besides its arguments, for the runtime to check.

The bytecode names each global and captured variable, and the attributes that are read from it
straight away. Whatever such a chain ends in must be of a kind that can be watched whole: something
immutable, a pure function, a small container or array, or another Python function, which is read
in turn. Where it is anything else, the function is traced at every call, which cannot be stale.
"""

import builtins
import dis
import functools
import inspect
import math
import sys
from contextlib import suppress
from operator import attrgetter
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, TypeAlias

import numpy as np

from ndforge.codegen.native.runtime import Function, Replayer
from ndforge.reference.core.dtypes import DType

LARGEST_COPIED = 256 << 10
"""Bytes. Comparing a larger array with its copy would take as long as tracing again."""

_MOST_WATCHED = 1024
_ITEM, _ABSENT, _ATTRIBUTE, _CODE, _CONTENTS, _BYTES = range(6)  # as in the runtime

Guard: TypeAlias = tuple[int, Any, Any, Any]
Chain: TypeAlias = tuple[str, ...]
"""Where a variable lives ("global" or "local"), its name, and the attributes read from it."""

_IMMUTABLE = {bool, int, float, complex, str, bytes, range, type(None), type(...), DType}
_PURE_BUILTINS = """abs all any bool dict divmod enumerate filter float int isinstance len list map
    max min pow range reversed round slice sorted str sum tuple zip"""
_PURE = {
    *(id(getattr(builtins, name)) for name in _PURE_BUILTINS.split()),
    *map(id, [*vars(math).values(), functools.reduce]),
}
_READS_OUTSIDE = ("load", "from", "genfrom", "memmap", "get", "empty", "datetime", "save")


class _Unwatchable(Exception):
    pass


@functools.lru_cache(maxsize=1024)
def _chains(code: CodeType) -> frozenset[Chain]:
    """Of a function and of those defined in it."""
    found: list[list[str]] = []
    chain = None
    for each in dis.get_instructions(code):
        name = each.opname
        if name in ("LOAD_ATTR", "LOAD_METHOD") and chain and not each.is_jump_target:
            chain.append(each.argval)
        elif name.startswith(("IMPORT", "LOAD_BUILD", "STORE_GLOBAL", "DELETE_GLOBAL")):
            raise _Unwatchable
        elif name in ("LOAD_ATTR", "LOAD_METHOD") and each.argval.startswith("__"):
            raise _Unwatchable  # such as a function's __globals__
        elif name == "STORE_DEREF" and each.argval in code.co_freevars:
            raise _Unwatchable
        elif name in ("LOAD_GLOBAL", "LOAD_DEREF") or "LOAD_FAST" in name:
            # Newer Pythons load two variables at once.
            for variable in each.argval if type(each.argval) is tuple else [each.argval]:
                found.append(chain := ["global" if name == "LOAD_GLOBAL" else "local", variable])
        elif name != "EXTENDED_ARG":
            chain = None
    inner = [
        chain
        for constant in code.co_consts
        if type(constant) is CodeType
        for chain in _chains(constant)
        if chain[0] == "global" or chain[1] in constant.co_freevars
    ]
    return frozenset([*map(tuple, found), *inner])


def _is_pure(value: Any) -> bool:
    """Whether it is immutable, and if callable, gives results that depend on arguments alone."""
    kind = type(value)
    if kind is Function:
        return not getattr(value, "is_random", True)  # `execute` may run any op
    if (
        kind in _IMMUTABLE
        or id(value) in _PURE
        or isinstance(value, np.number | np.bool_ | np.dtype)
    ):
        return True
    if isinstance(value, type) and issubclass(value, np.number | np.bool_ | BaseException):
        return True
    name = getattr(value, "__name__", None) if callable(value) else None
    if type(name) is not str or name.startswith(_READS_OUTSIDE):
        return False
    homes = ("numpy", "numpy.linalg", *["scipy.special"] * (kind is np.ufunc))
    return any(vars(sys.modules.get(home, math)).get(name) is value for home in homes) or (
        kind is type and value.__module__ == "ml_dtypes"
    )


class _Watcher:
    def __init__(self) -> None:
        self.guards: dict[tuple[int, int, Any], Guard] = {}
        self._seen: dict[tuple[int, int], Any] = {}

    def _guard(self, kind: int, owner: Any, key: Any, expected: Any = None) -> None:
        self.guards[kind, id(owner), key if type(key) is str else None] = kind, owner, key, expected

    def whole(self, value: Any, instance: Any = None) -> None:
        """Watches all that the function could learn from `value`."""
        if (id(value), id(instance)) in self._seen:
            return
        self._seen[id(value), id(instance)] = value
        kind = type(value)
        if len(self._seen) > _MOST_WATCHED:
            raise _Unwatchable
        if _is_pure(value):
            return
        if kind in (list, dict):
            members = tuple(value if kind is list else (x for pair in value.items() for x in pair))
            if len(members) > _MOST_WATCHED:
                raise _Unwatchable
            self._guard(_CONTENTS, value, None, members)
        elif kind in (tuple, frozenset):
            members = value
        elif kind is slice:
            members = value.start, value.stop, value.step
        elif kind is functools.partial:
            members = value.func, value.args, value.keywords
        elif isinstance(value, Replayer):
            members = (value.__wrapped__,)
        elif kind is MethodType and type(value.__func__) is FunctionType:
            return self.whole(value.__func__, value.__self__)
        elif kind is FunctionType:
            self._function(value, instance)
            members = value.__defaults__, value.__kwdefaults__
            if len(self._seen) > 1:  # it may have been passed around, and its attributes read
                members += (vars(value),)
        elif kind is np.ndarray and value.nbytes <= LARGEST_COPIED and value.flags.forc:
            if value.dtype.hasobject:
                raise _Unwatchable
            return self._guard(_BYTES, value, value.view(), value.tobytes("A"))
        else:
            raise _Unwatchable
        for member in members:
            self.whole(member)

    def _function(self, function: FunctionType, instance: Any) -> None:
        code = function.__code__
        self._guard(_CODE, function, None, (code, function.__defaults__, function.__kwdefaults__))
        if instance is not None and (not code.co_argcount or "__class__" in code.co_freevars):
            raise _Unwatchable  # `self` is among *args, or `super` reads it
        cells = dict(zip(code.co_freevars, function.__closure__ or (), strict=True))
        for place, name, *attributes in _chains(code):
            if place == "global":
                self._follow(self._global(function, name), attributes)
            elif name in cells:
                self._follow(cells[name], ["cell_contents", *attributes])
            elif instance is not None and name == code.co_varnames[0]:
                self._follow(instance, attributes)

    def _global(self, function: FunctionType, name: str) -> Any:
        for names in attrgetter("__globals__", "__builtins__")(function):
            if name in names:
                self._guard(_ITEM, names, name, names[name])
                return names[name]
            self._guard(_ABSENT, names, name)
        return None

    def _follow(self, value: Any, attributes: list[str]) -> None:
        for name in attributes:
            if type(value) in (list, dict, tuple, np.ndarray) or _is_pure(value):
                break
            found = inspect.getattr_static(type(value), name, None)
            if type(found) is property:  # running it, as a guard would, could change something
                self._guard(_ATTRIBUTE, value, "__class__", type(value))
                self._guard(_ATTRIBUTE, type(value), name, found)
                return self.whole(found.fget, value)
            try:
                owner, value = value, getattr(value, name)
            except Exception:
                raise _Unwatchable from None
            if type(owner) is ModuleType and vars(owner).get(name) is value:
                self._guard(_ITEM, vars(owner), name, value)
            else:
                self._guard(_ATTRIBUTE, owner, name, value)
        self.whole(value)


def guards_for(function: Any) -> tuple[tuple[Guard, ...], bool]:
    """The guards, and whether they cover everything. If not, they only say when to look again."""
    watcher, is_covered = _Watcher(), False
    with suppress(_Unwatchable, RecursionError):
        watcher.whole(function)
        is_covered = True
    return tuple(watcher.guards.values()), is_covered

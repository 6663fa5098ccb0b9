"""A function under test, and how an op's arguments reach it."""

import warnings
from collections.abc import Callable
from functools import cache, partial
from inspect import Parameter
from typing import Any

import numpy as np

from ndforge import backends, functions
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.op import REQUIRED, Op
from ndforge.testing.frameworks import framework_called

_OUR_NAMES = {"dim": "axis", "dims": "axis", "keepdim": "keepdims"}


class Implementation:
    def __init__(self, op: Op, function: Callable[..., Any], framework: str = "numpy") -> None:
        if not callable(function):
            raise TypeError(f"{op.name}: got {function!r} to check; expected a function")
        self.op, self.function, self.framework = op, function, framework_called(framework)()
        self.may_return_views = True
        try:
            theirs = list(self.framework.signature(function).parameters.values())
        except ValueError:  # a compiled function that does not say what it takes
            theirs = [Parameter("inputs", Parameter.VAR_POSITIONAL)]
        self._positional, self._keywords = _match(op, theirs)
        self.taken = frozenset((*self._positional, *self._keywords)) - {"out"}
        out = next((p for p in theirs if p.name == "out"), None)
        self.takes_out = out is not None and self.framework.takes_out
        self.needs_out = out is not None and out.default is REQUIRED

    @classmethod
    @cache
    def of_backend(cls, op: Op, backend: str) -> "Implementation":
        """Raises `NotImplementedError` if the backend lacks the op."""
        made = cls(op, partial(functions.function(op.name), backend=backend))
        made.may_return_views = False
        if backend == "cuda":
            from ndforge.cuda.driver import bindings

            bindings()  # so that a missing GPU is one error, and not a failure of every op
        elif backend not in backends.BACKENDS:
            made.taken = backends.registered_function(backend, op.name)[1] or made.taken
        return made

    def __call__(self, arguments: Arguments, out: Any = None) -> Any:
        """Its own defaults may not be the op's, so it gets every argument that it takes."""
        given = {name: p.default for name, p in self.op.parameters.items()} | arguments
        if given.get("dtype") is not None:
            given["dtype"] = self.framework.dtype(given["dtype"])
        given["out"] = out
        keywords = {
            theirs: given[ours]
            for ours, theirs in self._keywords.items()
            if ours != "out" or out is not None
        }
        # The values are meant to overflow.
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            return self.function(*(given[name] for name in self._positional), **keywords)


def _match(op: Op, theirs: list[Parameter]) -> tuple[list[str], dict[str, str]]:
    """The op's parameters to pass by position, and the function's names for the others.

    A parameter is matched by its name, or else by its place if one side cannot do without it.
    """
    ours = [*op.parameters, "out"]
    by_name = {p.name: p.name if p.name in ours else _OUR_NAMES.get(p.name) for p in theirs}
    required = [name for name in op.parameters if op.parameters[name].default is REQUIRED]
    positional: list[str] = []
    keywords: dict[str, str] = {}
    for place, parameter in enumerate(theirs):
        unmatched = [name for name in op.parameters if name not in (*positional, *keywords)]
        name = by_name[parameter.name]
        if parameter.kind is Parameter.VAR_POSITIONAL:
            positional += [n for n in unmatched if n in required and n not in by_name.values()]
            continue
        if parameter.kind is Parameter.VAR_KEYWORD:
            keywords |= {name: name for name in unmatched}
            continue
        is_in_line = parameter.kind is not Parameter.KEYWORD_ONLY and place == len(positional)
        if name not in ours:
            name = next((name for name in unmatched if name not in by_name.values()), None)
            is_needed = parameter.default is REQUIRED or name in required
            if parameter.kind is Parameter.KEYWORD_ONLY or not is_needed:
                name = None
        if name is None:
            if parameter.default is REQUIRED:
                raise TypeError(
                    f"{op.name}: the function needs an argument {parameter.name!r};"
                    f" expected only ({', '.join(ours)})"
                )
        elif is_in_line and (name in op.tensors or parameter.kind is Parameter.POSITIONAL_ONLY):
            positional.append(name)
        else:
            keywords[name] = parameter.name
    return positional, keywords

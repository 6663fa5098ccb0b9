"""Finds ops by name, loading only the files that define them."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import Any, TypeAlias

from ndforge.generated.index import ALIASES, DEFINITIONS
from ndforge.reference.core.errors import suggestion
from ndforge.reference.core.op import Op


def python_name(name: str) -> str | None:
    """The function's name, given that, libnd4j's name or one of its synonyms."""
    return name if name in DEFINITIONS else ALIASES.get(name)


class UserOp(str):
    """The name of a fused function. No index lists it, so it leads to the op by itself."""

    op: Op
    function: Any


OpName: TypeAlias = str | Callable[..., Any]
"""An op's name, or a fused function."""


def find(op: OpName) -> Op:
    if type(op) is str:
        return _indexed(op)
    name = getattr(op, "op_name", op)
    if not isinstance(name, str):
        raise TypeError(f"an op is given by its name; got {name!r}")
    return name.op if isinstance(name, UserOp) else _indexed(name)


@cache
def _indexed(name: str) -> Op:
    function = python_name(name)
    if function is None:
        raise ValueError(f"there is no op {name!r}{suggestion(name, [*ALIASES, *DEFINITIONS])}")
    op: Op = getattr(import_module(f"ndforge.reference.{DEFINITIONS[function]}"), function)
    return op


def all_ops() -> list[Op]:
    return [find(name) for name in DEFINITIONS]


def select(names: Sequence[str]) -> list[Op]:
    """The ops with these names or in these families. No name, or "all", is every op."""
    chosen: list[str] = []
    for name in names or ["all"]:
        family = [op for op, module in DEFINITIONS.items() if name in ("all", module.split(".")[0])]
        chosen += family if family and name not in DEFINITIONS else [find(name).name]
    return list(map(find, dict.fromkeys(chosen)))

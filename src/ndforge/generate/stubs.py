"""The type stubs of the named functions."""

import textwrap

from ndforge.generate.index import defined_ops
from ndforge.reference.core.op import REQUIRED, Op, Parameter

_HEADER = '''"""The named functions' types. Written by `ndforge generate`; do not edit."""

from collections.abc import Sequence
from math import inf
from typing import Any, Literal, TypeAlias

from numpy.typing import ArrayLike, DTypeLike, NDArray

Array: TypeAlias = NDArray[Any]
Backend: TypeAlias = str | None
'''


def _declaration(parameter: Parameter) -> str:
    default = "" if parameter.default is REQUIRED else f" = {parameter.default!r}"
    return f"{parameter.name}: {parameter.kind.hint}{' | None' * parameter.is_optional}{default}"


def _out_and_result(op: Op) -> tuple[str, str]:
    if op.keeps_tuple:
        return "Sequence[Array]", "tuple[Array, ...]"
    # A union as the result would make every caller narrow it.
    return ("Array", "Array") if len(op.outputs) == 1 else ("Array | Sequence[Array]", "Any")


def _stub(op: Op) -> str:
    out, result = _out_and_result(op)
    leading = [_declaration(p) for p in op.parameters.values() if not p.is_keyword_only]
    keywords = [_declaration(p) for p in op.parameters.values() if p.is_keyword_only]
    parameters = [*leading, f"out: {out} | None = None", "backend: Backend = None"]
    parameters += ["*", *keywords] if keywords else []
    doc = textwrap.indent(f'r"""{op.doc}\n"""', "    ")
    return f"\ndef {op.name}({', '.join(parameters)}) -> {result}:\n{doc}\n"


def stubs_source() -> str:
    return _HEADER + "".join(map(_stub, defined_ops().values()))

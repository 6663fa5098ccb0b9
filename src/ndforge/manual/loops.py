"""The source of an op's reference loops, with everything of its family that they call."""

import ast
import inspect
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import NamedTuple

from ndforge.reference.core.op import Op

_REFERENCE, _CORE = "ndforge.reference.", "ndforge.reference.core."


class Loops(NamedTuple):
    source: str
    vocabulary: dict[str, str]
    """The functions of reference/core that the source calls, and what each does."""


class _Module(NamedTuple):
    lines: list[str]
    defined: dict[str, ast.stmt]
    imported: dict[str, tuple[str, str]]


@cache
def _module(name: str) -> _Module:
    source = inspect.getsource(import_module(name))
    module = _Module(source.splitlines(), {}, {})
    for node in ast.parse(source).body:
        match node:
            case (
                ast.FunctionDef(name=defined)
                | ast.ClassDef(name=defined)
                | ast.Assign(targets=[ast.Name(id=defined)])
                | ast.AnnAssign(target=ast.Name(id=defined))
            ):
                module.defined[defined] = node
            case ast.ImportFrom(module=str(origin)) if origin.startswith(_REFERENCE):
                module.imported.update({a.asname or a.name: (origin, a.name) for a in node.names})
    return module


def loops_of(op: Op) -> Loops:
    pieces, vocabulary = [], {}
    wanted = [(op.loops.__module__, op.name)]
    for module_name, name in wanted:  # grows as it goes
        module, thing = _module(module_name), getattr(import_module(module_name), name)
        if module_name.startswith(_CORE) or inspect.ismodule(thing):
            if inspect.isfunction(thing) and thing.__doc__:
                vocabulary[name] = thing.__doc__.partition("\n")[0]
            continue
        if name in module.imported:
            wanted.append(module.imported[name])
            continue
        node = module.defined[name]
        pieces.append(_source(module.lines, node, is_op=isinstance(thing, Op)))
        for used in _names_used(node):
            place = (module_name, used) if used in module.defined else module.imported.get(used)
            if place and place not in wanted:
                wanted.append(place)
    return Loops("\n\n\n".join(pieces), vocabulary)


def _source(lines: list[str], node: ast.stmt, is_op: bool) -> str:
    """An op comes without its decorator and its docstring, which the page shows in other ways."""
    if is_op and isinstance(node, ast.FunctionDef):
        doc = node.body[0]
        return "\n".join(
            lines[node.lineno - 1 : doc.lineno - 1] + lines[doc.end_lineno : node.end_lineno]
        )
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    return "\n".join(lines[first - 1 : node.end_lineno])


def _names_used(definition: ast.AST) -> list[str]:
    names = list(_running_names(definition))
    local = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    local |= {node.arg for node in ast.walk(definition) if isinstance(node, ast.arg)}
    return [name.id for name in names if name.id not in local]


def _running_names(node: ast.AST) -> Iterator[ast.Name]:
    """The names in code that runs, which leaves out annotations and an op's rule and draw."""
    if isinstance(node, ast.Name):
        yield node
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns", "decorator_list"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from _running_names(child)

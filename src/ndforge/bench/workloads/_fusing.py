"""One expression, written with `np` and `special`, as each library that can fuse it takes it."""

import ast
import inspect
import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from importlib import import_module
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from ndforge.bench.lazy import jnp, nf, numba, numexpr, special, torch
from ndforge.bench.workload import Form, Forms
from ndforge.reference.core.operand import Array

Function = Callable[..., Any]

_MOST_COMPARED = 1 << 21
_NOT_IN_NUMEXPR = ("sum", "mean", "max", "std", "erf")


def _rebound(function: Function, **names: Any) -> Function:
    return FunctionType(function.__code__, function.__globals__ | names)


def _module(**members: Any) -> ModuleType:
    vars(module := ModuleType("stand_in")).update(members)
    return module


def _for_ndforge(function: Function) -> Any:
    uses_scipy = "special" in function.__code__.co_names
    return nf.fuse(_rebound(function, special=uses_scipy and import_module("scipy.special")))


def _for_torch(function: Function) -> Function:
    names = {name: getattr(torch, name, None) for name in function.__code__.co_names}
    names |= {"max": torch.amax, "std": partial(torch.std, correction=0)}
    return _rebound(function, np=_module(**names), special=torch.special)


def _for_jax(function: Function) -> Function:
    return _rebound(function, np=jnp, special=import_module("jax.scipy.special"))


def _definition(function: Function) -> ast.FunctionDef:
    (definition,) = ast.parse(inspect.getsource(function)).body
    assert isinstance(definition, ast.FunctionDef)
    return definition


def _results(definition: ast.FunctionDef) -> list[ast.expr]:
    last = definition.body[-1]
    assert isinstance(last, ast.Return)
    assert last.value
    return last.value.elts if isinstance(last.value, ast.Tuple) else [last.value]


class _Numexpr(ast.NodeTransformer):
    """Compiled ahead, with constants in the arrays' dtype. NumPy does what numexpr cannot."""

    def __init__(self, function: Function, dtype: Any) -> None:
        self.dtype = dtype
        self.lines: list[str] = []
        self.names: dict[str, Any] = {"np": np, "special": special}
        self.terms: dict[str, ast.AST] = {}
        definition = _definition(function)
        for line in definition.body[:-1]:
            assert isinstance(line, ast.Assign)
            self.terms[ast.unparse(line.targets[0])] = self.visit(line.value)
        results = [self._evaluated(self.visit(z)) for z in _results(definition)]
        head = f"def evaluate({', '.join(x.arg for x in definition.args.args)}):"
        exec("\n ".join([head, *self.lines, f"return {', '.join(results)}"]), self.names)

    def _named(self, value: Any) -> str:
        self.names[name := f"n{len(self.names)}"] = value
        return name

    def _assigned(self, text: str) -> str:
        self.lines.append(f"t{len(self.lines)} = {text}")
        return f"t{len(self.lines) - 1}"

    def _evaluated(self, node: ast.AST) -> str:
        if isinstance(node, ast.Name):
            return node.id
        called = [x.func for x in ast.walk(node) if isinstance(x, ast.Call)]
        names = sorted({x.id for x in ast.walk(node) if type(x) is ast.Name and x not in called})
        kind = float if self.dtype == np.float32 else np.float64  # its name for float32
        program = numexpr.NumExpr(ast.unparse(node), [(name, kind) for name in names])
        return self._assigned(f"{self._named(program)}({', '.join(names)}, ex_uses_vml=False)")

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return self.terms.get(node.id, node)

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        is_float = type(node.value) is float
        return ast.Name(self._named(np.array(node.value, self.dtype))) if is_float else node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        assert isinstance(node.func, ast.Attribute)
        if node.func.attr not in _NOT_IN_NUMEXPR:
            return ast.Call(ast.Name(node.func.attr), list(map(self.visit, node.args)), [])
        node.args = [ast.Name(self._evaluated(self.visit(node.args[0])))]
        return ast.Name(self._assigned(ast.unparse(node)))


class _Scalars(ast.NodeTransformer):
    """An elementwise function on one element, with no float32 widened by a constant."""

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return ast.Call(ast.Name("real"), [node], []) if type(node.value) is float else node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        return ast.IfExp(*node.args[:3]) if ast.unparse(node.func) == "np.where" else node


@cache
def _for_numba(function: Function, loops: Function | None, dtype: Any, parallel: bool) -> Any:
    """`loops` is for an expression with a reduction. A map gets the one obvious loop."""
    names = {"np": np, "special": math, "real": dtype.type, "prange": numba.prange}
    compiled = numba.njit(fastmath=True, error_model="numpy", parallel=parallel)
    if loops:
        return compiled(_rebound(loops, **names))
    definition = _Scalars().visit(_definition(function))
    inputs = [x.arg for x in definition.args.args]
    outputs = [f"z{k}" for k in range(len(_results(definition)))]
    lines = [
        f"def loop({', '.join(f'{x}_all' for x in inputs)}):",
        *(f" {z} = np.empty_like({inputs[0]}_all)" for z in outputs),
        " for i in prange(len(z0)):",
        *(f"  {x} = {x}_all[i]" for x in inputs),
        *(f"  {ast.unparse(ast.fix_missing_locations(line))}" for line in definition.body[:-1]),
        *(f"  z{k}[i] = {ast.unparse(z)}" for k, z in enumerate(_results(definition))),
        f" return {', '.join(outputs)}",
    ]
    exec("\n".join(lines), names)
    return compiled(names["loop"])


def _sampled(*results: Array) -> Sequence[Array]:
    """Comparing every element of the largest results would take longer than timing them."""
    return [z.ravel()[::61] if z.size > _MOST_COMPARED else z for z in results]


def forms_of(function: Function, loops: Function | None, is_large: bool) -> Forms:
    def form(make: Callable[[Any], Function]) -> Form:
        return Form(make, after=_sampled, is_factory=True)

    return {
        "ndforge": form(lambda _: _for_ndforge(function)),
        "numpy": form(lambda _: function),
        "torch": form(lambda _: _for_torch(function)),
        "jax": form(lambda _: _for_jax(function)),
        "numexpr": form(lambda x: _Numexpr(function, x.dtype).names["evaluate"]),
        "numba": [
            form(lambda x, parallel=parallel: _for_numba(function, loops, x.dtype, parallel))  # type: ignore[misc]
            for parallel in [True, False][: 2 - is_large]
        ],
        "torch.compile": form(lambda _: _for_torch(function)),
    }

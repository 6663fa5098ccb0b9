"""Runs the examples of an op's docstring, and explains one element of a result."""

import ast
import doctest
import io
from contextlib import redirect_stdout
from itertools import islice
from typing import Any

import numpy as np

import ndforge
from ndforge.backends import use_backend
from ndforge.reference.core import evaluate
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import Op
from ndforge.study import explain_call

_CANDIDATES = 12


def worked_example(op: Op, examples: str) -> str:
    """A session at the prompt. It runs on the reference backend, so it needs no compiler."""
    scope: dict[str, Any] = {"nf": ndforge, "np": np}
    session, explained = [], ""
    with use_backend("reference"):
        for example in doctest.DocTestParser().get_examples(examples):
            if not explained and not example.exc_msg:
                request = _explanation_request(op, example.source, scope)
                explained = request and _entered(request, scope)
            session.append(_entered(example.source, scope))
    return "".join([*session, explained]).rstrip()


def _entered(source: str, scope: dict[str, Any]) -> str:
    shown = io.StringIO()
    with redirect_stdout(shown):
        print(">>>", source.rstrip().replace("\n", "\n... "))
        try:
            exec(compile(source, "<example>", "single"), scope)
        except INPUT_ERRORS as error:
            print(f"Traceback (most recent call last):\n{type(error).__name__}: {error}")
    return shown.getvalue()


def _explanation_request(op: Op, source: str, scope: dict[str, Any]) -> str:
    """If `source` calls the op, a call of `nf.explain` for the element with the most inputs."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == f"nf.{op.name}":
            break
    else:
        return ""
    written = ", ".join(
        ast.get_source_segment(source, x) or "" for x in (*node.args, *node.keywords)
    )
    call = op.resolve(op.name_arguments(*eval(f"(lambda *a, **k: (a, k))({written})", scope)))
    candidates = list(islice(indices(evaluate.values(call)[0].shape), _CANDIDATES))
    if not candidates:
        return ""
    at = max(reversed(candidates), key=lambda at: len(explain_call(call, at).inputs))
    place = f", at={at[0] if len(at) == 1 else at}" if at else ""
    return f'nf.explain("{op.name}", {written}{place})\n'

"""The named functions."""

from functools import cache
from typing import Any

from ndforge.outputs import checked_out
from ndforge.reference.core import evaluate
from ndforge.registry import find


@cache
def function(name: str) -> Any:
    op = find(name)
    positional = [p.name for p in op.parameters.values() if not p.is_keyword_only]

    def run(*args: Any, out: Any = None, backend: Any = None, **kwargs: Any) -> Any:
        call = op.resolve(dict(zip(positional, args, strict=False)) | kwargs)
        results = evaluate.values(call)
        if out is not None:
            arrays = checked_out(
                name,
                out,
                [
                    (r.shape, s[1])
                    for r, s in zip(results, filter(None, call.outcome.outputs), strict=True)
                ],
            )
            for array, result in zip(arrays, results, strict=True):
                array[...] = result
            results = arrays
        return tuple(results) if op.returns_tuple else results[0]

    return run

"""Folds: how the scan and scatter families combine elements, one after another."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.values import Level, Value, is_finite, where
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64, INT32, DType


class Fold(NamedTuple):
    combine: Callable[[Value, Value], Value]
    """Takes the earlier elements' result first. Associative, rounding aside."""
    identity: float | None
    """None, in a scatter, also frees `combine` from being associative."""
    dtype: DType
    """What it accumulates in."""
    settle: Callable[[Value, Value], tuple[Value, Value]] | None = None
    """`combine`, and what its rounding lost. With it, errors do not build up."""
    in_order: bool = False
    """Whether a scan must take one element at a time, since a regrouped part could overflow."""


def plus(a: Value, b: Value) -> Value:
    return a + b


def plus_and_error(a: Value, b: Value) -> tuple[Value, Value]:
    """Knuth's two-sum."""
    total = a + b
    from_b = total - a
    error = (a - (total - from_b)) + (b - from_b)
    return total, where(is_finite(error), error, 0)


@cache
def summing(dtype: DType) -> Fold:
    """A sum that does not drift, however long it is."""
    if dtype is FLOAT32:
        return Fold(plus, 0, FLOAT64)
    if dtype.is_float:
        return Fold(plus, 0, dtype.working, plus_and_error)
    return Fold(plus, 0, INT32 if dtype.is_integer and dtype.size < 4 else dtype)


def times(a: Value, b: Value) -> Value:
    return a * b


@cache
def multiplying(dtype: DType) -> Fold:
    return Fold(times, 1, summing(dtype).dtype, in_order=dtype.is_float)


def element(dtype: DType) -> Value:
    """A traced input."""
    return Value("input", dtype.working, level=Level.ELEMENT)


def fold_context(fold: Fold, source: DType, target: DType) -> dict[str, Any]:
    """What fold.c.j2 needs, to fold elements of `source` into results of `target`."""
    from ndforge.codegen.source.emit import inline_function, literal, widest

    x, a, b = element(source), element(fold.dtype), element(fold.dtype)
    pair = [(a, "a"), (b, "b")]
    functions = {
        "enter": ([(x, "x")], [(cast(x, fold.dtype), "z")]),
        "leave": ([(a, "a")], [(cast(a, target), "z")]),
        "combine": (pair, [(fold.combine(a, b), "z")]),
    }
    if fold.settle:
        functions["settle"] = pair, list(zip(fold.settle(a, b), ("z", "lost"), strict=True))
    return {
        "fold": fold,
        "source": source,
        "target": target,
        "widest": max(4, widest(z for _, outputs in functions.values() for z, _ in outputs)),
        "identity": literal(fold.identity or 0, fold.dtype),
        "bodies": [inline_function(f"{name}_body", *ends, 1) for name, ends in functions.items()],
    }

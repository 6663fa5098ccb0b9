"""A fused function's calls on a GPU. They have the same traces and recipes as on the CPU."""

from dataclasses import replace
from typing import Any

import numpy as np

from ndforge.codegen.fusion.partition import recipe_for
from ndforge.codegen.plan.recipe import Recipe
from ndforge.cuda.borrowing import READERS
from ndforge.cuda.calls import Caller
from ndforge.fusion.stepwise import run_unfused
from ndforge.fusion.trace import Trace
from ndforge.fusion.tracer import Blank
from ndforge.reference.core.op import Call
from ndforge.reference.core.operand import Array


class _ToUpload:
    """A captured array. As a NumPy array it would be refused, for being on the wrong device."""

    def __init__(self, array: Array) -> None:
        self._array = array

    def __array__(self, dtype: Any = None, copy: Any = None) -> Array:
        return self._array


def with_stand_ins(value: Any, originals: dict[int, Any]) -> Any:
    """An argument with host arrays for its device arrays, which `originals` gets by their ids."""
    if type(value) in (list, tuple):
        return type(value)(with_stand_ins(member, originals) for member in value)
    if array := READERS[type(value)](value):
        stand_in = Blank(array.shape, array.layout.dtype).stand_in()
        originals[id(stand_in)] = value
        return stand_in
    return value


def _resolve(traced: Trace, data: list[Any]) -> tuple[Recipe, Call]:
    count = len(traced.labels)
    hidden = [np.asarray(x) if type(x) is _ToUpload else x for x in data[count:]]
    traced = replace(traced, given=tuple(data[:count]), captured=hidden)
    call = traced.call()
    call.op.check = lambda: run_unfused(traced, "c") and None  # type: ignore[assignment]
    return recipe_for(traced.graph), call


class DeviceCalls:
    def __init__(self, name: str) -> None:
        self._caller = Caller(name, _resolve)

    def __call__(self, traced: Trace, given: list[Any], hidden: Any, out: Any) -> Any:
        data = [*given, *(_ToUpload(x) if type(x) is np.ndarray else x for x in hidden)]
        results: Any = self._caller(traced.serial, traced, data, out, True)
        return results[0] if traced.packing is None else traced.packing(results)

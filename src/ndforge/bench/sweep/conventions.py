"""Finds the call to `execute` that stands for a named call, by trying the op's convention."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, product
from typing import Any

import numpy as np

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.op import Call, Op, data_of

LISTS = ("inputs", "t_args", "i_args", "b_args", "d_args")
_TRIES = 300
_WINDOW = {"k": "kernel_size", "s": "stride", "p": "padding", "d": "dilation"}


def _window_values(name: str, call: Call) -> list[Any]:
    """For a name such as sH, which is the stride's last but one."""
    given = call.arguments.get(_WINDOW[name[0]])
    if given is None and name[0] == "k" and "w" in call.arguments:
        return list(dict.fromkeys(call.arguments["w"].shape[::-1]))
    if not isinstance(given, tuple) or not given:
        return [int(name[0] != "p")]
    return [int(np.ravel(given[max("DHW".index(name[1]) - 3, -len(given))])[0])]


def _unlisted(call: Call, names: Iterable[str]) -> list[Any]:
    """The values of those among `names` that the convention does not place itself."""
    listed = re.findall(r"\w+", " ".join(getattr(call.op.libnd4j, label) for label in LISTS))
    values = [data_of(call.arguments[name]) for name in names if name not in listed]
    lists = [value if isinstance(value, list) else [value] for value in values]
    return [value for value in chain(*lists) if value is not None]


def _fillings(slot: str, label: str, call: Call) -> list[list[Any]]:
    """What one name in a list of the convention might stand for."""
    name, takes_rest = slot.rstrip("?*"), slot.endswith("*")
    if name not in call.arguments:
        if label == "inputs":
            return [_unlisted(call, call.op.tensors)] if takes_rest else []
        if re.fullmatch("[kspd][DHW]", name):
            return [[value] for value in _window_values(name, call)]
        if not takes_rest:
            return [[0], [1]]
        rest = _unlisted(call, [key for key in call.arguments if key not in call.op.data])
        numbers = [n for x in rest for n in (x if type(x) is tuple else [x]) if type(n) is int]
        return [numbers, [0, 0], [0, 1], [1, 0], [1, 1]]
    value = data_of(call.arguments[name])
    if value is None:
        one = np.ones((), call.outcome.dtype.numpy)  # as weights, the same as none
        return [] if slot != name else [[one if label == "inputs" else 0]]
    if isinstance(value, str):
        return [[code] for code in range(4)]
    if isinstance(value, DType):
        return [[value.numpy if label == "d_args" else value.code]]
    if label == "inputs":
        dtype = call.dtype_of(name).numpy if np.isscalar(value) and name in call.op.data else None
        return [[np.asarray(x, dtype) for x in (value if takes_rest else [value])]]
    items = np.ravel(value).tolist() if np.size(value) <= 32 else []
    return [items if takes_rest else items[:1]]


def _lists(label: str, call: Call) -> list[list[Any]]:
    """The values that one list might have, shortest first."""
    slots = getattr(call.op.libnd4j, label).split()
    fillings = [_fillings(slot, label, call) for slot in slots]
    required = sum(slot[-1] not in "?*" for slot in slots)
    kind: Any = {"t_args": float, "i_args": int, "b_args": bool}.get(label, lambda item: item)
    return [
        list(map(kind, chain(*parts)))
        for length in range(required, len(slots) + 1)
        for parts in islice(product(*fillings[:length]), _TRIES)
    ]


def _mismatches(call: Call, other: Call) -> int:
    def is_same(a: Any, b: Any) -> bool:
        if isinstance(a, list) or isinstance(b, list):
            return type(a) is type(b) and len(a) == len(b) and all(map(is_same, a, b))
        return a is b or (np.size(a) <= 32 and np.array_equal(a, b))

    return sum(
        not is_same(data_of(value), data_of(other.arguments[name]))
        for name, value in call.arguments.items()
        if name != "dtype"  # libnd4j's rule sets it, and the outputs show whether that matters
    )


def candidates(op: Op, arguments: Arguments) -> Iterator[Arguments]:
    """`execute`'s lists for the calls most like this one. Only running them can tell for sure."""
    call = op.resolve(arguments)
    near: list[tuple[int, Arguments]] = []
    try:
        choices = [_lists(label, call) for label in LISTS]
    except (*INPUT_ERRORS, OverflowError):
        return
    for lists in islice(product(*choices), _TRIES):
        try:
            bound = op.libnd4j.bind(*lists)
            bound.pop("placeholder", None)
            other = op.resolve(bound)
        except INPUT_ERRORS:
            continue
        if other.outcome.outputs == call.outcome.outputs:
            given = {label: each for label, each in zip(LISTS, lists, strict=True) if each}
            near.append((_mismatches(call, other), {"inputs": []} | given))
            if not near[-1][0]:
                break
    yield from (given for _, given in sorted(near, key=lambda pair: pair[0])[:2])

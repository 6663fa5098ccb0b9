"""The parts of a failure's report."""

from typing import Any

import numpy as np

from ndforge.reference.core.layout import Layout
from ndforge.reference.core.op import Call
from ndforge.reference.core.operand import Array
from ndforge.reference.core.tensor import Index
from ndforge.study import explain_call
from ndforge.study.formula import abbreviated, element_name
from ndforge.testing.case import Case

_MOST_SHOWN = 8


def feeding_inputs(call: Call, output: int, at: Index) -> str:
    """The input elements that one element of a result is made from."""
    texts = []
    for name, index, value in explain_call(call, at, output).inputs:
        texts.append(f"{element_name(name, index)} = {_shortest(value)}")
    return f"fed by: {', '.join(abbreviated(texts, _MOST_SHOWN)) or 'no input element'}"


def _shortest(value: Any) -> str:
    """A float32 prints with fewer digits as what it is."""
    with np.errstate(over="ignore"):
        is_narrow = type(value) is float and float(np.float32(value)) == value
    return str(np.float32(value) if is_narrow else value)


def describe_arguments(case: Case) -> list[str]:
    """A line for each array, and one for the other arguments."""
    lines = [_describe_array(label, x, case.layout(label)) for label, x in case.arrays.items()]
    for label, (shape, dtype) in case.results.items():
        if (layout := case.layout(label)) != Layout():
            out = np.zeros([max(size, 1) for size in shape], dtype.numpy)
            lines.append(f"{label}: {', '.join(_peculiarities(out, layout))}")
    others: dict[str, Any] = {
        name: given
        for name, given in case.arguments.items()
        if not isinstance(given, np.ndarray | list)
    }
    return lines + [", ".join(f"{name}={given!r}" for name, given in others.items())] * bool(others)


def narrowing_hints(case: Case) -> list[str]:
    """The option that would rule the case out, if it is of a sort that kernels often decline."""
    arrays = case.arrays.values()
    options = {
        "empty=False": not all(x.size for x in arrays),
        "contiguous=True": bool(case.layouts),
        "finite=True": not all(np.isfinite(x).all() for x in arrays),
    }
    return [f"not meant for such input? Pass {name}" for name, holds in options.items() if holds]


def _describe_array(label: str, array: Array, layout: Layout) -> str:
    flat = array.ravel()
    ends = (flat[: _MOST_SHOWN // 2], ["..."], flat[-_MOST_SHOWN // 2 :])
    shown = flat if flat.size <= _MOST_SHOWN else [x for part in ends for x in part]
    facts = ", ".join([f"{array.dtype} {array.shape}", *_peculiarities(array, layout)])
    return f"{label}: {facts}: {' '.join(map(str, shown)) or 'no elements'}"


def _peculiarities(array: Array, layout: Layout) -> list[str]:
    facts = {
        f"strides {layout.place(array)[0].strides}": layout.order or layout.steps,
        "byte-swapped": layout.swapped,
        "unaligned": layout.unaligned,
        "read-only": layout.read_only,
    }
    return [fact for fact, holds in facts.items() if holds]

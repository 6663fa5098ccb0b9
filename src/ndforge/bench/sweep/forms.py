"""Writes each library's call as a user would, so that nothing else is timed."""

import operator
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from typing import Any

import numpy as np

from ndforge.bench.lazy import nf
from ndforge.bench.libraries import LIBRARIES, Call
from ndforge.bench.sweep.autograd import Backward
from ndforge.bench.sweep.conventions import candidates
from ndforge.bench.sweep.drawing import changed, equivalents, inputs_of
from ndforge.bench.sweep.layouts import each_array
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.op import Op
from ndforge.reference.core.operand import Array

_COPIES = {  # in the view's own order, and in C order
    "numpy": ("{}.copy('K')", "{}.copy()"),
    "torch": ("{}.clone()", "{}.clone(memory_format=torch.contiguous_format)"),
    "tensorflow": ("tf.raw_ops.DeepCopy(x={})",) * 2,
}


def listed(returned: Any) -> list[Any]:
    return list(returned) if isinstance(returned, tuple | list) else [returned]


def _call(source: str, names: dict[str, Any]) -> Call:
    # A formula that rebinds an argument with := needs it as a local variable.
    rebound = ", ".join(f"{n}={n}" for n in names.keys() & re.findall(r"(\w+) :=", source))
    return Call(eval(f"lambda {rebound}: ({source})", names.copy()), ())


@cache
def route_of(op: Op) -> str | None:
    """The name of NDArray's operator or method for this op."""
    methods = vars(nf.NDArray).values()
    names = [method.__name__ for method in methods if getattr(method, "op", None) == op.name]
    return next((name for name in names if hasattr(np.ndarray, name)), None)


def named(op: Op, arguments: Arguments) -> Call:
    given = changed(op, arguments)
    words = [
        name if op.positional[: k + 1] == tuple(given[: k + 1]) else f"{name}={name}"
        for k, name in enumerate(given)
    ]
    return _call(f"nf.{op.name}({', '.join(words)})", arguments | {"nf": nf})


def _through_execute(op: Op, arguments: Arguments) -> Iterator[Call]:
    """The lists are made within the call, since a peer is given their items and no list."""
    for lists in candidates(op, arguments):
        words, names = [repr(op.libnd4j.name)], {"nf": nf}
        for label, items in lists.items():
            own = {f"{label}{k}": item for k, item in enumerate(items)}
            words.append(f"{label}=" * (label != "inputs") + f"[{', '.join(own)}]")
            names |= own
        yield _call(f"nf.execute({', '.join(words)})", names)


def _through_ndarray(op: Op, arguments: Arguments) -> Iterator[Call]:
    method, given = route_of(op) or "", changed(op, arguments)
    names = {k: each_array(lambda x: x.view(nf.NDArray), arguments[k]) for k in op.tensors}
    if not method.startswith("__"):
        keywords = ", ".join(f"{name}={name}" for name in given if name != "x")
        yield _call(f"x.{method}({keywords})", arguments | names)
    elif set(given) <= set(op.tensors):
        yield _call(f"f_({', '.join(given)})", names | {"f_": getattr(operator, method)})


def _is_same(a: Array, b: Array) -> bool:
    return a.dtype == b.dtype and (np.array_equal(a, b) or np.array_equal(a, b, equal_nan=True))


def ours(op: Op, arguments: Arguments, interface: str) -> Call | None:
    """None unless the interface has a call that gives just what the named function does."""
    plain = named(op, arguments)
    if interface == "function":
        return plain
    expected = listed(plain.function())
    for call in (_through_execute if interface == "execute" else _through_ndarray)(op, arguments):
        with suppress(*INPUT_ERRORS):
            # libnd4j may order the outputs in another way.
            results = list(map(np.asarray, listed(call.function())))
            if all(any(map(partial(_is_same, z), results)) for z in expected):
                return call
    return None


def _is_broadcast(z: Array) -> bool:
    return z.size > 0 and any(
        n > 1 and not step for n, step in zip(z.shape, z.strides, strict=True)
    )


class Theirs:
    """A peer's call. One without strided tensors makes its dense ones within it."""

    def __init__(self, name: str, op: Op, arguments: Arguments) -> None:
        self.library, stated = LIBRARIES[name], equivalents(op)[name]
        self.source, self.names = stated.call, stated.modules | arguments
        self.tensors: list[Any] = []
        is_dense = all(x.flags.c_contiguous for x in inputs_of(op, arguments))
        if is_dense or self.library.has_strides:
            for key in op.tensors:
                self.names[key] = each_array(self.library.shared, arguments[key])
                self.tensors += [x for x in listed(self.names[key]) if hasattr(x, "shape")]
        else:
            self.names["dense_"] = partial(each_array, self.library.shared)
            made = ", ".join(f"dense_({key})" for key in op.tensors)
            self.source = f"(lambda {', '.join(op.tensors)}: ({self.source}))({made})"
        if isinstance(stated, Backward):
            self.source = stated.after_forward(self.names)
        self.call = _call(self.source, self.names)

    def copy_views(self, returned: Any, in_c_order: bool = True) -> bool:
        """If it returned a view of an input, or a broadcast, add a copy to the call, and say so."""
        results, inputs = (
            list(map(self.library.array, x)) for x in (listed(returned), self.tensors)
        )
        is_shared = any(np.may_share_memory(z, x) for z in results for x in inputs)
        if not is_shared and not any(map(_is_broadcast, results)):
            return False
        copy, source = _COPIES[self.library.name][in_c_order].format, f"({self.source})"
        is_list = isinstance(returned, tuple | list)
        source = f"[{copy('z_')} for z_ in {source}]" if is_list else copy(source)
        self.call = _call(source, self.names)
        return True

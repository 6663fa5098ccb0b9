"""Keeping the elements that pass a test."""

import math
import operator
from collections.abc import Callable
from typing import Literal, TypeAlias, get_args

import numpy as np

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import BOOL, INT64, NUMBERS, UINT8
from ndforge.reference.core.indexing import broadcast
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import read_int
from ndforge.reference.core.rules import FROM_DATA, Outcome, require_broadcast, result_type
from ndforge.reference.core.scalar import plain
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.index._libnd4j import in_dtype_of

CLOSE = 1e-5

Mode: TypeAlias = Literal[  # in the order of libnd4j's codes
    "close", "not_close", "<", ">", "<=", ">=", "abs<", "abs>",
    "inf", "nan", "==", "!=", "abs>=", "abs<=", "finite", "not_finite",
]  # fmt: skip

ORDERS: dict[str, Callable[[Number, Number], Number]] = {
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
TESTS: dict[str, Callable[[Number, Number], Number]] = ORDERS | {
    "abs<": lambda x, compare: abs(x) < compare,
    "abs>": lambda x, compare: abs(x) > compare,
    "abs<=": lambda x, compare: abs(x) <= compare,
    "abs>=": lambda x, compare: abs(x) >= compare,
    "close": lambda x, compare: x == compare or abs(x - compare) <= CLOSE,
    "not_close": lambda x, compare: not TESTS["close"](x, compare),
    "inf": lambda x, _: abs(x) == math.inf,
    "nan": lambda x, _: x != x,
    "finite": lambda x, _: abs(x) < math.inf,
    "not_finite": lambda x, _: not abs(x) < math.inf,
}


def passers(x: Operand, compare: Operand) -> Outcome:
    require_broadcast("compare", compare, x.shape)
    common = result_type(x, compare)
    outputs = [((FROM_DATA,), x.dtype), ((), INT64)]
    return Outcome(outputs, UINT8 if common is BOOL else common, dtypes={"x": x.dtype})


def values_and_test(draw: Draw) -> Arguments:
    x = draw.array(draw.shape())
    compare = draw.array(draw.choice((), draw.broadcastable(x.shape)))
    return {"x": x, "compare": compare, "mode": draw.choice(*TESTS)}


def _adapt(arguments: Arguments) -> None:
    """If x is one number, it is what the elements of the other input are compared with."""
    modes, code = get_args(Mode), read_int(arguments["mode"])
    if not 0 <= code < len(modes):
        raise ValueError(f"mode is {code}; expected 0 to {len(modes) - 1}")
    arguments["mode"] = modes[code]
    arguments.setdefault("compare", 0)
    if isinstance(compare := arguments["compare"], np.ndarray):
        x, other = (
            (compare, arguments["x"]) if arguments["x"].size == 1 else (arguments["x"], compare)
        )
        arguments["x"], arguments["compare"] = x, other.reshape(()) if other.size == 1 else other
    arguments["compare"] = in_dtype_of(arguments["x"], arguments["compare"])


CHOOSE = Libnd4j(inputs="x compare?", t_args="compare?", i_args="mode", adapt=_adapt)


@op(passers, values_and_test, NUMBERS, CHOOSE)
def choose(values: Tensor, count: Tensor, /, x: Tensor, compare: Tensor, mode: Mode = ">") -> None:
    """The elements of x that pass the test `mode` against `compare`, in C order, and their count

    "close" means equal or within 1e-5. The modes "inf", "nan", "finite" and "not_finite" ignore
    `compare`. Some versions of libnd4j compare with 0 where they are given an array.

    NumPy: `(z := x[x > compare]), np.array(len(z))`. `np.choose` is another op.
    PyTorch: `(z := x[x > compare]), torch.tensor(len(z))`

    >>> nf.choose([[1, -5], [4, 2]], 3, "abs>")
    (array([-5,  4]), array(2))
    """
    promote = float if compare.dtype.is_float else int
    kept = [
        i
        for i, j in broadcast(x, compare)
        if TESTS[mode](promote(plain(x[i])), promote(plain(compare[j])))
    ]
    values.allocate((len(kept),))
    for k, i in enumerate(kept):
        values[k] = x[i]
    count[()] = len(kept)

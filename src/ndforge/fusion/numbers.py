"""Scalar arguments. Python does the arithmetic between them, at each call, as it would unfused."""

import math
import operator
from collections.abc import Callable, Sequence
from functools import lru_cache, partial, reduce
from itertools import count
from typing import Any

import numpy as np

from ndforge.functions import function
from ndforge.fusion.tracer import Tracer, current

_SYMBOLS = {
    "add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%", "pow": "**",
    "and": "&", "or": "|", "xor": "^", "lshift": "<<", "rshift": ">>",
    "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!=",
}  # fmt: skip
UFUNCS = {
    "add": np.add, "sub": np.subtract, "mul": np.multiply, "truediv": np.divide,
    "floordiv": np.floor_divide, "mod": np.remainder, "pow": np.power,
    "and": np.bitwise_and, "or": np.bitwise_or, "xor": np.bitwise_xor,
    "lshift": np.left_shift, "rshift": np.right_shift,
    "lt": np.less, "le": np.less_equal, "gt": np.greater, "ge": np.greater_equal,
    "eq": np.equal, "ne": np.not_equal,
}  # fmt: skip
"""What each of Python's binary operators is on arrays."""

_NEEDS_VALUE = (
    bool, int, float, complex, operator.index, round, math.trunc, math.floor, math.ceil,
    hash, str, repr, format,
)  # fmt: skip
_order = count()


def revealed(value: Any) -> Any:
    """With the values of traced numbers, for Python to decide something by."""
    if type(value) is TracedNumber:
        value.tracer.pinned |= value.sources
        return value.value
    return tuple(map(revealed, value)) if type(value) in (tuple, list) else value


def unless_finished(value: Any) -> Any:
    """A number that the function has stored somewhere is, after its own trace, just its value."""
    is_finished = type(value) is TracedNumber and value.tracer is not current.get()
    return revealed(value) if is_finished else value


def is_number(value: Any) -> bool:
    return type(value) is TracedNumber or isinstance(value, int | float | np.number | np.bool_)


class TracedNumber:
    """A number with the `value` of this call, and a way to compute that of another."""

    def __init__(
        self,
        tracer: Tracer,
        value: Any,
        sources: int,
        slot: int | None = None,
        formula: tuple[str, Sequence[Any]] = ("", ()),
    ) -> None:
        self.tracer, self.value, self.slot, self.formula = tracer, value, slot, formula
        self.sources = sources
        """A bit for each operand that it is made from."""
        self.order = next(_order)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """For `isinstance`."""
        return type(self.value)

    def derive(self, function: Any, pattern: str, *operands: Any) -> Any:
        """`pattern` is Python for `function` of the operands, which it calls {0} and so on."""
        operands = tuple(map(unless_finished, operands))
        numbers = [x for x in operands if type(x) is TracedNumber]
        try:
            value = function(*(x.value if type(x) is TracedNumber else x for x in operands))
        except Exception:
            revealed(numbers)  # the function may catch it, and so take another path
            raise
        if not numbers:
            return value
        sources = reduce(operator.or_, (x.sources for x in numbers))
        return TracedNumber(numbers[0].tracer, value, sources, None, (pattern, operands))

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        from ndforge.fusion.arrays import apply_ufunc

        if self is not unless_finished(self):
            return getattr(ufunc, method)(*map(unless_finished, inputs), **options)
        if method != "__call__" or options or ufunc.nout > 1 or not all(map(is_number, inputs)):
            return apply_ufunc(self.tracer, ufunc, method, inputs, options)
        listed = ", ".join(f"{{{k + 1}}}" for k in range(len(inputs)))
        return self.derive(operator.call, f"{{0}}({listed})", ufunc, *inputs)

    def __ndforge_op__(self, op: Any, given: dict[str, Any]) -> Any:
        from ndforge.fusion.arrays import TracedArray, apply_op

        is_draw = function(op.name).is_random and TracedArray not in map(type, given.values())
        if is_draw or self is not unless_finished(self):
            return function(op.name)(**{name: revealed(x) for name, x in given.items()})
        return apply_op(self.tracer, op, given)

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        """NumPy's own code would take this for a 0-d array, and promote by it."""
        if any(kind not in (TracedNumber, np.ndarray) for kind in types):
            return NotImplemented
        return function(*revealed(args), **{name: revealed(x) for name, x in kwargs.items()})

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        return np.asarray(revealed(self), dtype)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        found = getattr(self.value, name)
        if name not in ("dtype", "itemsize", "ndim", "shape", "size"):
            revealed(self)
        return found

    def __getitem__(self, index: Any) -> Any:
        return revealed(self)[index]

    __iter__ = None

    def __reduce_ex__(self, protocol: Any) -> Any:
        return type(self.value), (revealed(self),)

    def __neg__(self) -> Any:
        return self.derive(operator.neg, "-{0}", self)

    def __pos__(self) -> Any:
        return self.derive(operator.pos, "+{0}", self)

    def __invert__(self) -> Any:
        return self.derive(operator.invert, "~{0}", self)

    def __abs__(self) -> Any:
        return self.derive(abs, "abs({0})", self)

    def __divmod__(self, other: Any) -> Any:
        return operator.floordiv(self, other), operator.mod(self, other)

    def __rdivmod__(self, other: Any) -> Any:
        return operator.floordiv(other, self), operator.mod(other, self)


def _binary(name: str, is_reflected: bool) -> Callable[[TracedNumber, Any], Any]:
    function = getattr(operator, f"__{name}__")

    def method(self: TracedNumber, other: Any) -> Any:
        pair = (other, self) if is_reflected else (self, other)
        if is_number(other):
            return self.derive(function, f"{{0}} {_SYMBOLS[name]} {{1}}", *pair)
        if isinstance(other, np.ndarray):
            return UFUNCS[name](*pair)
        return function(*(revealed(x) if x is self else x for x in pair))

    return method


def _by_value(builtin: Any) -> Callable[..., Any]:
    return lambda self, *more: builtin(revealed(self), *more)


for _name in _SYMBOLS:
    setattr(TracedNumber, f"__{_name}__", _binary(_name, False))
    if hasattr(int, f"__r{_name}__"):
        setattr(TracedNumber, f"__r{_name}__", _binary(_name, True))
for _builtin in _NEEDS_VALUE:
    setattr(TracedNumber, f"__{_builtin.__name__}__", _by_value(_builtin))


def arithmetic_for(wanted: Sequence[Any], count: int) -> Any:
    """`wanted` as a tuple; if some are traced, a function that makes it from `count` operands.

    Where that raises, it gives None: only a new trace can tell what the user's function does then.
    """
    steps: dict[int, TracedNumber] = {}
    waiting = list(wanted)
    while waiting:
        if type(number := waiting.pop()) is TracedNumber and number.order not in steps:
            steps[number.order] = number
            waiting += number.formula[1]
    if not steps:
        return tuple(wanted)

    # The source holds only operators and numbered names. Values come as arguments.
    names: dict[int, str] = {}
    constants: list[Any] = []

    def name(value: Any) -> str:
        if type(value) is TracedNumber:
            return names[value.order]
        constants.append(value)
        return f"c{len(constants) - 1}"

    lines: list[str] = []
    for order, number in sorted(steps.items()):
        names[order] = f"t{len(lines)}" if number.slot is None else f"a{number.slot}"
        if number.slot is None:
            pattern, operands = number.formula
            lines.append(f"{names[order]} = {pattern.format(*map(name, operands))}")
    lines.append(f"return {', '.join(map(name, wanted))},")
    parameters = [f"c{k}" for k in range(len(constants))] + [f"a{k}" for k in range(count)]
    body = "\n  ".join(lines)
    source = f"def arithmetic({', '.join(parameters)}):\n try:\n  {body}\n except Exception: pass"
    return partial(_compiled(source), *constants)


@lru_cache(maxsize=256)
def _compiled(source: str) -> Any:
    namespace: dict[str, Any] = {"__name__": __name__}
    exec(source, namespace)
    return namespace["arithmetic"]

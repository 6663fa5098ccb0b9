"""Values, and the primitive operations on them.

A value stands for one element of every array, or for one number for each slice of a reduction.
Operands must have one dtype: nothing promotes here, except that Python numbers take the dtype of
the value they meet. Sixteen-bit floats are float32 while they are values.
"""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, TypeAlias

from ndforge.reference.core.dtypes import BOOL, BY_NAME, DType


class Level(IntEnum):
    """How often a value changes."""

    CONSTANT = 0
    SLICE = 1
    ELEMENT = 2


Term: TypeAlias = "Value | float"

# Bools add and multiply as NumPy's do.
_ON_BOOLS = {"add": "or", "multiply": "and", "larger": "or", "smaller": "and"}


def _binary(operation: str, reflected: bool = False) -> Callable[["Value", Term], "Value"]:
    if reflected:
        return lambda self, other: apply(operation, other, self)
    return lambda self, other: apply(operation, self, other)


def _comparison(operation: str, reflected: bool = False) -> Callable[["Value", Any], "Value"]:
    def compare(self: "Value", other: Any) -> "Value":
        x, y = alike(other, self) if reflected else alike(self, other)
        if x.dtype is not BOOL:
            return Value(operation, BOOL, x, y)
        return {"less": ~x & y, "less_equal": ~x | y, "equal": ~(x ^ y), "not_equal": x ^ y}[
            operation
        ]

    return compare


class Value:
    __slots__ = ("detail", "dtype", "level", "operands", "operation")

    def __init__(
        self,
        operation: str,
        dtype: DType,
        *operands: "Value",
        detail: Any = None,
        level: Level | None = None,
    ) -> None:
        self.operation, self.dtype, self.operands, self.detail = operation, dtype, operands, detail
        self.level: Level = max(x.level for x in operands) if level is None else level

    def __bool__(self) -> bool:
        raise TypeError("a traced value has no truth value; choose with `where`")

    # `==` builds a node, so tables of values go by `id`.
    __hash__ = None  # type: ignore[assignment]

    __add__, __radd__ = _binary("add"), _binary("add", reflected=True)
    __sub__, __rsub__ = _binary("subtract"), _binary("subtract", reflected=True)
    __mul__, __rmul__ = _binary("multiply"), _binary("multiply", reflected=True)
    __truediv__, __rtruediv__ = _binary("divide"), _binary("divide", reflected=True)
    __and__, __or__, __xor__ = _binary("and"), _binary("or"), _binary("xor")
    __lt__, __gt__ = _comparison("less"), _comparison("less", reflected=True)
    __le__, __ge__ = _comparison("less_equal"), _comparison("less_equal", reflected=True)
    __eq__, __ne__ = _comparison("equal"), _comparison("not_equal")  # type: ignore[assignment]

    def __lshift__(self, count: "Value | int") -> "Value":
        """The count must be less than the width; so too for `>>`."""
        return _shift("shift_left", self, count)

    def __rshift__(self, count: "Value | int") -> "Value":
        return _shift("shift_right", self, count)

    def __neg__(self) -> "Value":
        return apply("negative", self)

    def __invert__(self) -> "Value":
        return apply("not", self)

    def __abs__(self) -> "Value":
        if self.dtype.is_float:
            return (self.bits() & signed(self.dtype).highest).view(self.dtype)
        return where(self < 0, -self, self) if self.dtype.kind == "i" else self

    def view(self, dtype: DType) -> "Value":
        """The same bits, as another dtype of the same size."""
        return self if dtype is self.dtype else Value("view", dtype, self)

    def bits(self) -> "Value":
        return self.view(unsigned(self.dtype))


def signed(dtype: DType) -> DType:
    return BY_NAME[f"int{dtype.bits}"]


def unsigned(dtype: DType) -> DType:
    return BY_NAME[f"uint{dtype.bits}"]


def constant(number: float, dtype: DType) -> Value:
    if not dtype.is_float and number % 1:
        raise TypeError(f"{number} is not a {dtype}")
    return Value("constant", dtype, detail=number, level=Level.CONSTANT)


def alike(*terms: Term) -> list[Value]:
    dtypes = {term.dtype for term in terms if isinstance(term, Value)}
    if len(dtypes) != 1:
        raise TypeError(f"operands must have one dtype; got {dtypes or 'only Python numbers'}")
    (dtype,) = dtypes
    return [term if isinstance(term, Value) else constant(term, dtype) for term in terms]


def apply(operation: str, *terms: Term) -> Value:
    operands = alike(*terms)
    dtype = operands[0].dtype
    return Value(
        _ON_BOOLS.get(operation, operation) if dtype is BOOL else operation, dtype, *operands
    )


def _shift(operation: str, x: Value, count: Value | int) -> Value:
    if isinstance(count, Value):
        return apply(operation, x, count)
    return Value(f"{operation}_by", x.dtype, x, detail=count)


def where(condition: Value, if_true: Term, if_false: Term) -> Value:
    x, y = alike(if_true, if_false)
    return Value("select", x.dtype, condition, x, y)


def rarely(condition: Value, if_true: Term, if_false: Term) -> Value:
    """`where`, but `if_true` is computed only for the vectors that need it.

    If the condition is one for each slice, so are the reductions that only `if_true` needs.
    """
    x, y = alike(if_true, if_false)
    return Value("rarely", x.dtype, condition, x, y)


def often(condition: Value, if_true: Value, if_false: Value) -> Value:
    """`if_true`, which counts in the kernel's cost; `if_false` is a shortcut to the same value."""
    return Value("rarely", if_true.dtype, condition, if_true, if_false, detail="often")


def is_often(x: Value) -> bool:
    return x.operation == "rarely" and x.detail == "often"


def fma(x: Term, y: Term, z: Term) -> Value:
    """x * y + z, rounded once. Nothing is fused unless it is written so."""
    return apply("fma", x, y, z)


def sqrt(x: Value) -> Value:
    return apply("sqrt", x)


def larger(x: Term, y: Term) -> Value:
    """The larger, or y if either is NaN. One instruction."""
    return apply("larger", x, y)


def smaller(x: Term, y: Term) -> Value:
    """The smaller, or y if either is NaN. One instruction."""
    return apply("smaller", x, y)


def is_nan(x: Value) -> Value:
    return x != x if x.dtype.is_float else constant(False, BOOL)


def is_finite(x: Value) -> Value:
    return abs(x) < float("inf") if x.dtype.is_float else constant(True, BOOL)


def _or_nan(extreme: Value) -> Value:
    x = extreme.operands[0]
    if not x.dtype.is_float or (x.operation == "constant" and x.detail == x.detail):
        return extreme
    return (extreme.bits() | all_bits(is_nan(x), x.dtype)).view(x.dtype)


def maximum(x: Term, y: Term) -> Value:
    """The larger, or NaN if either is. Cheapest with a constant x."""
    return _or_nan(larger(x, y))


def minimum(x: Term, y: Term) -> Value:
    """The smaller, or NaN if either is. Cheapest with a constant x."""
    return _or_nan(smaller(x, y))


def all_bits(condition: Value, like: DType) -> Value:
    """An unsigned integer of the size of `like`: all ones where the condition holds, or 0."""
    return Value("convert", unsigned(like), condition)


def copy_sign(magnitude: Value, sign: Value) -> Value:
    """For a magnitude whose sign bit is clear."""
    return (magnitude.bits() | (sign.bits() ^ abs(sign).bits())).view(magnitude.dtype)

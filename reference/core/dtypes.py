"""The thirteen element types, and how they promote."""

from functools import cache, cached_property
from importlib import import_module
from typing import Any

import numpy as np

from ndforge.reference.core.errors import suggestion


class DType:
    """An element type, regardless of byte order. There is one instance of each."""

    def __init__(self, name: str, kind: str, size: int, code: int, precision: int = 0) -> None:
        self.name = name
        self.kind = kind
        self.size = size
        self.bits = 8 * size
        self.code = code
        """libnd4j's number for this dtype."""
        self.precision = precision
        """A float's significant bits, the implicit one included."""
        self.is_float = kind == "f"
        self.is_integer = kind in "iu"
        # An integer's range.
        self.lowest = -(1 << self.bits - 1) if kind == "i" else 0
        self.highest = 1 if kind == "b" else self.lowest + (1 << self.bits) - 1

    @property
    def max_exponent(self) -> int:
        """Finite floats are below 2**max_exponent."""
        return 1 << self.bits - self.precision - 1

    @property
    def min_exponent(self) -> int:
        """The smallest normal float is 2**min_exponent."""
        return 2 - self.max_exponent

    @property
    def finite_range(self) -> tuple[float, float]:
        """The least and the greatest finite value."""
        if not self.is_float:
            return self.lowest, self.highest
        highest = (2 - 2.0 ** (1 - self.precision)) * 2.0 ** (self.max_exponent - 1)
        return -highest, highest

    @cached_property
    def numpy(self) -> np.dtype[Any]:
        if self is BFLOAT16:
            # Registers the name with NumPy. It can take a second, so only bfloat16's users pay.
            import_module("ml_dtypes")
        return np.dtype(self.name)

    @cached_property
    def working(self) -> "DType":
        """The dtype that arithmetic happens in: 16-bit floats compute in float32."""
        return FLOAT32 if self.is_float and self.size == 2 else self

    def __repr__(self) -> str:
        return self.name


BOOL = DType("bool", "b", 1, code=1)
INT8 = DType("int8", "i", 1, code=7)
INT16 = DType("int16", "i", 2, code=8)
INT32 = DType("int32", "i", 4, code=9)
INT64 = DType("int64", "i", 8, code=10)
UINT8 = DType("uint8", "u", 1, code=11)
UINT16 = DType("uint16", "u", 2, code=12)
UINT32 = DType("uint32", "u", 4, code=13)
UINT64 = DType("uint64", "u", 8, code=14)
FLOAT16 = DType("float16", "f", 2, code=3, precision=11)
BFLOAT16 = DType("bfloat16", "f", 2, code=17, precision=8)
FLOAT32 = DType("float32", "f", 4, code=5, precision=24)
FLOAT64 = DType("float64", "f", 8, code=6, precision=53)

# The first of each group is the main dtype of the ops that take that group.
FLOATS = (FLOAT32, FLOAT64, FLOAT16, BFLOAT16)
INTEGERS = (INT32, INT64, INT8, INT16, UINT8, UINT16, UINT32, UINT64)
NUMBERS = FLOATS + INTEGERS
ALL = (*NUMBERS, BOOL)

BY_NAME = {dtype.name: dtype for dtype in ALL}
_BY_CODE = {dtype.code: dtype for dtype in ALL}


@cache
def from_numpy(dtype: np.dtype[Any]) -> DType:
    if dtype.name not in BY_NAME:
        raise TypeError(f"dtype {dtype} is not supported; expected one of {', '.join(BY_NAME)}")
    return BY_NAME[dtype.name]


def as_dtype(value: Any) -> DType:
    """Read a dtype given as a name, or as anything that `np.dtype` takes."""
    if isinstance(value, DType):
        return value
    if isinstance(value, str) and value in BY_NAME:
        return BY_NAME[value]
    try:
        dtype = np.dtype(value)
    except (TypeError, ValueError, SyntaxError):
        raise TypeError(f"{value!r} is not a dtype{suggestion(str(value), BY_NAME)}") from None
    return from_numpy(dtype)


def from_code(code: int) -> DType:
    if code not in _BY_CODE:
        known = ", ".join(f"{number} ({dtype})" for number, dtype in sorted(_BY_CODE.items()))
        raise ValueError(f"{code} is not a libnd4j dtype code; expected one of {known}")
    return _BY_CODE[code]


@cache
def promote(a: DType, b: DType) -> DType:
    """NumPy's promotion, with bfloat16 ranking as float16 does."""
    if a is b:
        return a
    if BFLOAT16 in (a, b):
        other = b if a is BFLOAT16 else a
        return BFLOAT16 if other.size == 1 else promote(FLOAT32, other)
    return from_numpy(np.promote_types(a.numpy, b.numpy))


def can_cast(source: DType, target: DType) -> bool:
    """NumPy's same-kind rule."""
    return "buif".index(source.kind) <= "buif".index(target.kind)

"""An op's data before any arithmetic: arrays and Python numbers, seen by shape and dtype."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ndforge.reference.core.dtypes import BOOL, FLOAT64, INT64, UINT64, DType, from_numpy

Shape: TypeAlias = tuple[int, ...]
Array: TypeAlias = NDArray[Any]

_LITERAL_DTYPES = {bool: BOOL, int: INT64, float: FLOAT64}


def as_array(value: object) -> Array:
    """See a list, a NumPy scalar or a CPU DLPack tensor as an array, without copying a tensor."""
    if type(value) is np.ndarray:
        return value
    if isinstance(value, np.ndarray):
        if hasattr(value, "mask"):
            raise TypeError("got a masked array; choose values for its gaps with .filled()")
    elif hasattr(value, "__dlpack__"):
        from ndforge.reference.core.dlpack import from_dlpack

        return from_dlpack(value)
    elif hasattr(value, "__cuda_array_interface__"):
        raise TypeError(f"this {type(value).__name__} is on a GPU; expected an array on the host")
    return np.asarray(value)


def as_data(value: object) -> Any:
    """An array, or a Python number left as it is because it has no dtype yet."""
    return value if type(value) in _LITERAL_DTYPES else as_array(value)


class Operand:
    """One input. Rules read its shape and dtype, never its `data`: their answers are cached."""

    __slots__ = ("data", "dtype", "is_literal", "ndim", "shape", "size")

    data: Any
    dtype: DType
    is_literal: bool
    """A Python number, which takes the dtype of the arrays that it meets."""
    ndim: int
    shape: Shape
    size: int

    def __init__(self, value: Any) -> None:
        if type(value) is not np.ndarray:
            if type(value) in _LITERAL_DTYPES:
                self.data, self.is_literal = value, True
                self.shape, self.ndim, self.size = (), 0, 1
                is_huge = type(value) is int and value > INT64.highest
                self.dtype = UINT64 if is_huge else _LITERAL_DTYPES[type(value)]
                return
            value = as_array(value)
        self.data, self.is_literal = value, False
        self.shape, self.ndim, self.size = value.shape, value.ndim, value.size
        self.dtype = from_numpy(value.dtype)

    def fits(self, dtype: DType) -> bool:
        """Whether a literal can take `dtype` and keep its value, a float's rounding aside."""
        if dtype.is_float or dtype is BOOL:
            return type(self.data) is not int or self.data.bit_length() < 1024
        return not self.dtype.is_float and bool(dtype.lowest <= self.data <= dtype.highest)

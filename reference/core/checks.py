"""What checks on data are made of. They only look for bad values, so they may use NumPy."""

from typing import Any

import numpy as np

from ndforge.reference.core.dtypes import DType, from_numpy
from ndforge.reference.core.errors import element_name
from ndforge.reference.core.operand import Array


def converted(data: Any, dtype: DType) -> Array:
    """The values that the loops will see."""
    array = np.asarray(data)
    if dtype.is_integer and from_numpy(array.dtype).is_float:
        # NumPy's own cast is undefined for NaN and out of range.
        highest = np.nextafter(dtype.highest + 1.0, 0)
        array = np.clip(np.nan_to_num(array.astype(float)), dtype.lowest, highest)
    with np.errstate(over="ignore"):
        return np.asarray(array).astype(dtype.numpy, copy=False)


def refuse_any(
    name: str, values: Any, is_bad: Any, expected: str, error: type[Exception] = ValueError
) -> None:
    """Raise `error`, naming the first bad element, if there is one."""
    if np.any(is_bad):
        index = tuple(map(int, np.unravel_index(np.argmax(is_bad), np.shape(is_bad))))
        raise error(
            f"{element_name(name, index)} is {np.asarray(values)[index]}; expected {expected}"
        )

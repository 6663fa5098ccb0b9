"""Tensors from other frameworks, seen as NumPy arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def from_dlpack(tensor: Any) -> NDArray[Any]:
    try:
        return np.from_dlpack(tensor)
    except (BufferError, RuntimeError) as error:
        raise TypeError(
            f"cannot read this {type(tensor).__name__} through DLPack: {error}"
        ) from None

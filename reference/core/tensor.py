"""An array as the loops see it: one element at a time, with no whole-array arithmetic."""

from collections.abc import Iterable
from copy import copy
from typing import Any, TypeAlias

import numpy as np

from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.operand import Shape

Index: TypeAlias = tuple[int, ...]

Number: TypeAlias = Any
"""An element. Integers are Python's; the type of floats is up to whoever runs the loops."""


class Tensor:
    """`x[i, j]` is an element, and so is `x.flat[k]`, counting in C order."""

    def __init__(self, shape: Shape, dtype: DType, elements: Iterable[Number] = ()) -> None:
        self.dtype = dtype
        self.allocate(shape)
        for position, element in enumerate(elements):
            self.flat[position] = element

    def allocate(self, shape: Shape) -> None:
        """Give an output its shape, for the loops of an op whose output size depends on data."""
        try:
            self._cells = np.empty(shape, dtype=object)
        except ValueError:  # its bytes cannot even be counted
            raise MemoryError(f"cannot allocate a result of shape {shape}") from None
        self.flat = self._cells.reshape(-1)
        self.shape, self.ndim, self.size = shape, len(shape), self._cells.size

    def reshaped(self, shape: Shape) -> "Tensor":
        """The very same elements in C order, under another shape."""
        other = copy(self)
        other._cells, other.shape, other.ndim = self.flat.reshape(shape), shape, len(shape)
        return other

    def __getitem__(self, index: Index | int) -> Number:
        return self._cells[index]

    def __setitem__(self, index: Index | int, element: Number) -> None:
        self._cells[index] = element

"""Views: where a kernel's data lies, in terms that hold for every call with the same plan."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.operand import Shape


def dense_strides(shape: Shape, itemsize: int, order: Sequence[int] | None = None) -> Shape:
    """Byte strides with no gaps; `order` lists the axes from outermost to innermost."""
    if order is None:
        dense: Shape = ()
        for size in shape[::-1]:
            dense, itemsize = (itemsize, *dense), itemsize * (size or 1)
        return dense
    strides = [0] * len(shape)
    for axis in reversed(order):
        strides[axis] = itemsize
        itemsize *= shape[axis] or 1
    return tuple(strides)


class View(NamedTuple):
    """Part of an input, an output or scratch space. The runtime reads the first six fields."""

    slot: int
    offset: int
    shape: Shape
    strides: Shape
    """In bytes."""
    itemsize: int
    is_swapped: bool
    is_aligned: bool
    stored: DType
    """What the memory holds."""
    dtype: DType
    """What kernels see. Maps and reductions convert between the two, a tile at a time."""

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def is_plain(self) -> bool:
        """Whether a routine can use the memory as an array of `dtype`, strides aside."""
        return self.stored is self.dtype and self.is_aligned and not self.is_swapped

    @property
    def is_dense(self) -> bool:
        """Whether it is in C order with no gaps."""
        dense = dense_strides(self.shape, self.itemsize)
        if self.strides == dense or 0 in self.shape:
            return True
        return all(
            n == 1 or a == b for n, a, b in zip(self.shape, self.strides, dense, strict=True)
        )

    def memory_order(self) -> list[int]:
        """The axes from outermost to innermost. One that never moves in memory keeps its place."""
        order = list(range(len(self.shape)))
        moving = [a for a in order if self.shape[a] > 1 and self.strides[a]]
        for place, a in zip(
            moving, sorted(moving, key=lambda a: -abs(self.strides[a])), strict=True
        ):
            order[place] = a
        return order

    def restride(self, shape: Shape, strides: Shape, shift: int = 0) -> "View":
        """Any other view of the same memory, starting `shift` bytes further on."""
        return tuple.__new__(View, (self[0], self[1] + shift, shape, strides, *self[4:]))

    def seen_as(self, dtype: DType) -> "View":
        return tuple.__new__(View, (*self[:-1], dtype))

    def transpose(self, order: Sequence[int]) -> "View":
        shape, strides = self.shape, self.strides
        return self.restride(tuple([shape[a] for a in order]), tuple([strides[a] for a in order]))

    def swapped(self, first: int, second: int) -> "View":
        order = list(range(len(self.shape)))
        order[first], order[second] = order[second], order[first]
        return self.transpose(order)

    def expand(self, ndim: int) -> "View":
        """With axes of size 1 in front, up to `ndim` axes."""
        added = ndim - len(self.shape)
        return self.restride((1,) * added + self.shape, (0,) * added + self.strides)

    def member(self, index: int, axis: int = 0) -> "View":
        """The view at one index of an axis, without that axis."""
        shape, strides = (x[:axis] + x[axis + 1 :] for x in (self.shape, self.strides))
        return self.restride(shape, strides, index * self.strides[axis])

    def parts(self, count: int) -> list["View"]:
        """The last axis, cut into equal lengths."""
        size = self.shape[-1] // count
        shape, shift = (*self.shape[:-1], size), size * self.strides[-1]
        return [self.restride(shape, self.strides, k * shift) for k in range(count)]

    def reshaped(self, shape: Shape) -> "View | None":
        """The same elements in C order under another shape, if strides can describe that."""
        if 0 in shape:
            return self.restride(shape, dense_strides(shape, self.itemsize))
        axes = [axis for axis in zip(self.shape, self.strides, strict=True) if axis[0] != 1]
        strides: Shape = ()
        left, stride = 1, self.itemsize  # evenly spaced elements that no new axis has taken yet
        for size in shape[::-1]:
            while left % size:
                more, apart = axes.pop()
                if left == 1:
                    stride = apart
                elif apart != left * stride:
                    return None
                left *= more
            strides, left, stride = (stride, *strides), left // size, stride * size
        return self.restride(shape, strides)

    def as_vector(self) -> "View":
        """Of a view with at most one axis whose size is not 1."""
        vector = self.reshaped((self.size,))
        assert vector
        return vector

    def broadcast_to(self, shape: Shape) -> "View":
        if shape == self.shape:
            return self
        own = self.expand(len(shape))
        axes = zip(own.shape, own.strides, strict=True)
        return self.restride(shape, tuple([0 if size == 1 else stride for size, stride in axes]))

    def merged(self, start: int, stop: int) -> tuple[int, int] | None:
        """The size and stride of one axis that visits axes `start` to `stop` in C order, if any."""
        size, stride = 1, self.itemsize
        for axis in range(stop - 1, start - 1, -1):
            if size == 1:
                stride = self.strides[axis]
            elif self.shape[axis] != 1 and self.strides[axis] != size * stride:
                return None
            size *= self.shape[axis]
        return (size, stride) if size > 1 else (size, self.itemsize)

    def __repr__(self) -> str:
        return f"<view of slot {self.slot}: {self.dtype}{list(self.shape)}>"

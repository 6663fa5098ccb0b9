"""One shapeInfo buffer: making it, reading it, and the sub-arrays that it describes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ndforge.libnd4j import LegacyEmpty
from ndforge.reference.core.dtypes import as_dtype, from_numpy
from ndforge.reference.core.operand import Array, Shape, as_array
from ndforge.reference.core.parameters import read_int
from ndforge.shape_info import layout
from ndforge.shape_info.arguments import (
    MAX_RANK,
    Integers,
    about,
    distinct_positions,
    integers,
    sizes,
    sizes_and_strides,
)
from ndforge.shape_info.extras import BITS, EMPTY, dtype_in
from ndforge.shape_info.layout import Order, dense_strides, step_and_order


@dataclass(frozen=True, repr=False)
class ShapeInfo:
    """An array's layout, made by `create`, `of` or `read`. `np.asarray(info)` is the buffer."""

    shape: Shape
    strides: Shape
    """In elements, not bytes."""
    extras: int
    ews: int
    """The element-wise stride: the constant step that visits every element, or 0."""
    order: Order

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return 0 if self.extras & EMPTY else math.prod(self.shape)

    @property
    def dtype(self) -> np.dtype[Any] | None:
        """None for an old buffer that names no dtype."""
        dtype = dtype_in(self.extras)
        return None if dtype is None else dtype.numpy

    def tolist(self) -> list[int]:
        """The buffer's entries."""
        return [self.rank, *self.shape, *self.strides, self.extras, self.ews, ord(self.order)]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return np.array(self.tolist(), np.int64 if dtype is None else dtype, copy=copy)

    def __repr__(self) -> str:
        fields = f"shape={self.shape}, strides={self.strides}, dtype={dtype_in(self.extras)}"
        emptiness = "" if self.size else ", empty"
        return f"ShapeInfo({fields}, ews={self.ews}, order={self.order!r}{emptiness})"

    @about("ShapeInfo.permute")
    def permute(self, axes: Integers) -> "ShapeInfo":
        """The layout of `np.transpose(array, axes)`."""
        axes = distinct_positions("axes", axes, self.rank)
        if len(axes) != self.rank:
            raise ValueError(f"axes is {axes}; expected all {self.rank} axes")
        return self._keeping(axes)

    @about("ShapeInfo.slice")
    def slice(self, index: int) -> "ShapeInfo":
        """The layout of `array[index]`, but a matrix gives a row, and a column shape (1,)."""
        index = read_int(index)
        if not self.shape or not -self.shape[0] <= index < self.shape[0]:
            raise IndexError(f"index is {index}; expected one within axis 0 of shape {self.shape}")
        if self.rank != 2 or self.shape[0] != 1 == self.shape[1]:
            return self._keeping(range(1, self.rank))
        if self.shape[0] == 1:
            return self
        return self._with((1, self.shape[1]), (1, self.strides[1]))

    @about("ShapeInfo.tad")
    def tad(self, axes: Integers, *, legacy: bool = False) -> "ShapeInfo":
        """The layout shared by the tensors along `axes`: the sub-arrays that keep those axes.

        `legacy` gives the form of libnd4j's `TAD` class, which adds axes of size 1.
        """
        kept, others = self._split(axes)
        if legacy and kept:
            return replace(self._legacy_tad(kept, others), order=self.order)
        return self._keeping(kept) if others else self

    @about("ShapeInfo.num_tads")
    def num_tads(self, axes: Integers) -> int:
        """How many tensors there are along `axes`."""
        _, others = self._split(axes)
        return math.prod(self.shape[axis] for axis in others) if self.shape else self.size

    @about("ShapeInfo.tad_offsets")
    def tad_offsets(self, axes: Integers) -> NDArray[np.int64]:
        """Where each tensor along `axes` starts, in either form, in C order over the other axes."""
        _, others = self._split(axes)
        offsets = np.zeros(min(self.num_tads(axes), 1), np.int64)
        for axis in others if offsets.size else ():
            steps = np.arange(self.shape[axis], dtype=np.int64) * self.strides[axis]
            offsets = np.add.outer(offsets, steps).ravel()
        return offsets

    @about("ShapeInfo.view")
    def view(self, data: Array, offset: int = 0) -> Array:
        """The array that this layout describes, as a view of flat `data` starting at `offset`."""
        data, offset = as_array(data), read_int(offset)
        if data.ndim != 1:
            raise ValueError(f"data has shape {data.shape}; expected one axis")
        if (dtype := dtype_in(self.extras)) not in (None, from_numpy(data.dtype)):
            raise TypeError(f"data has dtype {data.dtype}; expected {dtype}")
        if not self.size:
            return data[:0].reshape(self.shape) if self.shape else data[:0].view(LegacyEmpty)
        spans = [(size - 1) * s for size, s in zip(self.shape, self.strides, strict=True)]
        first = offset + sum(span for span in spans if span < 0)
        last = offset + sum(span for span in spans if span > 0)
        if first < 0 or last >= data.size:
            raise IndexError(f"the view reaches from {first} to {last}; data has size {data.size}")
        # The stride of a size-1 axis can be anything, even too large to express in bytes.
        steps = [s if span else 0 for s, span in zip(self.strides, spans, strict=True)]
        return as_strided(data[offset:], self.shape, [step * data.strides[0] for step in steps])

    def _split(self, axes: Integers) -> tuple[list[int], list[int]]:
        """`axes` and the other axes, each ascending."""
        kept = sorted(distinct_positions("axes", axes, self.rank))
        return kept, [axis for axis in range(self.rank) if axis not in kept]

    def _keeping(self, axes: Sequence[int]) -> "ShapeInfo":
        return self._with(tuple(self.shape[a] for a in axes), tuple(self.strides[a] for a in axes))

    def _with(self, shape: Shape, strides: Shape) -> "ShapeInfo":
        return _derive(shape, strides, self.extras & ~EMPTY, self.order) if self.shape else self

    def _legacy_tad(self, kept: list[int], others: list[int]) -> "ShapeInfo":
        tad = self._keeping(kept)
        leftovers = list(takewhile(lambda axis: self.shape[axis] == 1, reversed(others[1:])))
        if len(kept) > 1:
            count = len(leftovers)
            padded = self._with(tad.shape + (1,) * count, tad.strides + (tad.size,) * count)
            return padded if others else self
        if tad.size == 1 and not layout.is_vector(self.shape):
            return tad
        leading = tuple(self.strides[axis] for axis in leftovers) or (1,)
        return self._with((1,) * len(leading) + tad.shape, leading + tad.strides)


def _derive(shape: Shape, strides: Shape, dtype_bits: int, order: Order) -> ShapeInfo:
    """Work out the entries that follow from the others."""
    if 0 in shape:
        return ShapeInfo(shape, (0,) * len(shape), dtype_bits | EMPTY, 1, order)
    return ShapeInfo(shape, strides, dtype_bits, *step_and_order(shape, strides, order))


@about("shape_info.create")
def create(shape: Integers, dtype: DTypeLike = "float32", order: str = "c") -> ShapeInfo:
    """The layout of a new array. `order` is c or f, in either case."""
    if order not in ("c", "C", "f", "F"):
        raise ValueError(f"order is {order!r}; expected 'c' or 'f'")
    shape = sizes(shape)
    letter: Order = "f" if order in "fF" and shape else "c"
    return _derive(shape, dense_strides(shape, letter), BITS[as_dtype(dtype).name], letter)


@about("shape_info.of")
def of(array: ArrayLike) -> ShapeInfo:
    """The layout of an array or view, with offsets counted from its first element."""
    data = as_array(array)
    dtype_bits = BITS[from_numpy(data.dtype).name]
    if isinstance(array, LegacyEmpty):
        return ShapeInfo((), (), dtype_bits | EMPTY, 1, "c")
    steps = (stride for size, stride in zip(data.shape, data.strides, strict=True) if size > 1)
    if data.size and any(step % data.itemsize for step in steps):
        raise ValueError(
            f"the strides are {data.strides} bytes; expected multiples of {data.itemsize},"
            " as in a copy of the array"
        )
    strides = tuple(stride // data.itemsize for stride in data.strides)
    order: Order = "f" if layout.order(data.shape, strides) == "f" else "c"
    return _derive(data.shape, strides, dtype_bits, order)


@about("shape_info.read")
def read(buffer: Sequence[int] | Array | ShapeInfo) -> ShapeInfo:
    """Check a buffer and name its entries. `tolist()` gives the same entries back."""
    entries = integers("buffer", buffer.tolist() if isinstance(buffer, ShapeInfo) else buffer)
    if len(entries) < 4:
        raise ValueError(f"the buffer has {len(entries)} entries; expected at least 4")
    rank, *axes, extras, ews, code = entries
    if not 0 <= rank <= MAX_RANK:
        raise ValueError(f"the rank is {rank}; expected 0 to {MAX_RANK}")
    if len(axes) != 2 * rank:
        raise ValueError(
            f"the buffer has {len(entries)} entries; expected {2 * rank + 4} for rank {rank}"
        )
    shape, strides = sizes_and_strides(axes[:rank], axes[rank:])
    dtype_in(extras)
    if extras & EMPTY and shape and 0 not in shape:
        raise ValueError(f"extras is {extras}, which marks an empty array; the shape is {shape}")
    if code not in (ord("c"), ord("f")):
        raise ValueError(f"the order is {code}; expected 99 (c) or 102 (f)")
    return ShapeInfo(shape, strides, extras, ews, "c" if code == ord("c") else "f")

"""Draws valid arguments at random, with the sizes, layouts and values that kernels get wrong."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

import numpy as np

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.dtypes import BOOL, DType
from ndforge.reference.core.layout import Layout
from ndforge.reference.core.operand import Array, Shape

if TYPE_CHECKING:
    from random import Random

T = TypeVar("T")
Drawing: TypeAlias = Callable[["Draw"], Arguments]
"""An op's `draw`."""

Values = Literal["normal", "whole", "offset", "huge", "tiny", "spread", "special"]
VALUES: tuple[Values, ...] = ("normal", "whole", "offset", "huge", "tiny", "spread", "special")

# Either side of each vector width, and of the unrolled loops built from them.
_EDGES = (4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 129, 257)


class Draw:
    """What an op's `draw` function draws from. `dtype` is the dtype under test."""

    def __init__(
        self, random: "Random", dtype: DType, *, most: int = 300, values: Values | None = None
    ) -> None:
        self.random, self.dtype = random, dtype
        self.most = most
        """The most elements in one drawn shape."""
        self.values = values or random.choice(("normal", *VALUES))
        self._generator = np.random.default_rng(random.getrandbits(64))

    @contextmanager
    def room_for(self, copies: int) -> Iterator[None]:
        """Meanwhile, shapes are so small that this many of one fit in `most`."""
        most, self.most = self.most, max(self.most // copies, 1)
        yield
        self.most = most

    def integer(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        return self.random.randint(low, high)

    def choice(self, *options: T) -> T:
        return self.random.choice(options)

    def chance(self, probability: float = 0.5) -> bool:
        return self.random.random() < probability

    def size(self, most: int, *, empty: bool = False) -> int:
        if empty and self.chance(0.04):
            return 0
        if self.chance(0.25):
            return self.integer(1, max(most, 1))
        sizes = (1, 2, 3) if self.chance(0.3) else (1, *_EDGES)
        return self.choice(*(size for size in sizes if size <= max(most, 1)))

    def shape(self, min_rank: int = 0, max_rank: int = 4, *, empty: bool = True) -> Shape:
        rank = max(
            self.integer(min_rank, max_rank), self.integer(min_rank, min(min_rank + 1, max_rank))
        )
        sizes: list[int] = []
        for _ in range(rank):
            sizes.append(self.size(self.most // math.prod(n or 1 for n in sizes), empty=empty))
        self.random.shuffle(sizes)
        return tuple(sizes)

    def broadcastable(self, shape: Shape) -> Shape:
        """A shape that broadcasts to `shape`."""
        if self.chance():
            return shape
        trailing = shape[self.integer(0, len(shape)) if self.chance() else 0 :]
        return tuple(1 if self.chance(0.3) else size for size in trailing)

    def axis(self, ndim: int) -> int:
        return self.integer(-ndim, ndim - 1)

    def axes(self, ndim: int) -> int | tuple[int, ...] | None:
        if ndim and self.chance():
            return self.axis(ndim)
        if self.chance(0.3):
            return None
        axes = self.random.sample(range(ndim), self.integer(0, ndim))
        return tuple(axis - ndim * self.chance() for axis in axes)

    def array(self, shape: Shape, dtype: DType | None = None) -> Array:
        """Any values of the dtype, in any layout."""
        dtype = dtype or self.dtype
        values = self._floats(shape, dtype) if dtype.is_float else self._integers(shape, dtype)
        return self.lay_out(values, dtype)

    def uniform(self, shape: Shape, low: float, high: float, dtype: DType | None = None) -> Array:
        """Values from `low` to `high`, both included, in any layout."""
        dtype = dtype or self.dtype
        if dtype.is_float:
            return self.lay_out(self._generator.uniform(low, high, shape), dtype)
        return self.lay_out(
            self._generator.integers(int(low), int(high), shape, endpoint=True), dtype
        )

    def lay_out(self, values: Any, dtype: DType | None = None) -> Array:
        """The same values as `dtype`, somewhere in the many layouts that NumPy can make."""
        with np.errstate(over="ignore", invalid="ignore"):
            array = np.array(values).astype((dtype or self.dtype).numpy)
        layout = self.layout(array.ndim)
        return layout.place(array)[0] if layout else array

    def layout(self, ndim: int) -> Layout | None:
        """None leaves an array as it is."""
        if self.chance(0.45):
            return None
        order = tuple(self.random.sample(range(ndim), ndim))
        steps = tuple(self.choice(1, 1, 1, -1, 2, -3) for _ in order)
        swapped, unaligned = self.chance(0.1), self.choice(False, False, False, True)
        return Layout(order, steps, swapped, unaligned, read_only=not self.chance(0.8))

    def _floats(self, shape: Shape, dtype: DType) -> Array:
        generator = self._generator
        normal: Array = np.asarray(generator.standard_normal(shape))
        top = dtype.max_exponent
        match self.values:
            case "whole":  # full of ties, and exactly summable
                return np.round(3 * normal)
            case "offset":
                return normal + 2.0 ** (dtype.precision // 2)
            case "huge":
                return normal * 2.0 ** (top - self.choice(3, top // 4))
            case "tiny":
                return normal * 2.0 ** (self.choice(-4, top // 4) - top)
            case "spread":
                reach = self.choice(6, top - 3)
                return np.asarray(normal * 2.0 ** generator.integers(-reach, reach, shape))
            case "special":
                last_subnormal = 2.0 ** (dtype.min_exponent - dtype.precision + 1)
                _, largest = dtype.finite_range
                specials = [0.0, 1.0, 2.0, 0.5, math.inf, math.nan, last_subnormal, largest]
                return self._sprinkle(normal, specials + [-special for special in specials])
        return normal

    def _integers(self, shape: Shape, dtype: DType) -> Array:
        generator, low, high = self._generator, dtype.lowest, dtype.highest
        if dtype is BOOL:
            return np.asarray(generator.random(shape) < self.choice(0.02, 0.5, 0.98))
        if self.values in ("huge", "spread"):
            return np.asarray(generator.integers(low, high, shape, dtype.numpy, endpoint=True))
        small = np.asarray(generator.integers(max(low, -9), 9, shape, dtype.numpy, endpoint=True))
        if self.values == "special":
            return self._sprinkle(small, [low, low + 1, high, high - 1, 0, 1, max(low, -1)])
        return small

    def _sprinkle(self, values: Array, specials: Sequence[float]) -> Array:
        picks = self._generator.choice(np.array(specials, values.dtype), values.shape)
        share = self.choice(1.5 / max(values.size, 1), 0.1, 0.8)
        return np.where(self._generator.random(values.shape) < share, picks, values)

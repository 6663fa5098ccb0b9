"""Shapes as kernels take them: the words of device.h's structs, and the threads of teams.h."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ndforge.codegen.plan.views import View
from ndforge.reference.core.operand import Shape
from ndforge.reference.core.rules import FROM_DATA

ACCESS = 16
"""The most bytes that a thread moves at once."""

THREADS = 256
"""In an ordinary block."""

BUSY = 1 << 17
"""Threads that fill a large GPU. No plan asks the device, so every GPU gives the same bits."""


class Axis(NamedTuple):
    size: int
    strides: Shape
    """In bytes, one for each array."""


def parts(count: int, size: int) -> int:
    return -(-count // size)


def power_of_two(count: int) -> int:
    """The least that is not below `count`."""
    return 1 << max(count - 1, 0).bit_length()


def divisor(size: int) -> list[int]:
    """A `Divisor`, by Granlund and Montgomery's method."""
    divided = max(size, 1)
    shift = (divided - 1).bit_length()
    return [size, ((1 << shift) - divided << 64) // divided + 1, shift]


def divisors(*sizes: int) -> list[int]:
    return [word for size in sizes for word in divisor(size)]


def merged(axes: Iterable[Axis], arrays: int) -> list[Axis]:
    """The fewest axes that visit the same places in the same order, innermost first like `axes`."""
    fewest: list[Axis] = []
    for size, strides in axes:
        if size == 0:
            return [Axis(0, (0,) * arrays)]
        if fewest and strides == tuple([fewest[-1].size * step for step in fewest[-1].strides]):
            fewest[-1] = Axis(fewest[-1].size * size, fewest[-1].strides)
        elif size != 1:
            fewest.append(Axis(size, strides))
    return fewest or [Axis(1, (0,) * arrays)]


def count_of(axes: Iterable[Axis]) -> int:
    return math.prod([axis.size for axis in axes])


def room_for(axes: Sequence[object]) -> int:
    """A `Nest`'s AXES. Few ranks are told apart, so that few kernels are compiled."""
    return max(4, power_of_two(len(axes)))


def nest(axes: Sequence[Axis], room: int = 0) -> list[int]:
    """A `Nest`."""
    words = [word for size, strides in axes for word in (*divisor(size), *strides)]
    unused = (room or room_for(axes)) - len(axes)
    return [len(axes), *words, *[0] * (unused * len(words) // len(axes))]


def widest_access(*distances: int) -> int:
    """The most bytes that divide them all, and that one access can move."""
    return math.gcd(ACCESS, *distances)


def flat(view: View, count: int | None = None, start: int = 0) -> View:
    """Some of a dense view's elements, as a vector."""
    length = view.size if count is None else count
    return view.restride((length,), (view.itemsize,), start * view.itemsize)


def threads_for(z: View, unit: int = 0) -> int:
    """One for each element of an output, or each `unit` bytes; or plenty, if its size is data."""
    return BUSY if FROM_DATA in z.shape else z.size * z.itemsize // (unit or z.itemsize)


class Teams(NamedTuple):
    """A block's shape, as teams.h reads it."""

    side: int
    members: int
    rows: int

    @property
    def count(self) -> int:  # type: ignore[override]
        return self.side * self.rows

    def shared_bytes(self, state: int) -> int:
        return math.prod(self) * state if self.members > 1 and self.side * self.members > 32 else 0


def teams_along(members: int) -> Teams:
    """Of at least this many neighbouring threads."""
    if members <= 1:
        return Teams(THREADS, 1, 1)
    members = power_of_two(members) if members < 32 else parts(members, 32) * 32
    return Teams(1, members, max(128 // members, 1))


def teams_across(width: int, members: int, most: int = THREADS) -> Teams:
    """For `width` slices side by side, with up to this many members and `most` threads."""
    if members <= 1:
        return Teams(THREADS, 1, 1)
    side = min(power_of_two(width), 32)
    members = min(power_of_two(members), most // side)
    return Teams(side, members, max(128 // (side * members), 1))

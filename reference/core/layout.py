"""The ways that NumPy can lay an array out in memory."""

import math
from typing import Any, NamedTuple

import numpy as np

from ndforge.reference.core.operand import Array


class Layout(NamedTuple):
    """It holds for any shape. The default is C order, with nothing unusual."""

    order: tuple[int, ...] = ()
    """The axes, from the outermost in memory to the innermost. None given is C order."""
    steps: tuple[int, ...] = ()
    """For each of those, how far apart its elements are: -1 reverses it and 0 broadcasts it."""
    swapped: bool = False
    unaligned: bool = False
    read_only: bool = False

    def place(self, array: Array, margin: int = 0, filler: int = 0) -> tuple[Array, bytearray]:
        """A copy of `array`, and its buffer: `filler` in every gap and `margin` bytes each side."""
        order = self.order or tuple(range(array.ndim))
        steps = self.steps or (1,) * array.ndim
        sizes = [array.shape[axis] for axis in order]
        room = [n * abs(step) if step else min(n, 1) for n, step in zip(sizes, steps, strict=True)]
        start = margin + self.unaligned
        buffer = bytearray([filler]) * (start + math.prod(room) * array.itemsize + margin)
        stored = array.dtype.newbyteorder() if self.swapped else array.dtype
        base: Array = np.ndarray(room, stored, buffer, offset=start)
        stepping: Any = (*(slice(None, None, step or 1) for step in steps), ...)
        view = np.broadcast_to(base[stepping], sizes) if 0 in steps else base[stepping]
        view = view.transpose([order.index(axis) for axis in range(array.ndim)])
        view.flags.writeable = True
        view[...] = array
        view.flags.writeable = not self.read_only
        return view, buffer

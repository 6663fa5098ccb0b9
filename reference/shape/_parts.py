"""What joining and splitting share: an array seen as parts that follow one another."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ndforge.reference.core.draw import Draw
from ndforge.reference.core.indexing import indices, replaced
from ndforge.reference.core.operand import Shape
from ndforge.reference.core.tensor import Index, Tensor


def with_places(parts: Sequence[Tensor], axis: int) -> Iterator[tuple[Tensor, Index, Index]]:
    """Each element of each part: the part, the index there, and the index in the whole."""
    start = 0
    for part in parts:
        if not part.ndim:
            part = part.reshaped((1,))
        for i in indices(part.shape):
            yield part, i, replaced(i, axis, start + i[axis])
        start += part.shape[axis]


def draw_lengths(draw: Draw, whole: int) -> list[int]:
    """Lengths that add up to `whole`. Some may be 0."""
    cuts = sorted(draw.integer(0, whole) for _ in range(draw.choice(0, 1, 1, 2, 3, 8)))
    return [end - start for start, end in pairwise([0, *cuts, whole])]


def draw_parts(draw: Draw) -> tuple[int, Shape]:
    """A number of parts, and a shape for each, within the room for one array."""
    count = min(draw.choice(1, 2, 2, 3, 3, 4, 5, 9), draw.most)
    with draw.room_for(count):
        return count, draw.shape(max_rank=3)

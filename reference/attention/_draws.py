"""Valid arguments for attention, at random."""

import math

import numpy as np

from ndforge.reference.attention._arguments import arranged
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw, Drawing
from ndforge.reference.core.dtypes import BOOL
from ndforge.reference.core.operand import Array, Shape
from ndforge.reference.core.rules import broadcast_shapes

_NAMES = "queries", "keys", "values"


def _sizes(draw: Draw, count: int, heads: int = 1) -> tuple[Shape, list[int]]:
    """The leading axes, and `count` sizes. The work is the product of them all."""
    # Only a large case, which the reference never sees whole, may go over its inputs many times.
    room = draw.most * min(max(draw.most // 2000, 3), 64) // heads
    sizes = []
    for _ in range(count):
        sizes.append(draw.size(min(room, 4 * math.isqrt(draw.most)), empty=True))
        room //= sizes[-1] or 1
    entries = max(min(room, draw.most // math.prod(n or 1 for n in sorted(sizes)[-2:])), 1)
    draw.random.shuffle(sizes)
    if entries < 8 and draw.chance(0.4):
        return (), sizes
    inner = draw.size(min(entries, 4), empty=True)
    return draw.choice((entries,), (entries // (inner or 1), inner)), sizes


def _mask(draw: Draw, weights: Shape, time_last: bool) -> Array:
    padding = tuple(1 if axis == len(weights) - 2 else n for axis, n in enumerate(weights))
    shape = draw.broadcastable(arranged(draw.choice(weights, padding), time_last))
    is_seen = draw.uniform(shape, 0, 1) < draw.choice(0.3, 0.8, 0.95)
    if draw.chance(0.6):
        return draw.lay_out(is_seen, BOOL)
    return draw.lay_out(np.where(is_seen, draw.array(shape), -math.inf))


def _call(draw: Draw, sequences: list[Shape], weights: Shape) -> Arguments:
    time_last = draw.chance(0.3)
    if draw.chance(0.25):  # the queries or keys keep all the leading axes, for the mask's sake
        whole = draw.integer(0, 1)
        sequences = [
            shape if k == whole else draw.broadcastable(shape[:-2]) + shape[-2:]
            for k, shape in enumerate(sequences)
        ]
    shapes = zip(_NAMES, sequences, strict=True)
    return {name: draw.array(arranged(shape, time_last)) for name, shape in shapes} | {
        "mask": _mask(draw, weights, time_last) if draw.chance(0.6) else None,
        "scaled": draw.chance(0.7),
        "return_weights": draw.chance(0.3),
        "time_last": time_last,
    }


def _near(draw: Draw, size: int) -> int:
    return draw.choice(size, size + 1, draw.size(size, empty=True))


def sequences(draw: Draw) -> Arguments:
    lead, (queries, keys, features) = _sizes(draw, 3)
    ends = (queries, features), (keys, features), (keys, _near(draw, features))
    return _call(draw, [lead + end for end in ends], (*lead, queries, keys))


def sequences_and_weights(draw: Draw) -> Arguments:
    heads, size = draw.integer(1, 3), draw.size(2 + math.isqrt(draw.most) // 32, empty=True)
    lead, (queries, keys, features) = _sizes(draw, 3, heads * (size or 1))
    value_size = _near(draw, size)
    q, k, v, outputs = [_near(draw, features) for _ in range(4)]
    ends = (queries, q), (keys, k), (keys, v)
    return _call(draw, [lead + end for end in ends], (*lead, heads, queries, keys)) | {
        "query_weights": draw.array((heads, size, q)),
        "key_weights": draw.array((heads, size, k)),
        "value_weights": draw.array((heads, value_size, v)),
        "output_weights": draw.array((heads * value_size, outputs)),
    }


def with_grad_of_z(forward: Drawing) -> Drawing:
    def drawn(draw: Draw) -> Arguments:
        given = forward(draw)
        del given["return_weights"]
        queries, keys, values = [arranged(given[name].shape, given["time_last"]) for name in _NAMES]
        lead = broadcast_shapes(queries[:-2], keys[:-2], values[:-2])
        features = given["output_weights"].shape[-1] if "output_weights" in given else values[-1]
        z = arranged((*lead, queries[-2], features), given["time_last"])
        return given | {"grad": draw.array(z)}

    return drawn

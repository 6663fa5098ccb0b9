"""Random arguments for dense and transposed convolutions."""

import math

from ndforge.reference.conv._geometry import laid_out
from ndforge.reference.conv._libnd4j import weights_formats
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw, Drawing
from ndforge.reference.core.operand import Shape
from ndforge.reference.pool._windows import data_formats


def _sizes(draw: Draw, taps: Shape, growth: int = 1) -> tuple[Shape, int]:
    """An image's sizes and a number of filters, with about 8 `draw.most` products between them."""
    work = max(8 * draw.most // (math.prod(taps) * growth), 1)
    filters = draw.size(min(math.isqrt(2 * work), draw.choice(3, 9, 70)), empty=True)
    room, sizes = min(max(work // max(filters, 1), 1), draw.most), [1] * (2 + len(taps))
    for axis in draw.random.sample(range(len(sizes)), len(sizes)):
        is_spatial = axis > 1
        most = int((4 * room) ** (1 / len(taps))) if is_spatial else (3, room // 4)[axis]
        sizes[axis] = draw.size(min(most, room), empty=not is_spatial)
        room //= max(sizes[axis], 1)
    sizes[draw.integer(2, len(sizes) - 1)] *= draw.choice(1, room, room // 2 + 1)
    return tuple(sizes), filters


def _arrays(draw: Draw, space: str, image: Shape, weights: Shape, channels: str) -> Arguments:
    data_format = draw.choice(*data_formats(space))
    weights_format = draw.choice(*weights_formats(space, channels))
    return {
        "x": draw.array(laid_out(image, data_format, "NC")),
        "w": draw.array(laid_out(weights, weights_format, "OI")),
        "bias": draw.array(weights[:1]) if draw.chance() else None,
        "data_format": data_format,
        "weights_format": weights_format,
    }


def _window(draw: Draw, space: str) -> tuple[Shape, Shape, Shape]:
    """Taps, stride and dilation."""
    longest = 7 if len(space) < 3 else 3
    along = [
        (draw.choice(1, 1, 2, 2, 3, 3, longest), draw.choice(1, 1, 2, 3), draw.choice(1, 1, 2, 3))
        for _ in space
    ]
    taps, stride, dilation = zip(*along, strict=True)
    return taps, stride, dilation


def image_and_kernel(space: str) -> Drawing:
    def drawer(draw: Draw) -> Arguments:
        taps, stride, dilation = _window(draw, space)
        image, filters = _sizes(draw, taps)
        along = zip(taps, dilation, image[2:], strict=True)
        padding = [max((k - 1) * gap + 2 - n, 0) // 2 + draw.choice(0, 0, 1) for k, gap, n in along]
        return _arrays(draw, space, image, (filters, image[1], *taps), "OI") | {
            "stride": stride,
            "padding": draw.choice(*[tuple(padding)] * 4, "same", "same", "causal"),
            "dilation": dilation,
        }

    return drawer


def image_and_matrix(draw: Draw) -> Arguments:
    image, filters = _sizes(draw, (1, 1))
    return _arrays(draw, "HW", image, (filters, image[1], 1, 1), "OI")


def image_to_spread(space: str) -> Drawing:
    def drawer(draw: Draw) -> Arguments:
        taps, stride, dilation = _window(draw, space)
        image, filters = _sizes(draw, taps, growth=math.isqrt(math.prod(stride)))
        along = zip(image[2:], taps, stride, dilation, strict=True)
        padding = [
            draw.integer(0, min(((n - 1) * step + (k - 1) * gap) // 2, k * gap))
            for n, k, step, gap in along
        ]
        return _arrays(draw, space, image, (filters, image[1], *taps), "IO") | {
            "stride": stride,
            "padding": draw.choice(*[tuple(padding)] * 4, "same", "same", "causal"),
            "dilation": dilation,
            "output_padding": tuple([draw.integer(0, step - 1) * draw.chance() for step in stride]),
        }

    return drawer

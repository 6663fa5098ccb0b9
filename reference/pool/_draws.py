"""Random images and windows."""

import math

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw, Drawing
from ndforge.reference.core.operand import Shape
from ndforge.reference.pool._windows import spatial_axes


def draw_image(draw: Draw, data_format: str, room: int) -> Shape:
    sizes = {}
    for letter in draw.random.sample(data_format, len(data_format)):
        is_spatial = letter not in "NC"
        most = {"N": min(room, 3), "C": room // 4}.get(letter, math.isqrt(4 * room))
        sizes[letter] = draw.size(min(most, room), empty=not is_spatial)
        room //= max(sizes[letter], 1)
    return tuple(sizes[letter] for letter in data_format)


def draw_windows(draw: Draw, data_format: str, most: int = 0) -> Arguments:
    """An image of up to `most` cells, or `draw.most`, and windows with a few times as many."""
    shape = draw_image(draw, data_format, most or draw.most)
    is_named = draw.chance(0.3)
    along = []
    for axis in spatial_axes(data_format):
        taps, gap = draw.choice(1, 2, 2, 3, 3, 7), draw.choice(1, 1, 1, 2, 3)
        lacking = max((taps - 1) * gap + 1 - shape[axis], 0)
        before = (lacking + 1) // 2 + draw.choice(0, 0, 1, 2)
        along.append((taps, draw.choice(1, 2, 2, 3, 4) + taps // 4, before, gap))
    kernel_size, stride, padding, dilation = zip(*along, strict=True)
    return {
        "x": draw.array(shape),
        "kernel_size": kernel_size,
        "stride": draw.choice(stride, stride, stride, None),
        "padding": draw.choice(*["same"] * 5, "causal") if is_named else padding,
        "dilation": dilation,
        "data_format": data_format,
    }


def image(draw: Draw) -> Arguments:
    return draw_windows(draw, draw.choice("NCHW", "NHWC"))


def volume(draw: Draw) -> Arguments:
    """On three axes, windows would seldom lie inside the image by chance."""
    arguments = draw_windows(draw, data_format := draw.choice("NCDHW", "NDHWC"))
    if draw.chance(0.4):
        space = [arguments["x"].shape[axis] for axis in spatial_axes(data_format)]
        taps = tuple(map(min, arguments["kernel_size"], space))
        padding = tuple([draw.integer(0, n // 2) for n in taps])
        arguments |= {"kernel_size": taps, "padding": padding, "dilation": (1, 1, 1)}
    return arguments


def with_divisor(plain: Drawing) -> Drawing:
    def draw_both(draw: Draw) -> Arguments:
        divisor = draw.choice(None, None, None, None, 1, 5)
        return plain(draw) | {"count_include_pad": draw.chance(), "divisor_override": divisor}

    return draw_both

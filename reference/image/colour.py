"""Colour adjustments, which go from red, green and blue to hue, saturation and value, and back.

A pixel's *value* is its largest channel, and its *chroma* is the largest less the smallest. Its
*saturation* is chroma / value. Its *hue* is a place on the colour wheel, here in sixths of a turn:
red is at 0, green at 2 and blue at 4.
"""

from ndforge.reference.core.checks import converted, refuse_any
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.indexing import inserted, lanes
from ndforge.reference.core.op import Call, op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Scalar
from ndforge.reference.core.rules import Outcome, settle_axis
from ndforge.reference.core.scalar import largest, maximum, minimum, smallest, where
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.image._images import PIXELS, as_level, blended_dtype

PRIMARY_HUES = (0, 2, 4)
TURN = 6


def three_channels(image: Operand, channel_axis: int) -> Outcome:
    axis = settle_axis(channel_axis, image.ndim, "channel_axis")
    if image.shape[axis] != 3:
        raise ValueError(
            f"image has shape {image.shape}, with {image.shape[axis]} channels on axis "
            f"{channel_axis}; expected 3 (red, green, blue) on channel_axis"
        )
    return Outcome([(image.shape, image.dtype)], blended_dtype(image), {"channel_axis": axis})


def within_a_turn(delta: float, call: Call) -> None:
    is_valid = abs(converted(delta, call.dtype_of("delta"))) <= 1
    refuse_any("delta", delta, ~is_valid, "-1 to 1, in turns of the colour wheel")


def picture(draw: Draw) -> Arguments:
    pixels = Draw(draw.random, draw.dtype, most=draw.most // 3).shape(0, 3)
    axis = draw.axis(len(pixels) + 1)
    shape = inserted(pixels, axis % (len(pixels) + 1), 3)
    image = draw.uniform(shape, 0, 255) if draw.chance(0.3) else draw.array(shape)
    return {"image": image, "channel_axis": axis}


def picture_and_delta(draw: Draw) -> Arguments:
    return picture(draw) | {
        "delta": draw.choice(draw.random.uniform(-1, 1), draw.integer(-2, 2) / 2)
    }


def picture_and_factor(draw: Draw) -> Arguments:
    return picture(draw) | {"factor": draw.choice(draw.random.uniform(-1, 3), draw.integer(0, 2))}


def within_0_and_1(x: Number) -> Number:
    return minimum(maximum(x, 0), 1)


def value_and_chroma(rgb: list[Number]) -> tuple[Number, Number]:
    return largest(rgb), largest(rgb) - smallest(rgb)


def hue_of(red: Number, green: Number, blue: Number) -> Number:
    """The hue of the strongest primary, moved towards the second strongest. Of a grey, 0."""
    value, chroma = value_and_chroma([red, green, blue])
    reddish = (green - blue) / chroma
    greenish = 2 + (blue - red) / chroma
    bluish = 4 + (red - green) / chroma
    hue = where(value == red, reddish, where(value == green, greenish, bluish))
    return where(chroma == 0, 0, hue)


def channels_of(hue: Number, value: Number, chroma: Number) -> list[Number]:
    """A channel is at its highest within 1 of its own hue, and at its lowest beyond 2."""
    distances = [
        smallest(abs(hue - (primary + TURN * turns)) for turns in range(-2, 3))
        for primary in PRIMARY_HUES
    ]
    return [value - chroma * within_0_and_1(distance - 1) for distance in distances]


@op(
    three_channels,
    picture_and_delta,
    PIXELS,
    Libnd4j(inputs="image delta?", t_args="delta?", i_args="channel_axis?"),
    check=within_a_turn,
)
def adjust_hue(z: Tensor, /, image: Tensor, delta: Scalar, channel_axis: int = -1) -> None:
    """Turn each pixel's hue round the colour wheel by `delta` turns, from -1 to 1.

    The channels are red, green and blue, on any scale. An integer image keeps its dtype, rounded
    to the nearest level. Unlike libnd4j's, an image may have any rank.

    NumPy: none
    PyTorch: none

    >>> nf.adjust_hue(np.uint8([[255, 0, 0], [90, 90, 90]]), 1 / 3)
    array([[  0, 255,   0],
           [ 90,  90,  90]], dtype=uint8)
    """
    for pixel in lanes(image.shape, channel_axis):
        rgb = [image[i] for i in pixel]
        turned = channels_of(hue_of(*rgb) + TURN * delta, *value_and_chroma(rgb))
        for i, channel in zip(pixel, turned, strict=True):
            z[i] = as_level(channel, z.dtype)


@op(
    three_channels,
    picture_and_factor,
    PIXELS,
    Libnd4j(inputs="image factor?", t_args="factor?", i_args="channel_axis?"),
)
def adjust_saturation(z: Tensor, /, image: Tensor, factor: Scalar, channel_axis: int = -1) -> None:
    """Multiply each pixel's saturation by `factor`, and keep it from 0 (grey) to 1.

    The image is as for `adjust_hue`.

    NumPy: none
    PyTorch: none

    >>> nf.adjust_saturation([200.0, 150.0, 100.0], 0.5)
    array([200., 175., 150.])
    """
    for pixel in lanes(image.shape, channel_axis):
        value, chroma = value_and_chroma([image[i] for i in pixel])
        saturation = where(value == 0, 0, within_0_and_1(chroma / value * factor))
        for i in pixel:
            # The hue is kept: each channel stays as far along from the largest to the smallest.
            along = where(chroma == 0, 0, (value - image[i]) / chroma)
            z[i] = as_level(value - value * saturation * along, z.dtype)

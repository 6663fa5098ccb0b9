"""Rules and draws for images of shape [..., height, width, channels]."""

import math

from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOAT32, FLOATS, INT32, UINT8, DType, promote
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.rules import Outcome, require_number
from ndforge.reference.core.scalar import floor
from ndforge.reference.core.tensor import Number

PIXELS = (*FLOATS, UINT8)


def require_image(image: Operand) -> None:
    if image.ndim < 3:
        raise ValueError(
            f"image has shape {image.shape}; expected [..., height, width, channels], "
            "such as image[..., None] for one with no channels"
        )


def require_pixels(image: Operand) -> None:
    require_image(image)
    if 0 in image.shape[-3:-1]:
        raise ValueError(f"image has shape {image.shape}; expected a height and width of 1 or more")


def height_and_width(size: Shape) -> Shape:
    if len(size) not in (1, 2) or min(size) < 1 or max(size) > INT32.highest:
        raise ValueError(f"size is {size}; expected a height and a width from 1 to {INT32.highest}")
    return size[0], size[-1]


def blended_dtype(image: Operand) -> DType:
    """Where mixtures of pixels land: in float32 for integers of up to 16 bits, as photos have."""
    require_number("image", image.dtype)
    return image.dtype if image.dtype.is_float else promote(image.dtype, FLOAT32)


def blended(image: Operand, shape: Shape, dtype: DType | None) -> Outcome:
    """An integer `dtype` is for the result alone, which is worked out in floats."""
    default = blended_dtype(image)
    dtype = require_number("dtype", dtype or default)
    return Outcome([(shape, dtype)], dtype if dtype.is_float else default.working)


def as_level(channel: Number, dtype: DType) -> Number:
    """An integer image takes the nearest level. Storing it clips it to the dtype's range."""
    return channel if dtype.is_float else floor(channel + 0.5)


def draw_area(draw: Draw, pixels: int) -> Shape:
    """A height and a width, at times as large as `pixels` allows."""
    one = draw.size(min(pixels, 2 * math.isqrt(pixels)))
    longest = max(min(pixels // one, 3 * math.isqrt(pixels)), 1)
    other = longest if draw.chance(0.3) else draw.size(longest)
    return draw.choice((one, other), (other, one))


def draw_images(draw: Draw, *ranks: int) -> tuple[Shape, int]:
    """The shape of a batch with one of these ranks, and the most pixels that an image may have."""
    channels = draw.choice(1, 3, 3, draw.size(min(draw.most // 8, 70), empty=True))
    batch = [
        draw.size(min(draw.most // (16 * channels + 1), 3), empty=True)
        for _ in range(draw.choice(*ranks) - 3)
    ]
    pixels = max(draw.most // max(math.prod(batch) * channels, 1), 1)
    return (*batch, *draw_area(draw, pixels), channels), pixels

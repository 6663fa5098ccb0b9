"""Conversions between red, green and blue and other colour spaces. Their results are floats."""

from typing import TypeAlias

from ndforge.reference.core.convention import Libnd4j
from ndforge.reference.core.dtypes import NUMBERS
from ndforge.reference.core.indexing import lanes
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome, reduced_shape
from ndforge.reference.core.scalar import rint, total, where
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.image._images import PIXELS
from ndforge.reference.image.colour import (
    TURN,
    channels_of,
    hue_of,
    picture,
    three_channels,
    value_and_chroma,
)

Matrix: TypeAlias = tuple[tuple[float, float, float], ...]

LUMA = (0.299, 0.587, 0.114)
RGB_TO_GRS = ((0.2989, 0.587, 0.114),)
RGB_TO_YIQ = (LUMA, (0.59590059, -0.27455667, -0.32134392), (0.2115, -0.52273617, 0.31119955))
YIQ_TO_RGB = (
    (1, 0.95598634, 0.6208248),
    (1, -0.27201283, -0.64720424),
    (1, -1.10674021, 1.70423049),
)
RGB_TO_YUV = (LUMA, (-0.14714119, -0.28886916, 0.43601035), (0.61497538, -0.51496512, -0.10001026))
YUV_TO_RGB = ((1, 0, 1.13988303), (1, -0.394642334, -0.58062185), (1, 2.03206185, 0))

ALONG_AN_AXIS = Libnd4j(i_args="channel_axis?")


def three_floats(image: Operand, channel_axis: int) -> Outcome:
    outcome = three_channels(image, channel_axis)
    return outcome._replace(outputs=[(image.shape, outcome.dtype)])


def one_float(image: Operand, channel_axis: int) -> Outcome:
    outcome = three_channels(image, channel_axis)
    shape = reduced_shape(image.shape, (outcome.settled["channel_axis"],), keepdims=True)
    return outcome._replace(outputs=[(shape, outcome.dtype)])


def mix(z: Tensor, image: Tensor, channel_axis: int, matrix: Matrix) -> None:
    pixels = zip(lanes(image.shape, channel_axis), lanes(z.shape, channel_axis), strict=True)
    for pixel, mixture in pixels:
        for i, shares in zip(mixture, matrix, strict=True):
            z[i] = total(share * image[j] for share, j in zip(shares, pixel, strict=True))


@op(three_floats, picture, PIXELS, ALONG_AN_AXIS)
def rgb_to_hsv(z: Tensor, /, image: Tensor, channel_axis: int = -1) -> None:
    """Hue, saturation and value, from red, green and blue on any scale.

    Hue is in turns, from 0 to 1. Value is the largest channel, and saturation is the share of it
    that the smallest lacks. A grey has hue 0. A uint8 image gives float32, with values up to 255.

    NumPy: none
    PyTorch: none
    TensorFlow: `tf.image.rgb_to_hsv(image)` if `image.size and image.max(-1).min() > 0`

    >>> nf.rgb_to_hsv([0.2, 0.8, 0.8])
    array([0.5 , 0.75, 0.8 ])
    """
    for h, s, v in lanes(image.shape, channel_axis):
        rgb = [image[h], image[s], image[v]]
        value, chroma = value_and_chroma(rgb)
        hue = hue_of(*rgb) / TURN
        z[h] = where(hue < 0, hue + 1, hue)
        z[s] = where(value == 0, 0, chroma / value)
        z[v] = value


@op(three_floats, picture, PIXELS, ALONG_AN_AXIS)
def hsv_to_rgb(z: Tensor, /, image: Tensor, channel_axis: int = -1) -> None:
    """The inverse of `rgb_to_hsv`. A hue outside 0 to 1 goes on round the colour wheel.

    NumPy: none
    PyTorch: none
    TensorFlow: `tf.image.hsv_to_rgb(tf.concat([image[..., :1] % 1, image[..., 1:]], -1))`

    >>> nf.hsv_to_rgb([0.5, 0.75, 0.8])
    array([0.2, 0.8, 0.8])
    """
    for r, g, b in lanes(image.shape, channel_axis):
        hue, saturation, value = image[r], image[g], image[b]
        z[r], z[g], z[b] = channels_of(TURN * (hue - rint(hue)), value, value * saturation)


@op(one_float, picture, NUMBERS, ALONG_AN_AXIS._replace(dtypes_of="image"))
def rgb_to_grs(z: Tensor, /, image: Tensor, channel_axis: int = -1) -> None:
    """Grey = 0.2989 red + 0.587 green + 0.114 blue, on a channel axis of size 1.

    A uint8 image gives float32. `execute` truncates that to the image's dtype.

    NumPy: `image @ [[0.2989], [0.587], [0.114]]`
    PyTorch: `image @ image.new_tensor([[0.2989], [0.587], [0.114]])`
    TensorFlow: `tf.image.rgb_to_grayscale(tf.cast(image, "float32"))`

    >>> nf.rgb_to_grs([100.0, 200.0, 0.0])
    array([147.29])
    """
    mix(z, image, channel_axis, RGB_TO_GRS)


@op(three_floats, picture, PIXELS, ALONG_AN_AXIS)
def rgb_to_yiq(z: Tensor, /, image: Tensor, channel_axis: int = -1) -> None:
    """NTSC's luma Y = 0.299 red + 0.587 green + 0.114 blue, and its colour signals I and Q.

    NumPy: none
    PyTorch: none
    TensorFlow: `tf.image.rgb_to_yiq(image)`

    >>> nf.rgb_to_yiq([1.0, 0.0, 0.0]).round(3)
    array([0.299, 0.596, 0.212])
    """
    mix(z, image, channel_axis, RGB_TO_YIQ)


@op(three_floats, picture, PIXELS, ALONG_AN_AXIS)
def yiq_to_rgb(z: Tensor, /, image: Tensor, channel_axis: int = -1) -> None:
    """The inverse of `rgb_to_yiq`, to four digits. Nothing is clipped.

    NumPy: none
    PyTorch: none
    TensorFlow: `tf.image.yiq_to_rgb(image)`

    >>> nf.yiq_to_rgb([0.5, 0.1, 0.0]).round(3)
    array([0.596, 0.473, 0.389])
    """
    mix(z, image, channel_axis, YIQ_TO_RGB)


@op(three_floats, picture, PIXELS, ALONG_AN_AXIS)
def rgb_to_yuv(z: Tensor, /, image: Tensor, channel_axis: int = -1) -> None:
    """PAL's luma Y, as in `rgb_to_yiq`, with U = 0.492 (blue - Y) and V = 0.877 (red - Y).

    NumPy: none
    PyTorch: none
    TensorFlow: `tf.image.rgb_to_yuv(image)`

    >>> nf.rgb_to_yuv([1.0, 0.0, 0.0]).round(3)
    array([ 0.299, -0.147,  0.615])
    """
    mix(z, image, channel_axis, RGB_TO_YUV)


@op(three_floats, picture, PIXELS, ALONG_AN_AXIS)
def yuv_to_rgb(z: Tensor, /, image: Tensor, channel_axis: int = -1) -> None:
    """The inverse of `rgb_to_yuv`, to seven digits. Nothing is clipped.

    NumPy: none
    PyTorch: none
    TensorFlow: `tf.image.yuv_to_rgb(image)`

    >>> nf.yuv_to_rgb([0.5, 0.1, 0.0]).round(3)
    array([0.5  , 0.461, 0.703])
    """
    mix(z, image, channel_axis, YUV_TO_RGB)

"""Resizing, one axis at a time: each new pixel is a weighted mean of the old ones near its place.

A place is measured in old pixels, whose centres are at 0, 1, 2 and so on. Places are exact
fractions, so no rounding ever picks the wrong pixel.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from typing import Literal, NamedTuple, TypeAlias

from ndforge.reference.core.indexing import indices, replaced
from ndforge.reference.core.scalar import exp, interpolated, pi, quotient, sin, total
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.image._images import as_level

# These three are in the order of libnd4j's codes.
Method: TypeAlias = Literal[
    "bilinear", "nearest", "bicubic", "area", "gaussian", "lanczos3", "lanczos5", "mitchellcubic"
]
Coordinates: TypeAlias = Literal["asymmetric", "half_pixel", "shifted", "align_corners"]
Rounding: TypeAlias = Literal["floor", "half_down", "half_up", "ceil"]

Taps: TypeAlias = dict[int, Number]
"""The old pixels that make a new one, with their weights."""

HEIGHT, WIDTH = -3, -2
HALF = Fraction(1, 2)
TABLE_STEPS = 1024
RADIUS: dict[str, Fraction | int] = {
    "bilinear": 1,
    "bicubic": 2,
    "gaussian": 3 * HALF,
    "lanczos3": 3,
    "lanczos5": 5,
    "mitchellcubic": 2,
}


class Sampling(NamedTuple):
    """How to resize. The fields are arguments of `image_resize`."""

    method: str
    coordinates: str
    antialias: bool = False
    nearest_mode: str = "half_up"
    exclude_outside: bool = True
    cubic_coefficient: float = -0.5
    quantize: bool = False

    def spacing(self, old: int, new: int) -> Fraction:
        """From one new pixel to the next."""
        aligns = self.coordinates == "align_corners" and old > 1 and new > 1
        return Fraction(old - 1, new - 1) if aligns else Fraction(old, new)

    def blurs(self, old: int, new: int) -> bool:
        """Whether the filter widens to cover the gaps between new pixels."""
        return new < old and (self.antialias or self.method == "area")


def place_of(i: int, old: int, new: int, how: Sampling) -> Fraction:
    spacing = how.spacing(old, new)
    if how.coordinates == "half_pixel" or how.method == "area":
        place = (i + HALF) * spacing - HALF
    else:
        place = (i + HALF if how.coordinates == "shifted" else i) * spacing
    if how.quantize:
        return Fraction(min(round(place * TABLE_STEPS), old * TABLE_STEPS - 1), TABLE_STEPS)
    return place


def nearest_pixel(i: int, old: int, new: int, how: Sampling) -> int:
    place = place_of(i, old, new, how)
    pixel = {
        "floor": math.floor(place),
        "half_down": math.ceil(place - HALF),
        "half_up": math.floor(place + HALF),
        "ceil": math.ceil(place),
    }[how.nearest_mode]
    return min(max(pixel, 0), old - 1)


def wide(x: Fraction) -> Number:
    return quotient(x.numerator, x.denominator)


def sinc(x: Fraction) -> Number:
    return int(x == 0) if x.denominator == 1 else sin(pi() * wide(x)) / (pi() * wide(x))


def filter_at(x: Fraction, how: Sampling) -> Number:
    """The weight of a pixel at a distance of x, which is less than the filter's radius."""
    match how.method:
        case "bilinear":
            return wide(1 - x)
        case "bicubic":  # Keys's
            a = Fraction(how.cubic_coefficient)
            if x < 1:
                return wide((a + 2) * x**3 - (a + 3) * x**2 + 1)
            return wide(a * (x**3 - 5 * x**2 + 8 * x - 4))
        case "mitchellcubic":
            if x < 1:
                return wide((21 * x**3 - 36 * x**2 + 16) / 18)
            return wide((-7 * x**3 + 36 * x**2 - 60 * x + 32) / 18)
        case "gaussian":  # with a standard deviation of 1/2
            return exp(wide(-2 * x**2))
        case _:
            return sinc(x) * sinc(x / RADIUS[how.method])


def taps_of(i: int, old: int, new: int, how: Sampling) -> Taps:
    place, spacing = place_of(i, old, new, how), how.spacing(old, new)
    stretch = spacing if how.blurs(old, new) else 1
    reach = (1 + spacing) / 2 if how.method == "area" else RADIUS[how.method] * stretch
    weights: Taps = defaultdict(int)
    for pixel in range(math.floor(place - reach) + 1, math.ceil(place + reach)):
        distance, inside = abs(pixel - place), min(max(pixel, 0), old - 1)
        if pixel != inside and how.exclude_outside:
            continue
        if how.method == "area":  # how much of the old pixel lies under the new one
            weights[inside] += wide(min(reach - distance, spacing, Fraction(1)))
        else:
            weights[inside] += filter_at(distance / stretch, how)
    whole = total(weights.values())
    return {pixel: quotient(weight, whole) for pixel, weight in weights.items()}


@lru_cache(maxsize=2)  # a check runs the loops twice over
def taps_along(old: int, new: int, how: Sampling) -> list[Taps]:
    return [taps_of(i, old, new, how) for i in range(new)]


def around(taps: Taps, old: int) -> range:
    """With the next pixel on each side, which a place that is slightly off would reach."""
    return range(max(min(taps) - 1, 0), min(max(taps) + 2, old))


def resized_along(
    axis: int, source: Callable[[Index], Number], old: int, new: int, how: Sampling
) -> Callable[[Index], Number]:
    """An image, as a function of the index, from another that differs in size along one axis."""

    def pixel(i: Index, at: int) -> Number:
        return source(replaced(i, axis, at))

    if how.method == "nearest":
        picks = [nearest_pixel(i, old, new, how) for i in range(new)]
        return lambda i: pixel(i, picks[i[axis]])
    table = taps_along(old, new, how)

    @cache
    def mean(i: Index) -> Number:
        taps = table[i[axis]]
        value = total(weight * pixel(i, at) for at, weight in taps.items())
        return interpolated(value, max(old, new), (pixel(i, at) for at in around(taps, old)))

    return mean


def resize(z: Tensor, image: Tensor, how: Sampling) -> None:
    # Either order gives the same image. This one is the less work.
    is_height_first = how.blurs(image.shape[HEIGHT], z.shape[HEIGHT])
    resized: Callable[[Index], Number] = image.__getitem__
    for axis in (HEIGHT, WIDTH) if is_height_first else (WIDTH, HEIGHT):
        resized = resized_along(axis, resized, image.shape[axis], z.shape[axis], how)
    for i in indices(z.shape):
        z[i] = as_level(resized(i), z.dtype) if image.dtype.is_float else resized(i)

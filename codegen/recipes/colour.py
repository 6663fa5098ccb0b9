"""Recipes for colour adjustments and colour spaces: maps of three channels."""

from collections.abc import Callable

from ndforge.codegen.families.triples import Triple, map_triples
from ndforge.codegen.maths.floats import floor, round_even, rounder
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import keeps_order, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Value, constant, fma, larger, maximum, smaller, where
from ndforge.reference.image import colour_spaces


def value_and_chroma(red: Value, green: Value, blue: Value) -> tuple[Value, Value]:
    # NaN in any channel reaches the value, and so every result.
    value = maximum(red, maximum(green, blue))
    return value, value - smaller(red, smaller(green, blue))


def hue_of(red: Value, green: Value, blue: Value, value: Value, chroma: Value) -> Value:
    """In sixths of a turn, from -1 to 5."""
    is_red, is_green = value == red, value == green
    lean = where(is_red, green - blue, where(is_green, blue - red, red - green))
    primary = where(is_red, 0, where(is_green, 2, constant(4, red.dtype)))
    return primary + where(chroma == 0, 0, lean / chroma)


def channels_of(hue: Value, value: Value, chroma: Value) -> Triple:
    # From -3 to 3, red fades away from 0; green and blue fade towards their opposites, -1 and 1.
    fades = (abs(hue) - 1, 2 - abs(hue + 1), 2 - abs(hue - 1))
    return tuple(fma(-chroma, smaller(1, larger(0, fade)), value) for fade in fades)


def turned(red: Value, green: Value, blue: Value, delta: Value) -> Triple:
    value, chroma = value_and_chroma(red, green, blue)
    hue = fma(delta, 6, hue_of(red, green, blue, value, chroma))
    turns = fma(hue, 1 / 6, rounder(hue.dtype)) - rounder(hue.dtype)
    return channels_of(fma(turns, -6, hue), value, chroma)


def saturated(red: Value, green: Value, blue: Value, factor: Value) -> Triple:
    value, chroma = value_and_chroma(red, green, blue)
    # A saturation from 0 to 1 is a chroma between 0 and the value.
    clipped = smaller(larger(0, value), larger(smaller(0, value), chroma * factor))
    loss = where(value == 0, 0, -clipped)
    # Dividing each channel, not the loss once, lands a fully saturated pixel on exactly 0.
    span = where(chroma == 0, 1, chroma)
    return tuple(fma(loss, (value - channel) / span, value) for channel in (red, green, blue))


def in_whole_levels(
    red: Value, green: Value, blue: Value, amount: Value, adjust: Callable[..., Triple]
) -> Triple:
    return tuple(floor(channel + 0.5) for channel in adjust(red, green, blue, amount))


def map_pixels(
    plan: Planner, adjust: Callable[..., Triple], image: View, amount: View, z: View, axis: int
) -> None:
    if z.dtype.is_float:
        map_triples(plan, adjust, image, amount, z, axis)
    else:
        map_triples(plan, in_whole_levels, image, amount, z, axis, adjust)


def beyond_a_turn(delta: Value) -> Value:
    return ~(abs(delta) <= 1)


@keeps_order
@recipe
def adjust_hue(plan: Planner, image: View, delta: View, channel_axis: int, z: View) -> None:
    plan.refuse_if(beyond_a_turn, [delta], ())
    map_pixels(plan, turned, image, delta, z, channel_axis)


@keeps_order
@recipe
def adjust_saturation(plan: Planner, image: View, factor: View, channel_axis: int, z: View) -> None:
    map_pixels(plan, saturated, image, factor, z, channel_axis)


def as_hsv(red: Value, green: Value, blue: Value) -> Triple:
    value, chroma = value_and_chroma(red, green, blue)
    hue = hue_of(red, green, blue, value, chroma) * (1 / 6)
    return where(hue < 0, hue + 1, hue), where(value == 0, 0, chroma / value), value


def as_rgb(hue: Value, saturation: Value, value: Value) -> Triple:
    return channels_of(6 * (hue - round_even(hue)), value, value * saturation)


def mixed(first: Value, second: Value, third: Value, matrix: colour_spaces.Matrix) -> Triple:
    return tuple(fma(third, c, fma(second, b, first * a)) for a, b, c in matrix)


@keeps_order
@recipe
def rgb_to_hsv(plan: Planner, image: View, channel_axis: int, z: View) -> None:
    map_triples(plan, as_hsv, image, None, z, channel_axis)


@keeps_order
@recipe
def hsv_to_rgb(plan: Planner, image: View, channel_axis: int, z: View) -> None:
    map_triples(plan, as_rgb, image, None, z, channel_axis)


@keeps_order
@recipe
def rgb_to_grs(plan: Planner, image: View, channel_axis: int, z: View) -> None:
    map_triples(plan, mixed, image, None, z, channel_axis, colour_spaces.RGB_TO_GRS)


@keeps_order
@recipe
def rgb_to_yiq(plan: Planner, image: View, channel_axis: int, z: View) -> None:
    map_triples(plan, mixed, image, None, z, channel_axis, colour_spaces.RGB_TO_YIQ)


@keeps_order
@recipe
def yiq_to_rgb(plan: Planner, image: View, channel_axis: int, z: View) -> None:
    map_triples(plan, mixed, image, None, z, channel_axis, colour_spaces.YIQ_TO_RGB)


@keeps_order
@recipe
def rgb_to_yuv(plan: Planner, image: View, channel_axis: int, z: View) -> None:
    map_triples(plan, mixed, image, None, z, channel_axis, colour_spaces.RGB_TO_YUV)


@keeps_order
@recipe
def yuv_to_rgb(plan: Planner, image: View, channel_axis: int, z: View) -> None:
    map_triples(plan, mixed, image, None, z, channel_axis, colour_spaces.YUV_TO_RGB)

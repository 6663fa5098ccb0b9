"""Recipes for reference/image/colour.py: maps from three channels to three."""

from collections.abc import Callable

from ndforge.codegen.families.triples import Triple, map_triples
from ndforge.codegen.maths.floats import floor, rounder
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import keeps_order, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Value, constant, fma, larger, maximum, smaller, where


def value_and_chroma(red: Value, green: Value, blue: Value) -> tuple[Value, Value]:
    # NaN in any channel reaches the value, and so every result.
    value = maximum(red, maximum(green, blue))
    return value, value - smaller(red, smaller(green, blue))


def turned(red: Value, green: Value, blue: Value, delta: Value) -> Triple:
    value, chroma = value_and_chroma(red, green, blue)
    is_red, is_green = value == red, value == green
    lean = where(is_red, green - blue, where(is_green, blue - red, red - green))
    primary = where(is_red, 0, where(is_green, 2, constant(4, red.dtype)))
    hue = fma(delta, 6, primary + where(chroma == 0, 0, lean / chroma))
    turns = fma(hue, 1 / 6, rounder(hue.dtype)) - rounder(hue.dtype)
    hue = fma(turns, -6, hue)
    # From -3 to 3, red fades away from 0; green and blue fade towards their opposites, -1 and 1.
    fades = (abs(hue) - 1, 2 - abs(hue + 1), 2 - abs(hue - 1))
    return tuple(fma(-chroma, smaller(1, larger(0, fade)), value) for fade in fades)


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

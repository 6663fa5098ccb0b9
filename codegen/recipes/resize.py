"""Recipes for the resizes: tables of pixels and weights, for the resample family.

Places are counted in a unit so small that all of them are integers. Filters are factored, so that
a weight beside one of their zeros keeps its digits.
"""

from typing import Any, NamedTuple

import numpy as np

from ndforge.codegen.families.resample import Filter, before_rounding, pick, resample
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.reference.core.dtypes import FLOAT64
from ndforge.reference.core.operand import Array
from ndforge.reference.image._sampling import HEIGHT, RADIUS, TABLE_STEPS, WIDTH, Sampling
from ndforge.reference.image.resize_v1 import old_sampling


class Grid(NamedTuple):
    places: Array
    pixel: int
    """From one old pixel to the next. It is even, and so is `spacing`."""
    spacing: int


def grid_of(old: int, new: int, how: Sampling) -> Grid:
    ratio, fine = how.spacing(old, new), 2 * TABLE_STEPS if how.quantize else 2
    pixel, spacing = fine * ratio.denominator, fine * ratio.numerator
    first = {"half_pixel": (spacing - pixel) // 2, "shifted": spacing // 2}
    start = first.get("half_pixel" if how.method == "area" else how.coordinates, 0)
    places = np.arange(new) * spacing + start
    if how.quantize:
        step = pixel // TABLE_STEPS
        steps, rest = np.divmod(places, step)
        steps += 2 * rest + steps % 2 > step  # ties go to even
        places = np.minimum(steps, old * TABLE_STEPS - 1) * step
    return Grid(places, pixel, spacing)


def within(x: Array, low: int, high: int) -> Array:
    return np.asarray(np.minimum(np.maximum(x, low), high))  # `clip` takes thrice as long


def nearest_pixels(old: int, new: int, how: Sampling) -> Array:
    places, pixel, _ = grid_of(old, new, how)
    lift = {"floor": 0, "half_down": pixel // 2 - 1, "half_up": pixel // 2, "ceil": pixel - 1}
    return within((places + lift[how.nearest_mode]) // pixel, 0, old - 1)


def sinc(x: Array, one: int) -> Any:
    pi, turns = 4 * np.arctan(x.dtype.type(1)), np.rint(x / one)
    wave = np.sin(pi * (x - turns * one) / one) * (1 - turns % 2 * 2)
    return np.where(x == 0, 1, wave * one / (pi * np.maximum(x, 1)))


def filter_at(x: Array, one: int, how: Sampling) -> Any:
    """At a distance of x / one, up to a constant factor."""
    t, to_one, to_two = x / one, (one - x) / one, (2 * one - x) / one
    match how.method:
        case "bilinear":
            return to_one
        case "bicubic":
            a = how.cubic_coefficient
            return to_one * np.where(x < one, to_one * (1 + 2 * t) - a * t * t, -a * to_two**2)
        case "mitchellcubic":
            return np.where(
                x < one, (21 * t - 36) * t * t + 16, to_two**2 * (8 * one - 7 * x) / one
            )
        case "gaussian":
            return np.exp(-2 * t * t)
        case _:
            return sinc(x, one) * sinc(x, int(RADIUS[how.method]) * one)


def filter_of(old: int, new: int, how: Sampling, real: type) -> Filter:
    places, pixel, spacing = grid_of(old, new, how)
    one = spacing if how.blurs(old, new) else pixel
    reach = (pixel + spacing) // 2 if how.method == "area" else int(RADIUS[how.method] * one)
    starts, stops = (places - reach) // pixel + 1, (places + reach - 1) // pixel + 1
    inside = within(starts, 0, old - 1), within(stops, 1, old)
    if how.exclude_outside:
        starts, stops = inside

    # A row for each tap, since NumPy is slow along a short axis.
    counts = stops - starts
    taps = np.arange(counts.max())[:, None]
    distances = abs((starts * pixel - places).astype(real) + (taps * pixel).astype(real))
    if how.method == "area":
        weights = np.minimum(reach - distances, min(pixel, spacing))
    else:
        weights = filter_at(distances, one, how)
    weights *= taps < counts
    if not how.exclude_outside:  # pixels beyond an edge add their weights to the edge's
        cells = (within(starts + taps, 0, old - 1) - inside[0]) * new + np.arange(new)
        given, weights = weights, np.zeros_like(weights)
        np.add.at(weights.ravel(), cells.ravel(), given.ravel())
    return Filter(*inside, (weights / weights.sum(0)).T, how.blurs(old, new))


def resize(plan: Planner, image: View, z: View, how: Sampling) -> None:
    if not z.size:
        return
    down, across = ((image.shape[axis], z.shape[axis]) for axis in (HEIGHT, WIDTH))
    with before_rounding(plan, z) as made:
        if how.method == "nearest":
            pick(plan, image, made, nearest_pixels(*down, how), nearest_pixels(*across, how))
        else:
            real = np.longdouble if made.dtype is FLOAT64 else np.float64
            filters = filter_of(*down, how, real), filter_of(*across, how, real)
            resample(plan, image, made, *filters)


@recipe
def image_resize(plan: Planner, image: View, z: View) -> None:
    resize(plan, image, z, Sampling(*[plan.arguments[name] for name in Sampling._fields]))


def resize_as_of_old(plan: Planner, image: View, z: View, method: str) -> None:
    flags = ("align_corners", "half_pixel_centers", "quantize")
    resize(plan, image, z, old_sampling(method, *[plan.arguments.get(n, False) for n in flags]))


@recipe
def resize_images(plan: Planner, image: View, z: View, method: str) -> None:
    resize_as_of_old(plan, image, z, method)


@recipe
def resize_bilinear(plan: Planner, image: View, z: View) -> None:
    resize_as_of_old(plan, image, z, "bilinear")


@recipe
def resize_bicubic(plan: Planner, image: View, z: View) -> None:
    resize_as_of_old(plan, image, z, "bicubic")


@recipe
def resize_nearest_neighbor(plan: Planner, image: View, z: View) -> None:
    resize_as_of_old(plan, image, z, "nearest")


@recipe
def resize_area(plan: Planner, image: View, z: View) -> None:
    resize_as_of_old(plan, image, z, "area")

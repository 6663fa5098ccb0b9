"""Measures the slope of a weighted sum of results by finite differences, and how sure that is."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ndforge.reference.core.operand import Array

_ROUNDING = 16 * 2.0**-53  # what a few float64 roundings can do to a difference of results
_SMALLEST_NORMAL = 2.0**-1022  # below it, floats are evenly spaced
_BEND = 1e-5  # one-sided slopes that differ by more than this share have a kink between them


class Slope(NamedTuple):
    """A derivative along one direction, per step."""

    value: float
    error: float
    """The derivative, or at a kink any choice between its two sides, is within this of `value`."""
    kinks: Array
    """Which results have no single slope here."""


def norm(values: Array) -> float:
    """The size of a sum of terms with random signs, without overflow."""
    return float(np.hypot.reduce(values, initial=0.0))


def rounding_noise(values: Array, weights: Array) -> float:
    """How far rounding the finite `values` can move a difference of their weighted sums."""
    usable = np.isfinite(values) & np.isfinite(weights)
    return norm(_ROUNDING * np.maximum(np.abs(values[usable]), _SMALLEST_NORMAL) * weights[usable])


def measure(change: Callable[[int], Array], noise: float) -> Slope:
    """`change(k)` is how far each weighted result moves in k steps, give or take `noise`."""
    back2, back, ahead, ahead2 = map(change, (-2, -1, 1, 2))
    central = (ahead - back) / 2
    left, right = back2 / 2 - 2 * back, 2 * ahead - ahead2 / 2
    # The central and the one-sided formulas err in opposite directions, so the truth lies between.
    low = np.minimum(np.minimum(left, right), central)
    high = np.maximum(np.maximum(left, right), central)
    width = high - low
    if not np.isfinite(width).all():
        return Slope(math.nan, math.inf, ~np.isfinite(width))
    noise += _ROUNDING * (norm(back2) + norm(ahead2))
    kinks = width > _BEND * np.abs(central) + noise
    # Each kinked result may take either side, whatever the others take.
    value = np.where(kinks, (low + high) / 2, central).sum()
    error = noise + 4 * norm(width[~kinks]) + width[kinks].sum() / 2
    return Slope(float(value), float(error), kinks)


def step_sizes(x: Array) -> list[Array]:
    """Steps for each element, coarse to fine: a finer one clears a nearer pole or kink."""
    own = np.where(x == 0, typical_size(x), np.abs(x))
    return [np.maximum(np.abs(x), 1) * 2.0**-17, *(own * 2.0**-k for k in (20, 26, 32))]


def typical_size(values: Array) -> float:
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    return float(np.median(sizes)) if sizes.size else 1.0

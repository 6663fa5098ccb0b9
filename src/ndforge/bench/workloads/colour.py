"""Hue and saturation. Only TensorFlow has these ops; the other peers get the shortest formula."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ndforge.bench.inputs import Random
from ndforge.bench.lazy import jnp, nf, tf, torch
from ndforge.bench.workload import Form, Forms, Workload


def _value_and_chroma(xp: Any, red: Any, green: Any, blue: Any) -> tuple[Any, Any]:
    value = xp.maximum(xp.maximum(red, green), blue)
    return value, xp.clip(value - xp.minimum(xp.minimum(red, green), blue), 1e-30, None)


def _turned(xp: Any, rgb: list[Any], delta: float) -> list[Any]:
    red, green, blue = rgb
    value, chroma = _value_and_chroma(xp, *rgb)
    cool = xp.where(value == green, blue - red + 2 * chroma, red - green + 4 * chroma)
    hue = xp.where(value == red, green - blue, cool) / chroma + 6 * delta
    hue = hue - 6 * xp.round(hue / 6)
    fades = (abs(hue) - 1, 2 - abs(hue + 1), 2 - abs(hue - 1))
    return [value - chroma * xp.clip(fade, 0, 1) for fade in fades]


def _saturated(xp: Any, rgb: list[Any], factor: float) -> list[Any]:
    value, chroma = _value_and_chroma(xp, *rgb)
    stretch = xp.clip(value / chroma, None, factor)
    return [value - stretch * (value - channel) for channel in rgb]


def _forms(name: str, formula: Callable[..., list[Any]], amount: float, axis: int) -> Forms:
    def by_formula(xp: Any) -> Callable[[Any], Any]:
        return lambda x: xp.stack(
            formula(xp, [x[..., k] if axis else x[k] for k in range(3)], amount), axis
        )

    def in_tensorflow(x: Any) -> Any:
        return getattr(tf.image, name)(x, amount)

    return {
        "ndforge": lambda x: getattr(nf, name)(x, amount, axis),
        "numpy": by_formula(np),
        "torch": by_formula(torch),
        "jax": by_formula(jnp),
        "tensorflow": Form(
            in_tensorflow,
            before=lambda x: [np.ascontiguousarray(np.moveaxis(x, axis, -1))],
            after=lambda z: [np.moveaxis(z, -1, axis)],
        ),
    }


def _channels_last(r: Random, height: int, width: int) -> list[Any]:
    return [r.uniform(height, width, 3, low=0, high=1)]


def _channels_first(r: Random, height: int, width: int) -> list[Any]:
    return [r.uniform(3, height, width, low=0, high=1)]


_FULL_HD = (1080, 1920)

WORKLOADS = [
    Workload("move", f"{name} {shape}", _FULL_HD, inputs, _forms(name, formula, amount, axis))
    for shape, inputs, axis in (
        ("{0}x{1}x3", _channels_last, -1),
        ("3x{0}x{1}", _channels_first, 0),
    )
    for name, formula, amount in (
        ("adjust_hue", _turned, 0.2),
        ("adjust_saturation", _saturated, 1.5),
    )
]

"""Gives each library images in the layout that it takes."""

from collections.abc import Callable, Sequence
from typing import Any

from ndforge.bench.graph import ox
from ndforge.bench.lazy import jax, tf
from ndforge.bench.workload import Form

Function = Callable[..., Any]


def axis_order(source: str, target: str) -> list[int]:
    return [source.index(letter) for letter in target]


def as_nchw(function: Function, layout: str) -> Form:
    """For PyTorch, to which NHWC is the memory format channels_last."""

    def seen(source: str, target: str) -> Callable[..., Sequence[Any]]:
        return lambda *arrays: [x.transpose(axis_order(source, target)) for x in arrays]

    return Form(function, seen(layout, "NCHW"), seen("NCHW", layout))


def _transposing(function: Function, layout: str, own: str, transpose: Function) -> Function:
    """For a library that has the op in one layout only."""
    if layout == own:
        return function
    there, back = axis_order(layout, own), axis_order(own, layout)
    return lambda *arrays: transpose(function(*[transpose(x, there) for x in arrays]), back)


def in_nhwc(function: Function, layout: str) -> Function:
    """For TensorFlow."""
    return _transposing(function, layout, "NHWC", lambda x, order: tf.transpose(x, order))


def in_nchw(function: Function, layout: str) -> Function:
    """For ONNX Runtime."""
    return _transposing(function, layout, "NCHW", lambda x, order: ox.Transpose(x, perm=order))


def jax_gradient(function: Function) -> Function:
    return lambda x, grad: jax.vjp(function, x)[1](grad)[0]


def tf_borders(padding: int) -> list[list[int]]:
    return [[0, 0], [padding, padding], [padding, padding], [0, 0]]

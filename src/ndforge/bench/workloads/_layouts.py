"""Gives each library images in the layout that it takes."""

from collections.abc import Callable, Sequence
from typing import Any

from ndforge.bench.graph import ox
from ndforge.bench.lazy import jax, tf
from ndforge.bench.workload import Form
from ndforge.reference.core.operand import Array

Function = Callable[..., Any]

BATCH_SHAPES = {"NHWC": (8, 56, 56, 64), "NCHW": (8, 64, 56, 56)}
"""One batch of images, in each layout."""


def layout_of(sizes: tuple[int, ...]) -> str:
    """Of square images."""
    return "NHWC" if sizes[1] == sizes[2] else "NCHW"


def title_of(layout: str) -> str:
    """How a row's title gives the shape of its images."""
    return "{0}x{1}x{2}x{3}" + " NCHW" * (layout == "NCHW")


def axis_order(source: str, target: str) -> list[int]:
    return [source.index(letter) for letter in target]


def seen(x: Array, source: str, target: str) -> Array:
    """A view in another order of axes."""
    return x.transpose(axis_order(source, target))


def as_nchw(function: Function, layout: str) -> Form:
    """For PyTorch, to which NHWC is the memory format channels_last."""

    def all_seen(source: str, target: str) -> Callable[..., Sequence[Any]]:
        return lambda *given: [seen(x, source, target) if hasattr(x, "ndim") else x for x in given]

    return Form(function, all_seen(layout, "NCHW"), all_seen("NCHW", layout))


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

"""Padding, space and batch, and the other ops that only move elements."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ndforge.bench.graph import ox
from ndforge.bench.inputs import Random, integers, normal
from ndforge.bench.lazy import jnp, nf, tf, torch
from ndforge.bench.workload import Forms, K, M, Workload, extra
from ndforge.bench.workloads._layouts import BATCH_SHAPES, as_nchw

NHWC, NCHW = BATCH_SHAPES["NHWC"], BATCH_SHAPES["NCHW"]


def padding(mode: str, channels_last: bool) -> Forms:
    """One element on each side of an image."""
    widths = [0, 1, 1, 0] if channels_last else [0, 0, 1, 1]
    pairs = tuple((width, width) for width in widths)
    numpy_pad: Any = np.pad

    def in_torch(x: Any) -> Any:
        return torch.nn.functional.pad(x, (1, 1, 1, 1), mode)

    return {
        "ndforge": lambda x: nf.pad(x, pairs, mode),
        "numpy": lambda x: numpy_pad(x, pairs, mode),
        "torch": as_nchw(in_torch, "NHWC") if channels_last else in_torch,
        "jax": lambda x: jnp.pad(x, pairs, mode),
        "onnxruntime": lambda x: ox.Pad(x, widths * 2, mode=mode),
        "tensorflow": lambda x: tf.pad(x, pairs, mode.upper()),
    }


def regrouping(
    split: Callable[..., tuple[int, ...]],
    order: tuple[int, ...],
    merged: Callable[..., tuple[int, ...]],
) -> Forms:
    """A reshape, a transpose and a reshape. The input's shape is passed beside it."""

    def in_numpy(x: Any, shape: Any) -> Any:
        return x.reshape(split(*shape)).transpose(order).reshape(merged(*shape))

    return {
        "numpy": in_numpy,
        "torch": lambda x, shape: x.reshape(split(*shape)).permute(order).reshape(merged(*shape)),
        "jax": in_numpy,
        "onnxruntime": lambda x, shape: ox.Reshape(
            ox.Transpose(ox.Reshape(x, list(split(*shape))), perm=order), list(merged(*shape))
        ),
    }


def in_blocks(name: str, *block_shape: int) -> Forms:
    margins = [[0, 0]] * len(block_shape)
    spelling = {"space_to_batch_nd": "SpaceToBatchND", "batch_to_space_nd": "BatchToSpaceND"}[name]
    keyword = "paddings" if name == "space_to_batch_nd" else "crops"
    return {
        "ndforge": lambda x, _: getattr(nf, name)(x, block_shape),
        "tensorflow": lambda x, _: getattr(tf.raw_ops, spelling)(
            input=x, block_shape=block_shape, **{keyword: margins}
        ),
    }


def divisible(*multiples: int) -> Callable[..., list[Any]]:
    """An array whose sizes are rounded up to whole blocks, and its shape."""

    def inputs(r: Random, *sizes: int) -> list[Any]:
        shape = tuple(n + -n % m for n, m in zip(sizes, multiples, strict=True))
        return [r.normal(*shape), shape]

    return inputs


TO_BATCH = in_blocks("space_to_batch_nd", 2, 2) | regrouping(
    lambda n, h, w, c: (n, h // 2, 2, w // 2, 2, c),
    (2, 4, 0, 1, 3, 5),
    lambda n, h, w, c: (4 * n, h // 2, w // 2, c),
)
TO_BATCH_NCHW = in_blocks("space_to_batch_nd", 1, 2, 2) | regrouping(
    lambda n, c, h, w: (n, c, h // 2, 2, w // 2, 2),
    (3, 5, 0, 1, 2, 4),
    lambda n, c, h, w: (4 * n, c, h // 2, w // 2),
)
TO_SPACE = in_blocks("batch_to_space_nd", 2, 2) | regrouping(
    lambda n, h, w, c: (2, 2, n // 4, h, w, c),
    (2, 3, 0, 4, 1, 5),
    lambda n, h, w, c: (n // 4, 2 * h, 2 * w, c),
)
TO_SPACE_NCHW = in_blocks("batch_to_space_nd", 1, 2, 2) | regrouping(
    lambda n, c, h, w: (2, 2, n // 4, c, h, w),
    (2, 3, 4, 0, 5, 1),
    lambda n, c, h, w: (n // 4, c, 2 * h, 2 * w),
)


def transposition(*order: int) -> Forms:
    return {
        "ndforge": lambda x: nf.transpose(x, order),
        "numpy": lambda x: x.transpose(order).copy(),
        "torch": lambda x: x.permute(order).contiguous(),
        "jax": lambda x: x.transpose(order),
        "onnxruntime": lambda x: ox.Transpose(x, perm=order),
        "tensorflow": lambda x: tf.transpose(x, order),
    }


def reversal(axis: int) -> Forms:
    return {
        "ndforge": lambda x: nf.reverse(x, axis),
        "numpy": lambda x: np.flip(x, axis).copy(),
        "torch": lambda x: torch.flip(x, (axis,)),
        "jax": lambda x: jnp.flip(x, axis),
        "onnxruntime": lambda x: ox.Slice(x, [-1], [-(2**62)], [axis], [-1]),
        "tensorflow": lambda x: tf.reverse(x, [axis]),
    }


CORNER = (0, 0, 2, 2)
SLICE: Forms = {
    "ndforge": lambda x: nf.slice(x, CORNER, (-1, -1, -1, -1)),
    "numpy": lambda x: x[..., 2:, 2:].copy(),
    "torch": lambda x: x[..., 2:, 2:].contiguous(),
    "jax": lambda x: x[..., 2:, 2:],
    "onnxruntime": lambda x: ox.Slice(x, [2, 2], [2**62] * 2, [2, 3]),
    "tensorflow": lambda x: tf.slice(x, CORNER, (-1, -1, -1, -1)),
}

BEFORE_CORNER = [(first, 0) for first in CORNER]
SLICE_BP: Forms = {
    "ndforge": lambda x, grad: nf.slice_bp(x, grad, CORNER, (-1, -1, -1, -1)),
    "numpy": lambda x, grad: np.pad(grad, BEFORE_CORNER),
    "torch": lambda x, grad: torch.nn.functional.pad(grad, (2, 0, 2, 0)),
    "jax": lambda x, grad: jnp.pad(grad, BEFORE_CORNER),
    "onnxruntime": lambda x, grad: ox.Pad(grad, [*CORNER, 0, 0, 0, 0]),
    "tensorflow": lambda x, grad: tf.pad(grad, BEFORE_CORNER),
}


def array_and_corner(r: Random, n: int, c: int, h: int, w: int) -> list[Any]:
    return [r.normal(n, c, h, w), r.normal(n, c, h - 2, w - 2)]


def merge(maximum: Any, a: Any, b: Any, c: Any) -> Any:
    return maximum(maximum(a, b), c)


MERGEMAX: Forms = {
    "ndforge": lambda *x: nf.mergemax(x),
    "numpy": lambda *x: merge(np.maximum, *x),
    "torch": lambda *x: merge(torch.maximum, *x),
    "jax": lambda *x: merge(jnp.maximum, *x),
    "onnxruntime": ox.Max,
    "tensorflow": lambda *x: merge(tf.maximum, *x),
}


def merge_bp(library: Any, a: Any, b: Any, c: Any, grad: Any) -> tuple[Any, ...]:
    first = (a >= b) & (a >= c)
    second = ~first & (b >= c)
    return tuple(library.where(wins, grad, 0.0) for wins in (first, second, ~(first | second)))


MERGEMAX_BP: Forms = {
    "ndforge": lambda a, b, c, grad: nf.mergemax_bp((a, b, c), grad),
    "numpy": lambda *x: merge_bp(np, *x),
    "torch": lambda *x: merge_bp(torch, *x),
    "jax": lambda *x: merge_bp(jnp, *x),
    "onnxruntime": None,
    "tensorflow": lambda *x: merge_bp(tf, *x),
}

RANGE: Forms = {
    "ndforge": lambda n: nf.range(n, dtype="int32"),
    "numpy": lambda n: np.arange(n, dtype="int32"),
    "torch": lambda n: torch.arange(n, dtype=torch.int32),
    "jax": lambda n: jnp.arange(n, dtype="int32"),
    "onnxruntime": None,  # a graph with no input is folded to a constant
    "tensorflow": lambda n: tf.range(n),
}


def photo(r: Random, height: int, width: int) -> list[Any]:
    return list(integers(1, "uint8")(r, height, width, 3))


IMAGES = "{0}x{1}x{2}x{3}"

WORKLOADS = [
    Workload("move", f"pad reflect {IMAGES}", NHWC, normal(), padding("reflect", True)),
    Workload("move", f"space_to_batch_nd {IMAGES}", NHWC, divisible(1, 2, 2, 1), TO_BATCH),
    *(
        extra("move", *row)
        for row in (
            (f"pad reflect NCHW {IMAGES}", NCHW, normal(), padding("reflect", False)),
            (f"pad constant {IMAGES}", NHWC, normal(), padding("constant", True)),
            (f"space_to_batch_nd NCHW {IMAGES}", NCHW, divisible(1, 1, 2, 2), TO_BATCH_NCHW),
            (f"batch_to_space_nd {IMAGES}", (32, 28, 28, 64), divisible(4, 1, 1, 1), TO_SPACE),
            (
                f"batch_to_space_nd NCHW {IMAGES}",
                (32, 64, 28, 28),
                divisible(4, 1, 1, 1),
                TO_SPACE_NCHW,
            ),
            ("transpose {0}x{1}", (K, K), normal(), transposition(1, 0)),
            (f"transpose to NCHW {IMAGES}", NHWC, normal(), transposition(0, 3, 1, 2)),
            ("transpose uint8 {0}x{1}x3 to planes", (1080, 1920), photo, transposition(2, 0, 1)),
            ("reverse {0}x{1} axis 1", (K, K), normal(), reversal(1)),
            ("reverse uint8 {0}x{1}x3 axis 1", (1080, 1920), photo, reversal(1)),
            (f"slice {IMAGES}", NCHW, normal(), SLICE),
            (f"slice_bp {IMAGES}", NCHW, array_and_corner, SLICE_BP),
            ("mergemax 3 of {0}", (M,), normal(3), MERGEMAX),
            ("mergemax_bp 3 of {0}", (M,), normal(4), MERGEMAX_BP),
            ("range int32 {0}", (M,), lambda r, n: [n], RANGE),
        )
    ),
]

"""Pooling and local response normalisation, in both layouts."""

import math
from typing import Any

from ndforge.bench.graph import ox
from ndforge.bench.inputs import Inputs, normal
from ndforge.bench.lazy import F, jax, jnp, nf, tf, torch
from ndforge.bench.workload import Forms, Workload, extra
from ndforge.bench.workloads._layouts import (
    Function,
    as_nchw,
    axis_order,
    in_nchw,
    in_nhwc,
    jax_gradient,
    tf_borders,
)

SIZES = {"NHWC": (8, 56, 56, 64), "NCHW": (8, 64, 56, 56)}
RADIUS, BIAS, ALPHA = 2, 2.0, 1e-4  # AlexNet's, whose beta is 0.75


def _jax_pool(is_max: bool, layout: str, size: int, stride: int, padding: int) -> Function:
    window, steps = ([n if letter in "HW" else 1 for letter in layout] for n in (size, stride))
    borders = [(padding, padding) if letter in "HW" else (0, 0) for letter in layout]
    if is_max:
        return lambda x: jax.lax.reduce_window(x, -math.inf, jax.lax.max, window, steps, borders)
    return lambda x: jax.lax.reduce_window(x, 0.0, jax.lax.add, window, steps, borders) / size**2


def pool(kind: str, layout: str, size: int = 3, stride: int = 2, padding: int = 0) -> Forms:
    name, operator = f"{kind}_pool2d", "MaxPool" if kind == "max" else "AveragePool"
    window = {"kernel_shape": [size] * 2, "strides": [stride] * 2, "pads": [padding] * 4}
    ours, borders = f"{kind}pool2d", tf_borders(padding) if padding else "VALID"
    return {
        "ndforge": lambda x: getattr(nf, ours)(x, size, stride, padding, data_format=layout),
        "torch": as_nchw(lambda x: getattr(F, name)(x, size, stride, padding), layout),
        "jax": _jax_pool(kind == "max", layout, size, stride, padding),
        "onnxruntime": in_nchw(lambda x: getattr(ox, operator)(x, **window), layout),
        "tensorflow": in_nhwc(lambda x: getattr(tf.nn, name)(x, size, stride, borders), layout),
    }


def image_and_pooled(layout: str) -> Inputs:
    def inputs(r: Any, *shape: int) -> list[Any]:
        pooled = [(n - 1) // 2 if a in "HW" else n for n, a in zip(shape, layout, strict=True)]
        return [r.normal(*shape), r.normal(*pooled)]

    return inputs


def maxpool_gradient(layout: str) -> Forms:
    """From x and grad alone, so every library finds the winners again."""

    def in_torch(x: Any, grad: Any) -> Any:
        _, winners = F.max_pool2d(x, 3, 2, return_indices=True)
        return torch.ops.aten.max_pool2d_with_indices_backward(grad, x, 3, 2, 0, 1, False, winners)

    def in_tensorflow(x: Any, grad: Any) -> Any:
        # It takes only the shape of the forward result.
        return tf.raw_ops.MaxPoolGrad(orig_input=x, orig_output=grad, grad=grad, **_TF_WINDOW)

    return {
        "ndforge": lambda x, grad: nf.maxpool2d_bp(x, grad, 3, 2, data_format=layout),
        "torch": as_nchw(in_torch, layout),
        "jax": jax_gradient(_jax_pool(True, layout, 3, 2, 0)),
        "tensorflow": in_nhwc(in_tensorflow, layout),
    }


_TF_WINDOW = {"ksize": [1, 3, 3, 1], "strides": [1, 2, 2, 1], "padding": "VALID"}


def avgpool_gradient(layout: str) -> Forms:
    def in_torch(x: Any, grad: Any) -> Any:
        return torch.ops.aten.avg_pool2d_backward(grad, x, 3, 2, 0, False, True, None)

    def in_tensorflow(x: Any, grad: Any) -> Any:
        shape = [x.shape[axis] for axis in axis_order(layout, "NHWC")]
        return in_nhwc(
            lambda grad: tf.raw_ops.AvgPoolGrad(orig_input_shape=shape, grad=grad, **_TF_WINDOW),
            layout,
        )(grad)

    return {
        "ndforge": lambda x, grad: nf.avgpool2d_bp(x, grad, 3, 2, data_format=layout),
        "torch": as_nchw(in_torch, layout),
        "jax": jax_gradient(_jax_pool(False, layout, 3, 2, 0)),
        "tensorflow": in_tensorflow,
    }


def _jax_lrn(axis: int, beta: float) -> list[Function]:
    window = [2 * RADIUS + 1 if a == axis else 1 for a in range(4)]
    padding = [(n // 2, n // 2) for n in window]

    def by_window(x: Any) -> Any:
        return jax.lax.reduce_window(x * x, 0.0, jax.lax.add, window, [1] * 4, padding)

    def by_slices(x: Any) -> Any:
        squares, n = jnp.pad(x * x, padding), x.shape[axis]
        return sum(jax.lax.slice_in_dim(squares, k, k + n, axis=axis) for k in range(window[axis]))

    def using(energy: Function) -> Function:
        return lambda x: x * (BIAS + ALPHA * energy(x)) ** -beta

    return [using(by_window), using(by_slices)]


def lrn(layout: str, beta: float = 0.75) -> Forms:
    axis, size = layout.index("C"), 2 * RADIUS + 1
    alpha = ALPHA * size  # for those that divide it by the size
    return {
        "ndforge": lambda x: nf.lrn(x, RADIUS, BIAS, ALPHA, beta, axis),
        "torch": as_nchw(lambda x: F.local_response_norm(x, size, alpha, beta, BIAS), layout),
        "jax": [*_jax_lrn(axis, beta)],
        "onnxruntime": in_nchw(
            lambda x: ox.LRN(x, size=size, alpha=alpha, beta=beta, bias=BIAS), layout
        ),
        "tensorflow": in_nhwc(lambda x: tf.nn.lrn(x, RADIUS, BIAS, ALPHA, beta), layout),
    }


def lrn_gradient(layout: str) -> Forms:
    axis = layout.index("C")

    def in_tensorflow(x: Any, grad: Any) -> Any:
        given = {"depth_radius": RADIUS, "bias": BIAS, "alpha": ALPHA, "beta": 0.75}
        z = tf.nn.lrn(x, **given)
        return tf.raw_ops.LRNGrad(input_grads=grad, input_image=x, output_image=z, **given)

    return {
        "ndforge": lambda x, grad: nf.lrn_bp(x, grad, RADIUS, BIAS, ALPHA, 0.75, axis),
        "jax": [*map(jax_gradient, _jax_lrn(axis, 0.75))],
        "tensorflow": in_nhwc(in_tensorflow, layout),
    }


def _rows(layout: str) -> list[Workload]:
    sizes, both = SIZES[layout], image_and_pooled(layout)
    shape = "{0}x{1}x{2}x{3}" + " NCHW" * (layout == "NCHW")
    return [
        Workload("nn", f"lrn {shape}", sizes, normal(), lrn(layout)),
        Workload("nn", f"lrn_bp {shape}", sizes, normal(2), lrn_gradient(layout)),
        Workload("nn", f"maxpool2d 3x3/2 {shape}", sizes, normal(), pool("max", layout)),
        Workload("nn", f"avgpool2d 3x3/2 {shape}", sizes, normal(), pool("avg", layout)),
        extra("nn", f"lrn beta 0.6 {shape}", sizes, normal(), lrn(layout, 0.6)),
        extra("nn", f"maxpool2d 2x2/2 {shape}", sizes, normal(), pool("max", layout, 2, 2)),
        extra("nn", f"avgpool2d 3x3/1 {shape}", sizes, normal(), pool("avg", layout, 3, 1)),
        extra("nn", f"maxpool2d_bp 3x3/2 {shape}", sizes, both, maxpool_gradient(layout)),
        extra("nn", f"avgpool2d_bp 3x3/2 {shape}", sizes, both, avgpool_gradient(layout)),
    ]


WORKLOADS = [*_rows("NHWC"), *_rows("NCHW")]

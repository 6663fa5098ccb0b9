"""Depthwise convolution as MobileNet and ConvNeXt have it."""

from typing import Any

import numpy as np

from ndforge.bench.graph import Weights, ox
from ndforge.bench.inputs import Inputs
from ndforge.bench.lazy import F, jax, nf, tf, torch
from ndforge.bench.workload import Form, Forms, Workload, extra
from ndforge.bench.workloads._layouts import (
    Function,
    axis_order,
    in_nchw,
    in_nhwc,
    layout_of,
    tf_borders,
    title_of,
)


def _inputs(layout: str, size: int, stride: int, has_grad: bool = False) -> Inputs:
    """x, weights as HWIO, and grad."""

    def inputs(r: Any, *shape: int) -> list[Any]:
        sizes = zip(shape, layout, strict=True)
        pooled = [(n - 1) // stride + 1 if letter in "HW" else n for n, letter in sizes]
        w = r.normal(size, size, shape[layout.index("C")], 1)
        return [r.normal(*shape), w, *([r.normal(*pooled)] if has_grad else [])]

    return inputs


def _as_oihw(w: Any) -> Any:
    return np.ascontiguousarray(w.transpose(2, 3, 0, 1))


def _for_torch(function: Function, layout: str) -> Form:
    there, back = axis_order(layout, "NCHW"), axis_order("NCHW", layout)
    return Form(
        function,
        lambda x, w, *grad: [x.transpose(there), _as_oihw(w), *[g.transpose(there) for g in grad]],
        lambda z, *grad_w: [z.transpose(back), *[w.transpose(2, 3, 0, 1) for w in grad_w]],
    )


def _in_jax(layout: str, size: int, stride: int) -> list[Function]:
    axes, border = [layout.index(letter) for letter in "HW"], (size // 2, size // 2)

    def by_groups(x: Any, w: Any) -> Any:
        formats, groups = (layout, "HWOI", layout), w.shape[2]
        return jax.lax.conv_general_dilated(
            x, w, [stride] * 2, [border] * 2, None, None, formats, groups
        )

    def by_slices(x: Any, w: Any) -> Any:
        padded = jax.numpy.pad(x, [border if axis in axes else (0, 0) for axis in range(4)])
        z = 0
        for tap in np.ndindex(size, size):
            cells = padded
            for axis, first in zip(axes, tap, strict=True):
                cells = jax.lax.slice_in_dim(cells, first, first + x.shape[axis], stride, axis)
            z = z + cells * w[tap].reshape([-1 if letter == "C" else 1 for letter in layout])
        return z

    return [by_groups, by_slices]


def convolution(layout: str, size: int, stride: int) -> Forms:
    padding, strides = size // 2, [1, stride, stride, 1]
    borders = tf_borders(padding) if stride > 1 else "SAME"

    def in_onnx(x: Any, w: Weights) -> Any:
        given = {"group": len(w.array), "pads": [padding] * 4, "strides": [stride] * 2}
        return in_nchw(lambda x: ox.Conv(x, w, **given), layout)(x)

    def in_tensorflow(x: Any, w: Any) -> Any:
        return in_nhwc(lambda x: tf.nn.depthwise_conv2d(x, w, strides, borders), layout)(x)

    return {
        "ndforge": lambda x, w: nf.depthwise_conv2d(x, w, None, stride, padding, 1, layout, "HWIO"),
        "torch": _for_torch(lambda x, w: F.conv2d(x, w, None, stride, padding, 1, len(w)), layout),
        "jax": [*_in_jax(layout, size, stride)],
        "onnxruntime": Form(in_onnx, lambda x, w: [x, Weights(_as_oihw(w))]),
        "tensorflow": in_tensorflow,
    }


def gradient(layout: str, size: int, stride: int) -> Forms:
    padding, geometry = size // 2, ([1, stride, stride, 1], tf_borders(size // 2))

    def in_torch(x: Any, w: Any, grad: Any) -> Any:
        given = [stride] * 2, [padding] * 2, [1, 1], False, [0, 0], len(w), [True, True, False]
        return torch.ops.aten.convolution_backward(grad, x, w, None, *given)[:2]

    def in_tensorflow(x: Any, w: Any, grad: Any) -> Any:
        x, grad = (tf.transpose(each, axis_order(layout, "NHWC")) for each in (x, grad))
        grad_x = tf.nn.depthwise_conv2d_backprop_input(x.shape, w, grad, *geometry)
        grad_w = tf.nn.depthwise_conv2d_backprop_filter(x, w.shape, grad, *geometry)
        return tf.transpose(grad_x, axis_order("NHWC", layout)), grad_w

    def ours(x: Any, w: Any, grad: Any) -> Any:
        return nf.depthwise_conv2d_bp(x, w, grad, None, stride, padding, 1, layout, "HWIO")

    by_groups, _ = _in_jax(layout, size, stride)
    return {
        "ndforge": ours,
        "torch": _for_torch(in_torch, layout),
        "jax": lambda x, w, grad: jax.vjp(by_groups, x, w)[1](grad),
        "tensorflow": in_tensorflow,
    }


def _depthwise(size: int, stride: int, *sizes: int, is_gradient: bool = False) -> Workload:
    shape = title_of(layout := layout_of(sizes))
    title = f"depthwise_conv2d{'_bp' * is_gradient} {size}x{size}{f'/{stride}' * (stride > 1)}"
    forms = (gradient if is_gradient else convolution)(layout, size, stride)
    inputs = _inputs(layout, size, stride, is_gradient)
    return extra("windows", f"{title} {shape}", sizes, inputs, forms)


WORKLOADS = [
    Workload(
        "catalogue",
        "depthwise_conv2d 3x3 {0}x{1}x{2}x{3}",
        (8, 56, 56, 64),
        _inputs("NHWC", 3, 1),
        convolution("NHWC", 3, 1),
    ),
    _depthwise(3, 1, 1, 32, 112, 112),
    _depthwise(3, 1, 32, 14, 14, 512),
    _depthwise(3, 2, 1, 112, 112, 96),
    _depthwise(3, 2, 32, 144, 56, 56),
    _depthwise(5, 1, 1, 28, 28, 240),
    _depthwise(7, 1, 32, 384, 14, 14),
    _depthwise(3, 1, 32, 28, 28, 192, is_gradient=True),
    _depthwise(5, 2, 1, 144, 56, 56, is_gradient=True),
]

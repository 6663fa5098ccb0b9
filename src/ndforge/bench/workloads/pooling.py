"""Pooling, in both layouts and as ResNet-18 has it."""

import math
from typing import Any

from ndforge.bench.graph import ox
from ndforge.bench.inputs import (
    Inputs,
    normal,
)
from ndforge.bench.lazy import F, jax, nf, tf, torch
from ndforge.bench.workload import Forms, Workload, extra
from ndforge.bench.workloads._layouts import (
    BATCH_SHAPES,
    Function,
    as_nchw,
    axis_order,
    in_nchw,
    in_nhwc,
    jax_gradient,
    layout_of,
    tf_borders,
    title_of,
)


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


def _stem_pooling(*sizes: int) -> Workload:
    shape = title_of(layout := layout_of(sizes))
    forms = pool("max", layout, padding=1)
    return extra("windows", f"maxpool2d 3x3/2 padded {shape}", sizes, normal(), forms)


def _stem_pooling_gradient(*sizes: int) -> Workload:
    shape = title_of(layout := layout_of(sizes))
    inputs, forms = image_and_pooled(layout), maxpool_gradient(layout)
    return extra("windows", f"maxpool2d_bp 3x3/2 {shape}", sizes, inputs, forms)


def _global_pooling(layout: str, count: int) -> Workload:
    axes = [layout.index(letter) for letter in "HW"]
    forms = pool("avg", layout, 7, 7)
    forms |= {
        "numpy": lambda x: x.mean(tuple(axes), keepdims=True),
        "torch": lambda x: x.mean(axes, keepdim=True),
        "jax": lambda x: x.mean(axes, keepdims=True),
        "onnxruntime": lambda x: (
            ox.GlobalAveragePool(x) if layout == "NCHW" else ox.ReduceMean(x, axes)
        ),
    }
    shape = "{0}x{1}x7x7 NCHW" if layout == "NCHW" else "{0}x7x7x{1}"

    def inputs(r: Any, count: int, channels: int) -> list[Any]:
        return [r.normal(*[{"N": count, "C": channels}.get(letter, 7) for letter in layout])]

    return extra("windows", f"avgpool2d 7x7 {shape}", (count, 512), inputs, forms)


def _rows(layout: str) -> list[Workload]:
    sizes, both = BATCH_SHAPES[layout], image_and_pooled(layout)
    shape = title_of(layout)
    return [
        Workload("nn", f"maxpool2d 3x3/2 {shape}", sizes, normal(), pool("max", layout)),
        Workload("nn", f"avgpool2d 3x3/2 {shape}", sizes, normal(), pool("avg", layout)),
        extra("nn", f"maxpool2d 2x2/2 {shape}", sizes, normal(), pool("max", layout, 2, 2)),
        extra("nn", f"avgpool2d 3x3/1 {shape}", sizes, normal(), pool("avg", layout, 3, 1)),
        extra("nn", f"maxpool2d_bp 3x3/2 {shape}", sizes, both, maxpool_gradient(layout)),
        extra("nn", f"avgpool2d_bp 3x3/2 {shape}", sizes, both, avgpool_gradient(layout)),
    ]


WORKLOADS = [
    *_rows("NHWC"),
    *_rows("NCHW"),
    _stem_pooling(1, 64, 112, 112),
    _stem_pooling(32, 112, 112, 64),
    _stem_pooling_gradient(1, 64, 112, 112),
    _global_pooling("NCHW", 32),
    _global_pooling("NHWC", 1),
]

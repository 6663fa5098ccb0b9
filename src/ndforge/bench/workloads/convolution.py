"""Dense and transposed convolutions, and their gradients. Sizes are x's, then the filters."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ndforge.bench.graph import Weights, ox
from ndforge.bench.inputs import Random
from ndforge.bench.lazy import F, jax, nf, tf, torch
from ndforge.bench.workload import Form, Forms, Workload
from ndforge.bench.workloads._layouts import axis_order, seen
from ndforge.reference.core.operand import Array


class Layer(NamedTuple):
    """A row fixes the layout of its images. Each library keeps the weights as it likes."""

    taps: int
    stride: int = 1
    layout: str = "NHWC"
    is_transposed: bool = False

    @property
    def space(self) -> str:
        return self.layout.replace("N", "").replace("C", "")

    @property
    def padding(self) -> int:
        return (self.taps - 1) // 2

    @property
    def settings(self) -> tuple[Any, ...]:
        """ndforge's arguments after the bias. The weights' last axis is the channels of z."""
        weights = f"I{self.space}O" if self.is_transposed else f"{self.space}IO"
        return self.stride, self.padding, 1, self.layout, weights

    def inputs(self, r: Random, *sizes: int) -> list[Array]:
        """x, w and the bias. With the size of x's channels left out, it has 3."""
        *shape, filters = sizes
        if len(shape) < len(self.layout):
            shape.insert(self.layout.index("C"), 3)
        channels = {"I": shape[self.layout.index("C")], "O": filters}
        w = r.normal(*[channels.get(letter, self.taps) for letter in self.settings[-1]])
        return [r.normal(*shape), w, r.normal(filters)]

    def inputs_and_grad(self, r: Random, *sizes: int) -> list[Array]:
        x, w, bias = self.inputs(r, *sizes)
        places = [(n + 2 * self.padding - self.taps) // self.stride + 1 for n in x.shape]
        places[0], places[self.layout.index("C")] = len(x), len(bias)
        return [x, w, bias, r.normal(*places)]

    def channels_first(self, x: Array) -> Array:
        return seen(x, self.layout, f"NC{self.space}")

    def restored(self, x: Array) -> Array:
        return seen(x, f"NC{self.space}", self.layout)

    def filters_first(self, w: Array) -> Array:
        """PyTorch's order of axes, in the memory format of the images."""
        order = ("IO" if self.is_transposed else "OI") + self.space
        stored = order if self.layout[1] == "C" else order[0] + self.space + order[1]
        return seen(np.ascontiguousarray(seen(w, self.settings[-1], stored)), stored, order)

    def for_torch(self, x: Array, w: Array, bias: Array, *grad: Array) -> Sequence[Array]:
        return self.channels_first(x), self.filters_first(w), bias, *map(self.channels_first, grad)

    def by_jax(self, x: Any, w: Any, bias: Any) -> Any:
        ones, names = [1] * len(self.space), (self.layout, self.settings[-1], self.layout)
        padding, stride, spread = self.padding, [self.stride] * len(ones), ones
        if self.is_transposed:
            padding, stride, spread = self.taps - 1 - padding, ones, stride
            w = jax.numpy.flip(w, range(1, w.ndim - 1))
        edges = [(padding, padding)] * len(ones)
        z = jax.lax.conv_general_dilated(x, w, stride, edges, spread, None, names)
        return z + bias.reshape([-1 if letter == "C" else 1 for letter in self.layout])

    def by_onnx(self, x: Any, w: Weights, bias: Weights) -> Any:
        own, count = f"NC{self.space}", len(self.space)
        window = {"strides": [self.stride] * count, "pads": [self.padding] * 2 * count}
        operator = ox.ConvTranspose if self.is_transposed else ox.Conv
        z = operator(ox.Transpose(x, perm=axis_order(self.layout, own)), w, bias, **window)
        return ox.Transpose(z, perm=axis_order(own, self.layout))

    def by_tensorflow(self, x: Any, w: Any, bias: Any) -> Any:
        edges = [[0, 0], *[[self.padding] * 2] * 2, [0, 0]]
        return tf.nn.bias_add(tf.nn.conv2d(x, w, self.stride, edges), bias)

    def forms(self) -> Forms:
        count, settings = len(self.space), self.settings
        ours = f"deconv{count}d" if self.is_transposed else f"conv{count}d" + "new" * (count == 3)
        theirs = f"conv_transpose{count}d" if self.is_transposed else f"conv{count}d"
        return {
            "ndforge": lambda x, w, bias: getattr(nf, ours)(x, w, bias, *settings),
            "torch": Form(
                lambda x, w, bias: getattr(F, theirs)(x, w, bias, *settings[:2]),
                self.for_torch,
                lambda z: [self.restored(z)],
            ),
            "jax": self.by_jax,
            "onnxruntime": Form(
                self.by_onnx, lambda x, w, bias: [x, Weights(self.filters_first(w)), Weights(bias)]
            ),
            "tensorflow": self.by_tensorflow if settings[-2:] == ("NHWC", "HWIO") else None,
        }

    def gradient_forms(self) -> Forms:
        settings = self.settings
        window = [self.stride] * 2, [self.padding] * 2, [1, 1], False, [0, 0], 1

        def by_torch(x: Any, w: Any, bias: Any, grad: Any) -> Any:
            return torch.ops.aten.convolution_backward(grad, x, w, bias.shape, *window, [True] * 3)

        return {
            "ndforge": lambda x, w, bias, grad: nf.conv2d_bp(x, w, grad, bias, *settings),
            "torch": Form(
                by_torch,
                self.for_torch,
                lambda x, w, bias: [self.restored(x), seen(w, "OIHW", "HWIO"), bias],
            ),
            "jax": lambda x, w, bias, grad: jax.vjp(self.by_jax, x, w, bias)[1](grad),
        }


def row(title: str, sizes: tuple[int, ...], layer: Layer) -> Workload:
    if "_bp" in title:
        inputs, forms = layer.inputs_and_grad, layer.gradient_forms()
        return Workload("convolution", title, sizes, inputs, forms, extra=True)
    return Workload("convolution", title, sizes, layer.inputs, layer.forms(), extra=True)


IMAGE = "{0}x{1}x{2}x{3} to {4}"

WORKLOADS = [
    Workload(
        "catalogue",
        "conv2d 3x3 {0}x{1}x{2}x{3}",
        (8, 56, 56, 64),
        lambda r, *shape: Layer(3).inputs(r, *shape, shape[-1]),
        Layer(3).forms(),
    ),
    # ResNet-18's layers
    row("conv2d 7x7/2 {0}x{1}x{2}x3 to {3}", (1, 224, 224, 64), Layer(7, 2)),
    row(f"conv2d 3x3 {IMAGE}", (1, 56, 56, 64, 64), Layer(3)),
    row(f"conv2d 3x3 {IMAGE}", (1, 28, 28, 128, 128), Layer(3)),
    row(f"conv2d 3x3 {IMAGE}", (1, 14, 14, 256, 256), Layer(3)),
    row(f"conv2d 3x3 {IMAGE}", (1, 7, 7, 512, 512), Layer(3)),
    row(f"conv2d 3x3 {IMAGE}", (32, 7, 7, 512, 512), Layer(3)),
    row(f"conv2d 3x3/2 {IMAGE}", (32, 28, 28, 128, 256), Layer(3, 2)),
    row(f"conv2d 1x1/2 {IMAGE}", (32, 56, 56, 64, 128), Layer(1, 2)),
    # Others
    row(f"conv2d 3x3 NCHW {IMAGE}", (1, 96, 40, 40, 96), Layer(3, layout="NCHW")),
    row("conv1d 5 NCW {0}x{1}x{2} to {3}", (32, 80, 300, 128), Layer(5, layout="NCW")),
    row(
        "conv3dnew 3x3x3 {0}x{1}x{2}x{3}x{4} to {5}", (1, 16, 24, 24, 32, 48), Layer(3, 1, "NDHWC")
    ),
    row(f"deconv2d 4x4/2 {IMAGE}", (32, 16, 16, 128, 64), Layer(4, 2, is_transposed=True)),
    row(f"conv2d_bp 3x3 {IMAGE}", (1, 28, 28, 128, 128), Layer(3)),
    row(f"conv2d_bp 3x3/2 {IMAGE}", (32, 30, 30, 48, 96), Layer(3, 2)),
]

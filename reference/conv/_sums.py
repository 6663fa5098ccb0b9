"""The one idea behind every dense convolution, transposed convolution and gradient."""

from collections import defaultdict
from itertools import product

from ndforge.reference.conv._geometry import Arranged, Meeting, meetings
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.operand import Shape
from ndforge.reference.core.scalar import total
from ndforge.reference.core.tensor import Index, Number, Tensor

ONE_TAP = (1, 1), (0, 0), (1, 1)
"""The stride, padding and dilation of a pointwise convolution."""


class Convolution:
    """Three tensors, any of which can be made from the other two.

    Wherever the window at `place` lays `tap` on `cell`, there is a link between image[n, i, cell],
    weights[o, i, tap] and result[n, o, place]. An element is a sum over its links, of the product
    of their other two ends. Making the result is a convolution. Making the image or the weights is
    its gradient, and the first of those is also the transposed convolution.
    """

    def __init__(
        self,
        image: Tensor,
        weights: Tensor,
        result: Tensor,
        stride: Shape,
        padding: Shape,
        dilation: Shape,
        data_format: str,
        weights_format: str,
        channels: str = "OI",
    ) -> None:
        """`channels` has the letters of the weights' axes that meet the result and the image."""
        self.image, self.result = Arranged(image, data_format), Arranged(result, data_format)
        self.weights = Arranged(weights, weights_format, channels)
        self.window = stride, padding, dilation

    def _meetings_by(self, field: str) -> dict[Index, list[Meeting]]:
        groups = defaultdict(list)
        for each in meetings(self.result.space, self.weights.space, self.image.space, *self.window):
            groups[getattr(each, field)].append(each)
        return groups

    def make_result(self, bias: Tensor | None = None) -> None:
        x, w, z, at = self.image, self.weights, self.result, self._meetings_by("place")
        for n, o, place in product(range(z.count), range(z.channels), indices(z.space)):
            links = product(range(x.channels), at[place])
            terms = [x[n, i, cell] * w[o, i, tap] for i, (_, tap, cell) in links]
            z[n, o, place] = total(terms + bias_term(bias, o))

    def make_image(self, bias: Tensor | None = None) -> None:
        x, w, z, at = self.image, self.weights, self.result, self._meetings_by("cell")
        for n, i, cell in product(range(x.count), range(x.channels), indices(x.space)):
            links = product(range(z.channels), at[cell])
            terms = [z[n, o, place] * w[o, i, tap] for o, (place, tap, _) in links]
            x[n, i, cell] = total(terms + bias_term(bias, i))

    def make_weights(self) -> None:
        x, w, z, at = self.image, self.weights, self.result, self._meetings_by("tap")
        for o, i, tap in product(range(z.channels), range(x.channels), indices(w.space)):
            links = product(range(x.count), at[tap])
            w[o, i, tap] = total(x[n, i, cell] * z[n, o, place] for n, (place, _, cell) in links)


def bias_term(bias: Tensor | None, channel: int) -> list[Number]:
    return [] if bias is None else [bias.flat[channel]]


def sum_each_channel(grad_bias: Tensor | None, grad: Tensor, data_format: str) -> None:
    if grad_bias is not None:
        g = Arranged(grad, data_format)
        for c in range(g.channels):
            pixels = product(range(g.count), indices(g.space))
            grad_bias.flat[c] = total(g[n, c, place] for n, place in pixels)


def convolution_gradients(
    grads: tuple[Tensor, Tensor, Tensor | None],
    x: Tensor,
    w: Tensor,
    grad: Tensor,
    window: tuple[Shape, Shape, Shape, str, str],
) -> None:
    grad_x, grad_w, grad_bias = grads
    Convolution(grad_x, w, grad, *window).make_image()
    Convolution(x, grad_w, grad, *window).make_weights()
    sum_each_channel(grad_bias, grad, window[3])


def transposed_gradients(
    grads: tuple[Tensor, Tensor, Tensor | None],
    x: Tensor,
    w: Tensor,
    grad: Tensor,
    window: tuple[Shape, Shape, Shape, str, str],
) -> None:
    grad_x, grad_w, grad_bias = grads
    Convolution(grad, w, grad_x, *window, "IO").make_result()
    Convolution(grad, grad_w, x, *window, "IO").make_weights()
    sum_each_channel(grad_bias, grad, window[3])

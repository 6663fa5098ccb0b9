"""Recipes for the dense, transposed and separable convolutions of reference/conv."""

import numpy as np

from ndforge.codegen.families.convolution import FEW_COLUMNS, LINE, convolve
from ndforge.codegen.families.folds import plus
from ndforge.codegen.families.product import product
from ndforge.codegen.families.spans import Window
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.depthwise import bias_gradient, depthwise_conv2d, depthwise_conv2d_bp
from ndforge.reference.conv._geometry import axes_of
from ndforge.reference.conv.separable import with_channels

_ONE_TAP = [Window(1, 0, 1)] * 2
_FEWEST_PIXELS = 64  # that fill the vectors of a product well enough


def _image(plan: Planner, view: View) -> View:
    return view.transpose(axes_of(plan.arguments["data_format"], "NC"))


def _weights(plan: Planner, view: View, channels: str = "OI") -> View:
    return view.transpose(axes_of(plan.arguments["weights_format"], channels))


def _swapped(view: View) -> View:
    return view.transpose((1, 0, *range(2, view.ndim)))


def _zeros(plan: Planner, z: View) -> View:
    """A bias for a sum that has none."""
    return plan.constant(np.zeros(1, z.dtype.numpy)).broadcast_to(z.shape[1:2])


def _windows(plan: Planner, is_transposed: bool = False) -> list[Window]:
    along = zip(*[plan.arguments[name] for name in ("stride", "padding", "dilation")], strict=True)
    return [Window(stride, padding, gap, is_transposed) for stride, padding, gap in along]


def _as_planes(image: View) -> View:
    """[n, c, pixel], if the pixels are evenly spaced."""
    pixels, step = image.merged(2, image.ndim) or (0, 0)
    return image.restride((*image.shape[:2], pixels), (*image.strides[:2], step))


def _mix_planes(
    plan: Planner, x: View, w: View, z: View, windows: list[Window], bias: View
) -> bool:
    """Plans a kernel of one tap as w @ x for each image, if vectors can run along z's pixels."""
    if max(w.shape[2:]) > 1:
        return False
    planes, steps = _as_planes(z), []
    is_product = planes.strides[2] == z.itemsize and planes.shape[2] >= _FEWEST_PIXELS
    for axis, (stride, padding, _, is_transposed) in enumerate(windows, start=2):
        is_inside = not padding and (z.shape[axis] - 1) * stride < x.shape[axis]
        is_product &= is_inside and not (is_transposed and stride > 1)
        steps.append(min(stride, x.shape[axis]) * x.strides[axis])
    if is_product:
        x = x.restride((*x.shape[:2], *z.shape[2:]), (*x.strides[:2], *steps))
        x = _as_planes(x if x.merged(2, x.ndim) else plan.readable(x))
        w = w.restride((z.shape[0], *w.shape[:2]), (0, *w.strides[:2]))
    rows = bias.restride((bias.size, 1), (*bias.strides, 0))
    product(plan, w, x, planes, plus, [rows], batch=1, when=is_product)
    return is_product


def _sum(
    plan: Planner,
    x: View,
    w: View,
    z: View,
    windows: list[Window],
    bias: View | None = None,
    channels: str = "OI",
) -> None:
    """`channels` has the letters of w's axes that meet z and x."""
    x, w, z = _image(plan, x), _weights(plan, w, channels), _image(plan, z)
    is_long = w.shape[-1] >= max(LINE, x.shape[-1] + 1) and x.dtype is w.dtype
    if windows[0].is_transposed and is_long and z.shape[1] <= FEW_COLUMNS and not bias:
        # The two commute. Where the kernel is the longer, each target would have taps of its own.
        x, w, z = w, x, _swapped(z)
        windows = [Window(gap, padding, stride, True) for stride, padding, gap, _ in windows]
    bias = bias.as_vector() if bias else _zeros(plan, z)
    is_done = plan.arguments["data_format"][1] == "C" and _mix_planes(plan, x, w, z, windows, bias)
    convolve(plan, x, w, z, windows, bias, when=not is_done)


def _weights_gradient(
    plan: Planner, image: View, result: View, grad_w: View, windows: list[Window], channels: str
) -> None:
    """A convolution too: channels are the batch, taps the targets, and `result` the kernel."""
    views = _image(plan, image), _image(plan, result), _weights(plan, grad_w, channels)
    a, b, z = map(_swapped, views)
    windows = [Window(gap, padding, stride) for stride, padding, gap, _ in windows]
    convolve(plan, a, b, z, windows, _zeros(plan, z))


@recipe
def conv2d(plan: Planner, x: View, w: View, bias: View | None, z: View) -> None:
    _sum(plan, x, w, z, _windows(plan), bias)


@recipe
def pointwise_conv2d(plan: Planner, x: View, w: View, bias: View | None, z: View) -> None:
    _sum(plan, x, w, z, _ONE_TAP, bias)


@recipe
def deconv2d(plan: Planner, x: View, w: View, bias: View | None, z: View) -> None:
    _sum(plan, x, w, z, _windows(plan, is_transposed=True), bias)


@recipe
def conv2d_input_bp(plan: Planner, w: View, grad: View, grad_x: View) -> None:
    _sum(plan, grad, w, grad_x, _windows(plan, is_transposed=True), channels="IO")


@recipe
def conv2d_bp(
    plan: Planner, x: View, w: View, grad: View, grad_x: View, grad_w: View, grad_bias: View | None
) -> None:
    conv2d_input_bp(plan, w, grad, grad_x)
    _weights_gradient(plan, x, grad, grad_w, _windows(plan), "OI")
    bias_gradient(plan, grad, grad_bias)


@recipe
def deconv2d_bp(
    plan: Planner, x: View, w: View, grad: View, grad_x: View, grad_w: View, grad_bias: View | None
) -> None:
    _sum(plan, grad, w, grad_x, _windows(plan), channels="IO")
    _weights_gradient(plan, grad, x, grad_w, _windows(plan), "IO")
    bias_gradient(plan, grad, grad_bias)


conv1d = conv3dnew = conv2d
conv1d_bp = conv3dnew_bp = conv2d_bp
deconv2d_tf = conv2d_input_bp
deconv3d, deconv3d_bp = deconv2d, deconv2d_bp


def _filtered(plan: Planner, x: View, w_depth: View, w_point: View, result: View) -> View:
    """The image between the steps of a separable convolution."""
    data_format = plan.arguments["data_format"]
    shape = with_channels(result.shape, _weights(plan, w_point).shape[1], data_format)
    filtered = plan.scratch(shape, x.dtype.working)
    depthwise_conv2d(plan, x, w_depth, None, data_format, filtered)
    return filtered


@recipe
def sconv2d(
    plan: Planner,
    x: View,
    w_depth: View,
    w_point: View | None,
    bias: View | None,
    data_format: str,
    z: View,
) -> None:
    if w_point is None:
        depthwise_conv2d(plan, x, w_depth, bias, data_format, z)
    else:
        pointwise_conv2d(plan, _filtered(plan, x, w_depth, w_point, z), w_point, bias, z)


@recipe
def sconv2d_bp(
    plan: Planner,
    x: View,
    w_depth: View,
    grad: View,
    w_point: View | None,
    data_format: str,
    grad_x: View,
    grad_w_depth: View,
    grad_w_point: View,
    grad_bias: View | None,
) -> None:
    bias_gradient(plan, grad, grad_bias)
    if w_point is not None:
        filtered = _filtered(plan, x, w_depth, w_point, grad)
        _weights_gradient(plan, filtered, grad, grad_w_point, _ONE_TAP, "OI")
        _sum(plan, grad, w_point, filtered, _ONE_TAP, channels="IO")
        grad = filtered
    depthwise_conv2d_bp(plan, x, w_depth, grad, data_format, grad_x, grad_w_depth, None)

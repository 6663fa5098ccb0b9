"""Recipes for the dense, transposed and separable convolutions of reference/conv."""

from ndforge.codegen.families.convolution import Window, convolve
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.depthwise import depthwise_conv2d, depthwise_conv2d_bp
from ndforge.codegen.trace.slices import total
from ndforge.reference.conv._geometry import axes_of
from ndforge.reference.conv.separable import with_channels

_ONE_TAP = [Window(1, 0, 1)] * 2


def _image(plan: Planner, view: View) -> View:
    return view.transpose(axes_of(plan.arguments["data_format"], "NC"))


def _weights(plan: Planner, view: View, channels: str = "OI") -> View:
    return view.transpose(axes_of(plan.arguments["weights_format"], channels))


def _swapped(view: View) -> View:
    return view.transpose((1, 0, *range(2, view.ndim)))


def _vector(bias: View | None) -> View | None:
    return bias and bias.reshaped((bias.size,))


def _windows(plan: Planner, is_transposed: bool = False) -> list[Window]:
    along = zip(*[plan.arguments[name] for name in ("stride", "padding", "dilation")], strict=True)
    return [Window(stride, padding, gap, is_transposed) for stride, padding, gap in along]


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
    convolve(
        plan, _image(plan, x), _weights(plan, w, channels), _image(plan, z), windows, _vector(bias)
    )


def _weights_gradient(
    plan: Planner, image: View, result: View, grad_w: View, windows: list[Window], channels: str
) -> None:
    """A convolution too: channels are the batch, taps the targets, and `result` the kernel."""
    views = _image(plan, image), _image(plan, result), _weights(plan, grad_w, channels)
    a, b, z = map(_swapped, views)
    convolve(plan, a, b, z, [Window(gap, padding, stride) for stride, padding, gap, _ in windows])


def _bias_gradient(plan: Planner, grad: View, grad_bias: View | None) -> None:
    if sums := _vector(grad_bias):
        grad = _swapped(_image(plan, grad))
        plan.reduce(total, [grad], [sums], grad.shape, range(1, grad.ndim))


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
    _bias_gradient(plan, grad, grad_bias)


@recipe
def deconv2d_bp(
    plan: Planner, x: View, w: View, grad: View, grad_x: View, grad_w: View, grad_bias: View | None
) -> None:
    _sum(plan, grad, w, grad_x, _windows(plan), channels="IO")
    _weights_gradient(plan, grad, x, grad_w, _windows(plan), "IO")
    _bias_gradient(plan, grad, grad_bias)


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
    _bias_gradient(plan, grad, grad_bias)
    if w_point is not None:
        filtered = _filtered(plan, x, w_depth, w_point, grad)
        _weights_gradient(plan, filtered, grad, grad_w_point, _ONE_TAP, "OI")
        _sum(plan, grad, w_point, filtered, _ONE_TAP, channels="IO")
        grad = filtered
    depthwise_conv2d_bp(plan, x, w_depth, grad, data_format, grad_x, grad_w_depth, None)

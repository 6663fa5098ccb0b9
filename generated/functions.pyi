"""The named functions' types. Written by `ndforge generate`; do not edit."""

from collections.abc import Sequence
from math import inf
from typing import Any, Literal, TypeAlias

from numpy.typing import ArrayLike, DTypeLike, NDArray

Array: TypeAlias = NDArray[Any]
Backend: TypeAlias = str | None

def abs(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = |x|. The lowest signed integer wraps to itself.

    NumPy: `np.abs(x)`
    PyTorch: `torch.abs(x)`

    >>> nf.abs(np.int8([-3, 3, -128]))
    array([   3,    3, -128], dtype=int8)
    """

def absolute_difference_loss(predictions: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None, reduction: Literal['none', 'sum', 'mean', 'mean_nonzero'] = 'mean', out: Array | None = None, backend: Backend = None) -> Array:
    r"""E = |predictions - labels|, weighted and reduced as in `hinge_loss`

    NumPy: `np.abs(predictions - labels).mean()` if `labels.size`
    PyTorch: `F.l1_loss(predictions, labels)` if `labels.size`

    >>> nf.absolute_difference_loss([1.0, 2.0, 7.0], [1, 4, 3])
    array(2.)
    """

def absolute_difference_loss_grad(predictions: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None, reduction: Literal['none', 'sum', 'mean', 'mean_nonzero'] = 'mean', out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of the summed `absolute_difference_loss` by predictions, labels and any weights.

    The derivative of E by a prediction is the sign of its difference, and 0 where there is none.

    >>> nf.absolute_difference_loss_grad([1.0, 7.0], [4, 3])
    (array([-0.5,  0.5]), array([ 0.5, -0.5]))
    """

def acos(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the angle from 0 to pi whose cosine is x, or NaN where |x| > 1.

    NumPy: `np.arccos(x)`
    PyTorch: `torch.acos(x)`

    >>> nf.acos([-1.0, 0.5, 2.0])
    array([3.14159265, 1.04719755,        nan])
    """

def acosh(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = log(x + sqrt(x^2 - 1)), the inverse of cosh, or NaN where x < 1.

    NumPy: `np.arccosh(x)`
    PyTorch: `torch.acosh(x)`

    >>> nf.acosh([0.0, 1.0, 2.0])
    array([      nan, 0.       , 1.3169579])
    """

def ada_delta_updater(grad: ArrayLike, msg: ArrayLike, msdx: ArrayLike, rho: float = 0.9, epsilon: float = 1e-06, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""AdaDelta: update = grad * sqrt(msdx + epsilon) / sqrt(new_msg + epsilon)

    msg and msdx are running means, with decay rho, of the squares of the gradients and of the
    updates. Both start at 0. The update is to be subtracted from the parameters.

    NumPy: `(dx := grad * np.sqrt((msdx + epsilon)
        / ((msg := rho * msg + (1 - rho) * grad * grad) + epsilon)),
        msg, rho * msdx + (1 - rho) * dx * dx)`
    PyTorch: none. `torch.optim.Adadelta` takes the same steps.

    >>> nf.ada_delta_updater([4.0], [0.0], [1.0], rho=0.75, epsilon=0)
    (array([2.]), array([4.]), array([1.75]))
    """

def ada_grad_updater(grad: ArrayLike, h: ArrayLike, lr: float = 0.01, epsilon: float = 1e-10, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""AdaGrad: new_h = h + grad^2; update = lr * grad / (sqrt(new_h) + epsilon)

    h starts at 0. The update is to be subtracted from the parameters.

    NumPy: `(lr * grad / (np.sqrt(h := h + grad * grad) + epsilon), h)`
    PyTorch: none. `torch.optim.Adagrad` takes the same steps.

    >>> nf.ada_grad_updater([3.0], [16.0], lr=1.0)
    (array([0.6]), array([25.]))
    """

def ada_max_updater(grad: ArrayLike, u: ArrayLike, m: ArrayLike, lr: float = 0.001, beta1: float = 0.9, beta2: float = 0.999, epsilon: float = 1e-32, iteration: float = 0, out: Sequence[Array] | None = None, backend: Backend = None, *, fallback: float | None = None) -> tuple[Array, ...]:
    r"""AdaMax: new_u = max(beta2 * u, |grad|) + epsilon; update = lr / (1 - beta1^t) * new_m / new_u

    u starts at 0, and the rest is as in `adam_updater`. In `execute`, epsilon is only the
    fallback, and new_u always gets 1e-32.

    NumPy: `(lr / (1 - beta1 ** (iteration + 1)) * (m := beta1 * m + (1 - beta1) * grad)
        / (u := np.maximum(beta2 * u, abs(grad)) + epsilon), u, m)`
    PyTorch: none. `torch.optim.Adamax` adds its eps to |grad|, before the maximum.

    >>> nf.ada_max_updater([5.0], [0.0], [0.0], lr=0.1)
    (array([0.1]), array([5.]), array([0.5]))
    """

def adabelief_updater(grad: ArrayLike, v: ArrayLike, m: ArrayLike, lr: float = 0.001, beta1: float = 0.9, beta2: float = 0.999, epsilon: float = 1e-08, iteration: float = 0, out: Sequence[Array] | None = None, backend: Backend = None, *, fallback: float | None = None) -> tuple[Array, ...]:
    r"""AdaBelief: new_v = beta2 * v + (1 - beta2) * (grad - new_m)^2 + epsilon

    The rest is as in `adam_updater`, so steps are long where the gradient is as predicted.

    NumPy: `(lr * (1 - beta2 ** (iteration + 1)) ** 0.5 / (1 - beta1 ** (iteration + 1))
        * (m := beta1 * m + (1 - beta1) * grad)
        / (np.sqrt(v := beta2 * v + (1 - beta2) * (grad - m) ** 2 + epsilon) + epsilon), v, m)`
    PyTorch: none

    >>> nf.adabelief_updater([5.0], [0.0], [0.0], lr=0.09, epsilon=0)
    (array([0.1]), array([0.02025]), array([0.5]))
    """

def adam_updater(grad: ArrayLike, v: ArrayLike, m: ArrayLike, lr: float = 0.001, beta1: float = 0.9, beta2: float = 0.999, epsilon: float = 1e-08, iteration: float = 0, out: Sequence[Array] | None = None, backend: Backend = None, *, fallback: float | None = None) -> tuple[Array, ...]:
    r"""Adam: update = rate * new_m / (sqrt(new_v) + epsilon), to be subtracted from the parameters

    m and v are running means of grad and grad^2, with decays beta1 and beta2. They start at 0, and
    rate = lr * sqrt(1 - beta2^t) / (1 - beta1^t) makes up for that, where t = iteration + 1.
    Note that v comes before m. `out=(grad, v, m)` works in place.

    A `fallback` replaces a rate that is 0 or not finite. `execute` passes epsilon for it.

    NumPy: `(lr * (1 - beta2 ** (iteration + 1)) ** 0.5 / (1 - beta1 ** (iteration + 1))
        * (m := beta1 * m + (1 - beta1) * grad)
        / (np.sqrt(v := beta2 * v + (1 - beta2) * grad * grad) + epsilon), v, m)`
    PyTorch: none. `torch.optim.Adam` takes the same steps if epsilon is its eps times
        sqrt(1 - beta2^t).

    >>> nf.adam_updater([5.0], [0.0], [0.0], lr=0.1)
    (array([0.09999999]), array([0.025]), array([0.5]))
    """

def add(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = x + y

    NumPy: `np.add(x, y)`
    PyTorch: `torch.add(x, y)`

    >>> nf.add([[10], [20]], [1, 2, 3])
    array([[11, 12, 13],
           [21, 22, 23]])
    """

def add_bp(x: ArrayLike, y: ArrayLike, grad: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of x + y: grad_x = grad, grad_y = grad

    >>> nf.add_bp([2.0, 4.0], 3.0, [1.0, 10.0])
    (array([ 1., 10.]), array(11.))
    """

def adjust_contrast(image: ArrayLike, factor: float, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = (image - mean) * factor + mean, with each channel's mean over the whole batch.

    The shape is [..., height, width, channels]. An integer image keeps its dtype, rounded to the
    nearest level that it has.

    NumPy: `(image - (mean := image.mean(tuple(range(image.ndim - 1))))) * factor + mean`
    PyTorch: `image.flatten(0, -2).mean(0).lerp(image, factor)`

    >>> nf.adjust_contrast(np.uint8([[[90], [110], [220]]]), 2)[..., 0]
    array([[ 40,  80, 255]], dtype=uint8)
    """

def adjust_contrast_v2(image: ArrayLike, factor: float, out: Array | None = None, backend: Backend = None) -> Array:
    r"""As `adjust_contrast`, but each image of a batch has means of its own.

    NumPy: `(image - (mean := image.mean((-3, -2), keepdims=True))) * factor + mean`
    PyTorch: `image.mean((-3, -2), keepdim=True).lerp(image, factor)`
    TensorFlow: `tf.image.adjust_contrast(tf.cast(image, "float32"), float(factor))`

    >>> nf.adjust_contrast_v2(np.reshape([1.0, 3.0, 10.0, 30.0], (2, 1, 2, 1)), 2).ravel()
    array([ 0.,  4.,  0., 40.])
    """

def adjust_hue(image: ArrayLike, delta: float, channel_axis: int = -1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Turn each pixel's hue round the colour wheel by `delta` turns, from -1 to 1.

    The channels are red, green and blue, on any scale. An integer image keeps its dtype, rounded
    to the nearest level. Unlike libnd4j's, an image may have any rank.

    NumPy: none
    PyTorch: none

    >>> nf.adjust_hue(np.uint8([[255, 0, 0], [90, 90, 90]]), 1 / 3)
    array([[  0, 255,   0],
           [ 90,  90,  90]], dtype=uint8)
    """

def adjust_saturation(image: ArrayLike, factor: float, channel_axis: int = -1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Multiply each pixel's saturation by `factor`, and keep it from 0 (grey) to 1.

    The image is as for `adjust_hue`.

    NumPy: none
    PyTorch: none

    >>> nf.adjust_saturation([200.0, 150.0, 100.0], 0.5)
    array([200., 175., 150.])
    """

def alpha_dropout_bp(x: ArrayLike, grad: ArrayLike, p: float, alpha: float, out: Array | None = None, backend: Backend = None, *, noise_shape: int | Sequence[int] | Array | None = None, seed: int) -> Array:
    r"""grad_x = 0 where `dropout` with this seed drops x, and otherwise alpha grad

    It is the gradient of alpha dropout, which has no op of its own. That puts a constant beta in
    place of the dropped elements, and then takes alpha times each element, plus a constant alpha1.

    In libnd4j and `execute`, p is the probability of keeping an element. libnd4j gives the forward
    result times alpha grad, which is wrong, and is not reproduced.

    NumPy: none
    PyTorch: none. It is autograd through `F.alpha_dropout`, for the alpha that follows from p.

    >>> nf.alpha_dropout_bp([1.0, 2.0, 3.0, 4.0], np.ones(4), 0.5, alpha=0.9, seed=2)
    array([0.9, 0.9, 0. , 0. ])
    """

def ams_grad_updater(grad: ArrayLike, v: ArrayLike, m: ArrayLike, h: ArrayLike, lr: float = 0.001, beta1: float = 0.9, beta2: float = 0.999, epsilon: float = 1e-08, iteration: float = 0, out: Sequence[Array] | None = None, backend: Backend = None, *, fallback: float | None = None) -> tuple[Array, ...]:
    r"""AMSGrad: new_h = max(h, new_v); update = rate * new_m / (sqrt(new_h) + epsilon)

    h starts at 0, and the rest is as in `adam_updater`.

    NumPy: `(lr * (1 - beta2 ** (iteration + 1)) ** 0.5 / (1 - beta1 ** (iteration + 1))
        * (m := beta1 * m + (1 - beta1) * grad)
        / (np.sqrt(h := np.maximum(h, v := beta2 * v + (1 - beta2) * grad * grad)) + epsilon),
        v, m, h)`
    PyTorch: none. `torch.optim.Adam` has `amsgrad=True`.

    >>> nf.ams_grad_updater([5.0], [0.0], [0.0], [0.1], lr=0.1, epsilon=0)
    (array([0.05]), array([0.025]), array([0.5]), array([0.1]))
    """

def apply_sgd(params: ArrayLike, grad: ArrayLike, lr: float = 0.001, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = params - lr * grad. With `out=params`, the step is taken in place.

    NumPy: `params - lr * grad`
    PyTorch: `torch.sub(params, grad, alpha=lr)`

    >>> nf.apply_sgd([1.0, 1.0], [2.0, -4.0], lr=0.5)
    array([0., 3.])
    """

def argamax(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = the position of the first largest magnitude, or of the first NaN, over `axis`

    Over several axes, positions count through the lane in C order. They are int64 by default.

    NumPy: `np.argmax(np.abs(x), axis, keepdims=keepdims)`. It takes one axis, or all.
    PyTorch: `torch.argmax(x.abs(), axis, keepdims)`. It takes one axis, or all.

    >>> nf.argamax([3, -4, 4])
    array(1)
    """

def argamin(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = the position of the first smallest magnitude, or of the first NaN, over `axis`

    Over several axes, positions count through the lane in C order. They are int64 by default.

    NumPy: `np.argmin(np.abs(x), axis, keepdims=keepdims)`. It takes one axis, or all.
    PyTorch: `torch.argmin(x.abs(), axis, keepdims)`. It takes one axis, or all.

    >>> nf.argamin([-4, 3, -3])
    array(1)
    """

def argmax(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = the position of the first maximum, or of the first NaN, over `axis`

    Over several axes, positions count through the lane in C order. They are int64 by default.

    NumPy: `np.argmax(x, axis, keepdims=keepdims)`. It takes one axis, or all.
    PyTorch: `torch.argmax(x, axis, keepdims)`. It takes one axis, or all.

    >>> nf.argmax([[0, 7, 1], [7, 2, 3]])
    array(1)
    """

def argmin(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = the position of the first minimum, or of the first NaN, over `axis`

    Over several axes, positions count through the lane in C order. They are int64 by default.

    NumPy: `np.argmin(x, axis, keepdims=keepdims)`. It takes one axis, or all.
    PyTorch: `torch.argmin(x, axis, keepdims)`. It takes one axis, or all.

    >>> nf.argmin([[4, 1, 1], [0, 2, 3]], axis=1)
    array([1, 0])
    """

def asin(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the angle from -pi/2 to pi/2 whose sine is x, or NaN where |x| > 1.

    NumPy: `np.arcsin(x)`
    PyTorch: `torch.asin(x)`

    >>> nf.asin([-1.0, 0.5, 2.0])
    array([-1.57079633,  0.52359878,         nan])
    """

def asinh(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = log(x + sqrt(x^2 + 1)), the inverse of sinh.

    NumPy: `np.arcsinh(x)`
    PyTorch: `torch.asinh(x)`

    >>> nf.asinh([-1.0, 0.0, 1e300])
    array([ -0.88137359,   0.        , 691.46867508])
    """

def assign(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = y, broadcast against x and cast to its dtype as `cast` does.

    x is neither read nor changed. To overwrite it, pass `out=x`.

    NumPy: `np.full(np.broadcast(x, y).shape, y, x.dtype)`
    PyTorch: `torch.broadcast_tensors(x, y)[1].to(x.dtype)`

    >>> nf.assign(np.zeros((2, 2), "float32"), [1, 2])
    array([[1., 2.],
           [1., 2.]], dtype=float32)
    """

def assign_bp(x: ArrayLike, y: ArrayLike, grad: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of assign: grad_x = 0, grad_y = grad

    >>> nf.assign_bp([2.0, 4.0], 3.0, [1.0, 10.0])
    (array([0., 0.]), array(11.))
    """

def atan(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the angle from -pi/2 to pi/2 whose tangent is x.

    NumPy: `np.arctan(x)`
    PyTorch: `torch.atan(x)`

    >>> nf.atan([-np.inf, 0.0, 1.0])
    array([-1.57079633,  0.        ,  0.78539816])
    """

def atanh(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = log((1 + x) / (1 - x)) / 2, the inverse of tanh, or NaN where |x| > 1.

    NumPy: `np.arctanh(x)`
    PyTorch: `torch.atanh(x)`

    >>> nf.atanh([-1.0, 0.5, 2.0])
    array([      -inf, 0.54930614,        nan])
    """

def avgpool2d(x: ArrayLike, kernel_size: int | Sequence[int] | Array, stride: int | Sequence[int] | Array | None = None, padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCHW', 'NHWC'] = 'NCHW', count_include_pad: bool = True, divisor_override: int | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the mean of each window of each channel

    The windows are those of maxpool2d. Padding counts as zeros, as in PyTorch. With
    count_include_pad=False it does not count, as in TensorFlow, and a window with no cells gives
    NaN. `divisor_override` replaces the count, so 1 gives sums.

    NumPy: none
    PyTorch: `F.avg_pool2d(x, kernel_size, stride, padding, False, count_include_pad,
        divisor_override)`. It has no dilation, and pads by at most half a window.

    >>> nf.avgpool2d([[[[2.0, 4.0, 9.0]]]], (1, 2), padding="same", count_include_pad=False)
    array([[[[3., 9.]]]])
    """

def avgpool2d_bp(x: ArrayLike, grad: ArrayLike, kernel_size: int | Sequence[int] | Array, stride: int | Sequence[int] | Array | None = None, padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCHW', 'NHWC'] = 'NCHW', count_include_pad: bool = True, divisor_override: int | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of avgpool2d: a cell gets grad / count from every window that it is in

    >>> nf.avgpool2d_bp(np.ones((1, 1, 1, 3)), [[[[2.0, 8.0]]]], (1, 2), stride=1)
    array([[[[1., 5., 4.]]]])
    """

def avgpool3dnew(x: ArrayLike, kernel_size: int | Sequence[int] | Array, stride: int | Sequence[int] | Array | None = None, padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCDHW', 'NDHWC'] = 'NCDHW', count_include_pad: bool = True, divisor_override: int | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the mean of each window of each channel of a volume

    As avgpool2d, with one integer or three for each argument of the windows.

    NumPy: none
    PyTorch: `F.avg_pool3d(x, kernel_size, stride, padding, False, count_include_pad,
        divisor_override)`. It has no dilation, and pads by at most half a window.

    >>> nf.avgpool3dnew(np.arange(16).reshape(1, 1, 2, 2, 4), kernel_size=2)
    array([[[[[6.5, 8.5]]]]])
    """

def avgpool3dnew_bp(x: ArrayLike, grad: ArrayLike, kernel_size: int | Sequence[int] | Array, stride: int | Sequence[int] | Array | None = None, padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCDHW', 'NDHWC'] = 'NCDHW', count_include_pad: bool = True, divisor_override: int | None = None, strict: bool = True, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of avgpool3dnew: a cell gets grad / count from every window that it is in

    `strict` is as for maxpool3dnew_bp.

    >>> nf.avgpool3dnew_bp(np.ones((1, 1, 2, 1, 2)), [[[[[8.0]]]]], (2, 1, 2)).ravel()
    array([2., 2., 2., 2.])
    """

def axpy(x: ArrayLike, y: ArrayLike, alpha: float = 1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = alpha x + y, with broadcasting.

    This is BLAS's meaning. libnd4j scales y instead, and ignores an alpha given as an input.

    NumPy: `alpha * x + y`
    PyTorch: `torch.add(y, x, alpha=alpha)`

    >>> nf.axpy([1, 2], [3, 4], 10)
    array([13, 24])
    """

def barnes_edge_forces(row_ptr: ArrayLike, cols: ArrayLike, values: ArrayLike, points: ArrayLike, n: int | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""forces[i] = sum of v (y[i] - y[j]) / (1 + |y[i] - y[j]|^2) over the entries (j, v) of row i

    This is the attraction in t-SNE's gradient, for points y. `row_ptr`, `cols` and `values` are a
    sparse matrix: SciPy's `indptr`, `indices` and `data`. Only its first `n` rows are used, by
    default all, and later points get no force. A negative column is an error.

    NumPy: none
    PyTorch: none

    >>> nf.barnes_edge_forces([0, 1, 1], [1], [6.0], [[0.0, 0.0], [1.0, 2.0]])
    array([[-1., -2.],
           [ 0.,  0.]])
    """

def barnes_gains(gains: ArrayLike, grad: ArrayLike, step: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = gains + 0.2 where grad and step differ in sign, otherwise 0.8 gains; at least 0.01

    So a gain grows while the last step still leads downhill. The sign of 0 or NaN is 0.

    NumPy: `np.where(np.sign(grad) != np.sign(step), gains + 0.2, 0.8 * gains).clip(0.01)`
    PyTorch: `torch.where(grad.sign() != step.sign(), gains + 0.2, 0.8 * gains).clamp(0.01)`

    >>> nf.barnes_gains([1.0, 1.0, 0.01], [2.0, 2.0, 2.0], [-0.5, 0.5, 0.5])
    array([1.2 , 0.8 , 0.01])
    """

def barnes_symmetrized(row_ptr: ArrayLike, cols: ArrayLike, values: ArrayLike, n: int | None = None, out: Sequence[Array] | None = None, backend: Backend = None, *, row_matrices: bool = False) -> tuple[Array, ...]:
    r"""(P + P^T) / 2 of a sparse n by n matrix, as its new `row_ptr`, `cols` and `values`.

    P is given as for `barnes_edge_forces`. The columns of the result are in libnd4j's order, not
    sorted. With `row_matrices`, as in `execute`, each result has a first axis of size 1. A column
    that comes twice in a row is an error, which libnd4j does not detect.

    NumPy: none. SciPy's `(P + P.T) / 2` is the same matrix, with its entries in another order.
    PyTorch: none

    >>> nf.barnes_symmetrized([0, 2, 2], [0, 1], [5.0, 8.0])
    (array([0, 2, 3]), array([0, 1, 0]), array([5., 4., 4.]))
    """

def batch_to_space(x: ArrayLike, block_size: int, crops: int | Sequence[int] | Sequence[Sequence[int]] | Array = 0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = batch_to_space_nd(x, (block_size, block_size), crops), for NHWC images

    NumPy: `x.reshape(block_size, block_size, -1, *x.shape[1:]).transpose(2, 3, 0, 4, 1, 5)
        .reshape(-1, x.shape[1] * block_size, x.shape[2] * block_size, x.shape[3])`
    PyTorch: none
    TensorFlow: `tf.batch_to_space(x, [block_size] * 2, crops)`

    >>> nf.batch_to_space(np.arange(4).reshape(4, 1, 1, 1), 2)[0, :, :, 0]
    array([[0, 1],
           [2, 3]])
    """

def batch_to_space_nd(x: ArrayLike, block_shape: int | Sequence[int] | Array, crops: int | Sequence[int] | Sequence[Sequence[int]] | Array = 0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[image, i * block + offset - before] = x[offset * len(z) + image, i], as in TensorFlow

    This undoes `space_to_batch_nd`: `crops` removes what its `paddings` added.

    NumPy: none
    PyTorch: none. `F.pixel_shuffle` takes the blocks from the channels, not the batch.

    >>> nf.batch_to_space_nd([[1, 3, 5], [2, 4, 0]], [2], [(0, 1)])
    array([[1, 2, 3, 4, 5]])
    """

def batched_gemm(a: Sequence[ArrayLike], b: Sequence[ArrayLike], out: Sequence[Array] | None = None, backend: Backend = None, *, transpose_a: bool = False, transpose_b: bool = False, alpha: ArrayLike | None = None, beta: ArrayLike | None = None, addend: Sequence[ArrayLike] | None = None) -> tuple[Array, ...]:
    r"""z[k] = alpha[k] (a[k] @ b[k]) + beta[k] addend[k]: matmul, for each pair from two lists.

    The pairs may differ in shape. `alpha` and `beta` are each one number, or one for each pair.
    Matrices that are already stacked in one array are quicker with matmul.

    `execute` reads each array's memory as BLAS does, by columns, whatever its shape and order.

    NumPy: `[x @ y for x, y in zip(a, b)]`
    PyTorch: `[x @ y for x, y in zip(a, b)]`

    >>> nf.batched_gemm([[[1, 2]], [[3]]], [[[10], [1]], [[4, 5]]], alpha=[1, -1])
    (array([[12]]), array([[-12, -15]]))
    """

def batchnorm(x: ArrayLike, mean: ArrayLike, variance: ArrayLike, gamma: ArrayLike | None = None, beta: ArrayLike | None = None, axis: int | Sequence[int] | Array = (-1,), epsilon: float = 1e-05, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = (x - mean) * gamma / sqrt(variance + epsilon) + beta

    `axis` is the axis of the channels, or several. The other arrays have one value for each
    channel: the shape of x along `axis`, with or without a size of 1 for each other axis.

    NumPy: `(x - mean) * (gamma / np.sqrt(variance + epsilon)) + beta`
        if `gamma is not None and beta is not None`
    PyTorch: `(x - mean) * (gamma / torch.sqrt(variance + epsilon)) + beta`
        if `gamma is not None and beta is not None`. `F.batch_norm` has its channels on axis 1.

    >>> nf.batchnorm([[3.0, 10.0]], mean=[1.0, 0.0], variance=[4.0, 25.0], epsilon=0)
    array([[1., 2.]])
    """

def batchnorm_bp(x: ArrayLike, mean: ArrayLike, variance: ArrayLike, grad: ArrayLike, gamma: ArrayLike | None = None, beta: ArrayLike | None = None, axis: int | Sequence[int] | Array = (-1,), epsilon: float = 1e-05, out: Sequence[Array] | None = None, backend: Backend = None, *, training: bool = False) -> tuple[Array, ...]:
    r"""Gradients of batchnorm by x, the mean, the variance, and gamma and beta where they are given

    With `training`, the mean and the variance are taken to be those of x itself. Their gradients
    then flow on into grad_x, and are returned as 0. `execute` always sets it.

    >>> x, grad = [[-1.0], [-1.0], [1.0], [1.0]], [[4.0], [0.0], [1.0], [1.0]]
    >>> nf.batchnorm_bp(x, [0.0], [1.0], grad, epsilon=0)[1:]
    (array([-6.]), array([1.]))
    >>> nf.batchnorm_bp(x, [0.0], [1.0], grad, epsilon=0, training=True)[0].ravel()
    array([ 2., -2.,  0.,  0.])
    """

def betainc(a: ArrayLike, b: ArrayLike, x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the integral of t^(a - 1) * (1 - t)^(b - 1) from 0 to x, over that from 0 to 1.

    It is the chance that a beta variable of shapes a and b is below x. It is NaN if a or b is
    negative or x is outside [0, 1], where libnd4j refuses the whole array. The arrays broadcast,
    but not in libnd4j or `execute`.

    In float64 the worst error measured, for parameters of any size, is 14 ULP, and 32 are allowed.

    NumPy: `scipy.special.betainc(a, b, x)`
    PyTorch: none

    >>> nf.betainc(2.0, 3.0, [0.0, 0.5, 1.0])
    array([0.    , 0.6875, 1.    ])
    """

def biasadd(x: ArrayLike, bias: ArrayLike, axis: int = -1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x + bias, where the vector `bias` lies along `axis`. That is 1 for NCHW images.

    NumPy: `x + bias.reshape(bias.shape + (1,) * (~axis % x.ndim))`
    PyTorch: `(x.movedim(axis, -1) + bias).movedim(-1, axis)`

    >>> nf.biasadd([[1, 2], [3, 4]], [10, 20], axis=0)
    array([[11, 12],
           [23, 24]])
    """

def biasadd_bp(x: ArrayLike, bias: ArrayLike, grad: ArrayLike, axis: int = -1, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""grad_x = grad, and grad_bias = the sum of grad over every axis but `axis`.

    >>> nf.biasadd_bp(np.zeros((2, 2)), np.zeros(2), [[1.0, 2.0], [3.0, 4.0]])[1]
    array([4., 6.])
    """

def bincount(x: ArrayLike, weights: ArrayLike | None = None, minlength: int = 0, maxlength: int | None = None, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z[v] = the number, or the total weight, of the elements of x that equal v

    z reaches the largest element, or has `minlength` bins if that is more. Bins from `maxlength`
    on are left out. Counts are int64, or int32 in `execute`, and weights give the dtype of their
    sum.

    NumPy: `np.bincount(x, weights, minlength)` if `x.ndim == 1`. Its weighted sums are float64.
    PyTorch: `torch.bincount(x.long(), weights, minlength)`
        if `x.ndim == 1 and (weights is None or weights.ndim)`

    >>> nf.bincount([3, 1, 1, 0])
    array([1, 2, 0, 1])
    """

def bitcast(x: ArrayLike, dtype: DTypeLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the bits of x, read as `dtype`.

    A narrower dtype adds a last axis for the parts of each element, the least significant first.
    A wider one joins the parts on the last axis. As a bool, any byte but zero is true. The
    reference backend gives the same NaN for all the patterns that are one; kernels keep every bit.

    NumPy: `x.view(dtype)` if `"int" in dtype and np.dtype(dtype).itemsize == x.itemsize`. Between
        sizes, it rescales the last axis.
    PyTorch: none. `x.view` takes PyTorch's dtypes.
    TensorFlow: `tf.bitcast(x, dtype)` if `"int" in dtype`

    >>> nf.bitcast(np.float32(1), "uint8")
    array([  0,   0, 128,  63], dtype=uint8)
    """

def bits_hamming_distance(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""count = the number of bits in which x and y differ, over the whole arrays.

    They have one shape and one integer dtype. libnd4j and `execute` need only equal sizes.

    NumPy: `np.bitwise_count((x ^ y).view(f"u{x.itemsize}")).sum()`
    PyTorch: none

    >>> nf.bits_hamming_distance(np.int8([0b101, -1]), np.int8([0b110, 0]))
    array(10)
    """

def bitwise_and(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = x & y

    NumPy: `np.bitwise_and(x, y)`
    PyTorch: `torch.bitwise_and(x, y)`

    >>> nf.bitwise_and([0b1100, -1], [0b1010, 2])
    array([8, 2])
    """

def bitwise_or(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = x | y

    NumPy: `np.bitwise_or(x, y)`
    PyTorch: `torch.bitwise_or(x, y)`

    >>> nf.bitwise_or([0b1100, -1], [0b1010, 2])
    array([14, -1])
    """

def bitwise_xor(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = x ^ y

    NumPy: `np.bitwise_xor(x, y)`
    PyTorch: `torch.bitwise_xor(x, y)`

    >>> nf.bitwise_xor([0b1100, -1], [0b1010, 2])
    array([ 6, -3])
    """

def boolean_and(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = x and y, where anything but zero is true. The result is bool, unless `dtype` is given.

    NumPy: `np.logical_and(x, y)`
    PyTorch: `torch.logical_and(x, y)`

    >>> nf.boolean_and([0, 0, 2, 2], [0, 3, 0, 3])
    array([False, False, False,  True])
    """

def boolean_not(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = not x, where anything but zero is true.

    NumPy: `np.logical_not(x)`
    PyTorch: `torch.logical_not(x)`

    >>> nf.boolean_not([0, 2])
    array([ True, False])
    """

def boolean_or(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = x or y, where anything but zero is true. The result is bool, unless `dtype` is given.

    NumPy: `np.logical_or(x, y)`
    PyTorch: `torch.logical_or(x, y)`

    >>> nf.boolean_or([0, 0, 2, 2], [0, 3, 0, 3])
    array([False,  True,  True,  True])
    """

def boolean_xor(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = x or y but not both, where anything but zero is true. Bool, unless `dtype` is given.

    NumPy: `np.logical_xor(x, y)`
    PyTorch: `torch.logical_xor(x, y)`

    >>> nf.boolean_xor([0, 0, 2, 2], [0, 3, 0, 3])
    array([False,  True,  True, False])
    """

def broadcast_dynamic_shape(shape_x: int | Sequence[int] | Array, shape_y: int | Sequence[int] | Array, dtype: DTypeLike | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the shape that arrays of `shape_x` and `shape_y` broadcast to

    It is in int64 unless `dtype` is given. In `execute` it has the dtype of the inputs.

    NumPy: `np.array(np.broadcast_shapes(shape_x, shape_y), int)`
    PyTorch: `torch.tensor(torch.broadcast_shapes(shape_x, shape_y))`

    >>> nf.broadcast_dynamic_shape((5, 1, 4), (3, 1))
    array([5, 3, 4])
    """

def broadcast_to(x: ArrayLike, shape: int | Sequence[int] | Array, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, repeated along the axes that it lacks or that have size 1, as a new array of `shape`

    NumPy: `np.broadcast_to(x, shape)`. It gives a view.
    PyTorch: `torch.broadcast_to(x, shape)`. It gives a view.

    >>> nf.broadcast_to([[1], [2]], (2, 3))
    array([[1, 1, 1],
           [2, 2, 2]])
    """

def cast(x: ArrayLike, dtype: DTypeLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, stored as `dtype`.

    Floats round to nearest, ties to even. Integers wrap. A float cast to an integer is truncated
    and saturates, and NaN gives 0. Anything but zero is true.

    NumPy: `x.astype(dtype)` if `"float" in str(dtype)`. A float that an integer dtype cannot hold
        gives an undefined value.
    PyTorch: none. `x.to` takes PyTorch's dtypes, and does not saturate.

    >>> nf.cast([-1.9, 300.0, np.nan], "int8")
    array([ -1, 127,   0], dtype=int8)
    """

def ceil(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the smallest whole number that is at least x.

    NumPy: `np.ceil(x)`
    PyTorch: `torch.ceil(x)`

    >>> nf.ceil([-0.5, 0.5, 2.0])
    array([-0.,  1.,  2.])
    """

def cell_contains(center: ArrayLike, half_width: ArrayLike, point: ArrayLike, num_dims: int | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Whether center - half_width <= point <= center + half_width in every coordinate.

    With `num_dims`, only that many of the first coordinates count.

    NumPy: `np.all((center - half_width <= point) & (point <= center + half_width))`
    PyTorch: `torch.all((center - half_width <= point) & (point <= center + half_width))`

    >>> nf.cell_contains([0.0, 0.0], [1.0, 2.0], [-1.0, 1.5])
    array(True)
    """

def check_numerics(x: ArrayLike, message: str = '', out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = a copy of x. An infinity or a NaN is a ValueError, which names it after `message`.

    NumPy: `np.asarray_chkfinite(x)`
    PyTorch: none
    TensorFlow: `tf.debugging.check_numerics(x, message)`

    >>> nf.check_numerics([1.0, 2.0], "loss")
    array([1., 2.])
    >>> nf.check_numerics([1.0, np.nan], "loss")
    Traceback (most recent call last):
    ValueError: check_numerics: loss: x[1] is nan; expected a finite number
    """

def cholesky(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""factor @ factor.T = x, where factor is lower triangular with a positive diagonal

    x must be positive definite. Only its lower triangle is read, where libnd4j insists on symmetry.
    One of libnd4j's tests expects its own float32 rounding error, which is not reproduced.

    NumPy: `np.linalg.cholesky(x)`
    PyTorch: `torch.linalg.cholesky(x)`

    >>> nf.cholesky([[4, 2], [2, 10]])
    array([[2., 0.],
           [1., 3.]])
    """

def choose(x: ArrayLike, compare: ArrayLike, mode: Literal['close', 'not_close', '<', '>', '<=', '>=', 'abs<', 'abs>', 'inf', 'nan', '==', '!=', 'abs>=', 'abs<=', 'finite', 'not_finite'] = '>', out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""The elements of x that pass the test `mode` against `compare`, in C order, and their count

    "close" means equal or within 1e-5. The modes "inf", "nan", "finite" and "not_finite" ignore
    `compare`. Some versions of libnd4j compare with 0 where they are given an array.

    NumPy: `(z := x[x > compare]), np.array(len(z))`. `np.choose` is another op.
    PyTorch: `(z := x[x > compare]), torch.tensor(len(z))`

    >>> nf.choose([[1, -5], [4, 2]], 3, "abs>")
    (array([-5,  4]), array(2))
    """

def clip_by_global_norm(x: Sequence[ArrayLike], clip: float, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""z[k] = x[k] * clip / norm, if the Euclidean norm of all the arrays together is above `clip`

    Otherwise the arrays are unchanged. The last result is that norm. One NaN makes every element
    of every result NaN, as in libnd4j, TensorFlow and PyTorch.

    NumPy: `(lambda norm: [*(each * np.minimum(1, clip / norm) for each in x), norm])(
        np.sqrt(sum(np.vdot(each, each) for each in x)))` if `clip > 0`
    PyTorch: none. `clip_grad_norm_` does the same in place, but adds 1e-6 to the norm.

    >>> *clipped, norm = nf.clip_by_global_norm([[3.0], [0.0, 4.0]], 1.0)
    >>> clipped, norm
    ([array([0.6]), array([0. , 0.8])], array(5.))
    """

def clipbyavgnorm(x: ArrayLike, clip: float, axis: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x * clip / (norm / n), for each lane of n elements over `axis` with norm / n above `clip`

    This is `clipbynorm` with n times the clip.

    NumPy: `x * np.minimum(1, clip * x.size / (norm := np.linalg.vector_norm(x, axis=axis,
        keepdims=True)).size / norm)` if `clip > 0 and x.size`
    PyTorch: `x * (clip * x.numel() / (norm := torch.linalg.vector_norm(x, 2, axis, True)).numel()
        / norm).clamp(max=1)` if `0 < clip < np.inf and axis != () and x.size`

    >>> nf.clipbyavgnorm([3.0, 4.0], 0.5)
    array([0.6, 0.8])
    """

def clipbyavgnorm_bp(x: ArrayLike, grad: ArrayLike, clip: float, axis: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of clipbyavgnorm: that of clipbynorm, with n times the clip

    libnd4j's formula for a clipped lane is not the derivative.

    >>> nf.clipbyavgnorm_bp([4.0, 0.0], [1.0, 1.0], 1.0)
    array([0. , 0.5])
    """

def clipbynorm(x: ArrayLike, clip: float, axis: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x * clip / norm, for each lane over `axis` whose Euclidean norm is above `clip`

    Other lanes, those that hold NaN among them, are unchanged. No square leaves the range.

    NumPy: `x * np.minimum(1, clip / np.linalg.vector_norm(x, axis=axis, keepdims=True))`
        if `clip > 0`
    PyTorch: `x * (clip / torch.linalg.vector_norm(x, 2, axis, True)).clamp(max=1)`
        if `0 < clip < np.inf and axis != ()`. `clip_grad_norm_` adds 1e-6 to the norm.

    >>> nf.clipbynorm([[3e200, 4e200], [0.3, 0.4]], 1.0, axis=1)
    array([[0.6, 0.8],
           [0.3, 0.4]])
    """

def clipbynorm_bp(x: ArrayLike, grad: ArrayLike, clip: float, axis: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of clipbynorm: grad_x = (grad - u * sum(u * grad)) * clip / norm, with u = x / norm

    A clipped lane can only turn, so the part of grad along x is lost. Other lanes get grad,
    unless clip is 0 and nothing can move.

    libnd4j's result is right only where grad is the same throughout a clipped lane.

    >>> nf.clipbynorm_bp([4.0, 0.0], [1.0, 1.0], 2.0)
    array([0. , 0.5])
    """

def clipbyvalue(x: ArrayLike, low: ArrayLike | None = None, high: ArrayLike | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = min(max(x, low), high), or NaN where any of them is. All three broadcast.

    Either bound may be absent. Where low > high, z is high. libnd4j and `execute` need both
    bounds, each one number, and refuse t_args that are not in rising order.

    NumPy: `np.clip(x, low, high)`
    PyTorch: `torch.clamp(x, low, high)`

    >>> nf.clipbyvalue([-5.0, 0.5, 9.0, np.nan], 0, 1)
    array([0. , 0.5, 1. , nan])
    """

def col2im(cols: ArrayLike, size: int | Sequence[int] | Array, stride: int | Sequence[int] | Array = (1,), padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), strict: bool = True, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = an NCHW image of `size`, each cell the sum of the elements that im2col would copy it to

    Elements that fall outside the image are dropped. Unless `strict`, which libnd4j is not, `cols`
    may have more or fewer windows than im2col would give.

    NumPy: none
    PyTorch: `F.fold(cols.flatten(4).flatten(1, 3), size, cols.shape[2:4], dilation, padding,
        stride)`

    >>> nf.col2im(np.reshape([[1, 2], [10, 20]], (1, 1, 1, 2, 1, 2)), size=(1, 3))
    array([[[[ 1., 12., 20.]]]])
    """

def compare_and_bitpack(x: ArrayLike, threshold: float, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the bits x > threshold, eight to a byte along the last axis, the first on top.

    libnd4j and `execute` pack a bool x as it is, whatever the threshold.

    NumPy: `np.packbits(x > threshold, axis=-1)`
    PyTorch: none

    >>> nf.compare_and_bitpack([9, 0, 0, 0, 0, 0, 9, 9], 5)
    array([131], dtype=uint8)
    """

def compat_sparse_to_dense(indices: ArrayLike, shape: int | Sequence[int] | Array, values: ArrayLike, default: ArrayLike | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[indices[k, 0], indices[k, 1], ...] = values[k], and `default`, or 0, elsewhere

    Coordinates may come in any order, and the last repeat wins. libnd4j also takes strings.

    NumPy: `(z := np.full(shape, default or 0, values.dtype)).__setitem__((*indices.T,), values)
        or z`
    PyTorch: none. `to_dense` adds repeats up.

    >>> nf.compat_sparse_to_dense([[0, 1], [1, 2]], (2, 3), [5, 6], default=-1)
    array([[-1,  5, -1],
           [-1, -1,  6]])
    """

def concat(x: Sequence[ArrayLike], axis: int = 0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x[0], x[1], ... end to end along `axis`. Their other sizes are equal.

    A scalar counts as a vector of one element. `execute` passes over empty arrays of any shape.

    NumPy: `np.concatenate(x, axis)`
    PyTorch: `torch.cat(x, axis)`

    >>> nf.concat([[[1], [2]], [[3, 4], [5, 6]]], axis=1)
    array([[1, 3, 4],
           [2, 5, 6]])
    """

def concat_bp(x: Sequence[ArrayLike], grad: ArrayLike, axis: int = 0, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""grad_x[k] = the part of grad where x[k] was put

    >>> nf.concat_bp([np.zeros(1), np.zeros(2)], [7.0, 8.0, 9.0])
    (array([7.]), array([8., 9.]))
    """

def confusion_matrix(labels: ArrayLike, predictions: ArrayLike, num_classes: int | None = None, weights: ArrayLike | None = None, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z[i, j] = the number, or the total weight, of the samples with label i and prediction j

    Classes count from 0, by default up to the largest that occurs. Counts are int64, and weights
    give the dtype of their sum. With `dtype=`, which in `execute` is int64 unless given, each
    weight is cast to it first.

    NumPy: `np.histogram2d(labels.ravel(), predictions.ravel(), np.arange(num_classes + 1))[0]`
        if `num_classes`. Its counts are floats.
    PyTorch: none

    >>> nf.confusion_matrix([0, 1, 1, 1], [0, 1, 0, 1])
    array([[1, 0],
           [1, 2]])
    """

def conv1d(x: ArrayLike, w: ArrayLike, bias: ArrayLike | None = None, stride: int | Sequence[int] | Array = (1,), padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCW', 'NWC'] = 'NCW', weights_format: Literal['WIO', 'OIW', 'OWI'] = 'OIW', out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[n, o, p] = bias[o] + sum of x[n, i, p stride - padding + t dilation] w[o, i, t]

    This is conv2d along one axis. With padding="causal", no result depends on a later cell.

    NumPy: none
    PyTorch: `F.conv1d(x, w, bias, stride, padding, dilation)` if `x.size`. It has no "causal", and
        "same" only with stride 1.
    TensorFlow: `tf.nn.conv1d(x, w, stride, "SAME")` if `padding == "same" and
        (data_format, weights_format) == ("NWC", "WIO")`

    >>> nf.conv1d([[[1.0, 2.0, 4.0, 8.0]]], [[[-1.0, 1.0]]], padding="causal")
    array([[[1., 1., 2., 4.]]])
    """

def conv1d_bp(x: ArrayLike, w: ArrayLike, grad: ArrayLike, bias: ArrayLike | None = None, stride: int | Sequence[int] | Array = (1,), padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCW', 'NWC'] = 'NCW', weights_format: Literal['WIO', 'OIW', 'OWI'] = 'OIW', out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of conv1d: of x, of w, and of the bias if there is one

    >>> nf.conv1d_bp([[[1.0, 2.0, 4.0]]], [[[-1.0, 1.0]]], grad=[[[1.0, 10.0]]])
    (array([[[-1., -9., 10.]]]), array([[[21., 42.]]]))
    """

def conv2d(x: ArrayLike, w: ArrayLike, bias: ArrayLike | None = None, stride: int | Sequence[int] | Array = (1,), padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCHW', 'NHWC'] = 'NCHW', weights_format: Literal['HWIO', 'OIHW', 'OHWI'] = 'OIHW', out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[n, o, p] = bias[o] + sum of x[n, i, p stride - padding + t dilation] w[o, i, t]

    p is a pixel and t a tap of the kernel, which is not flipped. `stride`, `padding` and `dilation`
    are each one integer or a pair. The formats name the axes of x and z, and of w, whose O and I
    are the output and input channels. "NHWC" with "HWIO" is the fastest.

    With padding="same", an axis of n cells has ceil(n / stride) windows, and an odd cell of padding
    goes at the end; it is never negative, as it can be in libnd4j. "causal" has as many windows,
    with all the padding in front. Padding adds no term, so it makes no NaN of an infinite weight.

    NumPy: none
    PyTorch: `F.conv2d(x, w, bias, stride, padding, dilation)` if `x.size`. It has no "causal", and
        "same" only with stride 1.
    TensorFlow: `tf.nn.conv2d(x, w, stride, "SAME")` if `padding == "same" and
        (data_format, weights_format) == ("NHWC", "HWIO")`

    >>> x = np.arange(9.0).reshape(1, 1, 3, 3)
    >>> nf.conv2d(x, np.ones((1, 1, 2, 2)), bias=[100.0])
    array([[[[108., 112.],
             [120., 124.]]]])
    """

def conv2d_bp(x: ArrayLike, w: ArrayLike, grad: ArrayLike, bias: ArrayLike | None = None, stride: int | Sequence[int] | Array = (1,), padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCHW', 'NHWC'] = 'NCHW', weights_format: Literal['HWIO', 'OIHW', 'OHWI'] = 'OIHW', out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of conv2d: of x, of w, and of the bias if there is one

    Each product x[cell] w[tap] in z[place] gives grad[place] w[tap] to the cell, and grad[place]
    x[cell] to the tap. The bias gets the sum of grad over each channel.

    >>> nf.conv2d_bp([[[[1.0, 2.0, 4.0]]]], [[[[-1.0, 1.0]]]], [[[[1.0, 10.0]]]], bias=[0.0])
    (array([[[[-1., -9., 10.]]]]), array([[[[21., 42.]]]]), array([11.]))
    """

def conv2d_input_bp(x_shape: int | Sequence[int] | Array, w: ArrayLike, grad: ArrayLike, stride: int | Sequence[int] | Array = (1,), padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCHW', 'NHWC'] = 'NCHW', weights_format: Literal['HWIO', 'OIHW', 'OHWI'] = 'OIHW', out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of conv2d with respect to x alone, which needs only its shape

    NumPy: none
    PyTorch: `torch.nn.grad.conv2d_input(x_shape, w, grad, stride, padding, dilation)`

    >>> nf.conv2d_input_bp((1, 1, 1, 3), [[[[-1.0, 1.0]]]], [[[[1.0, 10.0]]]])
    array([[[[-1., -9., 10.]]]])
    """

def conv3dnew(x: ArrayLike, w: ArrayLike, bias: ArrayLike | None = None, stride: int | Sequence[int] | Array = (1,), padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCDHW', 'NDHWC'] = 'NCDHW', weights_format: Literal['DHWIO', 'OIDHW', 'ODHWI'] = 'OIDHW', out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[n, o, p] = bias[o] + sum of x[n, i, p stride - padding + t dilation] w[o, i, t]

    This is conv2d with a depth, a height and a width.

    NumPy: none
    PyTorch: `F.conv3d(x, w, bias, stride, padding, dilation)` if `x.size`. It has no "causal", and
        "same" only with stride 1.

    >>> nf.conv3dnew(np.ones((1, 2, 2, 2, 3)), np.ones((1, 2, 2, 2, 2)))
    array([[[[[16., 16.]]]]])
    """

def conv3dnew_bp(x: ArrayLike, w: ArrayLike, grad: ArrayLike, bias: ArrayLike | None = None, stride: int | Sequence[int] | Array = (1,), padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCDHW', 'NDHWC'] = 'NCDHW', weights_format: Literal['DHWIO', 'OIDHW', 'ODHWI'] = 'OIDHW', out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of conv3dnew: of x, of w, and of the bias if there is one

    >>> x, w = np.ones((1, 1, 1, 1, 3)), np.ones((1, 1, 1, 1, 2))
    >>> nf.conv3dnew_bp(x, w, grad=[[[[[1.0, 10.0]]]]])
    (array([[[[[ 1., 11., 10.]]]]]), array([[[[[11., 11.]]]]]))
    """

def cos(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the cosine of x

    NumPy: `np.cos(x)`
    PyTorch: `torch.cos(x)`

    >>> nf.cos([0.0, np.pi / 3, np.inf])
    array([1. , 0.5, nan])
    """

def cosh(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = (e^x + e^-x) / 2

    NumPy: `np.cosh(x)`
    PyTorch: `torch.cosh(x)`

    >>> nf.cosh([-1.0, 0.0, 2.0])
    array([1.54308063, 1.        , 3.76219569])
    """

def cosine_distance(x: ArrayLike, y: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = 1 - `cosine_similarity` over `axis`, from 0 to 2

    NumPy: `1 - np.vecdot(x, y, axis=axis) / (np.linalg.norm(x, axis=axis) * np.linalg.norm(y,
        axis=axis))` if `type(axis) is int and x.shape == y.shape`
    PyTorch: `1 - F.cosine_similarity(x, y, axis, eps=0)` if `type(axis) is int and x.size * y.size`

    >>> nf.cosine_distance([[3.0, 4.0], [0.0, -2.0]], [0.0, 1.0], axis=1)
    array([0.2, 2. ])
    """

def cosine_distance_loss(predictions: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None, reduction: Literal['none', 'sum', 'mean', 'mean_nonzero'] = 'mean', axis: int = -1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""E = 1 - sum(predictions * labels) along `axis`, weighted and reduced as in `hinge_loss`.

    Nothing is normalised: both inputs should hold unit vectors. E keeps `axis`, with size 1.

    "mean_nonzero" counts the weights that are not 0. libnd4j counts the weighted errors that are
    not, in this loss alone and not in its gradient.

    NumPy: `np.mean(1 - np.vecdot(predictions, labels, axis=axis))` if `labels.size`
    PyTorch: `(1 - torch.linalg.vecdot(predictions, labels, dim=axis)).mean()` if `labels.size`.
        `F.cosine_similarity` normalises its inputs first.

    >>> nf.cosine_distance_loss([[1.0, 0.0], [0.6, 0.8]], [[1, 0], [1, 0]], reduction="none")
    array([[0. ],
           [0.4]])
    """

def cosine_distance_loss_grad(predictions: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None, reduction: Literal['none', 'sum', 'mean', 'mean_nonzero'] = 'mean', axis: int = -1, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of the summed `cosine_distance_loss` by the predictions, labels and any weights.

    The derivatives of E are -labels and -predictions.

    >>> nf.cosine_distance_loss_grad([0.6, 0.8], [0.8, 0.6], 2.0, "sum")
    (array([-1.6, -1.2]), array([-1.2, -1.6]), array(0.04))
    """

def cosine_similarity(x: ArrayLike, y: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = sum(x * y) / (|x| |y|) over `axis`, from -1 to 1. A lane of zeros gives NaN.

    The squares neither overflow nor underflow.

    NumPy: `np.vecdot(x, y, axis=axis) / (np.linalg.norm(x, axis=axis) * np.linalg.norm(y,
        axis=axis))` if `type(axis) is int and x.shape == y.shape`
    PyTorch: `F.cosine_similarity(x, y, axis, eps=0)` if `type(axis) is int and x.size * y.size`

    >>> nf.cosine_similarity([[3.0, 4.0], [0.0, -2e200]], [0.0, 1.0], axis=1)
    array([ 0.8, -1. ])
    """

def count_nonzero(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = how many elements are not zero over `axis`, as int64

    NumPy: `np.count_nonzero(x, axis, keepdims=keepdims)`
    PyTorch: `torch.count_nonzero(x, axis)` if `axis != ()`

    >>> nf.count_nonzero([0.0, -0.0, 2.0, np.nan])
    array(2)
    """

def count_zero(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = how many elements are zero over `axis`, as int64

    NumPy: `np.count_nonzero(x == 0, axis, keepdims=keepdims)`
    PyTorch: `torch.sum(x == 0, axis, keepdims)` if `axis != ()`

    >>> nf.count_zero([[0, 2], [0, 0]], axis=0)
    array([2, 1])
    """

def create(shape: int | Sequence[int] | Array, dtype: DTypeLike | None = None, order: Literal['C', 'F'] = 'C', out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = 0 everywhere in an array of `shape`, in float64 unless `dtype` is given

    `order` is how it lies in memory: by rows ("C") or by columns ("F").

    NumPy: `np.zeros(shape, dtype, order)`
    PyTorch: `torch.zeros(shape)`

    >>> nf.create((2, 3), "int8")
    array([[0, 0, 0],
           [0, 0, 0]], dtype=int8)
    """

def crelu(x: ArrayLike, axis: int = -1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""The concatenated relu: z is max(x, 0) followed by max(-x, 0) along `axis`, which doubles

    NumPy: `np.maximum(np.concatenate([x, -x], axis), 0)`
    PyTorch: `torch.cat([x, -x], axis).relu()`

    >>> nf.crelu([1.0, -2.0])
    array([1., 0., 0., 2.])
    """

def crelu_bp(x: ArrayLike, grad: ArrayLike, axis: int = -1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of crelu: the first half of grad where x > 0, and minus the second where x < 0

    >>> nf.crelu_bp([1.0, -2.0], [5.0, 6.0, 7.0, 8.0])
    array([ 5., -8.])
    """

def crop_and_resize(image: ArrayLike, boxes: ArrayLike, box_indices: ArrayLike, size: int | Sequence[int] | Array, method: Literal['bilinear', 'nearest'] = 'bilinear', extrapolation_value: float = 0.0, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""Cut each box from `image[box_indices[k]]`, and resize it to `size`, with corners aligned.

    `image` is [batch, height, width, channels]. A box is (top, left, bottom, right), from 0 at the
    first pixel to 1 at the last; one that runs backwards flips its crop. Places outside the image
    get `extrapolation_value`. An index outside the batch is an error, where libnd4j leaves that
    crop unwritten.

    A uint8 image gives float32. An integer `dtype` rounds to the nearest level and clips, where
    libnd4j truncates. `execute` keeps the image's dtype.

    NumPy: none
    PyTorch: none
    TensorFlow: `tf.image.crop_and_resize(image, tf.cast(boxes, "float32"), tf.cast(box_indices,
    "int32"), size, method, extrapolation_value)` if `(boxes * 4 % 1).all()`. It finds places in
    float32, which can push a box's last row off the image.

    >>> image = np.arange(9.0).reshape(1, 3, 3, 1)
    >>> nf.crop_and_resize(image, [[0.5, 0.5, 1, 1]], [0], (2, 3))[0, ..., 0]
    array([[4. , 4.5, 5. ],
           [7. , 7.5, 8. ]])
    """

def cross(a: ArrayLike, b: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[..., i] = a[..., j] * b[..., k] - a[..., k] * b[..., j], for i, j, k in cyclic order

    NumPy: `np.cross(a, b)`
    PyTorch: `torch.linalg.cross(*torch.broadcast_tensors(a, b))`

    >>> nf.cross([1, 0, 0], [0, 1, 0])
    array([0, 0, 1])
    """

def ctc_beam(logits: ArrayLike, lengths: ArrayLike | None = None, blank: int = 0, beam_width: int = 25, n_best: int = 1, normalize_logits: bool = True, out: Sequence[Array] | None = None, backend: Backend = None, *, index_dtype: DTypeLike | None = None) -> tuple[Array, ...]:
    r"""The `n_best` likeliest transcripts, found by keeping `beam_width` prefixes after each frame

    `logits`, `lengths`, `blank` and `normalize_logits` are as in `ctc_loss`, but NaN or +inf in a
    frame is an error. `sequences` is [batch, n_best, time], padded with 0. A score is the log
    probability of the paths that stayed in the beam; with a beam that drops none, it is -ctc_loss.
    Places that no possible transcript fills have the score -inf and the length 0.
    Integers come as `index_dtype`, by default int64.

    Scores tie if they agree to 32 bits. Then a prefix that was in the beam comes first, then the
    child of the likelier prefix, then the lower class.

    In `execute`, the blank is by default the last class, and the logits are not normalised.

    NumPy: none
    PyTorch: none

    >>> sequences, scores, lengths = nf.ctc_beam(np.log([[[0.6, 0.4], [0.6, 0.4]]]), n_best=2)
    >>> sequences.tolist(), lengths.tolist(), np.exp(scores)  # though the best path is all blanks
    ([[[1, 0], [0, 0]]], [[1, 0]], array([[0.64, 0.36]]))
    """

def ctc_loss(logits: ArrayLike, labels: ArrayLike, logit_lengths: ArrayLike | None = None, label_lengths: ArrayLike | None = None, blank: int = 0, normalize_logits: bool = True, out: Array | None = None, backend: Backend = None) -> Array:
    r"""loss = -log(the summed probability of all the paths through the frames that spell `labels`)

    `logits` is [batch, time, classes] and `labels` is [batch, most labels]. What lies beyond an
    entry's lengths is ignored. A path picks a class in each frame, and spells what is left once its
    repeats are merged and each `blank` is dropped. Where there is no such path, the loss is inf.

    Each frame goes through a log softmax. Without `normalize_logits`, as in `execute`, the logits
    are taken as log probabilities. libnd4j cuts lengths that are too long, and gives -inf for an
    empty transcript; here the first is an error and the second has its true loss.

    NumPy: none
    PyTorch: `F.ctc_loss(logits.log_softmax(2).transpose(0, 1), labels, logit_lengths.long(),
        label_lengths.long(), blank % logits.shape[2], "none")`
        if `logit_lengths is not None and label_lengths is not None and labels.size`.
        It has time first, and takes log probabilities.

    >>> np.exp(-nf.ctc_loss(np.zeros((1, 2, 2)), [[1]]))  # "11", "1-" and "-1", of four paths
    array([0.75])
    """

def ctc_loss_grad(logits: ArrayLike, labels: ArrayLike, logit_lengths: ArrayLike | None = None, label_lengths: ArrayLike | None = None, blank: int = 0, normalize_logits: bool = True, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of the summed `ctc_loss`: softmax(logits) - the share of the paths that pick a class

    Without `normalize_logits` there is no softmax term. The gradient is 0 beyond an entry's length,
    and throughout an entry whose loss is inf.

    `execute` normalises. libnd4j has e^logits for the softmax, which is the same thing for the log
    probabilities that it expects.

    >>> nf.ctc_loss_grad(np.zeros((1, 2, 2)), [[1]])
    array([[[ 0.16666667, -0.16666667],
            [ 0.16666667, -0.16666667]]])
    """

def cube(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x^3

    NumPy: `np.power(x, 3)`
    PyTorch: `torch.pow(x, 3)`

    >>> nf.cube([-2, 3])
    array([-8, 27])
    """

def cube_bp(x: ArrayLike, grad: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of x^3: grad_x = 3 * x^2 * grad

    >>> nf.cube_bp([-2.0, 3.0], [1.0, 0.5])
    array([12. , 13.5])
    """

def cumprod(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None, *, exclusive: bool = False, reverse: bool = False, dtype: DTypeLike | None = None) -> Array:
    r"""z[i] = x[0] * ... * x[i] along `axis`; with no axis, along the flattened array.

    `exclusive` leaves out x[i], and `reverse` multiplies from the far end. Integer products are
    64-bit. Floats are multiplied in order, so nothing overflows unless a result does.

    NumPy: `np.cumprod(x, axis)`
    PyTorch: `torch.cumprod(x, axis)` if `axis is not None`
    TensorFlow: `tf.math.cumprod(x, axis, exclusive, reverse)` if `type(axis) is int`

    >>> nf.cumprod([[1, 2, 3], [4, 5, 6]], axis=1)
    array([[  1,   2,   6],
           [  4,  20, 120]])
    >>> nf.cumprod([2, 3, 4], exclusive=True, reverse=True)
    array([12,  4,  1])
    """

def cumprod_bp(x: ArrayLike, grad: ArrayLike, axis: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None, *, exclusive: bool = False, reverse: bool = False) -> Array:
    r"""Gradient of the running product: grad_x[i] = x[0] * ... * x[i - 1] * slope[i]

    slope[i] = grad[i] + x[i + 1] * slope[i + 1] is the gradient by the product up to x[i]. Nothing
    is divided, so zeros in x are no special case; libnd4j divides each term by its own x, which is
    not the gradient. Where the axes are an input, `execute` also returns a placeholder of ones.

    >>> nf.cumprod_bp([3.0, 0.0, 5.0], [1.0, 1.0, 1.0])
    array([ 1., 18.,  0.])
    """

def cumsum(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None, *, exclusive: bool = False, reverse: bool = False, dtype: DTypeLike | None = None) -> Array:
    r"""z[i] = x[0] + ... + x[i] along `axis`; with no axis, along the flattened array.

    `exclusive` leaves out x[i], and `reverse` sums from the far end. Integer sums are 64-bit.
    Rounding errors do not build up along the axis, as they do in a plain running sum.

    NumPy: `np.cumsum(x, axis)`
    PyTorch: `torch.cumsum(x, axis)` if `axis is not None`

    >>> nf.cumsum([[1, 2, 3], [4, 5, 6]], axis=1)
    array([[ 1,  3,  6],
           [ 4,  9, 15]])
    >>> nf.cumsum([1, 2, 3], exclusive=True, reverse=True)
    array([5, 3, 0])
    """

def cumsum_bp(x: ArrayLike, grad: ArrayLike, axis: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None, *, exclusive: bool = False, reverse: bool = False) -> Array:
    r"""Gradient of the running sum: grad_x = the running sum of grad, in the other direction

    Where the axes are an input, `execute` also returns a placeholder of ones for their gradient.

    >>> nf.cumsum_bp(np.zeros(3), [1.0, 10.0, 100.0])
    array([111., 110., 100.])
    """

def cyclic_rshift_bits(x: ArrayLike, count: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""Rotate the bits of x right by count, modulo the width. The result has the dtype of x.

    libnd4j drags the sign bit in when it rotates a negative number.

    NumPy: none
    PyTorch: none

    >>> nf.cyclic_rshift_bits(np.uint8([2, 1]), 1)
    array([  1, 128], dtype=uint8)
    """

def cyclic_shift_bits(x: ArrayLike, count: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""Rotate the bits of x left by count, modulo the width. The result has the dtype of x.

    libnd4j drags the sign bit in when it rotates a negative number.

    NumPy: none
    PyTorch: none

    >>> nf.cyclic_shift_bits(np.int8([1, -128]), 1)
    array([2, 1], dtype=int8)
    """

def deconv2d(x: ArrayLike, w: ArrayLike, bias: ArrayLike | None = None, stride: int | Sequence[int] | Array = (1,), padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCHW', 'NHWC'] = 'NCHW', weights_format: Literal['HWOI', 'IOHW', 'IHWO'] = 'IOHW', output_padding: int | Sequence[int] | Array = (0,), out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[n, o, p stride - padding + t dilation] = bias[o] + the sum of such x[n, i, p] w[i, o, t]

    Each pixel p of x adds a copy of the kernel to z, as in the gradient of the conv2d that has the
    same arguments. An axis of n cells grows to (n - 1) stride + (taps - 1) dilation + 1, less
    `padding` at each end; with "same" or "causal", to n stride. `output_padding` adds cells at the
    far end. In `weights_format`, I is the channels of x and O those of z.

    NumPy: none
    PyTorch: `F.conv_transpose2d(x, w, bias, stride, padding, output_padding, 1, dilation)`

    >>> nf.deconv2d([[[[1.0, 10.0]]]], [[[[1.0, 2.0, 3.0]]]], stride=2)
    array([[[[ 1.,  2., 13., 20., 30.]]]])
    """

def deconv2d_bp(x: ArrayLike, w: ArrayLike, grad: ArrayLike, bias: ArrayLike | None = None, stride: int | Sequence[int] | Array = (1,), padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCHW', 'NHWC'] = 'NCHW', weights_format: Literal['HWOI', 'IOHW', 'IHWO'] = 'IOHW', output_padding: int | Sequence[int] | Array = (0,), out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of deconv2d: of x, which is a conv2d of grad, of w, and of any bias

    >>> nf.deconv2d_bp([[[[1.0, 10.0]]]], [[[[1.0, 2.0]]]], [[[[1.0, 0.0, 3.0]]]])
    (array([[[[1., 6.]]]]), array([[[[ 1., 30.]]]]))
    """

def deconv2d_tf(x_shape: int | Sequence[int] | Array, w: ArrayLike, grad: ArrayLike, stride: int | Sequence[int] | Array = (1,), padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCHW', 'NHWC'] = 'NHWC', weights_format: Literal['HWIO', 'OIHW', 'OHWI'] = 'HWIO', out: Array | None = None, backend: Backend = None) -> Array:
    r"""TensorFlow's transposed convolution: conv2d_input_bp, with TensorFlow's layouts by default

    `grad` is the image to spread out, and `x_shape` the shape of the result. w is laid out as for
    the conv2d that goes the other way, so its axis O meets the channels of `grad`.

    NumPy: none
    PyTorch: `torch.nn.grad.conv2d_input(x_shape, w, grad, stride, padding, dilation)` if
        `(data_format, weights_format) == ("NCHW", "OIHW")`
    TensorFlow: `tf.nn.conv2d_transpose(grad, w, x_shape, stride, "SAME")` if `padding == "same"`

    >>> small, w = np.reshape([1.0, 10.0], (1, 1, 2, 1)), np.reshape([1.0, 2.0], (1, 2, 1, 1))
    >>> nf.deconv2d_tf((1, 1, 4, 1), w, small, stride=2).ravel()
    array([ 1.,  2., 10., 20.])
    """

def deconv3d(x: ArrayLike, w: ArrayLike, bias: ArrayLike | None = None, stride: int | Sequence[int] | Array = (1,), padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCDHW', 'NDHWC'] = 'NCDHW', weights_format: Literal['DHWOI', 'IODHW', 'IDHWO'] = 'IODHW', output_padding: int | Sequence[int] | Array = (0,), out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[n, o, p stride - padding + t dilation] = bias[o] + the sum of such x[n, i, p] w[i, o, t]

    This is deconv2d with a depth, a height and a width.

    NumPy: none
    PyTorch: `F.conv_transpose3d(x, w, bias, stride, padding, output_padding, 1, dilation)`

    >>> nf.deconv3d(np.ones((1, 4, 3, 3, 3)), np.ones((4, 2, 2, 2, 2)), stride=2).shape
    (1, 2, 6, 6, 6)
    """

def deconv3d_bp(x: ArrayLike, w: ArrayLike, grad: ArrayLike, bias: ArrayLike | None = None, stride: int | Sequence[int] | Array = (1,), padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCDHW', 'NDHWC'] = 'NCDHW', weights_format: Literal['DHWOI', 'IODHW', 'IDHWO'] = 'IODHW', output_padding: int | Sequence[int] | Array = (0,), out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of deconv3d: of x, which is a conv3dnew of grad, of w, and of any bias

    >>> nf.deconv3d_bp([[[[[1.0, 10.0]]]]], [[[[[1.0, 2.0]]]]], [[[[[1.0, 0.0, 3.0]]]]])
    (array([[[[[1., 6.]]]]]), array([[[[[ 1., 30.]]]]]))
    """

def depth_to_space(x: ArrayLike, block_size: int, data_format: Literal['NCHW', 'NHWC'] = 'NHWC', out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, with the channels of each pixel spread over a square. This undoes `space_to_depth`.

    NumPy: `x.reshape(*x.shape[:3], block_size, -1).swapaxes(2, 3)
        .reshape(len(x), x.shape[1] * block_size, x.shape[2] * block_size, -1)`
    PyTorch: `F.pixel_shuffle(x, block_size)`
        if `data_format == "NCHW" and x.shape[1] == block_size**2`. It counts by new channel first.
    TensorFlow: `tf.nn.depth_to_space(x, block_size)` if `block_size > 1`

    >>> nf.depth_to_space([[[[1, 2, 3, 4]]]], 2)[0, :, :, 0]
    array([[1, 2],
           [3, 4]])
    """

def depthwise_conv2d(x: ArrayLike, w: ArrayLike, bias: ArrayLike | None = None, stride: int | Sequence[int] | Array = (1,), padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCHW', 'NHWC'] = 'NCHW', weights_format: Literal['HWIO', 'OIHW', 'OHWI'] = 'OIHW', out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[n, c * M + m] = the sum over each window of x[n, c] * w[m, c], plus bias[c * M + m]

    Each of the C channels has M filters of its own. The axes O and I of `w` have the sizes M and C,
    as in libnd4j and TensorFlow, or C * M and 1, as in PyTorch. The windows are those of conv2d.
    Taps that fall on padding are left out of the sum.

    NumPy: none
    PyTorch: `F.conv2d(x, w.transpose(0, 1).reshape(-1, 1, *w.shape[2:]), bias, stride, padding,
        dilation, x.shape[1])` if `x.size`
    TensorFlow: `tf.nn.depthwise_conv2d(x, w, [1, 1, 1, 1], "SAME", data_format)` if
        `padding == "same" and weights_format == "HWIO" and data_format == "NHWC"`

    >>> nf.depthwise_conv2d([[[[1, 2, 3]], [[4, 5, 6]]]], [[[[1, 1]], [[-1, 1]]]])[0, :, 0]
    array([[3., 5.],
           [1., 1.]])
    """

def depthwise_conv2d_bp(x: ArrayLike, w: ArrayLike, grad: ArrayLike, bias: ArrayLike | None = None, stride: int | Sequence[int] | Array = (1,), padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCHW', 'NHWC'] = 'NCHW', weights_format: Literal['HWIO', 'OIHW', 'OHWI'] = 'OIHW', out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of depthwise_conv2d: where a weight meets a cell, each gets grad times the other

    `grad_bias` is the sum of each channel of grad, and is absent if there is no bias.

    >>> grad_x, grad_w = nf.depthwise_conv2d_bp([[[[1, 2, 3]]]], [[[[5, 7]]]], [[[[1, 10]]]])
    >>> grad_x.ravel(), grad_w.ravel()
    (array([ 5., 57., 70.]), array([21., 32.]))
    """

def diag(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[*i, *j] = x[*i] where the indices i and j are equal, and 0 elsewhere

    The result has the axes of x twice. `execute` takes a scalar, one row or one column as a
    vector. For a batch of diagonal matrices, see `matrix_diag`.

    NumPy: `np.diag(x.ravel()).reshape(x.shape * 2)`. Given a matrix, `np.diag` is `diag_part`.
    PyTorch: `torch.diagflat(x).reshape(x.shape * 2)`

    >>> nf.diag([1, 2])
    array([[1, 0],
           [0, 2]])
    """

def diag_part(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[*i] = x[*i, *i], which undoes `diag`

    NumPy: `np.diagonal(x)` if `x.ndim == 2`
    PyTorch: `torch.diagonal(x)` if `x.ndim == 2`
    TensorFlow: `tf.linalg.tensor_diag_part(x)` if `x.ndim > 0`

    >>> nf.diag_part([[1, 2], [3, 4]])
    array([1, 4])
    """

def digamma(x: ArrayLike, out: Array | None = None, backend: Backend = None, *, infinite_poles: bool = False) -> Array:
    r"""z = the derivative of lgamma(x). It is -inf at 0, and NaN at -1, -2...

    With `infinite_poles`, as in libnd4j and so in `execute`, it is inf at all of those.

    In float64, for x < 0, where it has roots, the error is in ULP of max(|z|, log(3 - x)): the
    worst measured is 2.5. Everywhere else it is within 3.5 ULP of z.

    NumPy: `scipy.special.digamma(x)`
    PyTorch: `torch.digamma(x)`

    >>> nf.digamma([1.0, 0.5, 0.0, -1.0])
    array([-0.57721566, -1.96351003,        -inf,         nan])
    """

def dilation2d(x: ArrayLike, w: ArrayLike, stride: int | Sequence[int] | Array = (1,), padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCHW', 'NHWC'] = 'NHWC', out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the largest x + w in each window of each channel, or NaN if one is

    `w` is [rows, columns, channels] in either layout. The windows are those of conv2d. Padding
    never wins, so a window with no cells gives -inf.

    NumPy: `(np.lib.stride_tricks.sliding_window_view(x, w.shape[:2], (1, 2))
        + w.transpose(2, 0, 1)).max(axis=(4, 5))`
    PyTorch: none
    TensorFlow: `tf.nn.dilation2d(x, w, [1, *np.broadcast_to(stride, 2), 1], "SAME", "NHWC",
        [1, 1, 1, 1])` if `padding == "same"`

    >>> nf.dilation2d(np.reshape([1, 5, 2, 0], (1, 1, 4, 1)), [[[0], [2]]]).ravel()
    array([7., 5., 2.])
    """

def divide(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = x / y

    Integers give float64. With an integer `dtype`, which is how libnd4j divides integers, the
    quotient is truncated toward zero and a zero divisor is an error.

    NumPy: `np.divide(x, y)`
    PyTorch: `torch.div(x, y)`. Integers give float32.

    >>> nf.divide([7, -7], 2)
    array([ 3.5, -3.5])
    >>> nf.divide([7, -7], 2, dtype="int64")
    array([ 3, -3])
    """

def divide_bp(x: ArrayLike, y: ArrayLike, grad: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of x / y: grad_x = grad / y, grad_y = -grad * x / y^2

    libnd4j's grad_y is wrong where y is a scalar and x is not.

    >>> nf.divide_bp([2.0, 4.0], 2.0, [1.0, 1.0])
    (array([0.5, 0.5]), array(-1.5))
    """

def divide_no_nan(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = 0 where y is 0, whatever x is, and `divide`'s x / y elsewhere.

    NumPy: `np.where(y == 0, 0, x / y)`
    PyTorch: `torch.where(y == 0, 0, x / y)`

    >>> nf.divide_no_nan([6.0, 6.0, np.nan], [4, 0, 0])
    array([1.5, 0. , 0. ])
    """

def dot_product_attention(queries: ArrayLike, keys: ArrayLike, values: ArrayLike, mask: ArrayLike | None = None, out: Array | Sequence[Array] | None = None, backend: Backend = None, *, scaled: bool = True, return_weights: bool = False, time_last: bool = False) -> Any:
    r"""z = weights @ values, with weights = softmax(queries @ keys.T / sqrt(F) + mask)

    queries is [..., Q, F], keys [..., K, F] and values [..., K, V]. Their leading axes, such as
    batch and head, broadcast. It returns z, which is [..., Q, V], or with `return_weights`
    (z, weights), and only then holds all [..., Q, K] of those. `scaled=False` omits sqrt(F).

    `mask` broadcasts to the weights. One of floats is added. In one of bools or integers, False or
    0 hides a key from a query, as -inf does. A query that sees no key has weights of 0. A key that
    no query sees is padding: it and its value are skipped, whatever they hold.

    `time_last` swaps the last two axes of every array. That is libnd4j's layout, and so
    `execute`'s, whose mask is [batch, K] and adds (mask - 1) * 1e9.

    NumPy: `scipy.special.softmax(queries @ keys.mT / keys.shape[-1] ** 0.5, -1) @ values`
        if `keys.size`
    PyTorch: `F.scaled_dot_product_attention(queries, keys, values, mask,
        scale=None if scaled else 1)` if `keys.size and values.size`. It lets through a NaN
        in padding.

    >>> keys, values = [[1.0, 0.0], [0.0, 1.0], [9.0, 9.0]], [[10.0], [20.0], [np.nan]]
    >>> nf.dot_product_attention([[1.0, 1.0], [0.0, 50.0]], keys, values, mask=[1, 1, 0])
    array([[15.],
           [20.]])
    """

def dot_product_attention_bp(queries: ArrayLike, keys: ArrayLike, values: ArrayLike, grad: ArrayLike, mask: ArrayLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None, *, scaled: bool = True, time_last: bool = False) -> tuple[Array, ...]:
    r"""The gradients of queries, keys and values, from `grad`, that of z.

    With p for the weights, which are worked out again and never all held:

        dp = grad @ values.T
        ds = p * (dp - sum(p * dp over keys)) / sqrt(F)
        grad_queries, grad_keys, grad_values = ds @ keys, ds.T @ queries, p.T @ grad

    Each is summed over the axes that its input was broadcast along. Those of padding are 0.

    >>> nf.dot_product_attention_bp([[0.0]], [[1.0], [2.0]], [[10.0], [20.0]], [[1.0]])[0]
    array([[2.5]])
    """

def draw_bounding_boxes(image: ArrayLike, boxes: ArrayLike, colors: ArrayLike | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""The image with the outline of each box drawn over it, one pixel wide.

    `image` is [..., height, width, channels] and `boxes` is [..., count, 4]. A box is (top, left,
    bottom, right), from 0 at the first pixel to 1 at the last, truncated to pixels. One that runs
    backwards is not drawn. Boxes take the rows of `colors` in turn. The default is ten bright
    colours, whose full level is 1 for floats and 255 for integers.

    NumPy: none
    PyTorch: none
    TensorFlow: `tf.image.draw_bounding_boxes(tf.cast(image, "float32"), tf.cast(boxes, "float32"),
    tf.cast(colors, "float32"))` if `colors is not None`

    >>> nf.draw_bounding_boxes(np.zeros((3, 5, 1), int), [[0, 0.25, 1, 1]], [[7]])[..., 0]
    array([[0, 7, 7, 7, 7],
           [0, 7, 0, 0, 7],
           [0, 7, 7, 7, 7]])
    """

def dropout(x: ArrayLike, p: float = 0.5, out: Array | None = None, backend: Backend = None, *, noise_shape: int | Sequence[int] | Array | None = None, seed: int | None = None) -> Array:
    r"""z = 0 with probability p, and otherwise x / (1 - p)

    The mask is drawn in `noise_shape` and broadcast to x, so that (batch, channels, 1, 1) drops
    whole channels. A dropped element is 0 even if it was NaN. To take the gradient, give a seed.

    In libnd4j and `execute`, p is the probability of keeping an element. With a `noise_shape`,
    libnd4j drops nothing, by a fault that is not reproduced.

    NumPy: none
    PyTorch: none. `F.dropout(x, p)` has this distribution.

    >>> nf.dropout([1.0, 2.0, 3.0, 4.0], 0.5, seed=2)
    array([2., 4., 0., 0.])
    """

def dropout_bp(x: ArrayLike, grad: ArrayLike, p: float = 0.5, out: Array | None = None, backend: Backend = None, *, noise_shape: int | Sequence[int] | Array | None = None, seed: int) -> Array:
    r"""grad_x = 0 where `dropout` with this seed drops x, and otherwise grad / (1 - p)

    libnd4j also gives 0 wherever x is 0, and everywhere if nothing is dropped. That is wrong, and
    is not reproduced.

    >>> nf.dropout_bp([1.0, 2.0, 3.0, 4.0], np.ones(4), 0.5, seed=2)
    array([2., 2., 0., 0.])
    """

def dynamic_bidirectional_rnn(x: ArrayLike, input_weights_fw: ArrayLike, recurrent_weights_fw: ArrayLike, bias_fw: ArrayLike | None, input_weights_bw: ArrayLike, recurrent_weights_bw: ArrayLike, bias_bw: ArrayLike | None, out: Sequence[Array] | None = None, backend: Backend = None, *, h0_fw: ArrayLike | None = None, h0_bw: ArrayLike | None = None, seq_len: ArrayLike | None = None, time_major: bool = False) -> tuple[Array, ...]:
    r"""A `dynamic_rnn` each way: (h_fw, h_bw, h_last_fw, h_last_bw)

    The directions are those of `static_bidirectional_rnn`. h_bw is in the order of x.

    NumPy: none
    PyTorch: `(lambda h, last: (*h.chunk(2, 2), *last))(*torch.rnn_tanh(x,
        torch.stack([h0_fw, h0_bw]), [input_weights_fw.T, recurrent_weights_fw.T,
        *bias_fw.chunk(2), input_weights_bw.T, recurrent_weights_bw.T, *bias_bw.chunk(2)],
        True, 1, 0, False, True, not time_major))`
        if `all(a is not None and a.size for a in (h0_fw, h0_bw, bias_fw, bias_bw))`

    >>> layer = [[1.0]], [[1.0]], None
    >>> h_fw, h_bw, *last = nf.dynamic_bidirectional_rnn(np.ones((1, 2, 1)), *layer, *layer)
    >>> h_bw.ravel().round(4)
    array([0.9427, 0.7616])
    """

def dynamic_partition(x: ArrayLike, partitions: ArrayLike, num_partitions: int, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""z[p] = the rows x[k] with partitions[k] = p, in order

    `partitions` has the shape of some first axes of x. One outside 0 to `num_partitions` - 1 is an
    error, where libnd4j drops its row.

    NumPy: `[x[partitions == p] for p in range(num_partitions)]`
    PyTorch: `[x[partitions == p] for p in range(num_partitions)]`

    >>> nf.dynamic_partition([10, 20, 30, 40], [1, 0, 1, 1], 2)
    (array([20]), array([10, 30, 40]))
    """

def dynamic_partition_bp(x: ArrayLike, partitions: ArrayLike, grad: Sequence[ArrayLike], num_partitions: int | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of the partition: each row of grad[p] goes back to where its row of x came from.

    `execute` also returns zeros for the partitions.

    >>> nf.dynamic_partition_bp(np.zeros(3), [1, 0, 1], [[5.0], [6.0, 7.0]])
    array([6., 5., 7.])
    """

def dynamic_rnn(x: ArrayLike, input_weights: ArrayLike, recurrent_weights: ArrayLike, bias: ArrayLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None, *, h0: ArrayLike | None = None, seq_len: ArrayLike | None = None, time_major: bool = False) -> tuple[Array, ...]:
    r"""`static_rnn`, with x [B, T, I] and h [B, T, N] unless `time_major`

    NumPy: none
    PyTorch: `(lambda h, last: (h, last[0]))(*torch.rnn_tanh(x, h0[None], [input_weights.T,
        recurrent_weights.T, *bias.chunk(2)], True, 1, 0, False, False, not time_major))`
        if `h0 is not None and bias is not None and h0.size`

    >>> h, h_last = nf.dynamic_rnn(np.ones((1, 2, 1)), [[1.0]], [[1.0]])
    >>> h.round(4).tolist()
    [[[0.7616], [0.9427]]]
    """

def dynamic_stitch(indices: Sequence[ArrayLike], data: Sequence[ArrayLike], out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[indices[n][k]] = data[n][k], for each n and k in turn, so that the last repeat wins

    z has a row for each index up to the largest, and those that are not named are 0. A negative
    index is an error.

    NumPy: `[z := np.zeros((1 + max(int(k.max()) for k in indices),
        *data[0].shape[indices[0].ndim:]), data[0].dtype), *map(z.__setitem__, indices, data)][0]`
        if `all(k.size for k in indices)`
    PyTorch: none

    >>> nf.dynamic_stitch([[0, 2], [1, 4]], [[10, 30], [20, 50]])
    array([10, 20, 30,  0, 50])
    """

def eig(x: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""x @ vectors[:, k] = values[k] * vectors[:, k]

    Both are complex, with a last axis of (real, imaginary): `values @ [1, 1j]` joins the two.
    The values descend by their real parts, and then by their imaginary parts. Each vector has
    norm 1, and its first element within 1% of the largest magnitude is real and positive.

    NumPy: `[np.stack([z.real, z.imag], -1) for z in np.linalg.eig(x)]`
    PyTorch: `[torch.view_as_real(z) for z in torch.linalg.eig(x)]`

    >>> values, vectors = nf.eig([[1, -2], [2, 1]])
    >>> (values @ [1, 1j]).round(12)
    array([1.+2.j, 1.-2.j])
    """

def elu(x: ArrayLike, alpha: float = 1.0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""The exponential linear unit: z = alpha * (e^x - 1) where x < 0, and x elsewhere

    NumPy: `np.where(x < 0, alpha * np.expm1(x), x)`
    PyTorch: `F.elu(x, alpha)`

    >>> nf.elu([-np.inf, -1.0, 2.0])
    array([-1.        , -0.63212056,  2.        ])
    """

def elu_bp(x: ArrayLike, grad: ArrayLike, alpha: float = 1.0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of elu at its input x: grad_x = grad * alpha * e^x where x < 0, and grad elsewhere

    PyTorch: autograd. Its slope at 0 is alpha.

    >>> nf.elu_bp([-1.0, 2.0], [1.0, 1.0])
    array([0.36787944, 1.        ])
    """

def embedding_lookup(params: ArrayLike, indices: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[k] = params[indices[k]], a row of the table for each index

    `execute` also takes several tables, and then stacks the whole ones that the indices name.

    NumPy: `params.take(indices, 0)`
    PyTorch: `F.embedding(indices.long(), params)` if `params.ndim == 2 and (indices >= 0).all()`

    >>> nf.embedding_lookup([[0.0, 0.1], [1.0, 1.1], [2.0, 2.1]], [2, 0])
    array([[2. , 2.1],
           [0. , 0.1]])
    """

def entropy(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = -sum(x * log(x)) over `axis`, in nats. x is not normalised first.

    A zero adds nothing, where libnd4j gives NaN. A negative x gives NaN.

    NumPy: `scipy.special.entr(x).sum(axis, keepdims=keepdims)`. A negative x gives -inf.
    PyTorch: `torch.special.entr(x).sum(axis, keepdims)` if `axis != ()`. A negative x gives -inf.

    >>> nf.entropy([0.5, 0.5, 0.0])
    array(0.69314718)
    """

def eq_scalar(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""flag = (x == y), for arrays of one element.

    NumPy: `np.equal(x, y).reshape(())`
    PyTorch: `torch.eq(x, y).reshape(())`

    >>> nf.eq_scalar([2.0], 2)
    array(True)
    """

def equals(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = (x == y)

    NumPy: `np.equal(x, y)`
    PyTorch: `torch.eq(x, y)`

    >>> nf.equals([1.0, -0.0, np.nan], [1.0, 0.0, np.nan])
    array([ True,  True, False])
    """

def erf(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = 2 / sqrt(pi) times the integral of e^(-t^2) from 0 to x.

    NumPy: `scipy.special.erf(x)`
    PyTorch: `torch.erf(x)`

    >>> nf.erf([-np.inf, 0.0, 1.0])
    array([-1.        ,  0.        ,  0.84270079])
    """

def erfc(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = 1 - erf(x), with all its digits where erf(x) rounds to 1.

    NumPy: `scipy.special.erfc(x)`
    PyTorch: `torch.erfc(x)`

    >>> nf.erfc([0.0, 1.0, 10.0])
    array([1.00000000e+00, 1.57299207e-01, 2.08848758e-45])
    """

def euclidean_distance(x: ArrayLike, y: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = sqrt(sum((x - y)^2)) over `axis`. The squares neither overflow nor underflow.

    NumPy: `np.linalg.vector_norm(x - y, axis=axis, keepdims=keepdims)`
    PyTorch: `torch.linalg.vector_norm(x - y, 2, axis, keepdims)` if `axis != ()`

    >>> nf.euclidean_distance([[4, 5], [1, 1]], [1, 1], axis=1)
    array([5., 0.])
    """

def evaluate_reduction_shape(shape: int | Sequence[int] | Array, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, old_format: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the shape that reducing an array of `shape` over `axis` gives

    `old_format` makes it up to rank 2: a row if axis 0 was reduced, and otherwise a column.

    NumPy: `np.array(np.broadcast_to(0, shape).sum(axis, keepdims=keepdims).shape, int)`
    PyTorch: none

    >>> nf.evaluate_reduction_shape((5, 3, 4), axis=1)
    array([5, 4])
    """

def exp(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = e^x

    NumPy: `np.exp(x)`
    PyTorch: `torch.exp(x)`

    >>> nf.exp([0.0, 1.0, -np.inf])
    array([1.        , 2.71828183, 0.        ])
    """

def expand_dims(x: ArrayLike, axis: int | Sequence[int] | Array, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, with a new axis of size 1 at each of `axis`, which count the axes of z

    NumPy: `np.expand_dims(x, axis)`. It gives a view.
    PyTorch: `torch.unsqueeze(x, axis)` if `isinstance(axis, int)`. It gives a view.

    >>> nf.expand_dims([1, 2], -1)
    array([[1],
           [2]])
    """

def expm1(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = e^x - 1

    NumPy: `np.expm1(x)`
    PyTorch: `torch.expm1(x)`

    >>> nf.expm1([1e-20, 1.0, -np.inf])
    array([ 1.00000000e-20,  1.71828183e+00, -1.00000000e+00])
    """

def expose(x: Sequence[ArrayLike], out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""z[k] = a copy of x[k]

    NumPy: `[np.copy(array) for array in x]`
    PyTorch: `[torch.clone(array) for array in x]`

    >>> nf.expose([[1, 2], [0.5]])
    (array([1, 2]), array([0.5]))
    """

def extract_image_patches(image: ArrayLike, kernel_size: int | Sequence[int] | Array, stride: int | Sequence[int] | Array = (1,), padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), out: Array | None = None, backend: Backend = None, *, pad_before: int | Sequence[int] | Array | None = None) -> Array:
    r"""Each window of [batch, height, width, channels], flattened onto the last axis.

    Windows lie as for `maxpool2d`, and padding is zeros. "same" pads as TensorFlow does.
    `pad_before` moves the windows, but keeps their number: the first starts so far before the
    image. For "same", `execute` sets it as libnd4j does, to 1 for a window that spans 3 or more.

    NumPy: `(w := np.lib.stride_tricks.sliding_window_view(image, kernel_size, (1, 2))).transpose(0,
    1, 2, 4, 5, 3).reshape(*w.shape[:3], -1)`
    PyTorch: `image.unfold(1, kernel_size[0], stride[0]).unfold(2, kernel_size[1],
    stride[1]).permute(0, 1, 2, 4, 5, 3).flatten(3)`
    TensorFlow: `tf.image.extract_patches(image, [1, *kernel_size, 1], [1, *np.broadcast_to(stride,
    2), 1], [1, *dilation, 1], "SAME")` if `padding == "same"`

    >>> nf.extract_image_patches(np.arange(6).reshape(1, 2, 3, 1), 2)[0]
    array([[[0, 1, 3, 4],
            [1, 2, 4, 5]]])
    """

def eye(rows: int, cols: int | None = None, k: int = 0, dtype: DTypeLike | None = None, order: Literal['C', 'F'] = 'C', out: Array | None = None, backend: Backend = None, *, batch_shape: int | Sequence[int] | Array = ()) -> Array:
    r"""z[..., i, j] = 1 where j = i + k, and 0 elsewhere, for each index of `batch_shape`

    By default it is square, and float64; in `execute`, float32.

    NumPy: `np.eye(rows, cols, k, dtype, order)`
    PyTorch: `torch.eye(rows, rows if cols is None else cols)`
    TensorFlow: `tf.eye(rows, cols, list(batch_shape))`

    >>> nf.eye(2, 3)
    array([[1., 0., 0.],
           [0., 1., 0.]])
    """

def fake_quant_with_min_max_vars(x: ArrayLike, min: float, max: float, num_bits: int = 8, narrow_range: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the nearest to x of 2^num_bits evenly spaced values from about min to about max.

    The values are shifted so that 0 is one of them. `narrow_range` has one value fewer. Halves go
    up, and NaN stays NaN. min < max, and the step between the values must fit in a float.

    NumPy: none
    PyTorch: none. `torch.fake_quantize_per_tensor_affine` takes a step and a zero point.
    TensorFlow: `tf.quantization.fake_quant_with_min_max_vars(tf.cast(x, "float32"), min, max,
        num_bits, narrow_range)` if `num_bits < 16`

    >>> nf.fake_quant_with_min_max_vars([-5.0, 0.4, 0.6, 5.0], -1, 2, num_bits=2)
    array([-1.,  0.,  1.,  2.])
    """

def fake_quant_with_min_max_vars_per_channel(x: ArrayLike, min: ArrayLike, max: ArrayLike, num_bits: int = 8, narrow_range: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""As `fake_quant_with_min_max_vars`, with a min and a max for each index of the last axis.

    NumPy: none
    PyTorch: none. `torch.fake_quantize_per_channel_affine` takes steps and zero points.
    TensorFlow: `tf.quantization.fake_quant_with_min_max_vars_per_channel(*[tf.cast(t, "float32")
        for t in (x, min, max)], num_bits, narrow_range)` if `num_bits < 16 and x.size`

    >>> nf.fake_quant_with_min_max_vars_per_channel([[1.2, 1.2]], [0, 0], [3, 6], num_bits=2)
    array([[1., 2.]])
    """

def fill(shape: int | Sequence[int] | Array, value: ArrayLike, dtype: DTypeLike | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = `value` everywhere in an array of `shape`, in its own dtype unless `dtype` is given

    In `execute`, a t_arg gives float32 and an i_arg int32.

    NumPy: `np.full(shape, value, dtype)`
    PyTorch: `torch.full(shape, value.item())` if `np.ndim(value) == 0`

    >>> nf.fill((2, 3), 7)
    array([[7, 7, 7],
           [7, 7, 7]])
    """

def fill_as(x: ArrayLike, value: float, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = `value`, in the shape and dtype of x

    Given the value as an input, libnd4j copies x. Here it is the value however it is given.

    NumPy: `np.full_like(x, value)`
    PyTorch: `torch.full_like(x, value)`

    >>> nf.fill_as([1.5, np.nan], 7)
    array([7., 7.])
    """

def flatten(x: Sequence[ArrayLike], order: Literal['C', 'F'] = 'C', out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the elements of x[0], x[1], ... in one vector. The arrays may have any shapes.

    Each is read by rows ("C") or by columns ("F"), however it lies in memory.

    NumPy: `np.concatenate([array.ravel(order) for array in x])`
    PyTorch: `torch.cat([array.ravel() for array in x])`

    >>> nf.flatten([[[1, 2], [3, 4]], [5]], "F")
    array([1, 3, 2, 4, 5])
    """

def flatten_2d(x: ArrayLike, axis: int = 1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x as a matrix: the axes before `axis` make its rows, and the rest its columns

    NumPy: `x.reshape(np.prod(x.shape[:axis], dtype=int), -1)`. It gives a view where it can.
    PyTorch: `x.reshape(x.shape[:axis].numel(), -1)`. It gives a view where it can.

    >>> nf.flatten_2d(np.zeros((8, 28, 28))).shape
    (8, 784)
    """

def floor(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the largest whole number that is at most x.

    NumPy: `np.floor(x)`
    PyTorch: `torch.floor(x)`

    >>> nf.floor([-1.5, 0.5, 2.0])
    array([-2.,  0.,  2.])
    """

def floordiv(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = floor(x / y)

    1.0 over 0.1 is 9, since the float 0.1 is a little more than a tenth. libnd4j floors the rounded
    quotient of floats, and truncates that of integers.

    NumPy: `np.floor_divide(x, y)`
    PyTorch: `torch.div(x, y, rounding_mode="floor")`

    >>> nf.floordiv([7, -7], 2)
    array([ 3, -4])
    """

def floordiv_bp(x: ArrayLike, y: ArrayLike, grad: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of floor(x / y): grad_x = 0, grad_y = 0

    >>> nf.floordiv_bp([7.0, -7.0], 2.0, [1.0, 10.0])
    (array([0., 0.]), array(0.))
    """

def floormod(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = x - floor(x / y) * y, the remainder with the sign of y.

    NumPy: `np.mod(x, y)`
    PyTorch: `torch.remainder(x, y)`

    >>> nf.floormod([7, -7, 7], [3, 3, -3])
    array([ 1,  2, -2])
    """

def floormod_bp(x: ArrayLike, y: ArrayLike, grad: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of floormod(x, y): grad_x = grad, grad_y = -grad * floor(x / y)

    libnd4j's grad_y is grad * floormod(x, y), which is not the derivative.

    >>> nf.floormod_bp([7.0, -7.0], 2.0, [1.0, 10.0])
    (array([ 1., 10.]), array(37.))
    """

def fmod(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = x - trunc(x / y) * y, the remainder with the sign of x. It is always exact.

    NumPy: `np.fmod(x, y)`
    PyTorch: `torch.fmod(x, y)`

    >>> nf.fmod([7.0, -7.0, 2.0**1000], 3)
    array([ 1., -1.,  1.])
    """

def fused_batch_norm(x: ArrayLike, scale: ArrayLike, offset: ArrayLike, mean: ArrayLike | None = None, variance: ArrayLike | None = None, axis: int = -1, epsilon: float = 0.001, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""z = (x - mean) * scale / sqrt(variance + epsilon) + offset, for the channels along `axis`

    Without a mean and a variance, as in training, it uses and returns those of the batch. z uses
    the divisor n, and batch_variance has n - 1, or 1 for one element. With them, it is `batchnorm`,
    and the other two results are 0.

    `execute` takes only four axes, and raises epsilon to at least 1.001e-5.

    NumPy: `((x - (m := np.mean(x, a := tuple(range(x.ndim - 1)))))
        * (scale / np.sqrt((v := np.var(x, a)) + epsilon)) + offset,
        m, v * (x.size / (x.size - m.size)))` if `x.size > x.shape[-1]`
    PyTorch: `(F.batch_norm(x.flatten(0, -2), m := 0 * scale, v := 0 * scale, scale, offset, True,
        1.0, epsilon).view(x.shape), m, v)` if `x.size > x.shape[-1]`

    >>> z, mean, variance = nf.fused_batch_norm([[1.0], [5.0]], [3.0], [10.0], epsilon=0)
    >>> z.ravel(), mean, variance
    (array([ 7., 13.]), array([3.]), array([8.]))
    """

def gather(x: ArrayLike, indices: ArrayLike, axis: int = 0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[i, k, j] = x[i, indices[k], j], where i spans the axes before `axis` and j those after it

    A negative index counts from the end. Indices are always checked, whereas libnd4j may leave one
    out of range undefined.

    NumPy: `x.take(indices, axis)`. Its default is the flattened array.
    PyTorch: `torch.index_select(x, axis, indices.long())`
        if `indices.ndim == 1 and (indices >= 0).all()`. `torch.gather` is another op.

    >>> nf.gather([[1, 2, 3], [4, 5, 6]], [2, 0], axis=1)
    array([[3, 1],
           [6, 4]])
    """

def gather_nd(x: ArrayLike, indices: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[k] = x[indices[k, 0], indices[k, 1], ...]: the last axis of `indices` holds coordinates

    With fewer coordinates than x has axes, each set of them picks a whole slice.

    NumPy: `x[*np.moveaxis(indices, -1, 0)]`
    PyTorch: `x[indices.long().unbind(-1)]`

    >>> nf.gather_nd([[1, 2], [3, 4]], [[1, 0], [0, -1]])
    array([3, 2])
    """

def gelu(x: ArrayLike, approximate: Literal['none', 'tanh', 'sigmoid'] = 'none', out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x * (1 + erf(x / sqrt(2))) / 2, and 0 at minus infinity.

    `approximate="tanh"` is `precise_gelu`, and `approximate="sigmoid"` is x * sigmoid(1.702 * x).
    libnd4j's op, and so `execute`, is the sigmoid form.

    NumPy: `x * scipy.special.ndtr(x)`
    PyTorch: `F.gelu(x, approximate=approximate)` if `approximate != "sigmoid"`

    >>> nf.gelu([-1.0, 0.0, 2.0])
    array([-0.15865525,  0.        ,  1.95449974])
    >>> nf.gelu([-1.0, 0.0, 2.0], approximate="sigmoid")
    array([-0.15420423,  0.        ,  1.93565862])
    """

def greater(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = (x > y)

    NumPy: `np.greater(x, y)`
    PyTorch: `torch.gt(x, y)`

    >>> nf.greater([1, 2, 3], 2)
    array([False, False,  True])
    """

def greater_equal(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = (x >= y)

    NumPy: `np.greater_equal(x, y)`
    PyTorch: `torch.ge(x, y)`

    >>> nf.greater_equal([1.0, 2.0, np.nan], 2)
    array([False,  True, False])
    """

def gru(x: ArrayLike, input_weights: ArrayLike, recurrent_weights: ArrayLike, bias: ArrayLike | None = None, out: Array | None = None, backend: Backend = None, *, h0: ArrayLike | None = None, recurrent_bias: ArrayLike | None = None, reset_before: bool = False) -> Array:
    r"""A GRU of N units over T steps of B sequences: h at every step.

    At each step, with the gates in PyTorch's order:

        xr, xu, xc = x[t] @ input_weights + bias
        hr, hu, hc = h @ recurrent_weights + recurrent_bias
        r = sigmoid(xr + hr), u = sigmoid(xu + hu), c = tanh(xc + r hc)
        h = u h + (1 - u) c

    x is [T, B, I], input_weights [I, 3N], recurrent_weights [N, 3N], both biases [3N], h0 [B, N]
    and h [T, B, N]. What is absent is 0. With `reset_before`, r multiplies h on its way into hc,
    and not hc itself, as in `gru_cell`.

    NumPy: none
    PyTorch: `torch.gru(x, h0[None], [input_weights.T, recurrent_weights.T, bias, recurrent_bias],
        True, 1, 0, False, False, False)[0]`
        if `all(a is not None and a.size for a in (h0, bias, recurrent_bias))`

    >>> nf.gru(np.ones((2, 1, 1)), np.ones((1, 3)), np.ones((1, 3))).ravel().round(4)
    array([0.2048, 0.3468])
    """

def gru_bp(x: ArrayLike, input_weights: ArrayLike, recurrent_weights: ArrayLike, bias: ArrayLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None, *, grad: ArrayLike, h0: ArrayLike | None = None, recurrent_bias: ArrayLike | None = None, reset_before: bool = False) -> tuple[Array, ...]:
    r"""The gradients of x, both weights, and those of bias, h0 and recurrent_bias that are given.

    libnd4j's gradient of r is for a GRU that resets before the product, which its gru does not.
    These are the derivatives of `gru`.

    >>> x, w = np.ones((2, 1, 1)), np.ones((1, 3))
    >>> grad_x, grad_wx, grad_wr = nf.gru_bp(x, w, w, grad=[[[0.0]], [[1.0]]])
    >>> grad_x.ravel().round(4)
    array([-0.0265, -0.031 ])
    """

def gru_cell(x: ArrayLike, h0: ArrayLike, gate_weights: ArrayLike, candidate_weights: ArrayLike, gate_bias: ArrayLike | None = None, candidate_bias: ArrayLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""One step of a GRU that resets before the product: (r, u, c, h), each [B, N].

        r, u = sigmoid([x, h0] @ gate_weights + gate_bias)
        c = tanh([x, r h0] @ candidate_weights + candidate_bias)
        h = u h0 + (1 - u) c

    x is [B, I], gate_weights [I + N, 2N], candidate_weights [I + N, N], gate_bias [2N] and
    candidate_bias [N].

    NumPy: none
    PyTorch: none. Its GRU resets after the product.
    TensorFlow: `tf.raw_ops.GRUBlockCell(x=tf.cast(x, "float32"), h_prev=tf.cast(h0, "float32"),
        w_ru=tf.cast(gate_weights, "float32"), w_c=tf.cast(candidate_weights, "float32"),
        b_ru=tf.cast(gate_bias, "float32"), b_c=tf.cast(candidate_bias, "float32"))`
        if `gate_bias is not None and candidate_bias is not None and x.size and h0.size`

    >>> r, u, c, h = nf.gru_cell([[1.0]], [[0.0]], np.ones((2, 2)), np.ones((2, 1)))
    >>> u.round(4), c.round(4), h.round(4)
    (array([[0.7311]]), array([[0.7616]]), array([[0.2048]]))
    """

def gru_cell_bp(x: ArrayLike, h0: ArrayLike, gate_weights: ArrayLike, candidate_weights: ArrayLike, gate_bias: ArrayLike | None = None, candidate_bias: ArrayLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None, *, grad_r: ArrayLike | None = None, grad_u: ArrayLike | None = None, grad_c: ArrayLike | None = None, grad_h: ArrayLike | None = None) -> tuple[Array, ...]:
    r"""The gradients of x, h0, both weights and any biases, from those of any of r, u, c and h.

    libnd4j does not carry grad_h back through u and c, nor grad_c through r, so its result is not
    the derivative. This one is.

    >>> w_gates, w_c = np.ones((2, 2)), np.ones((2, 1))
    >>> grad_x, grad_h0, *_ = nf.gru_cell_bp([[1.0]], [[0.0]], w_gates, w_c, grad_h=[[1.0]])
    >>> grad_x.round(4), grad_h0.round(4)
    (array([[-0.0368]]), array([[0.6639]]))
    """

def gt_scalar(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""flag = (x > y), for arrays of one element.

    NumPy: `np.greater(x, y).reshape(())`
    PyTorch: `torch.gt(x, y).reshape(())`

    >>> nf.gt_scalar([2.0], 2)
    array(False)
    """

def gte_scalar(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""flag = (x >= y), for arrays of one element.

    NumPy: `np.greater_equal(x, y).reshape(())`
    PyTorch: `torch.ge(x, y).reshape(())`

    >>> nf.gte_scalar([2.0], 2)
    array(True)
    """

def hamming_distance(x: ArrayLike, y: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the share of places where x and y differ over `axis`. NaN differs from everything.

    NumPy: `np.mean(x != y, axis, keepdims=keepdims)`
    PyTorch: `(x != y).to(x.dtype).mean(axis, keepdims)` if `axis != ()`

    >>> nf.hamming_distance([1, 2, 3, 4], [1, 0, 3, 4])
    array(0.25)
    """

def hardsigmoid(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x / 5 + 0.5, clipped to [0, 1]

    NumPy: `np.clip(0.2 * x + 0.5, 0, 1)`
    PyTorch: `F.hardtanh(0.2 * x + 0.5, 0, 1)`. The slope of `F.hardsigmoid` is 1/6.

    >>> nf.hardsigmoid([-3.0, 1.0, 3.0])
    array([0. , 0.7, 1. ])
    """

def hardsigmoid_bp(x: ArrayLike, grad: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of hardsigmoid at its input x: grad_x = grad / 5 where |x| <= 2.5, and 0 elsewhere

    PyTorch: autograd. Its slope at either corner is 0.

    >>> nf.hardsigmoid_bp([-3.0, 1.0, 2.5], [5.0, 5.0, 5.0])
    array([0., 1., 1.])
    """

def hardtanh(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, clipped to [-1, 1]

    NumPy: `np.clip(x, -1, 1)`
    PyTorch: `F.hardtanh(x)`

    >>> nf.hardtanh([-3.0, 0.5, 3.0])
    array([-1. ,  0.5,  1. ])
    """

def hardtanh_bp(x: ArrayLike, grad: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of hardtanh at its input x: grad_x = grad where |x| <= 1, and 0 elsewhere

    PyTorch: autograd. Its slope at either corner is 0.

    >>> nf.hardtanh_bp([-3.0, 0.5, 1.0], [5.0, 6.0, 7.0])
    array([0., 6., 7.])
    """

def hashcode(x: ArrayLike, out: Array | None = None, backend: Backend = None, *, sampled: bool = False) -> Array:
    r"""From z = 1, z = 31 * z + v for each element v in C order, wrapping in int64.

    A float counts by its bits, so 0.0 and -0.0 differ; but all NaNs are one. Shape and layout play
    no part.

    `sampled` gives libnd4j's hash, as `execute` does. It is the same up to 32 elements, and past
    that misses most of them: up to 1024 it reads the first 32, and beyond, 32 blocks of 32.

    NumPy: none
    PyTorch: none

    >>> nf.hashcode([1, 2, 3])
    array(30817)
    """

def hinge_loss(logits: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None, reduction: Literal['none', 'sum', 'mean', 'mean_nonzero'] = 'mean', out: Array | None = None, backend: Backend = None) -> Array:
    r"""E = max(0, 1 - (2 * labels - 1) * logits), weighted and reduced. Labels are 0 or 1, not -1.

    `weights` broadcast to E. The reduction "none" gives E * weights and "sum" its sum, which "mean"
    divides by the sum of the weights and "mean_nonzero" by the number that are not 0. A divisor
    of 0 gives 0.

    NumPy: `np.maximum(0, 1 - (2 * labels - 1) * logits).mean()` if `logits.size`
    PyTorch: `torch.relu(1 - (2 * labels - 1) * logits).mean()` if `logits.size`.
        `F.hinge_embedding_loss` is another loss.

    >>> nf.hinge_loss([2.0, 0.5, 0.5], [1, 1, 0], reduction="none")
    array([0. , 0.5, 1.5])
    >>> nf.hinge_loss([2.0, 0.5, 0.5], [1, 1, 0], weights=[0, 3, 1])
    array(0.75)
    """

def hinge_loss_grad(logits: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None, reduction: Literal['none', 'sum', 'mean', 'mean_nonzero'] = 'mean', out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of the summed `hinge_loss` by the logits, the labels and, if given, the weights.

    Where E is 0, so are its derivatives. Elsewhere they are 1 - 2 * labels and -2 * logits.

    >>> nf.hinge_loss_grad([2.0, 0.5], [1, 0])
    (array([0. , 0.5]), array([ 0. , -0.5]))
    """

def histogram(x: ArrayLike, num_bins: int = 10, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[k] = the number of elements in bin k of `num_bins` equal bins from min(x) to max(x)

    A bin holds its lower edge, and the last bin holds the maximum, so all of a constant x. Edges
    are exact, and integers are taken as float64. NaN and infinity are errors.

    NumPy: `np.histogram(x.astype(float), num_bins)[0]` if `x.size and x.min() < x.max()`. It rounds
        the edges.
    PyTorch: none. `torch.histc` finds the bin in the dtype of x, so it rounds near the edges.

    >>> nf.histogram([0.0, 0.9, 1.0, 2.5, 3.0], 3)
    array([2, 1, 2])
    """

def histogram_fixed_width(x: ArrayLike, value_range: ArrayLike, num_bins: int = 100, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[k] = the number of elements in bin k of `num_bins` equal bins over `value_range`

    A bin holds its lower edge, and values outside the range count in the bins at its ends. Edges
    are exact, and integers are taken as float64. NaN is an error.

    NumPy: `np.histogram(x.astype(float).clip(*value_range), num_bins, value_range.tolist())[0]`. It
        rounds the edges.
    PyTorch: none. `torch.histc` leaves out the values outside the range.

    >>> nf.histogram_fixed_width([-1.0, 0.0, 1.5, 2.0, 5.0, 15.0], (0, 5), 5)
    array([2, 1, 1, 0, 2])
    """

def hsv_to_rgb(image: ArrayLike, channel_axis: int = -1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""The inverse of `rgb_to_hsv`. A hue outside 0 to 1 goes on round the colour wheel.

    NumPy: none
    PyTorch: none
    TensorFlow: `tf.image.hsv_to_rgb(tf.concat([image[..., :1] % 1, image[..., 1:]], -1))`

    >>> nf.hsv_to_rgb([0.5, 0.75, 0.8])
    array([0.2, 0.8, 0.8])
    """

def huber_loss(predictions: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None, reduction: Literal['none', 'sum', 'mean', 'mean_nonzero'] = 'mean', delta: float = 1.0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""E = d^2 / 2 up to d = delta, then delta * (d - delta / 2), for d = |predictions - labels|

    E is weighted and reduced as in `hinge_loss`. A negative `delta` is an error.

    NumPy: `scipy.special.huber(delta, predictions - labels).mean()` if `labels.size`
    PyTorch: `F.huber_loss(predictions, labels, delta=delta)` if `labels.size`

    >>> nf.huber_loss([0.5, 10.0], [0, 0], reduction="none")
    array([0.125, 9.5  ])
    """

def huber_loss_grad(predictions: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None, reduction: Literal['none', 'sum', 'mean', 'mean_nonzero'] = 'mean', delta: float = 1.0, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of the summed `huber_loss` by the predictions, labels and any weights.

    The derivative of E by a prediction is its difference, clipped to -delta and delta.

    >>> nf.huber_loss_grad([0.5, 10.0], [0, 0], reduction="sum")
    (array([0.5, 1. ]), array([-0.5, -1. ]))
    """

def identity(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = a copy of x

    NumPy: `np.copy(x)`. `np.identity` is the identity matrix.
    PyTorch: `torch.clone(x)`

    >>> nf.identity([1, 2])
    array([1, 2])
    """

def identity_bp(x: ArrayLike, grad: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of a copy: grad_x = grad

    >>> nf.identity_bp([1.0, 2.0], [10.0, 20.0])
    array([10., 20.])
    """

def identity_n(x: Sequence[ArrayLike], out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""z[k] = a copy of x[k]

    NumPy: `[np.copy(array) for array in x]`
    PyTorch: `[torch.clone(array) for array in x]`

    >>> nf.identity_n([[1, 2], [0.5]])
    (array([1, 2]), array([0.5]))
    """

def igamma(a: ArrayLike, x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = P(a, x), the integral of t^(a - 1) * e^-t from 0 to x, over gamma(a).

    It is the chance that a gamma variable of shape a is below x, and NaN if either is negative.

    In float64 the worst error measured, for parameters of any size, is 10 ULP, and 32 are allowed.

    NumPy: `scipy.special.gammainc(a, x)`
    PyTorch: `torch.igamma(a, x)` if `(a < 20).all()`. Beyond that it has about nine digits.

    >>> nf.igamma([1.0, 2.0, 1e6], [1.0, 1.0, 1e6])
    array([0.63212056, 0.26424112, 0.50013298])
    """

def igammac(a: ArrayLike, x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = Q(a, x) = 1 - igamma(a, x), with all its digits where that rounds to 1.

    In float64 the worst error measured, for parameters of any size, is 25 ULP, and 64 are allowed.
    It is worst for a small a and x near 1.2.

    NumPy: `scipy.special.gammaincc(a, x)`
    PyTorch: `torch.igammac(a, x)` if `(a < 20).all()`. Beyond that it has about nine digits.

    >>> nf.igammac(1.0, [0.0, 1.0, 100.0])
    array([1.00000000e+00, 3.67879441e-01, 3.72007598e-44])
    """

def im2col(x: ArrayLike, kernel_size: int | Sequence[int] | Array, stride: int | Sequence[int] | Array = (1,), padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), pad_value: float = 0, out: Array | None = None, backend: Backend = None, *, pad_before: int | Sequence[int] | Array | None = None) -> Array:
    r"""cols[n, c, i, j, h, w] = the cell of x[n, c] under tap (i, j) of window (h, w), or pad_value

    x is NCHW, and the windows are those of conv2d. `pad_before` replaces the padding above and to
    the left, and keeps the number of windows. In `execute`'s same mode it is pH and pW, which
    libnd4j's im2col and col2im leave to the caller.

    NumPy: `np.lib.stride_tricks.sliding_window_view(x, kernel_size, (2, 3)).transpose(0, 1, 4, 5,
        2, 3)`
    PyTorch: `F.unfold(x, kernel_size, dilation, padding, stride).unflatten(1, (-1, *kernel_size))
        .unflatten(4, (len(range((kernel_size[0] - 1) * dilation[0], x.shape[2] + 2 * padding[0],
        stride[0])), -1))`. Its result has three axes.

    >>> nf.im2col([[[[1, 2, 3]]]], (1, 2), padding=(0, 1))[0, 0, 0, :, 0]
    array([[0, 1, 2, 3],
           [1, 2, 3, 0]])
    """

def im2col_bp(x: ArrayLike, grad: ArrayLike, kernel_size: int | Sequence[int] | Array, stride: int | Sequence[int] | Array = (1,), padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), pad_value: float = 0, out: Array | None = None, backend: Backend = None, *, pad_before: int | Sequence[int] | Array | None = None) -> Array:
    r"""Gradient of im2col: col2im of grad

    >>> nf.im2col_bp(np.zeros((1, 1, 1, 3)), np.ones((1, 1, 1, 2, 1, 2)), (1, 2))
    array([[[[1., 2., 1.]]]])
    """

def image_resize(image: ArrayLike, size: int | Sequence[int] | Array, method: Literal['bilinear', 'nearest', 'bicubic', 'area', 'gaussian', 'lanczos3', 'lanczos5', 'mitchellcubic'] = 'bilinear', out: Array | None = None, backend: Backend = None, *, antialias: bool = False, preserve_aspect_ratio: bool = False, coordinates: Literal['asymmetric', 'half_pixel', 'shifted', 'align_corners'] = 'half_pixel', nearest_mode: Literal['floor', 'half_down', 'half_up', 'ceil'] = 'half_up', exclude_outside: bool = True, cubic_coefficient: float = -0.5, quantize: bool = False, dtype: DTypeLike | None = None) -> Array:
    r"""Resize images of shape [..., height, width, channels] to `size`, a height and a width.

    Each new pixel is a mean of the old ones within the filter's radius, weighted by `method`.
    A uint8 image gives float32, unclipped, and "nearest" keeps any dtype. An integer `dtype` rounds
    to the nearest level and clips. For channels first, resize `x[..., None]`.

    `antialias` widens the filter when shrinking, as Pillow does. "area" always does so.
    `preserve_aspect_ratio` takes the largest size of the same proportions that fits in `size`.

    With s = old size / new size, `coordinates` puts new pixel i at (i + 1/2) s - 1/2 for
    "half_pixel", i s for "asymmetric" and (i + 1/2) s for "shifted". "align_corners" makes the
    first and last pixels meet. "nearest" rounds that place by `nearest_mode`.

    Where a filter overhangs the edge, `exclude_outside` shares the weight among the pixels inside;
    otherwise the edge pixel repeats. `cubic_coefficient` is Keys's a, from -3 to 0, which PyTorch
    and OpenCV set to -0.75. `quantize` rounds places to 1/1024 of a pixel, as TensorFlow's bicubic
    does.

    NumPy: `scipy.ndimage.zoom(image, (1, size[0] / image.shape[1], size[1] / image.shape[2], 1),
    order=1, mode="nearest", grid_mode=True)` if `image.ndim == 4 and image.size`
    PyTorch: `F.interpolate(image.permute(0, 3, 1, 2), size, mode=method, antialias=True).permute(0,
    2, 3, 1)` if `antialias and method in ("bilinear", "bicubic") and min(size) > 1`
    TensorFlow: `tf.image.resize(image, size, method, antialias=antialias)` if `(antialias or method
    != "bicubic") and max(size + image.shape) < 12`

    >>> nf.image_resize(np.uint8([[0, 40, 80, 120]])[..., None], (1, 2))[..., 0]
    array([[ 20., 100.]], dtype=float32)
    """

def in_top_k(predictions: ArrayLike, targets: ArrayLike, k: int, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[i] = whether fewer than k scores of row i beat predictions[i, targets[i]]

    Equal scores share their rank, as in TensorFlow, where libnd4j counts them as one score. A NaN
    beats the target, and a target whose own score is NaN is never in the top k.

    NumPy: `(predictions > np.take_along_axis(predictions, targets[:, None], 1)).sum(1) < k`. A NaN
        beats nothing there.
    PyTorch: none. `torch.topk` keeps exactly k, so it drops some of the scores that tie.

    >>> nf.in_top_k([[0.1, 0.7, 0.2], [0.5, 0.3, 0.2]], [2, 2], k=2)
    array([ True, False])
    """

def invert_permutation(permutation: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z[permutation[k]] = k

    Elements count in C order. Anything but a permutation of 0 to n - 1 is an error. z has its shape
    and, by default, its dtype.

    NumPy: `np.argsort(permutation)`
    PyTorch: `torch.argsort(permutation)`

    >>> nf.invert_permutation([2, 0, 1])
    array([1, 2, 0])
    """

def is_non_decreasing(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = whether x[i] <= x[i + 1] all along the flattened array. A NaN is never in order.

    NumPy: `np.all(x.ravel()[:-1] <= x.ravel()[1:])`
    PyTorch: `torch.all(x.ravel()[:-1] <= x.ravel()[1:])`

    >>> nf.is_non_decreasing([[1, 2], [4, 4]])
    array(True)
    """

def is_numeric_tensor(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = whether x holds integers or floats, and not bools

    NumPy: `np.issubdtype(x.dtype, np.number)`. It does not count bfloat16.
    PyTorch: none

    >>> nf.is_numeric_tensor([True, False])
    array(False)
    """

def is_strictly_increasing(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = whether x[i] < x[i + 1] all along the flattened array. A NaN is never in order.

    NumPy: `np.all(x.ravel()[:-1] < x.ravel()[1:])`
    PyTorch: `torch.all(x.ravel()[:-1] < x.ravel()[1:])`

    >>> nf.is_strictly_increasing([[1, 2], [4, 4]])
    array(False)
    """

def isfinite(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = whether x is neither infinite nor NaN.

    NumPy: `np.isfinite(x)`
    PyTorch: `torch.isfinite(x)`

    >>> nf.isfinite([1.0, -np.inf, np.nan])
    array([ True, False, False])
    """

def isinf(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = whether x is an infinity, of either sign.

    NumPy: `np.isinf(x)`
    PyTorch: `torch.isinf(x)`

    >>> nf.isinf([1.0, -np.inf, np.nan])
    array([False,  True, False])
    """

def ismax(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = True at the first maximum, or the first NaN, over `axis`; False elsewhere

    With `dtype`, the marks are 1 and 0. `execute` gives them the dtype of x, or of `out`.

    NumPy: `np.indices(x.shape, sparse=True)[axis] == np.argmax(x, axis, keepdims=True)` if
        `type(axis) is int`
    PyTorch: `torch.zeros_like(x, dtype=bool).scatter(axis, x.argmax(axis, True), True)` if
        `type(axis) is int`

    >>> nf.ismax([[0, 7, 7], [4, 2, 3]], axis=1)
    array([[False,  True, False],
           [ True, False, False]])
    """

def isnan(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = whether x is NaN.

    NumPy: `np.isnan(x)`
    PyTorch: `torch.isnan(x)`

    >>> nf.isnan([1.0, -np.inf, np.nan])
    array([False, False,  True])
    """

def jaccard_distance(x: ArrayLike, y: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = 1 - sum(min(x, y)) / sum(max(x, y)) over `axis`. Two lanes of zeros give NaN.

    For bools, this is the share of the union that is not in the intersection.

    NumPy: `1 - np.minimum(x, y).sum(axis) / np.maximum(x, y).sum(axis)`
    PyTorch: `1 - torch.minimum(x, y).sum(axis) / torch.maximum(x, y).sum(axis)` if `axis != ()`

    >>> nf.jaccard_distance([1, 1, 1, 0], [0, 1, 0, 1])
    array(0.75)
    """

def knn_mindistance(point: ArrayLike, low: ArrayLike, high: ArrayLike, axis: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = sqrt(sum(max(low - point, point - high, 0)^2)) over `axis`

    This is the Euclidean distance to the box with corners `low` and `high`, and 0 inside it. The
    three arrays broadcast. libnd4j counts only the coordinates below `low`, and as (point - 1)^2.

    NumPy: `np.linalg.vector_norm(np.maximum(low - point, point - high).clip(0), axis=axis)`
    PyTorch: `torch.linalg.vector_norm(torch.maximum(low - point, point - high).relu(), 2, axis)` if
        `axis != ()`

    >>> nf.knn_mindistance([-3.0, 0.5, 5.0], 0.0, 1.0)
    array(5.)
    """

def l2_loss(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""loss = sum(x^2) / 2, whose gradient is x itself

    NumPy: `np.vdot(x, x) / 2`
    PyTorch: `x.square().sum() / 2`

    >>> nf.l2_loss([3.0, 4.0])
    array(12.5)
    """

def layer_norm(x: ArrayLike, gain: ArrayLike | None = None, bias: ArrayLike | None = None, axis: int | Sequence[int] | Array | None = (-1,), epsilon: float = 1e-05, out: Array | None = None, backend: Backend = None, *, channel_axis: int | None = None) -> Array:
    r"""z = standardize(x, axis, epsilon) * gain + bias

    gain and bias are broadcast to the shape of x. With a `channel_axis`, they are vectors along it.
    In `execute` that is axis 1, or the last if nchw is false, and epsilon is 0.

    NumPy: `(x - np.mean(x, axis, keepdims=True))
        / np.sqrt(np.var(x, axis, keepdims=True) + epsilon) * gain + bias`
        if `epsilon > 0 and gain is not None and bias is not None`
    PyTorch: `F.layer_norm(x, x.shape[-1:], gain, bias, epsilon)`
        if `epsilon > 1e-6 and np.shape(gain) == np.shape(bias) == x.shape[-1:]`

    >>> nf.layer_norm([1.0, 5.0], gain=[2.0, 3.0], bias=[10.0, 10.0], epsilon=0)
    array([ 8., 13.])
    """

def layer_norm_bp(x: ArrayLike, grad: ArrayLike, gain: ArrayLike | None = None, bias: ArrayLike | None = None, axis: int | Sequence[int] | Array | None = (-1,), epsilon: float = 1e-05, out: Sequence[Array] | None = None, backend: Backend = None, *, channel_axis: int | None = None) -> tuple[Array, ...]:
    r"""Gradients of layer_norm: grad_x = standardize_bp(x, grad * gain),
    grad_gain = sum(grad * standardize(x)) and grad_bias = sum(grad)

    Each sum is over the elements that share the gain or the bias. One that is not given has no
    gradient among the results.

    >>> nf.layer_norm_bp([1.0, 5.0], [3.0, 4.0], gain=[1.0, 1.0], bias=[0.0, 0.0], epsilon=0)
    (array([0., 0.]), array([-3.,  4.]), array([3., 4.]))
    """

def less(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = (x < y)

    NumPy: `np.less(x, y)`
    PyTorch: `torch.lt(x, y)`

    >>> nf.less([1, 2, 3], 2)
    array([ True, False, False])
    """

def less_equal(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = (x <= y)

    NumPy: `np.less_equal(x, y)`
    PyTorch: `torch.le(x, y)`

    >>> nf.less_equal([2.0, 3.0, np.nan], 2)
    array([ True, False, False])
    """

def lgamma(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = log |gamma(x)|, which is log((x - 1)!) for a whole x, and infinite at 0, -1, -2...

    In float64, for x < -2, where it has roots, the error is in ULP of max(|z|, 1): the worst
    measured is 2.1. Everywhere else it is within 3.5 ULP of z.

    NumPy: `scipy.special.gammaln(x)`
    PyTorch: `torch.lgamma(x)`

    >>> nf.lgamma([0.5, 1.0, 4.0, -2.0])
    array([0.57236494, 0.        , 1.79175947,        inf])
    """

def lin_space(start: float, stop: float, num: int = 50, dtype: DTypeLike | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[i] = start + i * (stop - start) / (num - 1), which ends exactly at `stop`

    It is computed in float64, which is also the default `dtype`. Integers are truncated.

    NumPy: `np.linspace(start, stop, num, dtype=dtype)`. Integers are rounded down.
    PyTorch: `torch.linspace(start, stop, num)`

    >>> nf.lin_space(2, 3, 5)
    array([2.  , 2.25, 2.5 , 2.75, 3.  ])
    """

def listdiff(x: ArrayLike, y: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""The elements of the vector x that are not in y, in order, and their positions in x

    Repeats are kept, and so is NaN. Values of different dtypes are compared exactly.

    NumPy: `x[~np.isin(x, y)], np.flatnonzero(~np.isin(x, y))`. `np.setdiff1d` sorts, and drops
        repeats.
    PyTorch: `x[~torch.isin(x, y)], torch.where(~torch.isin(x, y))[0]`

    >>> nf.listdiff([5, 1, 5, 3, 2], [2, 1])
    (array([5, 5, 3]), array([0, 2, 3]))
    """

def log(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the natural logarithm of x, or NaN where x is negative.

    NumPy: `np.log(x)`
    PyTorch: `torch.log(x)`

    >>> nf.log([1.0, 0.0, -1.0])
    array([  0., -inf,  nan])
    """

def log1p(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = log(1 + x), or NaN where x < -1.

    NumPy: `np.log1p(x)`
    PyTorch: `torch.log1p(x)`

    >>> nf.log1p([1e-20, -1.0, -2.0])
    array([1.e-20,   -inf,    nan])
    """

def log_loss(predictions: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None, reduction: Literal['none', 'sum', 'mean', 'mean_nonzero'] = 'mean', epsilon: float = 1e-07, out: Array | None = None, backend: Backend = None) -> Array:
    r"""E = -labels * log(p + epsilon) - (1 - labels) * log(1 - p + epsilon), for predictions p

    E is weighted and reduced as in `hinge_loss`. 0 * log(0) is 0, where libnd4j gives NaN. Given
    logits, `sigm_cross_entropy_loss` is more accurate.

    NumPy: `-np.mean(labels * np.log(predictions + epsilon)
        + (1 - labels) * np.log(1 - predictions + epsilon))` if `labels.size`
    PyTorch: `-(labels * (predictions + epsilon).log()
        + (1 - labels) * (1 - predictions + epsilon).log()).mean()` if `labels.size`.
        `F.binary_cross_entropy` has no epsilon, and stops each logarithm at -100.

    >>> nf.log_loss([0.5, 0.0], [1, 1], reduction="none")
    array([ 0.69314698, 16.11809565])
    """

def log_loss_grad(predictions: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None, reduction: Literal['none', 'sum', 'mean', 'mean_nonzero'] = 'mean', epsilon: float = 1e-07, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of the summed `log_loss` by the predictions, labels and any weights.

    With a = p + epsilon and b = 1 - p + epsilon, the derivatives of E are
    (1 - labels) / b - labels / a and log(b) - log(a).

    >>> nf.log_loss_grad([0.5], [1], epsilon=0)
    (array([-2.]), array([0.]))
    """

def log_matrix_determinant(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = log(abs(det(x))), also where the determinant itself is out of range

    NumPy: `np.linalg.slogdet(x).logabsdet`
    PyTorch: `torch.linalg.slogdet(x).logabsdet`

    >>> nf.log_matrix_determinant([[[0, 1], [2, 0]], [[1, 2], [2, 4]]])
    array([0.69314718,       -inf])
    """

def log_poisson_loss(log_predictions: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None, reduction: Literal['none', 'sum', 'mean', 'mean_nonzero'] = 'mean', full: bool = False, out: Array | None = None, backend: Backend = None, *, stirling_above: float = 1.0) -> Array:
    r"""E = e^log_predictions - labels * log_predictions, weighted and reduced as in `hinge_loss`

    This is the negative log likelihood of the counts in `labels`, less their log(labels!). `full`
    adds Stirling's estimate of that, l * log(l) - l + log(2 * pi * l) / 2, for each label l over
    `stirling_above`. In `execute` that is 0. libnd4j adds it to a count of 0 too, and gets NaN.
    It also gets NaN for a count of 0 at a rate of 0, whose loss is 0.

    NumPy: `np.mean(np.exp(log_predictions) - labels * log_predictions)` if `labels.size`
    PyTorch: `F.poisson_nll_loss(log_predictions, labels, full=full)` if `labels.size`

    >>> nf.log_poisson_loss([0.0, 0.0], [0, 3], reduction="none", full=True)
    array([1.        , 2.76408154])
    """

def log_poisson_loss_grad(log_predictions: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None, reduction: Literal['none', 'sum', 'mean', 'mean_nonzero'] = 'mean', full: bool = False, out: Sequence[Array] | None = None, backend: Backend = None, *, stirling_above: float = 1.0) -> tuple[Array, ...]:
    r"""Gradients of the summed `log_poisson_loss` by the log predictions, labels and any weights.

    The derivatives of E are e^log_predictions - labels and -log_predictions. Stirling's estimate
    adds log(l) + 1 / (2 * l) to the second.

    PyTorch: autograd if `not full or (labels > 0).all()`. With `full`, it gives NaN for a 0 label.

    >>> nf.log_poisson_loss_grad([0.0, 0.0], [0, 3])[0]
    array([ 0.5, -1. ])
    """

def log_sigmoid(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = log(sigmoid(x)) = -softplus(-x)

    NumPy: `scipy.special.log_expit(x)`
    PyTorch: `F.logsigmoid(x)`

    >>> nf.log_sigmoid([-1000.0, 50.0])
    array([-1.00000000e+03, -1.92874985e-22])
    """

def log_softmax(x: ArrayLike, axis: int = -1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x - log(sum(e^x)) along `axis`

    It keeps its digits where a probability underflows, and where one rounds to 1.
    A lane that holds NaN or inf, or only -inf, is NaN throughout.

    NumPy: `scipy.special.log_softmax(x, axis)`. Its default is every axis.
    PyTorch: `torch.log_softmax(x, axis)`

    >>> nf.log_softmax([50.0, 0.0, -np.inf])
    array([-1.92874985e-22, -5.00000000e+01,            -inf])
    """

def log_softmax_bp(x: ArrayLike, grad: ArrayLike, axis: int = -1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of log_softmax at its input x: grad_x = grad - softmax(x) * sum(grad) along `axis`

    sum(grad * log_softmax(x)) is minus a cross entropy, with grad for its labels.

    >>> nf.log_softmax_bp([3.0, 3.0], [1.0, 0.0])
    array([ 0.5, -0.5])
    """

def logdet(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = log(det(x)), for a symmetric positive definite x

    The triangles must agree in half their digits, and the lower one is used. For any other matrix,
    see `log_matrix_determinant`.

    NumPy: `np.linalg.slogdet(x).logabsdet`
    PyTorch: `torch.logdet(x)`

    >>> nf.logdet([[4, 2], [2, 10]])
    array(3.58351894)
    """

def lrelu(x: ArrayLike, alpha: float = 0.01, out: Array | None = None, backend: Backend = None) -> Array:
    r"""The leaky relu: z = alpha * x where x < 0, and x elsewhere

    NumPy: `np.where(x < 0, alpha * x, x)`
    PyTorch: `F.leaky_relu(x, alpha)`

    >>> nf.lrelu([-2.0, 3.0], 0.25)
    array([-0.5,  3. ])
    """

def lrelu_bp(x: ArrayLike, grad: ArrayLike, alpha: float = 0.01, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of lrelu at its input x: grad_x = alpha * grad where x < 0, and grad elsewhere

    PyTorch: autograd. Its slope at 0 is alpha.

    >>> nf.lrelu_bp([-2.0, 0.0, 3.0], [8.0, 8.0, 8.0], 0.25)
    array([2., 8., 8.])
    """

def lrn(x: ArrayLike, depth_radius: int = 5, bias: float = 1.0, alpha: float = 1.0, beta: float = 0.5, axis: int = -1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x * d^-beta, where d = bias + alpha * sum(x^2) over the channels within `depth_radius`

    The channels lie along `axis`: -1 for NHWC, and 1 for NCHW. As in TensorFlow, alpha is not
    divided by the window's size; PyTorch's alpha is (2 * depth_radius + 1) times this one.
    d must fit in the float that x is computed in.

    libnd4j keeps a running sum, which loses the small squares that follow a large one.

    NumPy: none
    PyTorch: `F.local_response_norm(x, 2 * depth_radius + 1, (2 * depth_radius + 1) * alpha, beta,
        bias)` if `axis % x.ndim == 1`

    >>> nf.lrn([3.0, 4.0, 0.0], depth_radius=1, bias=0)
    array([0.6, 0.8, 0. ])
    """

def lrn_bp(x: ArrayLike, grad: ArrayLike, depth_radius: int = 5, bias: float = 1.0, alpha: float = 1.0, beta: float = 0.5, axis: int = -1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of lrn: grad_x = grad * d^-beta - 2 alpha beta x * sum(grad * x * d^-beta / d)

    The sum is over the channels within `depth_radius`: x is part of the d of each of them.
    libnd4j's result is right only where grad is the same in every channel.

    >>> 9 * nf.lrn_bp([1.0, 2.0, 3.0], [1.0, 0.0, 0.0], depth_radius=1, beta=1)
    array([ 1., -1.,  0.])
    """

def lstm(x: ArrayLike, input_weights: ArrayLike, recurrent_weights: ArrayLike, bias: ArrayLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None, *, h0: ArrayLike | None = None, c0: ArrayLike | None = None, peepholes: ArrayLike | None = None, projection_weights: ArrayLike | None = None, forget_bias: float = 0.0, cell_clip: float | None = None, projection_clip: float | None = None) -> tuple[Array, ...]:
    r"""An LSTM of N units whose output may be projected to P numbers: (h, c) at each of T steps.

        zi, zf, zg, zo = x[t] @ input_weights + bias + h @ recurrent_weights
        c = sigmoid(zf + forget_bias + pf c) c + sigmoid(zi + pi c) tanh(zg), clipped to +-cell_clip
        h = (sigmoid(zo + po c) tanh(c)) @ projection_weights, clipped to +-projection_clip

    x is [T, B, I], h0 [B, P], c0 [B, N], input_weights [I, 4N], recurrent_weights [P, 4N], bias
    [4N], peepholes [3N] for pi, pf and po, and projection_weights [N, P]. Without those, P is N and
    h is not clipped. What else is absent is 0. A clip of 0 is none, as is a negative cell_clip in
    `execute`.

    `lstm_layer` has no projection, but has directions, lengths and a gradient.

    NumPy: none
    PyTorch: none. `torch.nn.LSTM` with `proj_size` computes the same, from transposed weights.

    >>> x, wx, wr, wp = np.ones((2, 1, 1)), np.ones((1, 8)), np.ones((1, 8)), np.ones((2, 1))
    >>> h, c = nf.lstm(x, wx, wr, projection_weights=wp, projection_clip=1)
    >>> h.ravel().round(4), c.shape
    (array([0.7392, 1.    ]), (2, 1, 2))
    """

def lstm_block(x: ArrayLike, weights: ArrayLike, bias: ArrayLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None, *, h0: ArrayLike | None = None, c0: ArrayLike | None = None, input_peephole: ArrayLike | None = None, forget_peephole: ArrayLike | None = None, output_peephole: ArrayLike | None = None, forget_bias: float = 0.0, cell_clip: float | None = None, seq_len: ArrayLike | None = None, data_format: Literal['TBI', 'BTI', 'BIT'] = 'TBI') -> tuple[Array, ...]:
    r"""`lstm_block_cell` over time: (i, c, f, o, g, tanh_c, h) at every step.

    x is [T, B, I] and the results are [T, B, N], with their axes in the order of `data_format`.
    h0 and c0 are [B, N], or else 0. `seq_len` [B] keeps the first steps of each sequence, and after
    them the results are 0.

    libnd4j takes a max_time and does not read it, and nor does `execute`.

    NumPy: none
    PyTorch: none
    TensorFlow: `tf.raw_ops.BlockLSTM(seq_len_max=len(x), x=tf.cast(x, "float32"),
        h_prev=tf.cast(h0, "float32"), cs_prev=tf.cast(c0, "float32"),
        w=tf.cast(weights, "float32"), b=tf.cast(bias, "float32"),
        wci=tf.cast(input_peephole, "float32"), wcf=tf.cast(forget_peephole, "float32"),
        wco=tf.cast(output_peephole, "float32"), forget_bias=forget_bias,
        cell_clip=cell_clip or -1, use_peephole=True)`
        if `all(a is not None and a.size for a in (x, h0, c0, bias, input_peephole))`

    >>> *gates, h = nf.lstm_block(np.ones((2, 1, 1)), np.ones((2, 4)))
    >>> h.ravel().round(4)
    array([0.3696, 0.6505])
    """

def lstm_block_cell(x: ArrayLike, h0: ArrayLike, c0: ArrayLike, weights: ArrayLike, bias: ArrayLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None, *, input_peephole: ArrayLike | None = None, forget_peephole: ArrayLike | None = None, output_peephole: ArrayLike | None = None, forget_bias: float = 0.0, cell_clip: float | None = None) -> tuple[Array, ...]:
    r"""One LSTM step that gives out all that it computes: (i, c, f, o, g, tanh_c, h), each [B, N].

        zi, zg, zf, zo = [x, h0] @ weights + bias
        i = sigmoid(zi + input_peephole c0), f = sigmoid(zf + forget_bias + forget_peephole c0)
        g = tanh(zg), c = f c0 + i g, clipped to +-cell_clip unless that is 0
        o = sigmoid(zo + output_peephole c), h = o tanh(c)

    x is [B, I], weights [I + N, 4N] and bias [4N]. The candidate g comes second in them, where
    `lstm_layer` has it third. The peepholes are each [N]; give all or none.

    In `execute`, c0 comes before h0, and a negative cell_clip is none.

    NumPy: none
    PyTorch: none. TensorFlow's `LSTMBlockCell` computes the same.

    >>> i, c, f, o, g, tanh_c, h = nf.lstm_block_cell([[1.0]], [[0.0]], [[0.0]], np.ones((2, 4)))
    >>> i.round(4), g.round(4), c.round(4)
    (array([[0.7311]]), array([[0.7616]]), array([[0.5568]]))
    """

def lstm_cell(x: ArrayLike, h0: ArrayLike, c0: ArrayLike, input_weights: ArrayLike, recurrent_weights: ArrayLike, bias: ArrayLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None, *, peepholes: ArrayLike | None = None, projection_weights: ArrayLike | None = None, forget_bias: float = 0.0, cell_clip: float | None = None, projection_clip: float | None = None) -> tuple[Array, ...]:
    r"""One step of `lstm`: the next (h, c), from x [B, I] and the last ones.

    NumPy: none
    PyTorch: `torch.lstm_cell(x, (h0, c0), input_weights.T, recurrent_weights.T, bias, 0 * bias)`
        if `bias is not None`

    >>> h, c = nf.lstm_cell([[1.0]], [[0.0]], [[0.0]], np.ones((1, 4)), np.ones((1, 4)))
    >>> h.round(4), c.round(4)
    (array([[0.3696]]), array([[0.5568]]))
    """

def lstm_layer(x: ArrayLike, input_weights: ArrayLike, recurrent_weights: ArrayLike, bias: ArrayLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None, *, seq_len: ArrayLike | None = None, h0: ArrayLike | None = None, c0: ArrayLike | None = None, peepholes: ArrayLike | None = None, cell_clip: float | None = None, data_format: Literal['TBI', 'BTI', 'BIT'] = 'TBI', direction: Literal['forward', 'backward', 'sum', 'concat', 'stack'] = 'forward', gate_activation: str | Sequence[str | float] = 'sigmoid', cell_activation: str | Sequence[str | float] = 'tanh', out_activation: str | Sequence[str | float] = 'tanh', return_sequence: bool = True, return_last_h: bool = True, return_last_c: bool = True) -> tuple[Array, ...]:
    r"""An LSTM of N units over T steps of B sequences: (h, h_last, c_last), or those asked for.

    At each step, with the gates in PyTorch's order:

        zi, zf, zg, zo = x[t] @ input_weights + bias + h @ recurrent_weights
        c = gate(zf + pf c) c + gate(zi + pi c) cell(zg), clipped to +-cell_clip unless that is 0
        h = gate(zo + po c) out(c)

    x is [T, B, I] and h is [T, B, N], both with their axes in the order of `data_format`.
    input_weights is [I, 4N], recurrent_weights [N, 4N], bias [4N], and peepholes [3N] for pi, pf
    and po. h0, c0, h_last and c_last are [B, N]. What is absent is 0.

    The directions "sum", "concat" and "stack" run both ways, and put an axis of 2 in front of the
    weights and states. They add the two h, join them as 2N units, or stack them as [T, 2, B, N].

    `seq_len` [B] keeps the first steps of each sequence, or the last for direction "backward".
    Elsewhere x is ignored and h is 0. A sequence of no steps has 0 for h_last and c_last.

    An activation is "tanh", "relu", "sigmoid", "hard_sigmoid", "softsign", "softplus",
    ("affine", alpha, beta), ("scaled_tanh", alpha, beta), ("leaky_relu", alpha),
    ("thresholded_relu", alpha) or ("elu", alpha).

    NumPy: none
    PyTorch: none. `torch.nn.LSTM` computes the same with the default activations. Its weights are
        transposed, it adds two biases, and it has no peepholes or clipping.

    >>> x, wx, wr = np.ones((3, 1, 1)), np.ones((1, 4)), np.ones((1, 4))
    >>> h, h_last, c_last = nf.lstm_layer(x, wx, wr, seq_len=[2])
    >>> h.ravel().round(4), c_last.round(4)
    (array([0.3696, 0.6505, 0.    ]), array([[1.1444]]))
    """

def lstm_layer_bp(x: ArrayLike, input_weights: ArrayLike, recurrent_weights: ArrayLike, bias: ArrayLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None, *, grad_h: ArrayLike | None = None, grad_h_last: ArrayLike | None = None, grad_c_last: ArrayLike | None = None, seq_len: ArrayLike | None = None, h0: ArrayLike | None = None, c0: ArrayLike | None = None, peepholes: ArrayLike | None = None, cell_clip: float | None = None, data_format: Literal['TBI', 'BTI', 'BIT'] = 'TBI', direction: Literal['forward', 'backward', 'sum', 'concat', 'stack'] = 'forward', gate_activation: str | Sequence[str | float] = 'sigmoid', cell_activation: str | Sequence[str | float] = 'tanh', out_activation: str | Sequence[str | float] = 'tanh', seq_len_placeholder: bool = False) -> tuple[Array, ...]:
    r"""The gradients of x, both weights, and those of bias, h0, c0 and peepholes that are given.

    Give the gradient of at least one of lstm_layer's outputs. Nothing flows back through a clipped
    c or a step outside `seq_len`. `seq_len_placeholder` puts zeros for seq_len ahead of grad_h0, as
    libnd4j does.

    >>> x, wx, wr = np.ones((2, 1, 1)), np.ones((1, 4)), np.ones((1, 4))
    >>> grad_x, grad_wx, grad_wr = nf.lstm_layer_bp(x, wx, wr, grad_h_last=[[1.0]])
    >>> grad_x.ravel().round(4)
    array([0.1813, 0.2421])
    """

def lstm_layer_cell(x: ArrayLike, h0: ArrayLike, c0: ArrayLike, input_weights: ArrayLike, recurrent_weights: ArrayLike, bias: ArrayLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None, *, peepholes: ArrayLike | None = None, cell_clip: float | None = None, gate_activation: str | Sequence[str | float] = 'sigmoid', cell_activation: str | Sequence[str | float] = 'tanh', out_activation: str | Sequence[str | float] = 'tanh') -> tuple[Array, ...]:
    r"""One step of `lstm_layer`: the next (h, c), from x and the last ones.

    x is [B, I], and h0, c0, h and c are [B, N]. The axis B may be left out of them all.

    NumPy: none
    PyTorch: `torch.lstm_cell(x, (h0, c0), input_weights.T, recurrent_weights.T, bias, 0 * bias)`
        if `bias is not None and x.ndim == 2`

    >>> wx, wr = np.ones((1, 4)), np.ones((1, 4))
    >>> h, c = nf.lstm_layer_cell([1.0], [0.0], [0.0], wx, wr)
    >>> h.round(4), c.round(4)
    (array([0.3696]), array([0.5568]))
    """

def lstm_layer_cell_bp(x: ArrayLike, h0: ArrayLike, c0: ArrayLike, input_weights: ArrayLike, recurrent_weights: ArrayLike, bias: ArrayLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None, *, grad_h: ArrayLike | None = None, grad_c: ArrayLike | None = None, peepholes: ArrayLike | None = None, cell_clip: float | None = None, gate_activation: str | Sequence[str | float] = 'sigmoid', cell_activation: str | Sequence[str | float] = 'tanh', out_activation: str | Sequence[str | float] = 'tanh') -> tuple[Array, ...]:
    r"""The gradients of x, both weights, any bias, h0, c0 and any peepholes, in that order.

    Give the gradient of h, of c, or of both. libnd4j takes only that of h.

    >>> wx, wr = np.ones((1, 4)), np.ones((1, 4))
    >>> *_, grad_h0, grad_c0 = nf.lstm_layer_cell_bp([1.0], [0.0], [0.0], wx, wr, grad_c=[1.0])
    >>> grad_c0.round(4)  # the forget gate
    array([0.7311])
    """

def lstsq(a: ArrayLike, b: ArrayLike, l2: float = 0.0, fast: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""x minimises |a @ x - b|^2 + l2 * |x|^2, and where several do, has the least norm

    a must have full rank, unless `l2` makes up for it. b is as in `solve`. The kernel uses QR, or
    with `fast` the normal equations, which lose twice as many digits to a poor condition.
    In `execute`, `fast` is the default, and `l2` counts only with it.

    NumPy: `np.linalg.lstsq(a, b)[0]` if `a.ndim == 2 and b.ndim <= 2`. It takes any rank.
    PyTorch: `torch.linalg.lstsq(a, b).solution` if `a.ndim == b.ndim`
    TensorFlow: `tf.linalg.lstsq(a, b, l2, fast or l2 > 0)` if
    `a.shape[:-2] == b.shape[:-2] and b.ndim > 1`

    >>> nf.lstsq([[1, 0], [1, 1], [1, 2]], [1, 2, 6]).round(12)
    array([0.5, 2.5])
    """

def lt_scalar(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""flag = (x < y), for arrays of one element.

    NumPy: `np.less(x, y).reshape(())`
    PyTorch: `torch.lt(x, y).reshape(())`

    >>> nf.lt_scalar([2.0], 2)
    array(False)
    """

def lte_scalar(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""flag = (x <= y), for arrays of one element.

    NumPy: `np.less_equal(x, y).reshape(())`
    PyTorch: `torch.le(x, y).reshape(())`

    >>> nf.lte_scalar([2.0], 2)
    array(True)
    """

def lu(x: ArrayLike, index_dtype: DTypeLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""L @ U = x[perm], where `lu` holds U and, under the diagonal, L without its diagonal of ones

    x must be invertible. Each pivot is the largest element left in its column, and the first of
    equals. `perm` is int64 by default; in `execute`, int32.

    NumPy: `(lambda p, l, u: (np.tril(l, -1) + u, np.argsort(p)))(*scipy.linalg.lu(x,
        p_indices=True))` if `x.shape[-1] > 1`. `scipy.linalg.lu_factor` gives swaps, not an order.
    PyTorch: `(lambda p, l, u: (l.tril(-1) + u, p.argmax(-2)))(*torch.linalg.lu(x))`
    TensorFlow: `tf.linalg.lu(x)`

    >>> nf.lu([[1, 3], [2, 4]])
    (array([[2. , 4. ],
           [0.5, 1. ]]), array([1, 0]))
    """

def manhattan_distance(x: ArrayLike, y: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = sum(|x - y|) over `axis`

    NumPy: `np.abs(x - y).sum(axis, keepdims=keepdims)`
    PyTorch: `torch.linalg.vector_norm(x - y, 1, axis, keepdims)` if `axis != ()`

    >>> nf.manhattan_distance([4, 5], [1, 9])
    array(7.)
    """

def matmul(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, transpose_x: bool = False, transpose_y: bool = False, transpose_z: bool = False, alpha: float | None = None, beta: float | None = None, addend: ArrayLike | None = None) -> Array:
    r"""z = alpha (x @ y) + beta addend, where (x @ y)[i, j] = sum over k of x[i, k] y[k, j].

    The last two axes hold matrices, and the others broadcast. A vector is a row on the left and a
    column on the right, and gives z no axis. Each `transpose_` flag transposes that array's
    matrices. Integers keep their dtype, and wrap. `execute`, like libnd4j, does not broadcast.

    `alpha` and `beta` are 1 unless given, and `addend` broadcasts to z. With `beta` and no
    `addend`, the addend is what `out` holds, if there is one. A beta of 0 drops even NaN.

    NumPy: `np.matmul(x, y)`
    PyTorch: `torch.matmul(x, y)`. `torch.addmm` has the factors and the addend.

    >>> nf.matmul([[1, 2], [3, 4]], [10, 1])
    array([12, 34])
    >>> z = np.ones((2, 2))
    >>> nf.matmul([[1.0, 2.0]], [[3.0, 4.0]], transpose_x=True, beta=100, out=z)
    array([[103., 104.],
           [106., 108.]])
    """

def matmul_bp(x: ArrayLike, y: ArrayLike, grad: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None, *, transpose_x: bool = False, transpose_y: bool = False, transpose_z: bool = False, alpha: float | None = None, decay: float | None = None, earlier: Sequence[ArrayLike] | None = None) -> tuple[Array, ...]:
    r"""grad_x = alpha (grad @ yᵀ) and grad_y = alpha (xᵀ @ grad), summed over broadcast axes.

    To accumulate gradients, `decay` times the two `earlier` ones is added. These work as matmul's
    `beta` and `addend` do, so `decay=1` adds to `out`.

    >>> nf.matmul_bp([[1.0, 2.0]], [3.0, 4.0], [10.0])
    (array([[30., 40.]]), array([10., 20.]))
    """

def matrix_band_part(x: ArrayLike, lower: int, upper: int, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[..., i, j] = x[..., i, j] where -lower <= j - i <= upper, and 0 elsewhere

    A negative `lower` or `upper` keeps that whole triangle. As in libnd4j, `execute` refuses a
    count that reaches past the matrix.

    NumPy: `np.triu(np.tril(x, upper), -lower)` if `lower >= 0 and upper >= 0`
    PyTorch: `x.tril(upper).triu(-lower)` if `lower >= 0 and upper >= 0`
    TensorFlow: `tf.linalg.band_part(x, lower, upper)`

    >>> nf.matrix_band_part([[1, 2, 3], [4, 5, 6], [7, 8, 9]], 1, 0)
    array([[1, 0, 0],
           [4, 5, 0],
           [0, 8, 9]])
    """

def matrix_determinant(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = det(x)

    A singular matrix gives 0, or else a number that rounding its elements could have made 0.

    NumPy: `np.linalg.det(x)`
    PyTorch: `torch.linalg.det(x)`

    >>> nf.matrix_determinant([[[1, 3], [2, 4]], [[1, 2], [2, 4]]])
    array([-2.,  0.])
    """

def matrix_diag(diagonal: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[..., i, j] = diagonal[..., i] where i = j, and 0 elsewhere

    NumPy: `np.where(np.eye(diagonal.shape[-1], dtype=bool), diagonal[..., None], 0)`
    PyTorch: `torch.diag_embed(diagonal)`

    >>> nf.matrix_diag([[1, 2]])
    array([[[1, 0],
            [0, 2]]])
    """

def matrix_diag_part(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[..., i] = x[..., i, i]

    NumPy: `np.linalg.diagonal(x)`
    PyTorch: `torch.linalg.diagonal(x)`

    >>> nf.matrix_diag_part([[1, 2, 3], [4, 5, 6]])
    array([1, 5])
    """

def matrix_inverse(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""x @ z = I

    NumPy: `np.linalg.inv(x)`
    PyTorch: `torch.linalg.inv(x)`

    >>> nf.matrix_inverse([[1, 3], [2, 4]])
    array([[-2. ,  1.5],
           [ 1. , -0.5]])
    """

def matrix_set_diag(x: ArrayLike, diagonal: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[..., i, j] = diagonal[..., i] where i = j, and x[..., i, j] elsewhere

    `diagonal` is broadcast, so it may be one number, except in `execute`.

    NumPy: `np.where(np.eye(*x.shape[-2:], dtype=bool), diagonal[..., None], x)` if
        `diagonal.shape[-1:] in [(), (1,), x.shape[-2:-1]]`. `np.fill_diagonal` works in place.
    PyTorch: `torch.diagonal_scatter(x, diagonal.expand_as(x.diagonal(0, -2, -1)), 0, -2, -1)`

    >>> nf.matrix_set_diag([[1, 2, 3], [4, 5, 6]], [0, 9])
    array([[0, 2, 3],
           [4, 9, 6]])
    """

def max_pool_with_argmax(x: ArrayLike, kernel_size: int | Sequence[int] | Array, stride: int | Sequence[int] | Array | None = None, padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCHW', 'NHWC'] = 'NCHW', index_dtype: DTypeLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""z = maxpool2d(x), and indices[n] = where in x[n].ravel() each of z[n] is

    The first of equal values wins, or the first NaN. A window with no cells has the index -1.
    `index_dtype` is int64 by default. libnd4j's indices count 0, 1, 2... whatever the values are.

    NumPy: none
    PyTorch: `(lambda z, at: (z, at + torch.arange(x.shape[1])[:, None, None] * x[0, 0].numel()))(
        *F.max_pool2d_with_indices(x, kernel_size, stride, padding))`. It counts within a channel.

    >>> nf.max_pool_with_argmax([[[[1, 5, 2, 0], [3, 4, 8, 6]]]], kernel_size=2)
    (array([[[[5, 8]]]]), array([[[[1, 6]]]]))
    """

def maximum(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = max(x, y), or NaN if either is.

    NumPy: `np.maximum(x, y)`
    PyTorch: `torch.maximum(x, y)`

    >>> nf.maximum([1.0, 5.0, np.nan], 3)
    array([ 3.,  5., nan])
    """

def maximum_bp(x: ArrayLike, y: ArrayLike, grad: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of max(x, y): the larger input gets grad, and on a tie both do.

    libnd4j's grad_y is wrong where the shapes differ.

    PyTorch: autograd. On a tie, each input gets half of grad.

    >>> nf.maximum_bp([1.0, 2.0, 3.0], 2.0, [10.0, 20.0, 30.0])
    (array([ 0., 20., 30.]), array(30.))
    """

def maxpool2d(x: ArrayLike, kernel_size: int | Sequence[int] | Array, stride: int | Sequence[int] | Array | None = None, padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCHW', 'NHWC'] = 'NCHW', out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the largest value in each window of each channel, or NaN if it holds one

    Along the height and the width, window i has the cells i * stride - padding + j * dilation for
    j < kernel_size, less those outside the image. Each of these arguments is one integer or a pair.
    `stride` is `kernel_size` by default. A window with no cells gives -inf, or the lowest integer.

    With padding="same", an axis of n cells has ceil(n / stride) windows, and an odd cell of padding
    goes at the end. That padding is never negative, as it can be in libnd4j. "causal" has as many
    windows, with all the padding in front.

    NumPy: none
    PyTorch: `F.max_pool2d(x, kernel_size, stride, padding, dilation)`. It has no "same", and pads
        by at most half a window.

    >>> nf.maxpool2d([[[[1, 5, 2, 0], [3, 4, 8, 6]]]], kernel_size=2)
    array([[[[5, 8]]]])
    """

def maxpool2d_bp(x: ArrayLike, grad: ArrayLike, kernel_size: int | Sequence[int] | Array, stride: int | Sequence[int] | Array | None = None, padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCHW', 'NHWC'] = 'NCHW', out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of maxpool2d: each window's grad goes to its first largest value, or first NaN

    Cells count row by row. One that wins several windows gets the sum.

    >>> nf.maxpool2d_bp([[[[1.0, 7.0, 7.0, 2.0]]]], [[[[10.0, 20.0, 40.0]]]], (1, 2), stride=1)
    array([[[[ 0., 30., 40.,  0.]]]])
    """

def maxpool3dnew(x: ArrayLike, kernel_size: int | Sequence[int] | Array, stride: int | Sequence[int] | Array | None = None, padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCDHW', 'NDHWC'] = 'NCDHW', out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the largest value in each window of each channel of a volume, or NaN if it holds one

    As maxpool2d, with one integer or three for each argument of the windows.

    NumPy: none
    PyTorch: `F.max_pool3d(x, kernel_size, stride, padding, dilation)`. It has no "same", and pads
        by at most half a window.
    TensorFlow: `tf.nn.max_pool3d(tf.cast(x, "float32"), kernel_size, kernel_size, "SAME")` if
        `padding == "same" and data_format == "NDHWC"`

    >>> nf.maxpool3dnew(np.arange(16).reshape(1, 1, 2, 2, 4), kernel_size=2)
    array([[[[[13, 15]]]]])
    """

def maxpool3dnew_bp(x: ArrayLike, grad: ArrayLike, kernel_size: int | Sequence[int] | Array, stride: int | Sequence[int] | Array | None = None, padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCDHW', 'NDHWC'] = 'NCDHW', strict: bool = True, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of maxpool3dnew: each window's grad goes to its first largest value, or first NaN

    Unless `strict`, which libnd4j is not, grad may have more or fewer windows than the result.

    >>> x = np.reshape([1.0, 7.0, 7.0, 2.0], (1, 1, 2, 1, 2))
    >>> nf.maxpool3dnew_bp(x, [[[[[5.0]]]]], (2, 1, 2)).ravel()
    array([0., 5., 0., 0.])
    """

def mean_pairwssqerr_loss(predictions: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None, reduction: Literal['none', 'sum', 'mean', 'mean_nonzero'] = 'mean', axis: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""E = 2 * mean((d[i] - d[j])^2) over the pairs in a batch entry, for d = predictions - labels

    An entry spans `axis`, by default every axis but the first, and E keeps those with size 1. An
    entry with no pairs gives 0. E is weighted and reduced as in `hinge_loss`.

    Above rank 2, libnd4j sums over a whole entry but counts only axis 1, and so can go negative.
    Here every element counts.

    NumPy: `4 * np.var(predictions - labels, axis=1, ddof=1).mean()`
        if `labels.ndim == 2 and labels.size and labels.shape[1] > 1`
    PyTorch: `4 * (predictions - labels).flatten(1).var(1).mean()`
        if `labels.size and labels.size > len(labels)`

    >>> nf.mean_pairwssqerr_loss([[5.0, 6.0], [0.0, 3.0]], [[0, 1], [0, 1]], reduction="none")
    array([[0.],
           [8.]])
    """

def mean_pairwssqerr_loss_grad(predictions: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None, reduction: Literal['none', 'sum', 'mean', 'mean_nonzero'] = 'mean', axis: int | Sequence[int] | Array | None = None, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of the summed `mean_pairwssqerr_loss` by the predictions, labels and any weights.

    In an entry of n elements, the derivative of E by a prediction is 8 * (d - mean(d)) / (n - 1).

    >>> nf.mean_pairwssqerr_loss_grad([[0.0, 3.0]], [[0, 1]])
    (array([[-8.,  8.]]), array([[ 8., -8.]]))
    """

def mean_sqerr_loss(predictions: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None, reduction: Literal['none', 'sum', 'mean', 'mean_nonzero'] = 'mean', out: Array | None = None, backend: Backend = None) -> Array:
    r"""E = (predictions - labels)^2, weighted and reduced as in `hinge_loss`

    NumPy: `np.square(predictions - labels).mean()` if `labels.size`
    PyTorch: `F.mse_loss(predictions, labels)` if `labels.size`

    >>> nf.mean_sqerr_loss([1.0, 2.0, 7.0], [1, 4, 3], weights=[2, 1, 1])
    array(5.)
    """

def mean_sqerr_loss_grad(predictions: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None, reduction: Literal['none', 'sum', 'mean', 'mean_nonzero'] = 'mean', out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of the summed `mean_sqerr_loss` by the predictions, labels and any weights.

    The derivative of E by a prediction is twice its difference.

    >>> nf.mean_sqerr_loss_grad([1.0, 7.0], [4, 3])
    (array([-3.,  4.]), array([ 3., -4.]))
    """

def mergeadd(x: Sequence[ArrayLike], out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x[0] + x[1] + ... The arrays have one shape, and promote as they do in `add`.

    NumPy: `sum(x[1:], x[0])`
    PyTorch: `sum(x[1:], x[0])`

    >>> nf.mergeadd([[1, 9], [5, 2], [3, 3]])
    array([ 9, 14])
    """

def mergeadd_bp(x: Sequence[ArrayLike], grad: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""grad_x[k] = grad

    >>> nf.mergeadd_bp([[1.0, 9.0], [5.0, 2.0]], [10.0, 20.0])
    (array([10., 20.]), array([10., 20.]))
    """

def mergeavg(x: Sequence[ArrayLike], out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = (x[0] + x[1] + ...) / n, for n arrays of one shape. Integers give float64.

    NumPy: `sum(x[1:], x[0]) / len(x)`
    PyTorch: `sum(x[1:], x[0]) / len(x)`

    >>> nf.mergeavg([[1, 9], [5, 2]])
    array([3. , 5.5])
    """

def mergeavg_bp(x: Sequence[ArrayLike], grad: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""grad_x[k] = grad / n, for n arrays

    >>> nf.mergeavg_bp([[1.0, 9.0], [5.0, 2.0]], [10.0, 20.0])
    (array([ 5., 10.]), array([ 5., 10.]))
    """

def mergemax(x: Sequence[ArrayLike], out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = max(x[0], x[1], ...), or NaN where any is. The arrays have one shape.

    NumPy: `np.max(x, axis=0)`
    PyTorch: `torch.stack(x).amax(0)`

    >>> nf.mergemax([[1, 9], [5, 2], [3, 3]])
    array([5, 9])
    """

def mergemax_bp(x: Sequence[ArrayLike], grad: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""grad_x[k] = grad where x[k] is the first to hold the maximum, or a NaN, and 0 elsewhere

    PyTorch: autograd. Equal maxima share grad evenly.

    >>> nf.mergemax_bp([[1.0, 9.0], [5.0, 9.0]], [10.0, 20.0])
    (array([ 0., 20.]), array([10.,  0.]))
    """

def mergemaxindex(x: Sequence[ArrayLike], out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""index = the first k for which x[k] holds the maximum, or a NaN. The arrays have one shape.

    It is int64 unless `dtype` is given. libnd4j and `execute` default to int32, and libnd4j passes
    over NaN.

    NumPy: `np.argmax(x, axis=0)`
    PyTorch: `torch.stack(x).argmax(0)`

    >>> nf.mergemaxindex([[1, 9], [5, 2], [3, 9]])
    array([1, 0])
    """

def meshgrid(x: Sequence[ArrayLike], indexing: Literal['xy', 'ij'] = 'xy', out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""z[k] = coordinate k of every point of the grid that x[0], x[1], ... span

    With "ij", x[k] runs along axis k. "xy" swaps the first two axes, as on a picture. Each x[k] is
    flattened, and keeps its dtype.

    NumPy: `np.meshgrid(*x, indexing=indexing)`
    PyTorch: `torch.meshgrid([array.ravel() for array in x], indexing=indexing)`. It gives views.

    >>> across, down = nf.meshgrid([[1, 2, 3], [7, 8]])
    >>> down
    array([[7, 7, 7],
           [8, 8, 8]])
    """

def min_max_datatype(dtype: DTypeLike, limit: Literal['min', 'max', 'smallest_normal'] = 'max', out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the least or the greatest finite value of `dtype`, or its least positive normal one

    In `execute`, the minimum of a float is its "smallest_normal", as in libnd4j and C++.

    NumPy: `np.array(getattr(np.finfo(dtype), limit))`. Integers have `np.iinfo`.
    PyTorch: `torch.tensor(getattr(torch.finfo(getattr(torch, dtype)), limit), dtype=torch.float64)`

    >>> nf.min_max_datatype("int8", "min")
    array(-128, dtype=int8)
    """

def minimum(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = min(x, y), or NaN if either is.

    NumPy: `np.minimum(x, y)`
    PyTorch: `torch.minimum(x, y)`

    >>> nf.minimum([1.0, 5.0, np.nan], 3)
    array([ 1.,  3., nan])
    """

def minimum_bp(x: ArrayLike, y: ArrayLike, grad: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of min(x, y): the smaller input gets grad, and on a tie both do.

    libnd4j's grad_y is wrong where the shapes differ.

    PyTorch: autograd. On a tie, each input gets half of grad.

    >>> nf.minimum_bp([1.0, 2.0, 3.0], 2.0, [10.0, 20.0, 30.0])
    (array([10., 20.,  0.]), array(50.))
    """

def mirror_pad(x: ArrayLike, paddings: int | Sequence[int] | Sequence[Sequence[int]] | Array, mode: Literal['reflect', 'symmetric'] = 'reflect', out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, inside a border of its mirror image, with `paddings` as in `pad`

    "reflect" leaves the edge out of the image, so an axis of n elements takes at most n - 1 on
    each side. "symmetric" repeats the edge, and takes at most n.

    NumPy: `np.pad(x, paddings, mode)`. It also takes a border wider than the array.
    PyTorch: none. `F.pad` has "reflect" but not "symmetric", and lists the last axis first.

    >>> nf.mirror_pad([1, 2, 3], 2)
    array([3, 2, 1, 2, 3, 2, 1])
    >>> nf.mirror_pad([1, 2, 3], 2, "symmetric")
    array([2, 1, 1, 2, 3, 3, 2])
    """

def mish(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x * tanh(softplus(x)). At -inf it is its limit, 0.

    NumPy: `x * np.tanh(np.logaddexp(0, x))`
    PyTorch: `F.mish(x)`. It gives NaN at -inf.

    >>> nf.mish([-1.0, 0.0, 2.0])
    array([-0.30340146,  0.        ,  1.94395896])
    """

def mod(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, truncate: bool = False, dtype: DTypeLike | None = None) -> Array:
    r"""z = the remainder of x by y: `floormod`, or with `truncate`, `fmod`.

    libnd4j truncates for integers and floors for floats, and so does `execute`.

    NumPy: `np.fmod(x, y) if truncate else np.mod(x, y)`
    PyTorch: `torch.fmod(x, y) if truncate else torch.remainder(x, y)`

    >>> nf.mod([7, -7], 3), nf.mod([7, -7], 3, truncate=True)
    (array([1, 2]), array([ 1, -1]))
    """

def mod_bp(x: ArrayLike, y: ArrayLike, grad: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None, *, truncate: bool = False) -> tuple[Array, ...]:
    r"""Gradients of mod(x, y): grad_x = grad, grad_y = -grad * the whole quotient of x by y

    libnd4j gives zeros for both, which is not the derivative.

    >>> nf.mod_bp([7.0, -7.0], 2.0, [1.0, 10.0], truncate=True)
    (array([ 1., 10.]), array(27.))
    """

def moments(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""mean = sum(x) / n and variance = sum((x - mean)^2) / n over `axis`

    NumPy: `np.mean(x, axis, keepdims=keepdims), np.var(x, axis, keepdims=keepdims)`
    PyTorch: `torch.var_mean(x, axis, correction=0, keepdim=keepdims)[::-1]` if `axis != ()`

    >>> nf.moments([[1.0, 5.0], [3.0, 5.0]], axis=0)
    (array([2., 5.]), array([1., 0.]))
    """

def multi_head_dot_product_attention(queries: ArrayLike, keys: ArrayLike, values: ArrayLike, query_weights: ArrayLike, key_weights: ArrayLike, value_weights: ArrayLike, output_weights: ArrayLike, mask: ArrayLike | None = None, out: Array | Sequence[Array] | None = None, backend: Backend = None, *, scaled: bool = True, return_weights: bool = False, time_last: bool = False) -> Any:
    r"""z = [head 0, head 1, ...] @ output_weights, where each head attends to its own projections

    Head h is `dot_product_attention` of queries @ query_weights[h].T, and likewise for keys and
    values. Those three are [..., time, features], their weights [heads, size, features], and
    output_weights is [heads * size, outputs]. The values may have a size of their own.

    It returns z, which is [..., Q, outputs], or with `return_weights` (z, weights). `mask`
    broadcasts to those weights, which are [..., heads, Q, K]. `time_last` swaps the last two axes
    of all but the four projections, as `execute` does.

    `torch.nn.MultiheadAttention` without biases computes the same. Its in_proj_weight is the first
    three projections, each as a matrix, and its out_proj.weight is output_weights.T.

    NumPy: `np.concatenate(np.moveaxis(scipy.special.softmax(
        queries[..., None, :, :] @ query_weights.mT @ (key_weights @ keys[..., None, :, :].mT)
        / key_weights.shape[1] ** 0.5, -1) @ (values[..., None, :, :] @ value_weights.mT), -3, 0),
        -1) @ output_weights` if `keys.size and key_weights.size`
    PyTorch: `F.scaled_dot_product_attention(queries.unsqueeze(-3) @ query_weights.mT,
        keys.unsqueeze(-3) @ key_weights.mT, values.unsqueeze(-3) @ value_weights.mT, mask,
        scale=None if scaled else 1).transpose(-3, -2).flatten(-2) @ output_weights`
        if `keys.size and key_weights.size and value_weights.size`

    >>> x, w = np.eye(2), np.eye(2).reshape(2, 1, 2)  # each head has one of the two features
    >>> nf.multi_head_dot_product_attention(x, x, x, w, w, w, np.eye(2)).round(3)
    array([[0.731, 0.5  ],
           [0.5  , 0.731]])
    """

def multi_head_dot_product_attention_bp(queries: ArrayLike, keys: ArrayLike, values: ArrayLike, query_weights: ArrayLike, key_weights: ArrayLike, value_weights: ArrayLike, output_weights: ArrayLike, grad: ArrayLike, mask: ArrayLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None, *, scaled: bool = True, time_last: bool = False) -> tuple[Array, ...]:
    r"""The gradients of the three sequences and the four projections, from `grad`, that of z.

    For self-attention, add the first three. Padding must be finite here: the gradients of the
    projections multiply it by 0.

    >>> x, w = np.eye(2), np.eye(2).reshape(2, 1, 2)
    >>> grads = nf.multi_head_dot_product_attention_bp(x, x, x, w, w, w, np.eye(2), np.eye(2))
    >>> grads[2].round(3)
    array([[0.731, 0.269],
           [0.269, 0.731]])
    """

def multi_unique(arrays: Sequence[ArrayLike], out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = whether no value occurs twice, within an array or across them

    NumPy: `(np.unique_counts(np.concatenate(arrays, axis=None)).counts == 1).all()`
    PyTorch: none

    >>> nf.multi_unique([[1, 2], [[3], [4]]]), nf.multi_unique([[1, 2], [3, 1]])
    (array(True), array(False))
    """

def multiply(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = x * y

    NumPy: `np.multiply(x, y)`
    PyTorch: `torch.mul(x, y)`

    >>> nf.multiply([1.5, 2.0], [2, 3])
    array([3., 6.])
    """

def multiply_bp(x: ArrayLike, y: ArrayLike, grad: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of x * y: grad_x = grad * y, grad_y = grad * x

    >>> nf.multiply_bp([2.0, 4.0], 3.0, [1.0, 10.0])
    (array([ 3., 30.]), array(42.))
    """

def nadam_updater(grad: ArrayLike, v: ArrayLike, m: ArrayLike, lr: float = 0.001, beta1: float = 0.9, beta2: float = 0.999, epsilon: float = 1e-08, iteration: float = 0, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Nadam: update = lr / (1 - beta1^t) * ahead / (sqrt(new_v) + epsilon)

    ahead = beta1 * new_m + (1 - beta1) * grad is m a step further on, as in Nesterov's momentum.
    m, v and t are as in `adam_updater`, but nothing makes up for the start of v, so the first steps
    are up to 1 / sqrt(1 - beta2) times as long.

    NumPy: `(lr / (1 - beta1 ** (iteration + 1))
        * (beta1 * (m := beta1 * m + (1 - beta1) * grad) + (1 - beta1) * grad)
        / (np.sqrt(v := beta2 * v + (1 - beta2) * grad * grad) + epsilon), v, m)`
    PyTorch: none. `torch.optim.NAdam` corrects v, and varies beta1 on a schedule.

    >>> nf.nadam_updater([5.0], [0.0], [0.0], lr=0.1, beta2=0.99, epsilon=0)
    (array([1.9]), array([0.25]), array([0.5]))
    """

def neg(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = -x

    NumPy: `np.negative(x)`
    PyTorch: `torch.neg(x)`

    >>> nf.neg([2.0, 0.0])
    array([-2., -0.])
    """

def neq_scalar(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""flag = (x != y), for arrays of one element.

    NumPy: `np.not_equal(x, y).reshape(())`
    PyTorch: `torch.ne(x, y).reshape(())`

    >>> nf.neq_scalar([2.0], 2)
    array(False)
    """

def nesterovs_updater(grad: ArrayLike, v: ArrayLike, lr: float = 0.1, momentum: float = 0.9, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Nesterov's momentum: new_v = momentum * v - lr * grad; update = lr * grad - momentum * new_v

    The velocity v starts at 0. Subtracting the update takes a plain step, and then looks ahead
    along the new velocity.

    NumPy: `(lr * grad - momentum * (v := momentum * v - lr * grad), v)`
    PyTorch: none. `torch.optim.SGD` with `nesterov=True` takes the same steps while lr is constant.

    >>> nf.nesterovs_updater([2.0], [0.0], lr=0.5, momentum=0.5)
    (array([1.5]), array([-1.]))
    """

def non_max_suppression(boxes: ArrayLike, scores: ArrayLike, max_output: int | None = None, iou_threshold: float = 0.5, score_threshold: float = -inf, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""The indices of up to `max_output` boxes, best first, none of which overlap too much.

    Boxes that score above `score_threshold` are visited by falling score, the first of equals
    first. One is kept unless its intersection over union with a kept one is above `iou_threshold`.
    A box is two opposite corners, as (y, x, y, x) or (x, y, x, y), on any scale. Indices are
    int64 unless `dtype` is int32. `execute` gives int32, and visits a score equal to the threshold.
    libnd4j's result also has room for the boxes that it drops, which it leaves unwritten.

    NumPy: none
    PyTorch: none. torchvision has `ops.nms`.
    TensorFlow: `tf.image.non_max_suppression(tf.cast(boxes, "float32"), tf.cast(scores, "float32"),
    max_output, iou_threshold, score_threshold)` if `max_output is not None`

    >>> nf.non_max_suppression([[0, 0, 4, 4], [0, 1, 4, 5], [0, 3, 4, 7]], [0.9, 0.8, 0.7])
    array([0, 2])
    """

def non_max_suppression_overlaps(overlaps: ArrayLike, scores: ArrayLike, max_output: int | None = None, overlap_threshold: float = 0.5, score_threshold: float = -inf, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""As `non_max_suppression`, where `overlaps[i, j]` says how much box i overlaps a better box j.

    `execute` also drops a box whose overlap equals the threshold. A box is kept at most once, where
    libnd4j repeats one that does not overlap itself.

    NumPy: none
    PyTorch: none
    TensorFlow: `tf.image.non_max_suppression_overlaps(tf.cast(overlaps, "float32"), tf.cast(scores,
    "float32"), max_output, float(overlap_threshold), score_threshold)` if `max_output is not None`

    >>> nf.non_max_suppression_overlaps([[1, 0.6, 0], [0.6, 1, 0.6], [0, 0.6, 1]], [3, 2, 1])
    array([0, 2])
    """

def non_max_suppression_v3(boxes: ArrayLike, scores: ArrayLike, max_output: int | None = None, iou_threshold: float = 0.5, score_threshold: float = -inf, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""The same function as `non_max_suppression`.

    They differ in `execute`, where this one drops a box whose overlap equals `iou_threshold`, and
    one whose score equals `score_threshold`. A box that overlaps nothing is always kept, where with
    a threshold of 0 libnd4j keeps only the best.

    NumPy: none
    PyTorch: none
    TensorFlow: `tf.raw_ops.NonMaxSuppressionV3(boxes=tf.cast(boxes, "float32"),
    scores=tf.cast(scores, "float32"), max_output_size=max_output, iou_threshold=iou_threshold,
    score_threshold=score_threshold)` if `max_output is not None`

    >>> nf.non_max_suppression_v3([[0, 0, 1, 1], [2, 2, 3, 3]], [0.2, 0.8], score_threshold=0.5)
    array([1])
    """

def norm(x: ArrayLike, ord: float = 2, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = sum(|x|^ord)^(1 / ord) over `axis`; with `ord=inf`, max(|x|). 0 for an empty lane.

    A slice of several axes is taken as one vector. The powers neither overflow nor underflow.
    libnd4j's modes 0, 1 and 3 are `ord=2`, mode 2 is `ord=1` and mode 4 is `ord=inf`. After a
    higher mode, `execute` reads the order from the second t_arg, which libnd4j never does.

    NumPy: `np.linalg.vector_norm(x, ord=ord, axis=axis, keepdims=keepdims)`
    PyTorch: `torch.linalg.vector_norm(x, ord, axis, keepdims)` if `axis != ()`

    >>> nf.norm([[3.0, -4.0], [0.0, 2.0]], axis=1)
    array([5., 2.])
    >>> nf.norm([3.0, -4.0, 5.0], 3)
    array(6.)
    """

def normalize_moments(count: float, sum: ArrayLike, sum_sq: ArrayLike, shift: float = 0.0, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""The moments of `count` values, from the sums of (value - shift) and of its square.

    mean = sum / count + shift and variance = sum_sq / count - (sum / count)^2

    NumPy: `sum / count + shift, sum_sq / count - (sum / count) ** 2`
    PyTorch: none

    >>> nf.normalize_moments(2, [4.0], [10.0])
    (array([2.]), array([1.]))
    """

def not_equals(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = (x != y)

    NumPy: `np.not_equal(x, y)`
    PyTorch: `torch.ne(x, y)`

    >>> nf.not_equals([1.0, 2.0, np.nan], [1.0, 0.0, np.nan])
    array([False,  True,  True])
    """

def nth_element(x: ArrayLike, n: int, axis: int = -1, out: Array | None = None, backend: Backend = None, *, reverse: bool = False) -> Array:
    r"""z = the n-th smallest element along `axis`, counting from 0; with `reverse`, the n-th largest

    Duplicates each count, and NaN is the largest value. A negative n counts from the other end.

    NumPy: `np.partition(x, n, axis).take(n, axis)`
    PyTorch: `torch.kthvalue(x, n % x.shape[axis] + 1, axis).values`
    TensorFlow: `tf.raw_ops.NthElement(input=x, n=n, reverse=reverse)` if `n >= 0`

    >>> nf.nth_element([[9, 1, 1, 4], [3, 8, 5, 7]], 2)
    array([4, 7])
    """

def one_minus(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = 1 - x

    NumPy: `np.subtract(1, x)`
    PyTorch: `torch.rsub(x, 1)`

    >>> nf.one_minus([0.25, 3.0])
    array([ 0.75, -2.  ])
    """

def onehot(indices: ArrayLike, depth: int, on: float = 1, off: float = 0, axis: int = -1, dtype: DTypeLike | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[..., j] = `on` where indices[...] = j and `off` elsewhere, for j below `depth`

    The new axis is at `axis`, and the default `dtype` is float32. An index that is negative or too
    large marks nothing, so -1 can stand for "no class".

    NumPy: `(np.asarray(indices)[..., None] == np.arange(depth)).astype(dtype)` if `dtype`
    PyTorch: `F.one_hot(indices, depth)`. It gives int64, and refuses an index that is out of range.
    TensorFlow: `tf.one_hot(indices, depth, float(on), float(off), axis % (indices.ndim + 1))`

    >>> nf.onehot([2, -1], 3)
    array([[0., 0., 1.],
           [0., 0., 0.]], dtype=float32)
    """

def ones_as(x: ArrayLike, dtype: DTypeLike | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = 1, in the shape of x, and in its dtype unless `dtype` is given

    NumPy: `np.ones_like(x)`
    PyTorch: `torch.ones_like(x)`

    >>> nf.ones_as([1.5, np.nan], "int8")
    array([1, 1], dtype=int8)
    """

def order(x: ArrayLike, order: Literal['C', 'F'] = 'C', out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, lying in memory by rows ("C") or by columns ("F")

    NumPy: `np.array(x, order=order)`
    PyTorch: `x.clone(memory_format=torch.contiguous_format)`. It has no F order.

    >>> nf.order([[1, 2, 3], [4, 5, 6]], "F").strides
    (8, 16)
    """

def pad(x: ArrayLike, paddings: int | Sequence[int] | Sequence[Sequence[int]] | Array, mode: Literal['constant', 'reflect', 'symmetric'] = 'constant', value: float = 0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, inside a border of `value`, or of its mirror image as in `mirror_pad`

    As in `np.pad`, `paddings` has a (before, after) pair for each axis, or is one pair or one
    number for every axis.

    NumPy: `np.pad(x, paddings, constant_values=value)`. Its mirroring modes have the same names.
    PyTorch: `F.pad(x, [n for pair in paddings[::-1] for n in pair], value=value)`
        if `np.shape(paddings) == (x.ndim, 2)`

    >>> nf.pad([[1, 2], [3, 4]], [(0, 1), (2, 0)], value=9)
    array([[9, 9, 1, 2],
           [9, 9, 3, 4],
           [9, 9, 9, 9]])
    """

def parallel_stack(x: Sequence[ArrayLike], out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[k] = x[k], which is `stack` along axis 0

    NumPy: `np.stack(x)`
    PyTorch: `torch.stack(x)`

    >>> nf.parallel_stack([[1, 2], [3, 4]])
    array([[1, 2],
           [3, 4]])
    """

def percentile(x: ArrayLike, q: float, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None, *, method: Literal['linear', 'lower', 'higher', 'nearest', 'midpoint'] = 'linear') -> Array:
    r"""z = the value at rank (n - 1) * q / 100 of the sorted elements over `axis`

    `method` says what to do between two ranks, as in NumPy; "nearest" takes the even rank of two
    that are equally near. A lane with a NaN gives NaN, and an empty lane is an error. `execute` has
    only "lower", "higher" and its default, "nearest", which there takes the lower of the two.

    NumPy: `np.percentile(x, q, axis, keepdims=keepdims, method=method)`. It takes several q.
    PyTorch: `torch.quantile(x, q / 100, axis, keepdims, interpolation=method)` if `x.ndim`. It
        takes one axis, or all.

    >>> nf.percentile([[10, 7, 4], [3, 2, 1]], 50)
    array(3.5)
    >>> nf.percentile([[10, 7, 4], [3, 2, 1]], 75, axis=1, method="higher")
    array([10,  3])
    """

def permute(x: ArrayLike, axes: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, where axis k of z is axis `axes[k]` of x. This is `transpose` by another name.

    NumPy: `np.permute_dims(x, axes)`. It gives a view.
    PyTorch: `torch.permute(x, axes)` if `axes is not None`. It gives a view.

    >>> nf.permute(np.zeros((8, 28, 24, 3)), (0, 3, 1, 2)).shape
    (8, 3, 28, 24)
    """

def pnormpool2d(x: ArrayLike, kernel_size: int | Sequence[int] | Array, stride: int | Sequence[int] | Array | None = None, padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCHW', 'NHWC'] = 'NCHW', p: float = 2, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = sum(|x|^p)^(1 / p) over each window of each channel

    The windows are those of maxpool2d, and one with no cells gives 0. `p` is at least 1. The powers
    neither overflow nor underflow.

    NumPy: none
    PyTorch: `F.lp_pool2d(x.abs(), p, kernel_size, stride)`. It has no padding or dilation.

    >>> nf.pnormpool2d([[[[3.0, -4.0, 5.0, 12.0]]]], (1, 2))
    array([[[[ 5., 13.]]]])
    """

def pnormpool2d_bp(x: ArrayLike, grad: ArrayLike, kernel_size: int | Sequence[int] | Array, stride: int | Sequence[int] | Array | None = None, padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCHW', 'NHWC'] = 'NCHW', p: float = 2, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of pnormpool2d: a cell gets grad * sign(x) * (|x| / z)^(p - 1) from each window

    A cell that is 0 gets 0. libnd4j's epsilon is ignored, as it is there.

    >>> nf.pnormpool2d_bp([[[[3.0, -4.0, 0.0, 0.0]]]], [[[[10.0, 1.0]]]], (1, 2))
    array([[[[ 6., -8.,  0.,  0.]]]])
    """

def pointwise_conv2d(x: ArrayLike, w: ArrayLike, bias: ArrayLike | None = None, data_format: Literal['NCHW', 'NHWC'] = 'NCHW', weights_format: Literal['HWIO', 'OIHW', 'OHWI'] = 'OIHW', out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[n, o, p] = bias[o] + sum over i of x[n, i, p] w[o, i]: conv2d with a 1x1 kernel

    NumPy: `np.einsum("nihw,oi->nohw", x, w[:, :, 0, 0], optimize=True)`
    PyTorch: `F.conv2d(x, w, bias)` if `x.size`

    >>> pixels, grey = [[[[1.0, 2.0, 6.0], [4.0, 4.0, 4.0]]]], [[[[0.25], [0.5], [0.25]]]]
    >>> nf.pointwise_conv2d(pixels, grey, data_format="NHWC", weights_format="HWIO")
    array([[[[2.75],
             [4.  ]]]])
    """

def polygamma(n: ArrayLike, x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the nth derivative of digamma(x): (-1)^(n + 1) * n! * zeta(n + 1, x) from n = 1.

    It is NaN unless n is 0, 1, 2...

    In float64 the worst error measured, for n up to 4,096, is 3.5 ULP, and 8 are allowed. For an
    even n and x < 0, where it has roots, those are ULP of max(|z|, n! * 2^(n + 1)).

    NumPy: `scipy.special.polygamma(n, x)`
    PyTorch: `torch.polygamma(int(n), x)` if `n.ndim == 0 and (x > 0).all()`. It takes one n.

    >>> nf.polygamma([0, 1, 2], 1.0)
    array([-0.57721566,  1.64493407, -2.40411381])
    """

def pow(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = x^y

    Floats follow C's `pow`. Where the result is an integer, a negative exponent is an error.

    NumPy: `np.power(x, y)`
    PyTorch: `torch.pow(x, y)`

    >>> nf.pow([2, 8], -1.0)
    array([0.5  , 0.125])
    """

def pow_bp(x: ArrayLike, y: ArrayLike, grad: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of x^y: grad_x = grad * y * x^(y - 1), grad_y = grad * x^y * log(x)

    x^0 is constant, so grad_x is 0 where y is 0. Where x is not positive and has no logarithm,
    grad_y is 0.

    PyTorch: autograd if `np.all(x > 0)`. Its grad_y is NaN where x is negative.

    >>> nf.pow_bp([3.0, -2.0, 0.0], 2.0, [1.0, 1.0, 1.0])
    (array([ 6., -4.,  0.]), array(9.8875106))
    """

def precise_gelu(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x^3))) / 2, and 0 at minus infinity.

    libnd4j cubes 0.044715 * x as a whole, by mistake. This is the published formula, in `execute`
    too. Despite the name, it approximates `gelu`.

    NumPy: `x / 2 * (1 + np.tanh((2 / np.pi) ** 0.5 * (x + 0.044715 * x * x * x)))`
    PyTorch: `F.gelu(x, approximate="tanh")`

    >>> nf.precise_gelu([-1.0, 0.0, 2.0])
    array([-0.15880801,  0.        ,  1.95459769])
    """

def prelu(x: ArrayLike, alpha: ArrayLike, shared_axes: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""The parametric relu: z = alpha * x where x < 0, and x elsewhere

    alpha is broadcast to the shape of x. With `shared_axes` it may instead have any shape, and
    holds, in C order, one slope for each position along the axes that are neither shared nor 0.
    `execute` always reads it so, and numbers the last axis 0, the one before it -1, and so on.

    NumPy: `np.where(x < 0, alpha * x, x)`
    PyTorch: `torch.where(x < 0, alpha * x, x)`. `F.prelu` has its slopes along axis 1.

    >>> nf.prelu([[-4.0, -4.0], [3.0, -8.0]], [0.5, 0.25])
    array([[-2., -1.],
           [ 3., -2.]])
    """

def prelu_bp(x: ArrayLike, alpha: ArrayLike, grad: ArrayLike, shared_axes: int | Sequence[int] | Array | None = None, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of prelu: grad_x as for lrelu, and grad_alpha = sum(grad * x) where x < 0

    Each slope's sum is over the elements that share it.

    >>> nf.prelu_bp([[-4.0, -4.0], [3.0, -8.0]], [0.5, 0.25], np.ones((2, 2)))[1]
    array([ -4., -12.])
    """

def pull_rows(x: ArrayLike, indices: ArrayLike, row_axes: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Row k of z = row indices[k] of x

    A row spans `row_axes`, by default all but the first. Rows are numbered in C order over the
    other axes, and z has one axis in place of those. A negative index counts from the end.

    NumPy: `np.take(x, indices, axis=0)` if `x.ndim`
    PyTorch: `torch.index_select(x, 0, indices)` if `x.ndim`. It refuses a negative index.

    >>> nf.pull_rows([[1, 2], [3, 4], [5, 6]], [2, 0])
    array([[5, 6],
           [1, 2]])
    >>> nf.pull_rows([[1, 2], [3, 4]], [-1, -1, 0], row_axes=0)
    array([[2, 2, 1],
           [4, 4, 3]])
    """

def qr(x: ArrayLike, full_matrices: bool = False, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""q @ r = x, where q has orthonormal columns and r is upper triangular

    With `full_matrices`, q is square. The signs are Householder's, as in LAPACK: each r[k, k] has
    the opposite sign to the element that it replaces, unless there was nothing to clear under it.

    NumPy: `np.linalg.qr(x, "complete" if full_matrices else "reduced")`
    PyTorch: `torch.linalg.qr(x, "complete" if full_matrices else "reduced")`

    >>> q, r = nf.qr([[3, 1], [4, 8]])
    >>> r.round(12)
    array([[-5., -7.],
           [ 0.,  4.]])
    """

def random_bernoulli(shape: int | Sequence[int] | Array, p: ArrayLike = 0.5, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None, seed: int | None = None) -> Array:
    r"""z = 1 with probability p, and otherwise 0

    p broadcasts to `shape`, and is rounded to a multiple of 2^-31. By default z is bool.

    NumPy: none. `rng.random(shape) < p` has this distribution.
    PyTorch: none. `torch.bernoulli` has this distribution.

    >>> nf.random_bernoulli(4, [0, 0.5, 0.5, 1], seed=1)
    array([False,  True,  True,  True])
    """

def random_crop(x: ArrayLike, shape: int | Sequence[int] | Array, out: Array | None = None, backend: Backend = None, *, seed: int | None = None) -> Array:
    r"""z[i] = x[corner + i], for a random corner that keeps a window of `shape` within x

    Every such corner is exactly as likely. In libnd4j and `execute`, a seed of 0 is no seed.

    NumPy: none
    PyTorch: none
    TensorFlow: none. `tf.image.random_crop` has this distribution.

    >>> nf.random_crop(np.arange(20).reshape(4, 5), (2, 3), seed=0)
    array([[10, 11, 12],
           [15, 16, 17]])
    """

def random_exponential(shape: int | Sequence[int] | Array, rate: ArrayLike = 1, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None, seed: int | None = None) -> Array:
    r"""z = -log(u) / rate, for a random u between 0 and 1

    `rate` broadcasts to `shape`. By default z is float64, or has the float dtype of that array.

    NumPy: none. `Generator.exponential` has this distribution, and takes 1 / rate.
    PyTorch: none. `Tensor.exponential_` has this distribution.

    >>> nf.random_exponential(3, rate=10, seed=0)
    array([0.01728169, 0.02553825, 0.14888361])
    """

def random_gamma(shape: int | Sequence[int] | Array, alpha: ArrayLike, beta: ArrayLike = 1, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None, seed: int | None = None) -> Array:
    r"""z is random, with a density in proportion to z^(alpha - 1) e^(-beta z)

    It is drawn by Marsaglia and Tsang's rejection method. For a tiny alpha most of the distribution
    lies below the smallest float, and gives 0. `alpha` and the rate `beta` broadcast to `shape`. By
    default z is float64, or has the float dtype of an array among them.

    In libnd4j and `execute`, the result's shape is `shape` followed by theirs, and by default
    its dtype is that of `alpha`.

    NumPy: none. `Generator.gamma` has this distribution, and takes 1 / beta.
    PyTorch: none. `torch.distributions.Gamma` has this distribution.

    >>> nf.random_gamma(3, alpha=[0.5, 5, 50], seed=0)
    array([ 0.13846157,  7.89495615, 49.62610396])
    """

def random_multinomial(logits: ArrayLike, num_samples: int = 1, axis: int = -1, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None, seed: int | None = None) -> Array:
    r"""z = c with probability softmax(logits)[c], `num_samples` times, with replacement

    The samples take the place of the classes along `axis`. A class whose logit is -inf is never
    drawn. By default z is int64.

    In libnd4j and `execute`, logits is a matrix, and the axis given is the other one, the batch's.
    With none given, `execute` takes [batch, classes], as libnd4j documents but does not do.

    NumPy: none. `Generator.choice` has this distribution, and takes probabilities.
    PyTorch: none. So has `torch.multinomial` with replacement, which takes probabilities.

    >>> nf.random_multinomial([0.0, -np.inf, 1.0], 8, seed=0)
    array([2, 2, 2, 2, 0, 2, 2, 2])
    """

def random_normal(shape: int | Sequence[int] | Array, mean: ArrayLike = 0, stdev: ArrayLike = 1, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None, seed: int | None = None) -> Array:
    r"""z = mean + stdev x, for a random x of the standard normal distribution

    By Box and Muller's method, each pair of elements is a random point of the plane. x reaches 6.7,
    or 9.4 in float64. `mean` and `stdev` broadcast to `shape`. By default z is float64, or has the
    float dtype of an array among them.

    NumPy: none. `Generator.normal` has this distribution.
    PyTorch: none. `torch.normal` has this distribution.

    >>> nf.random_normal(3, seed=0)
    array([-1.7047509 , -1.50517605, -0.91501423])
    """

def random_poisson(shape: int | Sequence[int] | Array, lam: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None, seed: int | None = None) -> Array:
    r"""z = n with probability lam^n e^-lam / n!

    The mean `lam` is from 0 to 9e18, and broadcasts to `shape`. By default z is int64. In a
    narrower integer dtype, a count saturates.

    In libnd4j and `execute`, the result's shape is `shape` followed by that of `lam`, whose dtype
    it has by default.

    NumPy: none. `Generator.poisson` has this distribution.
    PyTorch: none. `torch.poisson` has this distribution.

    >>> nf.random_poisson(3, lam=[0.5, 50, 5000], seed=0)
    array([   1,   48, 4986])
    """

def random_shuffle(x: ArrayLike, axis: int = 0, out: Array | None = None, backend: Backend = None, *, seed: int | None = None) -> Array:
    r"""z = x with its positions along `axis` in a random order

    Every order is exactly as likely, by Fisher and Yates's method. One seed gives the same order to
    any arrays of the same length, such as examples and their labels.

    NumPy: none. `Generator.permutation` has this distribution.
    PyTorch: none. `x[torch.randperm(len(x))]` has this distribution.

    >>> nf.random_shuffle([10, 20, 30, 40, 50], seed=1)
    array([10, 20, 30, 50, 40])
    """

def randomuniform(shape: int | Sequence[int] | Array, low: ArrayLike = 0, high: ArrayLike = 1, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None, seed: int | None = None) -> Array:
    r"""z = low + (high - low) u, for a random u between 0 and 1

    z is below `high`, even after rounding, unless that equals `low`. With an integer `dtype`, each
    integer from `low` to `high - 1` is exactly as likely, and a seed gives the same integers
    in any dtype that holds them. The bounds broadcast to `shape`. By default z is float64, or has
    the float dtype of an array among them.

    Without bounds, libnd4j draws from 0 to the dtype's maximum, and so does `execute`.

    NumPy: none. `Generator.uniform` and `Generator.integers` have these distributions.
    PyTorch: none. `Tensor.uniform_` and `torch.randint` have these distributions.

    >>> nf.randomuniform(3, -1, 1, seed=0)
    array([ 0.7610404 ,  0.21096371, -0.27581777])
    >>> nf.randomuniform(8, 1, 7, dtype="int8", seed=0)
    array([3, 6, 5, 4, 6, 3, 5, 1], dtype=int8)
    """

def range(start: float, limit: float | None = None, step: float = 1, dtype: DTypeLike | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[i] = start + i * step, for ceil((limit - start) / step) elements

    One number alone is the limit. Integers give int64, and are exact. Floats give float64, and are
    computed in it whatever `dtype` is. A step that leads away from the limit is an error.
    libnd4j drops the last element of some ranges that end towards zero, such as this one.

    NumPy: `np.arange(start, limit, step)`. A step that leads away gives no elements.
    PyTorch: `torch.arange(start, limit, step)`. Floats give float32.

    >>> nf.range(5, 0, -2)
    array([5, 3, 1])
    """

def rank(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the number of axes of x, in int32

    NumPy: `np.array(x.ndim, np.int32)`
    PyTorch: `torch.tensor(x.ndim)`

    >>> nf.rank(np.zeros((5, 3)))
    array(2, dtype=int32)
    """

def rationaltanh(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = 1.7159 * sign(x) / (1 + 1 / p), where p = u + u^2 + 1.41645 * u^4 and u = 2|x| / 3

    This approximates 1.7159 * tanh(2x / 3). libnd4j computes 1 - 1 / (1 + p), which is the same
    fraction but loses its digits near 0.

    NumPy: `1.7159 * np.sign(x) * (1 - 1 / (1 + (u := abs(x / 1.5)) + u * u + 1.41645 * u**4))`
    PyTorch: `1.7159 * x.sign() * (1 - 1 / (1 + (u := abs(x / 1.5)) + u * u + 1.41645 * u**4))`

    >>> nf.rationaltanh([-np.inf, 0.0, 1.0]).round(4)
    array([-1.7159,  0.    ,  0.9982])
    """

def rationaltanh_bp(x: ArrayLike, grad: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of rationaltanh at its input x: grad_x = grad * 1.7159 * (dp / dx) / (1 + p)^2

    >>> nf.rationaltanh_bp([0.0, np.inf], [1.0, 1.0]).round(4)
    array([1.1439, 0.    ])
    """

def realdiv(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = x / y, always a float.

    NumPy: `np.divide(x, y)`
    PyTorch: `torch.div(x, y)`. Integers give float32.

    >>> nf.realdiv([1.0, -1.0, 0.0], 0)
    array([ inf, -inf,  nan])
    """

def realdiv_bp(x: ArrayLike, y: ArrayLike, grad: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of x / y, the same as `divide_bp` gives.

    >>> nf.realdiv_bp([2.0, 4.0], 2.0, [1.0, 1.0])
    (array([0.5, 0.5]), array(-1.5))
    """

def reciprocal(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = 1 / x. Integers give float64.

    NumPy: `np.reciprocal(x)`. Integers give truncated integers.
    PyTorch: `torch.reciprocal(x)`

    >>> nf.reciprocal([4, 0])
    array([0.25,  inf])
    """

def rectifiedtanh(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = max(tanh(x), 0)

    NumPy: `np.maximum(np.tanh(x), 0)`
    PyTorch: `torch.tanh(x).relu()`

    >>> nf.rectifiedtanh([-1.0, 0.5])
    array([0.        , 0.46211716])
    """

def rectifiedtanh_bp(x: ArrayLike, grad: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of rectifiedtanh: grad_x = grad / cosh(x)^2 where x > 0, and 0 elsewhere

    >>> nf.rectifiedtanh_bp([0.0, 1.0], [1.0, 1.0])
    array([0.        , 0.41997434])
    """

def reduce_all(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = whether no element is zero over `axis`. True for an empty lane.

    NumPy: `np.all(x, axis, keepdims=keepdims)`
    PyTorch: `torch.all(x, axis, keepdims)`

    >>> nf.reduce_all([[1, 2], [3, 0]], axis=1)
    array([ True, False])
    """

def reduce_amax(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = max(|x|) over `axis`, in the dtype of x. An empty lane is an error.

    NumPy: `np.abs(x).max(axis, keepdims=keepdims)`. `np.amax` takes no magnitudes.
    PyTorch: `torch.abs(x).amax(axis, keepdims)` if `axis != ()`

    >>> nf.reduce_amax([3, -4, 1])
    array(4)
    """

def reduce_amean(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = sum(|x|) / n over `axis`, or NaN where n is 0.

    NumPy: `np.abs(x).mean(axis, keepdims=keepdims)`
    PyTorch: `torch.abs(x).mean(axis, keepdims)` if `axis != ()`

    >>> nf.reduce_amean([3, -4])
    array(3.5)
    """

def reduce_amin(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = min(|x|) over `axis`, in the dtype of x. An empty lane is an error.

    NumPy: `np.abs(x).min(axis, keepdims=keepdims)`. `np.amin` takes no magnitudes.
    PyTorch: `torch.abs(x).amin(axis, keepdims)` if `axis != ()`

    >>> nf.reduce_amin([3, -4, -1])
    array(1)
    """

def reduce_any(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = whether some element is not zero over `axis`. False for an empty lane.

    NumPy: `np.any(x, axis, keepdims=keepdims)`
    PyTorch: `torch.any(x, axis, keepdims)`

    >>> nf.reduce_any([[0, 2], [0, 0]], axis=1)
    array([ True, False])
    """

def reduce_dot(x: ArrayLike, y: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = sum(x * y) over `axis`. x and y broadcast, and integers multiply and add in 64 bits.

    NumPy: `np.sum(x * y, axis, keepdims=keepdims)`
    PyTorch: `torch.sum(x * y, axis, keepdims)` if `axis != ()`

    >>> nf.reduce_dot([[1, 2], [3, 4]], [10, 1], axis=1)
    array([12, 34])
    """

def reduce_dot_bp(x: ArrayLike, y: ArrayLike, grad: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradient of the dot product: grad_x = grad * y and grad_y = grad * x

    Each is summed over the axes along which its input was broadcast.

    >>> nf.reduce_dot_bp([1.0, 2.0], [3.0, 4.0], 10.0)
    (array([30., 40.]), array([10., 20.]))
    """

def reduce_logsumexp(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = log(sum(e^x)) over `axis`, or -inf for an empty lane

    Each lane is shifted by its own maximum, so nothing overflows. libnd4j shifts by the maximum of
    the whole array, and gives -inf for a lane far below it.

    NumPy: `scipy.special.logsumexp(x, axis, keepdims=keepdims)` if `x.ndim`
    PyTorch: `torch.logsumexp(x, axis, keepdims)` if `axis not in (None, ())`

    >>> nf.reduce_logsumexp([[900.0, 900.0], [-900.0, -np.inf], [-np.inf, -np.inf]], axis=1)
    array([ 900.69314718, -900.        ,          -inf])
    """

def reduce_max(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = max(x) over `axis`. An empty lane is an error, but -inf in `execute`.

    NumPy: `np.max(x, axis, keepdims=keepdims)`
    PyTorch: `torch.amax(x, axis, keepdims)` if `axis != ()`

    >>> nf.reduce_max([[2.0, 9.0], [np.nan, 1.0]], axis=1)
    array([ 9., nan])
    """

def reduce_max_bp(x: ArrayLike, grad: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of the maximum: the first maximum, or the first NaN, gets all of grad.

    PyTorch: autograd. Equal maxima share grad evenly.

    >>> nf.reduce_max_bp([7.0, 1.0, 7.0], 6.0)
    array([6., 0., 0.])
    """

def reduce_mean(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = sum(x) / n over `axis`, or NaN where n is 0.

    NumPy: `np.mean(x, axis, keepdims=keepdims)`
    PyTorch: `torch.mean(x, axis, keepdims)` if `axis != ()`. It refuses integers.

    >>> nf.reduce_mean([[1, 2], [4, 8]], axis=0)
    array([2.5, 5. ])
    """

def reduce_mean_bp(x: ArrayLike, grad: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of the mean: grad_x = grad / n

    >>> nf.reduce_mean_bp(np.zeros(4), 2.0)
    array([0.5, 0.5, 0.5, 0.5])
    """

def reduce_min(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = min(x) over `axis`. An empty lane is an error, but inf in `execute`.

    NumPy: `np.min(x, axis, keepdims=keepdims)`
    PyTorch: `torch.amin(x, axis, keepdims)` if `axis != ()`

    >>> nf.reduce_min([[2, 9], [4, 1]], axis=0)
    array([2, 1])
    """

def reduce_min_bp(x: ArrayLike, grad: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of the minimum: the first minimum, or the first NaN, gets all of grad.

    PyTorch: autograd. Equal minima share grad evenly.

    >>> nf.reduce_min_bp([7.0, 1.0, 1.0], 6.0)
    array([0., 6., 0.])
    """

def reduce_norm1(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = sum(|x|) over `axis`

    NumPy: `np.linalg.vector_norm(x, ord=1, axis=axis, keepdims=keepdims)`
    PyTorch: `torch.linalg.vector_norm(x, 1, axis, keepdims)` if `axis != ()`

    >>> nf.reduce_norm1([3.0, -4.0])
    array(7.)
    """

def reduce_norm1_bp(x: ArrayLike, grad: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of the sum of magnitudes: grad_x = grad * sign(x), where the sign of 0 is 0.

    >>> nf.reduce_norm1_bp([3.0, 0.0, -4.0], 2.0)
    array([ 2.,  0., -2.])
    """

def reduce_norm2(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = sqrt(sum(x^2)) over `axis`. The squares neither overflow nor underflow.

    NumPy: `np.linalg.vector_norm(x, axis=axis, keepdims=keepdims)`. Its squares can overflow and
        underflow.
    PyTorch: `torch.linalg.vector_norm(x, 2, axis, keepdims)` if `axis != ()`. Its squares can
        overflow and underflow.

    >>> nf.reduce_norm2([3e200, 4e200])
    array(5.e+200)
    """

def reduce_norm2_bp(x: ArrayLike, grad: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of the Euclidean norm: grad_x = grad * x / norm

    A lane of zeros has no derivative, and gets zeros.

    >>> nf.reduce_norm2_bp([3e200, 4e200], 1.0)
    array([0.6, 0.8])
    """

def reduce_norm_max(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = max(|x|) over `axis`

    NumPy: `np.abs(x).max(axis, keepdims=keepdims)`
    PyTorch: `torch.linalg.vector_norm(x, torch.inf, axis, keepdims)` if `axis != ()`

    >>> nf.reduce_norm_max([3.0, -4.0])
    array(4.)
    """

def reduce_norm_max_bp(x: ArrayLike, grad: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of the largest magnitude: the first such x, or the first NaN, gets grad * sign(x).

    PyTorch: autograd. Equal magnitudes share grad evenly.

    >>> nf.reduce_norm_max_bp([3.0, -4.0, 4.0], 2.0)
    array([ 0., -2.,  0.])
    """

def reduce_prod(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = the product of x over `axis`. No partial product overflows or underflows.

    NumPy: `np.prod(x, axis, keepdims=keepdims)`. Its partial products can overflow.
    PyTorch: `torch.prod(x, axis, keepdims)`. It takes one axis.

    >>> nf.reduce_prod([2.0**900, 2.0**900, 2.0**-900, 2.0**-900, 3.0])
    array(3.)
    """

def reduce_prod_bp(x: ArrayLike, grad: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of the product: grad_x = grad * the product of the other elements

    libnd4j divides the whole product by x, which gives NaN at a zero.

    >>> nf.reduce_prod_bp([3.0, 0.0, 5.0], 1.0)
    array([ 0., 15.,  0.])
    """

def reduce_sqnorm(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = sum(x^2) over `axis`

    NumPy: `np.square(x).sum(axis, keepdims=keepdims)`
    PyTorch: `torch.square(x).sum(axis, keepdims)` if `axis != ()`

    >>> nf.reduce_sqnorm([3.0, -4.0])
    array(25.)
    """

def reduce_sqnorm_bp(x: ArrayLike, grad: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of the sum of squares: grad_x = 2 * x * grad

    >>> nf.reduce_sqnorm_bp([3.0, -4.0], 1.0)
    array([ 6., -8.])
    """

def reduce_stdev(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None, *, ddof: float = 0, dtype: DTypeLike | None = None) -> Array:
    r"""z = sqrt(sum((x - mean)^2) / (n - ddof)) over `axis`

    NumPy: `np.std(x, axis, ddof=ddof, keepdims=keepdims)`
    PyTorch: `torch.std(x, axis, correction=ddof, keepdim=keepdims)` if `axis != ()`. Its default
        correction is 1.

    >>> nf.reduce_stdev([[1.0, 5.0], [3.0, 5.0]], axis=0)
    array([1., 0.])
    """

def reduce_stdev_bp(x: ArrayLike, grad: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None, *, ddof: float = 0) -> Array:
    r"""Gradient of the standard deviation: grad_x = grad * (x - mean) / ((n - ddof) * stdev)

    A constant lane has no derivative. It gets zeros here, and NaN in libnd4j.

    >>> nf.reduce_stdev_bp([[1.0, 3.0], [4.0, 4.0]], [1.0, 1.0], axis=1)
    array([[-0.5,  0.5],
           [ 0. ,  0. ]])
    """

def reduce_sum(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = sum(x) over `axis`

    NumPy: `np.sum(x, axis, keepdims=keepdims)`
    PyTorch: `torch.sum(x, axis, keepdims)` if `axis != ()`. Given no axes, it sums over them all.

    >>> nf.reduce_sum([[1, 2, 3], [4, 5, 6]], axis=1)
    array([ 6, 15])
    """

def reduce_sum_bp(x: ArrayLike, grad: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of the sum: grad_x = grad, repeated over `axis`

    >>> nf.reduce_sum_bp(np.zeros((2, 3)), [1.0, 2.0], axis=1)
    array([[1., 1., 1.],
           [2., 2., 2.]])
    """

def reduce_variance(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None, *, ddof: float = 0, dtype: DTypeLike | None = None) -> Array:
    r"""z = sum((x - mean)^2) / (n - ddof) over `axis`

    NumPy: `np.var(x, axis, ddof=ddof, keepdims=keepdims)`
    PyTorch: `torch.var(x, axis, correction=ddof, keepdim=keepdims)` if `axis != ()`. Its default
        correction is 1.

    >>> nf.reduce_variance(np.float32([30000, 30002, 30004]), ddof=1)
    array(4., dtype=float32)
    """

def reduce_variance_bp(x: ArrayLike, grad: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None, *, ddof: float = 0) -> Array:
    r"""Gradient of the variance: grad_x = grad * 2 * (x - mean) / (n - ddof)

    >>> nf.reduce_variance_bp([1.0, 3.0], 1.0)
    array([-1.,  1.])
    """

def relu(x: ArrayLike, cutoff: float = 0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = max(x, cutoff). The cutoff is a floor, not a threshold, and NaN stays NaN.

    NumPy: `np.maximum(x, cutoff)`
    PyTorch: `torch.clamp(x, min=cutoff)`. `torch.relu` has no cutoff.

    >>> nf.relu([-1.0, 2.0, np.nan])
    array([ 0.,  2., nan])
    """

def relu6(x: ArrayLike, cutoff: float = 0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = min(max(x, cutoff), 6). NaN stays NaN.

    NumPy: `np.clip(x, cutoff, 6)`
    PyTorch: `torch.clamp(x, cutoff, 6)`. `F.relu6` has no cutoff.

    >>> nf.relu6([-1.0, 2.0, 9.0])
    array([0., 2., 6.])
    """

def relu6_bp(x: ArrayLike, grad: ArrayLike, cutoff: float = 0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of relu6 at its input x: grad_x = grad where cutoff < x < 6, and 0 elsewhere.

    PyTorch: autograd. At either end `clamp` passes grad on, and `F.relu6` gives 0 too.

    >>> nf.relu6_bp([0.0, 2.0, 6.0], [5.0, 6.0, 7.0])
    array([0., 6., 0.])
    """

def relu_bp(x: ArrayLike, grad: ArrayLike, cutoff: float = 0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of relu at its input x: grad_x = grad where x > cutoff, and 0 elsewhere.

    PyTorch: autograd. Where x equals the cutoff, `clamp` passes grad on, and `torch.relu` gives 0
        too.

    >>> nf.relu_bp([-1.0, 0.0, 2.0], [5.0, 6.0, 7.0])
    array([0., 0., 7.])
    """

def relu_layer(x: ArrayLike, w: ArrayLike, b: ArrayLike, cutoff: float = 0, out: Array | None = None, backend: Backend = None, *, transpose_w: bool = False) -> Array:
    r"""z = max(x @ w + b, cutoff): xw_plus_b and then relu, in one pass. Integers wrap first.

    NumPy: `np.maximum(x @ (w.T if transpose_w else w) + b, cutoff)` if `b.ndim == 1`
    PyTorch: `F.linear(x, w if transpose_w else w.T, b).clamp(min=cutoff)` if `b.ndim == 1`

    >>> nf.relu_layer([[1, 2]], [[1, -1], [1, -1]], [1, 1])
    array([[4, 0]])
    """

def repeat(x: ArrayLike, repeats: ArrayLike, axis: int | None = None, out: Array | None = None, backend: Backend = None, *, output_size: int | None = None) -> Array:
    r"""z = x, with position k along `axis` repeated `repeats[k]` times

    One count serves for every position. With no `axis`, x is flattened first. `output_size` is the
    length that the axis will have: it lets the result's shape be known without reading the counts.

    NumPy: `np.repeat(x, repeats, axis)`
    PyTorch: `torch.repeat_interleave(x, repeats, axis)`

    >>> nf.repeat([7, 8, 9], [2, 0, 3])
    array([7, 7, 9, 9, 9])
    """

def replace_nans(x: ArrayLike, value: float = 0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = value where x is NaN, and x elsewhere. Infinities stay.

    NumPy: `np.where(np.isnan(x), value, x)`
    PyTorch: `torch.nan_to_num(x, value, torch.inf, -torch.inf)`

    >>> nf.replace_nans([1.0, np.nan, np.inf], -1)
    array([ 1., -1., inf])
    """

def reshape(x: ArrayLike, shape: int | Sequence[int] | Array, out: Array | None = None, backend: Backend = None, *, layout: Literal['C', 'F'] = 'C') -> Array:
    r"""z = the elements of x, counted in C order, as a new array of `shape`

    One size may be -1, for whatever is left. `layout` is the order of z in memory, and changes no
    value.

    NumPy: `np.reshape(x, shape)`. It gives a view where it can, and its `order` changes the values.
    PyTorch: `torch.reshape(x, shape)`. It gives a view where it can.

    >>> nf.reshape([[1, 2, 3], [4, 5, 6]], (-1, 2))
    array([[1, 2],
           [3, 4],
           [5, 6]])
    """

def reshapeas(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = reshape(x, y.shape)

    libnd4j can change the shape of x itself. Here `out` must already have the shape of y.

    NumPy: `np.reshape(x, y.shape)`. It gives a view where it can.
    PyTorch: `x.reshape_as(y)`. It gives a view where it can.

    >>> nf.reshapeas([1, 2, 3, 4], np.zeros((2, 2)))
    array([[1, 2],
           [3, 4]])
    """

def resize_area(image: ArrayLike, size: int | Sequence[int] | Array, align_corners: bool = False, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""Resize by giving each new pixel the mean of the area that it covers.

    With `align_corners`, a new pixel is (old size - 1) / (new size - 1) old ones wide.

    NumPy: `image.reshape(*image.shape[:-3], size[0], image.shape[-3] // size[0], size[1],
    image.shape[-2] // size[1], image.shape[-1]).mean((-4, -2))` if `image.shape[-3] % size[0] ==
    image.shape[-2] % size[1] == 0`
    PyTorch: none. Its "area" counts every pixel that is touched in full.
    TensorFlow: `tf.raw_ops.ResizeArea(images=image, size=size, align_corners=align_corners)` if `1
    not in image.shape[-3:-1]`

    >>> nf.resize_area([[[0.0], [30.0], [60.0]]], (1, 2))[..., 0]
    array([[10., 50.]])
    """

def resize_bicubic(image: ArrayLike, size: int | Sequence[int] | Array, align_corners: bool = False, half_pixel_centers: bool = False, out: Array | None = None, backend: Backend = None, *, quantize: bool = False, dtype: DTypeLike | None = None) -> Array:
    r"""Resize by cubic curves through the 4 by 4 nearest pixels.

    With `half_pixel_centers` this is `image_resize`'s "bicubic". Otherwise Keys's coefficient is
    -0.75, and edge pixels repeat. `execute` sets `quantize`, which is as for `image_resize`.

    NumPy: none
    PyTorch: `F.interpolate(image.permute(0, 3, 1, 2), size, mode="bicubic",
    align_corners=True).permute(0, 2, 3, 1)` if `align_corners`
    TensorFlow: `tf.raw_ops.ResizeBicubic(images=image, size=size, align_corners=align_corners,
    half_pixel_centers=half_pixel_centers)` if `quantize`

    >>> nf.resize_bicubic([[[0.0], [0.0], [32.0]]], (1, 5), align_corners=True)[..., 0]
    array([[ 0., -3.,  0., 16., 32.]])
    """

def resize_bilinear(image: ArrayLike, size: int | Sequence[int] | Array, align_corners: bool = False, half_pixel_centers: bool = False, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""Resize by straight lines between neighbouring pixels.

    This is `image_resize` with "asymmetric" coordinates, unless a flag chooses others.

    NumPy: `scipy.ndimage.zoom(image, (1, size[0] / image.shape[1], size[1] / image.shape[2], 1),
    order=1, mode="nearest")` if `align_corners and image.ndim == 4 and image.size`
    PyTorch: `F.interpolate(image.permute(0, 3, 1, 2), size, mode="bilinear",
    align_corners=align_corners).permute(0, 2, 3, 1)` if `align_corners or half_pixel_centers`
    TensorFlow: `tf.raw_ops.ResizeBilinear(images=image, size=size, align_corners=align_corners,
    half_pixel_centers=half_pixel_centers)`

    >>> nf.resize_bilinear([[[0.0], [30.0]]], (1, 4), align_corners=True)[..., 0]
    array([[ 0., 10., 20., 30.]])
    """

def resize_images(image: ArrayLike, size: int | Sequence[int] | Array, method: Literal['bilinear', 'nearest', 'bicubic', 'area'] = 'bilinear', align_corners: bool = False, preserve_aspect_ratio: bool = False, out: Array | None = None, backend: Backend = None, *, quantize: bool = False, dtype: DTypeLike | None = None) -> Array:
    r"""`resize_bilinear`, `resize_nearest_neighbor`, `resize_bicubic` or `resize_area`, by name.

    `preserve_aspect_ratio` is as for `image_resize`. In `execute`, for both ops, it keeps the
    height that is given and rounds the width up. libnd4j leaves a "bicubic" result unwritten.

    NumPy: none
    PyTorch: `F.interpolate(image.permute(0, 3, 1, 2), size, mode=method,
    align_corners=True).permute(0, 2, 3, 1)` if `align_corners and method in ("bilinear",
    "bicubic")`
    TensorFlow: `tf.compat.v1.image.resize(image, size, ["bilinear", "nearest", "bicubic",
    "area"].index(method), align_corners, preserve_aspect_ratio)` if `quantize == (method ==
    "bicubic") and 1 not in image.shape[-3:-1]`

    >>> nf.resize_images(np.zeros((30, 40, 3)), (8, 8), preserve_aspect_ratio=True).shape
    (6, 8, 3)
    """

def resize_nearest_neighbor(image: ArrayLike, size: int | Sequence[int] | Array, align_corners: bool = False, half_pixel_centers: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Resize by copying pixels, of any dtype.

    New pixel i is old pixel floor(i * old size / new size). Either flag chooses other coordinates,
    as for `image_resize`, and then the nearest pixel, or the later of two.

    NumPy: `image.take(np.arange(size[0]) * image.shape[-3] // size[0], -3).take(np.arange(size[1])
    * image.shape[-2] // size[1], -2)`
    PyTorch: `F.interpolate(image.permute(0, 3, 1, 2), size).permute(0, 2, 3, 1)`. It finds places
    in float32, and may be a pixel off.
    TensorFlow: `tf.raw_ops.ResizeNearestNeighbor(images=image, size=size,
    align_corners=align_corners, half_pixel_centers=half_pixel_centers)`

    >>> nf.resize_nearest_neighbor([[[0], [10], [20]]], (1, 6), align_corners=True)[..., 0]
    array([[ 0,  0, 10, 10, 20, 20]])
    """

def reverse(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, back to front along each of `axis`

    By default every axis is reversed, as in `np.flip`. In `execute`, no axes gives a copy.

    NumPy: `np.flip(x, axis)`. It gives a view.
    PyTorch: `torch.flip(x, axis)` if `isinstance(axis, tuple)`

    >>> nf.reverse([[1, 2, 3], [4, 5, 6]], axis=1)
    array([[3, 2, 1],
           [6, 5, 4]])
    """

def reverse_bp(x: ArrayLike, grad: ArrayLike, axis: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""grad_x = reverse(grad, axis)

    >>> nf.reverse_bp(np.zeros(3), [1.0, 2.0, 3.0])
    array([3., 2., 1.])
    """

def reverse_sequence(x: ArrayLike, lengths: ArrayLike, seq_axis: int = 1, batch_axis: int = 0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, with the first `lengths[b]` steps of batch entry b back to front

    The steps after those, such as padding, stay where they are.

    NumPy: `np.stack([np.concatenate([row[:n][::-1], row[n:]]) for row, n in zip(x, lengths)])`
    PyTorch: none
    TensorFlow: `tf.reverse_sequence(x, lengths, seq_axis, batch_axis)`

    >>> nf.reverse_sequence([[1, 2, 3, 0], [4, 5, 0, 0]], [3, 2])
    array([[3, 2, 1, 0],
           [5, 4, 0, 0]])
    """

def reversedivide(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = y / x, with integers treated as `divide` treats them.

    NumPy: `np.divide(y, x)`
    PyTorch: `torch.div(y, x)`. Integers give float32.

    >>> nf.reversedivide([2, -4], 6)
    array([ 3. , -1.5])
    """

def reversedivide_bp(x: ArrayLike, y: ArrayLike, grad: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of y / x: grad_x = -grad * y / x^2, grad_y = grad / x

    libnd4j's grad_y is wrong where y is a scalar and x is not.

    >>> nf.reversedivide_bp([2.0, 4.0], 2.0, [1.0, 1.0])
    (array([-0.5  , -0.125]), array(0.75))
    """

def reversemod(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, truncate: bool = False, dtype: DTypeLike | None = None) -> Array:
    r"""z = the remainder of y by x, as `mod` takes it.

    libnd4j always truncates, and so does `execute`. libnd4j also casts both operands to int32
    first, which `execute` does not.

    NumPy: `np.fmod(y, x) if truncate else np.mod(y, x)`
    PyTorch: `torch.fmod(y, x) if truncate else torch.remainder(y, x)`

    >>> nf.reversemod(3, [7, -7])
    array([1, 2])
    """

def reversemod_bp(x: ArrayLike, y: ArrayLike, grad: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None, *, truncate: bool = False) -> tuple[Array, ...]:
    r"""Gradients of mod(y, x): grad_x = -grad * the whole quotient of y by x, grad_y = grad

    libnd4j gives zeros for both, which is not the derivative.

    >>> nf.reversemod_bp(2.0, [7.0, -7.0], [1.0, 10.0])
    (array(37.), array([ 1., 10.]))
    """

def reversesubtract(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = y - x

    NumPy: `np.subtract(y, x)`
    PyTorch: `torch.sub(y, x)`

    >>> nf.reversesubtract([5, 7], 2)
    array([-3, -5])
    """

def reversesubtract_bp(x: ArrayLike, y: ArrayLike, grad: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of y - x: grad_x = -grad, grad_y = grad

    >>> nf.reversesubtract_bp([2.0, 4.0], 3.0, [1.0, 10.0])
    (array([ -1., -10.]), array(11.))
    """

def rgb_to_grs(image: ArrayLike, channel_axis: int = -1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Grey = 0.2989 red + 0.587 green + 0.114 blue, on a channel axis of size 1.

    A uint8 image gives float32. `execute` truncates that to the image's dtype.

    NumPy: `image @ [[0.2989], [0.587], [0.114]]`
    PyTorch: `image @ image.new_tensor([[0.2989], [0.587], [0.114]])`
    TensorFlow: `tf.image.rgb_to_grayscale(tf.cast(image, "float32"))`

    >>> nf.rgb_to_grs([100.0, 200.0, 0.0])
    array([147.29])
    """

def rgb_to_hsv(image: ArrayLike, channel_axis: int = -1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Hue, saturation and value, from red, green and blue on any scale.

    Hue is in turns, from 0 to 1. Value is the largest channel, and saturation is the share of it
    that the smallest lacks. A grey has hue 0. A uint8 image gives float32, with values up to 255.

    NumPy: none
    PyTorch: none
    TensorFlow: `tf.image.rgb_to_hsv(image)` if `image.size and image.max(-1).min() > 0`

    >>> nf.rgb_to_hsv([0.2, 0.8, 0.8])
    array([0.5 , 0.75, 0.8 ])
    """

def rgb_to_yiq(image: ArrayLike, channel_axis: int = -1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""NTSC's luma Y = 0.299 red + 0.587 green + 0.114 blue, and its colour signals I and Q.

    NumPy: none
    PyTorch: none
    TensorFlow: `tf.image.rgb_to_yiq(image)`

    >>> nf.rgb_to_yiq([1.0, 0.0, 0.0]).round(3)
    array([0.299, 0.596, 0.212])
    """

def rgb_to_yuv(image: ArrayLike, channel_axis: int = -1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""PAL's luma Y, as in `rgb_to_yiq`, with U = 0.492 (blue - Y) and V = 0.877 (red - Y).

    NumPy: none
    PyTorch: none
    TensorFlow: `tf.image.rgb_to_yuv(image)`

    >>> nf.rgb_to_yuv([1.0, 0.0, 0.0]).round(3)
    array([ 0.299, -0.147,  0.615])
    """

def rint(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the nearest whole number. Halves go to the even one.

    NumPy: `np.rint(x)`. Integers become floats.
    PyTorch: `torch.round(x)`

    >>> nf.rint([-2.5, 0.5, 1.5, 1.7])
    array([-2.,  0.,  2.,  2.])
    """

def rms_prop_updater(grad: ArrayLike, s: ArrayLike, lr: float = 0.01, decay: float = 0.99, epsilon: float = 1e-08, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""RMSProp: new_s = decay * s + (1 - decay) * grad^2;
    update = lr * grad / (sqrt(new_s) + epsilon)

    s starts at 0. The update is to be subtracted from the parameters.

    NumPy: `(lr * grad / (np.sqrt(s := decay * s + (1 - decay) * grad * grad) + epsilon), s)`
    PyTorch: none. `torch.optim.RMSprop` takes the same steps, and calls the decay alpha.

    >>> nf.rms_prop_updater([4.0], [0.0], lr=0.5, decay=0.75, epsilon=0)
    (array([1.]), array([4.]))
    """

def roll(x: ArrayLike, shift: int | Sequence[int] | Array, axis: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[(i + shift) mod size] = x[i] along each of `axis`

    One shift serves for every axis, and those of an axis that is named twice add up. With no
    `axis`, the elements roll in C order, as if x were flat.

    NumPy: `np.roll(x, shift, axis)`
    PyTorch: `torch.roll(x, shift, axis or ())`. It needs a shift for each axis.

    >>> nf.roll([1, 2, 3, 4, 5], 2)
    array([4, 5, 1, 2, 3])
    """

def round(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the nearest whole number. Halves go away from zero, as in C.

    NumPy: `np.trunc(x + np.copysign(0.5, x))`. `np.round` sends halves to even, as `rint` does.
    PyTorch: `torch.trunc(x + 0.5 * torch.sign(x))`. `torch.round` sends halves to even.

    >>> nf.round([-2.5, 0.5, 1.5, 1.7])
    array([-3.,  1.,  2.,  2.])
    """

def rshift_bits(x: ArrayLike, count: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = x >> count, keeping the sign, which is all that a count out of range leaves.

    NumPy: `np.right_shift(x, count)`
    PyTorch: `torch.bitwise_right_shift(x, count)`

    >>> nf.rshift_bits(np.int32([5, -8, -8]), np.int32([1, 1, 40]))
    array([ 2, -4, -1], dtype=int32)
    """

def rsqrt(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = 1 / sqrt(x), or NaN where x is negative.

    NumPy: `1 / np.sqrt(x)`
    PyTorch: `torch.rsqrt(x)`

    >>> nf.rsqrt([4.0, 0.0, -1.0])
    array([0.5, inf, nan])
    """

def scatter_add(x: ArrayLike, indices: ArrayLike, updates: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, and then z[indices[k]] += updates[k] for each k

    Every repeat of an index applies, and a negative one counts from the end. `updates` broadcasts
    to a row for each index, and takes the dtype of x. `out=x` updates x in place.

    NumPy: `np.add.at(z := x.copy(), indices, updates) or z`
    PyTorch: `x.index_put((indices.long(),), updates, accumulate=True)`

    >>> nf.scatter_add([0, 0, 0], [2, 0, 2, 2], [1, 2, 3, 4])
    array([2, 0, 8])
    """

def scatter_div(x: ArrayLike, indices: ArrayLike, updates: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = x, and then z[indices[k]] /= updates[k] for each k

    The arguments are those of `scatter_add`. Integers give float64. With an integer `dtype`, which
    is how `execute` divides integers, each quotient is truncated toward zero and a zero divisor is
    an error.

    NumPy: `np.divide.at(z := x.copy(), indices, updates) or z`
    PyTorch: none

    >>> nf.scatter_div([8, 8, 8], [2, 0, 2], [2, 16, 4])
    array([0.5, 8. , 1. ])
    >>> nf.scatter_div([9, -9], [1, 1], 2, dtype="int64")
    array([ 9, -2])
    """

def scatter_max(x: ArrayLike, indices: ArrayLike, updates: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, and then z[indices[k]] = max(z[indices[k]], updates[k]) for each k

    The arguments are those of `scatter_add`. NaN propagates.

    NumPy: `np.maximum.at(z := x.copy(), indices, updates) or z`
    PyTorch: `x.index_reduce(0, indices.long(), updates, "amax")`
        if `updates.shape == (indices.size, *x.shape[1:]) and indices.ndim == 1
        and (indices >= 0).all()`

    >>> nf.scatter_max([5, 5, 5], [2, 0, 2], [9, 3, 7])
    array([5, 5, 9])
    """

def scatter_min(x: ArrayLike, indices: ArrayLike, updates: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, and then z[indices[k]] = min(z[indices[k]], updates[k]) for each k

    The arguments are those of `scatter_add`. NaN propagates.

    NumPy: `np.minimum.at(z := x.copy(), indices, updates) or z`
    PyTorch: `x.index_reduce(0, indices.long(), updates, "amin")`
        if `updates.shape == (indices.size, *x.shape[1:]) and indices.ndim == 1
        and (indices >= 0).all()`

    >>> nf.scatter_min([5, 5, 5], [2, 0, 2], [1, 8, 3])
    array([5, 5, 1])
    """

def scatter_mul(x: ArrayLike, indices: ArrayLike, updates: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, and then z[indices[k]] *= updates[k] for each k

    The arguments are those of `scatter_add`.

    NumPy: `np.multiply.at(z := x.copy(), indices, updates) or z`
    PyTorch: `x.index_reduce(0, indices.long(), updates, "prod")`
        if `updates.shape == (indices.size, *x.shape[1:]) and indices.ndim == 1
        and (indices >= 0).all()`

    >>> nf.scatter_mul([1, 1, 1], [2, 0, 2], [2, 3, 4])
    array([3, 1, 8])
    """

def scatter_nd(indices: ArrayLike, updates: ArrayLike, shape: int | Sequence[int] | Array, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = `scatter_nd_add` into zeros of `shape`. It is the gradient of `gather_nd`.

    NumPy: `np.add.at(z := np.zeros(shape, updates.dtype), (*np.moveaxis(indices, -1, 0),), updates)
        or z`
    PyTorch: `updates.new_zeros(shape).index_put_(indices.long().unbind(-1), updates, True)`

    >>> nf.scatter_nd([[3], [0], [3]], [1, 2, 4], shape=5)
    array([2, 0, 0, 5, 0])
    """

def scatter_nd_add(x: ArrayLike, indices: ArrayLike, updates: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, and then z[indices[k, 0], indices[k, 1], ...] += updates[k] for each k

    Every repeat applies, and a negative coordinate counts from the end. `updates` broadcasts to
    the shape that `gather_nd` would give, and takes the dtype of x.

    NumPy: `np.add.at(z := x.copy(), (*np.moveaxis(indices, -1, 0),), updates) or z`
    PyTorch: `x.index_put(indices.long().unbind(-1), updates, accumulate=True)`

    >>> nf.scatter_nd_add([[1, 1], [1, 1]], [[0, 1], [1, 0], [0, 1]], [10, 20, 30])
    array([[ 1, 41],
           [21,  1]])
    """

def scatter_nd_sub(x: ArrayLike, indices: ArrayLike, updates: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, and then z[indices[k, 0], indices[k, 1], ...] -= updates[k] for each k

    The arguments are those of `scatter_nd_add`.

    NumPy: `np.subtract.at(z := x.copy(), (*np.moveaxis(indices, -1, 0),), updates) or z`
    PyTorch: `x.index_put(indices.long().unbind(-1), -updates, accumulate=True)`

    >>> nf.scatter_nd_sub([[9, 9], [9, 9]], [[1], [1]], [[1, 2], [3, 4]])
    array([[9, 9],
           [5, 3]])
    """

def scatter_nd_update(x: ArrayLike, indices: ArrayLike, updates: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, and then z[indices[k, 0], indices[k, 1], ...] = updates[k] for each k

    The arguments are those of `scatter_nd_add`. The last repeat wins.

    NumPy: `(z := x.copy()).__setitem__((*np.moveaxis(indices, -1, 0),), updates) or z`
    PyTorch: none. `index_put` does not say which repeat wins.

    >>> nf.scatter_nd_update([[0, 0], [0, 0]], [[0, 1], [1, 0], [0, 1]], [1, 2, 3])
    array([[0, 3],
           [2, 0]])
    """

def scatter_sub(x: ArrayLike, indices: ArrayLike, updates: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, and then z[indices[k]] -= updates[k] for each k

    The arguments are those of `scatter_add`.

    NumPy: `np.subtract.at(z := x.copy(), indices, updates) or z`
    PyTorch: `x.index_put((indices.long(),), -updates, accumulate=True)`

    >>> nf.scatter_sub([10, 10, 10], [2, 0, 2], [1, 2, 3])
    array([ 8, 10,  6])
    """

def scatter_upd(x: ArrayLike, indices: ArrayLike, updates: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, and then z[indices[k]] = updates[k] for each k, so the last repeat of an index wins

    The arguments are those of `scatter_add`.

    NumPy: `(z := x.copy()).__setitem__(indices, updates) or z`
    PyTorch: none. `index_put` does not say which repeat wins.

    >>> nf.scatter_upd([0, 0, 0], [2, 0, 2], [1, 2, 3])
    array([2, 0, 3])
    """

def scatter_update(x: ArrayLike, indices: ArrayLike, updates: ArrayLike, combine: Literal['add', 'subtract', 'multiply', 'divide', 'reverse_subtract', 'reverse_divide', 'assign'] = 'assign', row_axes: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = x, and then row indices[k] of z is combined with row k of `updates`, for each k

    Rows are those of `pull_rows`: they span `row_axes`, by default all but the first, and are
    numbered in C order over the other axes. Surplus rows of `updates` are ignored. libnd4j changes
    x itself, as `out=x` does here. z has the dtype of x, or `dtype`, and integers divide as in
    `scatter_div`.

    NumPy: `np.add.at(z := x.copy(), indices, updates) or z`
        if `combine == "add" and len(updates) == len(indices)`
    PyTorch: `x.index_put((indices.long(),), updates, accumulate=True)`
        if `combine == "add" and len(updates) == len(indices)`

    >>> nf.scatter_update([[1, 2], [3, 4]], [1], [[10], [20]], "reverse_subtract", row_axes=0)
    array([[ 1,  8],
           [ 3, 16]])
    """

def sconv2d(x: ArrayLike, w_depth: ArrayLike, w_point: ArrayLike | None = None, bias: ArrayLike | None = None, stride: int | Sequence[int] | Array = (1,), padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCHW', 'NHWC'] = 'NCHW', weights_format: Literal['HWIO', 'OIHW', 'OHWI'] = 'OIHW', out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = pointwise_conv2d(depthwise_conv2d(x, w_depth), w_point, bias): a separable convolution

    `stride`, `padding` and `dilation` are the depthwise step's. Without `w_point`, that step adds
    the bias and is all there is. The image between the two is not rounded to a 16-bit dtype.
    libnd4j skips the pointwise step where x has one channel.

    NumPy: none
    PyTorch: `F.conv2d(F.conv2d(x, w_depth.transpose(0, 1).reshape(-1, 1, *w_depth.shape[2:]), None,
        stride, padding, dilation, x.shape[1]), w_point, bias)` if `x.size and w_point is not None`

    >>> x, w_depth = [[[[1, 2, 3]], [[4, 6, 9]]]], [[[[1, 1]], [[-1, 1]]]]
    >>> nf.sconv2d(x, w_depth, w_point=[[[[10]], [[1]]]])
    array([[[[32., 53.]]]])
    """

def sconv2d_bp(x: ArrayLike, w_depth: ArrayLike, grad: ArrayLike, w_point: ArrayLike | None = None, bias: ArrayLike | None = None, stride: int | Sequence[int] | Array = (1,), padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] | Array = (1,), data_format: Literal['NCHW', 'NHWC'] = 'NCHW', weights_format: Literal['HWIO', 'OIHW', 'OHWI'] = 'OIHW', out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of sconv2d: of x and w_depth, then of w_point and the bias where they are given

    >>> grads = nf.sconv2d_bp([[[[1, 2, 3]]]], [[[[5, 7]]]], [[[[1, 10]]]], w_point=[[[[2]]]])
    >>> [each.ravel() for each in grads]
    [array([ 10., 114., 140.]), array([42., 64.]), array([329.])]
    """

def segment_max(x: ArrayLike, ids: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[s] = the largest of the rows x[k] with ids[k] = s, or 0 if there are none

    The ids are as in `segment_sum`. NaN propagates.

    NumPy: `np.maximum.reduceat(x, np.flatnonzero(np.diff(ids, prepend=-1)))` if `ids.size and
        np.bincount(ids.astype(int)).all()`
    PyTorch: `x.new_zeros(int(ids[-1]) + 1, *x.shape[1:]).index_reduce_(0, ids.long(), x, "amax",
        include_self=False)` if `ids.size`

    >>> nf.segment_max([-1, -2, 3, 4], [0, 0, 2, 2])
    array([-1,  0,  4])
    """

def segment_max_bp(x: ArrayLike, ids: ArrayLike, grad: ArrayLike, out: Array | None = None, backend: Backend = None, *, ties: Literal['first', 'all'] = 'first') -> Array:
    r"""Gradient of the segments' maxima: the first maximum, or the first NaN, gets all of grad.

    With `ties="all"`, as in libnd4j and `execute`, so does every element that equals it.

    PyTorch: autograd. Equal maxima share grad evenly.

    >>> nf.segment_max_bp([1.0, 7.0, 7.0], [0, 1, 1], [5.0, 8.0])
    array([5., 8., 0.])
    """

def segment_mean(x: ArrayLike, ids: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[s] = the mean of the rows x[k] with ids[k] = s, or 0 if there are none

    The ids are as in `segment_sum`. Integers give float64.

    NumPy: `(np.add.reduceat(x, k := np.flatnonzero(np.diff(ids, prepend=-1))).T / np.diff(k,
        append=len(x))).T` if `ids.size and np.bincount(ids.astype(int)).all()`
    PyTorch: `x.new_zeros(int(ids[-1]) + 1, *x.shape[1:]).index_reduce_(0, ids.long(), x, "mean",
        include_self=False)` if `ids.size`

    >>> nf.segment_mean([1, 2, 3, 4], [0, 0, 2, 2])
    array([1.5, 0. , 3.5])
    """

def segment_mean_bp(x: ArrayLike, ids: ArrayLike, grad: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of the segments' means: grad_x[k] = grad[ids[k]] / n, for a segment of n rows

    NumPy: `(grad.T / np.bincount(ids.ravel().astype(int),
        minlength=len(grad)).clip(1).astype(grad.dtype)).T.take(ids, 0)`

    >>> nf.segment_mean_bp(np.zeros(3), [0, 1, 1], [5.0, 8.0])
    array([5., 4., 4.])
    """

def segment_min(x: ArrayLike, ids: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[s] = the smallest of the rows x[k] with ids[k] = s, or 0 if there are none

    The ids are as in `segment_sum`. NaN propagates.

    NumPy: `np.minimum.reduceat(x, np.flatnonzero(np.diff(ids, prepend=-1)))` if `ids.size and
        np.bincount(ids.astype(int)).all()`
    PyTorch: `x.new_zeros(int(ids[-1]) + 1, *x.shape[1:]).index_reduce_(0, ids.long(), x, "amin",
        include_self=False)` if `ids.size`

    >>> nf.segment_min([-1, -2, 3, 4], [0, 0, 2, 2])
    array([-2,  0,  3])
    """

def segment_min_bp(x: ArrayLike, ids: ArrayLike, grad: ArrayLike, out: Array | None = None, backend: Backend = None, *, ties: Literal['first', 'all'] = 'first') -> Array:
    r"""Gradient of the segments' minima: the first minimum, or the first NaN, gets all of grad.

    With `ties="all"`, as in libnd4j and `execute`, so does every element that equals it.

    PyTorch: autograd. Equal minima share grad evenly.

    >>> nf.segment_min_bp([1.0, 7.0, 7.0], [0, 1, 1], [5.0, 8.0])
    array([5., 8., 0.])
    """

def segment_prod(x: ArrayLike, ids: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z[s] = the product of the rows x[k] with ids[k] = s, or 1 if there are none

    The ids and the dtype are as in `segment_sum`.

    NumPy: `np.multiply.reduceat(x, np.flatnonzero(np.diff(ids, prepend=-1)))` if `ids.size and
        np.bincount(ids.astype(int)).all()`
    PyTorch: `x.new_ones(int(ids[-1]) + 1, *x.shape[1:]).index_reduce_(0, ids.long(), x, "prod",
        include_self=False)` if `ids.size`

    >>> nf.segment_prod([1, 2, 3, 4], [0, 0, 2, 2])
    array([ 2,  1, 12])
    """

def segment_prod_bp(x: ArrayLike, ids: ArrayLike, grad: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of the segments' products: grad times the product of the segment's other rows

    libnd4j divides the whole product by x, which gives NaN at a zero.

    >>> nf.segment_prod_bp([7.0, 0.0, 3.0], [0, 1, 1], [1.0, 2.0])
    array([1., 6., 0.])
    """

def segment_sum(x: ArrayLike, ids: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z[s] = the sum of the rows x[k] with ids[k] = s, or 0 if there are none

    The ids are sorted and not negative, and z has a row for each up to the last. Integers are
    summed in 64 bits, or in `dtype`; `execute` keeps the dtype of x.

    NumPy: `np.add.reduceat(x, np.flatnonzero(np.diff(ids, prepend=-1)))` if `ids.size and
        np.bincount(ids.astype(int)).all()`
    PyTorch: `x.new_zeros(int(ids[-1]) + 1, *x.shape[1:]).index_add_(0, ids.long(), x)`
        if `ids.size`

    >>> nf.segment_sum([1, 2, 3, 4], [0, 0, 2, 2])
    array([3, 0, 7])
    """

def segment_sum_bp(x: ArrayLike, ids: ArrayLike, grad: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of the segments' sums: grad_x[k] = grad[ids[k]]

    `execute` also returns zeros for the ids, as it does for every segment gradient.

    NumPy: `grad.take(ids, 0)`

    >>> nf.segment_sum_bp(np.zeros(3), [0, 1, 1], [5.0, 8.0])
    array([5., 8., 8.])
    """

def select(cond: ArrayLike, x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = x where cond is true, and y elsewhere. All three broadcast.

    In libnd4j and `execute`, x and y have one shape, and a cond with an element for each index of
    their first axis chooses along that axis.

    NumPy: `np.where(cond, x, y)`
    PyTorch: `torch.where(cond, x, y)`

    >>> nf.select([True, False, True], [1, 2, 3], 0)
    array([1, 0, 3])
    """

def selu(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""The scaled elu: z = 1.0507... * elu(x, alpha=1.6732...)

    The constants are those that give standard normal inputs a mean of 0 and a variance of 1.

    NumPy: `1.0507009873554805 * np.where(x < 0, 1.6732632423543772 * np.expm1(x), x)`
    PyTorch: `F.selu(x)`

    >>> nf.selu([-np.inf, 1.0])
    array([-1.75809934,  1.05070099])
    """

def selu_bp(x: ArrayLike, grad: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of selu at its input x: grad_x = grad * 1.0507..., times 1.6732... * e^x if x <= 0

    >>> nf.selu_bp([0.0, 1.0], [1.0, 1.0])
    array([1.75809934, 1.05070099])
    """

def sequence_mask(lengths: ArrayLike, max_len: int | None = None, dtype: DTypeLike | None = None, out: Array | None = None, backend: Backend = None, *, grows: bool = False) -> Array:
    r"""z[..., j] = j < lengths[...], for j below `max_len`, as bool unless `dtype` is given

    `max_len` is by default the longest length. With `grows` it is raised to that, as it always is
    in `execute`; otherwise longer sequences are cut short.

    NumPy: `np.arange(max_len) < np.asarray(lengths)[..., None]` if `max_len is not None`
    PyTorch: `torch.arange(max_len) < lengths[..., None]` if `max_len is not None`
    TensorFlow: `tf.sequence_mask(lengths, max_len)` if `lengths.dtype.itemsize >= 4`

    >>> nf.sequence_mask([1, 3])
    array([[ True, False, False],
           [ True,  True,  True]])
    """

def set_shape(x: ArrayLike, shape: int | Sequence[int] | Array, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = reshape(x, shape), in F order in memory if x is

    NumPy: `np.reshape(x, shape)`. It gives a view where it can.
    PyTorch: `torch.reshape(x, shape)`. It gives a view where it can.

    >>> np.isfortran(nf.set_shape(np.zeros((2, 6), order="F"), (3, 4)))
    True
    """

def sgd_updater(grad: ArrayLike, lr: float = 0.001, out: Array | None = None, backend: Backend = None) -> Array:
    r"""update = lr * grad, to be subtracted from the parameters

    NumPy: `lr * grad`
    PyTorch: `lr * grad`

    >>> nf.sgd_updater([2.0, -4.0], lr=0.5)
    array([ 1., -2.])
    """

def shannon_entropy(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = -sum(x * log2(x)) over `axis`: `entropy`, in bits

    NumPy: `scipy.special.entr(x).sum(axis, keepdims=keepdims) / np.log(2)`
    PyTorch: `torch.special.entr(x).sum(axis, keepdims) / np.log(2)` if `axis != ()`

    >>> nf.shannon_entropy([0.5, 0.25, 0.25, 0.0])
    array(1.5)
    """

def shape_of(x: ArrayLike, dtype: DTypeLike | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x.shape, in int64 unless `dtype` is given

    NumPy: `np.array(x.shape, int)`
    PyTorch: `torch.tensor(x.shape)`

    >>> nf.shape_of(np.zeros((5, 3)))
    array([5, 3])
    """

def shapes_of(x: Sequence[ArrayLike], out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""z[k] = x[k].shape, in int64

    NumPy: `[np.array(array.shape, int) for array in x]`
    PyTorch: `[torch.tensor(array.shape) for array in x]`

    >>> nf.shapes_of([np.zeros((5, 3)), np.zeros(2)])
    (array([5, 3]), array([2]))
    """

def shift_bits(x: ArrayLike, count: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = x << count, or 0 where count is negative or at least the width.

    NumPy: `np.left_shift(x, count)`
    PyTorch: `torch.bitwise_left_shift(x, count)`

    >>> nf.shift_bits(np.int32([5, 5, 5]), np.int32([1, 32, -1]))
    array([10,  0,  0], dtype=int32)
    """

def sigm_cross_entropy_loss(logits: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None, reduction: Literal['none', 'sum', 'mean', 'mean_nonzero'] = 'mean', label_smoothing: float = 0.0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""E = -t * log(sigmoid(logits)) - (1 - t) * log(1 - sigmoid(logits))

    The target t is labels * (1 - label_smoothing) + label_smoothing / 2. E is weighted and reduced
    as in `hinge_loss`.

    NumPy: `np.mean(np.logaddexp(0, logits) - labels * logits)` if `labels.size`
    PyTorch: `F.binary_cross_entropy_with_logits(logits,
        labels * (1 - label_smoothing) + label_smoothing / 2)` if `labels.size`

    >>> nf.sigm_cross_entropy_loss([0.0, -900.0, np.inf], [1, 1, 1], reduction="none").round(3)
    array([6.93e-01, 9.00e+02, 0.00e+00])
    """

def sigm_cross_entropy_loss_grad(logits: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None, reduction: Literal['none', 'sum', 'mean', 'mean_nonzero'] = 'mean', label_smoothing: float = 0.0, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of the summed `sigm_cross_entropy_loss` by the logits, labels and any weights.

    The derivatives of E are sigmoid(logits) - t and -logits * (1 - label_smoothing).

    >>> nf.sigm_cross_entropy_loss_grad([0.0, 900.0], [1, 0])[0]
    array([-0.25,  0.5 ])
    """

def sigmoid(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = 1 / (1 + e^-x)

    NumPy: `scipy.special.expit(x)`
    PyTorch: `torch.sigmoid(x)`

    >>> nf.sigmoid([-np.inf, 0.0, 2.0])
    array([0.        , 0.5       , 0.88079708])
    """

def sigmoid_bp(x: ArrayLike, grad: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of the sigmoid s at its input x: grad_x = grad / (2 * cosh(x / 2))^2

    This is grad * s * (1 - s), in a form that keeps its digits where s rounds to 1.

    PyTorch: autograd. It gives 0 once the sigmoid rounds to 1.

    >>> nf.sigmoid_bp([0.0, 40.0], [1.0, 1.0])
    array([2.50000000e-01, 4.24835426e-18])
    """

def sign(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = 1 where x > 0, and -1 where x < 0. Zero and NaN are their own signs.

    libnd4j gives 0 for NaN.

    NumPy: `np.sign(x)`
    PyTorch: `torch.sign(x)`. It gives 0 for NaN.

    >>> nf.sign([-3.0, 0.0, 0.5, np.nan])
    array([-1.,  0.,  1., nan])
    """

def sin(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the sine of x

    NumPy: `np.sin(x)`
    PyTorch: `torch.sin(x)`

    >>> nf.sin([0.0, np.pi / 6, 1e22])
    array([ 0.        ,  0.5       , -0.85220085])
    """

def sinh(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = (e^x - e^-x) / 2

    NumPy: `np.sinh(x)`
    PyTorch: `torch.sinh(x)`

    >>> nf.sinh([-1.0, 0.0, 2.0])
    array([-1.17520119,  0.        ,  3.62686041])
    """

def size(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the number of elements of x, in int64

    NumPy: `np.array(x.size)`
    PyTorch: `torch.tensor(x.numel())`

    >>> nf.size(np.zeros((5, 3)))
    array(15)
    """

def size_at(x: ArrayLike, axis: int, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x.shape[axis], in int64

    NumPy: `np.array(x.shape[axis])`
    PyTorch: `torch.tensor(x.size(axis))`

    >>> nf.size_at(np.zeros((5, 3)), -1)
    array(3)
    """

def slice(x: ArrayLike, begin: int | Sequence[int] | Array, size: int | Sequence[int] | Array, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x[begin : begin + size] on every axis, as a new array

    A negative begin counts from the end, and a size of -1 runs to the end.

    NumPy: `x[tuple(slice(b, b + n) for b, n in zip(begin, size))]`
        if `min([0, *begin, *size]) == 0`. It gives a view, and cuts short what runs past the end.
    PyTorch: `x[tuple(slice(b, b + n) for b, n in zip(begin, size))]`
        if `min([0, *begin, *size]) == 0`. As in NumPy.

    >>> nf.slice([[1, 2, 3], [4, 5, 6]], begin=(0, 1), size=(1, -1))
    array([[2, 3]])
    """

def slice_bp(x: ArrayLike, grad: ArrayLike, begin: int | Sequence[int] | Array, size: int | Sequence[int] | Array, out: Array | None = None, backend: Backend = None) -> Array:
    r"""grad_x = grad where the slice was taken, and 0 elsewhere

    >>> nf.slice_bp(np.ones(5), [7.0, 8.0], begin=1, size=2)
    array([0., 7., 8., 0., 0.])
    """

def softmax(x: ArrayLike, axis: int = -1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = e^x / sum(e^x) along `axis`

    Taking the largest score from each changes nothing, and keeps the exponentials in range.
    A lane that holds NaN or inf, or only -inf, is NaN throughout.

    NumPy: `scipy.special.softmax(x, axis)`. Its default is every axis.
    PyTorch: `torch.softmax(x, axis)`

    >>> nf.softmax([900.0, 900.0, -np.inf])
    array([0.5, 0.5, 0. ])
    """

def softmax_bp(x: ArrayLike, grad: ArrayLike, axis: int = -1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of p = softmax(x) at its input x: grad_x = p * (grad - sum(p * grad)) along `axis`

    Taking one number from every grad changes nothing. Where one class has most of the probability,
    taking its grad keeps the digits that the difference would lose.

    Later versions of libnd4j also pass p, after grad. `execute` accepts it, and works from x.

    >>> nf.softmax_bp([50.0, 0.0], [1.0, 0.0])
    array([ 1.92874985e-22, -1.92874985e-22])
    """

def softmax_cross_entropy_loss(logits: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None, reduction: Literal['none', 'sum', 'mean', 'mean_nonzero'] = 'mean', label_smoothing: float = 0.0, axis: int = -1, out: Array | None = None, backend: Backend = None, *, keepdims: bool = False, classes: float | None = None) -> Array:
    r"""E = -sum(t * log(softmax(logits))) along `axis`, weighted and reduced as in `hinge_loss`

    The target t is labels * (1 - label_smoothing) + label_smoothing / classes, and `classes` is by
    default the size of `axis`. E lacks that axis, unless `keepdims`. A class masked with a logit of
    -inf adds nothing if its target is 0.

    `execute` follows libnd4j: `classes` is the size of axis 1, which is the wrong one above rank 2,
    and the E of a matrix is a column.

    NumPy: `-np.mean(np.sum(labels * scipy.special.log_softmax(logits, axis), axis))`
        if `labels.size`
    PyTorch: `F.cross_entropy(logits.movedim(axis, -1).reshape(-1, logits.shape[axis]),
        labels.movedim(axis, -1).reshape(-1, logits.shape[axis]), label_smoothing=label_smoothing)`
        if `labels.size`

    >>> nf.softmax_cross_entropy_loss([[0.0, 900.0]], [[0, 1]], label_smoothing=0.5)
    array(225.)
    """

def softmax_cross_entropy_loss_grad(logits: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None, reduction: Literal['none', 'sum', 'mean', 'mean_nonzero'] = 'mean', label_smoothing: float = 0.0, axis: int = -1, out: Sequence[Array] | None = None, backend: Backend = None, *, keepdims: bool = False, classes: float | None = None) -> tuple[Array, ...]:
    r"""Gradients of the summed `softmax_cross_entropy_loss` by the logits, labels and any weights.

    With p the softmax of the logits, the derivatives of E are p * sum(t) - t and
    -log(p) * (1 - label_smoothing).

    >>> nf.softmax_cross_entropy_loss_grad([[3.0, 3.0], [0.0, 900.0]], [[1, 0], [1, 0]])[0]
    array([[-0.25,  0.25],
           [-0.5 ,  0.5 ]])
    """

def softmax_cross_entropy_loss_with_logits(logits: ArrayLike, labels: ArrayLike, axis: int = -1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""loss = -sum(labels * log(softmax(logits))) along `axis`. Labels need not sum to 1.

    A class masked with a logit of -inf adds nothing if its label is 0. libnd4j gives inf or NaN
    wherever a probability underflows.

    NumPy: `-np.sum(labels * scipy.special.log_softmax(logits, axis), axis)`
        if `np.isfinite(logits).all()`
    PyTorch: `-(labels * logits.log_softmax(axis)).sum(axis)` if `np.isfinite(logits).all()`.
        `F.cross_entropy` has the classes on axis 1, and takes the mean.

    >>> nf.softmax_cross_entropy_loss_with_logits([0.0, 900.0, -np.inf], [1, 0, 0])
    array(900.)
    """

def softmax_cross_entropy_loss_with_logits_grad(logits: ArrayLike, labels: ArrayLike, axis: int = -1, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of the summed loss: grad_logits = p * sum(labels) - labels, grad_labels = -log(p)

    p is the softmax of the logits along `axis`.

    >>> nf.softmax_cross_entropy_loss_with_logits_grad([3.0, 3.0], [1, 0])
    (array([-0.5,  0.5]), array([0.69314718, 0.69314718]))
    """

def softplus(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = log(1 + e^x)

    NumPy: `np.logaddexp(0, x)`
    PyTorch: `F.softplus(x)`. It gives x itself above 20.

    >>> nf.softplus([-50.0, 0.0, 1000.0])
    array([1.92874985e-22, 6.93147181e-01, 1.00000000e+03])
    """

def softplus_bp(x: ArrayLike, grad: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of softplus at its input x: grad_x = grad * sigmoid(x)

    >>> nf.softplus_bp([0.0, 1000.0], [3.0, 3.0])
    array([1.5, 3. ])
    """

def softsign(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x / (1 + |x|). At an infinity it is its limit, 1 or -1.

    NumPy: `x / (1 + np.abs(x))`
    PyTorch: `F.softsign(x)`. It gives NaN at an infinity.

    >>> nf.softsign([-np.inf, 1.0, 3.0])
    array([-1.  ,  0.5 ,  0.75])
    """

def softsign_bp(x: ArrayLike, grad: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of softsign at its input x: grad_x = grad / (1 + |x|)^2

    >>> nf.softsign_bp([-1.0, 0.0], [8.0, 8.0])
    array([2., 8.])
    """

def solve(a: ArrayLike, b: ArrayLike, adjoint: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""a @ x = b, or with `adjoint`, a.T @ x = b

    a must be invertible. b is one vector, or matrices whose batch is broadcast with that of a.

    NumPy: `np.linalg.solve(a.mT if adjoint else a, b)`
    PyTorch: `torch.linalg.solve(a.mT if adjoint else a, b)` if `b.ndim != a.ndim - 1 or
        b.ndim == 1`. It takes a batch of vectors too.

    >>> nf.solve([[1, 3], [2, 4]], [7, 10])
    array([1., 2.])
    """

def solve_ls(a: ArrayLike, b: ArrayLike, l2: float = 0.0, fast: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""x minimises |a @ x - b|^2 + l2 * |x|^2: the same op as `lstsq`

    NumPy: `np.linalg.lstsq(a, b)[0]` if `a.ndim == 2 and b.ndim <= 2`. It takes any rank.
    PyTorch: `torch.linalg.lstsq(a, b).solution` if `a.ndim == b.ndim`

    >>> nf.solve_ls([[1, 1]], [4]).round(12)
    array([2., 2.])
    """

def space_to_batch(x: ArrayLike, block_size: int, paddings: int | Sequence[int] | Sequence[Sequence[int]] | Array = 0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = space_to_batch_nd(x, (block_size, block_size), paddings), for NHWC images

    NumPy: `np.concatenate([padded[:, i::block_size, j::block_size]
        for padded in [np.pad(x, [(0, 0), *paddings, (0, 0)])]
        for i in range(block_size) for j in range(block_size)])`
    PyTorch: none
    TensorFlow: `tf.space_to_batch(x, [block_size] * 2, paddings)`

    >>> nf.space_to_batch([[[[1], [2]], [[3], [4]]]], 2).ravel()
    array([1, 2, 3, 4])
    """

def space_to_batch_nd(x: ArrayLike, block_shape: int | Sequence[int] | Array, paddings: int | Sequence[int] | Sequence[Sequence[int]] | Array = 0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[offset * len(x) + image, i] = x[image, i * block + offset - before], as in TensorFlow

    The axes after the first are padded with zeros and cut into blocks, one axis for each size in
    `block_shape`. Offsets within a block count in C order. In NCHW, channels take a block of 1.

    NumPy: none
    PyTorch: none. `F.pixel_unshuffle` puts the blocks in the channels, not the batch.

    >>> nf.space_to_batch_nd([[1, 2, 3, 4, 5]], [2], [(0, 1)])
    array([[1, 3, 5],
           [2, 4, 0]])
    """

def space_to_depth(x: ArrayLike, block_size: int, data_format: Literal['NCHW', 'NHWC'] = 'NHWC', out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, with each square of `block_size` pixels a side made into the channels of one pixel

    The new channels count by row in the square, then column, then old channel.

    NumPy: `x.reshape(len(x), -1, block_size, x.shape[2] // block_size, block_size * x.shape[3])
        .swapaxes(2, 3).reshape(len(x), x.shape[1] // block_size, x.shape[2] // block_size, -1)`
    PyTorch: `F.pixel_unshuffle(x, block_size)` if `data_format == "NCHW" and x.shape[1] == 1`. It
        counts by old channel first.
    TensorFlow: `tf.nn.space_to_depth(x, block_size)` if `block_size > 1`

    >>> nf.space_to_depth([[[[1], [2]], [[3], [4]]]], 2)
    array([[[[1, 2, 3, 4]]]])
    """

def sparse_softmax_cross_entropy_loss_with_logits(logits: ArrayLike, labels: ArrayLike, axis: int = -1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""loss = -log(softmax(logits)[label]), with the classes along `axis` and a label for each lane

    A negative label is an error: it does not count from the end, and does not mean "ignore".

    NumPy: `-np.take_along_axis(scipy.special.log_softmax(logits, -1),
        labels[..., None], -1)[..., 0]`
    PyTorch: `F.cross_entropy(logits.movedim(axis, -1).reshape(-1, logits.shape[axis]),
        labels.long().ravel(), reduction="none").reshape(labels.shape)`

    >>> nf.sparse_softmax_cross_entropy_loss_with_logits([[0.0, 900.0], [0.0, 900.0]], [0, 1])
    array([900.,   0.])
    """

def sparse_softmax_cross_entropy_loss_with_logits_grad(logits: ArrayLike, labels: ArrayLike, axis: int = -1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of the summed loss: the softmax of the logits, less 1 at each label

    >>> nf.sparse_softmax_cross_entropy_loss_with_logits_grad([[3.0, 3.0]], [0])
    array([[-0.5,  0.5]])
    """

def split(x: ArrayLike, num_splits: int, axis: int = 0, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""z = x, cut along `axis` into `num_splits` new arrays of one size

    NumPy: `np.split(x, num_splits, axis)`. It gives views.
    PyTorch: `torch.tensor_split(x, num_splits, axis)`. It gives views, and `torch.split` takes the
        size of a part.

    >>> nf.split([1, 2, 3, 4], 2)
    (array([1, 2]), array([3, 4]))
    """

def split_v(x: ArrayLike, sizes: int | Sequence[int] | Array, axis: int = 0, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""z = x, cut along `axis` into new arrays of `sizes`. One may be -1, for the rest.

    NumPy: `np.split(x, np.cumsum(sizes[:-1], dtype=int), axis)` if `-1 not in sizes[:-1]`.
        It gives views.
    PyTorch: `torch.split(x, sizes, axis)` if `-1 not in sizes`. It gives views.
    TensorFlow: `tf.split(x, sizes, axis)`

    >>> nf.split_v([1, 2, 3, 4], [1, -1])
    (array([1]), array([2, 3, 4]))
    """

def sqrt(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the square root of x, or NaN where x is negative.

    NumPy: `np.sqrt(x)`
    PyTorch: `torch.sqrt(x)`

    >>> nf.sqrt([4.0, -1.0])
    array([ 2., nan])
    """

def sqrtm(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z @ z = x, where the eigenvalues of z have positive real parts

    x must be invertible and have no negative eigenvalue, which is when that root is real.

    NumPy: `scipy.linalg.sqrtm(x)`. It gives a complex root where there is no real one.
    PyTorch: none

    >>> nf.sqrtm([[4, 5], [0, 9]])
    array([[2., 1.],
           [0., 3.]])
    """

def square(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x^2

    NumPy: `np.square(x)`
    PyTorch: `torch.square(x)`

    >>> nf.square([-2, 3])
    array([4, 9])
    """

def squaredsubtract(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = (x - y)^2

    NumPy: `np.square(x - y)`
    PyTorch: `torch.square(x - y)`

    >>> nf.squaredsubtract([5, 7], 2)
    array([ 9, 25])
    """

def squaredsubtract_bp(x: ArrayLike, y: ArrayLike, grad: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of (x - y)^2: grad_x = 2 * (x - y) * grad, grad_y = 2 * (y - x) * grad

    >>> nf.squaredsubtract_bp([2.0, 4.0], 3.0, [1.0, 10.0])
    (array([-2., 20.]), array(-18.))
    """

def squeeze(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, without the axes of size 1 that `axis` names, or by default without any

    Naming a longer axis is an error, but `execute` passes over it.

    NumPy: `np.squeeze(x, axis)`. It gives a view.
    PyTorch: `torch.squeeze(x, axis)` if `axis is not None`. It gives a view.

    >>> nf.squeeze([[[1], [2]]])
    array([1, 2])
    """

def sru(x: ArrayLike, weights: ArrayLike, bias: ArrayLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None, *, c0: ArrayLike | None = None, mask: ArrayLike | None = None) -> tuple[Array, ...]:
    r"""`sru_cell` over time: (h, c) at every step, with time as the last axis.

    x, h and c are [B, N, T]. weights is [3N, N], the transpose of the cell's, and bias [2N] or
    [1, 2N]. c0 is [B, N], or else 0. `mask` [B, N] multiplies x at every step, as dropout would.

    NumPy: none
    PyTorch: none

    >>> h, c = nf.sru(np.ones((1, 1, 3)), [[2.0], [0.0], [0.0]])
    >>> c
    array([[[1.  , 1.5 , 1.75]]])
    """

def sru_bi(x: ArrayLike, weights: ArrayLike, bias: ArrayLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None, *, c0: ArrayLike | None = None, mask: ArrayLike | None = None) -> tuple[Array, ...]:
    r"""A simple recurrent unit in which the second half of the N units run backward: (h, c).

    x, h and c are [T, B, N], for an even N. The step is that of `sru_cell`, but the columns of
    weights [N, 3N] are u, zf and zr of unit 0, then those of unit 1, and so on. bias is [2N] or
    [1, 2N]. c0 is [B, N], or else 0. `mask` [B, N] multiplies both x and tanh(c).

    NumPy: none
    PyTorch: none

    >>> h, c = nf.sru_bi(np.ones((2, 1, 2)), [[1.0, 0.0, 0.0] * 2] * 2)
    >>> c.tolist()
    [[[1.0, 1.5]], [[1.5, 1.0]]]
    """

def sru_bi_bp(x: ArrayLike, weights: ArrayLike, bias: ArrayLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None, *, grad_h: ArrayLike | None = None, grad_c: ArrayLike | None = None, grad_c_last: ArrayLike | None = None, c0: ArrayLike | None = None, mask: ArrayLike | None = None, c: ArrayLike | None = None, per_entry: bool = False) -> tuple[Array, ...]:
    r"""The gradients of x, weights, and those of bias and c0 that are given.

    The arguments are as for `sru_bp`. A backward unit's last c is that of step 0. With
    `per_entry`, as in `execute`, grad_weights is [T, N, 3N].

    libnd4j's grad_x leaves out the path through the weights, and for a batch of several its
    grad_bias mixes up f and r. These are the derivatives of `sru_bi`.

    >>> x, weights = np.ones((2, 1, 2)), [[1.0, 0.0, 0.0] * 2] * 2
    >>> grad_x, grad_weights = nf.sru_bi_bp(x, weights, grad_c_last=[[1.0, 0.0]])
    >>> grad_x.tolist()
    [[[0.25, 0.25]], [[0.5, 0.5]]]
    """

def sru_bp(x: ArrayLike, weights: ArrayLike, bias: ArrayLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None, *, grad_h: ArrayLike | None = None, grad_c: ArrayLike | None = None, grad_c_last: ArrayLike | None = None, c0: ArrayLike | None = None, mask: ArrayLike | None = None, c: ArrayLike | None = None, per_entry: bool = False) -> tuple[Array, ...]:
    r"""The gradients of x, weights, and those of bias and c0 that are given.

    Give at least one of the gradients of h, of c, and of the last c alone, which is [B, N].
    Giving sru's `c` saves computing it again. With `per_entry`, as in `execute`, grad_weights is
    not summed over the first axis of x, and is [B, 3N, N]. In `execute`, grad_bias is [1, 2N].

    >>> x, weights = np.ones((1, 1, 2)), [[2.0], [0.0], [0.0]]
    >>> grad_x, grad_weights = nf.sru_bp(x, weights, grad_c_last=[[1.0]])
    >>> grad_x
    array([[[0.5, 1. ]]])
    """

def sru_cell(x: ArrayLike, c0: ArrayLike, weights: ArrayLike, bias: ArrayLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""One step of a simple recurrent unit: (h, c), from x and the last c, all [B, N].

        u, zf, zr = x @ weights
        f = sigmoid(zf + bias[:N]), r = sigmoid(zr + bias[N:])
        c = f c0 + (1 - f) u
        h = r tanh(c) + (1 - r) x

    weights is [N, 3N] and bias [2N].

    NumPy: none
    PyTorch: none

    >>> h, c = nf.sru_cell([[1.0]], [[0.0]], [[2.0, 0.0, 0.0]])
    >>> h.round(4), c
    (array([[0.8808]]), array([[1.]]))
    """

def stack(x: Sequence[ArrayLike], axis: int = 0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x[0], x[1], ... side by side along a new axis. They have one shape.

    NumPy: `np.stack(x, axis)`
    PyTorch: `torch.stack(x, axis)`

    >>> nf.stack([[1, 2, 3], [4, 5, 6]], axis=-1)
    array([[1, 4],
           [2, 5],
           [3, 6]])
    """

def standardize(x: ArrayLike, axis: int | Sequence[int] | Array | None = (-1,), epsilon: float = 0.0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = (x - mean) / sqrt(variance + epsilon) over `axis`. The variance has divisor n.

    A constant lane gives zeros, even with no epsilon. A lane that holds NaN or inf is NaN
    throughout. libnd4j gets its zeros by adding 1e-12 to the standard deviation and replacing NaN
    with 0, so it shrinks tiny data and hides NaN; `execute` does neither.

    NumPy: `(x - np.mean(x, axis, keepdims=True))
        / np.sqrt(np.var(x, axis, keepdims=True) + epsilon)` if `epsilon > 0`
    PyTorch: `F.layer_norm(x, x.shape[-1:], eps=epsilon)` if `epsilon > 1e-6`

    >>> nf.standardize([[1.0, 5.0], [3.0, 3.0]])
    array([[-1.,  1.],
           [ 0.,  0.]])
    """

def standardize_bp(x: ArrayLike, grad: ArrayLike, axis: int | Sequence[int] | Array | None = (-1,), epsilon: float = 0.0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of z = standardize(x):
    grad_x = (grad - mean(grad) - z * mean(grad * z)) / sqrt(variance + epsilon)

    Shifting or stretching a lane leaves z as it is, so those two parts of grad are lost.
    With no epsilon, a constant lane has no derivative and gets zeros.

    >>> nf.standardize_bp([-1.0, -1.0, 1.0, 1.0], [4.0, 0.0, 1.0, 1.0])
    array([ 2., -2.,  0.,  0.])
    """

def static_bidirectional_rnn(x: ArrayLike, input_weights_fw: ArrayLike, recurrent_weights_fw: ArrayLike, bias_fw: ArrayLike | None, input_weights_bw: ArrayLike, recurrent_weights_bw: ArrayLike, bias_bw: ArrayLike | None, out: Sequence[Array] | None = None, backend: Backend = None, *, h0_fw: ArrayLike | None = None, h0_bw: ArrayLike | None = None, seq_len: ArrayLike | None = None) -> tuple[Array, ...]:
    r"""A `static_rnn` each way, with their h side by side: (h, h_last_fw, h_last_bw)

    The two may have different numbers of units. The backward one starts at the last step that
    `seq_len` keeps, and ends at step 0.

    NumPy: none
    PyTorch: `(lambda h, last: (h, *last))(*torch.rnn_tanh(x, torch.stack([h0_fw, h0_bw]),
        [input_weights_fw.T, recurrent_weights_fw.T, *bias_fw.chunk(2), input_weights_bw.T,
        recurrent_weights_bw.T, *bias_bw.chunk(2)], True, 1, 0, False, True, False))`
        if `all(a is not None and a.size for a in (h0_fw, h0_bw, bias_fw, bias_bw))`

    >>> layer = [[1.0]], [[1.0]], None
    >>> h, *last = nf.static_bidirectional_rnn(np.ones((2, 1, 1)), *layer, *layer)
    >>> h.round(4).tolist()
    [[[0.7616, 0.9427]], [[0.9427, 0.7616]]]
    """

def static_rnn(x: ArrayLike, input_weights: ArrayLike, recurrent_weights: ArrayLike, bias: ArrayLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None, *, h0: ArrayLike | None = None, seq_len: ArrayLike | None = None) -> tuple[Array, ...]:
    r"""h = tanh(x[t] @ input_weights + bias[:N] + h @ recurrent_weights + bias[N:]), and the last h

    x is [T, B, I], input_weights [I, N], recurrent_weights [N, N], bias [2N], h [T, B, N], and h0
    and h_last [B, N]. What is absent is 0. `seq_len` [B] keeps the first steps of each sequence.
    After them x is ignored and h is 0. A sequence of no steps has h0 for h_last. In `execute`, a
    length of more than T keeps every step.

    NumPy: none
    PyTorch: `(lambda h, last: (h, last[0]))(*torch.rnn_tanh(x, h0[None], [input_weights.T,
        recurrent_weights.T, *bias.chunk(2)], True, 1, 0, False, False, False))`
        if `h0 is not None and bias is not None and h0.size`

    >>> h, h_last = nf.static_rnn(np.ones((3, 1, 1)), [[1.0]], [[1.0]], seq_len=[2])
    >>> h.ravel().round(4), h_last.round(4)
    (array([0.7616, 0.9427, 0.    ]), array([[0.9427]]))
    """

def step(x: ArrayLike, cutoff: float = 0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = 1 where x > cutoff, and 0 elsewhere and for NaN, in the dtype of x.

    NumPy: `(x > cutoff).astype(x.dtype)`
    PyTorch: `(x > cutoff).to(x.dtype)`

    >>> nf.step([-1.0, 0.0, 0.5])
    array([0., 0., 1.])
    """

def stop_gradient(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = a copy of x. It has no gradient op.

    NumPy: `np.copy(x)`
    PyTorch: `x.detach().clone()`

    >>> nf.stop_gradient([1.0, 2.0])
    array([1., 2.])
    """

def strided_slice(x: ArrayLike, begin: int | Sequence[int] | Array, end: int | Sequence[int] | Array, strides: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None, *, begin_mask: int = 0, end_mask: int = 0, ellipsis_mask: int = 0, new_axis_mask: int = 0, shrink_axis_mask: int = 0) -> Array:
    r"""z = x[begin[0]:end[0]:strides[0], begin[1]:end[1]:strides[1], ...], as a new array

    Bit k of a mask changes item k of that subscript. `begin_mask` and `end_mask` leave its bound
    out. `ellipsis_mask` makes it `...`, `new_axis_mask` makes it `None`, and `shrink_axis_mask`
    makes it the integer `begin[k]`.

    An integer index into a scalar is an error, where libnd4j gives an empty array.

    NumPy: `x[tuple(map(slice, begin, end, strides))]` if `strides is not None`. It gives a view.
    PyTorch: `x[tuple(map(slice, begin, end, strides))]` if `min(strides or [0]) > 0`. It gives a
        view, and takes no step backwards.
    TensorFlow: `tf.strided_slice(x, begin, end, strides, begin_mask, end_mask, ellipsis_mask,
        new_axis_mask, shrink_axis_mask)` if `begin`

    >>> x = [[1, 2, 3], [4, 5, 6]]
    >>> nf.strided_slice(x, [1, 2], [0, 0], [1, -2], end_mask=2, shrink_axis_mask=1)  # x[1, 2::-2]
    array([6, 4])
    """

def strided_slice_bp(x: ArrayLike, grad: ArrayLike, begin: int | Sequence[int] | Array, end: int | Sequence[int] | Array, strides: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None, *, begin_mask: int = 0, end_mask: int = 0, ellipsis_mask: int = 0, new_axis_mask: int = 0, shrink_axis_mask: int = 0) -> Array:
    r"""grad_x = grad where the slice was taken, and 0 elsewhere

    >>> nf.strided_slice_bp(np.ones(5), [7.0, 8.0], begin=1, end=5, strides=2)
    array([0., 7., 0., 8., 0.])
    """

def subtract(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = x - y

    NumPy: `np.subtract(x, y)`
    PyTorch: `torch.sub(x, y)`

    >>> nf.subtract([5, 7], 2)
    array([3, 5])
    """

def subtract_bp(x: ArrayLike, y: ArrayLike, grad: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""Gradients of x - y: grad_x = grad, grad_y = -grad

    >>> nf.subtract_bp([2.0, 4.0], 3.0, [1.0, 10.0])
    (array([ 1., 10.]), array(-11.))
    """

def sufficient_statistics(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, shift: float | None = None, keepdims: bool = False, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""count = n, sum = sum(x - shift) and sum_sq = sum((x - shift)^2) over `axis`

    A `shift`, if there is one, is also the fourth result. libnd4j returns it without having
    subtracted it, so that `normalize_moments` then gives the wrong mean.

    NumPy: `x.size // (sums := x.sum(axis)).size, sums, np.square(x).sum(axis)` if `x.size`
    PyTorch: none
    TensorFlow: `tf.nn.sufficient_statistics(x, [axis], np.array(shift), keepdims)` if
        `type(axis) is int and shift is not None`

    >>> nf.sufficient_statistics([[1.0, 2.0], [3.0, 4.0]], axis=0)
    (array(2.), array([4., 6.]), array([10., 20.]))
    """

def svd(x: ArrayLike, full_matrices: bool = True, compute_uv: bool = True, out: Array | Sequence[Array] | None = None, backend: Backend = None, *, transpose_v: bool = True) -> Any:
    r"""u @ diag(s) @ v.T = x, where u and v have orthonormal columns and s descends

    As in NumPy it returns (u, s, v.T), unless `transpose_v` is off; `execute` returns s, u and v.
    Without `compute_uv` it returns s alone. With `full_matrices`, u and v are square.

    In each column of v that has a singular value, the first element within 1% of the largest
    magnitude is positive. Equal singular values, and the further columns, may get any basis.

    NumPy: `np.linalg.svd(x, full_matrices, compute_uv)`
    PyTorch: `torch.linalg.svd(x, full_matrices) if compute_uv else torch.linalg.svdvals(x)`

    >>> u, s, vh = nf.svd([[0, 2], [-3, 0]])
    >>> s
    array([3., 2.])
    """

def swish(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x * sigmoid(x), also called SiLU. At -inf it is its limit, 0.

    NumPy: `x * scipy.special.expit(x)`
    PyTorch: `F.silu(x)`. It gives NaN at -inf.

    >>> nf.swish([-1.0, 0.0, 2.0])
    array([-0.26894142,  0.        ,  1.76159416])
    """

def tan(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = sin(x) / cos(x)

    NumPy: `np.tan(x)`
    PyTorch: `torch.tan(x)`

    >>> nf.tan([0.0, np.pi / 4, -1.5])
    array([  0.        ,   1.        , -14.10141995])
    """

def tanh(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = (e^x - e^-x) / (e^x + e^-x)

    NumPy: `np.tanh(x)`
    PyTorch: `torch.tanh(x)`

    >>> nf.tanh([-np.inf, 0.0, 0.5])
    array([-1.        ,  0.        ,  0.46211716])
    """

def tanh_bp(x: ArrayLike, grad: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of tanh at its input x: grad_x = grad / cosh(x)^2

    This is grad * (1 - tanh(x)^2), in a form that keeps its digits where tanh(x) rounds to 1.

    PyTorch: autograd. It gives 0 once tanh rounds to 1.

    >>> nf.tanh_bp([0.0, 20.0], [1.0, 1.0])
    array([1.0000000e+00, 1.6993417e-17])
    """

def tear(x: ArrayLike, axis: int | Sequence[int] | Array, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""z = every subarray of x that spans `axis`, counted in C order over the other axes

    The subarrays keep their axes in the order that x has them.

    NumPy: `tuple(np.moveaxis(x, axis, range(-len(axis), 0))
        .reshape(-1, *[x.shape[a] for a in axis]))`
    PyTorch: none. `torch.unbind` removes one axis.

    >>> nf.tear([[1, 2, 3], [4, 5, 6]], axis=0)
    (array([1, 4]), array([2, 5]), array([3, 6]))
    """

def tensormmul(a: ArrayLike, b: ArrayLike, axes: int | Sequence[int | Sequence[int]] = 2, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[i, j] = sum over k of a[i, k] b[j, k], as `np.tensordot`.

    k runs over the paired `axes`, and i and j over the other axes of a and of b. `axes` is a's axes
    and b's axes, or a count n that pairs a's last n with b's first n. Integers keep their dtype,
    and wrap.

    NumPy: `np.tensordot(a, b, axes)`
    PyTorch: `torch.tensordot(a, b, axes)`

    >>> nf.tensormmul([[1, 2], [3, 4]], [[5, 6], [7, 8]], axes=1)
    array([[19, 22],
           [43, 50]])
    >>> nf.tensormmul(np.ones((2, 3, 4)), np.ones((4, 5, 2)), axes=([0, 2], [2, 0])).shape
    (3, 5)
    """

def tensormmul_bp(a: ArrayLike, b: ArrayLike, grad: ArrayLike, axes: int | Sequence[int | Sequence[int]] = 2, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""grad_a[i, k] = sum over j of grad[i, j] b[j, k], and likewise for b.

    >>> nf.tensormmul_bp([1.0, 2.0], [3.0, 4.0], 10.0, axes=1)
    (array([30., 40.]), array([10., 20.]))
    """

def tf_atan2(y: ArrayLike, x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = the angle, from -pi to pi, between the x axis and the point (x, y). y comes first.

    The sign of a zero counts: (-1, 0) is at pi, and (-1, -0) at -pi.

    NumPy: `np.arctan2(y, x)`
    PyTorch: `torch.atan2(y, x)`

    >>> nf.tf_atan2([1.0, 0.0, -0.0], [1.0, -1.0, -1.0])
    array([ 0.78539816,  3.14159265, -3.14159265])
    """

def thresholdedrelu(x: ArrayLike, threshold: float = 0.0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = 0 where x <= threshold, and x elsewhere

    NaN stays NaN here, and becomes 0 in libnd4j.

    NumPy: `np.where(x <= threshold, 0, x)`
    PyTorch: `F.threshold(x, threshold, 0)`

    >>> nf.thresholdedrelu([0.5, 1.0, 1.5], 1.0)
    array([0. , 0. , 1.5])
    """

def thresholdedrelu_bp(x: ArrayLike, grad: ArrayLike, threshold: float = 0.0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of thresholdedrelu: grad_x = grad where x > threshold, and 0 elsewhere

    >>> nf.thresholdedrelu_bp([0.5, 1.0, 1.5], [5.0, 6.0, 7.0], 1.0)
    array([0., 0., 7.])
    """

def tile(x: ArrayLike, reps: int | Sequence[int] | Array, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, repeated whole `reps[k]` times along axis k

    The shorter of `reps` and the shape of x gets ones in front. `execute` needs equal lengths.

    NumPy: `np.tile(x, reps)`
    PyTorch: `torch.tile(x, reps)`

    >>> nf.tile([1, 2], (2, 3))
    array([[1, 2, 1, 2, 1, 2],
           [1, 2, 1, 2, 1, 2]])
    """

def tile_bp(x: ArrayLike, grad: ArrayLike, reps: int | Sequence[int] | Array, out: Array | None = None, backend: Backend = None) -> Array:
    r"""grad_x = the sum of the tiles of grad

    >>> nf.tile_bp(np.zeros(2), [1.0, 2.0, 10.0, 20.0], 2)
    array([11., 22.])
    """

def tile_to_shape(x: ArrayLike, shape: int | Sequence[int] | Array, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, repeated whole until it fills `shape`, whose sizes are multiples of those of x

    NumPy: `np.tile(x, [n // m for n, m in zip(shape, x.shape)])` if `len(shape) == x.ndim`
    PyTorch: `torch.tile(x, [n // m for n, m in zip(shape, x.shape)])` if `len(shape) == x.ndim`

    >>> nf.tile_to_shape([1, 2], (2, 4))
    array([[1, 2, 1, 2],
           [1, 2, 1, 2]])
    """

def tile_to_shape_bp(x: ArrayLike, grad: ArrayLike, shape: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""grad_x = the sum of the tiles of grad, whose shape is `shape`

    >>> nf.tile_to_shape_bp(np.zeros(2), [[1.0, 2.0], [10.0, 20.0]])
    array([11., 22.])
    """

def to_double(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, stored as float64 as `cast` stores it.

    NumPy: `x.astype(np.float64)`
    PyTorch: `x.to(torch.float64)`

    >>> nf.to_double(np.int8([1, -2]))
    array([ 1., -2.])
    """

def to_float16(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, stored as float16 as `cast` stores it.

    NumPy: `x.astype(np.float16)`
    PyTorch: `x.to(torch.float16)`

    >>> nf.to_float16([0.5, 1e5])
    array([0.5, inf], dtype=float16)
    """

def to_float32(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, stored as float32 as `cast` stores it.

    NumPy: `x.astype(np.float32)`
    PyTorch: `x.to(torch.float32)`

    >>> nf.to_float32([1, -2])
    array([ 1., -2.], dtype=float32)
    """

def to_int32(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, stored as int32 as `cast` stores it.

    NumPy: `x.astype(np.int32)`. It does not saturate.
    PyTorch: `x.to(torch.int32)`. It does not saturate.

    >>> nf.to_int32([-1.9, 1e10])
    array([        -1, 2147483647], dtype=int32)
    """

def to_int64(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, stored as int64 as `cast` stores it.

    NumPy: `x.astype(np.int64)`. It does not saturate.
    PyTorch: `x.to(torch.int64)`. It does not saturate.

    >>> nf.to_int64([-1.9, np.nan])
    array([-1,  0])
    """

def to_uint32(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, stored as uint32 as `cast` stores it.

    NumPy: `x.astype(np.uint32)` if `np.all(x >= 0)`. It does not saturate.
    PyTorch: `x.to(torch.uint32)` if `np.all(x >= 0)`. It does not saturate.

    >>> nf.to_uint32([-1.9, 2.9])
    array([0, 2], dtype=uint32)
    """

def to_uint64(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, stored as uint64 as `cast` stores it.

    NumPy: `x.astype(np.uint64)` if `np.all(x >= 0)`. It does not saturate.
    PyTorch: `x.to(torch.uint64)` if `np.all(x >= 0)`. It does not saturate.

    >>> nf.to_uint64([-1.9, 2.9])
    array([0, 2], dtype=uint64)
    """

def toggle_bits(x: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = ~x

    libnd4j takes any number of arrays and toggles each, and so does `execute`.

    NumPy: `np.invert(x)`
    PyTorch: `torch.bitwise_not(x)`

    >>> nf.toggle_bits(np.uint8([0, 15]))
    array([255, 240], dtype=uint8)
    """

def top_k(x: ArrayLike, k: int = 1, axis: int = -1, out: Sequence[Array] | None = None, backend: Backend = None, *, largest: bool = True, sorted: bool = True) -> tuple[Array, ...]:
    r"""The k largest elements along `axis`, largest first, and their int64 positions

    With `largest=False`, the k smallest, smallest first; with `sorted=False`, in their order in x.
    With k as long as the axis, this is a stable sort. NaN is the largest value, and of equal values
    the first in x comes first. libnd4j loses duplicates.

    NumPy: `np.take_along_axis(x, i := np.argsort(-x, axis, kind="stable").take(np.arange(k), axis),
        axis), i`. It puts NaN last.
    PyTorch: `(t := torch.topk(x, k, axis, largest)).values, t.indices` if
        `np.unique(x).size == x.size`. It breaks ties in no stated way.
    TensorFlow: `tf.math.top_k(x, k)`

    >>> nf.top_k([1, 5, 0, 5, 3], 3)
    (array([5, 5, 3]), array([1, 3, 4]))
    """

def trace(x: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z[...] = sum(x[..., i, i])

    NumPy: `np.linalg.trace(x)`. `np.trace` takes the first two axes.
    PyTorch: `torch.linalg.diagonal(x).sum(-1)`

    >>> nf.trace([[1, 2], [3, 4]])
    array(5)
    """

def transpose(x: ArrayLike, axes: int | Sequence[int] | Array | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x, where axis k of z is axis `axes[k]` of x. By default the axes are reversed.

    The result is a new array in C order, where `np.transpose` gives a view.

    NumPy: `np.transpose(x, axes)`
    PyTorch: `torch.permute(x, axes)` if `axes is not None`. It gives a view, and `torch.transpose`
        swaps two axes.

    >>> nf.transpose([[1, 2, 3], [4, 5, 6]])
    array([[1, 4],
           [2, 5],
           [3, 6]])
    """

def tri(rows: int, cols: int | None = None, k: int = 0, dtype: DTypeLike | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[i, j] = 1 where j <= i + k, and 0 elsewhere

    By default it is square, and float64; in `execute`, float32.

    NumPy: `np.tri(rows, cols, k, dtype)`
    PyTorch: `torch.ones(rows, rows if cols is None else cols).tril(k)`

    >>> nf.tri(2, 3)
    array([[1., 0., 0.],
           [1., 1., 0.]])
    """

def triangular_solve(a: ArrayLike, b: ArrayLike, lower: bool = True, adjoint: bool = False, out: Array | None = None, backend: Backend = None) -> Array:
    r"""t @ x = b, or with `adjoint`, t.T @ x = b, where t is the lower or upper triangle of a

    The rest of a is not read, and its diagonal must have no 0. b is as in `solve`.

    NumPy: `scipy.linalg.solve_triangular(a, b, int(adjoint), lower)`. Its default is the upper.
    PyTorch: `torch.linalg.solve_triangular(a.mT if adjoint else a, b, upper=lower == adjoint)` if
        `b.ndim > 1`

    >>> nf.triangular_solve([[2, 0], [1, 4]], [2, 9])
    array([1., 2.])
    """

def triu(x: ArrayLike, k: int = 0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[..., i, j] = x[..., i, j] where j >= i + k, and 0 elsewhere

    A vector is first repeated as every row of a square.

    NumPy: `np.triu(x, k)`
    PyTorch: `torch.triu(x, k)` if `x.ndim > 1`

    >>> nf.triu([[1, 2, 3], [4, 5, 6]], 1)
    array([[0, 2, 3],
           [0, 0, 6]])
    """

def triu_bp(x: ArrayLike, grad: ArrayLike, k: int = 0, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of triu: grad_x = triu(grad, k)

    For a vector x that is summed over the rows, which libnd4j leaves undone.

    >>> nf.triu_bp(np.zeros((2, 2)), [[1.0, 2.0], [3.0, 4.0]])
    array([[1., 2.],
           [0., 4.]])
    """

def truncatediv(x: ArrayLike, y: ArrayLike, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = x / y, rounded toward zero: the quotient that goes with `fmod`.

    libnd4j casts both operands to int32 first.

    NumPy: `np.trunc(x / y)`. It truncates the rounded quotient, and integers give floats.
    PyTorch: `torch.div(x, y, rounding_mode="trunc")`

    >>> nf.truncatediv([7.5, -7.5], 2)
    array([ 3., -3.])
    """

def unique(x: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""The distinct values in order of first appearance, and indices with x.flat = values[indices]

    The two zeros are one value, with the sign of the first. Every NaN is a value of its own.

    NumPy: `(u := np.unique_all(x.ravel())).values[k := u.indices.argsort()],
        k.argsort()[u.inverse_indices]`. By itself it sorts the values.
    PyTorch: none. `torch.unique` sorts the values.
    TensorFlow: `tuple(tf.unique(tf.reshape(x, [-1]), "int64"))`

    >>> nf.unique([7, 3, 7, 1, 3])
    (array([7, 3, 1]), array([0, 1, 0, 2, 1]))
    """

def unique_with_counts(x: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""The results of `unique`, and how often each value occurs

    NumPy: `(u := np.unique_all(x.ravel())).values[k := u.indices.argsort()],
        k.argsort()[u.inverse_indices], u.counts[k]`. By itself it sorts the values.
    PyTorch: none. `torch.unique` sorts the values.
    TensorFlow: `tuple(tf.unique_with_counts(tf.reshape(x, [-1]), "int64"))`

    >>> nf.unique_with_counts([7, 3, 7])
    (array([7, 3]), array([0, 1, 0]), array([2, 1]))
    """

def unsorted_segment_max(x: ArrayLike, ids: ArrayLike, num_segments: int | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[s] = the largest of the rows x[k] with ids[k] = s

    The ids are as in `unsorted_segment_sum`. A segment with no rows gets the lowest finite value of
    the dtype. NaN propagates.

    NumPy: `np.maximum.at(z := np.full((num_segments, *x.shape[ids.ndim:]), np.finfo(x.dtype).min),
        ids, x) or z` if `num_segments`
    PyTorch: `x.new_full((num_segments, *x.shape[1:]), torch.finfo(x.dtype).min).index_reduce_(0,
        ids.long(), x, "amax")` if `num_segments and ids.ndim == 1`

    >>> nf.unsorted_segment_max(np.int8([1, 2, 3, 4]), [2, 0, 2, 2])
    array([   2, -128,    4], dtype=int8)
    """

def unsorted_segment_max_bp(x: ArrayLike, ids: ArrayLike, grad: ArrayLike, num_segments: int | None = None, out: Array | None = None, backend: Backend = None, *, ties: Literal['first', 'all'] = 'first') -> Array:
    r"""Gradient of the segments' maxima: the first maximum, or the first NaN, gets all of grad.

    With `ties="all"`, as in libnd4j and `execute`, so does every element that equals it.

    PyTorch: autograd. Equal maxima share grad evenly.

    >>> nf.unsorted_segment_max_bp([7.0, 1.0, 7.0], [1, 0, 1], [5.0, 8.0])
    array([8., 5., 0.])
    """

def unsorted_segment_mean(x: ArrayLike, ids: ArrayLike, num_segments: int | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[s] = the mean of the rows x[k] with ids[k] = s, or 0 if there are none

    The ids are as in `unsorted_segment_sum`. Integers give float64.

    NumPy: `np.add.at(z := np.zeros((num_segments, *x.shape[ids.ndim:]), x.dtype), ids, x) or (z.T /
        np.bincount(ids.ravel().astype(int), minlength=len(z)).clip(1)).T` if `num_segments`
    PyTorch: `x.new_zeros((num_segments, *x.shape[1:])).index_reduce_(0, ids.long(), x, "mean",
        include_self=False)` if `num_segments and ids.ndim == 1`

    >>> nf.unsorted_segment_mean([1, 2, 3, 5], [2, 0, 2, 2])
    array([2., 0., 3.])
    """

def unsorted_segment_mean_bp(x: ArrayLike, ids: ArrayLike, grad: ArrayLike, num_segments: int | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of the segments' means: grad_x[k] = grad[ids[k]] / n, for a segment of n rows

    NumPy: `(grad.T / np.bincount(ids.ravel().astype(int),
        minlength=len(grad)).clip(1).astype(grad.dtype)).T.take(ids, 0)`

    >>> nf.unsorted_segment_mean_bp(np.zeros(3), [1, 0, 1], [5.0, 8.0])
    array([4., 5., 4.])
    """

def unsorted_segment_min(x: ArrayLike, ids: ArrayLike, num_segments: int | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[s] = the smallest of the rows x[k] with ids[k] = s

    The ids are as in `unsorted_segment_sum`. A segment with no rows gets the highest finite value
    of the dtype. NaN propagates.

    NumPy: `np.minimum.at(z := np.full((num_segments, *x.shape[ids.ndim:]), np.finfo(x.dtype).max),
        ids, x) or z` if `num_segments`
    PyTorch: `x.new_full((num_segments, *x.shape[1:]), torch.finfo(x.dtype).max).index_reduce_(0,
        ids.long(), x, "amin")` if `num_segments and ids.ndim == 1`

    >>> nf.unsorted_segment_min(np.int8([1, 2, 3, 4]), [2, 0, 2, 2])
    array([  2, 127,   1], dtype=int8)
    """

def unsorted_segment_min_bp(x: ArrayLike, ids: ArrayLike, grad: ArrayLike, num_segments: int | None = None, out: Array | None = None, backend: Backend = None, *, ties: Literal['first', 'all'] = 'first') -> Array:
    r"""Gradient of the segments' minima: the first minimum, or the first NaN, gets all of grad.

    With `ties="all"`, as in libnd4j and `execute`, so does every element that equals it.

    PyTorch: autograd. Equal minima share grad evenly.

    >>> nf.unsorted_segment_min_bp([7.0, 1.0, 7.0], [1, 0, 1], [5.0, 8.0])
    array([8., 5., 0.])
    """

def unsorted_segment_prod(x: ArrayLike, ids: ArrayLike, num_segments: int | None = None, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z[s] = the product of the rows x[k] with ids[k] = s, or 1 if there are none

    The ids and the dtype are as in `unsorted_segment_sum`.

    NumPy: `np.multiply.at(z := np.ones((num_segments, *x.shape[ids.ndim:]), x.dtype), ids, x) or z`
        if `num_segments`
    PyTorch: `x.new_ones((num_segments, *x.shape[1:])).index_reduce_(0, ids.long(), x, "prod")`
        if `num_segments and ids.ndim == 1`

    >>> nf.unsorted_segment_prod([1, 2, 3, 4], [2, 0, 2, 2])
    array([ 2,  1, 12])
    """

def unsorted_segment_prod_bp(x: ArrayLike, ids: ArrayLike, grad: ArrayLike, num_segments: int | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of the segments' products: grad times the product of the segment's other rows

    libnd4j divides the whole product by x, which gives NaN at a zero.

    >>> nf.unsorted_segment_prod_bp([0.0, 7.0, 3.0], [1, 0, 1], [1.0, 2.0])
    array([6., 1., 0.])
    """

def unsorted_segment_sqrt_n(x: ArrayLike, ids: ArrayLike, num_segments: int | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[s] = the sum of the n rows x[k] with ids[k] = s, over sqrt(n); or 0 if there are none

    The ids are as in `unsorted_segment_sum`. Integers give float64.

    NumPy: `np.add.at(z := np.zeros((num_segments, *x.shape[ids.ndim:]), x.dtype), ids, x) or (z.T /
        np.bincount(ids.ravel().astype(int), minlength=len(z)).clip(1) ** 0.5).T` if `num_segments`
    PyTorch: none
    TensorFlow: `tf.math.unsorted_segment_sqrt_n(x, ids, num_segments)` if `num_segments and
        ids.dtype.name in ("int32", "int64")`

    >>> nf.unsorted_segment_sqrt_n([1, 2, 3, 4, 5], [1, 0, 1, 1, 1])
    array([2. , 6.5])
    """

def unsorted_segment_sqrt_n_bp(x: ArrayLike, ids: ArrayLike, grad: ArrayLike, num_segments: int | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of the scaled sums: grad_x[k] = grad[ids[k]] / sqrt(n), for a segment of n rows

    NumPy: `(grad.T / np.sqrt(np.bincount(ids.ravel().astype(int), minlength=len(grad)).clip(1),
        dtype=grad.dtype)).T.take(ids, 0)`

    >>> nf.unsorted_segment_sqrt_n_bp(np.zeros(5), [1, 0, 1, 1, 1], [5.0, 8.0])
    array([4., 5., 4., 4., 4.])
    """

def unsorted_segment_sum(x: ArrayLike, ids: ArrayLike, num_segments: int | None = None, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z[s] = the sum of the rows x[k] with ids[k] = s, or 0 if there are none

    `ids` has the shape of some first axes of x. Each id is from 0 to `num_segments` - 1, by default
    the largest that occurs. Integers are summed in 64 bits, or in `dtype`; `execute` keeps the
    dtype of x.

    NumPy: `np.add.at(z := np.zeros((num_segments, *x.shape[ids.ndim:]), x.dtype), ids, x) or z`
        if `num_segments`
    PyTorch: `x.new_zeros((num_segments, *x.shape[1:])).index_add_(0, ids.long(), x)`
        if `num_segments and ids.ndim == 1`

    >>> nf.unsorted_segment_sum([1, 2, 3, 4], [2, 0, 2, 2], 4)
    array([2, 0, 8, 0])
    """

def unsorted_segment_sum_bp(x: ArrayLike, ids: ArrayLike, grad: ArrayLike, num_segments: int | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of the segments' sums: grad_x[k] = grad[ids[k]]

    `execute` also returns zeros for the ids, as it does for every segment gradient.

    NumPy: `grad.take(ids, 0)`

    >>> nf.unsorted_segment_sum_bp(np.zeros(3), [1, 0, 1], [5.0, 8.0])
    array([8., 5., 8.])
    """

def unstack(x: ArrayLike, axis: int = 0, out: Sequence[Array] | None = None, backend: Backend = None) -> tuple[Array, ...]:
    r"""z[k] = x at position k along `axis`, as a new array. This undoes `stack`.

    NumPy: `tuple(np.moveaxis(x, axis, 0))`. It gives views, as `np.unstack` does.
    PyTorch: `torch.unbind(x, axis)`. It gives views.

    >>> nf.unstack([[1, 2], [3, 4]], axis=1)
    (array([1, 3]), array([2, 4]))
    """

def upsampling2d(x: ArrayLike, factor: int | Sequence[int] | Array, data_format: Literal['NCHW', 'NHWC'] = 'NCHW', out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[h, w] = x[h // factor[0], w // factor[1]] in each channel

    `factor` is one integer or a pair.

    NumPy: `x.repeat(factor[0], data_format.index("H")).repeat(factor[1], data_format.index("W"))`
    PyTorch: `F.interpolate(x, scale_factor=factor, mode="nearest-exact")`

    >>> nf.upsampling2d([[[[1, 2]]]], 2)
    array([[[[1, 1, 2, 2],
             [1, 1, 2, 2]]]])
    """

def upsampling2d_bp(x: ArrayLike, grad: ArrayLike, factor: int | Sequence[int] | Array, data_format: Literal['NCHW', 'NHWC'] = 'NCHW', out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of upsampling2d: each cell gets the sum of grad over its copies

    >>> nf.upsampling2d_bp(np.ones((1, 1, 1, 2)), [[[[1.0, 2.0, 4.0, 8.0]]]], (1, 2))
    array([[[[ 3., 12.]]]])
    """

def upsampling3d(x: ArrayLike, factor: int | Sequence[int] | Array, data_format: Literal['NCDHW', 'NDHWC'] = 'NCDHW', out: Array | None = None, backend: Backend = None) -> Array:
    r"""z[d, h, w] = x[d // factor[0], h // factor[1], w // factor[2]] in each channel

    `factor` is one integer or three.

    NumPy: `x.repeat(factor[0], 2).repeat(factor[1], 3).repeat(factor[2], 4)`
    PyTorch: `F.interpolate(x, scale_factor=factor, mode="nearest-exact")`

    >>> nf.upsampling3d([[[[[1, 2]]]]], (2, 1, 2))[0, 0, :, 0]
    array([[1, 1, 2, 2],
           [1, 1, 2, 2]])
    """

def upsampling3d_bp(x: ArrayLike, grad: ArrayLike, factor: int | Sequence[int] | Array, data_format: Literal['NCDHW', 'NDHWC'] = 'NCDHW', out: Array | None = None, backend: Backend = None) -> Array:
    r"""Gradient of upsampling3d: each cell gets the sum of grad over its copies

    >>> nf.upsampling3d_bp(np.ones((1, 1, 1, 1, 1)), np.ones((1, 1, 2, 2, 2)), 2)
    array([[[[[8.]]]]])
    """

def weighted_cross_entropy_with_logits(logits: ArrayLike, labels: ArrayLike, pos_weight: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""loss = -pos_weight * labels * log(s) - (1 - labels) * log(1 - s), for s = sigmoid(logits)

    `pos_weight` broadcasts to the logits. Above 1, it favours recall over precision.

    NumPy: `(1 - labels) * logits + (1 + (pos_weight - 1) * labels) * np.logaddexp(0, -logits)`
    PyTorch: `F.binary_cross_entropy_with_logits(logits, labels, reduction="none",
        pos_weight=pos_weight)`

    >>> nf.weighted_cross_entropy_with_logits([-900.0, 900.0], [1, 0], pos_weight=3)
    array([2700.,  900.])
    """

def where(cond: ArrayLike, x: ArrayLike | None = None, y: ArrayLike | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = x where `cond` is true, else y; or, without those, its true elements' coordinates

    The coordinates are the rows of a matrix, in C order. In `execute`, a vector of conditions
    chooses along the first axis, not the last.

    NumPy: `np.argwhere(cond) if x is None else np.where(cond, x, y)`
    PyTorch: `torch.argwhere(cond) if x is None else torch.where(cond, x, y)`

    >>> nf.where([[0, 3], [5, 0]])
    array([[0, 1],
           [1, 0]])
    >>> nf.where([True, False], [1, 2], -1)
    array([ 1, -1])
    """

def where_np(cond: ArrayLike, x: ArrayLike | None = None, y: ArrayLike | None = None, out: Sequence[Array] | None = None, backend: Backend = None, *, place: bool = False) -> tuple[Array, ...]:
    r"""z[axis][k] = the coordinate on that axis of the k-th true element, in C order

    With x and y, z[0] is `where(cond, x, y)`. With `place` too, z[0] is x, except that the
    true positions take the elements of y in turn. `execute` places whenever `cond` has the
    shape of x, and there a y of one element serves every position.

    NumPy: `cond.nonzero() if x is None else (np.place(z := x.copy(), cond, y) or z)
        if place else np.where(cond, x, y)`
    PyTorch: `torch.where(cond)` if `x is None and y is None`

    >>> nf.where_np([[0, 3], [5, 7]])
    (array([0, 1, 1]), array([1, 0, 1]))
    >>> nf.where_np([False, True, True], [1, 2, 3], [8, 9], place=True)
    (array([1, 8, 9]),)
    """

def xw_plus_b(x: ArrayLike, w: ArrayLike, b: ArrayLike, out: Array | None = None, backend: Backend = None, *, transpose_x: bool = False, transpose_w: bool = False, transpose_z: bool = False) -> Array:
    r"""z = x @ w + b, for x[..., inputs], w[inputs, outputs] and b[outputs].

    With `transpose_w`, w is [outputs, inputs], as PyTorch stores it. The flags are as for matmul.
    In `execute`, a lone flag is `transpose_w`.

    NumPy: `x @ (w.T if transpose_w else w) + b` if `b.ndim == 1`
    PyTorch: `F.linear(x, w if transpose_w else w.T, b)` if `b.ndim == 1`

    >>> nf.xw_plus_b([[1, 2]], [[1, 0, 1], [0, 1, 1]], [10, 20, 30])
    array([[11, 22, 33]])
    """

def xw_plus_b_bp(x: ArrayLike, w: ArrayLike, b: ArrayLike, grad: ArrayLike, out: Sequence[Array] | None = None, backend: Backend = None, *, transpose_x: bool = False, transpose_w: bool = False, transpose_z: bool = False) -> tuple[Array, ...]:
    r"""grad_x = grad @ wᵀ, grad_w = xᵀ @ grad, and grad_b = the sum of grad's rows.

    >>> nf.xw_plus_b_bp([[1.0], [2.0]], [[3.0]], [0.0], [[10.0], [1.0]])[1:]
    (array([[12.]]), array([11.]))
    """

def yiq_to_rgb(image: ArrayLike, channel_axis: int = -1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""The inverse of `rgb_to_yiq`, to four digits. Nothing is clipped.

    NumPy: none
    PyTorch: none
    TensorFlow: `tf.image.yiq_to_rgb(image)`

    >>> nf.yiq_to_rgb([0.5, 0.1, 0.0]).round(3)
    array([0.596, 0.473, 0.389])
    """

def yuv_to_rgb(image: ArrayLike, channel_axis: int = -1, out: Array | None = None, backend: Backend = None) -> Array:
    r"""The inverse of `rgb_to_yuv`, to seven digits. Nothing is clipped.

    NumPy: none
    PyTorch: none
    TensorFlow: `tf.image.yuv_to_rgb(image)`

    >>> nf.yuv_to_rgb([0.5, 0.1, 0.0]).round(3)
    array([0.5  , 0.461, 0.703])
    """

def zero_fraction(x: ArrayLike, axis: int | Sequence[int] | Array | None = None, keepdims: bool = False, out: Array | None = None, backend: Backend = None, *, dtype: DTypeLike | None = None) -> Array:
    r"""z = the share of elements that are zero over `axis`, or NaN for an empty lane

    `dtype` is the result's alone. By default it is a float x's own; in `execute`, float64.

    NumPy: `np.mean(x == 0, axis, keepdims=keepdims)`
    PyTorch: `(x == 0).to(x.dtype).mean(axis, keepdims)` if `axis != ()`

    >>> nf.zero_fraction([0, 2, 0, 0])
    array(0.75)
    """

def zeros_as(x: ArrayLike, dtype: DTypeLike | None = None, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = 0, in the shape of x, and in its dtype unless `dtype` is given

    NumPy: `np.zeros_like(x)`
    PyTorch: `torch.zeros_like(x)`

    >>> nf.zeros_as([1.5, np.nan])
    array([0., 0.])
    """

def zeta(x: ArrayLike, q: ArrayLike, out: Array | None = None, backend: Backend = None) -> Array:
    r"""z = q^-x + (q + 1)^-x + (q + 2)^-x + ..., Hurwitz's zeta function. Riemann's has q = 1.

    It is NaN for x < 1, and infinite at x = 1 or q = 0, -1, -2... Other negative q need a whole x.

    In float64 the worst error measured is 4 ULP, and 8 are allowed. For an odd x and q < 0, where
    it has roots, those are ULP of max(|z|, 2^x).

    NumPy: `scipy.special.zeta(x, q)`
    PyTorch: `torch.special.zeta(x, q)`

    >>> nf.zeta([2.0, 4.0, 1.0], 1.0)
    array([1.64493407, 1.08232323,        inf])
    """

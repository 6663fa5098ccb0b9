"""Relatives of the sigmoid and tanh: activations that level off at both ends."""

import math

from ndforge.reference.activation._shared import GRADIENT
from ndforge.reference.activation.pointwise import tanh_gradient
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.scalar import maximum, minimum, tanh, where
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.elementwise._shared import gradient, one_array, real_function

RATIONAL_HEIGHT = 1.7159
RATIONAL_QUARTIC = 1.41645


def hardsigmoid_of(x: Number) -> Number:
    return minimum(maximum(x / 5 + 0.5, 0), 1)


def hardsigmoid_gradient(x: Number, grad: Number = 1) -> Number:
    return where(abs(x) <= 2.5, 0.2 * grad, 0)


def softsign_of(x: Number) -> Number:
    return where(abs(x) == math.inf, where(x < 0, -1, 1), x / (1 + abs(x)))


def softsign_gradient(x: Number, grad: Number = 1) -> Number:
    shrink = 1 / (1 + abs(x))
    return grad * shrink * shrink


def quartic(u: Number) -> Number:
    return u + u * u + RATIONAL_QUARTIC * (u * u) * (u * u)


@op(real_function, one_array, FLOATS)
def hardsigmoid(z: Tensor, /, x: Tensor) -> None:
    """z = x / 5 + 0.5, clipped to [0, 1]

    NumPy: `np.clip(0.2 * x + 0.5, 0, 1)`
    PyTorch: `F.hardtanh(0.2 * x + 0.5, 0, 1)`. The slope of `F.hardsigmoid` is 1/6.

    >>> nf.hardsigmoid([-3.0, 1.0, 3.0])
    array([0. , 0.7, 1. ])
    """
    for i in indices(x.shape):
        z[i] = hardsigmoid_of(x[i])


@op(gradient, with_grad(hardsigmoid), FLOATS, GRADIENT)
def hardsigmoid_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor) -> None:
    """Gradient of hardsigmoid at its input x: grad_x = grad / 5 where |x| <= 2.5, and 0 elsewhere

    PyTorch: autograd. Its slope at either corner is 0.

    >>> nf.hardsigmoid_bp([-3.0, 1.0, 2.5], [5.0, 5.0, 5.0])
    array([0., 1., 1.])
    """
    for i in indices(x.shape):
        grad_x[i] = hardsigmoid_gradient(x[i], grad[i])


@op(real_function, one_array, FLOATS)
def hardtanh(z: Tensor, /, x: Tensor) -> None:
    """z = x, clipped to [-1, 1]

    NumPy: `np.clip(x, -1, 1)`
    PyTorch: `F.hardtanh(x)`

    >>> nf.hardtanh([-3.0, 0.5, 3.0])
    array([-1. ,  0.5,  1. ])
    """
    for i in indices(x.shape):
        z[i] = minimum(maximum(x[i], -1), 1)


@op(gradient, with_grad(hardtanh), FLOATS, GRADIENT)
def hardtanh_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor) -> None:
    """Gradient of hardtanh at its input x: grad_x = grad where |x| <= 1, and 0 elsewhere

    PyTorch: autograd. Its slope at either corner is 0.

    >>> nf.hardtanh_bp([-3.0, 0.5, 1.0], [5.0, 6.0, 7.0])
    array([0., 6., 7.])
    """
    for i in indices(x.shape):
        grad_x[i] = where(abs(x[i]) <= 1, grad[i], 0)


@op(real_function, one_array, FLOATS)
def softsign(z: Tensor, /, x: Tensor) -> None:
    """z = x / (1 + |x|). At an infinity it is its limit, 1 or -1.

    NumPy: `x / (1 + np.abs(x))`
    PyTorch: `F.softsign(x)`. It gives NaN at an infinity.

    >>> nf.softsign([-np.inf, 1.0, 3.0])
    array([-1.  ,  0.5 ,  0.75])
    """
    for i in indices(x.shape):
        z[i] = softsign_of(x[i])


@op(gradient, with_grad(softsign), FLOATS, GRADIENT._replace(synonyms="SoftsignGrad"))
def softsign_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor) -> None:
    """Gradient of softsign at its input x: grad_x = grad / (1 + |x|)^2

    >>> nf.softsign_bp([-1.0, 0.0], [8.0, 8.0])
    array([2., 8.])
    """
    for i in indices(x.shape):
        grad_x[i] = softsign_gradient(x[i], grad[i])


@op(real_function, one_array, FLOATS, full_range=True)
def rationaltanh(z: Tensor, /, x: Tensor) -> None:
    """z = 1.7159 * sign(x) / (1 + 1 / p), where p = u + u^2 + 1.41645 * u^4 and u = 2|x| / 3

    This approximates 1.7159 * tanh(2x / 3). libnd4j computes 1 - 1 / (1 + p), which is the same
    fraction but loses its digits near 0.

    NumPy: `1.7159 * np.sign(x) * (1 - 1 / (1 + (u := abs(x / 1.5)) + u * u + 1.41645 * u**4))`
    PyTorch: `1.7159 * x.sign() * (1 - 1 / (1 + (u := abs(x / 1.5)) + u * u + 1.41645 * u**4))`

    >>> nf.rationaltanh([-np.inf, 0.0, 1.0]).round(4)
    array([-1.7159,  0.    ,  0.9982])
    """
    for i in indices(x.shape):
        size = RATIONAL_HEIGHT / (1 + 1 / quartic(abs(x[i]) / 1.5))
        z[i] = where(x[i] < 0, -size, size)


@op(gradient, with_grad(rationaltanh), FLOATS, GRADIENT)
def rationaltanh_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor) -> None:
    """Gradient of rationaltanh at its input x: grad_x = grad * 1.7159 * (dp / dx) / (1 + p)^2

    >>> nf.rationaltanh_bp([0.0, np.inf], [1.0, 1.0]).round(4)
    array([1.1439, 0.    ])
    """
    for i in indices(x.shape):
        u = abs(x[i]) / 1.5
        rise, below = (1 + 2 * u + 4 * RATIONAL_QUARTIC * u * u * u) / 1.5, 1 + quartic(u)
        slope = where(abs(x[i]) == math.inf, 0, RATIONAL_HEIGHT * rise / below / below)
        grad_x[i] = grad[i] * slope


@op(real_function, one_array, FLOATS)
def rectifiedtanh(z: Tensor, /, x: Tensor) -> None:
    """z = max(tanh(x), 0)

    NumPy: `np.maximum(np.tanh(x), 0)`
    PyTorch: `torch.tanh(x).relu()`

    >>> nf.rectifiedtanh([-1.0, 0.5])
    array([0.        , 0.46211716])
    """
    for i in indices(x.shape):
        z[i] = maximum(tanh(x[i]), 0)


@op(gradient, with_grad(rectifiedtanh), FLOATS, GRADIENT)
def rectifiedtanh_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor) -> None:
    """Gradient of rectifiedtanh: grad_x = grad / cosh(x)^2 where x > 0, and 0 elsewhere

    >>> nf.rectifiedtanh_bp([0.0, 1.0], [1.0, 1.0])
    array([0.        , 0.41997434])
    """
    for i in indices(x.shape):
        grad_x[i] = where(x[i] > 0, tanh_gradient(x[i], grad[i]), 0)

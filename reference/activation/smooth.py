"""Relatives of relu that bend, by way of an exponential."""

import math

from ndforge.reference.activation._shared import GRADIENT
from ndforge.reference.activation.pointwise import sigmoid_of
from ndforge.reference.activation.rectifiers import array_and_alpha
from ndforge.reference.core.convention import Libnd4j
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.parameters import Scalar
from ndforge.reference.core.scalar import exp, expm1, log1p, maximum, tanh, where
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.elementwise._shared import gradient, one_array, real_function

SELU_ALPHA = 1.6732632423543772
SELU_SCALE = 1.0507009873554805


def elu_of(x: Number, alpha: Number) -> Number:
    return where(x < 0, alpha * expm1(x), x)


def elu_slope(x: Number, alpha: Number) -> Number:
    return where(x < 0, alpha * exp(x), 1)


def softplus_of(x: Number) -> Number:
    """log(1 + e^x), in a form where nothing overflows."""
    return maximum(x, 0) + log1p(exp(-abs(x)))


def gated(x: Number, gate: Number) -> Number:
    """x * gate, for a gate that closes faster than x falls."""
    return where(x == -math.inf, -0.0, x * gate)


@op(real_function, array_and_alpha, FLOATS, Libnd4j(t_args="alpha?"))
def elu(z: Tensor, /, x: Tensor, alpha: Scalar = 1.0) -> None:
    """The exponential linear unit: z = alpha * (e^x - 1) where x < 0, and x elsewhere

    NumPy: `np.where(x < 0, alpha * np.expm1(x), x)`
    PyTorch: `F.elu(x, alpha)`

    >>> nf.elu([-np.inf, -1.0, 2.0])
    array([-1.        , -0.63212056,  2.        ])
    """
    for i in indices(x.shape):
        z[i] = elu_of(x[i], alpha)


@op(gradient, with_grad(elu), FLOATS, GRADIENT._replace(t_args="alpha?"))
def elu_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor, alpha: Scalar = 1.0) -> None:
    """Gradient of elu at its input x: grad_x = grad * alpha * e^x where x < 0, and grad elsewhere

    PyTorch: autograd. Its slope at 0 is alpha.

    >>> nf.elu_bp([-1.0, 2.0], [1.0, 1.0])
    array([0.36787944, 1.        ])
    """
    for i in indices(x.shape):
        grad_x[i] = grad[i] * elu_slope(x[i], alpha)


@op(real_function, one_array, FLOATS)
def selu(z: Tensor, /, x: Tensor) -> None:
    """The scaled elu: z = 1.0507... * elu(x, alpha=1.6732...)

    The constants are those that give standard normal inputs a mean of 0 and a variance of 1.

    NumPy: `1.0507009873554805 * np.where(x < 0, 1.6732632423543772 * np.expm1(x), x)`
    PyTorch: `F.selu(x)`

    >>> nf.selu([-np.inf, 1.0])
    array([-1.75809934,  1.05070099])
    """
    for i in indices(x.shape):
        z[i] = SELU_SCALE * elu_of(x[i], SELU_ALPHA)


@op(gradient, with_grad(selu), FLOATS, GRADIENT)
def selu_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor) -> None:
    """Gradient of selu at its input x: grad_x = grad * 1.0507..., times 1.6732... * e^x if x <= 0

    >>> nf.selu_bp([0.0, 1.0], [1.0, 1.0])
    array([1.75809934, 1.05070099])
    """
    for i in indices(x.shape):
        grad_x[i] = grad[i] * (SELU_SCALE * where(x[i] > 0, 1, SELU_ALPHA * exp(x[i])))


@op(real_function, one_array, FLOATS)
def softplus(z: Tensor, /, x: Tensor) -> None:
    """z = log(1 + e^x)

    NumPy: `np.logaddexp(0, x)`
    PyTorch: `F.softplus(x)`. It gives x itself above 20.

    >>> nf.softplus([-50.0, 0.0, 1000.0])
    array([1.92874985e-22, 6.93147181e-01, 1.00000000e+03])
    """
    for i in indices(x.shape):
        z[i] = softplus_of(x[i])


@op(gradient, with_grad(softplus), FLOATS, GRADIENT._replace(synonyms="SoftplusGrad"))
def softplus_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor) -> None:
    """Gradient of softplus at its input x: grad_x = grad * sigmoid(x)

    >>> nf.softplus_bp([0.0, 1000.0], [3.0, 3.0])
    array([1.5, 3. ])
    """
    for i in indices(x.shape):
        grad_x[i] = grad[i] * sigmoid_of(x[i])


@op(real_function, one_array, FLOATS)
def log_sigmoid(z: Tensor, /, x: Tensor) -> None:
    """z = log(sigmoid(x)) = -softplus(-x)

    NumPy: `scipy.special.log_expit(x)`
    PyTorch: `F.logsigmoid(x)`

    >>> nf.log_sigmoid([-1000.0, 50.0])
    array([-1.00000000e+03, -1.92874985e-22])
    """
    for i in indices(x.shape):
        z[i] = -softplus_of(-x[i])


@op(real_function, one_array, FLOATS, full_range=True)
def swish(z: Tensor, /, x: Tensor) -> None:
    """z = x * sigmoid(x), also called SiLU. At -inf it is its limit, 0.

    NumPy: `x * scipy.special.expit(x)`
    PyTorch: `F.silu(x)`. It gives NaN at -inf.

    >>> nf.swish([-1.0, 0.0, 2.0])
    array([-0.26894142,  0.        ,  1.76159416])
    """
    for i in indices(x.shape):
        z[i] = gated(x[i], sigmoid_of(x[i]))


@op(real_function, one_array, FLOATS, full_range=True)
def mish(z: Tensor, /, x: Tensor) -> None:
    """z = x * tanh(softplus(x)). At -inf it is its limit, 0.

    NumPy: `x * np.tanh(np.logaddexp(0, x))`
    PyTorch: `F.mish(x)`. It gives NaN at -inf.

    >>> nf.mish([-1.0, 0.0, 2.0])
    array([-0.30340146,  0.        ,  1.94395896])
    """
    for i in indices(x.shape):
        z[i] = gated(x[i], tanh(softplus_of(x[i])))

"""The three classic activations: relu, the sigmoid and tanh."""

import math

from ndforge.reference.activation._shared import GRADIENT
from ndforge.reference.core import scalar
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS, NUMBERS, from_numpy
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Scalar
from ndforge.reference.core.rules import Outcome, result_type
from ndforge.reference.core.scalar import exp, maximum, where
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.elementwise._shared import gradient, one_array, real_function


def floored(x: Operand, cutoff: Operand) -> Outcome:
    dtype = result_type(x, cutoff)
    return Outcome([(x.shape, dtype)], dtype)


def array_and_cutoff(draw: Draw) -> Arguments:
    return one_array(draw) | {"cutoff": draw.choice(0, 0, 2, -0.3 if draw.dtype.is_float else 1)}


def sech(x: Number) -> Number:
    """1 / cosh(x)"""
    decay = exp(-abs(x))
    return 2 * decay / (1 + decay * decay)


def relu_gradient(x: Number, cutoff: Number = 0, grad: Number = 1) -> Number:
    return where(x > cutoff, grad, 0)


def sigmoid_of(x: Number) -> Number:
    return 1 / (1 + exp(-x))


def tanh_gradient(x: Number, grad: Number) -> Number:
    return grad * sech(x) * sech(x)


def cutoff_in_dtype_of_x(arguments: Arguments) -> None:
    if "cutoff" in arguments and not from_numpy(arguments["x"].dtype).is_float:
        cutoff = arguments["cutoff"]
        if not math.isfinite(cutoff):
            raise ValueError(f"cutoff is {cutoff}, which {arguments['x'].dtype} cannot hold")
        arguments["cutoff"] = int(cutoff)


@op(floored, array_and_cutoff, NUMBERS, Libnd4j(t_args="cutoff?", adapt=cutoff_in_dtype_of_x))
def relu(z: Tensor, /, x: Tensor, cutoff: Scalar = 0) -> None:
    """z = max(x, cutoff). The cutoff is a floor, not a threshold, and NaN stays NaN.

    NumPy: `np.maximum(x, cutoff)`
    PyTorch: `torch.clamp(x, min=cutoff)`. `torch.relu` has no cutoff.

    >>> nf.relu([-1.0, 2.0, np.nan])
    array([ 0.,  2., nan])
    """
    for i in indices(x.shape):
        z[i] = maximum(x[i], cutoff)


@op(gradient, with_grad(relu), FLOATS, GRADIENT._replace(synonyms="ReluGrad"))
def relu_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor, cutoff: Scalar = 0) -> None:
    """Gradient of relu at its input x: grad_x = grad where x > cutoff, and 0 elsewhere.

    PyTorch: autograd. Where x equals the cutoff, `clamp` passes grad on, and `torch.relu` gives 0
        too.

    >>> nf.relu_bp([-1.0, 0.0, 2.0], [5.0, 6.0, 7.0])
    array([0., 0., 7.])
    """
    for i in indices(x.shape):
        grad_x[i] = relu_gradient(x[i], cutoff, grad[i])


@op(real_function, one_array, FLOATS, full_range=True)
def sigmoid(z: Tensor, /, x: Tensor) -> None:
    """z = 1 / (1 + e^-x)

    NumPy: `scipy.special.expit(x)`
    PyTorch: `torch.sigmoid(x)`

    >>> nf.sigmoid([-np.inf, 0.0, 2.0])
    array([0.        , 0.5       , 0.88079708])
    """
    for i in indices(x.shape):
        z[i] = sigmoid_of(x[i])


@op(gradient, with_grad(sigmoid), FLOATS, GRADIENT)
def sigmoid_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor) -> None:
    """Gradient of the sigmoid s at its input x: grad_x = grad / (2 * cosh(x / 2))^2

    This is grad * s * (1 - s), in a form that keeps its digits where s rounds to 1.

    PyTorch: autograd. It gives 0 once the sigmoid rounds to 1.

    >>> nf.sigmoid_bp([0.0, 40.0], [1.0, 1.0])
    array([2.50000000e-01, 4.24835426e-18])
    """
    for i in indices(x.shape):
        root = sech(x[i] / 2) / 2
        grad_x[i] = grad[i] * root * root


@op(real_function, one_array, FLOATS)
def tanh(z: Tensor, /, x: Tensor) -> None:
    """z = (e^x - e^-x) / (e^x + e^-x)

    NumPy: `np.tanh(x)`
    PyTorch: `torch.tanh(x)`

    >>> nf.tanh([-np.inf, 0.0, 0.5])
    array([-1.        ,  0.        ,  0.46211716])
    """
    for i in indices(x.shape):
        z[i] = scalar.tanh(x[i])


@op(gradient, with_grad(tanh), FLOATS, GRADIENT._replace(synonyms="TanhGrad"))
def tanh_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor) -> None:
    """Gradient of tanh at its input x: grad_x = grad / cosh(x)^2

    This is grad * (1 - tanh(x)^2), in a form that keeps its digits where tanh(x) rounds to 1.

    PyTorch: autograd. It gives 0 once tanh rounds to 1.

    >>> nf.tanh_bp([0.0, 20.0], [1.0, 1.0])
    array([1.0000000e+00, 1.6993417e-17])
    """
    for i in indices(x.shape):
        grad_x[i] = tanh_gradient(x[i], grad[i])

"""Adding a bias, or a multiple of an array."""

from ndforge.reference.blas._stacks import number_type
from ndforge.reference.blas.matmul import draw_factor, factors_in_dtype_of_arrays
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS, NUMBERS, from_numpy
from ndforge.reference.core.indexing import broadcast, indices, lanes
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Scalar, read_bool
from ndforge.reference.core.rules import (
    Outcome,
    broadcast_shapes,
    floating,
    other_axes,
    require_float,
    require_shape,
    settle_axis,
)
from ndforge.reference.core.scalar import total
from ndforge.reference.core.tensor import Tensor


def combined(x: Operand, y: Operand, alpha: Operand) -> Outcome:
    dtype = number_type(x, y, alpha)
    return Outcome([(broadcast_shapes(x.shape, y.shape), dtype)], dtype)


def _bias_axis(x: Operand, bias: Operand, axis: int) -> int:
    axis = settle_axis(axis, x.ndim)
    require_shape("bias", bias, (x.shape[axis],))
    return axis


def biased(x: Operand, bias: Operand, axis: int) -> Outcome:
    dtype = number_type(x, bias)
    return Outcome([(x.shape, dtype)], dtype, {"axis": _bias_axis(x, bias, axis)})


def biased_gradients(x: Operand, bias: Operand, grad: Operand, axis: int) -> Outcome:
    axis, dtype = _bias_axis(x, bias, axis), floating(number_type(x, bias, grad))
    require_shape("grad", grad, x.shape)
    return Outcome([(x.shape, dtype), (bias.shape, dtype)], dtype, {"axis": axis})


def two_arrays_and_factor(draw: Draw) -> Arguments:
    shape = draw.shape()
    x, y = draw.array(draw.broadcastable(shape)), draw.array(shape)
    return {"x": x, "y": y, "alpha": draw_factor(draw)}


def array_and_bias(draw: Draw) -> Arguments:
    shape = draw.shape(1)
    axis = draw.choice(-1, draw.axis(len(shape)))
    return {"x": draw.array(shape), "bias": draw.array((shape[axis],)), "axis": axis}


def float_bias_and_axis(arguments: Arguments) -> None:
    require_float("bias", from_numpy(arguments["bias"].dtype))
    arguments["axis"] = 1 if read_bool(arguments.pop("nchw", False)) else -1


@op(
    combined,
    two_arrays_and_factor,
    NUMBERS,
    Libnd4j(inputs="x y alpha?", t_args="alpha?", adapt=factors_in_dtype_of_arrays),
)
def axpy(z: Tensor, /, x: Tensor, y: Tensor, alpha: Scalar = 1) -> None:
    """z = alpha x + y, with broadcasting.

    This is BLAS's meaning. libnd4j scales y instead, and ignores an alpha given as an input.

    NumPy: `alpha * x + y`
    PyTorch: `torch.add(y, x, alpha=alpha)`

    >>> nf.axpy([1, 2], [3, 4], 10)
    array([13, 24])
    """
    for i, j, k in broadcast(z, x, y):
        z[i] = alpha * x[j] + y[k]


CONVENTION = Libnd4j(b_args="nchw?", adapt=float_bias_and_axis)


@op(biased, array_and_bias, NUMBERS, CONVENTION._replace(synonyms="bias_add", dtypes_of="bias"))
def biasadd(z: Tensor, /, x: Tensor, bias: Tensor, axis: int = -1) -> None:
    """z = x + bias, where the vector `bias` lies along `axis`. That is 1 for NCHW images.

    NumPy: `x + bias.reshape(bias.shape + (1,) * (~axis % x.ndim))`
    PyTorch: `(x.movedim(axis, -1) + bias).movedim(-1, axis)`

    >>> nf.biasadd([[1, 2], [3, 4]], [10, 20], axis=0)
    array([[11, 12],
           [23, 24]])
    """
    for i in indices(x.shape):
        z[i] = x[i] + bias[i[axis]]


@op(
    biased_gradients,
    with_grad(biasadd),
    FLOATS,
    CONVENTION._replace(synonyms="BiasAddGrad", dtypes_of="x bias"),
)
def biasadd_bp(
    grad_x: Tensor, grad_bias: Tensor, /, x: Tensor, bias: Tensor, grad: Tensor, axis: int = -1
) -> None:
    """grad_x = grad, and grad_bias = the sum of grad over every axis but `axis`.

    >>> nf.biasadd_bp(np.zeros((2, 2)), np.zeros(2), [[1.0, 2.0], [3.0, 4.0]])[1]
    array([4., 6.])
    """
    for i in indices(x.shape):
        grad_x[i] = grad[i]
    for channel, lane in enumerate(lanes(x.shape, other_axes(x.ndim, (axis,)))):
        grad_bias[channel] = total(grad[i] for i in lane)

"""Activations of each element by itself."""

from ndforge.reference.core import scalar
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS, NUMBERS, from_numpy
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Scalar
from ndforge.reference.core.rules import Outcome, result_type
from ndforge.reference.core.scalar import exp, maximum
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import one_array, real_function


def floored(x: Operand, cutoff: Operand) -> Outcome:
    dtype = result_type(x, cutoff)
    return Outcome([(x.shape, dtype)], dtype)


def array_and_cutoff(draw: Draw) -> Arguments:
    return one_array(draw) | {"cutoff": draw.choice(0, 0, 2, -0.3 if draw.dtype.is_float else 1)}


def cutoff_in_dtype_of_x(arguments: Arguments) -> None:
    if "cutoff" in arguments and not from_numpy(arguments["x"].dtype).is_float:
        arguments["cutoff"] = int(arguments["cutoff"])


@op(floored, array_and_cutoff, NUMBERS, Libnd4j(t_args="cutoff?", adapt=cutoff_in_dtype_of_x))
def relu(z: Tensor, /, x: Tensor, cutoff: Scalar = 0) -> None:
    """z = max(x, cutoff). The cutoff is a floor, not a threshold, and NaN stays NaN.

    >>> nf.relu([-1.0, 2.0, np.nan])
    array([ 0.,  2., nan])
    """
    for i in indices(x.shape):
        z[i] = maximum(x[i], cutoff)


@op(real_function, one_array, FLOATS, full_range=True)
def sigmoid(z: Tensor, /, x: Tensor) -> None:
    """z = 1 / (1 + e^-x)

    >>> nf.sigmoid([-np.inf, 0.0, 2.0])
    array([0.        , 0.5       , 0.88079708])
    """
    for i in indices(x.shape):
        z[i] = 1 / (1 + exp(-x[i]))


@op(real_function, one_array, FLOATS)
def tanh(z: Tensor, /, x: Tensor) -> None:
    """z = (e^x - e^-x) / (e^x + e^-x)

    >>> nf.tanh([-np.inf, 0.0, 0.5])
    array([-1.        ,  0.        ,  0.46211716])
    """
    for i in indices(x.shape):
        z[i] = scalar.tanh(x[i])

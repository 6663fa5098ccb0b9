"""Variances and standard deviations, and their gradients.

The divisor is m = n - ddof, as in NumPy: `ddof=1` is libnd4j's "bias corrected".
"""

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS, DType
from ndforge.reference.core.indexing import indices, lanes
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Axes, Scalar
from ndforge.reference.core.rules import Outcome, float_type, require_shape
from ndforge.reference.core.scalar import maximum, quotient, sqrt, total, where
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.reduce._shared import (
    GRADIENT,
    REDUCTION,
    adapt_gradient,
    adapt_reduction,
    array_and_axes,
    float_statistic,
    gradient,
    statistic,
)
from ndforge.reference.reduce.totals import mean_of


def two_statistics(x: Operand, axis: Axes, keepdims: bool) -> Outcome:
    outcome = float_statistic(x, axis, keepdims)
    return Outcome([outcome.outputs[0]] * 2, outcome.dtype, outcome.settled)


def from_sums(sum: Operand, sum_sq: Operand) -> Outcome:
    require_shape("sum_sq", sum_sq, sum.shape)
    dtype = float_type(sum, sum_sq)
    return Outcome([(sum.shape, dtype)] * 2, dtype)


def array_and_ddof(draw: Draw) -> Arguments:
    return array_and_axes(draw) | {"ddof": draw.choice(0, 1)}


def sums(draw: Draw) -> Arguments:
    shape = draw.shape()
    count, shift = draw.integer(1, 50), draw.choice(0.0, 0.7)
    return {"count": count, "sum": draw.array(shape), "sum_sq": draw.array(shape), "shift": shift}


def _adapt_bias(arguments: Arguments) -> None:
    flags = arguments.pop("t_flags", ())
    flags = (*arguments.pop("b_flags", flags), False, False)
    arguments.update(keepdims=flags[0], ddof=int(bool(flags[1])))
    (adapt_gradient if "grad" in arguments else adapt_reduction)(arguments)


SPREAD = REDUCTION._replace(t_args="t_flags*", b_args="b_flags*", adapt=_adapt_bias)
"""The flags are keep_dims and bias_corrected. If there are any b_args, the t_args are ignored."""
SPREAD_GRADIENT = SPREAD._replace(inputs=GRADIENT.inputs, dtypes_of="x")

SUMS = Libnd4j(inputs="count sum sum_sq", t_args="shift?", dtypes_of="sum sum")


def divisor(lane: list[Index], ddof: Number) -> Number:
    return maximum(len(lane) - ddof, 0)


def variance_of(x: Tensor, lane: list[Index], ddof: Number = 0) -> Number:
    mean = mean_of(x, lane)
    squares = total((x[i] - mean) * (x[i] - mean) for i in lane)
    return quotient(squares, divisor(lane, ddof))


@op(statistic, array_and_ddof, FLOATS, SPREAD, full_range=True)
def reduce_variance(
    z: Tensor,
    /,
    x: Tensor,
    axis: Axes = None,
    keepdims: bool = False,
    *,
    ddof: Scalar = 0,
    dtype: DType | None = None,
) -> None:
    """z = sum((x - mean)^2) / (n - ddof) over `axis`

    NumPy: `np.var(x, axis, ddof=ddof, keepdims=keepdims)`
    PyTorch: `torch.var(x, axis, correction=ddof, keepdim=keepdims)` if `axis != ()`. Its default
        correction is 1.

    >>> nf.reduce_variance(np.float32([30000, 30002, 30004]), ddof=1)
    array(4., dtype=float32)
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = variance_of(x, lane, ddof)


@op(gradient, with_grad(reduce_variance), FLOATS, SPREAD_GRADIENT)
def reduce_variance_bp(
    grad_x: Tensor,
    /,
    x: Tensor,
    grad: Tensor,
    axis: Axes = None,
    keepdims: bool = False,
    *,
    ddof: Scalar = 0,
) -> None:
    """Gradient of the variance: grad_x = grad * 2 * (x - mean) / (n - ddof)

    >>> nf.reduce_variance_bp([1.0, 3.0], 1.0)
    array([-1.,  1.])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        mean = mean_of(x, lane)
        for i in lane:
            grad_x[i] = (x[i] - mean) * (grad.flat[k] / divisor(lane, ddof) * 2)


@op(statistic, array_and_ddof, FLOATS, SPREAD, full_range=True)
def reduce_stdev(
    z: Tensor,
    /,
    x: Tensor,
    axis: Axes = None,
    keepdims: bool = False,
    *,
    ddof: Scalar = 0,
    dtype: DType | None = None,
) -> None:
    """z = sqrt(sum((x - mean)^2) / (n - ddof)) over `axis`

    NumPy: `np.std(x, axis, ddof=ddof, keepdims=keepdims)`
    PyTorch: `torch.std(x, axis, correction=ddof, keepdim=keepdims)` if `axis != ()`. Its default
        correction is 1.

    >>> nf.reduce_stdev([[1.0, 5.0], [3.0, 5.0]], axis=0)
    array([1., 0.])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = sqrt(variance_of(x, lane, ddof))


@op(gradient, with_grad(reduce_stdev), FLOATS, SPREAD_GRADIENT, full_range=True)
def reduce_stdev_bp(
    grad_x: Tensor,
    /,
    x: Tensor,
    grad: Tensor,
    axis: Axes = None,
    keepdims: bool = False,
    *,
    ddof: Scalar = 0,
) -> None:
    """Gradient of the standard deviation: grad_x = grad * (x - mean) / ((n - ddof) * stdev)

    A constant lane has no derivative. It gets zeros here, and NaN in libnd4j.

    >>> nf.reduce_stdev_bp([[1.0, 3.0], [4.0, 4.0]], [1.0, 1.0], axis=1)
    array([[-0.5,  0.5],
           [ 0. ,  0. ]])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        mean, stdev = mean_of(x, lane), sqrt(variance_of(x, lane, ddof))
        for i in lane:
            slope = (x[i] - mean) / (divisor(lane, ddof) * stdev)
            grad_x[i] = grad.flat[k] * where(stdev == 0, 0, slope)


@op(two_statistics, array_and_axes, FLOATS, REDUCTION, full_range=True)
def moments(
    mean: Tensor, variance: Tensor, /, x: Tensor, axis: Axes = None, keepdims: bool = False
) -> None:
    """mean = sum(x) / n and variance = sum((x - mean)^2) / n over `axis`

    NumPy: `np.mean(x, axis, keepdims=keepdims), np.var(x, axis, keepdims=keepdims)`
    PyTorch: `torch.var_mean(x, axis, correction=0, keepdim=keepdims)[::-1]` if `axis != ()`

    >>> nf.moments([[1.0, 5.0], [3.0, 5.0]], axis=0)
    (array([2., 5.]), array([1., 0.]))
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        mean.flat[k] = mean_of(x, lane)
        variance.flat[k] = variance_of(x, lane)


@op(from_sums, sums, FLOATS, SUMS)
def normalize_moments(
    mean: Tensor,
    variance: Tensor,
    /,
    count: Scalar,
    sum: Tensor,
    sum_sq: Tensor,
    shift: Scalar = 0.0,
) -> None:
    """The moments of `count` values, from the sums of (value - shift) and of its square.

    mean = sum / count + shift and variance = sum_sq / count - (sum / count)^2

    NumPy: `sum / count + shift, sum_sq / count - (sum / count) ** 2`
    PyTorch: none

    >>> nf.normalize_moments(2, [4.0], [10.0])
    (array([2.]), array([1.]))
    """
    for i in indices(sum.shape):
        shifted_mean = sum[i] / count
        mean[i] = shifted_mean + shift
        variance[i] = sum_sq[i] / count - shifted_mean * shifted_mean

"""Scores turned into probabilities."""

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS, from_numpy
from ndforge.reference.core.indexing import indices, lanes
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome, floating, require_float, settle_axis
from ndforge.reference.core.scalar import exp, largest, total, where
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import gradient
from ndforge.reference.loss.cross_entropy import (
    softmax_cross_entropy_loss_with_logits_grad,
    surprises,
)


def along_axis(x: Operand, axis: int) -> Outcome:
    dtype = floating(x.dtype)
    return Outcome([(x.shape, dtype)], dtype, {"axis": settle_axis(axis, x.ndim)})


def gradient_along_axis(x: Operand, grad: Operand, axis: int) -> Outcome:
    return gradient(x, grad)._replace(settled={"axis": settle_axis(axis, x.ndim)})


def scores(draw: Draw) -> Arguments:
    shape = draw.shape(min_rank=1)
    return {"x": draw.array(shape), "axis": draw.axis(len(shape))}


def floats_only(arguments: Arguments) -> None:
    require_float("x", from_numpy(arguments["x"].dtype))


def drop_result(arguments: Arguments) -> None:
    arguments.pop("result", None)


FORWARD = Libnd4j(i_args="axis?", adapt=floats_only)
BACKWARD = Libnd4j(inputs="x grad result?", i_args="axis?", adapt=drop_result, dtypes_of="x")


@op(along_axis, scores, FLOATS, FORWARD, full_range=True)
def softmax(z: Tensor, /, x: Tensor, axis: int = -1) -> None:
    """z = e^x / sum(e^x) along `axis`

    Taking the largest score from each changes nothing, and keeps the exponentials in range.
    A lane that holds NaN or inf, or only -inf, is NaN throughout.

    NumPy: `scipy.special.softmax(x, axis)`. Its default is every axis.
    PyTorch: `torch.softmax(x, axis)`

    >>> nf.softmax([900.0, 900.0, -np.inf])
    array([0.5, 0.5, 0. ])
    """
    for lane in lanes(x.shape, axis):
        peak = largest(x[i] for i in lane)
        denominator = total(exp(x[i] - peak) for i in lane)
        for i in lane:
            z[i] = exp(x[i] - peak) / denominator


@op(gradient_along_axis, with_grad(softmax), FLOATS, BACKWARD)
def softmax_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor, axis: int = -1) -> None:
    """Gradient of p = softmax(x) at its input x: grad_x = p * (grad - sum(p * grad)) along `axis`

    Taking one number from every grad changes nothing. Where one class has most of the probability,
    taking its grad keeps the digits that the difference would lose.

    Later versions of libnd4j also pass p, after grad. `execute` accepts it, and works from x.

    >>> nf.softmax_bp([50.0, 0.0], [1.0, 0.0])
    array([ 1.92874985e-22, -1.92874985e-22])
    """
    p = Tensor(x.shape, x.dtype)
    softmax.loops(p, x, axis)
    for lane in lanes(x.shape, axis):
        baseline = total(where(p[i] > 0.75, grad[i], 0) for i in lane)
        expected = total(p[i] * (grad[i] - baseline) for i in lane)
        for i in lane:
            grad_x[i] = p[i] * (grad[i] - baseline - expected)


@op(along_axis, scores, FLOATS, FORWARD)
def log_softmax(z: Tensor, /, x: Tensor, axis: int = -1) -> None:
    """z = x - log(sum(e^x)) along `axis`

    It keeps its digits where a probability underflows, and where one rounds to 1.
    A lane that holds NaN or inf, or only -inf, is NaN throughout.

    NumPy: `scipy.special.log_softmax(x, axis)`. Its default is every axis.
    PyTorch: `torch.log_softmax(x, axis)`

    >>> nf.log_softmax([50.0, 0.0, -np.inf])
    array([-1.92874985e-22, -5.00000000e+01,            -inf])
    """
    for lane in lanes(x.shape, axis):
        for i, surprise in surprises(x, lane).items():
            z[i] = -surprise


@op(gradient_along_axis, with_grad(log_softmax), FLOATS, BACKWARD)
def log_softmax_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor, axis: int = -1) -> None:
    """Gradient of log_softmax at its input x: grad_x = grad - softmax(x) * sum(grad) along `axis`

    sum(grad * log_softmax(x)) is minus a cross entropy, with grad for its labels.

    >>> nf.log_softmax_bp([3.0, 3.0], [1.0, 0.0])
    array([ 0.5, -0.5])
    """
    by_logits, by_labels = Tensor(x.shape, x.dtype), Tensor(x.shape, x.dtype)
    softmax_cross_entropy_loss_with_logits_grad.loops(by_logits, by_labels, x, grad, axis)
    for i in indices(x.shape):
        grad_x[i] = -by_logits[i]

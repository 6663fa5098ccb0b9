"""Losses of the difference between a prediction and its label."""

from ndforge.reference.core.checks import refuse_any
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.op import op
from ndforge.reference.core.parameters import Scalar
from ndforge.reference.core.scalar import maximum, minimum, sign
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.loss._shared import (
    convention,
    gradient_convention,
    per_prediction,
    per_prediction_gradients,
    weights_and_reduction,
)
from ndforge.reference.loss._weighting import Reduction, Weighting, each


def two_arrays(draw: Draw) -> Arguments:
    shape = draw.shape()
    arguments = {"predictions": draw.array(shape), "labels": draw.array(shape)}
    return arguments | weights_and_reduction(draw, shape)


def two_arrays_and_delta(draw: Draw) -> Arguments:
    return two_arrays(draw) | {"delta": draw.choice(1.0, 1.0, 0.1, 2.5, 100.0)}


def check_delta(delta: float) -> None:
    refuse_any("delta", delta, not delta >= 0, "0 or more")


def distance(prediction: Number, label: Number) -> Number:
    return abs(prediction - label)


def squared_distance(prediction: Number, label: Number) -> Number:
    return (prediction - label) * (prediction - label)


def huber(prediction: Number, label: Number, delta: Number) -> Number:
    """The area under a slope that grows with the distance, and stops growing at delta."""
    slope = minimum(distance(prediction, label), delta)
    return slope * (distance(prediction, label) - slope / 2)


@op(per_prediction, two_arrays, FLOATS, convention("predictions"))
def absolute_difference_loss(
    loss: Tensor,
    /,
    predictions: Tensor,
    labels: Tensor,
    weights: Tensor | None = None,
    reduction: Reduction = "mean",
) -> None:
    """E = |predictions - labels|, weighted and reduced as in `hinge_loss`

    NumPy: `np.abs(predictions - labels).mean()` if `labels.size`
    PyTorch: `F.l1_loss(predictions, labels)` if `labels.size`

    >>> nf.absolute_difference_loss([1.0, 2.0, 7.0], [1, 4, 3])
    array(2.)
    """
    Weighting(each(distance, predictions, labels), weights, reduction).write_loss(loss)


@op(per_prediction_gradients, two_arrays, FLOATS, gradient_convention("predictions"))
def absolute_difference_loss_grad(
    grad_predictions: Tensor,
    grad_labels: Tensor,
    grad_weights: Tensor | None,
    /,
    predictions: Tensor,
    labels: Tensor,
    weights: Tensor | None = None,
    reduction: Reduction = "mean",
) -> None:
    """Gradients of the summed `absolute_difference_loss` by predictions, labels and any weights.

    The derivative of E by a prediction is the sign of its difference, and 0 where there is none.

    >>> nf.absolute_difference_loss_grad([1.0, 7.0], [4, 3])
    (array([-0.5,  0.5]), array([ 0.5, -0.5]))
    """

    def slopes(i: Index) -> tuple[Number, Number]:
        slope = sign(predictions[i] - labels[i])
        return slope, -slope

    weighting = Weighting(each(distance, predictions, labels), weights, reduction)
    weighting.write_gradients(slopes, grad_predictions, grad_labels, grad_weights)


@op(per_prediction, two_arrays, FLOATS, convention("predictions"))
def mean_sqerr_loss(
    loss: Tensor,
    /,
    predictions: Tensor,
    labels: Tensor,
    weights: Tensor | None = None,
    reduction: Reduction = "mean",
) -> None:
    """E = (predictions - labels)^2, weighted and reduced as in `hinge_loss`

    NumPy: `np.square(predictions - labels).mean()` if `labels.size`
    PyTorch: `F.mse_loss(predictions, labels)` if `labels.size`

    >>> nf.mean_sqerr_loss([1.0, 2.0, 7.0], [1, 4, 3], weights=[2, 1, 1])
    array(5.)
    """
    Weighting(each(squared_distance, predictions, labels), weights, reduction).write_loss(loss)


@op(per_prediction_gradients, two_arrays, FLOATS, gradient_convention("predictions"))
def mean_sqerr_loss_grad(
    grad_predictions: Tensor,
    grad_labels: Tensor,
    grad_weights: Tensor | None,
    /,
    predictions: Tensor,
    labels: Tensor,
    weights: Tensor | None = None,
    reduction: Reduction = "mean",
) -> None:
    """Gradients of the summed `mean_sqerr_loss` by the predictions, labels and any weights.

    The derivative of E by a prediction is twice its difference.

    >>> nf.mean_sqerr_loss_grad([1.0, 7.0], [4, 3])
    (array([-3.,  4.]), array([ 3., -4.]))
    """

    def slopes(i: Index) -> tuple[Number, Number]:
        slope = 2 * (predictions[i] - labels[i])
        return slope, -slope

    weighting = Weighting(each(squared_distance, predictions, labels), weights, reduction)
    weighting.write_gradients(slopes, grad_predictions, grad_labels, grad_weights)


@op(
    per_prediction,
    two_arrays_and_delta,
    FLOATS,
    convention("predictions", t_args="delta"),
    check=check_delta,
)
def huber_loss(
    loss: Tensor,
    /,
    predictions: Tensor,
    labels: Tensor,
    weights: Tensor | None = None,
    reduction: Reduction = "mean",
    delta: Scalar = 1.0,
) -> None:
    """E = d^2 / 2 up to d = delta, then delta * (d - delta / 2), for d = |predictions - labels|

    E is weighted and reduced as in `hinge_loss`. A negative `delta` is an error.

    NumPy: `scipy.special.huber(delta, predictions - labels).mean()` if `labels.size`
    PyTorch: `F.huber_loss(predictions, labels, delta=delta)` if `labels.size`

    >>> nf.huber_loss([0.5, 10.0], [0, 0], reduction="none")
    array([0.125, 9.5  ])
    """
    Weighting(each(huber, predictions, labels, delta), weights, reduction).write_loss(loss)


@op(
    per_prediction_gradients,
    two_arrays_and_delta,
    FLOATS,
    gradient_convention("predictions", t_args="delta"),
    check=check_delta,
)
def huber_loss_grad(
    grad_predictions: Tensor,
    grad_labels: Tensor,
    grad_weights: Tensor | None,
    /,
    predictions: Tensor,
    labels: Tensor,
    weights: Tensor | None = None,
    reduction: Reduction = "mean",
    delta: Scalar = 1.0,
) -> None:
    """Gradients of the summed `huber_loss` by the predictions, labels and any weights.

    The derivative of E by a prediction is its difference, clipped to -delta and delta.

    >>> nf.huber_loss_grad([0.5, 10.0], [0, 0], reduction="sum")
    (array([0.5, 1. ]), array([-0.5, -1. ]))
    """

    def slopes(i: Index) -> tuple[Number, Number]:
        slope = maximum(-delta, minimum(predictions[i] - labels[i], delta))
        return slope, -slope

    weighting = Weighting(each(huber, predictions, labels, delta), weights, reduction)
    weighting.write_gradients(slopes, grad_predictions, grad_labels, grad_weights)

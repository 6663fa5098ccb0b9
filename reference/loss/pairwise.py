"""The loss that forgives a constant offset."""

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import lanes
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Axes
from ndforge.reference.core.rules import Outcome, reduced_shape, settle_row_axes
from ndforge.reference.core.scalar import quotient, total
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.loss._shared import (
    convention,
    gradient_convention,
    weighted,
    weighted_gradients,
    weights_and_reduction,
)
from ndforge.reference.loss._weighting import Reduction, Weighting


def per_entry(
    predictions: Operand, labels: Operand, weights: Operand | None, reduction: str, axis: Axes
) -> Outcome:
    axis = settle_row_axes(axis, predictions.ndim)
    shape = reduced_shape(predictions.shape, axis, keepdims=True)
    return weighted(predictions, labels, weights, reduction, shape)._replace(settled={"axis": axis})


def per_entry_gradients(
    predictions: Operand, labels: Operand, weights: Operand | None, axis: Axes
) -> Outcome:
    axis = settle_row_axes(axis, predictions.ndim)
    shape = reduced_shape(predictions.shape, axis, keepdims=True)
    return weighted_gradients(predictions, labels, weights, shape)._replace(settled={"axis": axis})


def two_batches(draw: Draw) -> Arguments:
    shape = draw.shape(min_rank=1)
    axis = draw.axis(len(shape)) if draw.chance(0.3) else None
    entry = settle_row_axes(None if axis is None else (axis,), len(shape))
    arguments = {"predictions": draw.array(shape), "labels": draw.array(shape), "axis": axis}
    return arguments | weights_and_reduction(draw, reduced_shape(shape, entry, keepdims=True))


def centred(predictions: Tensor, labels: Tensor, entry: list[Index]) -> dict[Index, Number]:
    """An entry's differences, less their mean."""
    differences = {i: predictions[i] - labels[i] for i in entry}
    mean = quotient(total(differences.values()), len(entry))
    return {i: differences[i] - mean for i in entry}


def pairwise_errors(predictions: Tensor, labels: Tensor, axis: Axes) -> Tensor:
    """Over all pairs, the mean of (d[i] - d[j])^2 is twice the sample variance of d."""
    errors = Tensor(reduced_shape(predictions.shape, axis or (), keepdims=True), predictions.dtype)
    for k, entry in enumerate(lanes(predictions.shape, axis)):
        squares = total(gap * gap for gap in centred(predictions, labels, entry).values())
        errors.flat[k] = 4 * quotient(squares, max(len(entry) - 1, 1))
    return errors


@op(per_entry, two_batches, FLOATS, convention("predictions"))
def mean_pairwssqerr_loss(
    loss: Tensor,
    /,
    predictions: Tensor,
    labels: Tensor,
    weights: Tensor | None = None,
    reduction: Reduction = "mean",
    axis: Axes = None,
) -> None:
    """E = 2 * mean((d[i] - d[j])^2) over the pairs in a batch entry, for d = predictions - labels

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
    Weighting(pairwise_errors(predictions, labels, axis), weights, reduction).write_loss(loss)


@op(per_entry_gradients, two_batches, FLOATS, gradient_convention("predictions"))
def mean_pairwssqerr_loss_grad(
    grad_predictions: Tensor,
    grad_labels: Tensor,
    grad_weights: Tensor | None,
    /,
    predictions: Tensor,
    labels: Tensor,
    weights: Tensor | None = None,
    reduction: Reduction = "mean",
    axis: Axes = None,
) -> None:
    """Gradients of the summed `mean_pairwssqerr_loss` by the predictions, labels and any weights.

    In an entry of n elements, the derivative of E by a prediction is 8 * (d - mean(d)) / (n - 1).

    >>> nf.mean_pairwssqerr_loss_grad([[0.0, 3.0]], [[0, 1]])
    (array([[-8.,  8.]]), array([[ 8., -8.]]))
    """
    weighting = Weighting(pairwise_errors(predictions, labels, axis), weights, reduction)
    for entry in lanes(predictions.shape, axis):
        for i, gap in centred(predictions, labels, entry).items():
            grad_predictions[i] = weighting.gradient(i, 8 * gap / max(len(entry) - 1, 1))
            grad_labels[i] = -grad_predictions[i]
    weighting.write_gradient_of_weights(grad_weights)

"""The distance between directions."""

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices, lanes
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.rules import Outcome, reduced_shape, settle_axis
from ndforge.reference.core.scalar import total
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.loss._shared import (
    convention,
    gradient_convention,
    weighted,
    weighted_gradients,
    weights_and_reduction,
)
from ndforge.reference.loss._weighting import Reduction, Weighting


def one_per_lane(shape: Shape, axis: int) -> Shape:
    return reduced_shape(shape, (settle_axis(axis, len(shape)),), keepdims=True)


def per_lane(
    predictions: Operand, labels: Operand, weights: Operand | None, reduction: str, axis: int
) -> Outcome:
    outcome = weighted(
        predictions, labels, weights, reduction, one_per_lane(predictions.shape, axis)
    )
    return outcome._replace(settled={"axis": axis % predictions.ndim})


def per_lane_gradients(
    predictions: Operand, labels: Operand, weights: Operand | None, axis: int
) -> Outcome:
    outcome = weighted_gradients(
        predictions, labels, weights, one_per_lane(predictions.shape, axis)
    )
    return outcome._replace(settled={"axis": axis % predictions.ndim})


def two_directions(draw: Draw) -> Arguments:
    shape = draw.shape(min_rank=1)
    axis = draw.axis(len(shape))
    arguments = {"predictions": draw.array(shape), "labels": draw.array(shape), "axis": axis}
    return arguments | weights_and_reduction(draw, one_per_lane(shape, axis))


def distances(predictions: Tensor, labels: Tensor, axis: int) -> Tensor:
    errors = Tensor(one_per_lane(predictions.shape, axis), predictions.dtype)
    for k, lane in enumerate(lanes(predictions.shape, axis)):
        errors.flat[k] = 1 - total(predictions[i] * labels[i] for i in lane)
    return errors


@op(per_lane, two_directions, FLOATS, convention("predictions", "reduction axis"))
def cosine_distance_loss(
    loss: Tensor,
    /,
    predictions: Tensor,
    labels: Tensor,
    weights: Tensor | None = None,
    reduction: Reduction = "mean",
    axis: int = -1,
) -> None:
    """E = 1 - sum(predictions * labels) along `axis`, weighted and reduced as in `hinge_loss`.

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
    Weighting(distances(predictions, labels, axis), weights, reduction).write_loss(loss)


@op(
    per_lane_gradients,
    two_directions,
    FLOATS,
    gradient_convention("predictions", "reduction axis"),
)
def cosine_distance_loss_grad(
    grad_predictions: Tensor,
    grad_labels: Tensor,
    grad_weights: Tensor | None,
    /,
    predictions: Tensor,
    labels: Tensor,
    weights: Tensor | None = None,
    reduction: Reduction = "mean",
    axis: int = -1,
) -> None:
    """Gradients of the summed `cosine_distance_loss` by the predictions, labels and any weights.

    The derivatives of E are -labels and -predictions.

    >>> nf.cosine_distance_loss_grad([0.6, 0.8], [0.8, 0.6], 2.0, "sum")
    (array([-1.6, -1.2]), array([-1.2, -1.6]), array(0.04))
    """
    weighting = Weighting(distances(predictions, labels, axis), weights, reduction)
    for i in indices(predictions.shape):
        grad_predictions[i] = weighting.gradient(i, -labels[i])
        grad_labels[i] = weighting.gradient(i, -predictions[i])
    weighting.write_gradient_of_weights(grad_weights)

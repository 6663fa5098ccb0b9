"""The loss of a support vector machine."""

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.op import op
from ndforge.reference.core.scalar import maximum, where
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.loss._shared import (
    convention,
    gradient_convention,
    per_logit,
    per_logit_gradients,
    weights_and_reduction,
)
from ndforge.reference.loss._weighting import Reduction, Weighting, each


def logits_and_classes(draw: Draw) -> Arguments:
    shape = draw.shape()
    labels = draw.lay_out(draw.uniform(shape, 0, 1) > 0.5) if draw.chance() else draw.array(shape)
    return {"logits": draw.array(shape), "labels": labels} | weights_and_reduction(draw, shape)


def shortfall(logit: Number, label: Number) -> Number:
    """How far a logit is from lying a whole unit on its label's side of 0."""
    return maximum(0, 1 - (2 * label - 1) * logit)


@op(per_logit, logits_and_classes, FLOATS, convention("logits"))
def hinge_loss(
    loss: Tensor,
    /,
    logits: Tensor,
    labels: Tensor,
    weights: Tensor | None = None,
    reduction: Reduction = "mean",
) -> None:
    """E = max(0, 1 - (2 * labels - 1) * logits), weighted and reduced. Labels are 0 or 1, not -1.

    `weights` broadcast to E. The reduction "none" gives E * weights and "sum" its sum, which "mean"
    divides by the sum of the weights and "mean_nonzero" by the number that are not 0. A divisor
    of 0 gives 0.

    NumPy: `np.maximum(0, 1 - (2 * labels - 1) * logits).mean()` if `logits.size`
    PyTorch: `torch.relu(1 - (2 * labels - 1) * logits).mean()` if `logits.size`.
        `F.hinge_embedding_loss` is another loss.

    >>> nf.hinge_loss([2.0, 0.5, 0.5], [1, 1, 0], reduction="none")
    array([0. , 0.5, 1.5])
    >>> nf.hinge_loss([2.0, 0.5, 0.5], [1, 1, 0], weights=[0, 3, 1])
    array(0.75)
    """
    Weighting(each(shortfall, logits, labels), weights, reduction).write_loss(loss)


@op(per_logit_gradients, logits_and_classes, FLOATS, gradient_convention("logits"))
def hinge_loss_grad(
    grad_logits: Tensor,
    grad_labels: Tensor,
    grad_weights: Tensor | None,
    /,
    logits: Tensor,
    labels: Tensor,
    weights: Tensor | None = None,
    reduction: Reduction = "mean",
) -> None:
    """Gradients of the summed `hinge_loss` by the logits, the labels and, if given, the weights.

    Where E is 0, so are its derivatives. Elsewhere they are 1 - 2 * labels and -2 * logits.

    >>> nf.hinge_loss_grad([2.0, 0.5], [1, 0])
    (array([0. , 0.5]), array([ 0. , -0.5]))
    """
    errors = each(shortfall, logits, labels)

    def slopes(i: Index) -> tuple[Number, Number]:
        falls_short = errors[i] > 0
        return where(falls_short, 1 - 2 * labels[i], 0), where(falls_short, -2 * logits[i], 0)

    weighting = Weighting(errors, weights, reduction)
    weighting.write_gradients(slopes, grad_logits, grad_labels, grad_weights)

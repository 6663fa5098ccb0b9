"""Cross entropy between two classes, from a probability or from a logit."""

import numpy as np

from ndforge.reference.activation.pointwise import sigmoid_of
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices, source
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Scalar
from ndforge.reference.core.rules import Outcome, require_broadcast
from ndforge.reference.core.scalar import exp, log, log1p, where
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.loss._shared import (
    binary_labels,
    convention,
    gradient_convention,
    labelled,
    per_logit,
    per_logit_gradients,
    per_prediction,
    per_prediction_gradients,
    weights_and_reduction,
)
from ndforge.reference.loss._weighting import Reduction, Weighting, each


def probabilities_and_labels(draw: Draw) -> Arguments:
    shape = draw.shape()
    is_odd = draw.values != "normal" and draw.chance()
    predictions = draw.array(shape) if is_odd else draw.uniform(shape, 0, 1)
    arguments = {"predictions": predictions, "labels": binary_labels(draw, shape)}
    return (
        arguments | weights_and_reduction(draw, shape) | {"epsilon": draw.choice(1e-7, 0.0, 0.01)}
    )


def logits_and_soft_labels(draw: Draw) -> Arguments:
    shape = draw.shape()
    arguments = {"logits": draw.array(shape), "labels": binary_labels(draw, shape)}
    smoothing = {"label_smoothing": draw.choice(0.0, 0.0, 0.1, 1.0)}
    return arguments | weights_and_reduction(draw, shape) | smoothing


def unless_absent(chance: Number, share: Number) -> Number:
    """A class with no share of the label may have no chance. It then costs nothing, as 1 does."""
    return where((share == 0) & (chance == 0), 1, chance)


def log_error(p: Number, label: Number, epsilon: Number) -> Number:
    yes, no = unless_absent(p + epsilon, label), unless_absent(1 - p + epsilon, 1 - label)
    return -label * log(yes) - (1 - label) * log(no)


def common_part(logit: Number) -> Number:
    """-log(sigmoid(|logit|)): what either class pays, even if the logit speaks for it."""
    return log1p(exp(-abs(logit)))


def wrong_side(logit: Number, positive: Number, negative: Number) -> Number:
    """The other class pays |logit| more. If it has no share, even an infinite logit is free."""
    against = where(logit > 0, negative, positive)
    return where(against == 0, 0, against * abs(logit))


def smoothed(label: Number, smoothing: Number) -> Number:
    return label * (1 - smoothing) + smoothing / 2


def smoothed_error(logit: Number, label: Number, smoothing: Number) -> Number:
    target = smoothed(label, smoothing)
    return common_part(logit) + wrong_side(logit, target, 1 - target)


@op(per_prediction, probabilities_and_labels, FLOATS, convention("predictions", t_args="epsilon"))
def log_loss(
    loss: Tensor,
    /,
    predictions: Tensor,
    labels: Tensor,
    weights: Tensor | None = None,
    reduction: Reduction = "mean",
    epsilon: Scalar = 1e-7,
) -> None:
    """E = -labels * log(p + epsilon) - (1 - labels) * log(1 - p + epsilon), for predictions p

    E is weighted and reduced as in `hinge_loss`. 0 * log(0) is 0, where libnd4j gives NaN. Given
    logits, `sigm_cross_entropy_loss` is more accurate.

    NumPy: `-np.mean(labels * np.log(predictions + epsilon)
        + (1 - labels) * np.log(1 - predictions + epsilon))` if `labels.size`
    PyTorch: `-(labels * (predictions + epsilon).log()
        + (1 - labels) * (1 - predictions + epsilon).log()).mean()` if `labels.size`.
        `F.binary_cross_entropy` has no epsilon, and stops each logarithm at -100.

    >>> nf.log_loss([0.5, 0.0], [1, 1], reduction="none")
    array([ 0.69314698, 16.11809565])
    """
    Weighting(each(log_error, predictions, labels, epsilon), weights, reduction).write_loss(loss)


@op(
    per_prediction_gradients,
    probabilities_and_labels,
    FLOATS,
    gradient_convention("predictions", t_args="epsilon"),
)
def log_loss_grad(
    grad_predictions: Tensor,
    grad_labels: Tensor,
    grad_weights: Tensor | None,
    /,
    predictions: Tensor,
    labels: Tensor,
    weights: Tensor | None = None,
    reduction: Reduction = "mean",
    epsilon: Scalar = 1e-7,
) -> None:
    """Gradients of the summed `log_loss` by the predictions, labels and any weights.

    With a = p + epsilon and b = 1 - p + epsilon, the derivatives of E are
    (1 - labels) / b - labels / a and log(b) - log(a).

    >>> nf.log_loss_grad([0.5], [1], epsilon=0)
    (array([-2.]), array([0.]))
    """

    def slopes(i: Index) -> tuple[Number, Number]:
        yes, no = predictions[i] + epsilon, 1 - predictions[i] + epsilon
        up, down = labels[i], 1 - labels[i]
        return down / unless_absent(no, down) - up / unless_absent(yes, up), log(no) - log(yes)

    weighting = Weighting(each(log_error, predictions, labels, epsilon), weights, reduction)
    weighting.write_gradients(slopes, grad_predictions, grad_labels, grad_weights)


@op(per_logit, logits_and_soft_labels, FLOATS, convention("logits", t_args="label_smoothing"))
def sigm_cross_entropy_loss(
    loss: Tensor,
    /,
    logits: Tensor,
    labels: Tensor,
    weights: Tensor | None = None,
    reduction: Reduction = "mean",
    label_smoothing: Scalar = 0.0,
) -> None:
    """E = -t * log(sigmoid(logits)) - (1 - t) * log(1 - sigmoid(logits))

    The target t is labels * (1 - label_smoothing) + label_smoothing / 2. E is weighted and reduced
    as in `hinge_loss`.

    NumPy: `np.mean(np.logaddexp(0, logits) - labels * logits)` if `labels.size`
    PyTorch: `F.binary_cross_entropy_with_logits(logits,
        labels * (1 - label_smoothing) + label_smoothing / 2)` if `labels.size`

    >>> nf.sigm_cross_entropy_loss([0.0, -900.0, np.inf], [1, 1, 1], reduction="none").round(3)
    array([6.93e-01, 9.00e+02, 0.00e+00])
    """
    errors = each(smoothed_error, logits, labels, label_smoothing)
    Weighting(errors, weights, reduction).write_loss(loss)


@op(
    per_logit_gradients,
    logits_and_soft_labels,
    FLOATS,
    gradient_convention("logits", t_args="label_smoothing"),
)
def sigm_cross_entropy_loss_grad(
    grad_logits: Tensor,
    grad_labels: Tensor,
    grad_weights: Tensor | None,
    /,
    logits: Tensor,
    labels: Tensor,
    weights: Tensor | None = None,
    reduction: Reduction = "mean",
    label_smoothing: Scalar = 0.0,
) -> None:
    """Gradients of the summed `sigm_cross_entropy_loss` by the logits, labels and any weights.

    The derivatives of E are sigmoid(logits) - t and -logits * (1 - label_smoothing).

    >>> nf.sigm_cross_entropy_loss_grad([0.0, 900.0], [1, 0])[0]
    array([-0.25,  0.5 ])
    """

    def slopes(i: Index) -> tuple[Number, Number]:
        x, target = logits[i], smoothed(labels[i], label_smoothing)
        doubt = sigmoid_of(-abs(x))  # keeps its digits where the sigmoid of x rounds to 1
        return where(x > 0, 1 - target - doubt, doubt - target), -x * (1 - label_smoothing)

    weighting = Weighting(each(smoothed_error, logits, labels, label_smoothing), weights, reduction)
    weighting.write_gradients(slopes, grad_logits, grad_labels, grad_weights)


def with_positive_weight(logits: Operand, labels: Operand, pos_weight: Operand) -> Outcome:
    require_broadcast("pos_weight", pos_weight, logits.shape)
    outcome = labelled(logits, labels, None, [logits.shape])
    if pos_weight.dtype is outcome.dtype:
        return outcome
    return outcome._replace(dtypes={**outcome.dtypes, "pos_weight": outcome.dtype.working})


def logits_labels_and_weight(draw: Draw) -> Arguments:
    shape = draw.shape()
    pos_weight = draw.uniform(draw.choice((), shape[-1:], draw.broadcastable(shape)), 0, 4)
    labels = binary_labels(draw, shape)
    return {"logits": draw.array(shape), "labels": labels, "pos_weight": pos_weight}


def along_last_axis(arguments: Arguments) -> None:
    """libnd4j takes a number or a vector of any rank."""
    arguments["pos_weight"] = np.squeeze(arguments["pos_weight"])


@op(
    with_positive_weight,
    logits_labels_and_weight,
    FLOATS,
    Libnd4j(inputs="labels logits pos_weight", adapt=along_last_axis),
)
def weighted_cross_entropy_with_logits(
    loss: Tensor, /, logits: Tensor, labels: Tensor, pos_weight: Tensor
) -> None:
    """loss = -pos_weight * labels * log(s) - (1 - labels) * log(1 - s), for s = sigmoid(logits)

    `pos_weight` broadcasts to the logits. Above 1, it favours recall over precision.

    NumPy: `(1 - labels) * logits + (1 + (pos_weight - 1) * labels) * np.logaddexp(0, -logits)`
    PyTorch: `F.binary_cross_entropy_with_logits(logits, labels, reduction="none",
        pos_weight=pos_weight)`

    >>> nf.weighted_cross_entropy_with_logits([-900.0, 900.0], [1, 0], pos_weight=3)
    array([2700.,  900.])
    """
    for i in indices(logits.shape):
        x = logits[i]
        positive, negative = pos_weight[source(i, pos_weight.shape)] * labels[i], 1 - labels[i]
        loss[i] = (positive + negative) * common_part(x) + wrong_side(x, positive, negative)

"""Softmax cross entropy with label smoothing, weights and a reduction."""

import numpy as np

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices, lanes
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Scalar
from ndforge.reference.core.rules import Outcome, reduced_shape, settle_axis
from ndforge.reference.core.scalar import quotient
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.loss._shared import (
    convention,
    gradient_convention,
    weighted,
    weighted_gradients,
    weights_and_reduction,
)
from ndforge.reference.loss._weighting import Reduction, Weighting
from ndforge.reference.loss.cross_entropy import (
    ByClass,
    cross_entropy,
    logits_and_labels,
    slopes_by_logits,
    surprises,
)


def per_example(
    logits: Operand,
    labels: Operand,
    weights: Operand | None,
    reduction: str,
    axis: int,
    keepdims: bool,
) -> Outcome:
    axis = settle_axis(axis, logits.ndim)
    shape = reduced_shape(logits.shape, (axis,), keepdims)
    return weighted(logits, labels, weights, reduction, shape)._replace(settled={"axis": axis})


def per_example_gradients(
    logits: Operand, labels: Operand, weights: Operand | None, axis: int, keepdims: bool
) -> Outcome:
    axis = settle_axis(axis, logits.ndim)
    shape = reduced_shape(logits.shape, (axis,), keepdims)
    return weighted_gradients(logits, labels, weights, shape)._replace(settled={"axis": axis})


def weighted_examples(draw: Draw) -> Arguments:
    arguments = logits_and_labels(draw)
    shape, axis, keepdims = arguments["logits"].shape, arguments["axis"], draw.chance(0.3)
    arguments |= {"label_smoothing": draw.choice(0.0, 0.0, 0.1, 1.0), "keepdims": keepdims}
    if draw.chance(0.2):
        arguments["classes"] = 3.0
    errors = reduced_shape(shape, (axis % len(shape),), keepdims)
    return arguments | weights_and_reduction(draw, errors)


def adapt_shapes(arguments: Arguments) -> None:
    """It counts the classes on axis 1, and lets a matrix's weights be a column."""
    shape, weights = arguments["logits"].shape, arguments["weights"]
    if len(shape) > 2:
        arguments["classes"] = shape[1]
    arguments["keepdims"] = len(shape) == 2 == weights.ndim


def with_a_column_of_errors(arguments: Arguments) -> None:
    if arguments["logits"].ndim == 2 and np.squeeze(arguments["weights"]).ndim < 2:
        arguments["weights"] = arguments["weights"].reshape(-1, 1)
    adapt_shapes(arguments)


def targets(labels: Tensor, lane: list[Index], smoothing: Number, classes: Number) -> ByClass:
    even_share = quotient(smoothing, len(lane) if classes is None else classes)
    return {i: labels[i] * (1 - smoothing) + even_share for i in lane}


@op(
    per_example,
    weighted_examples,
    FLOATS,
    convention("logits", t_args="label_smoothing", quirk=with_a_column_of_errors),
)
def softmax_cross_entropy_loss(
    loss: Tensor,
    /,
    logits: Tensor,
    labels: Tensor,
    weights: Tensor | None = None,
    reduction: Reduction = "mean",
    label_smoothing: Scalar = 0.0,
    axis: int = -1,
    *,
    keepdims: bool = False,
    classes: Scalar | None = None,
) -> None:
    """E = -sum(t * log(softmax(logits))) along `axis`, weighted and reduced as in `hinge_loss`

    The target t is labels * (1 - label_smoothing) + label_smoothing / classes, and `classes` is by
    default the size of `axis`. E lacks that axis, unless `keepdims`. A class masked with a logit of
    -inf adds nothing if its target is 0.

    `execute` follows libnd4j: `classes` is the size of axis 1, which is the wrong one above rank 2,
    and the E of a matrix is a column.

    NumPy: `-np.mean(np.sum(labels * scipy.special.log_softmax(logits, axis), axis))`
        if `labels.size`
    PyTorch: `F.cross_entropy(logits.movedim(axis, -1).reshape(-1, logits.shape[axis]),
        labels.movedim(axis, -1).reshape(-1, logits.shape[axis]), label_smoothing=label_smoothing)`
        if `labels.size`

    >>> nf.softmax_cross_entropy_loss([[0.0, 900.0]], [[0, 1]], label_smoothing=0.5)
    array(225.)
    """
    errors = Tensor(reduced_shape(logits.shape, (axis,), keepdims), logits.dtype)
    for k, lane in enumerate(lanes(logits.shape, axis)):
        target = targets(labels, lane, label_smoothing, classes)
        errors.flat[k] = cross_entropy(surprises(logits, lane), target)
    Weighting(errors, weights, reduction).write_loss(loss)


@op(
    per_example_gradients,
    weighted_examples,
    FLOATS,
    gradient_convention("logits", t_args="label_smoothing", quirk=adapt_shapes),
)
def softmax_cross_entropy_loss_grad(
    grad_logits: Tensor,
    grad_labels: Tensor,
    grad_weights: Tensor | None,
    /,
    logits: Tensor,
    labels: Tensor,
    weights: Tensor | None = None,
    reduction: Reduction = "mean",
    label_smoothing: Scalar = 0.0,
    axis: int = -1,
    *,
    keepdims: bool = False,
    classes: Scalar | None = None,
) -> None:
    """Gradients of the summed `softmax_cross_entropy_loss` by the logits, labels and any weights.

    With p the softmax of the logits, the derivatives of E are p * sum(t) - t and
    -log(p) * (1 - label_smoothing).

    >>> nf.softmax_cross_entropy_loss_grad([[3.0, 3.0], [0.0, 900.0]], [[1, 0], [1, 0]])[0]
    array([[-0.25,  0.25],
           [-0.5 ,  0.5 ]])
    """
    errors = Tensor(reduced_shape(logits.shape, (axis,), keepdims), logits.dtype)
    examples = [
        (surprises(logits, lane), targets(labels, lane, label_smoothing, classes))
        for lane in lanes(logits.shape, axis)
    ]
    errors.flat[:] = [cross_entropy(surprise, target) for surprise, target in examples]
    weighting = Weighting(errors, weights, reduction)
    for k, (surprise, target) in zip(indices(errors.shape), examples, strict=True):
        for i, slope in slopes_by_logits(surprise, target).items():
            grad_logits[i] = weighting.gradient(k, slope)
            grad_labels[i] = weighting.gradient(k, surprise[i] * (1 - label_smoothing))
    weighting.write_gradient_of_weights(grad_weights)

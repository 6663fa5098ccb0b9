"""Cross entropy, taken straight from the logits so that no probability underflows."""

import math
from typing import TypeAlias

import numpy as np

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import lanes
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome, reduced_shape, settle_axis
from ndforge.reference.core.scalar import exp, expm1, largest, log1p, total, where
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.loss._shared import labelled

ByClass: TypeAlias = dict[Index, Number]
"""A number for each element of one lane."""


def over_classes(logits: Operand, labels: Operand, axis: int) -> Outcome:
    axis = settle_axis(axis, logits.ndim)
    shape = reduced_shape(logits.shape, (axis,), keepdims=False)
    return labelled(logits, labels, None, [shape])._replace(settled={"axis": axis})


def over_classes_gradients(logits: Operand, labels: Operand, axis: int) -> Outcome:
    outcome = over_classes(logits, labels, axis)
    return outcome._replace(outputs=[(logits.shape, outcome.dtype)] * 2)


def logits_and_labels(draw: Draw) -> Arguments:
    shape = draw.shape(min_rank=1)
    labels = draw.array(shape) if draw.chance(0.3) else draw.uniform(shape, 0, 1)
    if draw.chance():
        labels = draw.lay_out(np.where(draw.uniform(shape, 0, 1) < 0.3, labels, 0))
    return {"logits": draw.array(shape), "labels": labels, "axis": draw.axis(len(shape))}


def surprises(logits: Tensor, lane: list[Index]) -> ByClass:
    """-log(softmax(logits)) = peak - logit + log(sum(e^(logits - peak))), for each class.

    The peak's own term is 1. Summing without it keeps the digits of a confident prediction.
    """
    peak = largest(logits[i] for i in lane)
    ones = {i: where(logits[i] == peak, 1.0, 0.0) for i in lane}
    ties = total(ones.values()) - 1
    log_sum = log1p(ties + total(exp(logits[i] - peak) - ones[i] for i in lane))
    return {i: peak - logits[i] + log_sum for i in lane}


def cross_entropy(surprise: ByClass, labels: ByClass) -> Number:
    return total(
        where((labels[i] == 0) & (surprise[i] == math.inf), 0, labels[i] * surprise[i])
        for i in surprise
    )


def slopes_by_logits(surprise: ByClass, labels: ByClass) -> ByClass:
    """p * sum(labels) - labels, in a form that keeps its digits where p is nearly 1."""
    mass, slopes = total(labels.values()), {}
    for i in surprise:
        p, one_minus_p = exp(-surprise[i]), -expm1(-surprise[i])
        slopes[i] = p * (mass - labels[i]) - one_minus_p * labels[i]
    return slopes


@op(over_classes, logits_and_labels, FLOATS, Libnd4j(i_args="axis?"))
def softmax_cross_entropy_loss_with_logits(
    loss: Tensor, /, logits: Tensor, labels: Tensor, axis: int = -1
) -> None:
    """loss = -sum(labels * log(softmax(logits))) along `axis`. Labels need not sum to 1.

    A class masked with a logit of -inf adds nothing if its label is 0. libnd4j gives inf or NaN
    wherever a probability underflows.

    NumPy: `-np.sum(labels * scipy.special.log_softmax(logits, axis), axis)`
        if `np.isfinite(logits).all()`
    PyTorch: `-(labels * logits.log_softmax(axis)).sum(axis)` if `np.isfinite(logits).all()`.
        `F.cross_entropy` has the classes on axis 1, and takes the mean.

    >>> nf.softmax_cross_entropy_loss_with_logits([0.0, 900.0, -np.inf], [1, 0, 0])
    array(900.)
    """
    for k, lane in enumerate(lanes(logits.shape, axis)):
        loss.flat[k] = cross_entropy(surprises(logits, lane), {i: labels[i] for i in lane})


@op(over_classes_gradients, logits_and_labels, FLOATS, Libnd4j(i_args="axis?"))
def softmax_cross_entropy_loss_with_logits_grad(
    grad_logits: Tensor, grad_labels: Tensor, /, logits: Tensor, labels: Tensor, axis: int = -1
) -> None:
    """Gradients of the summed loss: grad_logits = p * sum(labels) - labels, grad_labels = -log(p)

    p is the softmax of the logits along `axis`.

    >>> nf.softmax_cross_entropy_loss_with_logits_grad([3.0, 3.0], [1, 0])
    (array([-0.5,  0.5]), array([0.69314718, 0.69314718]))
    """
    for lane in lanes(logits.shape, axis):
        surprise = surprises(logits, lane)
        for i, slope in slopes_by_logits(surprise, {i: labels[i] for i in lane}).items():
            grad_logits[i], grad_labels[i] = slope, surprise[i]

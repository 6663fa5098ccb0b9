"""Rules, drawn cases and libnd4j's conventions for the losses."""

from collections.abc import Callable
from typing import get_args

import numpy as np

from ndforge.reference.core.adapters import decode
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.operand import Array, Operand, Shape
from ndforge.reference.core.rules import Outcome, broadcasts_to, floating, require_shape
from ndforge.reference.loss._weighting import Reduction

REDUCTIONS = get_args(Reduction)
"""In the order of libnd4j's numbers."""


def labelled(
    predictions: Operand, labels: Operand, weights: Operand | None, shapes: list[Shape | None]
) -> Outcome:
    """Results have the predictions' dtype. Other inputs are not rounded to 16 bits on the way."""
    require_shape("labels", labels, predictions.shape)
    dtype = floating(predictions.dtype)
    others = {"labels": labels, "weights": weights}
    return Outcome(
        [None if shape is None else (shape, dtype) for shape in shapes],
        dtype,
        dtypes={name: dtype.working for name, x in others.items() if x and x.dtype is not dtype},
    )


def _check_weights(weights: Operand | None, shape: Shape) -> None:
    if weights and weights.size != 1 and not broadcasts_to(weights.shape, shape):
        raise ValueError(
            f"weights has shape {weights.shape}; expected one weight, "
            f"or a shape that broadcasts to the unreduced loss's {shape}"
        )


def weighted(
    predictions: Operand, labels: Operand, weights: Operand | None, reduction: str, shape: Shape
) -> Outcome:
    """For a loss whose errors have `shape`."""
    _check_weights(weights, shape)
    return labelled(predictions, labels, weights, [shape if reduction == "none" else ()])


def weighted_gradients(
    predictions: Operand, labels: Operand, weights: Operand | None, shape: Shape
) -> Outcome:
    _check_weights(weights, shape)
    shapes = [predictions.shape, labels.shape, weights.shape if weights else None]
    return labelled(predictions, labels, weights, shapes)


def per_prediction(
    predictions: Operand, labels: Operand, weights: Operand | None, reduction: str
) -> Outcome:
    return weighted(predictions, labels, weights, reduction, predictions.shape)


def per_prediction_gradients(
    predictions: Operand, labels: Operand, weights: Operand | None
) -> Outcome:
    return weighted_gradients(predictions, labels, weights, predictions.shape)


def per_logit(logits: Operand, labels: Operand, weights: Operand | None, reduction: str) -> Outcome:
    return per_prediction(logits, labels, weights, reduction)


def per_logit_gradients(logits: Operand, labels: Operand, weights: Operand | None) -> Outcome:
    return per_prediction_gradients(logits, labels, weights)


def binary_labels(draw: Draw, shape: Shape) -> Array:
    """Classes, probabilities, or any numbers."""
    if draw.chance(0.3):
        return draw.array(shape)
    chances = draw.uniform(shape, 0, 1)
    return draw.lay_out(chances > 0.5) if draw.chance() else chances


def weights_and_reduction(draw: Draw, shape: Shape) -> Arguments:
    arguments: Arguments = {"reduction": draw.choice(*REDUCTIONS)}
    if draw.chance(0.8):
        weights = draw.array((1, 1) if draw.chance(0.1) else draw.broadcastable(shape))
        if draw.chance(0.7):
            weights = draw.lay_out(np.abs(weights) if draw.chance(0.9) else np.zeros_like(weights))
        arguments["weights"] = weights
        if arguments["reduction"] == "mean_nonzero" and not weights.any():
            # There the weights' gradient is 0 by convention, which finite differences contradict.
            arguments["reduction"] = "mean"
    return arguments


def convention(
    predictions: str,
    i_args: str = "reduction",
    t_args: str = "",
    quirk: Callable[[Arguments], None] | None = None,
) -> Libnd4j:
    """libnd4j puts the weights second."""

    def adapt(arguments: Arguments) -> None:
        decode(arguments, "reduction", REDUCTIONS)
        if quirk:
            quirk(arguments)

    inputs = f"{predictions} weights labels"
    return Libnd4j(inputs=inputs, t_args=t_args, i_args=i_args, adapt=adapt)


def gradient_convention(
    predictions: str,
    i_args: str = "reduction",
    t_args: str = "",
    quirk: Callable[[Arguments], None] | None = None,
) -> Libnd4j:
    outputs = f"grad_{predictions} grad_weights grad_labels"
    return convention(predictions, i_args, t_args, quirk)._replace(outputs=outputs)

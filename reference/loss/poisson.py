"""The loss for counts."""

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Scalar, read_number
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.scalar import exp, log, pi, where
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.loss._shared import (
    convention,
    gradient_convention,
    per_prediction,
    per_prediction_gradients,
    weights_and_reduction,
)
from ndforge.reference.loss._weighting import Reduction, Weighting, each


def per_rate(
    log_predictions: Operand, labels: Operand, weights: Operand | None, reduction: str
) -> Outcome:
    return per_prediction(log_predictions, labels, weights, reduction)


def per_rate_gradients(
    log_predictions: Operand, labels: Operand, weights: Operand | None
) -> Outcome:
    return per_prediction_gradients(log_predictions, labels, weights)


def rates_and_counts(draw: Draw) -> Arguments:
    shape = draw.shape()
    labels = draw.array(shape) if draw.chance(0.3) else draw.uniform(shape, 0, 9)
    arguments = {"log_predictions": draw.array(shape), "labels": labels, "full": draw.chance()}
    if draw.chance(0.3):
        arguments["stirling_above"] = draw.choice(0.0, 2.5)
    return arguments | weights_and_reduction(draw, shape)


def stirling_for_any_count(arguments: Arguments) -> None:
    arguments["full"] = read_number(arguments.get("full", 0)) != 0
    arguments["stirling_above"] = 0.0


def improbability(log_rate: Number, count: Number, full: bool, stirling_above: Number) -> Number:
    """-log(rate^count * e^-rate / count!), in which only the factorial is optional."""
    error = exp(log_rate) - where(count == 0, 0, count * log_rate)
    if not full:
        return error
    log_factorial = (count + 0.5) * log(count) - count + log(2 * pi()) / 2
    return error + where(count > stirling_above, log_factorial, 0)


@op(
    per_rate,
    rates_and_counts,
    FLOATS,
    convention("log_predictions", "reduction full?", quirk=stirling_for_any_count),
)
def log_poisson_loss(
    loss: Tensor,
    /,
    log_predictions: Tensor,
    labels: Tensor,
    weights: Tensor | None = None,
    reduction: Reduction = "mean",
    full: bool = False,
    *,
    stirling_above: Scalar = 1.0,
) -> None:
    """E = e^log_predictions - labels * log_predictions, weighted and reduced as in `hinge_loss`

    This is the negative log likelihood of the counts in `labels`, less their log(labels!). `full`
    adds Stirling's estimate of that, l * log(l) - l + log(2 * pi * l) / 2, for each label l over
    `stirling_above`. In `execute` that is 0. libnd4j adds it to a count of 0 too, and gets NaN.
    It also gets NaN for a count of 0 at a rate of 0, whose loss is 0.

    NumPy: `np.mean(np.exp(log_predictions) - labels * log_predictions)` if `labels.size`
    PyTorch: `F.poisson_nll_loss(log_predictions, labels, full=full)` if `labels.size`

    >>> nf.log_poisson_loss([0.0, 0.0], [0, 3], reduction="none", full=True)
    array([1.        , 2.76408154])
    """
    errors = each(improbability, log_predictions, labels, full, stirling_above)
    Weighting(errors, weights, reduction).write_loss(loss)


@op(
    per_rate_gradients,
    rates_and_counts,
    FLOATS,
    gradient_convention("log_predictions", "reduction full?", quirk=stirling_for_any_count),
)
def log_poisson_loss_grad(
    grad_log_predictions: Tensor,
    grad_labels: Tensor,
    grad_weights: Tensor | None,
    /,
    log_predictions: Tensor,
    labels: Tensor,
    weights: Tensor | None = None,
    reduction: Reduction = "mean",
    full: bool = False,
    *,
    stirling_above: Scalar = 1.0,
) -> None:
    """Gradients of the summed `log_poisson_loss` by the log predictions, labels and any weights.

    The derivatives of E are e^log_predictions - labels and -log_predictions. Stirling's estimate
    adds log(l) + 1 / (2 * l) to the second.

    PyTorch: autograd if `not full or (labels > 0).all()`. With `full`, it gives NaN for a 0 label.

    >>> nf.log_poisson_loss_grad([0.0, 0.0], [0, 3])[0]
    array([ 0.5, -1. ])
    """

    def slopes(i: Index) -> tuple[Number, Number]:
        log_rate, count = log_predictions[i], labels[i]
        stirling = where(count > stirling_above, log(count) + 0.5 / count, 0) if full else 0
        return exp(log_rate) - count, stirling - log_rate

    errors = each(improbability, log_predictions, labels, full, stirling_above)
    weighting = Weighting(errors, weights, reduction)
    weighting.write_gradients(slopes, grad_log_predictions, grad_labels, grad_weights)

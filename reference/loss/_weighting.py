"""How a weighted loss turns its errors E and its weights W into a result.

    "none"          E * W, with the shape of E
    "sum"           sum(E * W)
    "mean"          sum(E * W) / sum(W)
    "mean_nonzero"  sum(E * W) / count(W != 0)

W is broadcast to the shape of E before it is summed or counted. A divisor of 0 makes the loss and
every gradient 0. Gradients are of the result's sum, so for them "none" is the same as "sum".
"""

from collections.abc import Callable
from typing import Literal, TypeAlias

from ndforge.reference.core.indexing import copies, indices, source
from ndforge.reference.core.scalar import quotient, total, where
from ndforge.reference.core.tensor import Index, Number, Tensor

Reduction: TypeAlias = Literal["none", "sum", "mean", "mean_nonzero"]


class Weighting:
    def __init__(self, errors: Tensor, weights: Tensor | None, reduction: Reduction) -> None:
        self.errors, self.reduction = errors, reduction
        weights = weights or Tensor((), errors.dtype, [1])
        self.weights = weights.reshaped(()) if weights.size == 1 else weights

        every = list(indices(errors.shape))
        self.weighted = [errors[i] * self.weight(i) for i in every]
        self.divisor: Number = 1
        if reduction == "mean":
            self.divisor = total(self.weight(i) for i in every)
        elif reduction == "mean_nonzero":
            self.divisor = total(where(self.weight(i) != 0, 1.0, 0.0) for i in every)

    def weight(self, i: Index) -> Number:
        return self.weights[source(i, self.weights.shape)]

    def divided(self, amount: Number) -> Number:
        return where(self.divisor == 0, 0, quotient(amount, self.divisor))

    def write_loss(self, loss: Tensor) -> None:
        if self.reduction == "none":
            loss.flat[:] = self.weighted
        else:
            loss[()] = self.divided(total(self.weighted))

    def gradient(self, i: Index, slope: Number) -> Number:
        """The loss's derivative by an input element, given that of the error it belongs to."""
        return where(self.divisor == 0, 0, slope * quotient(self.weight(i), self.divisor))

    def write_gradient_of_weights(self, grad_weights: Tensor | None) -> None:
        if grad_weights is None:
            return
        if self.reduction == "mean" and grad_weights.size == 1:
            grad_weights.flat[0] = 0  # one weight cancels out of its own mean
            return
        # More weight pulls a mean toward that error. A count of non-zero weights stays as it is.
        level = self.divided(total(self.weighted)) if self.reduction == "mean" else 0
        for k, j in enumerate(indices(self.weights.shape)):
            uses = copies(j, self.weights.shape, self.errors.shape)
            grad_weights.flat[k] = self.divided(total(self.errors[i] - level for i in uses))

    def write_gradients(
        self,
        slopes: Callable[[Index], tuple[Number, Number]],
        grad_predictions: Tensor,
        grad_labels: Tensor,
        grad_weights: Tensor | None,
    ) -> None:
        """For one error per element, whose derivatives by prediction and label are `slopes(i)`."""
        for i in indices(self.errors.shape):
            grad_predictions[i], grad_labels[i] = (self.gradient(i, slope) for slope in slopes(i))
        self.write_gradient_of_weights(grad_weights)


def each(
    error: Callable[..., Number], predictions: Tensor, labels: Tensor, *rest: Number
) -> Tensor:
    """error(prediction, label, *rest), element by element."""
    pairs = zip(predictions.flat, labels.flat, strict=True)
    return Tensor(predictions.shape, predictions.dtype, (error(*pair, *rest) for pair in pairs))

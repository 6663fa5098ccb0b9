"""The losses that take weights and a reduction."""

from ndforge.codegen.families.weighted_loss import gradient_of_loss, weighted_loss
from ndforge.codegen.trace.slices import total
from ndforge.codegen.trace.values import Value, fma, maximum, where


@weighted_loss
def hinge_loss(logits: Value, labels: Value) -> Value:
    return maximum(0, fma(fma(labels, -2, 1), logits, 1))


@gradient_of_loss(hinge_loss)
def hinge_loss_grad(logits: Value, labels: Value) -> tuple[Value, Value]:
    falls_short = hinge_loss(logits, labels) > 0
    return where(falls_short, fma(labels, -2, 1), 0), where(falls_short, -2 * logits, 0)


@weighted_loss
def cosine_distance_loss(predictions: Value, labels: Value) -> Value:
    return 1 - total(predictions * labels)


@gradient_of_loss(cosine_distance_loss)
def cosine_distance_loss_grad(predictions: Value, labels: Value) -> tuple[Value, Value]:
    return -labels, -predictions

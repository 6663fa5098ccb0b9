"""Softmax cross entropy for labels that are class numbers."""

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import lanes
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.parameters import Indices
from ndforge.reference.core.rules import (
    Outcome,
    floating,
    reduced_shape,
    require_shape,
    settle_axis,
)
from ndforge.reference.core.scalar import exp, expm1
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.index._draws import draw_indices
from ndforge.reference.index._libnd4j import whole
from ndforge.reference.index._shared import check_indices, index_dtype
from ndforge.reference.loss.cross_entropy import surprises


def per_label(logits: Operand, labels: Operand, axis: int) -> Outcome:
    axis, dtype = settle_axis(axis, logits.ndim), floating(logits.dtype)
    require_shape("labels", labels, reduced_shape(logits.shape, (axis,), keepdims=False))
    dtypes = {"labels": index_dtype("labels", labels)}
    return Outcome([(labels.shape, dtype)], dtype, {"axis": axis}, dtypes)


def per_label_gradient(logits: Operand, labels: Operand, axis: int) -> Outcome:
    outcome = per_label(logits, labels, axis)
    return outcome._replace(outputs=[(logits.shape, outcome.dtype)])


def check_labels(logits: Array, labels: Array, axis: int) -> None:
    check_indices("labels", labels, logits.shape[axis], from_end=False)


def logits_and_class_numbers(draw: Draw) -> Arguments:
    shape = list(draw.shape(min_rank=1))
    axis = draw.axis(len(shape)) if draw.chance(0.4) else -1
    shape[axis] = classes = max(shape[axis], 1)
    logits = draw.array(tuple(shape))
    del shape[axis]
    labels = draw_indices(draw, tuple(shape), classes, from_end=False)
    return {"logits": logits, "labels": labels, "axis": axis}


def _whole_labels(arguments: Arguments) -> None:
    arguments["labels"] = whole(arguments["labels"])


LABELS_FIRST = Libnd4j(inputs="labels logits", adapt=_whole_labels)


@op(per_label, logits_and_class_numbers, FLOATS, LABELS_FIRST, check=check_labels)
def sparse_softmax_cross_entropy_loss_with_logits(
    loss: Tensor, /, logits: Tensor, labels: Indices, axis: int = -1
) -> None:
    """loss = -log(softmax(logits)[label]), with the classes along `axis` and a label for each lane

    A negative label is an error: it does not count from the end, and does not mean "ignore".

    NumPy: `-np.take_along_axis(scipy.special.log_softmax(logits, -1),
        labels[..., None], -1)[..., 0]`
    PyTorch: `F.cross_entropy(logits.movedim(axis, -1).reshape(-1, logits.shape[axis]),
        labels.long().ravel(), reduction="none").reshape(labels.shape)`

    >>> nf.sparse_softmax_cross_entropy_loss_with_logits([[0.0, 900.0], [0.0, 900.0]], [0, 1])
    array([900.,   0.])
    """
    for k, lane in enumerate(lanes(logits.shape, axis)):
        loss.flat[k] = surprises(logits, lane)[lane[labels.flat[k]]]


@op(per_label_gradient, logits_and_class_numbers, FLOATS, LABELS_FIRST, check=check_labels)
def sparse_softmax_cross_entropy_loss_with_logits_grad(
    grad_logits: Tensor, /, logits: Tensor, labels: Indices, axis: int = -1
) -> None:
    """Gradient of the summed loss: the softmax of the logits, less 1 at each label

    >>> nf.sparse_softmax_cross_entropy_loss_with_logits_grad([[3.0, 3.0]], [0])
    array([[-0.5,  0.5]])
    """
    for k, lane in enumerate(lanes(logits.shape, axis)):
        labelled_class = lane[labels.flat[k]]
        for i, surprise in surprises(logits, lane).items():
            grad_logits[i] = expm1(-surprise) if i == labelled_class else exp(-surprise)

"""Scoring a classifier against the true labels."""

import math
from collections import defaultdict
from typing import Any

import numpy as np

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, BOOL, INT64, NUMBERS, UINT8, DType, from_code
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.parameters import Indices, read_int
from ndforge.reference.core.rules import FROM_DATA, Outcome, require_rank, require_shape
from ndforge.reference.core.scalar import plain, total
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.index._draws import draw_indices
from ndforge.reference.index._libnd4j import whole
from ndforge.reference.index._shared import check_indices, index_dtype
from ndforge.reference.reduce._shared import accumulation

MOST_CLASSES = 1 << 29
"""A matrix for more could not be addressed."""


def square_of_classes(
    labels: Operand,
    predictions: Operand,
    weights: Operand | None,
    num_classes: int | None,
    dtype: DType | None,
) -> Outcome:
    require_shape("predictions", predictions, labels.shape)
    if weights is not None:
        require_shape("weights", weights, labels.shape)
        dtype = accumulation(weights, None, False, dtype).dtype
    if num_classes is not None and not 0 <= num_classes <= MOST_CLASSES:
        raise ValueError(f"num_classes is {num_classes}; expected 0 to {MOST_CLASSES}")
    size, dtype = FROM_DATA if num_classes is None else num_classes, dtype or INT64
    dtypes = {
        name: UINT8 if classes.dtype is BOOL else index_dtype(name, classes)
        for name, classes in (("labels", labels), ("predictions", predictions))
    }
    return Outcome([((size, size), dtype)], dtype, dtypes=dtypes)


def classes_exist(labels: Any, predictions: Any, num_classes: int | None) -> None:
    count = MOST_CLASSES if num_classes is None else num_classes
    check_indices("labels", labels, count, from_end=False)
    check_indices("predictions", predictions, count, from_end=False)


def labelled_samples(draw: Draw) -> Arguments:
    shape, classes = draw.shape(max_rank=2), draw.size(math.isqrt(draw.most))
    weights = draw.array(shape) if draw.chance(0.7) else None
    return {
        "labels": draw_indices(draw, shape, classes, from_end=False),
        "predictions": draw_indices(draw, shape, classes, from_end=False),
        "weights": weights,
        "num_classes": draw.choice(classes, None),
        "dtype": draw.dtype if weights is None or draw.chance() else None,
    }


def _adapt(arguments: Arguments) -> None:
    for name in ("labels", "predictions"):
        arguments[name] = whole(arguments[name])
    code = read_int(arguments.pop("dtype_code", INT64.code))
    if "dtype" not in arguments:
        arguments["dtype"] = from_code(code)


CONFUSION = Libnd4j(
    inputs="labels predictions weights?",
    i_args="num_classes? dtype_code?",
    d_args="dtype?",
    adapt=_adapt,
)


@op(square_of_classes, labelled_samples, ALL, CONFUSION, check=classes_exist)
def confusion_matrix(
    z: Tensor,
    /,
    labels: Indices,
    predictions: Indices,
    num_classes: int | None = None,
    weights: Tensor | None = None,
    *,
    dtype: DType | None = None,
) -> None:
    """z[i, j] = the number, or the total weight, of the samples with label i and prediction j

    Classes count from 0, by default up to the largest that occurs. Counts are int64, and weights
    give the dtype of their sum. With `dtype=`, which in `execute` is int64 unless given, each
    weight is cast to it first.

    NumPy: `np.histogram2d(labels.ravel(), predictions.ravel(), np.arange(num_classes + 1))[0]`
        if `num_classes`. Its counts are floats.
    PyTorch: none

    >>> nf.confusion_matrix([0, 1, 1, 1], [0, 1, 0, 1])
    array([[1, 0],
           [1, 2]])
    """
    if num_classes is None:
        num_classes = max([*labels.flat, *predictions.flat], default=-1) + 1
        z.allocate((num_classes, num_classes))
    cells: dict[Index, list[Number]] = defaultdict(list)
    for i in indices(labels.shape):
        cells[labels[i], predictions[i]].append(1 if weights is None else weights[i])
    for cell in indices(z.shape):
        z[cell] = total(cells.get(cell, ()))


def verdict_per_row(predictions: Operand, targets: Operand, k: int) -> Outcome:
    require_rank("predictions", predictions, 2)
    require_shape("targets", targets, predictions.shape[:1])
    if k < 1:
        raise ValueError(f"k is {k}; expected 1 or more")
    dtypes = {"targets": index_dtype("targets", targets)}
    return Outcome([(targets.shape, BOOL)], predictions.dtype, dtypes=dtypes)


def targets_exist(predictions: Array, targets: Array) -> None:
    check_indices("targets", targets, predictions.shape[1])


def scores_and_targets(draw: Draw) -> Arguments:
    classes = draw.size(draw.most)
    batch = draw.size(draw.most // classes, empty=True)
    predictions, targets = draw.array((batch, classes)), draw_indices(draw, (batch,), classes)
    k = draw.choice(1, 2, draw.integer(1, classes + 1), classes // 2 + 1)
    if batch and draw.chance():  # where one miscounted score changes the last row's verdict
        with np.errstate(invalid="ignore"):
            beaten_by = np.count_nonzero(~(predictions[-1] <= predictions[-1, int(targets[-1])]))
        k = max(int(beaten_by) + draw.integer(0, 1), 1)
    return {"predictions": predictions, "targets": targets, "k": k}


@op(verdict_per_row, scores_and_targets, NUMBERS, Libnd4j(i_args="k"), check=targets_exist)
def in_top_k(z: Tensor, /, predictions: Tensor, targets: Indices, k: int) -> None:
    """z[i] = whether fewer than k scores of row i beat predictions[i, targets[i]]

    Equal scores share their rank, as in TensorFlow, where libnd4j counts them as one score. A NaN
    beats the target, and a target whose own score is NaN is never in the top k.

    NumPy: `(predictions > np.take_along_axis(predictions, targets[:, None], 1)).sum(1) < k`. A NaN
        beats nothing there.
    PyTorch: none. `torch.topk` keeps exactly k, so it drops some of the scores that tie.

    >>> nf.in_top_k([[0.1, 0.7, 0.2], [0.5, 0.3, 0.2]], [2, 2], k=2)
    array([ True, False])
    """
    batch, classes = predictions.shape
    for i in range(batch):
        scores = [plain(predictions[i, j]) for j in range(classes)]
        own = scores[targets[i]]
        rivals = sum(not score <= own for score in scores)
        z[i] = own == own and rivals < k

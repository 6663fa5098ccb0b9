"""Non-maximum suppression: of boxes that overlap, keep the one with the best score."""

import math
from collections.abc import Callable

import numpy as np

from ndforge.reference.core.adapters import form_of
from ndforge.reference.core.checks import converted, refuse_any
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS, INT32, DType
from ndforge.reference.core.op import Call, op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Scalar, read_number
from ndforge.reference.core.rules import (
    FROM_DATA,
    Outcome,
    float_type,
    require_rank,
    require_shape,
    settle_position_dtype,
)
from ndforge.reference.core.scalar import maximum, minimum, plain, quotient, round_to
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.image._boxes import count_boxes, draw_boxes
from ndforge.reference.index._libnd4j import whole


def compared_in(first: Operand, scores: Operand) -> DType:
    return float_type(first, scores).working


def survivors(
    first: Operand, scores: Operand, max_output: int | None, dtype: DType | None
) -> Outcome:
    if max_output is not None and max_output < 0:
        raise ValueError(f"max_output is {max_output}; expected 0 or more, or None")
    most = scores.size if max_output is None else min(max_output, scores.size)
    indices = (FROM_DATA,), settle_position_dtype("dtype", dtype)
    return Outcome([indices], compared_in(first, scores), {"max_output": most})


def among_boxes(
    boxes: Operand, scores: Operand, max_output: int | None, dtype: DType | None
) -> Outcome:
    require_shape("scores", scores, (count_boxes(boxes),))
    return survivors(boxes, scores, max_output, dtype)


def among_rows(
    overlaps: Operand, scores: Operand, max_output: int | None, dtype: DType | None
) -> Outcome:
    require_rank("scores", scores, 1)
    require_shape("overlaps", overlaps, scores.shape * 2)
    return survivors(overlaps, scores, max_output, dtype)


def from_0_to_1(iou_threshold: float, call: Call) -> None:
    threshold = converted(iou_threshold, call.dtype_of("iou_threshold"))
    refuse_any("iou_threshold", iou_threshold, ~((threshold >= 0) & (threshold <= 1)), "0 to 1")


def draw_scores(draw: Draw, count: int) -> Arguments:
    return {
        "scores": draw.array((count,)),
        "max_output": draw.choice(None, draw.integer(0, count + 1), min(count, 40)),
        "score_threshold": draw.choice(-math.inf, -math.inf, 0.0, 1.0),
    }


def scored_boxes(draw: Draw) -> Arguments:
    count = draw.size(draw.most // 4, empty=True)
    arguments = draw_scores(draw, count)
    if count > 100:  # the work is the product of the two
        arguments["max_output"] = draw.integer(0, 40)
    threshold = draw.choice(0.0, 0.1, 0.25, 0.5, 0.5, 1.0)
    return arguments | {"boxes": draw_boxes(draw, (count,)), "iou_threshold": threshold}


def scored_overlaps(draw: Draw) -> Arguments:
    count = draw.size(math.isqrt(draw.most), empty=True)
    overlaps = {"overlaps": draw.array((count, count)), "overlap_threshold": draw.choice(0.5, 1, 2)}
    return draw_scores(draw, count) | overlaps


def reaching(threshold: str, default: float) -> Callable[[Arguments], None]:
    """In libnd4j, one threshold of each op needs only to be reached. So it moves down one float."""

    def adapt(arguments: Arguments) -> None:
        if "max_output" not in arguments:
            raise ValueError("got no max_output; expected it as the third input or in i_args")
        arguments["max_output"] = whole(np.asarray(arguments["max_output"]))
        first = arguments["boxes" if "boxes" in arguments else "overlaps"]
        dtype = compared_in(form_of(first), form_of(arguments["scores"]))
        given = converted(read_number(arguments.get(threshold, default)), dtype)
        lowest = 0 if threshold == "iou_threshold" else -math.inf
        arguments[threshold] = float(np.nextafter(given, converted(lowest, dtype)))
        arguments["dtype"] = INT32

    return adapt


def keep_the_best(
    indices: Tensor,
    scores: Tensor,
    max_output: int | None,
    score_threshold: Number,
    clash: Callable[[int, int], bool],
) -> None:
    candidates = [i for i in range(scores.size) if plain(scores[i]) > plain(score_threshold)]
    kept: list[int] = []
    for i in sorted(candidates, key=lambda i: -plain(scores[i])):
        if len(kept) != max_output and not any(clash(i, better) for better in kept):
            kept.append(i)
    indices.allocate((len(kept),))
    for place, i in enumerate(kept):
        indices[place] = i


def intersection_over_union(boxes: Tensor, i: int, j: int) -> Number:
    """Rounded as a threshold is, so that 7 / 10 is not above 0.7. NaN if neither has any area."""
    areas, shared = [1, 1], 1
    for axis in (0, 1):
        ends = [(plain(boxes[k, axis]), plain(boxes[k, axis + 2])) for k in (i, j)]
        lows, highs = [minimum(*pair) for pair in ends], [maximum(*pair) for pair in ends]
        areas = [area * (high - low) for area, low, high in zip(areas, lows, highs, strict=True)]
        shared *= maximum(minimum(*highs) - maximum(*lows), 0)
    return round_to(quotient(shared, sum(areas) - shared), boxes.dtype.precision)


def overlapping(boxes: Tensor, threshold: Number) -> Callable[[int, int], bool]:
    return lambda i, j: intersection_over_union(boxes, i, j) > plain(threshold)


OF_BOXES = Libnd4j(
    inputs="boxes scores max_output? iou_threshold? score_threshold?",
    t_args="iou_threshold? score_threshold?",
    i_args="max_output?",
)


@op(
    among_boxes,
    scored_boxes,
    FLOATS,
    OF_BOXES._replace(adapt=reaching("score_threshold", -math.inf)),
    check=from_0_to_1,
)
def non_max_suppression(
    indices: Tensor,
    /,
    boxes: Tensor,
    scores: Tensor,
    max_output: int | None = None,
    iou_threshold: Scalar = 0.5,
    score_threshold: Scalar = -math.inf,
    *,
    dtype: DType | None = None,
) -> None:
    """The indices of up to `max_output` boxes, best first, none of which overlap too much.

    Boxes that score above `score_threshold` are visited by falling score, the first of equals
    first. One is kept unless its intersection over union with a kept one is above `iou_threshold`.
    A box is two opposite corners, as (y, x, y, x) or (x, y, x, y), on any scale. Indices are
    int64 unless `dtype` is int32. `execute` gives int32, and visits a score equal to the threshold.
    libnd4j's result also has room for the boxes that it drops, which it leaves unwritten.

    NumPy: none
    PyTorch: none. torchvision has `ops.nms`.
    TensorFlow: `tf.image.non_max_suppression(tf.cast(boxes, "float32"), tf.cast(scores, "float32"),
    max_output, iou_threshold, score_threshold)` if `max_output is not None`

    >>> nf.non_max_suppression([[0, 0, 4, 4], [0, 1, 4, 5], [0, 3, 4, 7]], [0.9, 0.8, 0.7])
    array([0, 2])
    """
    keep_the_best(indices, scores, max_output, score_threshold, overlapping(boxes, iou_threshold))


@op(
    among_boxes,
    scored_boxes,
    FLOATS,
    OF_BOXES._replace(adapt=reaching("iou_threshold", 0.5)),
    check=from_0_to_1,
)
def non_max_suppression_v3(
    indices: Tensor,
    /,
    boxes: Tensor,
    scores: Tensor,
    max_output: int | None = None,
    iou_threshold: Scalar = 0.5,
    score_threshold: Scalar = -math.inf,
    *,
    dtype: DType | None = None,
) -> None:
    """The same function as `non_max_suppression`.

    They differ in `execute`, where this one drops a box whose overlap equals `iou_threshold`, and
    one whose score equals `score_threshold`. A box that overlaps nothing is always kept, where with
    a threshold of 0 libnd4j keeps only the best.

    NumPy: none
    PyTorch: none
    TensorFlow: `tf.raw_ops.NonMaxSuppressionV3(boxes=tf.cast(boxes, "float32"),
    scores=tf.cast(scores, "float32"), max_output_size=max_output, iou_threshold=iou_threshold,
    score_threshold=score_threshold)` if `max_output is not None`

    >>> nf.non_max_suppression_v3([[0, 0, 1, 1], [2, 2, 3, 3]], [0.2, 0.8], score_threshold=0.5)
    array([1])
    """
    keep_the_best(indices, scores, max_output, score_threshold, overlapping(boxes, iou_threshold))


@op(
    among_rows,
    scored_overlaps,
    FLOATS,
    Libnd4j(
        inputs="overlaps scores max_output?",
        t_args="overlap_threshold? score_threshold?",
        i_args="max_output?",
        adapt=reaching("overlap_threshold", 0.5),
    ),
)
def non_max_suppression_overlaps(
    indices: Tensor,
    /,
    overlaps: Tensor,
    scores: Tensor,
    max_output: int | None = None,
    overlap_threshold: Scalar = 0.5,
    score_threshold: Scalar = -math.inf,
    *,
    dtype: DType | None = None,
) -> None:
    """As `non_max_suppression`, where `overlaps[i, j]` says how much box i overlaps a better box j.

    `execute` also drops a box whose overlap equals the threshold. A box is kept at most once, where
    libnd4j repeats one that does not overlap itself.

    NumPy: none
    PyTorch: none
    TensorFlow: `tf.image.non_max_suppression_overlaps(tf.cast(overlaps, "float32"), tf.cast(scores,
    "float32"), max_output, float(overlap_threshold), score_threshold)` if `max_output is not None`

    >>> nf.non_max_suppression_overlaps([[1, 0.6, 0], [0.6, 1, 0.6], [0, 0.6, 1]], [3, 2, 1])
    array([0, 2])
    """

    def clash(i: int, j: int) -> bool:
        return bool(plain(overlaps[i, j]) > plain(overlap_threshold))

    keep_the_best(indices, scores, max_output, score_threshold, clash)

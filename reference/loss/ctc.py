"""Connectionist temporal classification: the loss of a transcript whose timing is unknown.

A *path* picks one class in every frame. It spells the labels that are left once its repeats are
merged and its blanks dropped: with - for the blank, both "aa-ab" and "-a-ab" spell "aab". So a path
that spells "aab" walks through the *states* "-a-a-b-" in order, lingering where it likes.
"""

import math
from typing import NamedTuple

import numpy as np

from ndforge.reference.core.checks import refuse_any
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS, INT32, INT64
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.parameters import Indices
from ndforge.reference.core.rules import Outcome, floating
from ndforge.reference.core.scalar import exp, plain, total, where
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.loss._frames import (
    NEVER,
    checked_spans,
    draw_frames,
    draw_lengths,
    frame_sizes,
    length_of,
    log_probabilities,
    log_total,
    over_frames,
)


def per_sequence(
    logits: Operand,
    labels: Operand,
    logit_lengths: Operand | None,
    label_lengths: Operand | None,
    blank: int,
) -> Outcome:
    batch, _, _ = frame_sizes(logits)
    if labels.ndim != 2 or labels.shape[0] != batch:
        raise ValueError(f"labels has shape {labels.shape}; expected ({batch}, most labels)")
    lengths = {"logit_lengths": logit_lengths, "label_lengths": label_lengths}
    outputs = [((batch,), floating(logits.dtype))]
    return over_frames(logits, blank, outputs, labels=labels, **lengths)


def per_sequence_gradient(
    logits: Operand,
    labels: Operand,
    logit_lengths: Operand | None,
    label_lengths: Operand | None,
    blank: int,
) -> Outcome:
    outcome = per_sequence(logits, labels, logit_lengths, label_lengths, blank)
    return outcome._replace(outputs=[(logits.shape, outcome.dtype)])


def check_transcripts(
    logits: Array,
    labels: Array,
    logit_lengths: Array | None,
    label_lengths: Array | None,
    blank: int,
) -> None:
    checked_spans("logit_lengths", logit_lengths, logits)
    is_used, classes = checked_spans("label_lengths", label_lengths, labels), logits.shape[2]
    is_stray = (labels < 0) | (labels >= classes) | (labels == blank)
    expected = f"a class from 0 to {classes - 1}, other than the blank {blank}"
    refuse_any("labels", labels, is_used & is_stray, expected, IndexError)


def frames_and_transcripts(draw: Draw) -> Arguments:
    (batch, time, classes), arguments = draw_frames(draw)
    room = min(draw.most // max(batch * time, 1), draw.choice(time // 3, time // 2, time) + 1)
    most = draw.integer(room // 2, room) if classes > 1 else 0
    others = draw.uniform((batch, most), 1, max(classes - 1, 1), INT64)
    labels = (others + arguments["blank"]) % classes
    lengths = draw_lengths(draw, batch, most)
    if lengths is not None:
        labels = np.where(np.arange(most) < lengths[:, None], labels, draw.choice(0, -1, classes))
    return arguments | {
        "logits": draw.array((batch, time, classes)),
        "labels": draw.lay_out(labels, draw.choice(INT32, INT64)),
        "logit_lengths": draw_lengths(draw, batch, time),
        "label_lengths": lengths,
    }


def states_of(labels: Tensor, lengths: Tensor | None, entry: int, blank: int) -> list[int]:
    states = [blank]
    for k in range(length_of(lengths, labels, entry)):
        states += [plain(labels[entry, k]), blank]
    return states


class Walk(NamedTuple):
    """Log probabilities, each summed over all the paths that it speaks of."""

    arriving: list[list[Number]]
    """[t][s]: of coming to state s in frame t, whose own probability is not yet counted."""
    finishing: Number


def walk(frames: list[list[Number]], states: list[int]) -> Walk:
    """A path stays or moves on. It may also jump a blank, between two labels that differ."""
    reach = [2 if s > 1 and states[s] != states[s - 2] else min(s, 1) for s in range(len(states))]
    being: list[Number] = [0.0] + [NEVER] * (len(states) - 1)
    arriving = []
    for frame in frames:
        arriving.append([log_total(being[s - back : s + 1]) for s, back in enumerate(reach)])
        being = [so_far + frame[c] for so_far, c in zip(arriving[-1], states, strict=True)]
    return Walk(arriving, log_total(being[-2:]))  # on the last label, or the blank after it


def _of_log_probabilities(arguments: Arguments) -> None:
    arguments["normalize_logits"] = False


LABELS_FIRST = Libnd4j(inputs="labels logits label_lengths logit_lengths", i_args="blank")


@op(
    per_sequence,
    frames_and_transcripts,
    FLOATS,
    LABELS_FIRST._replace(adapt=_of_log_probabilities),
    check=check_transcripts,
)
def ctc_loss(
    loss: Tensor,
    /,
    logits: Tensor,
    labels: Indices,
    logit_lengths: Indices | None = None,
    label_lengths: Indices | None = None,
    blank: int = 0,
    normalize_logits: bool = True,
) -> None:
    """loss = -log(the summed probability of all the paths through the frames that spell `labels`)

    `logits` is [batch, time, classes] and `labels` is [batch, most labels]. What lies beyond an
    entry's lengths is ignored. A path picks a class in each frame, and spells what is left once its
    repeats are merged and each `blank` is dropped. Where there is no such path, the loss is inf.

    Each frame goes through a log softmax. Without `normalize_logits`, as in `execute`, the logits
    are taken as log probabilities. libnd4j cuts lengths that are too long, and gives -inf for an
    empty transcript; here the first is an error and the second has its true loss.

    NumPy: none
    PyTorch: `F.ctc_loss(logits.log_softmax(2).transpose(0, 1), labels, logit_lengths.long(),
        label_lengths.long(), blank % logits.shape[2], "none")`
        if `logit_lengths is not None and label_lengths is not None and labels.size`.
        It has time first, and takes log probabilities.

    >>> np.exp(-nf.ctc_loss(np.zeros((1, 2, 2)), [[1]]))  # "11", "1-" and "-1", of four paths
    array([0.75])
    """
    for entry in range(logits.shape[0]):
        frames = log_probabilities(logits, logit_lengths, entry, normalize_logits)
        loss[entry] = 0 - walk(frames, states_of(labels, label_lengths, entry, blank)).finishing


@op(per_sequence_gradient, frames_and_transcripts, FLOATS, LABELS_FIRST, check=check_transcripts)
def ctc_loss_grad(
    grad_logits: Tensor,
    /,
    logits: Tensor,
    labels: Indices,
    logit_lengths: Indices | None = None,
    label_lengths: Indices | None = None,
    blank: int = 0,
    normalize_logits: bool = True,
) -> None:
    """Gradient of the summed `ctc_loss`: softmax(logits) - the share of the paths that pick a class

    Without `normalize_logits` there is no softmax term. The gradient is 0 beyond an entry's length,
    and throughout an entry whose loss is inf.

    `execute` normalises. libnd4j has e^logits for the softmax, which is the same thing for the log
    probabilities that it expects.

    >>> nf.ctc_loss_grad(np.zeros((1, 2, 2)), [[1]])
    array([[[ 0.16666667, -0.16666667],
            [ 0.16666667, -0.16666667]]])
    """
    grad_logits.flat[:] = 0
    for entry in range(logits.shape[0]):
        frames = log_probabilities(logits, logit_lengths, entry, normalize_logits)
        states = states_of(labels, label_lengths, entry, blank)
        before, every_path = walk(frames, states)
        after = walk(frames[::-1], states[::-1]).arriving
        otherwise = where(every_path == NEVER, 0, math.nan)
        for t, frame in enumerate(frames):
            shares: list[list[Number]] = [[] for _ in frame]
            for s, c in enumerate(states):
                shares[c].append(exp(before[t][s] + frame[c] + after[-1 - t][-1 - s] - every_path))
            for c, log_p in enumerate(frame):
                slope = (exp(log_p) if normalize_logits else 0) - total(shares[c])
                grad_logits[entry, t, c] = where(abs(every_path) < math.inf, slope, otherwise)

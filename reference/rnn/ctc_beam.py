"""Decoding what a network trained with `ctc_loss` has heard."""

from typing import NamedTuple, TypeAlias

import numpy as np

from ndforge.reference.core.checks import refuse_any
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS, INT32, INT64, DType
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.parameters import Indices
from ndforge.reference.core.rules import Outcome, floating, settle_position_dtype
from ndforge.reference.core.scalar import plain, round_to
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.loss._frames import (
    NEVER,
    checked_spans,
    draw_frames,
    draw_lengths,
    frame_sizes,
    log_probabilities,
    log_total,
    over_frames,
)

RANKED_BITS = 32
"""Scores are compared to so many bits, so that no rounding error decides between equal ones."""


def best_sequences(
    logits: Operand,
    lengths: Operand | None,
    blank: int,
    beam_width: int,
    n_best: int,
    index_dtype: DType | None,
) -> Outcome:
    batch, time, _ = frame_sizes(logits)
    if beam_width < 1:
        raise ValueError(f"beam_width is {beam_width}; expected 1 or more")
    if not 1 <= n_best <= beam_width:
        raise ValueError(f"n_best is {n_best}; expected 1 to the beam_width, {beam_width}")
    index_dtype = settle_position_dtype("index_dtype", index_dtype)
    each = (batch, n_best)
    outputs = [((*each, time), index_dtype), (each, floating(logits.dtype)), (each, index_dtype)]
    return over_frames(logits, blank, outputs, lengths=lengths)


def check_frames(logits: Array, lengths: Array | None) -> None:
    is_used = checked_spans("lengths", lengths, logits)[..., None]
    with np.errstate(invalid="ignore"):
        refuse_any("logits", logits, is_used & ~(logits < np.inf), "a finite number or -inf")


def frames_and_widths(draw: Draw) -> Arguments:
    shape, arguments = draw_frames(draw)
    logits = draw.uniform(shape, -6, 2)
    if draw.values == "whole":
        logits = draw.lay_out(np.round(logits))
    elif draw.values == "special":
        logits = draw.lay_out(np.where(logits < -4, -np.inf, logits))
    width = draw.choice(1, 2, 3, 5, *(9, 25) * (logits.size < 100))
    return arguments | {
        "logits": logits,
        "lengths": draw_lengths(draw, *shape[:2]),
        "beam_width": width,
        "n_best": draw.integer(1, width),
        "index_dtype": draw.choice(INT64, INT32),
    }


def _adapt_defaults(arguments: Arguments) -> None:
    arguments.setdefault("blank", -1)
    arguments.setdefault("normalize_logits", False)
    arguments["index_dtype"] = INT32 if arguments["lengths"].dtype.name == "int32" else INT64


class Chances(NamedTuple):
    """The log probability of the paths that spell one prefix, by how they end."""

    on_blank: Number
    on_label: Number
    either: Number


Beam: TypeAlias = dict[tuple[int, ...], Chances]
"""Prefixes, the likeliest first."""


def advanced(beam: Beam, frame: list[Number], blank: int, width: int) -> Beam:
    candidates: Beam = {}
    for prefix, (_, on_label, either) in beam.items():  # a blank or a repeat spells nothing new
        repeated = on_label + frame[prefix[-1]] if prefix else NEVER
        on_blank = either + frame[blank]
        candidates[prefix] = Chances(on_blank, repeated, log_total([on_blank, repeated]))
    for prefix, (on_blank, _, either) in beam.items():
        for c in (c for c in range(len(frame)) if c != blank):
            # The same label twice needs a blank between.
            spelled = (on_blank if prefix[-1:] == (c,) else either) + frame[c]
            if known := candidates.get(longer := (*prefix, c)):
                both = log_total([known.on_label, spelled])
                candidates[longer] = Chances(
                    known.on_blank, both, log_total([known.on_blank, both])
                )
            else:
                candidates[longer] = Chances(NEVER, spelled, spelled)
    possible = [prefix for prefix in candidates if plain(candidates[prefix].either) > NEVER]
    possible.sort(key=lambda prefix: -round_to(plain(candidates[prefix].either), RANKED_BITS))
    return {prefix: candidates[prefix] for prefix in possible[:width]}


@op(
    best_sequences,
    frames_and_widths,
    FLOATS,
    Libnd4j(
        inputs="logits lengths",
        i_args="blank? beam_width? n_best?",
        b_args="normalize_logits?",
        adapt=_adapt_defaults,
    ),
    check=check_frames,
)
def ctc_beam(
    sequences: Tensor,
    scores: Tensor,
    sequence_lengths: Tensor,
    /,
    logits: Tensor,
    lengths: Indices | None = None,
    blank: int = 0,
    beam_width: int = 25,
    n_best: int = 1,
    normalize_logits: bool = True,
    *,
    index_dtype: DType | None = None,
) -> None:
    """The `n_best` likeliest transcripts, found by keeping `beam_width` prefixes after each frame

    `logits`, `lengths`, `blank` and `normalize_logits` are as in `ctc_loss`, but NaN or +inf in a
    frame is an error. `sequences` is [batch, n_best, time], padded with 0. A score is the log
    probability of the paths that stayed in the beam; with a beam that drops none, it is -ctc_loss.
    Places that no possible transcript fills have the score -inf and the length 0.
    Integers come as `index_dtype`, by default int64.

    Scores tie if they agree to 32 bits. Then a prefix that was in the beam comes first, then the
    child of the likelier prefix, then the lower class.

    In `execute`, the blank is by default the last class, and the logits are not normalised.

    NumPy: none
    PyTorch: none

    >>> sequences, scores, lengths = nf.ctc_beam(np.log([[[0.6, 0.4], [0.6, 0.4]]]), n_best=2)
    >>> sequences.tolist(), lengths.tolist(), np.exp(scores)  # though the best path is all blanks
    ([[[1, 0], [0, 0]]], [[1, 0]], array([[0.64, 0.36]]))
    """
    sequences.flat[:], scores.flat[:], sequence_lengths.flat[:] = 0, NEVER, 0
    for entry in range(logits.shape[0]):
        beam: Beam = {(): Chances(0.0, NEVER, 0.0)}
        for frame in log_probabilities(logits, lengths, entry, normalize_logits):
            beam = advanced(beam, frame, blank, beam_width)
        for rank, prefix in enumerate(list(beam)[:n_best]):
            scores[entry, rank], sequence_lengths[entry, rank] = beam[prefix].either, len(prefix)
            for k, label in enumerate(prefix):
                sequences[entry, rank, k] = label

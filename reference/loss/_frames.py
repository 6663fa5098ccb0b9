"""What the CTC ops share: a batch of sequences of frames, each with a score for every class."""

import math
from collections.abc import Sequence

import numpy as np

from ndforge.reference.core.checks import refuse_any
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.operand import Array, Operand, Shape
from ndforge.reference.core.rules import Outcome, Spec, floating, require_shape
from ndforge.reference.core.scalar import exp, expm1, largest, log1p, plain, total
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.index._draws import draw_indices
from ndforge.reference.index._shared import index_dtype
from ndforge.reference.loss.cross_entropy import surprises

NEVER = -math.inf
"""The logarithm of a probability of 0."""

_MOST_DRAWN_FRAMES = 100


def frame_sizes(logits: Operand) -> Shape:
    if logits.ndim != 3 or not logits.shape[2]:
        expected = "(batch, time, classes), with at least the blank class"
        raise ValueError(f"logits has shape {logits.shape}; expected {expected}")
    return logits.shape


def over_frames(
    logits: Operand, blank: int, outputs: Sequence[Spec], **integers: Operand | None
) -> Outcome:
    batch, _, classes = logits.shape
    if not -classes <= blank < classes:
        raise ValueError(f"blank is {blank}; expected a class, from {-classes} to {classes - 1}")
    dtypes: dict[str, DType] = {}
    for name, operand in integers.items():
        if operand is not None:
            dtypes[name] = index_dtype(name, operand)
            if name.endswith("lengths"):
                require_shape(name, operand, (batch,))
    return Outcome(outputs, floating(logits.dtype), {"blank": blank % classes}, dtypes)


def checked_spans(name: str, lengths: Array | None, padded: Array) -> Array:
    """Which positions along axis 1 are not padding."""
    most = padded.shape[1]
    if lengths is None or not lengths.size:
        return np.ones(padded.shape[:2], bool)
    refuse_any(name, lengths, (lengths < 0) | (lengths > most), f"0 to {most}")
    return np.arange(most) < lengths[:, None]


def draw_frames(draw: Draw) -> tuple[Shape, Arguments]:
    """A shape for the logits, and the arguments that say how to read them."""
    batch, classes, time = sorted(draw.shape(3, 3))
    if draw.chance(0.3):
        batch, time, classes = draw.choice((batch, classes, time), (classes, time, batch))
    if classes < 2 and draw.chance(0.9):
        time, classes = time // 2 + 1, draw.integer(2, 4)
    # Errors grow with every frame, and only the reference can say by how much.
    pieces = max(time // _MOST_DRAWN_FRAMES, 1)
    batch, time, classes = batch * pieces, time // pieces, max(classes, 1)
    arguments: Arguments = {"blank": draw.choice(0, -1, draw.axis(classes))}
    arguments["normalize_logits"] = draw.chance(0.7)
    return (batch, time, classes), arguments


def draw_lengths(draw: Draw, batch: int, most: int) -> Array | None:
    if draw.chance(0.2):
        return None
    lengths = draw_indices(draw, (batch,), most + 1, from_end=False)
    if draw.chance() and most < 127:
        lengths = np.maximum(lengths, most - lengths)
    return lengths


def length_of(lengths: Tensor | None, padded: Tensor, entry: int) -> int:
    return padded.shape[1] if lengths is None else int(plain(lengths[entry]))


def log_probabilities(
    logits: Tensor, lengths: Tensor | None, entry: int, normalize: bool
) -> list[list[Number]]:
    """Of each class, in each frame of one batch entry."""
    frames = []
    for t in range(length_of(lengths, logits, entry)):
        lane: list[Index] = [(entry, t, c) for c in range(logits.shape[2])]
        if normalize:
            frames.append([-surprise for surprise in surprises(logits, lane).values()])
        else:
            frames.append([logits[i] for i in lane])
    return frames


def log_total(terms: Sequence[Number]) -> Number:
    """log(sum(e^terms)): adds probabilities, given as logarithms.

    Any shift gives the same value, so a plain number does: it adds nothing to an error bound.
    """
    shift = plain(largest(terms))
    if not abs(shift) < math.inf:
        return largest(terms)
    *others, top = sorted(terms, key=plain)
    return shift + log1p(total([expm1(top - shift), *(exp(term - shift) for term in others)]))

"""Connectionist temporal classification."""

from ndforge.codegen.families.trellis import Alignments, Frames, readable_logits, search_prefixes
from ndforge.codegen.maths.logarithms import log1p
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.loss.cross_entropy import softmax_of
from ndforge.codegen.trace.values import Value
from ndforge.reference.rnn.ctc_beam import RANKED_BITS


def normalisers(logits: Value, with_softmax: bool) -> tuple[Value, ...]:
    peak, e, excess = softmax_of(logits, needs_e=with_softmax)
    both = peak, log1p(excess)
    return (*both, e * (1 / (1 + excess))) if with_softmax else both


def _frames(plan: Planner, lengths: View | None) -> Frames:
    logits = readable_logits(plan, plan.arguments["logits"])
    frames = Frames(logits, lengths, plan.arguments["blank"], None)
    if not plan.arguments["normalize_logits"]:
        return frames
    peaks, log_sums = (plan.scratch(logits.shape[:2], logits.dtype) for _ in range(2))
    return frames._replace(normalisers=(peaks, log_sums))


def _normalise(plan: Planner, frames: Frames, *softmax: View) -> None:
    if frames.normalisers:
        arguments, outputs = [frames.logits, bool(softmax)], [*frames.normalisers, *softmax]
        plan.reduce(normalisers, arguments, outputs, frames.logits.shape, (2,))


@recipe
def ctc_loss(
    plan: Planner, labels: View, logit_lengths: View | None, label_lengths: View | None, loss: View
) -> None:
    frames = _frames(plan, logit_lengths)
    alignments = Alignments(plan, frames, labels, label_lengths)
    _normalise(plan, frames)
    alignments.write_loss(plan.writable(loss.seen_as(frames.logits.dtype)))


@recipe
def ctc_loss_grad(
    plan: Planner,
    labels: View,
    logit_lengths: View | None,
    label_lengths: View | None,
    grad_logits: View,
) -> None:
    frames = _frames(plan, logit_lengths)
    alignments = Alignments(plan, frames, labels, label_lengths)
    gradient = plan.writable(grad_logits.seen_as(frames.logits.dtype))
    _normalise(plan, frames, gradient)
    alignments.subtract_shares(gradient)


@recipe
def ctc_beam(
    plan: Planner,
    lengths: View | None,
    beam_width: int,
    sequences: View,
    scores: View,
    sequence_lengths: View,
) -> None:
    frames = _frames(plan, lengths)
    _normalise(plan, frames)
    search_prefixes(plan, frames, beam_width, RANKED_BITS, (sequences, scores, sequence_lengths))

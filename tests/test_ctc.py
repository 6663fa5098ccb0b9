"""CTC against a count of every path, on long sequences, and on bad input."""

from collections import defaultdict
from itertools import groupby, product

import numpy as np
import pytest
from scipy.special import softmax
from support import every_backend, normal

import ndforge as nf

f32 = np.float32


def every_transcript(logits, blank):
    """With its probability, the likeliest first."""
    p, chances = softmax(logits.astype(float), 1), defaultdict(float)
    for path in product(range(p.shape[1]), repeat=len(p)):
        spelled = tuple(c for c, _ in groupby(path) if c != blank)
        chances[spelled] += p[range(len(p)), path].prod()
    return sorted(chances.items(), key=lambda item: -item[1])


@every_backend
@pytest.mark.parametrize("blank", [0, 2])
def test_loss_and_a_wide_beam_count_every_path(backend, blank):
    logits = normal(1, 5, 3)
    transcripts, chances = zip(*every_transcript(logits[0], blank), strict=True)
    count, options = len(chances), {"blank": blank, "backend": backend}
    found, scores, lengths = nf.ctc_beam(logits, beam_width=10**12, n_best=count + 1, **options)
    assert [tuple(found[0, k, : lengths[0, k]]) for k in range(count + 1)] == [*transcripts, ()]
    np.testing.assert_allclose(np.exp(scores[0]), [*chances, 0], rtol=1e-5)
    loss = nf.ctc_loss(logits.repeat(count + 1, 0), found[0], None, lengths[0], **options)
    np.testing.assert_allclose(np.exp(-loss[:count]), chances, rtol=1e-5)


@every_backend
def test_equal_scores_go_to_the_old_prefix_and_then_the_lower_class(backend):
    found, _, lengths = nf.ctc_beam(np.zeros((1, 1, 4), f32), None, 1, 3, 3, backend=backend)
    assert (found.ravel().tolist(), lengths.tolist()) == ([0, 0, 2], [[0, 1, 1]])


def test_a_prefix_that_leaves_the_beam_and_returns_is_still_merged():
    logits = normal(8, 40, 3) * 2
    nf.testing.assert_matches(
        nf.ctc_beam(logits, None, 0, 4, 4), "ctc_beam", logits, None, 0, beam_width=4, n_best=4
    )


@every_backend
def test_too_few_frames_and_padding(backend):
    logits = np.zeros((3, 3, 2), f32)
    logits[:, 2] = np.nan
    arguments = logits, [[1, 1], [1, -7], [9, 9]], [2, 2, 0], [2, 1, 0]
    loss = nf.ctc_loss(*arguments, backend=backend)
    np.testing.assert_allclose(loss, [np.inf, -np.log(0.75), 0], rtol=1e-6)
    expected = np.zeros((3, 3, 2))
    expected[1, :2] = 1 / 6, -1 / 6
    np.testing.assert_allclose(nf.ctc_loss_grad(*arguments, backend=backend), expected, rtol=1e-6)


@every_backend
def test_a_confident_loss_keeps_its_digits(backend):
    loss = nf.ctc_loss(f32([[[0, 50], [50, 0]]]), [[1]], backend=backend)
    assert 0 <= loss[0] < 1e-20
    loss = nf.ctc_loss(f32([[[0, 50]]]), [[1]], backend=backend)
    np.testing.assert_allclose(loss, np.exp(-50), rtol=1e-6)


@pytest.mark.independent
@pytest.mark.parametrize(("dtype", "tolerance"), [("float32", 5e-4), ("float64", 1e-10)])
def test_long_sequences_against_pytorch(dtype, tolerance):
    torch = pytest.importorskip("torch")
    time_first = normal(600, 8, 12).astype(dtype)
    labels = np.random.default_rng(1).integers(1, 12, (8, 150))
    rest = labels, 600 - 9 * np.arange(8), np.array([150, 129, 64, 63, 32, 31, 16, 15])
    leaf = torch.tensor(time_first, dtype=torch.float64, requires_grad=True)
    loss = torch.nn.functional.ctc_loss(leaf.log_softmax(2), *map(torch.tensor, rest), 0, "none")
    loss.sum().backward()
    logits = time_first.swapaxes(0, 1)
    np.testing.assert_allclose(nf.ctc_loss(logits, *rest), loss.detach(), rtol=tolerance / 500)
    gradient = nf.ctc_loss_grad(logits, *rest).swapaxes(0, 1)
    np.testing.assert_allclose(gradient, leaf.grad, atol=tolerance)


def test_execute_takes_log_probabilities():
    logits, one = np.zeros((1, 2, 2), f32), np.int32([1])
    (loss,) = nf.execute("ctc_loss", [[[0]], logits, one, one + 1], i_args=[1])
    np.testing.assert_allclose(loss, [-np.log(3)], rtol=1e-6)
    found, scores, lengths = nf.execute("ctc_beam", [logits, one + 1])
    assert (found.tolist(), lengths.tolist(), found.dtype) == ([[[0, 0]]], [[1]], np.int32)
    np.testing.assert_allclose(scores, [[np.log(3)]], rtol=1e-6)


@every_backend
@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"labels": [[1, 3]]}, IndexError, r"labels\[0, 1\] is 3; expected a class from 0 to 2"),
        ({"labels": [[-1, 1]]}, IndexError, r"labels\[0, 0\] is -1"),
        ({"labels": [[1, 0]]}, IndexError, "other than the blank 0"),
        ({"labels": [[1.0]]}, TypeError, "labels is float64; expected an integer"),
        ({"labels": [1]}, ValueError, r"labels has shape \(1,\); expected \(1, most labels\)"),
        ({"logit_lengths": [5]}, ValueError, r"logit_lengths\[0\] is 5; expected 0 to 4"),
        ({"label_lengths": [-1]}, ValueError, r"label_lengths\[0\] is -1; expected 0 to 2"),
        ({"label_lengths": [1, 1]}, ValueError, r"label_lengths has shape \(2,\)"),
        ({"blank": 3}, ValueError, "blank is 3; expected a class, from -3 to 2"),
    ],
)
def test_bad_transcripts_leave_out_untouched(backend, arguments, error, message):
    out = np.full((1, 4, 3), 7, f32)
    with pytest.raises(error, match=message):
        nf.ctc_loss_grad(
            normal(1, 4, 3), **{"labels": [[1, 2]]} | arguments, out=out, backend=backend
        )
    assert (out == 7).all()


@every_backend
@pytest.mark.parametrize("normalize", [True, False])
@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_bad_searches(backend, normalize, bad):
    logits, options = f32([[[0, 1], [bad, 0]]]), {"normalize_logits": normalize, "backend": backend}
    assert nf.ctc_beam(logits, [1], **options)[0].tolist() == [[[1, 0]]]
    with pytest.raises(ValueError, match=rf"logits\[0, 1, 0\] is {bad}; expected a finite"):
        nf.ctc_beam(logits, **options)
    with pytest.raises(ValueError, match=r"lengths\[0\] is 3; expected 0 to 2"):
        nf.ctc_beam(logits, [3], **options)
    with pytest.raises(ValueError, match="n_best is 26; expected 1 to the beam_width, 25"):
        nf.ctc_beam(logits, n_best=26, **options)

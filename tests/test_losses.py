"""The losses: weights and reductions, masks and tails, bad input, and PyTorch's opinion."""

import numpy as np
import pytest
from support import assert_same, every_backend

import ndforge as nf

f32 = np.float32


@every_backend
@pytest.mark.parametrize("reduction", ["mean", "mean_nonzero"])
def test_fully_masked_mean_is_zero(backend, reduction):
    arguments = f32([0.5, np.nan]), f32([1, 0]), f32([0, 0]), reduction
    assert_same(nf.hinge_loss(*arguments, backend=backend), f32(0))
    assert_same(nf.hinge_loss_grad(*arguments, backend=backend), np.zeros((3, 2), f32))


@every_backend
def test_cross_entropy_in_the_tails(backend):
    logits, labels = f32([[30, 0, -np.inf], [0, 900, 0]]), f32([[1, 0, 0], [1, 0, 0]])
    loss = nf.softmax_cross_entropy_loss_with_logits(logits, labels, backend=backend)
    grad, _ = nf.softmax_cross_entropy_loss_with_logits_grad(logits, labels, backend=backend)
    np.testing.assert_allclose(loss, [np.exp(-30), 900], rtol=1e-6)
    np.testing.assert_allclose(grad, [[-np.exp(-30), np.exp(-30), 0], [-1, 1, 0]], rtol=1e-6)


@every_backend
def test_weights_are_not_rounded_to_16_bits(backend):
    loss = nf.hinge_loss(np.float16([0.5, 0.5]), [1, 0], [3e9, 1e9], backend=backend)
    assert_same(loss, np.float16(0.75))


def test_execute_puts_the_weights_second():
    logits, weights, labels = f32([0.5, 0.25]), f32([2]), f32([1, 0])
    out = [np.empty(2, f32), np.empty(1, f32), np.empty(2, f32)]
    results = nf.execute("hinge_loss_grad", [logits, weights, labels], i_args=[1], out=out)
    assert [z.tolist() for z in results] == [z.tolist() for z in out] == [[-2, 2], [1.75], [-2, -1]]
    assert nf.output_shapes("hinge_loss_grad", [(2,), (), (2,)], i_args=[1]) == [(2,), (), (2,)]


def test_bad_input():
    x = np.ones((2, 3))
    with pytest.raises(ValueError, match=r"labels has shape \(3,\); expected \(2, 3\)"):
        nf.hinge_loss(x, x[0])
    with pytest.raises(ValueError, match=r"weights has shape \(2,\); expected .* \(2, 1\)"):
        nf.cosine_distance_loss(x, x, [1, 2])
    with pytest.raises(ValueError, match=r"reduction is -1; expected one of 0 \(none\)"):
        nf.execute("hinge_loss", [x, x, x], i_args=[-1])


def assert_like_pytorch(name, forward, arrays, **arguments):
    torch = pytest.importorskip("torch")
    leaves = [torch.tensor(x, dtype=torch.float64, requires_grad=True) for x in arrays]
    loss = forward(*leaves)
    loss.sum().backward()
    ours = (
        getattr(nf, name)(*arrays, **arguments),
        *getattr(nf, f"{name}_grad")(*arrays, **arguments),
    )
    for got, wanted in zip(ours, [loss.detach(), *(x.grad for x in leaves)], strict=True):
        assert got.shape == wanted.shape
        np.testing.assert_allclose(got, wanted, atol=2e-5 * float(wanted.abs().max()))


def logits_and_labels():
    random = np.random.default_rng(0)
    return random.standard_normal((301, 523), f32), random.random((301, 523), f32)


@pytest.mark.parametrize("reduction", ["none", "sum", "mean", "mean_nonzero"])
@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("hinge_loss", lambda x, y: (1 - (2 * y - 1) * x).relu()),
        ("cosine_distance_loss", lambda x, y: 1 - (x * y).sum(1, keepdim=True)),
    ],
)
def test_weighted_losses_against_pytorch(name, error, reduction):
    def forward(x, y, weights):
        weighted = error(x, y) * weights
        weights = weights.expand_as(weighted)
        divisor = {"sum": 1, "mean": weights.sum(), "mean_nonzero": weights.count_nonzero()}
        return weighted if reduction == "none" else weighted.sum() / divisor[reduction]

    weights = np.arange(301, dtype=f32)[:, None] % 5
    assert_like_pytorch(name, forward, [*logits_and_labels(), weights], reduction=reduction)


@pytest.mark.parametrize("axis", [0, 1])
def test_cross_entropy_against_pytorch(axis):
    def forward(x, y):
        return -(y * x.log_softmax(axis)).sum(axis)

    name = "softmax_cross_entropy_loss_with_logits"
    assert_like_pytorch(name, forward, logits_and_labels(), axis=axis)


@every_backend
def test_binary_cross_entropy_in_the_tails(backend):
    logits, labels, tail = f32([40, -40, np.inf, -900]), f32([1, 0, 1, 1]), np.exp(-40)
    loss = nf.sigm_cross_entropy_loss(logits, labels, reduction="none", backend=backend)
    np.testing.assert_allclose(loss, [tail, tail, 0, 900], rtol=1e-6)
    loss = nf.weighted_cross_entropy_with_logits(logits, labels, f32([2]), backend=backend)
    np.testing.assert_allclose(loss, [2 * tail, tail, 0, 1800], rtol=1e-6)
    grad, _ = nf.sigm_cross_entropy_loss_grad(logits, labels, reduction="sum", backend=backend)
    np.testing.assert_allclose(grad, [-tail, tail, 0, -1], rtol=1e-6)


@every_backend
def test_stirling_s_term_spares_a_count_of_zero(backend):
    zeros, counts = f32([0, 0]), f32([0, 1])
    loss = nf.log_poisson_loss(zeros, counts, f32(1), "none", full=True, backend=backend)
    assert_same(loss, f32([1, 1]))
    inputs = [zeros, f32(1), counts]
    (loss,) = nf.execute("log_poisson_loss", inputs, i_args=[0, 1], backend=backend)
    np.testing.assert_allclose(loss, [1, np.log(2 * np.pi) / 2], rtol=1e-6)


@every_backend
def test_what_cannot_happen_and_does_not_is_free(backend):
    sure, options = f32([0, 1]), {"reduction": "none", "backend": backend}
    assert nf.log_loss(sure, sure, epsilon=0, **options).tolist() == [0, 0]
    assert nf.log_loss(sure, 1 - sure, epsilon=0, **options).tolist() == [np.inf, np.inf]
    assert nf.log_loss_grad(sure, sure, epsilon=0, **options)[0].tolist() == [1, -1]
    assert nf.log_poisson_loss(f32([-np.inf] * 2), sure, **options).tolist() == [0, np.inf]


@pytest.mark.parametrize("full", [2, True])
def test_execute_takes_any_flag_but_0_as_full(full):
    (loss,) = nf.execute("log_poisson_loss", [f32([0]), f32(1), f32([3])], i_args=[1, full])
    assert_same(loss, nf.log_poisson_loss(f32([0]), f32([3]), full=True))


@every_backend
def test_pairwise_error_ignores_an_offset_and_counts_every_element(backend):
    d = np.arange(12, dtype=f32).reshape(2, 2, 3) ** 2
    pairs = (d.reshape(2, 6, 1) - d.reshape(2, 1, 6)) ** 2
    loss = nf.mean_pairwssqerr_loss(d + 1e5, 0 * d, reduction="none", backend=backend)
    np.testing.assert_allclose(loss.ravel(), 2 * pairs.sum((1, 2)) / 30, rtol=1e-5)
    assert nf.mean_pairwssqerr_loss(d.ravel(), 0 * d.ravel(), backend=backend) == 0


@every_backend
def test_smoothing_counts_the_classes_on_their_own_axis(backend):
    logits, labels = np.zeros((2, 3, 4), f32), np.zeros((2, 3, 4), f32)
    loss = nf.softmax_cross_entropy_loss(logits, labels, label_smoothing=1.0, backend=backend)
    np.testing.assert_allclose(loss, np.log(4), rtol=1e-6)


@every_backend
@pytest.mark.parametrize("label", [-1, 3, 2**32])
def test_a_stray_class_number_is_refused(backend, label):
    out = np.full((2, 3), 7, f32)
    with pytest.raises(IndexError, match=rf"labels\[1\] is {label}; expected 0 to 2"):
        nf.sparse_softmax_cross_entropy_loss_with_logits_grad(
            np.ones((2, 3), f32), [0, label], out=out, backend=backend
        )
    assert (out == 7).all()


@every_backend
def test_one_example_takes_a_plain_class_number(backend):
    loss = nf.sparse_softmax_cross_entropy_loss_with_logits(
        f32([30, 0, -np.inf]), 0, backend=backend
    )
    np.testing.assert_allclose(loss, np.exp(-30), rtol=1e-6)


@every_backend
@pytest.mark.parametrize("delta", [-1.0, np.nan])
def test_huber_refuses_a_delta_that_is_no_distance(backend, delta):
    with pytest.raises(ValueError, match=f"huber_loss: delta is {delta}; expected 0 or more"):
        nf.huber_loss(f32([1]), f32([0]), delta=delta, backend=backend)

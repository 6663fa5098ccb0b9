"""The losses: weights and reductions, masks and tails, bad input, and PyTorch's opinion."""

import numpy as np
import pytest
from support import assert_same

import ndforge as nf
from ndforge.backends import BACKENDS

f32 = np.float32
every_backend = pytest.mark.parametrize("backend", BACKENDS)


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

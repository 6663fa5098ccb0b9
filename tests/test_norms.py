"""The normalising layers and the clips: hard data, libnd4j's argument forms, and PyTorch."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from support import assert_same, normal

import ndforge as nf

pytestmark = pytest.mark.usefixtures("backend")


def assert_all_close(actual, expected):
    for ours, theirs in zip(actual, expected, strict=True):
        assert_allclose(ours, theirs, rtol=1e-5, atol=1e-5, strict=True)


def test_standardize_far_from_one():
    x = np.float32([[30000, 30002], [3e30, 4e30], [3e-30, 4e-30], [0.1, 0.1], [1, np.nan]])
    assert_allclose(nf.standardize(x), [[-1, 1], [-1, 1], [-1, 1], [0, 0], [np.nan] * 2], 1e-6)
    assert_allclose(nf.standardize(x[1:3], epsilon=0.25), [[-1, 1], [-1e-30, 1e-30]], 1e-6)


def test_gradient_of_a_constant_lane():
    x, grad = np.float32([0.1, 0.1]), np.float32([1, 3])
    assert_same(nf.standardize_bp(x, grad), np.float32([0, 0]))
    assert_same(nf.standardize_bp(x, grad, epsilon=0.25), np.float32([-2, 2]))


def test_axes_as_an_input():
    x, grad, axes = normal(2, 3, 4), normal(2, 3, 4, seed=1), np.int32([0, 2])
    assert_same(nf.execute("standardize", [x, axes], i_args=[1])[0], nf.standardize(x, (0, 2)))
    expected = nf.standardize_bp(x, grad, (0, 2))
    assert_same(nf.execute("standardize_bp", [x, axes, grad])[0], expected)
    assert_same(nf.execute("standardize_bp", [x, grad], i_args=[0, 2])[0], expected)


@pytest.mark.parametrize(("flags", "shape"), [([], (3, 1)), ([False], (4,))])
def test_execute_lays_the_gain_along_the_channels(flags, shape):
    x, grad, gain = normal(2, 3, 4), normal(2, 3, 4, seed=1), normal(*shape)
    given = {"i_args": [1, 2], "b_args": flags}
    (z,) = nf.execute("layer_norm", [x, gain.ravel(), 2 * gain.ravel()], **given)
    assert_allclose(z, (nf.standardize(x, (1, 2)) + 2) * gain, atol=1e-6)
    grad_x, grad_gain = nf.layer_norm_bp(x, grad, gain, axis=(1, 2), epsilon=0)
    results = nf.execute("layer_norm_bp", [x, gain.ravel(), grad], **given)
    assert_all_close(results, [grad_x, grad_gain.ravel()])


@pytest.mark.parametrize(("flags", "name"), [([1, 0], "gamma"), ([0, 1], "beta")])
def test_the_flags_name_the_fourth_input_of_batchnorm(flags, name):
    x, grad, mean, variance, fourth = normal(5, 3), normal(5, 3, seed=1), *normal(3, 3) ** 2
    given = {"t_args": [1e-5], "i_args": flags}
    expected = nf.batchnorm(x, mean, variance, **{name: fourth})
    assert_same(nf.execute("batchnorm", [x, mean, variance, fourth], **given)[0], expected)
    results = nf.execute("batchnorm_bp", [x, mean, variance, fourth, grad], **given)
    assert_all_close(
        results, nf.batchnorm_bp(x, mean, variance, grad, **{name: fourth}, training=True)
    )


def test_fused_batch_norm_through_execute():
    x, (scale, offset, mean, variance) = normal(2, 3, 2, 2), normal(4, 3) ** 2 / 1000
    inputs = [x, scale, offset, mean, variance]
    z, *statistics = nf.execute("fused_batch_norm", inputs, t_args=[0], i_args=[1, 0])
    assert_same(z, nf.batchnorm(x, mean, variance, scale, offset, 1, 1.001e-5))
    assert not np.any(statistics)
    _, *statistics = nf.execute("fused_batch_norm", inputs, i_args=[1, 1])
    assert_all_close(statistics, [x.mean((0, 2, 3)), x.var((0, 2, 3), ddof=1)])


@pytest.mark.parametrize("size", [1e-30, 1e30, 8e37])
def test_a_global_norm_whose_squares_are_out_of_range(size):
    x = [np.float32([3 * size]), np.float32([]), np.float32([0, 4 * size])]
    *clipped, norm = nf.clip_by_global_norm(x, size)
    assert_allclose(np.concatenate(clipped), [0.6 * size, 0, 0.8 * size], 1e-6)
    assert_allclose(norm, 5 * size if size < 5e37 else np.inf, 1e-6)


@pytest.mark.parametrize("clip", [0, 1, np.inf])
def test_one_nan_spoils_every_array_of_a_global_clip(clip):
    results = nf.clip_by_global_norm([np.float32([0, 3]), np.float32([np.nan, 1])], clip)
    assert all(np.isnan(z).all() for z in results)


def test_the_input_is_the_clip_of_clipbyavgnorm():
    (z,) = nf.execute("clipbyavgnorm", [np.float32([6, 8]), np.float32(2.5)], t_args=[100])
    assert_same(z, np.float32([3, 4]))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: nf.layer_norm(x, epsilon=-1e-5), "layer_norm: epsilon is -1e-05; expected 0"),
        (lambda x: nf.standardize(x, epsilon=np.nan), "standardize: epsilon is nan"),
        (lambda x: nf.layer_norm(x, x[:, 0]), r"gain has shape \(2,\); expected one that broad"),
        (
            lambda x: nf.batchnorm(x, x[0], x[:, 0]),
            r"variance has shape \(2,\); expected \(3,\) or",
        ),
        (lambda x: nf.fused_batch_norm(x, x[0], x[0], x[0]), "got only mean; expected both"),
        (lambda x: nf.clip_by_global_norm([x], -1.0), "clip is -1.0; expected a norm"),
        (lambda x: nf.execute("standardize", [x]), "standardize: got no axes"),
        (
            lambda x: nf.execute("batchnorm", [x, *x], t_args=[0.1], i_args=[0, 1]),
            "apply_offset is set, but there is no input",
        ),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(ValueError, match=message):
        call(np.ones((2, 3), "float32"))


@pytest.mark.independent
def test_training_agrees_with_torch_batch_norm():
    torch = pytest.importorskip("torch")
    x, grad, (gamma, beta) = normal(4, 3, 5), normal(4, 3, 5, seed=1), normal(2, 3)
    leaves = [torch.tensor(array, requires_grad=True) for array in (x, gamma, beta)]
    theirs = torch.nn.functional.batch_norm(leaves[0], None, None, *leaves[1:], training=True)
    theirs.backward(torch.tensor(grad))

    statistics = nf.moments(x, (0, 2))
    z = nf.batchnorm(x, *statistics, gamma, beta, axis=1)
    grad_x, _, _, *learnt = nf.batchnorm_bp(x, *statistics, grad, gamma, beta, 1, training=True)
    expected = [theirs.detach().numpy(), *(leaf.grad.numpy() for leaf in leaves)]
    assert_all_close([z, grad_x, *learnt], expected)

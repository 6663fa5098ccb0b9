"""Running sums: against NumPy and PyTorch, at sizes past the reference's reach, and their drift."""

import itertools

import numpy as np
import pytest
from support import assert_same, every_backend, threads

import ndforge as nf


def whole_numbers(shape, dtype):
    return np.random.default_rng(0).integers(-9, 10, shape).astype(dtype)


@pytest.mark.parametrize("dtype", ["float32", "float64", "int32"])
@pytest.mark.parametrize("shape", [(700_001,), (67, 2500), (40_003, 3), (37, 41, 43)])
def test_agrees_with_numpy(shape, dtype):
    x = whole_numbers(shape, dtype)
    for given, axis in itertools.product((x, x.T, x[::-2]), range(x.ndim)):
        forward, backward = given.cumsum(axis), np.flip(np.flip(given, axis).cumsum(axis), axis)
        for exclusive, reverse in itertools.product((False, True), repeat=2):
            expected = (backward if reverse else forward) - exclusive * given
            result = nf.cumsum(given, axis, exclusive=exclusive, reverse=reverse)
            assert_same(result, expected.astype(forward.dtype))


@every_backend
def test_shapes_and_dtypes(backend):
    x = np.int8([[100, 100], [100, 100]])
    assert_same(nf.cumsum(x, backend=backend), np.int64([100, 200, 300, 400]))
    assert_same(nf.cumsum(x, dtype="float32", backend=backend), np.float32([100, 200, 300, 400]))
    assert_same(nf.cumsum([True, False, True], backend=backend), np.int64([1, 1, 2]))
    assert_same(nf.cumsum(np.zeros((0, 3)), 1, exclusive=True, backend=backend), np.zeros((0, 3)))
    (wrapped,) = nf.execute("cumsum", [x], i_args=[0, 0], backend=backend)
    assert_same(wrapped, np.int8([[100, -56], [44, -112]]))


def test_several_axes_are_summed_in_c_order():
    x = whole_numbers((4, 5, 6), "float32")
    expected = x.swapaxes(0, 1).reshape(5, 24).cumsum(1).reshape(5, 4, 6).swapaxes(0, 1)
    assert_same(nf.cumsum(x, (2, 0)), expected)
    assert_same(nf.cumsum(np.asfortranarray(x), (0, 2)), expected)


@pytest.mark.parametrize("shape", [(1001,), (1001, 2), (1001, 40)])
def test_float32_does_not_stall(shape):
    x = np.ones(shape, np.float32)
    x[0] = 2**24
    assert_same(nf.cumsum(x, 0), x.cumsum(0, np.float64).astype(np.float32))
    assert np.all(nf.cumsum(x, 0)[-1] == 16778216)


@pytest.mark.parametrize("shape", [(10**6,), (10**5, 2), (10**5, 9)])
def test_float64_does_not_drift(shape):
    exact = np.arange(1, shape[0] + 1) * 0.1
    result = nf.cumsum(np.full(shape, 0.1), 0).T
    np.testing.assert_allclose(result, np.broadcast_to(exact, result.shape), rtol=4e-15)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_sixteen_bit_floats_round_once(dtype):
    assert_same(nf.cumsum(nf.cast(np.ones(3000), dtype)), nf.cast(np.arange(1, 3001), dtype))


def test_the_bounds_reject_a_plain_running_sum():
    x = np.full(3000, 0.1, np.float32)
    nf.testing.assert_matches(nf.cumsum(x), "cumsum", x)
    with pytest.raises(AssertionError, match="elements are wrong"):
        nf.testing.assert_matches(np.cumsum(x), "cumsum", x)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("thread_count", [1, 7])
def test_a_distribution_function_never_falls_and_is_level_across_zeros(dtype, thread_count):
    random = np.random.default_rng(0)
    x = (random.random(400_003) ** 40 * random.integers(0, 2, 400_003)).astype(dtype)
    with threads(thread_count):
        rises = np.diff(nf.cumsum(x))
    assert rises.min() == 0
    assert not rises[x[1:] == 0].any()


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("special", [np.inf, np.nan])
def test_a_special_value_reaches_only_later_sums(dtype, special):
    for position in range(0, 300, 7):
        x = np.ones(300, dtype)
        x[position] = special
        assert_same(nf.cumsum(x), x.cumsum())
        assert_same(nf.cumsum(x, exclusive=True)[1:], x.cumsum()[:-1])


def test_out_may_be_the_input():
    x = np.arange(100.0)
    expected = x.cumsum() - x
    assert_same(nf.cumsum(x, exclusive=True, out=x), expected)


@pytest.mark.independent
def test_gradient_agrees_with_pytorch():
    torch = pytest.importorskip("torch")
    x, grad = torch.zeros(30, 70, requires_grad=True), whole_numbers((30, 70), "float32")
    x.cumsum(1).backward(torch.from_numpy(grad))
    assert_same(nf.cumsum_bp(grad * 0, grad, 1), x.grad.numpy())
    result, _ = nf.execute("cumsum_bp", [grad * 0, np.array(1), grad], i_args=[0, 0])
    assert_same(result, x.grad.numpy())


@every_backend
def test_bad_arguments(backend):
    with pytest.raises(ValueError, match="cumsum: axis 2 is out of range"):
        nf.cumsum(np.ones((2, 2)), 2, backend=backend)
    with pytest.raises(ValueError, match=r"cumsum_bp: grad has shape \(3,\); expected \(2, 2\)"):
        nf.cumsum_bp(np.ones((2, 2)), np.ones(3), 0, backend=backend)

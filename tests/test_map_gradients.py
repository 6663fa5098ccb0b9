"""Gradients of the map and reduce ops, and clipping: tails, range, ties, and PyTorch's opinion."""

import numpy as np
import pytest
from support import as_tuple, assert_same

import ndforge as nf

f32 = np.float32


def assert_close(actual, expected):
    np.testing.assert_allclose(actual, expected, rtol=1e-6)


def test_tails_keep_their_digits(backend):
    x, ones = f32([-40, -10, 10, 40]), np.ones(4, f32)
    assert_close(nf.tanh_bp(x, ones), np.cosh(x.astype(float)) ** -2)
    assert_close(nf.sigmoid_bp(x, ones), (2 * np.cosh(x.astype(float) / 2)) ** -2)
    assert_close(nf.sigmoid_bp(f32(-120), f32(2**100)), 2.0**100 * np.exp(-120))
    assert_close(nf.softmax_bp(f32([30, 0]), f32([1, 0])), [np.exp(-30), -np.exp(-30)])


def test_pow_at_the_edges(backend):
    x, y = f32([0, 0, 0, -2, 2**70, 1e30]), f32([0, 1, 2, 3, 2, 0.1])
    grad_x, grad_y = nf.pow_bp(x, y, np.ones(6, f32))
    assert_close(grad_x, [0, 1, 0, 12, 2.0**71, float(y[5]) * float(x[5]) ** (float(y[5]) - 1)])
    assert_same(grad_y[:4], np.zeros(4, f32))


@pytest.mark.parametrize("x", [f32([3e30, 4e30]), f32([3e-30, 4e-30]), np.array([3e200, 4e200])])
def test_squares_stay_in_range(backend, x):
    assert_close(nf.reduce_norm2_bp(x, 1.0), [0.6, 0.8])
    assert_close(nf.clipbynorm(x, 1e-31), [0.6e-31, 0.8e-31])
    assert_close(nf.clipbynorm_bp(x, f32([4, -3]), x[0]), [2.4, -1.8])


def test_kinks(backend):
    assert_same(nf.reduce_norm2_bp([0.0, 0.0], 1.0), [0.0, 0.0])
    assert_same(nf.reduce_max_bp([7.0, 1.0, 7.0], 6.0), [6.0, 0.0, 0.0])
    assert_same(nf.reduce_min_bp([2, np.nan, 1, np.nan], 6.0), [0.0, 6.0, 0.0, 0.0])
    assert_same(nf.reduce_max_bp([-np.inf, -np.inf], 5.0), [5.0, 0.0])
    assert_same(nf.clipbynorm([0.0, 0.0], 0), [0.0, 0.0])
    assert_same(nf.clipbynorm_bp([0.0, 0.0], [1.0, 2.0], 0), [0.0, 0.0])


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("axis", [0, 1, None])
def test_the_first_maximum_wins_across_tiles(order, axis):
    x = np.random.default_rng(0).integers(200, size=(701, 523)).astype(f32, order=order)
    first = x.argmax(axis, keepdims=True)
    places = np.arange(x.size).reshape(x.shape) if axis is None else np.indices(x.shape)[axis]
    grad_x = nf.reduce_max_bp(x, np.ones(first.shape, f32), axis, keepdims=True)
    assert_same(grad_x, (places == first).astype(f32))


def test_bad_input(backend):
    for clip in (-1.0, np.nan):
        out = np.full(2, 9.0)
        with pytest.raises(ValueError, match=f"clipbynorm: clip is {clip}; expected a norm of 0"):
            nf.clipbynorm([3.0, 4.0], clip, out=out)
        assert_same(out, [9.0, 9.0])
    with pytest.raises(ValueError, match="expected at least one element"):
        nf.reduce_max_bp(np.zeros((0, 2)), [1.0, 1.0], 0)
    with pytest.raises(ZeroDivisionError, match=r"reversedivide: x\[1\] is 0"):
        nf.reversedivide([1, 0], 4, dtype="int64")


def test_clip_as_a_t_arg_wins_over_the_input():
    assert_close(nf.execute("clipbynorm", [f32([3, 4]), f32(2)], t_args=[1])[0], [0.6, 0.8])
    assert_close(nf.execute("clipbynorm", [f32([3, 4]), f32(2)])[0], [1.2, 1.6])


@pytest.mark.independent
@pytest.mark.parametrize(
    ("name", "count", "arguments", "forward"),
    [
        ("multiply", 2, {}, lambda x, y: x * y),
        ("squaredsubtract", 2, {}, lambda x, y: (x - y) ** 2),
        ("pow", 2, {}, lambda x, y: x**y),
        ("tanh", 1, {}, lambda x: x.tanh()),
        ("softmax", 1, {"axis": 0}, lambda x: x.softmax(0)),
        ("reduce_norm2", 1, {"axis": 1}, lambda x: x.norm(dim=1)),
        (
            "clipbynorm",
            1,
            {"axis": 1, "clip": 27},
            lambda x: x * (27 / x.norm(dim=1, keepdim=True)).clamp(max=1),
        ),
    ],
)
def test_against_pytorch(name, count, arguments, forward):
    torch = pytest.importorskip("torch")
    random = np.random.default_rng(0)
    inputs = [random.uniform(0.1, 2, shape).astype(f32) for shape in [(301, 523), 523][:count]]
    leaves = [torch.tensor(x, dtype=torch.float64, requires_grad=True) for x in inputs]
    result = forward(*leaves)
    grad = random.standard_normal(result.shape, f32)
    result.backward(torch.tensor(grad))
    gradients = as_tuple(getattr(nf, f"{name}_bp")(*inputs, grad, **arguments))
    for ours, leaf in zip(gradients, leaves, strict=True):
        np.testing.assert_allclose(ours, leaf.grad, atol=2e-6 * float(leaf.grad.abs().max()))

"""Fused functions on a GPU, real or emulated."""

import numpy as np
import pytest
from cuda_support import any_gpu  # noqa: F401
from support import assert_same

import ndforge as nf
from ndforge.cuda import to_device

pytestmark = pytest.mark.usefixtures("any_gpu")

X, Y = np.random.default_rng(0).standard_normal((2, 5, 12), np.float32)


def test_a_map_on_device_arrays():
    weights = np.arange(12, dtype="f4")

    def f(x, y, share):
        return (1 - share) * x + y[::-1] * weights, x > y

    fused, x, y = nf.fuse(f), to_device(X), to_device(Y)
    for share in (0.25, 0.5, 0.75):
        weights += share > 0.6
        assert_same(fused(x, y, share=share)[0].to_numpy(), f(X, Y, share)[0])
    out = to_device(X), to_device(X < 0)
    assert fused(x, y, 0.5, out=out) == out
    assert_same(out[1].to_numpy(), X > Y)
    assert_same(fused(X, Y, 0.5, backend="reference")[1], X > Y)


def test_reductions_over_different_axes():
    fused = nf.fuse(lambda x: np.exp(x - x.max(0)).sum(1))
    nf.testing.assert_matches(fused(X, backend="cuda"), fused, X)


def test_invalid_data():
    with pytest.raises(ZeroDivisionError, match=r"y\[1\] is 0"):
        nf.fuse(lambda x: 7 // (x - 1))(to_device(np.int32([2, 1])))

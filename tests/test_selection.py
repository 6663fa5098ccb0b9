"""top_k, nth_element and percentile on long rows, ties, NaN and data that misleads a sample."""

import numpy as np
import pytest
from support import assert_same, every_backend, threads

import ndforge as nf

NAN, INF = np.nan, np.inf


def patterns(n):
    random, ramp = np.random.default_rng(n), np.arange(n)
    gap = max(n // 64, 1)
    sampled = [k * gap + (((k + 1) * 40503 & 0xFFFF) * gap >> 16) for k in range(min(n, 64))]
    yield from (random.normal(size=n), ramp, -ramp, np.minimum(ramp, ramp[::-1]), 0 * ramp)
    yield from (ramp % 2, random.integers(-2, 3, n), 2.0 ** (ramp % 250 - 125))
    yield random.choice([NAN, -NAN, INF, -INF, 0.0, -0.0, 1.0], n)
    for outlier in (-1e9, 1e9):  # in just the places that the kernel samples
        yield np.where(np.isin(ramp, sampled), outlier, random.normal(size=n))


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("n", [5, 33, 97, 1000, 40_003])
def test_every_pattern_agrees_with_a_stable_sort(n, dtype):
    for pattern in patterns(n):
        x = pattern.astype(dtype)
        ascending = np.sort(x)
        descending = n - 1 - np.argsort(x[::-1], kind="stable")[::-1]
        for k in {1, min(n, 50), n // 3, n - 1, n}:
            values, indices = nf.top_k(x, k)
            assert_same(indices, descending[:k])
            assert_same(values, x[indices])
            assert_same(nf.top_k(x, k, sorted=False)[1], np.sort(indices))
            assert_same(nf.nth_element(x, k - 1), ascending[k - 1])
        if np.isfinite(x).all():
            np.testing.assert_allclose(nf.percentile(x, 37.3), np.percentile(x, 37.3), 1e-5, 1e-6)


def test_threads_that_share_a_row_keep_ties_in_order():
    x = np.random.default_rng(0).integers(0, 50, (2, 300_000)).astype("float32")
    with threads(7):
        assert_same(nf.top_k(x, 9000)[1], np.argsort(-x, kind="stable")[:, :9000])


@every_backend
def test_ties_and_nan(backend):
    x = np.float32([0.0, 5, NAN, -0.0, 5, -NAN, INF])
    with nf.use_backend(backend):
        assert nf.top_k(x, 7)[1].tolist() == [2, 5, 6, 1, 4, 0, 3]
        assert nf.top_k(x, 6, largest=False)[1].tolist() == [0, 3, 1, 4, 6, 2]
        assert np.signbit(nf.top_k(x, 2, largest=False)[0]).tolist() == [False, True]
        assert nf.nth_element(x, 2, reverse=True) == INF
        assert np.isnan(nf.percentile(x, 0))
        assert nf.percentile(np.float32([-3e38, 3e38]), 50) == 0
        assert nf.percentile(np.float32([1, INF, INF]), 75) == INF


def test_a_nan_outside_the_band_still_spoils_a_percentile():
    x = np.arange(100_000, dtype="float32")
    x[-1] = NAN
    assert np.isnan(nf.percentile(x, 10))


def test_execute_takes_k_from_an_input_and_the_lower_of_two_nearest():
    x = np.float32([4, 1, 3, 2])
    assert nf.execute("top_k", [x, np.int32(2)], i_args=[3])[1].tolist() == [0, 2]
    assert nf.execute("percentile", [x], t_args=[50])[0] == 2
    assert nf.percentile(x, 50, method="nearest") == 3


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: nf.top_k([1, 2], 3), ValueError, "k is 3; expected 0 to 2"),
        (lambda: nf.top_k([1, 2], -1), ValueError, "k is -1"),
        (lambda: nf.top_k(1.0), ValueError, "rank 0"),
        (lambda: nf.nth_element([1, 2], 2), IndexError, "n is 2"),
        (lambda: nf.execute("nth_element", [[1, 2], 0.5]), TypeError, "expected an integer"),
        (lambda: nf.percentile([1.0], 101), ValueError, "from 0 to 100, got 101"),
        (lambda: nf.percentile([1.0], NAN), ValueError, "from 0 to 100, got nan"),
        (lambda: nf.percentile([], 50), ValueError, "at least one element"),
        (lambda: nf.execute("percentile", [[1.0]], t_args=[5, 3]), ValueError, "interpolation"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()

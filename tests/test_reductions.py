"""Searches, distances, running products and hashes, where drawn cases do not reach."""

from fractions import Fraction

import numpy as np
import pytest
from support import assert_same, threads

import ndforge as nf

NAN, INF = np.nan, np.inf


@pytest.mark.parametrize("shape", [(67,), (3, 301), (600_001,), (2, 300_001), (5000, 200)])
def test_a_search_finds_the_first_hit_wherever_it_is(shape):
    n = shape[-1]
    for at in {0, 31, 32, n // 2, n - 33, n - 1, min(n - 1, 1 << 16)}:
        x = np.zeros(shape, bool)
        x.reshape(-1, n)[::2, at::100_000] = True
        with threads(3):
            assert_same(nf.argmax(x, -1), x.argmax(-1))
            assert_same(nf.reduce_any(x, -1), x.any(-1))
            assert_same(nf.reduce_all(~x, -1), (~x).all(-1))
        assert_same(nf.count_nonzero(x, -1), np.count_nonzero(x, -1))


@pytest.mark.parametrize("shape", [(9,), (257,), (2, 1030), (200_003,), (20, 3, 5000)])
def test_the_first_extreme_or_nan_wins_wherever_it_is(shape):
    random = np.random.default_rng(0)
    for specials in ([-9, -9], [-INF, INF, -INF], [-INF, NAN, NAN], []) * 4:
        x = random.integers(0, 3, (*shape[:-1], shape[-1] + 1)).astype("float32")[..., 1:]
        x.flat[random.integers(x.size, size=len(specials))] = specials
        with threads(3):
            assert nf.argmin(x) == x.argmin()
            assert_same(nf.argmin(x, -1), x.argmin(-1))


def test_a_search_crosses_the_gaps_between_runs():
    x = np.zeros((700, 2, 1000), bool)[..., :999]
    x[650, 1, 998] = True
    assert nf.reduce_any(x, (0, 2)).tolist() == [False, True]
    assert nf.argmax(x, (0, 2)).tolist() == [0, 650 * 999 + 998]


def test_any_byte_but_zero_is_true():
    x = np.tile(np.uint8([0, 2, 255, 1]), 100).view(bool)
    assert (nf.count_nonzero(x), nf.argmax(x)) == (300, 1)


@pytest.mark.parametrize("at", [1, 8, 16_384, 16_385, 99_999])
def test_one_pair_out_of_order_is_found(at):
    x = np.arange(100_000, dtype="float32")
    assert nf.is_strictly_increasing(x)
    x[at] = x[at - 1]
    assert (nf.is_non_decreasing(x), nf.is_strictly_increasing(x)) == (True, False)
    x[at] = NAN
    assert not nf.is_non_decreasing(x)


def test_the_lowest_integer_has_the_largest_magnitude():
    x = np.int8([127, -128, 5])
    assert (nf.argamax(x), nf.argamin(x)) == (1, 2)


@pytest.mark.parametrize("shape", [(100_000,), (40, 2000)])
def test_a_running_product_stays_zero_however_much_follows(shape):
    x = np.full(shape, 2, "float32")
    x[..., 1] = 0
    expected = np.zeros_like(x)
    expected[..., 0] = 2
    assert_same(nf.cumprod(x, -1), expected)
    expected[..., :2] = 1, INF
    assert_same(nf.cumprod_bp(x, np.ones_like(x), -1), expected)


@pytest.mark.parametrize("scale", [1e-30, 1e30])
def test_cosines_and_norms_keep_their_range(scale):
    x, y = np.float32([3, 4, 0]) * np.float32(scale), np.float32([0, 1, 0])
    for other in (y, y * np.float32(scale), y / np.float32(scale)):
        assert nf.cosine_similarity(x, other) == pytest.approx(0.8)
    assert nf.norm(x, 3) / scale == pytest.approx(91 ** (1 / 3))


def test_a_cosine_never_passes_one():
    x = np.random.default_rng(0).normal(size=(200, 7)).astype("float32")
    assert nf.cosine_similarity(x, x, 1).max() == 1


@pytest.mark.parametrize("n", [0, 33, 1023, 1024, 5000])
def test_a_hash_is_one_polynomial_at_any_length(n):
    x = np.random.default_rng(n).normal(size=n).astype("float32")
    terms = [1, *x.view("int32").tolist()]
    code = sum(term * pow(31, n - k, 2**64) for k, term in enumerate(terms)) % 2**64
    assert nf.hashcode(x).view("uint64") == code


def test_execute_pairs_one_slice_with_every_slice():
    x = np.float32([[1, 2, 3], [4, 5, 6]])
    assert nf.execute("reduce_dot", [x, np.float32([10, 1])], i_args=[0])[0].tolist() == [
        14,
        25,
        36,
    ]


def test_execute_reads_the_modes_of_norm():
    x = np.float32([[3, -4], [0, 0]])
    assert [nf.execute("norm", [x], t_args=[mode])[0] for mode in range(5)] == [5, 5, 7, 5, 4]
    assert nf.execute("norm", [x, [1]], t_args=[5, 3])[0] == pytest.approx([91 ** (1 / 3), 0])
    for mode, message in ((0, "Frobenius"), (5, "then the order"), (-1, "mode is -1")):
        with pytest.raises(ValueError, match=message):
            nf.execute("norm", [x], t_args=[mode], i_args=[0])


def test_shifted_statistics_give_the_moments():
    x = np.float32([[30000, 1], [30002, 3]])
    statistics = nf.execute("sufficient_statistics", [x, [0]], t_args=[30000])
    mean, variance = nf.normalize_moments(*statistics)
    assert (mean[0], variance[0]) == (30001, 1)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("factor", [0.5, 0.7, 0.72, 0.999 / 2])
def test_a_product_vanishes_only_below_the_least_subnormal(dtype, factor):
    least = float(np.finfo(dtype).smallest_subnormal)
    factor = float(np.array(factor, dtype))
    crossing = int(np.log(least) / np.log(factor))
    counts = [*range(crossing - 9, crossing + 9), 2 * crossing, 3 * crossing + 1]
    for count in counts:
        x = np.full(count, -factor, dtype)
        product, others = (float(Fraction(-factor) ** n) for n in (count, count - 1))
        z, grad_x = nf.reduce_prod(x), nf.reduce_prod_bp(x, np.ones((), dtype))
        assert abs(float(z) - product) <= 0.51 * least + 1e-4 * abs(product)
        assert (abs(grad_x.astype(float) - others) <= 0.51 * least + 1e-4 * abs(others)).all()
        assert np.signbit(z) == count % 2
        assert (np.signbit(grad_x) != count % 2).all()


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_a_product_that_underflows_on_the_way_comes_back(dtype):
    large = 2.0 ** (np.finfo(dtype).maxexp - 2)
    x = np.repeat(np.array([1 / large, large], dtype), 4)
    assert nf.reduce_prod(x) == 1
    assert_same(nf.reduce_prod_bp(x, np.ones((), dtype)), 1 / x)
    x = np.array([1 / large, 1 / large, 4], dtype)
    assert nf.reduce_prod_bp(x, np.array(large, dtype)).tolist() == [4, 4, 1 / large]


@pytest.mark.parametrize("length", [100, 5000, 70_000])
@pytest.mark.parametrize("rows", [[0], [3], [6], [2, 4], [0, 6]])
def test_a_row_that_is_done_again_leaves_its_neighbours_alone(length, rows):
    x = np.random.default_rng(0).standard_normal((7, length), np.float32)
    expected = nf.reduce_stdev(x, 1)
    x[rows] *= np.float32(2.0**100)
    expected[rows] = x[rows].std(1, dtype="float64")
    np.testing.assert_allclose(nf.reduce_stdev(x, 1), expected, rtol=1e-6)
    x[rows, 50] = NAN
    assert_same(nf.reduce_max(x, 1), x.max(1))
    assert_same(nf.argmax(x[:, ::2], 1), x[:, ::2].argmax(1))


@pytest.mark.parametrize("axis", [0, 1])
@pytest.mark.parametrize("shape", [(2200, 4001), (17_000, 512)])
def test_arrays_beyond_the_cache_are_standardised_alike(shape, axis):
    x = np.random.default_rng(0).random(shape, np.float32)
    mean, stdev = (
        f(x, axis, "float64", keepdims=True).astype("float32") for f in (np.mean, np.std)
    )
    assert abs(nf.standardize(x, axis, epsilon=0) - (x - mean) / stdev).max() < 2e-6


@pytest.mark.parametrize("shape", [(79, 21, 39), (3, 500), (2, 2)])
def test_positions_count_in_c_order_whatever_the_layout(shape):
    x = np.asfortranarray(np.random.default_rng(0).integers(0, 99, shape), "float32")
    assert nf.argmin(x) == x.argmin()
    assert nf.argmax(x[::-1]) == x[::-1].argmax()


@pytest.mark.parametrize("shape", [(4369, 3, 5), (9000, 2, 2), (7, 21, 3), (3, 1, 2)])
def test_running_results_of_short_rows_stay_in_their_lanes(shape):
    x = np.random.default_rng(0).integers(1, 3, shape).astype("float32")
    with threads(3):
        assert_same(nf.cumprod(x, 1), x.cumprod(1))
        assert_same(nf.cumsum(x, 1, exclusive=True), x.cumsum(1) - x)
        expected = x.cumsum(1)
        assert_same(nf.cumsum(x, 1, out=x), expected)


@pytest.mark.parametrize("dtype", ["float32", ">f4", "int16"])
@pytest.mark.parametrize("step", [1, 2, -1])
@pytest.mark.parametrize("shape", [(3, 7), (3001, 31), (7, 301, 65), (200, 4), (90, 1500)])
def test_one_slice_of_many_short_runs(shape, step, dtype):
    whole = np.random.default_rng(0).integers(0, 9, shape).astype(dtype)
    x = whole[..., 1:, 1:][..., ::step]
    with threads(3):
        assert nf.reduce_sum(x) == x.sum()
        if x.dtype.kind == "f":
            expected = (x - x.mean(dtype="float64")) / x.std(dtype="float64")
            nf.standardize(x, tuple(range(x.ndim)), epsilon=0, out=x)
            np.testing.assert_allclose(x, expected, atol=1e-6)
            assert (whole[..., 0] % 1 == 0).all()


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("axis", [0, 1, 2, (0, 2), ()])
def test_gradients_of_sums_and_means_repeat_over_short_axes(order, axis):
    x = np.zeros((301, 11, 13), "float32", order)
    grad = np.random.default_rng(0).random(x.sum(axis).shape, "float32")
    repeated = np.broadcast_to(np.expand_dims(grad, axis), x.shape)
    assert_same(nf.reduce_sum_bp(x, grad, axis), repeated)
    assert_same(nf.reduce_mean_bp(x, grad, axis), repeated / np.float32(x.size // grad.size))
    out = np.empty((301, 11, 26), "float64")[..., ::2]
    assert_same(nf.reduce_sum_bp(x, grad, axis, out=out), repeated.astype("float64"))


@pytest.mark.parametrize("dtype", ["int8", "uint8"])
def test_the_extreme_byte_is_found_in_every_lane(dtype):
    x = np.eye(200, dtype=dtype) * 9 + 5
    assert_same(nf.reduce_max(x, 1), np.full(200, 14, dtype))
    assert_same(nf.reduce_min(20 - x, 1), np.full(200, 6, dtype))

"""Faults that other array libraries have had, on both backends.

Those of the cache, threads and memory pool are in test_cache, test_threads and test_runtime.
"""

import os

import numpy as np
import pytest
from ml_dtypes import bfloat16
from support import assert_same, threads

import ndforge as nf

f32, inf, nan = np.float32, np.inf, np.nan

pytestmark = pytest.mark.usefixtures("backend")


def assert_close(actual, expected, ulps=4):
    np.testing.assert_allclose(actual, expected, rtol=ulps * np.finfo(actual.dtype).eps)


@pytest.mark.parametrize("columns", [2, 40])
def test_a_strided_sum_does_not_drift(columns):
    x = np.ones((1001, columns), f32)
    x[0] = 2**24
    assert_same(nf.reduce_sum(x, axis=0), np.full(columns, 16778216, f32))
    assert_same(nf.reduce_sum(x.T.copy(), axis=1), np.full(columns, 16778216, f32))


def test_variance_does_not_cancel():
    x = f32([30000, 30002, 30004])
    assert_same(nf.reduce_variance(x), f32(8 / 3))
    assert_same(nf.moments(x)[1], f32(8 / 3))


@pytest.mark.parametrize("axis", [0, 1])
def test_variance_survives_a_poor_sample_of_the_slice(axis):
    x = np.full((20, 640), 1000, f32) + np.arange(640, dtype=f32) % 3
    x[:, ::20] = 0
    x = x.T.copy() if axis == 0 else x
    assert_close(nf.reduce_variance(x, axis), x.astype(float).var(axis))


def test_bfloat16_sums_do_not_stall():
    assert_same(nf.reduce_sum(np.ones(768, bfloat16)), np.array(768, bfloat16))


def test_casts_to_bfloat16_round_to_nearest_even():
    z = nf.cast(np.uint32([0x3F808000, 0x3F818000, 0x3F80C000, 0x7F800001]).view(f32), bfloat16)
    assert z.view(np.uint16)[:3].tolist() == [0x3F80, 0x3F82, 0x3F81]
    assert np.isnan(z.astype(f32)[3])


@pytest.mark.parametrize(
    ("x", "dtype", "expected"),
    [
        (np.float64([1 + 2**-11 + 2**-40]), np.float16, 1 + 2**-10),
        (np.float64([1 + 2**-8 + 2**-40]), bfloat16, 1 + 2**-7),
        (np.int32([2**30 + 2**22 + 1]), bfloat16, 2**30 + 2**23),
        (np.int64([-(2**62) - 2**54 - 1]), bfloat16, -(2**62) - 2**55),
        (np.uint64([2**63 + 2**39 + 1]), f32, 2**63 + 2**40),
    ],
)
def test_casts_round_once(x, dtype, expected):
    assert float(nf.cast(x, dtype)[0]) == expected


@pytest.mark.parametrize(
    ("dtype", "scale"), [(f32, 1e30), (f32, 1e-30), (float, 1e200), (float, 1e-200)]
)
def test_squares_do_not_leave_the_range(dtype, scale):
    x = np.array([3 * scale, 4 * scale], dtype)
    assert_close(nf.reduce_norm2(x), 5 * scale)
    assert_close(nf.reduce_stdev(x), 0.5 * scale, ulps=16)
    assert_close(nf.reduce_stdev_bp(x, dtype(1)), [-0.5, 0.5])


def test_means_and_products_do_not_leave_the_range():
    assert_close(nf.reduce_mean(f32([3e38, 3e38])), 3e38)
    assert_close(nf.moments(f32([3e38, 3e38]))[0], 3e38)
    for order in ([1e30, 1e30, 1e-30, 1e-30], [1e-30, 1e-30, 1e30, 1e30], [1e30, 1e-30] * 2):
        assert_close(nf.reduce_prod(f32(order)), 1)
        assert_close(nf.reduce_prod_bp(f32(order), f32(1)), 1 / f32(order))


def test_softmax_shifts_and_keeps_a_masked_row_to_itself():
    z = nf.softmax(f32([[900, 900, -inf], [-inf, -inf, -inf]]))
    assert_same(z, f32([[0.5, 0.5, 0], [nan, nan, nan]]))
    assert_same(nf.reduce_logsumexp(f32([-inf, -inf])), f32(-inf))


def test_softmax_and_sigmoid_keep_their_tails():
    assert_same(nf.softmax(f32([0, -100]))[1], f32(np.exp(-100.0)))
    assert_same(nf.sigmoid(f32([-100]))[0], f32(np.exp(-100.0)))


def test_nan_wins_wherever_it_is():
    assert nf.argmax([2, nan, 9, nan]) == 1
    assert np.isnan(nf.reduce_max([2, nan, 9, nan]))
    x = np.where(np.eye(67, dtype=bool), nan, np.arange(67)).astype(f32)
    for axis in (0, 1):
        assert_same(nf.argmax(x, axis), np.arange(67))
        for reduction in (nf.reduce_max, nf.reduce_min, nf.reduce_norm_max):
            assert np.isnan(reduction(x, axis)).all()
    assert np.isnan(
        [nf.maximum(nan, 1), nf.maximum(1, nan), nf.minimum(nan, 1), nf.relu(nan)]
    ).all()


def test_opposite_infinities_are_not_nan():
    x = f32([1, -inf, inf, 2])
    assert (nf.reduce_max(x), nf.reduce_min(x), nf.argmax(x)) == (inf, -inf, 2)
    assert nf.argmax(f32([-inf] * 40)) == 0


def test_a_window_of_minus_infinity():
    x = np.full((1, 1, 2, 2), -inf, f32)
    z, index = nf.max_pool_with_argmax(x, 2)
    assert (nf.maxpool2d(x, 2).item(), z.item(), index.item()) == (-inf, -inf, 0)
    assert_same(nf.maxpool2d_bp(x, f32([[[[5]]]]), 2).ravel(), f32([5, 0, 0, 0]))


@pytest.mark.parametrize("order", "CF")
def test_the_first_of_equals_wins(order):
    assert nf.argmax(np.array([[0, 7, 1], [7, 2, 3]], order=order)) == 1
    assert nf.argmax(np.array([[0, 1, 7], [7, 2, 3]], order=order)) == 2


def test_the_first_of_equals_wins_among_threads(backend):
    with threads(3):
        assert nf.argmax(np.ones(10**6 if backend == "c" else 100, f32)) == 0


def test_empty_arrays():
    x = np.empty((0, 3), f32)
    assert_same(nf.reduce_sum(x, axis=0, out=np.full(3, nan, f32)), f32([0, 0, 0]))
    assert nf.reduce_sum(x, axis=1).shape == (0,)
    with pytest.raises(ValueError, match="at least one element"):
        nf.reduce_min(x, axis=0)
    z = nf.matmul(np.empty((2, 0), f32), x, out=np.full((2, 3), nan, f32))
    assert_same(z, np.zeros((2, 3), f32))


def test_negative_strides():
    assert_same(nf.reduce_min(np.array([3, 6, 9])[::-1], keepdims=True, out=np.array([99])), [3])
    assert_same(nf.add(np.arange(6).reshape(2, 3)[::-1, ::-2], 1), [[6, 4], [3, 1]])


def test_mixed_layouts():
    out = np.empty((2, 3), int, order="F")
    assert_same(nf.add([[1, 2, 3], [4, 5, 6]], [10, 20, 30], out), [[11, 22, 33], [14, 25, 36]])


def test_out_may_overlap_an_input():
    x = np.array([1, 2, 4, 8])
    nf.add(x[:-1], x[1:], out=x[1:])
    assert_same(x, [1, 3, 6, 12])
    y = np.array([1, 2, 3])
    nf.fuse(lambda y: y * 2 + y)(y, out=y)
    assert_same(y, [3, 6, 9])


@pytest.mark.parametrize("size", [3, 8, 33, 301])
def test_out_may_be_an_input(size):
    x = np.arange(size + 1, dtype=f32)[1:]
    expected = x * x
    assert nf.multiply(x, x, out=x) is x
    assert_same(x, expected)
    assert_same(nf.softmax(x, out=x), nf.softmax(expected))

    square = np.arange(size * 4.0).reshape(4, size)
    expected = square + square[0]
    assert_same(nf.add(square, square[0], out=square), expected)


@pytest.mark.skipif(
    not os.environ.get("NDFORGE_TEST_HUGE"), reason="set NDFORGE_TEST_HUGE=1: 2 GiB"
)
def test_offsets_past_32_bits():
    x = np.zeros(2**31 + 8, np.uint8)
    x[-1] = 1
    assert nf.argmax(x, backend="c") == 2147483655
    assert nf.reduce_sum(x, backend="c") == 1


@pytest.mark.parametrize("dtype", [np.int8, np.int32, np.int64])
def test_integer_division_does_not_trap(dtype):
    lowest = np.iinfo(dtype).min
    x, y = dtype([lowest, -7, 7, 5]), dtype([-1, 2, -2, 0])
    assert_same(nf.execute("divide", [x[:3], y[:3]])[0], dtype([lowest, -3, -3]))
    out = np.full(4, 99, dtype)
    with pytest.raises(ZeroDivisionError, match=r"divide: y\[3\] is 0"):
        nf.divide(x, y, out, dtype=dtype)
    assert (out == 99).all()


def test_shift_counts_out_of_range():
    x, count = np.int32([5, 5, -8]), np.int32([32, -1, 40])
    assert_same(nf.shift_bits(x, count), np.int32([0, 0, 0]))
    assert_same(nf.rshift_bits(x, count), np.int32([0, 0, -1]))
    assert nf.cyclic_shift_bits(np.int32(-(2**31)), 1) == 1


def test_nothing_is_contracted(backend):
    a = f32([1 + 2**-12])
    variance = nf.normalize_moments(1, a, a * a)[1]  # a*a - a*a, if the product is rounded
    assert variance == (0 if backend == "c" else -(2**-24))


def test_a_scalar_keeps_the_dtype_and_its_own_kind():
    assert_same(nf.pow(f32([1, 2]), 3), f32([1, 8]))
    assert_same(nf.pow(np.int16([2, 8]), -1.0), np.array([0.5, 0.125]))


def test_the_gradient_of_a_product_with_zeros():
    assert_same(nf.reduce_prod_bp([3.0, 0, 5], 1.0), np.array([0.0, 15, 0]))
    assert_same(nf.reduce_prod_bp([0.0, 0, 5], 1.0), np.zeros(3))
    assert_same(nf.cumprod_bp([3.0, 0, 5], np.ones(3)), np.array([1.0, 18, 0]))


@pytest.mark.parametrize("value", [4, 0.1, 1e30, 1e-42])
@pytest.mark.parametrize("size", [3, 1001])
def test_constant_data_has_no_spread_and_no_gradient(value, size):
    x = np.full(size, value, f32)
    assert nf.reduce_stdev(x) == 0
    assert_same(nf.reduce_stdev_bp(x, f32(1)), np.zeros(size, f32))


def test_a_scatter_applies_every_repeat():
    assert_same(nf.scatter_add(np.zeros(3, f32), [2, 0, 2, 2], f32([1, 2, 3, 4])), f32([2, 0, 8]))


@pytest.mark.parametrize("stray", [3, -4])
def test_a_gather_refuses_a_stray_index_before_it_writes(stray):
    out = f32([99, 99])
    with pytest.raises(IndexError, match=rf"indices\[1\] is {stray}; expected -3 to 2"):
        nf.gather(f32([1, 2, 3]), [0, stray], out=out)
    assert_same(out, f32([99, 99]))


HOLLOW = np.empty((1, 0, 2**31 - 1, 3), f32)


@pytest.mark.parametrize(
    "function",
    [
        lambda x: nf.adjust_contrast(x.swapaxes(0, 2), 2),
        lambda x: nf.max_pool_with_argmax(x, 1)[1],
        lambda x: nf.avgpool2d(x, 1, padding="same", data_format="NHWC"),
        lambda x: nf.softmax(x, axis=1),
        lambda x: nf.clipbynorm(x, 1, axis=1),
        nf.fuse(lambda x: x / x.sum(axis=2, keepdims=True)),
    ],
)
def test_an_empty_result_costs_nothing_however_long_its_axes(function):
    assert sorted(function(HOLLOW).shape) == sorted(HOLLOW.shape)


def test_an_empty_result_does_not_hide_bad_data():
    assert nf.gather(HOLLOW, [2, -3], axis=3).shape == (1, 0, 2**31 - 1, 2)
    with pytest.raises(IndexError, match=r"indices\[1\] is 3"):
        nf.gather(HOLLOW, [2, 3], axis=3)


def test_the_gradient_of_an_empty_batch_is_zero(backend):
    x = np.empty((2**40 if backend == "c" else 2, 1, 0), f32)
    out = [x.copy(), np.full((1, 1, 2), nan, f32)]
    nf.conv1d_bp(x, np.ones((1, 1, 2), f32), x, padding="same", out=out)
    assert_same(out[1], np.zeros((1, 1, 2), f32))


def test_a_sum_of_nothing_walks_no_axis():
    assert nf.reduce_sum(HOLLOW) == 0


@pytest.mark.parametrize("size", [2**25, 2**31])
def test_an_impossible_result_is_refused_before_any_work(size):
    x = np.empty((size, 0), f32)
    with pytest.raises(MemoryError, match=rf"matmul: cannot allocate .* \({size}, {size}\)"):
        nf.matmul(x, x.T)


def test_an_impossible_result_that_only_the_data_asks_for():
    with pytest.raises(MemoryError, match="cannot allocate a result"):
        nf.segment_max(np.empty((1, 0, 2**31), f32), [2**40])


def test_no_transcripts_need_no_table_of_their_places():
    logits, labels = np.empty((0, 2**40, 3), f32), np.empty((0, 2**40), int)
    none = np.empty(0, int)
    assert nf.ctc_loss(logits=logits, labels=labels, label_lengths=none).shape == (0,)


def test_no_frames_and_no_heads_need_no_workspace():
    assert nf.ctc_beam(np.empty((1, 0, 2**31), f32), backend="c")[2].ravel()[0] == 0
    x, weights = np.ones((1, 2, 1), f32), np.empty((0, 2**40, 1), f32)
    z = nf.multi_head_dot_product_attention(x, x, x, *[weights] * 3, weights[:, 0], backend="c")
    assert_same(z, 0 * x)


def test_a_result_that_no_array_can_describe():
    with pytest.raises(ValueError, match=r"tile: .*\(0, 1099511627776, 1099511627776\)"):
        nf.tile(np.empty((0, 1, 1)), (1, 2**40, 2**40))
    with pytest.raises(ValueError, match=r"gather: the result has 79 axes"):
        nf.gather(np.ones((1,) * 40), np.zeros((1,) * 40, int))


def test_execute_does_not_drop_imaginary_parts():
    with pytest.raises(TypeError, match="scatter_add: dtype complex128 is not supported"):
        nf.execute("scatter_add", [f32([1]), [0], [1j]])

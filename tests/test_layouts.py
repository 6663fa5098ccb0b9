"""The runtime's walk over large arrays in any layout, where the reference would be too slow.

The values are small whole numbers, so NumPy's answer in float64 is exact.
"""

import tracemalloc
from itertools import permutations, product
from random import Random

import numpy as np
import pytest
from support import assert_same, threads

import ndforge as nf
from ndforge.codegen.native.runtime import spare_bytes
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOAT16, FLOAT32, FLOAT64, INT16, INT32

SEEDS = range(60)


def large(seed):
    """A draw, and a shape from below the threshold for threads to far above it."""
    draw = Draw(Random(seed), FLOAT32, most=(5_000, 40_000, 140_000, 600_000)[seed % 4])
    while np.prod(shape := draw.shape(min_rank=1, max_rank=5, empty=False)) < draw.most // 3:
        pass
    return draw, shape


def whole_numbers(draw, shape, dtype=None):
    return draw.lay_out(draw.uniform(shape, -9, 9, INT16), dtype)


@pytest.fixture(autouse=True)
def three_threads():
    with threads(3):
        yield


@pytest.mark.parametrize("seed", SEEDS)
def test_map(seed):
    draw, shape = large(seed)
    x = whole_numbers(draw, shape)
    y = whole_numbers(
        draw, draw.broadcastable(shape), draw.choice(FLOAT32, FLOAT32, FLOAT16, INT16)
    )
    out = whole_numbers(draw, shape, draw.choice(FLOAT32, FLOAT64))
    out.flags.writeable = x.flags.writeable = True
    expected = y - x
    assert_same(nf.subtract(y, x), expected)
    assert (nf.subtract(y, x, out) == expected).all()
    assert (nf.subtract(y, x, x) == expected).all()


@pytest.mark.parametrize("seed", SEEDS)
def test_reductions(seed):
    draw, shape = large(seed)
    x, axis = (
        whole_numbers(draw, shape, draw.choice(FLOAT32, FLOAT32, INT32)),
        draw.axes(len(shape)),
    )
    exact = x.astype(float)
    assert (nf.reduce_sum(x, axis) == exact.sum(axis)).all()
    assert (nf.reduce_max(x, axis) == exact.max(axis)).all()
    np.testing.assert_allclose(nf.reduce_variance(x, axis), exact.var(axis), rtol=2e-6)

    axes = sorted(
        np.arange(x.ndim)[np.array(axis, int, ndmin=1)] if axis is not None else range(x.ndim)
    )
    last = np.moveaxis(exact, axes, range(-len(axes), 0))
    assert_same(nf.argmax(x, axis), last.reshape(*last.shape[: x.ndim - len(axes)], -1).argmax(-1))


@pytest.mark.parametrize("seed", SEEDS)
def test_softmax(seed):
    draw, shape = large(seed)
    x, axis = whole_numbers(draw, shape), draw.axis(len(shape))
    out = whole_numbers(draw, shape, draw.choice(FLOAT32, FLOAT64))
    out.flags.writeable = True
    e = np.exp(x.astype(float))
    for z in (nf.softmax(x, axis), nf.softmax(x, axis, out)):
        np.testing.assert_allclose(z, e / e.sum(axis, keepdims=True), rtol=2e-6)


def in_layouts(x):
    every_other = np.repeat(x, 2, -1)[..., ::2]
    swapped = np.asfortranarray(x.astype(x.dtype.newbyteorder()))
    return [x, np.asfortranarray(x), every_other, x[::-1, :, ::-1].copy()[::-1, :, ::-1], swapped]


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
@pytest.mark.parametrize("shape", [(301, 5, 9), (3, 1089, 13), (70, 3, 277), (2, 2, 20_011)])
def test_several_passes_over_a_packed_block(shape, dtype):
    x = np.random.default_rng(0).integers(-3, 4, shape).astype(dtype)
    exact, close = x.astype(float), {"rtol": 20 * np.finfo(dtype).eps, "atol": 1e-7}
    for axis in range(3):
        e, variance = np.exp(exact), exact.var(axis)
        first = np.indices(shape)[axis] == exact.argmax(axis, keepdims=True)
        for given, out in zip(in_layouts(x), in_layouts(np.zeros_like(x))[::-1], strict=True):
            for z in (nf.softmax(given, axis), nf.softmax(given, axis, out)):
                np.testing.assert_allclose(z, e / e.sum(axis, keepdims=True), **close)
            np.testing.assert_allclose(nf.reduce_variance(given, axis), variance, **close)
            assert (nf.ismax(given, axis) == first).all()


@pytest.mark.parametrize("keepdims", [False, True])
@pytest.mark.parametrize("order", list(permutations(range(4))))
def test_values_for_each_slice_in_another_order_than_the_slices(order, keepdims):
    x = np.random.default_rng(0).integers(-9, 9, (7, 7, 6, 7)).astype("float32").transpose(order)
    for axis in range(4):
        sums = np.ascontiguousarray(x.sum(axis, keepdims=keepdims))
        z, out = nf.reduce_sum(x, axis, keepdims=keepdims), np.empty(sums.shape, ">f8", order="F")
        assert_same(z, sums)
        assert z.flags.c_contiguous
        assert (nf.reduce_sum(x, axis, keepdims=keepdims, out=out) == sums).all()
        assert_same(nf.argmax(x, axis, keepdims=keepdims), x.argmax(axis, keepdims=keepdims))
        grad_x = nf.reduce_sqnorm_bp(x, sums, axis, keepdims=keepdims)
        assert_same(grad_x, 2 * x * x.sum(axis, keepdims=True))


@pytest.mark.parametrize("dtype", ["int8", "int16", "int32", "int64"])
def test_every_other_element(dtype):
    values = np.arange(3 * 140).astype(dtype).reshape(3, 140)
    for start in (0, 1):
        for stop in range(2, 141):
            x = values[:, start:stop:2]
            assert_same(nf.neg(x), -x)


@pytest.mark.parametrize("n", [16, 17, 18, 33, 36, 37])
def test_short_rows_of_a_long_expression(n):
    rng = np.random.default_rng(n)
    x = rng.integers(1, 99, (173, 11, n + 3)).astype("float32")
    y = rng.integers(1, 9, (173, 11, 1)).astype("float32")
    for part in (x[:, :1, :n], x[..., :n], x[..., :n].copy()):
        assert_same(nf.truncatediv(part, y), part // y)
    rows, expected = x[..., :n], x[..., :n] // y
    nf.truncatediv(rows, y, out=rows)
    assert_same(rows, expected)


def numbered(shape, dtype, order="C"):
    return np.resize(np.arange(101).astype(dtype), np.prod(shape)).reshape(shape, order=order)


@pytest.mark.parametrize("dtype", ["int8", "int16", "int32", "int64"])
def test_short_axes_that_an_input_keeps_apart(dtype):
    for shape in [(700, 3, 5), (40, 95, 7), (300, 3, 17), (5, 60, 2, 3), (9, 7, 127)]:
        x = numbered(shape, dtype)
        for spread in product((False, True), repeat=len(shape)):
            y = numbered(np.where(spread, 1, shape), dtype)
            for other in (y, np.asfortranarray(y), y[..., ::-1], y.astype(y.dtype.newbyteorder())):
                assert_same(nf.subtract(x, other), x - other)


@pytest.mark.parametrize("dtype", ["int8", "int16", "int32", "int64"])
def test_transposing_with_short_axes(dtype):
    flat = [shape for n in range(2, 18) for shape in ((n, 75), (75, n))]
    deep = [(3, 4, 500, 5), (3, 700, 3), (2, 300, 5, 2, 3), (2, 90, 100)]
    for shape in [*flat, *deep, (7, 1300, 9), (300, 170, 3), (5, 33, 91), (260, 5, 120)]:
        x = numbered(shape, dtype)
        for order in permutations(range(x.ndim)):
            turned = x.transpose(order)
            assert_same(nf.neg(turned, out=np.empty(turned.shape, dtype)), -turned)


@pytest.mark.parametrize("dtype", ["int8", "int16", "int32", "int64"])
def test_long_rows_that_each_repeat_one_value(dtype):
    for n in (8, 15, 16, 17, 63, 64, 65, 127):
        x, column = numbered((3, 70, n), dtype), numbered((70, 1), dtype)
        assert_same(nf.subtract(column, x), column - x)
        assert_same(nf.broadcast_to(column, x.shape), np.broadcast_to(column, x.shape))


@pytest.mark.parametrize("dtype", ["int8", "int16", "int32", "int64"])
def test_short_rows_with_gaps_or_one_value(dtype):
    for n in range(2, 34):
        x, column, out = (
            numbered((50, n + 1), dtype),
            numbered((50, 1), dtype),
            np.ones((50, 40), dtype),
        )
        nf.subtract(x[:, 1:], column, out[:, :n])
        assert_same(out[:, :n], x[:, 1:] - column)
        assert (out[:, n:] == 1).all()


@pytest.mark.parametrize("dtype", ["int8", "int16", "int32", "int64"])
def test_copies_straight_to_the_output(dtype):
    """Squares of a cache line and their edges, rows that share cache sets, and planes."""
    page = 4096 // np.dtype(dtype).itemsize
    sides = (7, 8, 9, 15, 16, 17, 33, 128, 301)
    for shape in [*product(sides, sides), (63, 3), (64, 3), (2999, 3), (page, page)]:
        x = numbered(shape, dtype)
        assert_same(nf.transpose(x, (1, 0)), x.T)
        for part in (x[:, ::2], x[::-1, ::-1], x[:, 1::3]):
            assert_same(nf.identity(part), part)


@pytest.mark.parametrize("dtype", ["int8", "bfloat16", "float32", "float64"])
def test_rows_of_any_length_and_alignment_in_place(dtype):
    values = nf.cast(np.arange(2300, dtype=np.int32) % 61, dtype)
    whole = 512 // values.itemsize * (4 if values.itemsize != 2 else 2)  # eight groups of vectors
    for start, n in product(range(0, 66, 5), [*range(1, 330, 7), *range(whole, whole + 130, 3)]):
        x, expected = values.copy(), values.copy()
        part = x[start : start + n]
        expected[start : start + n] *= 2
        assert_same(nf.greater(part, part[::-1].copy()), part > part[::-1])
        nf.add(part, part, out=part)
        assert_same(x, expected)


@pytest.mark.parametrize("n", [67, 901])
def test_staging_of_arrays_too_large_for_the_cache(n):
    """Rows are joined to be streamed, and a staged input is fetched ahead."""
    x = numbered((9_000_000 // n, n), "float32")
    for y in (x[0], x[:, :1]):
        assert_same(nf.subtract(x, y), x - y)
    wide = numbered((len(x), 2 * n + 1), "float32")
    for part in (wide[:, 1::2], wide.ravel()[::2]):
        assert_same(nf.sqrt(part), np.sqrt(part))


@pytest.mark.parametrize("dtype", ["float32", "int16", ">f4"])
def test_long_rows_that_an_input_repeats(dtype):
    x, y = numbered((2, 5, 900_001), "float32"), numbered((2, 1, 1_800_002), dtype)
    for other in (y[..., ::2], y[0, :, :900_001], y[..., :900_001]):
        assert_same(nf.subtract(x, other), x - other)


def test_a_narrow_out_rounds_only_the_result():
    x = np.random.default_rng(0).standard_normal((50, 70), np.float32)
    assert_same(nf.softmax(x, out=np.empty(x.shape, np.float16)), nf.softmax(x).astype(np.float16))


@pytest.mark.parametrize("dtype", ["float32", "bfloat16", "uint8"])
def test_results_too_large_for_the_cache(dtype):
    """These are written with streaming stores, in rows that start anywhere."""
    x = nf.cast(np.arange(40_000, dtype=np.int32) % 101, dtype)
    x = np.tile(x[: 40_000 // x.itemsize - 3], (900, 1))
    assert (nf.maximum(x, x[0, ::-1].copy()) == np.maximum(x[0], x[0, ::-1])).all()


@pytest.mark.parametrize("dtype", ["int8", "float16", "float32", "float64"])
def test_transposing_arrays_too_large_for_the_cache(dtype):
    shape = (2111, 12_001 // np.dtype(dtype).itemsize)
    x, y = numbered(shape, dtype), numbered(shape, dtype, "F")
    assert_same(nf.maximum(x, y), np.where(x > y, x, y))


@pytest.mark.parametrize("shape", [(9, 17, 120_001), (12, 3, 40, 13_001)])
def test_short_columns_that_share_cache_lines(shape):
    """The axis that continues the columns is walked inside the long one."""
    x = numbered(shape, "int16", "F")
    assert_same(nf.neg(x, out=np.empty(shape, "int16")), -x)


def test_results_take_the_order_of_their_inputs():
    x = np.ones((4, 5, 6), np.float32).transpose(1, 2, 0)
    for z in (nf.add(x, 1), nf.tanh(x), nf.softmax(x), nf.cast(x, "int32")):
        assert z.strides == x.strides
    assert np.isfortran(nf.crelu(np.asfortranarray(x), 1))
    assert nf.add(x, x.copy()).flags.c_contiguous


def test_the_highest_rank():
    x = np.arange(8.0).reshape((1,) * 61 + (2, 2, 2)).T
    assert nf.reduce_sum(nf.add(x, x), axis=(0, 63)).ravel().tolist() == [2, 18, 10, 26]


def test_no_input_is_copied():
    x = np.ones((2000, 4000), np.int16)[:, ::2]
    row, out = np.ones(2000, ">f4"), np.empty((2000, 2000), np.float32)
    nf.add(x[:2], row), nf.reduce_variance(x[:2])
    nf.release_memory()
    tracemalloc.start()
    nf.add(x, row, out), nf.reduce_variance(x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak + spare_bytes() < x.nbytes / 2


def test_results_follow_the_order_of_the_arrays_in_a_list():
    x = [np.asfortranarray(np.arange(24.0).reshape(2, 3, 4) * k) for k in range(10)]
    for count in (2, 10):
        z = nf.mergeadd(x[:count])
        assert np.isfortran(z)
        np.testing.assert_array_equal(z, sum(x[:count]))
    assert nf.mergeadd([x[0], np.ascontiguousarray(x[1])]).flags.c_contiguous


@pytest.mark.parametrize("dtype", ["int8", "int16", "int32", "int64"])
def test_a_column_repeats_along_short_rows(dtype):
    column = np.arange(-150, 151).astype(dtype)[:, None]
    for n in (2, 3, 5, 9, 15, 24):
        x = np.arange(len(column) * n).astype(dtype).reshape(-1, n)
        assert_same(nf.add(x, column), x + column)


@pytest.mark.parametrize("dtype", ["int8", "int64"])
def test_a_scattered_input_that_is_broadcast_many_times(dtype):
    x, wide = numbered((9, 1, 1), dtype), numbered((67, 90), dtype)
    for y in (np.asfortranarray(wide), wide[:, ::2], wide[::-1, ::-1], wide.T.astype(">i2")):
        assert_same(nf.subtract(x, y), x - y)
        out = np.empty((9, *y.shape), np.result_type(x, y), "F")
        assert_same(nf.subtract(x, y, out=out), x - y)

"""Scatters and segments: every way of sharing out the work, gradients at zeros and ties, errors."""

import numpy as np
import pytest
from support import assert_same, every_backend, threads

import ndforge as nf

each_way_of_sharing = pytest.mark.parametrize(
    ("rows", "width", "count"),
    [
        pytest.param(3, 1, 100_001, id="interleaved parts"),
        pytest.param(50, 19, 9000, id="parts"),
        pytest.param(70_000, 1, 50_000, id="tiles"),
        pytest.param(40_000, 1, 90_000, id="alone or in tiles"),
        pytest.param(90_000, 1, 20_000, id="alone in the result"),
        pytest.param(30_000, 1, 1000, id="too few to deal"),
        pytest.param(200_000, 1, 900, id="few elements change"),
        pytest.param(4000, 67, 3000, id="tiles of wide rows"),
        pytest.param(70_000, 65, 9000, id="widened tiles"),
        pytest.param(90_000, 3, 40, id="few rows change"),
        pytest.param(3, 40_001, 5, id="strips"),
        pytest.param(1100, 2049, 30, id="several rounds"),
    ],
)


def whole_numbers(*shape, dtype="float32"):
    return np.random.default_rng(shape).integers(-9, 9, shape).astype(dtype)


def places(count, low, high):
    return np.random.default_rng(count).integers(low, high, count)


@each_way_of_sharing
@pytest.mark.parametrize(("name", "dtype"), [("add", "f4"), ("add", "f8"), ("upd", "f4")])
def test_large_scatters(name, dtype, rows, width, count):
    scatter, at = getattr(nf, f"scatter_{name}"), places(count, -rows, rows)
    x, updates = whole_numbers(rows, width, dtype=dtype), whole_numbers(count, width, dtype=dtype)
    expected = x.copy()
    np.add.at(expected, at, updates) if name == "add" else expected.__setitem__(at, updates)
    for thread_count in (1, 7):
        with threads(thread_count):
            assert_same(scatter(x, at, updates), expected)

    before, stray = x.copy(), np.append(at[:-1], rows)
    with pytest.raises(IndexError, match=rf"indices\[{count - 1}\] is {rows}"):
        scatter(x, stray, updates, out=x)
    assert_same(x, before)
    assert_same(scatter(x, at, updates, out=x), expected)


@pytest.mark.parametrize(
    ("shape", "order", "rank", "count"),
    [
        pytest.param((3, 5001), (1, 0), 1, 5, id="many planes in a tile"),
        pytest.param((900, 7, 9), (2, 1, 0), 1, 3, id="few elements change"),
        pytest.param((140_001, 2), (1, 0), 1, 900, id="threads share a plane"),
        pytest.param((5, 3), (1, 0), 1, 140_001, id="planes in parts"),
        pytest.param((30, 20, 11), (2, 1, 0), 2, 700, id="two coordinates"),
        pytest.param((30, 20, 11), (1, 0, 2), 1, 70, id="planes of rows"),
        pytest.param((30, 20, 11), (0, 2, 1), 2, 70, id="coordinates apart"),
    ],
)
@pytest.mark.parametrize(("name", "dtype"), [("add", "f4"), ("add", "f8"), ("update", "f4")])
def test_a_scatter_keeps_the_memory_order_of_x(name, dtype, shape, order, rank, count):
    scatter = getattr(nf, f"scatter_nd_{name}")
    x = whole_numbers(*[shape[a] for a in order], dtype=dtype).transpose(np.argsort(order))
    at = np.random.default_rng(0).integers(0, shape[:rank], (count, rank))
    each = np.asfortranarray(whole_numbers(count, *shape[rank:], dtype=dtype))
    for updates in (each, each[0], 3):
        expected, where = x.copy("K"), tuple(at.T)
        np.add.at(expected, where, updates) if name == "add" else expected.__setitem__(
            where, updates
        )
        z = scatter(x, at, updates)
        assert_same(z, expected)
        assert z.strides == x.strides

    before = x.copy()
    with pytest.raises(IndexError):
        scatter(x, np.append(at, [shape[:rank]], 0), 3, out=x)
    assert_same(x, before)
    assert_same(scatter(x, at, 3, out=x), expected)


@each_way_of_sharing
def test_large_means_and_the_same_bits_for_any_thread_count(rows, width, count):
    x = np.random.default_rng(0).standard_normal((count, width), "float32")
    ids = np.sort(np.append(places(count - 1, 0, rows), rows - 1))
    expected, order = np.zeros((rows, width)), np.random.default_rng(0).permutation(count)
    np.add.at(expected, ids, x)
    expected /= np.bincount(ids).clip(1)[:, None]
    results = set()
    for thread_count in (1, 2, 7):
        with threads(thread_count):
            means = nf.segment_mean(x, ids), nf.unsorted_segment_mean(x[order], ids[order], rows)
        results.add(np.array(means).tobytes())
    assert len(results) == 1
    np.testing.assert_allclose(means, [expected] * 2, rtol=2**-23, atol=1e-6)


@pytest.mark.parametrize("dtype", ["float16", "float64"])
@pytest.mark.parametrize(("rows", "count"), [(301, 100_001), (40_001, 60_000)])
def test_means_of_single_elements_that_carry_their_error(dtype, rows, count):
    x, ids = whole_numbers(count, dtype=dtype), places(count, 0, rows)
    expected = np.bincount(ids, x, rows) / np.bincount(ids, minlength=rows).clip(1)
    assert_same(nf.unsorted_segment_mean(x, ids, rows), expected.astype(dtype))


def test_repeats_all_apply_and_sums_do_not_drift():
    at, updates = np.tile([2, 0, 2, 2], 10**5), np.tile(np.float32([1, 2, 3, 4]), 10**5)
    assert_same(nf.scatter_add(np.zeros(3, "f4"), at, updates), np.float32([2e5, 0, 8e5]))
    ones = np.ones(1000, "f4")
    column = np.append(np.float32(2**24), np.ones(8192, "f4"))
    sums = nf.unsorted_segment_sum(np.repeat(column[:, None], 17, 1), [0] * 8193, 1)
    assert np.all(abs(sums - column.sum(dtype=float)) <= 32)  # one run's terms
    assert nf.scatter_add(np.float32([2**24]), [0] * 1000, ones) == 2**24 + 1000


def test_a_gather_too_large_for_the_cache():
    x, at = whole_numbers(500, 61), places(140_000, -500, 500)
    assert np.array_equal(nf.gather(x, at), x[at])


@pytest.mark.parametrize("dtype", ["uint8", "float16", "int32", "int64"])
def test_a_gather_of_every_second_column(dtype):
    for width in (*range(1, 70), 128, 129):
        x = np.random.default_rng(0).integers(0, 256, (5, 3, 2 * width - 1)).astype(dtype)[..., ::2]
        for table in (x, x[:, 2]):
            assert_same(nf.gather(table, [4, 0]), table[[4, 0]])


@pytest.mark.parametrize("width", [1, 7, 17, 33, 64, 513])
@pytest.mark.parametrize("size", [10_000, 2_200_000])
def test_a_gather_from_a_table_near_or_far(size, width):
    x = np.arange(size // width * width, dtype="int32").reshape(-1, width)
    for at in (places(3, 0, len(x)), places(1001, 0, len(x))):
        assert_same(nf.gather(x, at), x[at])


@pytest.mark.parametrize("dtype", ["int8", "uint16", "int32", ">i4"])
@pytest.mark.parametrize("width", [1, 67])
def test_segments_widen_integers_as_they_read_them(dtype, width):
    x = np.random.default_rng(0).integers(-(2**31), 2**31, (3001, width)).astype(dtype)
    starts = [0, 5, 2000]
    ids = np.repeat([0, 1, 2], np.diff([*starts, len(x)]))
    assert_same(nf.segment_sum(x, ids), np.add.reduceat(x, starts))
    x |= 1  # or the products would wrap to 0
    assert_same(nf.unsorted_segment_prod(x, ids, 3), np.multiply.reduceat(x, starts))


@pytest.mark.parametrize("shape", [(7, 5003), (5, 33, 301), (5003, 37)])
def test_gathers_and_partitions_in_f_order(shape):
    x, at = np.asfortranarray(whole_numbers(*shape)), places(shape[0], 0, shape[0])
    assert_same(nf.gather(x, at), x[at])
    for given in (x, np.ascontiguousarray(x), x[::-1, ::-1]):
        for k, part in enumerate(nf.dynamic_partition(given, at % 3, 3)):
            assert_same(part, given[at % 3 == k])


@pytest.mark.parametrize("shape", [(1, 35, 41), (3, 101), (45, 37)])
def test_a_gather_that_repeats_rows_with_gaps(shape):
    x, at = whole_numbers(*shape), places(5 * shape[0], 0, shape[0])
    for given in (np.asfortranarray(x), x[..., ::2], x[..., ::-1]):
        assert_same(nf.gather(given, at), given[at])


def test_a_gather_of_a_few_from_each_of_many_rows():
    x, targets = whole_numbers(9001, 5), places(9001, 0, 5)
    assert_same(nf.gather(x, [4, 0, 2], axis=1), x[:, [4, 0, 2]])
    assert_same(nf.in_top_k(x, targets, 1), x[np.arange(9001), targets] == x.max(1))


def test_a_late_stray_in_a_long_gather():
    x, at, out = whole_numbers(500), np.append(places(50_000, 0, 500), 500), np.zeros(50_001, "f4")
    for target in (None, out):
        with pytest.raises(IndexError, match=r"indices\[50000\] is 500"):
            nf.gather(x, at, out=target)
    assert not out.any()


@pytest.mark.parametrize("count", [900, 90_000])
def test_counts_and_empty_segments_in_a_large_target(count):
    x, ids, rows = whole_numbers(count), places(count, 0, 200_000), 200_000
    np.maximum.at(expected := np.full(rows, np.finfo("f4").min), ids, x)
    assert_same(nf.unsorted_segment_max(x, ids, rows), expected)
    assert_same(nf.bincount(ids), np.bincount(ids))


def test_out_may_be_the_updates():
    updates = np.float32([1, 2, 3])
    assert nf.scatter_upd(np.zeros(3, "f4"), [2, 1, 0], updates, out=updates).tolist() == [3, 2, 1]


@every_backend
class TestSegments:
    def test_an_infinite_extreme_is_not_an_empty_segment(self, backend):
        x, ids = np.float32([-np.inf, 2, np.nan, 9]), [0, 2, 2, 2]
        assert_same(nf.segment_max(x, ids, backend=backend), np.float32([-np.inf, 0, np.nan]))
        expected = np.float32([-np.inf, np.finfo("f4").min, np.nan])
        assert_same(nf.unsorted_segment_max(x, ids, 3, backend=backend), expected)

    def test_product_gradient_at_zeros_and_where_the_product_underflows(self, backend):
        x, ids = [3, 0, 0, 0, 5, 5, 1e-200, 1e-200], [0, 1, 0, 1, 0, 1, 2, 2]
        grad_x = nf.unsorted_segment_prod_bp(x, ids, np.ones(3), backend=backend)
        assert grad_x.tolist() == [0, 0, 15, 0, 0, 0, 1e-200, 1e-200]

    def test_ties_and_nan(self, backend):
        inputs = [np.array([7, 1, 7, 2, np.nan, np.nan]), np.int32([0, 0, 0, 1, 1, 1]), [6.0, 5.0]]
        assert nf.segment_max_bp(*inputs, backend=backend).tolist() == [6, 0, 0, 0, 5, 0]
        grad_x, placeholder = nf.execute("segment_max_bp", inputs, backend=backend)
        assert grad_x.tolist() == [6, 0, 6, 0, 5, 5]
        assert_same(placeholder, np.zeros(6, "int32"))


def test_segment_gradients_for_more_short_rows_than_a_cache_holds():
    random = np.random.default_rng(0)
    x, grad = random.permutation(5000).reshape(-1, 5).astype("float32"), random.random((60_000, 5))
    ids = random.integers(0, 600, len(x)) * 100 + 99
    peaks = np.zeros(grad.shape)
    np.maximum.at(peaks, ids, x)
    grad = grad.astype("float32")
    assert_same(nf.unsorted_segment_max_bp(x, ids, grad), np.where(x == peaks[ids], grad[ids], 0))


def test_forms_of_execute():
    def run(name, *inputs, **arguments):
        return nf.execute(name, inputs, **arguments, backend="reference")[0].tolist()

    assert run("gather", [[1, 2], [3, 4]], i_args=[1, 0]) == [1, 3]
    assert run("gather", [[1, 2], [3, 4]], [1.0], [-1]) == [[2], [4]]
    assert run("scatter_add", [[1], [2]], [[1, 1]], [[5], [6]]) == [[1], [13]]
    assert run("unsorted_segment_sum", [1, 2], [[1.0, 1.0]], 3, i_args=[9]) == [0, 3, 0]
    results = [run("scatter_update", [8.0], [2.0], i_args=[op, 0, 1, 0])[0] for op in range(7)]
    assert results == [10, 6, 16, 4, -6, 0.25, 2]
    assert nf.output_shapes("segment_sum_bp", [(4, 3), (4,), (2, 3)]) == [(4, 3), (4,)]
    assert run("gather", [[1, 2], [3, 4]], [0], [1, 7]) == [[1], [3]]
    assert run("scatter_nd_add", [[1], [2]], [], []) == [[1], [2]]
    assert run("confusion_matrix", [0.0, 1.0], [1.0, 1.0]) == [[0, 1], [0, 1]]
    for name, *inputs in [
        ("scatter_add", [1, 2], [0, 1], [5]),
        ("scatter_nd_add", [[1, 2]], [[0]], [5]),
    ]:
        with pytest.raises(ValueError, match=f"{name}: .* has shape"):
            run(name, *inputs)


@pytest.mark.parametrize(
    ("name", "inputs", "i_args", "expected"),
    [
        ("scatter_add", [np.uint8([1]), [0], [2]], [], np.uint8([3])),
        ("scatter_nd_update", [np.int32([1]), [[0]], [2.5]], [], np.int32([2])),
        ("scatter_update", [np.int32([1]), [2.0]], [0, 0, 1, 0], np.int32([3])),
        ("compat_sparse_to_dense", [[[0]], [2], np.int8([5]), 1.0], [], np.int8([5, 1])),
        ("Where", [[True, False], np.int32([1, 2]), [3.0, 4.0]], [], np.int32([1, 4])),
        ("where_np", [[True, False], np.int32([1, 2]), 3.0], [], np.int32([3, 2])),
        ("choose", [np.float32([0.1, 1]), 0.1], [10], np.float32([0.1])),
        ("dynamic_stitch", [[1], [0], np.int32([1]), [2.0]], [], np.int32([2, 1])),
        ("segment_sum_bp", [np.float32([1]), [0], [2.0]], [], np.float32([2])),
        ("dynamic_partition_bp", [np.float32([1]), [0], [2.0]], [1], np.float32([2])),
    ],
)
def test_execute_does_not_promote(name, inputs, i_args, expected):
    assert_same(nf.execute(name, inputs, i_args=i_args, backend="reference")[0], expected)


@every_backend
class TestIntegerDivision:
    def test_each_quotient_truncates_and_wraps(self, backend):
        inputs = [np.int8([-9, -128, 7]), [0, 1, 0, 1], np.int8([2, -1, 3, 2])]
        assert_same(nf.execute("scatter_div", inputs, backend=backend)[0], np.int8([-1, -64, 7]))
        inputs = [np.int8([-9, 7]), np.int8([20, 5, 0])]  # The surplus 0 divides nothing.
        for op, expected in [(3, [0, 7]), (5, [-2, 7])]:
            (z,) = nf.execute("scatter_update", inputs, i_args=[op, 0, 2, 0, -2], backend=backend)
            assert_same(z, np.int8(expected))

    def test_a_zero_divisor_leaves_x_as_it_was(self, backend):
        x, updates = np.int8([9, 9]), np.int8([3, 0])
        options = {"dtype": "int8", "out": x, "backend": backend}
        with pytest.raises(ZeroDivisionError, match=r"scatter_div: updates\[1\] is 0"):
            nf.scatter_div(x, [0, 1], updates, **options)
        for combine, divisor in [("divide", "updates"), ("reverse_divide", "x")]:
            with pytest.raises(
                ZeroDivisionError, match=rf"{divisor}\[1\], when its turn comes, is 0"
            ):
                nf.scatter_update(x, [1, 1], updates, combine, **options)
        assert x.tolist() == [9, 9]


@every_backend
@pytest.mark.parametrize(
    ("name", "arguments", "error", "message"),
    [
        ("gather", ([1, 2, 3], [-4]), IndexError, r"indices\[0\] is -4; expected -3 to 2"),
        ("gather", ([1], np.uint64([2**64 - 1])), IndexError, r"indices\[0\] is 1844"),
        ("gather", (np.ones((3, 0)), 3), IndexError, "indices is 3"),
        ("gather_nd", ([[1, 2]], [[0, 2]]), IndexError, r"indices\[..., 1\]\[0\] is 2"),
        ("gather_nd", ([1], [[0, 0]]), ValueError, r"indices has shape \(1, 2\)"),
        ("scatter_add", ([1], [0], [0.5]), TypeError, "updates is float64; expected a dtype that"),
        ("scatter_add", ([1], [0], [1, 2]), ValueError, r"updates has shape \(2,\)"),
        ("scatter_sub", ([True], [0], True), TypeError, "x is bool"),
        ("scatter_nd", ([[0]], [1], -1), ValueError, r"shape is \(-1,\)"),
        ("scatter_nd", ([[0, 0]], [1], (2**40, 2**40)), ValueError, "shape is .* at most"),
        ("segment_mean", (np.ones(3, "f4"), [0, 2, 1]), ValueError, r"ids\[2\] is 1; .* sorted"),
        ("segment_mean", (np.ones(1, "f4"), [-1]), IndexError, r"ids\[0\] is -1"),
        ("segment_mean", (np.ones(1, "f4"), [2**63 - 1]), IndexError, r"ids\[0\] is 9223"),
        ("unsorted_segment_sum", ([1.0], [-1], 2), IndexError, r"ids\[0\] is -1; expected 0 to 1"),
        ("unsorted_segment_sum", ([1], [0, 0]), ValueError, r"x has shape \(1,\)"),
        ("segment_prod_bp", ([1.0], [1], [1.0]), IndexError, r"ids\[0\] is 1; expected 0 to 0"),
    ],
)
def test_bad_input(backend, name, arguments, error, message):
    with pytest.raises(error, match=f"{name}: {message}"):
        getattr(nf, name)(*arguments, backend=backend)

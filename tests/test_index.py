"""Gathers, scatters and sets: against NumPy at large sizes, with awkward values and bad input."""

import itertools

import numpy as np
import pytest
from support import assert_same, every_backend, threads

import ndforge as nf
from ndforge.backends import BACKENDS


@pytest.fixture
def random():
    return np.random.default_rng(0)


class TestPullRows:
    @pytest.mark.parametrize("row", [(), (1,), (3,), (7,), (31,), (33,), (5, 7), (9001,)])
    @pytest.mark.parametrize("dtype", ["uint8", "float32", ">i8"])
    def test_agrees_with_numpy(self, random, row, dtype):
        x = random.integers(0, 200, (50, *row)).astype(dtype)
        indices = random.integers(-50, 50, 200_000 // x[0].size)
        for given in (x, np.asfortranarray(x), x[::-1]):
            assert_same(nf.pull_rows(given, indices), given[indices].astype(x.dtype.name))

    @every_backend
    def test_rows_along_other_axes(self, backend):
        x, indices = np.arange(24).reshape(2, 3, 4), [2, 0]
        assert_same(nf.pull_rows(x, indices, (0, 2), backend=backend), x[:, indices])
        rows = x.transpose(0, 2, 1).reshape(8, 3)
        assert_same(nf.pull_rows(x, [7, 2], 1, backend=backend), rows[[7, 2]])
        assert_same(nf.pull_rows(x, [], backend=backend), x[:0])

    def test_reads_only_the_rows_it_needs(self):
        vast = np.broadcast_to(np.float32([1, 2]), (2**40, 2))
        assert_same(nf.pull_rows(vast, [2**39]), np.float32([[1, 2]]))

    @every_backend
    @pytest.mark.parametrize("stray", [3, -4, -(2**63), np.uint64(2**64 - 1)])
    def test_stray_index_is_named_before_any_write(self, backend, stray):
        indices, out = np.zeros(40_001, type(stray)), np.full(40_001, 9.0)
        nf.pull_rows(np.ones(3), indices, out=out.copy())  # so that a plan exists
        indices[33_333] = stray
        with pytest.raises(IndexError, match=rf"indices\[33333\] is {stray}; expected -3 to 2"):
            nf.pull_rows(np.ones(3), indices, out=out, backend=backend)
        assert np.all(out == 9)


def added_up(labels, predictions, classes, weights=None):
    cells = labels.astype(int) * classes + predictions
    return np.bincount(cells, weights, classes**2).reshape(classes, classes)


class TestConfusionMatrix:
    @pytest.mark.parametrize(("classes", "count"), [(3, 400_001), (150, 400_001), (900, 70_001)])
    def test_agrees_with_numpy(self, random, classes, count):
        labels, predictions = random.integers(0, classes, (2, count))
        counts = added_up(labels, predictions, classes)
        for given in (classes, None):
            assert_same(nf.confusion_matrix(labels, predictions.astype("int16"), given), counts)
            for dtype in ("float32", "float64"):
                weights = random.integers(-9, 9, count).astype(dtype)
                expected = added_up(labels, predictions, classes, weights).astype(dtype)
                assert_same(nf.confusion_matrix(labels, predictions, given, weights), expected)

    def test_repeated_pairs_add_up_without_a_race(self):
        labels, weights = np.tile([2, 0, 2, 2], 10**5), np.tile([1, 2, 3, 4], 10**5)
        with threads(7):
            result = nf.confusion_matrix(labels, labels, weights=weights)
        assert_same(result, np.diag([2, 0, 8]) * 10**5)

    @pytest.mark.parametrize("dtype", ["float32", "float64"])
    def test_weights_do_not_drift(self, dtype):
        zeros, weights = np.zeros(10**6, int), np.full(10**6, 0.1, dtype)
        result = nf.confusion_matrix(zeros, zeros, weights=weights)
        np.testing.assert_allclose(result, [[weights[0] * 10**6]], rtol=2 * np.finfo(dtype).eps)

    @every_backend
    def test_size_follows_the_data_of_each_call(self, backend):
        for last in (1, 4, 0):
            assert nf.confusion_matrix([0], [last], backend=backend).shape == (last + 1, last + 1)
        assert nf.confusion_matrix([], [], backend=backend).shape == (0, 0)
        result = nf.confusion_matrix([True, False], [True, True], backend=backend)
        assert_same(result, np.array([[0, 1], [0, 1]]))
        assert nf.output_shapes("confusion_matrix", [(5,), (5,)]) == [None]

    @every_backend
    def test_dtype_as_an_integer_argument(self, backend):
        inputs = [[1, 1], [0, 0], [0.5, 0.25]]
        (result,) = nf.execute("confusion_matrix", inputs, i_args=[2, 5], backend=backend)
        assert_same(result, np.float32([[0, 0], [0.75, 0]]))


class TestInTopK:
    @pytest.mark.parametrize("dtype", ["float32", "int8"])
    @pytest.mark.parametrize("shape", [(301, 1003), (50_001, 10), (3, 70_001)])
    def test_agrees_with_numpy(self, random, shape, dtype):
        scores = random.integers(-100, 100, shape).astype(dtype)
        targets = random.integers(0, shape[1], shape[0])
        rivals = (scores > np.take_along_axis(scores, targets[:, None], 1)).sum(1)
        for k in (1, 5, rivals[0] + 1, max(rivals[1], 1), 2**70):
            assert_same(nf.in_top_k(scores, targets, k), rivals < k)

    @every_backend
    def test_ties_and_nan(self, backend):
        scores = [[5, 5, 1], [5, 5, 1], [np.nan, 2, 1], [np.nan, 2, 1], [-np.inf] * 3]
        for k, expected in ((1, [1, 0, 0, 0, 1]), (2, [1, 0, 0, 1, 1]), (9, [1, 1, 0, 1, 1])):
            result = nf.in_top_k(scores, [1, 2, 0, 1, 2], k, backend=backend)
            assert_same(result, np.array(expected, bool))


class TestSets:
    @pytest.mark.parametrize("dtype", ["int32", "int64", "float32", "uint8"])
    @pytest.mark.parametrize("spread", [1, 1 << 12])
    def test_listdiff_agrees_with_numpy(self, random, dtype, spread):
        x, y = (random.integers(-(10**5), 10**5, n) * spread for n in (200_003, 60_001))
        x, y = x.astype(dtype), y.astype(dtype)[: 99 if dtype == "uint8" else None]
        values, indices = nf.listdiff(x, y)
        assert_same(indices, np.flatnonzero(~np.isin(x, y)))
        assert_same(values, x[indices])

    @pytest.mark.parametrize("dtype", ["int32", "float64"])
    @pytest.mark.parametrize("spread", [1, 1 << 12])
    def test_multi_unique_finds_one_repeat_among_many(self, random, dtype, spread):
        x = ((random.permutation(300_000) - 1000) * spread).astype(dtype)
        with threads(7):
            assert nf.multi_unique([x[:999], x[999:]])
            for repeat in (0, x[0], x[-1], x.min(), x.max()):
                assert not nf.multi_unique([x, np.array(repeat, dtype)])

    @every_backend
    def test_time_is_not_quadratic(self, backend):
        """Comparing every pair here would take minutes."""
        for x in (np.arange(40_000) << 32, np.full(40_000, np.nan)):
            assert nf.listdiff(x, x + 1, backend=backend)[0].size == x.size
            assert nf.multi_unique([x], backend=backend)

    @every_backend
    def test_zeros_and_nan(self, backend):
        values, indices = nf.listdiff([0.0, np.nan, -0.0, 1.0], [np.nan, -0.0], backend=backend)
        assert_same(values, np.array([np.nan, 1.0]))
        assert_same(indices, np.array([1, 3]))
        assert not nf.multi_unique([[0.0], [-0.0]], backend=backend)
        assert nf.multi_unique([], backend=backend)

    def test_listdiff_compares_mixed_dtypes_exactly(self):
        arrays = [
            np.int64([-1, 0, 255, 2**53, 2**53 + 1, 2**63 - 1, -(2**63)]),
            np.uint64([1, 2**53 + 1, 2**63, 2**64 - 1]),
            np.float64([-1, 0.5, 2**53, 2**63, 2**64, -(2**63), np.inf, np.nan]),
            np.int8([-1, 0, 1]),
        ]
        for x, y in itertools.permutations(arrays, 2):
            expected = [value for value in x.tolist() if value not in y.tolist()]
            for backend in BACKENDS:
                assert_same(nf.listdiff(x, y, backend=backend)[0], np.array(expected, x.dtype))

    @every_backend
    def test_out_must_fit_what_the_data_gives(self, backend):
        out = [np.full(2, 9.0), np.full(2, 9, np.int32)]
        with pytest.raises(ValueError, match=r"listdiff: out: got shape \(2,\); expected \(3,\)"):
            nf.listdiff([4, 5, 6], [], out=out, backend=backend)
        assert np.all(np.array(out) == 9)
        nf.listdiff([4, 5, 6], [5], out=out, backend=backend)
        assert [z.tolist() for z in out] == [[4, 6], [0, 2]]


@every_backend
@pytest.mark.parametrize(
    ("name", "arguments", "error", "message"),
    [
        ("pull_rows", ([1], [0.0]), TypeError, "indices is float64; expected an integer"),
        ("pull_rows", ([1], [[0]]), ValueError, r"indices has shape \(1, 1\)"),
        ("pull_rows", ([], [0]), IndexError, r"indices\[0\] is 0; expected none"),
        (
            "confusion_matrix",
            ([10**8, -1], [0, 0]),
            IndexError,
            r"labels\[1\] is -1; expected 0 to",
        ),
        ("confusion_matrix", ([0], [2], 2), IndexError, r"predictions\[0\] is 2; expected 0 to 1"),
        ("confusion_matrix", ([2**63 - 1], [0]), IndexError, r"labels\[0\] is 9223372036854775807"),
        ("confusion_matrix", ([0], [0, 1]), ValueError, r"predictions has shape \(2,\)"),
        ("confusion_matrix", ([0], [0], -1), ValueError, "num_classes is -1"),
        ("in_top_k", ([[1, 2]], [2], 1), IndexError, r"targets\[0\] is 2; expected -2 to 1"),
        ("in_top_k", ([[1, 2]], [0], 0), ValueError, "k is 0"),
        ("in_top_k", ([1, 2], [0], 1), ValueError, r"predictions has shape \(2,\)"),
        ("listdiff", ([[1]], [1]), ValueError, r"x has shape \(1, 1\)"),
        ("multi_unique", ([[0.5], [2**53 + 1]],), TypeError, r"arrays\[1\] is int64"),
    ],
)
def test_bad_input(backend, name, arguments, error, message):
    with pytest.raises(error, match=f"{name}: {message}"):
        getattr(nf, name)(*arguments, backend=backend)


@pytest.mark.parametrize("dtype", ["float16", "int32"])
def test_listdiff_with_members_that_mostly_repeat(dtype):
    x, y = np.arange(-50, 50).astype(dtype), np.resize(np.arange(-30, 31, 3), 600_000).astype(dtype)
    assert_same(nf.listdiff(x, y)[0], x[~np.isin(x, y)])


def test_listdiff_does_not_round_members_to_a_16_bit_float():
    x = np.float16([1, 2048, np.inf, -0.0, 0.5])
    assert_same(nf.listdiff(x, [1 + 2**-20, 2049, 1e6, 1e-30, 0.5])[0], x[:4])

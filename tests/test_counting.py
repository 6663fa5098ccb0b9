"""Ops that count, find, deal out or number elements: at large sizes, on edges, and on bad input."""

import numpy as np
import pytest
from support import assert_same, every_backend, threads

import ndforge as nf

LARGEST = np.finfo(float).max


@pytest.fixture
def random():
    with threads(3):
        yield np.random.default_rng(0)


@pytest.mark.parametrize("share", [0, 0.01, 0.6, 1])
def test_large_conditions(random, share):
    cond = random.random((49, 3, 701)) < share
    assert_same(nf.where(cond), np.argwhere(cond))
    assert_same(np.array(nf.where_np(cond)), np.array(cond.nonzero()))
    x, y = random.random(cond.shape), random.random(cond.sum())
    (placed,) = nf.where_np(cond, x, y, place=True)
    x[cond] = y
    assert_same(placed, x)


def test_any_byte_but_zero_is_true():
    assert nf.where_np(np.uint8([0, 2, 128, 0, 255] * 20).view(bool))[0].size == 60


@pytest.mark.parametrize("distinct", [5, 90_000])
def test_large_unique(random, distinct):
    x = random.integers(distinct, size=100_000) / 3
    values, indices, counts = nf.unique_with_counts(x)
    assert_same(values, x[np.sort(np.unique(x, return_index=True)[1])])
    assert_same(values[indices], x)
    assert_same(counts, np.bincount(indices))


@every_backend
def test_unique_zeros_and_nan(backend):
    values, indices = nf.unique([-0.0, np.nan, 0.0, np.nan], backend=backend)
    assert str(values) == "[-0. nan nan]"
    assert indices.tolist() == [0, 1, 0, 2]


def test_large_partition_and_back(random):
    x, parts = random.random((60_000, 2)), random.integers(20, size=60_000)
    pieces = nf.dynamic_partition(x, parts, 21)
    for p, piece in enumerate(pieces):
        assert_same(piece, x[parts == p])
    assert_same(nf.dynamic_partition_bp(x, parts, pieces), x)
    assert_same(nf.dynamic_stitch(nf.dynamic_partition(np.arange(len(x)), parts, 21), pieces), x)


def test_large_bincount_that_drops_values(random):
    x = random.integers(60_000, size=100_000)
    for most in (5, 40_000):
        assert_same(nf.bincount(x, maxlength=most), np.bincount(x)[:most])


@every_backend
@pytest.mark.parametrize(
    ("x", "counts"),
    [
        (np.arange(50.0), [1] * 48 + [2]),  # 1 / 49 * 49 is below 1
        ([-1, -1e-300, 0, 1], [2, 2]),
        ([-LARGEST, -5e-324, 0, LARGEST], [2, 2]),
        ([0, 5e-324, 1e-323, 2e-323], [2, 2]),
        ([0, 0.3, 1], [1, 0, 1, 0, 0, 0, 0, 0, 0, 1]),  # as a float, 0.3 is a little less
        ([4.0, 4.0], [0, 0, 2]),
        ([], [0, 0]),
    ],
)
def test_histogram_edges_are_exact(backend, x, counts):
    assert nf.histogram(x, len(counts), backend=backend).tolist() == counts


def test_forms_of_execute():
    def run(name, *inputs, **arguments):
        return nf.execute(name, inputs, **arguments, backend="reference")[0].tolist()

    assert run("bincount", [0, 1, 1, 5], 2, 3) == [1, 2, 0]
    assert run("bincount", [1, 1], [0.5, 2], 3, 9) == [0, 2.5, 0]
    assert run("histogram_fixed_width", [-np.inf, np.inf, 3], [0, 4], 2, i_args=[7]) == [1, 2]
    assert run("choose", [1.0, -5.0, 3.0], t_args=[3], i_args=[12]) == [-5, 3]
    assert run("choose", 2.0, [1.0, 3.0], i_args=[3]) == [3]
    assert run("where_np", [True, False], [[1, 2], [3, 4]], [[5, 6], [7, 8]]) == [[1, 2], [7, 8]]
    assert run("compat_sparse_to_dense", [0, 1, 1, 0], [2, 2], [5, 6], [9]) == [[9, 5], [6, 9]]
    assert run("dynamic_stitch", [1], np.int32([]), [[1, 2]], []) == [[0, 0], [1, 2]]


@every_backend
@pytest.mark.parametrize(
    ("name", "arguments", "error", "message"),
    [
        ("bincount", ([3, -1],), IndexError, r"x\[1\] is -1"),
        ("bincount", ([3, -1], None, 0, 2), IndexError, r"x\[1\] is -1"),
        ("bincount", ([0.5],), TypeError, "x is float64"),
        ("histogram", ([1, np.nan, 2],), ValueError, r"x\[1\] is nan"),
        ("histogram", ([1, np.inf],), ValueError, r"x\[1\] is inf"),
        ("histogram", ([1], 0), ValueError, "num_bins is 0"),
        ("histogram_fixed_width", ([], [1.0, 1.0]), ValueError, r"value_range is \(1.0, 1.0\)"),
        ("histogram_fixed_width", ([np.nan], [0.0, 1.0]), ValueError, r"x\[0\] is nan"),
        ("invert_permutation", ([1, 1, 0],), ValueError, r"permutation\[1\] is 1; expected each"),
        ("invert_permutation", ([0, 2],), IndexError, r"permutation\[1\] is 2"),
        ("dynamic_partition", ([1], [2], 2), IndexError, r"partitions\[0\] is 2"),
        ("dynamic_partition_bp", ([1], [0], [[], [1.0]]), ValueError, r"grad\[0\] has 0 rows"),
        ("dynamic_stitch", ([[0], [-1]], [[1], [2]]), IndexError, r"indices\[1\]\[0\] is -1"),
        ("dynamic_stitch", ([[0]], []), ValueError, "got 1 arrays of indices and 0 of data"),
        ("where", ([True], [1]), ValueError, "y is missing"),
    ],
)
def test_bad_input(backend, name, arguments, error, message):
    with pytest.raises(error, match=f"{name}: {message}"):
        getattr(nf, name)(*arguments, backend=backend)


@every_backend
def test_too_few_values_to_place(backend):
    out = np.zeros(2)
    with pytest.raises(ValueError, match="where_np: y has 1 elements; expected 2"):
        nf.where_np([True, True], [1.0, 2.0], [3.0], out, backend, place=True)
    assert not out.any()

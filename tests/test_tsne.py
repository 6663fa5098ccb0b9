"""The t-SNE ops, against NumPy and SciPy, and the example that is built on them."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support import assert_same, threads

import ndforge as nf

both_backends = pytest.mark.parametrize("backend", ["c", "reference"])


def random_matrix(n, density):
    sparse = pytest.importorskip("scipy.sparse")
    return sparse.random_array((n, n), density=density, format="csr", rng=0)


@pytest.mark.parametrize("width", [1, 2, 3, 5, 37])
def test_forces_agree_with_numpy(width):
    matrix = random_matrix(301, 0.4)
    points = np.random.default_rng(1).standard_normal((301, width))
    gaps = points[:, None] - points
    expected = np.einsum("ij,ijd->id", matrix.toarray() / (1 + (gaps**2).sum(2)), gaps)
    forces = nf.barnes_edge_forces(matrix.indptr, matrix.indices, matrix.data, points)
    np.testing.assert_allclose(forces, expected, atol=1e-13)


def test_a_long_row_and_a_wide_point_are_summed_accurately():
    count = 1_000_003
    values, points = np.full(count, 0.1, np.float32), np.float32([[1, 1], [0, 0]])
    forces = nf.barnes_edge_forces(np.int32([0, count]), np.ones(count, np.int32), values, points)
    np.testing.assert_allclose(forces[0], count * 0.1 / 3, rtol=1e-6)

    points = np.stack([values, -values])
    forces = nf.barnes_edge_forces(np.int32([0, 1]), np.int32([1]), np.float32([1]), points)
    np.testing.assert_allclose(forces[0], 0.2 / (1 + count * 0.04), rtol=1e-6)


@both_backends
def test_forces_replace_what_out_held_even_if_that_is_the_points(backend):
    points = np.array([[0.0, 0], [1, 2], [np.nan, 7]])
    nf.barnes_edge_forces([0, 1, 2], [1, 0], [6, 12], points, out=points, backend=backend)
    assert_same(points, np.array([[-1.0, -2], [2, 4], [0, 0]]))


@pytest.mark.parametrize("thread_count", [1, 5])
def test_symmetrized_agrees_with_scipy(thread_count):
    matrix = random_matrix(1001, 0.1)
    with threads(thread_count):
        row_ptr, cols, values = nf.barnes_symmetrized(matrix.indptr, matrix.indices, matrix.data)
    result, expected = type(matrix)((values, cols, row_ptr)), (matrix + matrix.T) / 2
    assert result.nnz == expected.nnz
    assert_same(result.toarray(), expected.toarray())


def test_symmetrizing_a_hub_of_a_million_neighbours():
    """Searching the hub's row for each of its neighbours would take 10^12 steps."""
    n = 1_000_000
    row_ptr = np.r_[0, n - 1 + np.arange(n)]
    cols = np.r_[np.arange(n - 1, 0, -1), np.zeros(n - 1, int)]
    result = nf.barnes_symmetrized(row_ptr, cols, np.repeat([1.0, 2.0], n - 1))
    for actual, expected in zip(result, (row_ptr, cols, np.full(cols.size, 1.5)), strict=True):
        assert_same(actual, expected)


@both_backends
def test_symmetrized_keeps_libnd4js_order_and_feeds_the_forces(backend):
    matrix = [np.int32([0, 1, 3, 4]), np.int32([1, 2, 1, 0]), np.array([2.0, 4, 6, 8])]
    result = nf.execute("barnes_symmetrized", matrix, backend=backend)
    assert_same(result[0], np.int32([[0, 2, 5, 7]]))
    assert_same(result[1], np.int32([[1, 2, 0, 2, 1, 1, 0]]))
    assert_same(result[2], np.array([[1.0, 4, 1, 2, 6, 2, 4]]))
    (forces,) = nf.execute("barnes_edge_forces", [*result, np.eye(3)], i_args=[3], backend=backend)
    np.testing.assert_allclose(3 * forces, [[5, -1, -4], [-1, 3, -2], [-4, -2, 6]])
    assert nf.output_shapes("barnes_symmetrized", [(4,)] * 3) == [(1, 4), None, None]


@both_backends
def test_an_out_of_the_wrong_length_is_left_untouched(backend):
    out = [np.zeros(3, int), np.zeros(1, int), np.zeros(1)]
    with pytest.raises(ValueError, match=r"out: got shape \(1,\); expected \(2,\)"):
        nf.barnes_symmetrized([0, 1, 1], [1], [4.0], out=out, backend=backend)
    assert not any(array.any() for array in out)


def on_two_points(name, row_ptr, cols, **options):
    points = [np.ones((2, 2))] * (name == "barnes_edge_forces")
    return getattr(nf, name)(row_ptr, cols, np.ones(np.size(cols)), *points, **options)


@both_backends
@pytest.mark.parametrize("name", ["barnes_edge_forces", "barnes_symmetrized"])
@pytest.mark.parametrize(
    ("row_ptr", "cols", "error", "message"),
    [
        ([-1, 1, 2], [0, 1], IndexError, "row_ptr[0] is -1; expected 0 to 2"),
        ([0, 1, 3], [0, 1], IndexError, "row_ptr[2] is 3; expected 0 to 2"),
        ([0, 2**40, 2], [0, 1], IndexError, f"row_ptr[1] is {2**40}; expected 0 to 2"),
        ([0, 2, 1], [0, 1], ValueError, "row_ptr[2] is 1; expected at least the offset before"),
        ([0, 1, 2], [0, 2], IndexError, "cols[1] is 2; expected 0 to 1"),
        ([1, 1, 2], [9, -1], IndexError, "cols[1] is -1; expected 0 to 1"),
        ([0, 1, 2], [0, 2**32], IndexError, f"cols[1] is {2**32}; expected 0 to 1"),
        ([0, 1, 2], np.uint64([0, 2**63]), IndexError, f"cols[1] is {2**63}; expected 0 to 1"),
        ([0, 1, 2], [0.0, 1.0], TypeError, "cols is float64; expected an integer dtype"),
        ([0, 1, 2], np.eye(2, dtype=int), ValueError, "cols has shape (2, 2); expected a vector"),
        ([], [0], ValueError, "row_ptr is empty"),
    ],
)
def test_a_malformed_matrix_is_named(backend, name, row_ptr, cols, error, message):
    with pytest.raises(error, match=re.escape(f"{name}: {message}")):
        on_two_points(name, row_ptr, cols, backend=backend)


@pytest.mark.parametrize("place", [0, 31_234, 99_999])
@pytest.mark.parametrize("stray", [1000, -(2**31)])
def test_one_stray_column_among_many_is_found_before_any_write(place, stray):
    row_ptr, cols = np.arange(1001, dtype=np.int32) * 100, np.zeros(100_000, np.int32)
    values, points, out = np.ones(100_000), np.eye(1000, 2), np.zeros((1000, 2))
    nf.barnes_edge_forces(row_ptr, cols, values, points, out=out.copy())
    cols[place] = stray
    with pytest.raises(IndexError, match=re.escape(f"cols[{place}] is {stray}")):
        nf.barnes_edge_forces(row_ptr, cols, values, points, out=out)
    assert not out.any()


@both_backends
def test_a_repeated_column_adds_to_a_force_but_cannot_be_symmetrized(backend):
    forces = nf.barnes_edge_forces([0, 2], [1, 1], [2.0, 4.0], [[1.0], [0.0]], backend=backend)
    assert_same(forces, np.array([[3.0], [0]]))
    with pytest.raises(ValueError, match=r"cols\[3\] is 1; expected each column at most once"):
        nf.barnes_symmetrized([0, 1, 4], [1, 1, 0, 1], np.ones(4), backend=backend)


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("barnes_symmetrized", ([0, 1], [0], [1, 2]), "values has 2 entries; expected 1"),
        ("barnes_symmetrized", ([0, 1], [0], [1], 2), "n is 2; expected 0 to 1"),
        ("barnes_edge_forces", ([0, 1, 1], [0], [1], [[1]]), "expected a matrix of 2 rows"),
        ("cell_contains", ([0, 0], [1], [0, 0]), "expected one length"),
        ("cell_contains", ([0, 0], [1], [0, 0], 2), "num_dims is 2; expected 0 to 1"),
    ],
)
def test_sizes_that_disagree(name, arguments, message):
    with pytest.raises(ValueError, match=message):
        getattr(nf, name)(*arguments)


def test_gains_agree_with_numpy():
    gains, grad, step = np.random.default_rng(0).integers(-2, 3, (3, 50_001)).astype(float)
    expected = np.where(np.sign(grad) != np.sign(step), gains + 0.2, gains * 0.8).clip(0.01)
    # The product of these two underflows, so it cannot tell their signs.
    assert_same(nf.barnes_gains(gains, grad * 1e-200, step * 1e-200), expected)


@both_backends
@pytest.mark.parametrize(
    ("point", "num_dims", "expected"),
    [
        ([0, 4], None, True),
        ([0, np.nextafter(4, 5)], None, False),
        ([-0.5, 2], None, False),
        ([1, np.nan], None, False),
        ([1, np.nan], 1, True),
        ([9, 9], 0, True),
    ],
)
def test_a_cell_includes_its_walls(backend, point, num_dims, expected):
    result = nf.cell_contains([1, 2], [1, 2], point, num_dims, backend=backend)
    assert_same(result, np.array(expected))


@pytest.mark.long
def test_the_example_is_as_trustworthy_as_scikit_learn(tmp_path):
    pytest.importorskip("sklearn")
    images = pytest.importorskip("matplotlib.image")
    example = Path(__file__).parents[1] / "examples" / "tsne.py"
    done = subprocess.run(
        [sys.executable, example, "--count", "300"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    ours, theirs = map(float, re.findall(r"trustworthiness ([\d.]+)", done.stdout))
    assert abs(ours - theirs) < 0.01
    assert images.imread(tmp_path / "tsne.png").std() > 0.05

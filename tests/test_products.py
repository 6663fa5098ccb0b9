"""tensormmul and its gradient against NumPy, and the product family at the edges of its blocks."""

import numpy as np
import pytest
from support import assert_same, every_backend, planned_by, threads, whole

import ndforge as nf
from ndforge.codegen.families.product import SIZES, product
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.trace.values import maximum

LAYOUTS = {
    "C": np.ascontiguousarray,
    "F": np.asfortranarray,
    "reversed": lambda x: x[::-1, ::-1].copy()[::-1, ::-1],
    "stepped": lambda x: np.repeat(x, 2, axis=1)[:, ::2],
}
DEEP = SIZES.depth * SIZES.radix


@pytest.mark.parametrize(
    "dtype",
    ["float32", *(pytest.param(d, marks=pytest.mark.long) for d in ("float64", "int32", "int8"))],
)
@pytest.mark.parametrize(
    "sizes",
    [
        *((rows, 37, 35) for rows in (1, 2, 5, 6, 7, 8, 13)),
        (50, 300, 1),
        (SIZES.few_rows, 333, 21),
        (SIZES.band, 333, 41),
        (SIZES.band + 5, SIZES.run, 70),
        (SIZES.band + 5, 5 * SIZES.run + 3, 35),
        (13, 70, 512),
        (4, SIZES.dot_depth + 3, 5),
        (3, 45, SIZES.thin_block_bytes + 40),
        (301, 70, 3),
        (SIZES.block_rows + 7, SIZES.depth + 1, 67),
        (55, 2 * SIZES.depth, SIZES.block_bytes + 9),
        (7, DEEP, 18),
        (7, 2 * DEEP + 5, 18),
        (2, SIZES.radix * DEEP + 300, 3),
        (1, 7 * DEEP + 1, 3),
        (1, 600, 37),
        (90, 29, 1),
    ],
    ids=str,
)
def test_every_edge_in_every_layout(sizes, dtype):
    m, k, n = sizes
    a, b = whole(m, k, dtype=dtype), whole(k, n, dtype=dtype)
    expected = (a.astype(float) @ b.astype(float)).astype(int).astype(dtype)
    for first, lay_out in LAYOUTS.items():
        for second in ("C", "F", first):
            assert_same(nf.matmul(lay_out(a), LAYOUTS[second](b)), expected)
            assert_same(nf.tensormmul(lay_out(a), LAYOUTS[second](b), 1), expected)
        assert_same(nf.tensormmul(a, b, 1, out=lay_out(np.zeros_like(expected))), expected)


@pytest.mark.parametrize(
    "dtype",
    ["float32", *(pytest.param(d, marks=pytest.mark.long) for d in ("float64", "float16", "int8"))],
)
@pytest.mark.parametrize("step", [2, -1])
@pytest.mark.parametrize(
    "sizes",
    [(1, 67, 1), (1, 3357, 33), (SIZES.few_rows, 333, 41), (2, 100 * SIZES.dot_depth + 1, 3)],
    ids=str,
)
def test_gaps_in_long_columns_change_no_bit(sizes, step, dtype):
    random, (m, k, n) = np.random.default_rng(0), sizes
    x, w = (random.normal(0, 3, (rows, k * abs(step))).astype(dtype)[:, ::step] for rows in (m, n))
    b = whole(n, dtype=dtype)
    expected = nf.xw_plus_b(x.copy(), w.copy(), b, transpose_w=True)
    assert_same(nf.xw_plus_b(x, w, b, transpose_w=True), expected)


@pytest.mark.parametrize(("depth", "units"), [(1, 1), (3, 4), (70, 2), (40, 35)])
@pytest.mark.parametrize("rows", [(101, 5), (59, 3, 2)], ids=str)
def test_stacked_rows_in_fortran_order(rows, depth, units):
    x, w, b = whole(*rows, depth), whole(depth, units), whole(units)
    assert_same(nf.xw_plus_b(np.asfortranarray(x), w, b), x @ w + b)


@pytest.mark.independent
@pytest.mark.parametrize(
    ("a", "b", "axes"),
    [
        ((9, 40, 37), (37, 9, 50), ((0, 2), (1, 0))),
        ((12, 9, 70), (5, 9, 7), (1, 1)),
        ((30, 5, 20, 3), (3, 11, 30, 4), ((-1, 0), (0, 2))),
        ((7, 30), (4, 9), 0),
        ((20, 30), (20, 30), 2),
    ],
)
def test_any_axes_and_their_gradients(a, b, axes):
    torch = pytest.importorskip("torch")
    a, b = whole(*a), whole(*b)
    assert_same(nf.tensormmul(a, b, axes), np.tensordot(a, b, axes))
    tensors = [torch.tensor(x, requires_grad=True) for x in (a, b)]
    dims = axes if isinstance(axes, int) else [np.atleast_1d(side).tolist() for side in axes]
    z = torch.tensordot(*tensors, dims)
    grad = whole(*z.shape, seed=1)
    z.backward(torch.tensor(grad))
    for ours, theirs in zip(nf.tensormmul_bp(a, b, grad, axes), tensors, strict=True):
        assert_same(ours, theirs.grad.numpy())


@pytest.mark.parametrize("scale", [1, 1e-30], ids=["normal", "underflowing to either zero"])
@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize(
    "sizes",
    [
        *[(301, 700, 301), (7, 2100, 45), (25, 700, 300), (205, 32, 70)],
        *[(3, 18 * DEEP + 9, 3), (SIZES.band + 5, 6 * DEEP, 83)],  # shared by parts of the depth
    ],
)
def test_threads_change_no_bit(sizes, order, scale):
    random, (m, k, n) = np.random.default_rng(0), sizes
    a, b = (scale * random.standard_normal(shape, np.float32) for shape in ((m, k), (k, n)))
    results = set()
    for count in (1, 2, 3, 7):
        with threads(count):
            results.add(nf.tensormmul(a, b.copy(order), 1).tobytes())
    assert len(results) == 1


@every_backend
def test_empty_sum_is_zero(backend):
    out = np.full((2, 3), np.nan)
    nf.tensormmul(np.ones((2, 0)), np.ones((0, 3)), 1, out=out, backend=backend)
    assert_same(out, np.zeros((2, 3)))


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize(("depth", "columns"), [(64, 33), (256, 2), (1000, 2)])
def test_sums_do_not_drift(depth, columns, order):
    a, b = np.ones((2, depth), np.float32), np.ones((depth, columns), np.float32, order)
    b[0, 0], b[:, 1] = 2**24, 0.1
    nf.testing.assert_matches(nf.tensormmul(a, b, 1), "tensormmul", a, b, 1)


@pytest.mark.parametrize("order", "CF")
def test_a_million_equal_terms(order):
    a, b = np.full((2, 10**6), 0.1, np.float32), np.ones((10**6, 2), np.float32, order)
    np.testing.assert_allclose(nf.tensormmul(a, b, 1), 10**5, rtol=1e-6)


def test_an_infinity_counts_once_where_vectors_overlap():
    a, b = np.ones((2, 67), np.float32), np.ones((67, 3), np.float32, "F")
    a[0, 62] = b[61, 0] = np.inf
    assert_same(nf.matmul(a, b), np.float32([[np.inf] * 3, [np.inf, 67, 67]]))


@pytest.mark.long
@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_16_bit_floats_sum_in_float32(dtype):
    ones = nf.cast(np.ones((2, 3072)), dtype)
    assert_same(nf.tensormmul(ones, ones, (1, 1)), nf.cast(np.full((2, 2), 3072), dtype))


def test_out_may_be_an_input():
    a = whole(40, 40)
    expected = a @ a
    assert_same(nf.tensormmul(a, a, 1, out=a), expected)


@pytest.mark.parametrize("rows", [9, 30_001])
def test_mixed_dtypes_promote(rows):
    a, b = whole(rows, 20, dtype="int16"), whole(20, 21, dtype=">f4")
    assert_same(nf.tensormmul(a, b, 1), a @ b)


def shifted_and_floored(z, bias, floor):
    return maximum(floor, z + bias)


def test_batches_windows_and_an_ending(monkeypatch):
    """A batch of convolutions with a bias and a floor, planned in tensormmul's place."""

    @recipe
    def convolve(plan, a, b, z):
        batch, length, channels = a.shape
        windows = a.restride((batch, length - 2, 3, channels), (*a.strides[:2], *a.strides[1:]))
        filters = b.restride((batch, 3, channels, 19), (b.strides[2] * 19, *b.strides))
        result = z.restride((batch, length - 2, 19), z.strides[:2] + z.strides[3:])
        bias = plan.constant(np.arange(19, dtype=np.float32))
        product(plan, windows, filters, result, shifted_and_floored, [bias, 2.0], batch=1)

    planned_by(monkeypatch, convolve)
    x, w = whole(2, 61, 14)[:, :, :11], whole(3, 11, 38)
    z = nf.tensormmul(x, w, (2, 1))[:, :59, 0, :19]
    windows = np.lib.stride_tricks.sliding_window_view(x, 3, axis=1)
    expected = np.einsum("nlck,kcnf->nlf", windows, w.reshape(3, 11, 2, 19))
    np.testing.assert_array_equal(z, np.maximum(2, expected + np.arange(19)))


@every_backend
@pytest.mark.parametrize(
    ("axes", "message"),
    [
        (1, r"axis 1 of a \(2, 3\) has size 3, and axis 0 of b \(4, 2\) has size 4"),
        (3, "axes is 3; expected 0 to 2"),
        (-1, "axes is -1; expected 0 to 2"),
        ((0, 2), "b's axis 2 is out of range"),
        (((0, 1), (1,)), "as many axes of a as of b"),
        (((0, -2), (1, 0)), "none twice"),
        ((0, 1, 0), "expected a count, or a's axes and b's axes"),
    ],
)
def test_bad_axes(axes, message, backend):
    with pytest.raises(ValueError, match=f"tensormmul: .*{message}"):
        nf.tensormmul(np.ones((2, 3)), np.ones((4, 2)), axes, backend=backend)


def test_other_bad_input():
    x = np.ones((2, 2))
    with pytest.raises(ValueError, match=r"grad has shape \(2,\); expected \(2, 2\)"):
        nf.tensormmul_bp(x, x, x[0], 1)
    with pytest.raises(TypeError, match="a and b are bool"):
        nf.tensormmul(x > 0, x > 0)
    for i_args in ([], [1, 0], [1, 0, 2, 0, 1], [-1, 0]):
        with pytest.raises(ValueError, match="expected n, n axes of a, n again"):
            nf.execute("tensordot", [x, x], i_args=i_args)

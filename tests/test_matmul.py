"""What drawn cases cannot see of matmul and its kin: `out` as an input, `execute`, bad input."""

import numpy as np
import pytest
from support import assert_same, every_backend, whole

import ndforge as nf


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ((70,), (70,)),
        ((70,), (3, 70, 20)),
        ((4, 9, 70), (70,)),
        ((2, 1, 7, 5), (3, 5, 19)),
        ((300, 3, 4), (300, 4, 2)),
        ((5, 40, 200), (200, 3)),
        ((0, 2, 3), (3, 4)),
        ((2, 0), (0, 3)),
    ],
    ids=str,
)
def test_shapes_are_numpys(x, y):
    x, y = whole(*x), whole(*y)
    assert_same(nf.matmul(x, y), np.asarray(x @ y))
    assert_same(nf.matmul(x.astype(">f4"), y.astype(">f4")), np.asarray(x @ y))
    if x.ndim > 2:  # with a gap between matrices, so that their rows do not merge
        assert_same(nf.matmul(x[..., 1:, :], y), x[..., 1:, :] @ y)


@every_backend
@pytest.mark.parametrize("dtype", ["float32", ">f4"])
def test_beta_scales_what_out_holds(dtype, backend):
    x, y, before = whole(7, 5), whole(5, 18), whole(7, 18)
    out = before.astype(dtype)
    assert nf.matmul(x, y, alpha=2, beta=-3, out=out, backend=backend) is out
    np.testing.assert_array_equal(out, 2 * x @ y - 3 * before)
    nf.matmul(x, y, beta=2, addend=before, out=out, backend=backend)
    np.testing.assert_array_equal(out, x @ y + 2 * before)
    assert_same(nf.matmul(x, y, beta=2, backend=backend), x @ y)


@every_backend
def test_beta_with_an_out_that_is_also_a_factor(backend):
    x = whole(6, 6)
    expected = x @ x + x
    assert_same(nf.matmul(x, x, beta=1, out=x, backend=backend), expected)


@every_backend
def test_a_beta_of_zero_drops_nan(backend):
    x, out = whole(2, 2), np.full((2, 2), np.nan, np.float32)
    assert_same(nf.matmul(x, x, beta=0.0, out=out, backend=backend), x @ x)


@every_backend
def test_gradients_accumulate_in_out(backend):
    x, y, grad = whole(2, 3), whole(3, 4), whole(2, 4)
    out = [np.ones_like(x), np.ones_like(y)]
    nf.execute("matmul_bp", [x, y, grad], t_args=[2.0, 5.0], out=out, backend=backend)
    assert_same(out[0], 2 * grad @ y.T + 5)
    assert_same(out[1], 2 * x.T @ grad + 5)


@every_backend
def test_execute_keeps_integers_under_whole_factors(backend):
    x = np.int32([[1, 2], [3, 4]])
    assert_same(nf.execute("axpy", [x, x.T], t_args=[3.0], backend=backend)[0], 3 * x + x.T)
    assert_same(nf.execute("axpy", [x, x.T, np.int32(2)], backend=backend)[0], 2 * x + x.T)
    assert_same(nf.execute("mmul", [x, x], t_args=[2.0], backend="reference")[0], 2 * x @ x)


@every_backend
def test_batched_gemm_reads_memory_as_blas_does(backend):
    a, b = np.asfortranarray(whole(4, 3)), whole(5, 3)  # only 2 of a's rows are in the product
    out = [np.ones((2, 5), np.float32) for _ in range(2)]
    inputs = [np.float32([1, 2]), np.float32(3), a, a, b, b]
    nf.execute(
        "batched_gemm", inputs, i_args=[0, 111, 2, 5, 3, 4, 3, 2, 2], out=out, backend=backend
    )
    assert_same(out[0], a[:2] @ b.T + 3)
    assert_same(out[1], 2 * a[:2] @ b.T + 3)
    with pytest.raises(ValueError, match="a has 12 elements; expected 3 columns of 2, 6 apart"):
        nf.execute("batched_gemm", inputs, i_args=[0, 0, 2, 5, 3, 6, 3, 2, 2], backend=backend)


def test_integers_wrap_before_the_floor():
    z = nf.relu_layer(np.int8([[100]]), np.int8([[2, 3]]), np.int8([0, 0]), backend="reference")
    assert_same(z, np.int8([[0, 44]]))


def test_the_wrap_can_be_explained():
    explanation = nf.explain(
        "relu_layer", np.int8([[100]]), np.int8([[3]]), np.int8([0]), at=(0, 0)
    )
    assert "z[0, 0] is 44" in str(explanation)


@pytest.mark.parametrize(
    ("op", "shapes", "dtypes"),
    [
        ("xw_plus_b", [(2, 3), (3, 4), (4,)], "e"),
        ("relu_layer", [(2, 3), (3, 4), (4,)], "e"),
        ("xw_plus_b_bp", [(2, 3), (3, 4), (4,), (2, 4)], "efd"),
        ("matmul_bp", [(2, 3), (3, 4), (2, 4)], "ef"),
        ("biasadd_bp", [(2, 3), (3,), (2, 3)], "ef"),
    ],
)
def test_execute_does_not_promote(op, shapes, dtypes):
    inputs = [np.ones(shape, dtype) for shape, dtype in zip(shapes, "efdd", strict=False)]
    assert "".join(z.dtype.char for z in nf.execute(op, inputs, backend="reference")) == dtypes


def test_execute_gives_the_dtype_of_the_bias():
    assert_same(
        nf.execute("bias_add", [np.int64([1, 2]), np.float32([1, 1])])[0], np.float32([2, 3])
    )


def test_execute_refuses_what_libnd4j_does():
    with pytest.raises(ValueError, match="expected the same batch axes"):
        nf.execute("matmul", [whole(2, 3, 3), whole(3, 3)])
    with pytest.raises(TypeError, match="x is int8; expected a float"):
        nf.execute("relu_layer", [np.int8([[1]]), whole(1, 1), whole(1)], t_args=[0.5])


def test_xw_plus_b_flags():
    x, w, b = whole(3, 2), whole(4, 3), whole(4)
    assert_same(nf.execute("xw_plus_b", [x.T, w, b], i_args=[1])[0], x.T @ w.T + b)
    assert_same(nf.execute("xw_plus_b", [x, w, b], i_args=[1, 1, 1])[0], (x.T @ w.T + b).T)


def test_the_operator_runs_on_the_kernel():
    x, y = np.random.default_rng(0).standard_normal((2, 40, 300), np.float32)
    for z in (x.view(nf.NDArray) @ y.T, x @ y.T.view(nf.NDArray)):
        assert type(z) is nf.NDArray
        assert z.tobytes() == nf.matmul(x, y.T).tobytes()
    assert type(x[0].view(nf.NDArray) @ y[0]) is np.float32
    assert_same(np.asarray((x > 0).view(nf.NDArray) @ (y.T > 0)), (x > 0) @ (y.T > 0))


M = np.ones((2, 3), np.float32)


@every_backend
@pytest.mark.parametrize(
    ("op", "arguments", "message"),
    [
        ("matmul", {"x": M, "y": M}, r"x \(2, 3\) has rows of 3, and y \(2, 3\) has columns of 2"),
        ("matmul", {"x": M, "y": 2.0}, r"y has shape \(\); expected a vector or matrices"),
        ("matmul", {"x": [M, M], "y": [M.T] * 3}, "do not broadcast"),
        ("matmul", {"x": M, "y": M.T, "addend": M}, r"addend has shape \(2, 3\)"),
        ("matmul", {"x": M, "y": M.T, "beta": 1, "out": M}, r"out: got shape \(2, 3\)"),
        ("matmul_bp", {"x": M, "y": M.T, "grad": M}, r"grad has shape \(2, 3\); expected \(2, 2\)"),
        ("xw_plus_b", {"x": M, "w": M.T, "b": M[0]}, r"b has shape \(3,\); expected \(2,\)"),
        ("relu_layer", {"x": M, "w": M[0], "b": M[0]}, r"w has shape \(3,\); expected a matrix"),
        ("biasadd", {"x": M, "bias": M[0], "axis": 0}, r"bias has shape \(3,\); expected \(2,\)"),
        ("batched_gemm", {"a": [M, M], "b": [M.T]}, "b has 1 arrays; expected 2"),
    ],
)
def test_bad_shapes(op, arguments, message, backend):
    with pytest.raises(ValueError, match=f"{op}: .*{message}"):
        getattr(nf, op)(**arguments, backend=backend)

"""Factorisations and solvers: refusals, conventions, blocked sizes, and the judge itself."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from random import Random

import numpy as np
import pytest
import scipy.linalg
from support import as_tuple, assert_same, every_backend, threads
from threadpoolctl import threadpool_info, threadpool_limits

import ndforge as nf
from ndforge.backends import BACKENDS
from ndforge.codegen.native.lapack import _TURNS
from ndforge.conformance import read_cases, run_case
from ndforge.reference.core.draw import VALUES, Draw
from ndforge.reference.core.dtypes import FLOAT64
from ndforge.registry import select
from ndforge.testing import assert_matches

JUDGED = [op for op in select(["linalg"]) if op.identities]
every_op = pytest.mark.parametrize("op", JUDGED, ids=lambda op: op.name)
both_dtypes = pytest.mark.parametrize("dtype", ["float32", "float64"])

COUNTING = np.arange(1, 10).reshape(3, 3)


@pytest.fixture(autouse=True, scope="module")
def one_blas_thread():
    """The judge's products would wait on OpenBLAS's threads while other tests have the cores."""
    with threadpool_limits(1, "blas"):
        yield


def normal(*shape, dtype="float64", seed=0):
    return np.random.default_rng(seed).normal(size=shape).astype(dtype)


def arguments_for(op, x):
    """A valid call, for a general x."""
    if op.name in ("cholesky", "logdet", "sqrtm", "triangular_solve"):
        x = np.einsum("...ik,...jk", x, x) / x.shape[-1] + np.eye(x.shape[-2], dtype=x.dtype)
    if "b" in op.parameters:
        return {"a": x, "b": normal(x.shape[-2], 70, dtype=x.dtype, seed=1)}
    return {"x": x}


def called(op, arguments, **more):
    return getattr(nf, op.name)(**arguments, **more)


@every_op
def test_the_reference_meets_the_identities(op):
    for k, values in enumerate(VALUES):
        arguments = op.draw(Draw(Random(k), FLOAT64, most=25, values=values))
        assert_matches(called(op, arguments, backend="reference"), op.name, **arguments)


@every_op
def test_the_backends_keep_the_same_conventions(op):
    shapes = [(2, 5, 5), *[(5, 3), (3, 5)] * (op.name in ("qr", "svd", "lstsq"))]
    for x in [*(normal(*shape) for shape in shapes), np.array([[2.0, 1], [1, 2]])]:
        arguments = arguments_for(op, x) | ({"full_matrices": False} if op.name == "svd" else {})
        fast, exact = (as_tuple(called(op, arguments, backend=backend)) for backend in BACKENDS)
        for ours, expected in zip(fast, exact, strict=True):
            np.testing.assert_allclose(ours, expected, 1e-10, 1e-12, strict=True)


@pytest.mark.parametrize("dtype", ["float32", pytest.param("float64", marks=pytest.mark.long)])
@every_op
def test_several_blocks_give_the_same_bits_on_any_threads(op, dtype):
    shapes = [
        (139, 139),
        *[(210, 67), (67, 210), (50, 71), (71, 50), (3, 300), (300, 3)]
        * (op.name in ("qr", "svd", "lstsq")),
    ]
    for shape in shapes:
        arguments, results = arguments_for(op, normal(*shape, dtype=dtype)), set()
        for count in 1, 3:
            with threads(count), threadpool_limits(count, "blas"):
                result = called(op, arguments)
            results.add(tuple(z.tobytes() for z in as_tuple(result)))
        assert len(results) == 1
        assert_matches(result, op.name, **arguments)


@pytest.mark.long
def test_the_widest_panels():
    x = normal(1100, 1100, dtype="float32")
    for op in JUDGED:
        if op.name in ("cholesky", "lu", "qr"):
            arguments = arguments_for(op, x)
            assert_matches(called(op, arguments), op.name, **arguments)


def test_blas_gets_its_threads_back():
    x = normal(100, 100)
    with threadpool_limits(2, "blas"), ThreadPoolExecutor(3) as pool:
        nf.matrix_inverse(x)
        before = threadpool_info()
        assert len({z.tobytes() for z in pool.map(nf.matrix_inverse, [x] * 12)}) == 1
        assert threadpool_info() == before


@pytest.mark.filterwarnings("ignore:.*fork")
def test_blas_gets_its_threads_back_from_a_kernel_that_is_under_way():
    """The count of running kernels is raised by hand, as another thread's call would raise it."""

    def counts():
        return {each["num_threads"] for each in threadpool_info() if "scipy" in each["filepath"]}

    nf.matrix_inverse(np.eye(2))
    with threadpool_limits(1, "blas"):
        _TURNS[1:] = 1, 2
        try:
            if not (child := os.fork()):
                os._exit(max(counts()))
            threadpool_limits(3, "blas")
            nf.matrix_inverse(np.eye(2))
            kept = _TURNS[2]
        finally:
            _TURNS[1] = 0
    assert (os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), kept) == (2, 3)


@every_backend
@every_op
def test_a_matrix_that_is_not_finite_spoils_only_its_own_results(op, backend):
    arguments = arguments_for(op, normal(4, 3, 3, dtype="float32"))
    clean = as_tuple(called(op, arguments, backend=backend))
    arguments[op.tensors[0]][[0, 1, 2], [2, 2, 0], [0, 2, 0]] = np.nan, np.inf, -np.inf
    for z, expected in zip(as_tuple(called(op, arguments, backend=backend)), clean, strict=True):
        assert_same(z[3], expected[3])
        if op.name == "triangular_solve":
            assert np.isnan(z[0, 2]).all()
        else:
            assert np.isnan(z[:3]).all() if z.dtype.kind == "f" else (z[:3] == range(3)).all()


@every_backend
@both_dtypes
@pytest.mark.parametrize(
    ("name", "bad", "message"),
    [
        ("matrix_inverse", COUNTING, r"x\[1\] is singular to float"),
        ("matrix_inverse", COUNTING / 10, r"x\[1\] is singular"),
        ("lu", np.zeros((3, 3)), r"x\[1\] is singular"),
        ("solve", COUNTING * [1, 1e10, 1e-10], r"a\[1\] is singular"),
        ("triangular_solve", np.diag([1, 0, 1]), r"a\[1, 1, 1\] is 0"),
        ("cholesky", np.diag([1, -1, 1]), r"x\[1\] is indefinite"),
        ("cholesky", np.full((3, 3), 2), r"x\[1\] is indefinite or singular"),
        ("logdet", -np.eye(3), r"x\[1\] is indefinite"),
        ("logdet", np.triu(COUNTING), r"x\[1, 0, 1\] is 2.0 and x\[1, 1, 0\] is 0.0; expected a"),
        ("lstsq", COUNTING, r"a\[1\] is rank deficient"),
        ("sqrtm", np.diag([1, -4, -4]), r"x\[1\] has an eigenvalue that is negative"),
        ("sqrtm", np.eye(3, k=1), r"x\[1\] is singular"),
    ],
)
def test_a_refusal_names_the_matrix_and_leaves_out_alone(name, bad, message, dtype, backend):
    function, good = getattr(nf, name), np.array([np.eye(3)] * 2, dtype)
    others = [np.ones((3, 2), dtype)] * ("solve" in name or name == "lstsq")
    out = [np.full_like(z, 7) for z in as_tuple(function(good, *others))]
    with pytest.raises(ValueError, match=f"^{name}: {message}"):
        function(np.array([good[0], bad], dtype), *others, out=out, backend=backend)
    assert all((z == 7).all() for z in out)


@both_dtypes
def test_rounding_does_not_hide_a_missing_rank(dtype):
    generator = np.random.default_rng(0)
    for n in [*range(2, 30), 130]:
        left, right = generator.integers(-9, 10, (2, n + 5, n - 1))
        a = np.einsum("ik,jk", left, right[:n]).astype(dtype)
        with pytest.raises(ValueError, match="singular"):
            nf.matrix_inverse(a[:n])
        with pytest.raises(ValueError, match="indefinite or singular"):
            nf.cholesky(np.einsum("ik,jk", left[:n], left[:n]).astype(dtype))
        for fast in False, True:
            with pytest.raises(ValueError, match="rank deficient"):
                nf.lstsq(a, a[:, 0], fast=fast)
        assert_matches(nf.lstsq(a, a[:, 0], 50.0), "lstsq", a, a[:, 0], 50.0)


@pytest.mark.long
@both_dtypes
def test_nor_does_the_growth_of_a_long_elimination(dtype):
    for seed in range(60):
        left, right = normal(2, 300, 299, seed=seed)
        with pytest.raises(ValueError, match="singular"):
            nf.lu((left @ right.T).astype(dtype))


@every_backend
def test_scale_alone_is_not_singularity(backend):
    x = np.float32([[1, 2], [3, 4]]) * np.float32([[1e-15], [1e15]])
    expected = np.array([[-2, 1], [1.5, -0.5]]) * [1e15, 1e-15]
    np.testing.assert_allclose(nf.matrix_inverse(x, backend=backend), expected, 1e-5)


@every_backend
@pytest.mark.parametrize(("dtype", "side"), [("float32", 6), ("float64", 12)])
def test_a_poor_condition_is_not_singularity(dtype, side, backend):
    hilbert = scipy.linalg.hilbert(side).astype(dtype)
    triangle = (np.eye(3, k=1) + 1e-9 * np.eye(3)).astype(dtype)
    assert_matches(nf.cholesky(hilbert, backend=backend), "cholesky", hilbert)
    for x, name in product([hilbert, triangle, triangle.T], ["lu", "matrix_inverse"]):
        assert_matches(getattr(nf, name)(x, backend=backend), name, x)


def test_a_large_covariance_needs_little_jitter():
    times = np.linspace(0, 3, 200)
    x = np.float32(np.exp(-((times - times[:, None]) ** 2) / 2) + 1e-5 * np.eye(200))
    assert_matches(nf.cholesky(x), "cholesky", x)
    assert_matches(nf.solve(x, x[0]), "solve", x, x[0])


@both_dtypes
@every_op
def test_very_large_and_very_small_matrices(op, dtype):
    for n, sign in product((4, 36), (1, -1)):
        arguments = arguments_for(op, normal(n, n, dtype=dtype))
        arguments[op.tensors[0]] *= 2.0 ** (sign * np.finfo(dtype).maxexp * 3 // 4)
        assert_matches(called(op, arguments), op.name, **arguments)


@every_backend
@both_dtypes
def test_determinants_at_the_ends_of_the_range(dtype, backend):
    info = np.finfo(dtype)
    with nf.use_backend(backend):
        assert nf.matrix_determinant(COUNTING.astype(dtype)) == 0
        assert nf.log_matrix_determinant(COUNTING.astype(dtype)) == -np.inf
        assert nf.matrix_determinant(np.diag([info.max / 2] * 2 + [info.tiny] * 2)) > 3.9
        for scale in info.max, info.smallest_subnormal * 64:
            x = np.array([[1, 1], [-1, 1]], dtype) * scale
            expected = np.log(2) + 2 * np.log(float(scale))
            assert nf.log_matrix_determinant(x) == pytest.approx(expected, 1e-6)


@every_backend
@pytest.mark.parametrize(
    "x",
    [
        np.eye(4, k=1),
        np.roll(np.eye(4), 1, 0),
        np.zeros((3, 3)),
        np.ones((4, 4)),
        [[1, 1], [-1, 3]],
    ],
    ids=["nilpotent", "cyclic", "zero", "rank one", "defective"],
)
def test_iterations_end_on_awkward_matrices(x, backend):
    for name in "eig", "svd":
        assert_matches(getattr(nf, name)(x, backend=backend), name, x)


@every_backend
def test_matrices_with_no_elements(backend):
    with nf.use_backend(backend):
        assert nf.matrix_determinant(np.ones((0, 0))) == 1
        assert_same(nf.qr(np.ones((2, 0)), True)[0], np.eye(2))
        assert_same(nf.svd(np.ones((0, 2)))[2], np.eye(2))
        assert_same(nf.lstsq(np.ones((0, 2)), np.ones(0)), np.zeros(2))


@every_backend
def test_bad_arguments(backend):
    eye = np.eye(2)
    with nf.use_backend(backend):
        with pytest.raises(ValueError, match=r"x has shape \(2, 3\); expected square"):
            nf.eig(np.ones((2, 3)))
        with pytest.raises(ValueError, match=r"b has shape \(3,\); expected \(2,\) or"):
            nf.solve(eye, np.ones(3))
        for l2 in -1.0, np.nan, np.inf:
            with pytest.raises(ValueError, match=f"lstsq: l2 is {l2}"):
                nf.lstsq(eye, eye, l2)


def test_what_execute_does_differently():
    a, b = normal(4, 3), normal(4, 2)
    assert_same(nf.execute("solve_ls", [a, b], t_args=[2.0])[0], nf.lstsq(a, b, 2.0, fast=True))
    assert_same(nf.execute("lstsq", [a, b], t_args=[2.0], b_args=[False])[0], nf.lstsq(a, b))
    u, s, vh = nf.svd(a, False)
    for values in nf.svd(a, compute_uv=False), *nf.execute("svd", [a], i_args=[0, 0, 16]):
        np.testing.assert_allclose(values, s, 1e-14, strict=True)
    for theirs, ours in zip(nf.execute("svd", [a], i_args=[0, 1, 16]), (s, u, vh.T), strict=True):
        assert_same(theirs, ours)
    assert nf.execute("trace", [np.ones((2, 2), "int8")], backend="reference")[0].dtype == "int8"


@pytest.mark.parametrize(
    ("name", "other", "message"),
    [
        ("solve", [np.ones(3)], "expected the rank and batch of a"),
        ("lstsq", [np.ones((2, 3, 1))], "expected the rank and batch of a"),
        ("cross", [np.ones(3)], "expected that of a"),
        ("matrix_set_diag", [np.ones(1)], r"expected \(3,\)"),
        ("matrix_band_part", [3, 0], "lower is 3; expected -2 to 2"),
    ],
)
def test_execute_refuses_what_libnd4j_does(name, other, message):
    with pytest.raises(ValueError, match=message):
        nf.execute(name, [np.eye(3), *other])


# The judge


@every_op
def test_one_element_a_little_wrong_fails(op):
    arguments = arguments_for(op, normal(6, 6, dtype="float32") / 8 + np.eye(6, dtype="float32"))
    results = as_tuple(called(op, arguments))
    for k, z in enumerate(results):
        for wrong in (
            np.nan_to_num(z.flat[-1] + max(abs(z).max() * 2e-3, z.dtype.kind == "i")),
            -1e9,
        ):
            spoilt = [each.copy() for each in results]
            spoilt[k].flat[-1] = wrong
            with pytest.raises(AssertionError, match=" is off by "):
                assert_matches(op.packed(spoilt), op.name, **arguments)


@every_op
def test_float32_arithmetic_does_not_pass_for_float64(op):
    arguments = arguments_for(op, normal(20, 20))
    results = as_tuple(called(op, {name: np.float32(x) for name, x in arguments.items()}))
    widened = [z.astype(float) if z.dtype.kind == "f" else z for z in results]
    with pytest.raises(AssertionError, match=" is off by "):
        assert_matches(op.packed(widened), op.name, **arguments)


def test_answers_that_meet_the_main_identity_and_not_the_rest_fail():
    x, wide = np.array([[1.0, 2], [3, 9]]), np.array([[1.0, 1]])
    (values, vectors), (u, s, vh) = nf.eig(x), nf.svd(x)
    for message, wrong, *call in [
        ("abs.L. <= 1", (np.array([[1.0, 2], [3, 3]]), np.arange(2)), "lu", x),
        ("q.T @ q", (x, np.eye(2)), "qr", x),
        ("s descends", (u[:, ::-1], s[::-1], vh[::-1]), "svd", x),
        ("missing", (values[[0, 0]], vectors[:, [0, 0]]), "eig", x),
        ("principal", -nf.sqrtm(x), "sqrtm", x),
        ("positive", -nf.cholesky(x @ x.T), "cholesky", x @ x.T),
        ("least norm", np.array([1.0, 0]), "lstsq", wide, [1.0]),
        ("det", np.array(-3.0), "matrix_determinant", x),
        ("log", np.array(-np.inf), "log_matrix_determinant", x),
        ("off by nan", np.full(2, np.nan), "solve", x, [1.0, 2]),
    ]:
        with pytest.raises(AssertionError, match=message):
            assert_matches(wrong, *call)


@pytest.mark.long
def test_check_takes_another_library_s_signs_but_not_a_wrong_kernel():
    options = {"dtypes": ["float32"], "cases": 6, "large": False, "save": None}
    nf.testing.check("svd", lambda x, full_matrices: np.linalg.svd(x, full_matrices), **options)
    with pytest.raises(AssertionError, match="x @ z = I"):
        nf.testing.check("matrix_inverse", lambda x: np.linalg.inv(x).mT, shrink=False, **options)


@pytest.mark.parametrize(("corner", "status"), [(1, "passed"), (-1, "failed")])
def test_conform_takes_any_signs_that_meet_the_identities(tmp_path, corner, status):
    def stored(x):
        return {"dtype": "float64", "shape": [2, 2], "order": "c", "data": np.ravel(x).tolist()}

    q, r = [[0.6, -0.8], [0.8, 0.6]], [[5, 7], [0, 4 * corner]]
    expect = [
        {"output": k, "value": stored(z), "eps": 1e-5, "check": ["shape", "values"]}
        for k, z in enumerate([q, r])
    ]
    case = {"id": "a#0", "kind": "op", "op": "qr", "inputs": [stored([[3, 1], [4, 8]])]}
    (tmp_path / "a.jsonl").write_text(json.dumps(case | {"expect": expect}))
    assert run_case(*read_cases(tmp_path)).status == status

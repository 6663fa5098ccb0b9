"""The vector functions' error in ULP, and whether the bounds tell wrong kernels from right."""

import numpy as np
import pytest

import ndforge as nf
from benchmarks import accuracy
from ndforge.codegen.maths import coefficients, fit
from ndforge.reference.core import wide
from ndforge.reference.core.allowances import ALLOWANCES
from ndforge.reference.core.bounded import FUNCTION_ULPS
from ndforge.reference.core.dtypes import FLOAT32


@pytest.mark.parametrize("name", accuracy.SUBJECTS)
def test_float32_over_the_whole_range(name):
    assert accuracy.worst_in_float32(name, stride=1021).ulps <= FUNCTION_ULPS


@pytest.mark.parametrize("name", accuracy.SUBJECTS)
def test_float64(name):
    count = 500 if name in ALLOWANCES else 2000
    assert accuracy.worst_in_float64(name, count).ulps <= accuracy.allowance(name, np.float64).ulps


@pytest.mark.parametrize("name", ["exp", "log", "tanh"])
@pytest.mark.parametrize("start", [-200, -(2.0**-40), 2.0**-14, 1, 200])
def test_judging_only_the_ends_of_a_run_finds_its_worst_error(name, start):
    x = (np.float32(start).view(np.uint32) + np.arange(4096, dtype=np.uint32)).view(np.float32)
    of_all = pytest.approx(accuracy.float32_errors(name, x).max(), abs=accuracy.JUDGE_ULPS)
    assert accuracy.errors_in_a_run(name, x).max() == of_all


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("backend", ["c", "reference"])
def test_pow_of_special_values(dtype, backend):
    sizes = [
        0,
        np.finfo(dtype).smallest_subnormal,
        0.5,
        1,
        2,
        3,
        2.0**23 + 1,
        2.0**60,
        np.inf,
        np.nan,
    ]
    x = np.array(sizes + [-size for size in sizes], dtype)
    with np.errstate(all="ignore"):
        expected = np.power(
            *(side.astype(float).copy() for side in np.meshgrid(x, x, indexing="ij"))
        )
        expected = expected.astype(dtype)
    actual = nf.pow(x[:, None], x, backend=backend)
    np.testing.assert_allclose(actual, expected, rtol=4 * np.finfo(dtype).eps)
    assert (np.signbit(actual) == np.signbit(expected))[~np.isnan(expected)].all()


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_pow_keeps_its_digits_at_large_exponents(dtype):
    generator = np.random.default_rng(0)
    x = (2 ** generator.uniform(-2.5, 2.5, 1000)).astype(dtype)
    y = generator.uniform(-30, 30, 1000).astype(dtype)
    assert accuracy.errors_by_mpmath("pow", x, y).max() < 1.1
    # A neighbour that needs the rare path changes no bit.
    mixed = nf.pow(np.stack([x, x * 0 - np.inf], 1), np.stack([y, y], 1))
    np.testing.assert_array_equal(mixed[:, 0], nf.pow(x, y))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_whole_powers_of_two_are_exact(dtype):
    limits = np.finfo(dtype)
    y = np.arange(limits.minexp - limits.nmant, limits.maxexp)
    np.testing.assert_array_equal(nf.pow(dtype(2), y.astype(dtype)), np.ldexp(dtype(1), y))


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_every_16_bit_float_survives_a_round_trip(dtype):
    x = np.arange(2**16, dtype=np.uint16).view(nf.cast(0, dtype).dtype)
    with np.errstate(invalid="ignore"):
        np.testing.assert_array_equal(nf.cast(x, "float32"), x.astype(np.float32))
        np.testing.assert_array_equal(nf.multiply(x, 1).astype(float), x.astype(float))


def test_the_coefficients_are_the_fitted_ones():
    with wide.arithmetic():
        fitted, error = fit.fit(fit.TARGETS["EXPM1"], FLOAT32)
    assert error < 2**-25
    np.testing.assert_allclose(fitted, coefficients.EXPM1[FLOAT32], rtol=1e-3)


X = np.random.default_rng(0).standard_normal((4, 500), np.float32)


def softmax_in_numpy(x):
    e = np.exp(x - x.max(1, keepdims=True))
    return e / e.sum(1, keepdims=True)


@pytest.mark.parametrize(
    ("op", "arguments", "right", "wrong"),
    [
        ("add", (X, X[0]), np.add, lambda x, y: np.nextafter(x + y, np.float32(9))),
        ("exp", (X,), np.exp, lambda x: np.exp(x) * np.float32(1 + 2**-20)),
        ("reduce_sum", (X, 1), np.sum, lambda x, axis: x[:, :-1].sum(axis)),
        ("reduce_sum", (X.round(), 1), np.sum, lambda x, axis: x.sum(axis) + np.float32(1e-5)),
        ("reduce_variance", (X + 300, 1), np.var, lambda x, a: (x * x).mean(a) - x.mean(a) ** 2),
        ("reduce_max", (np.float32([1, np.nan]),), np.max, np.nanmax),
        ("softmax", (X * 9,), softmax_in_numpy, lambda x: (z := softmax_in_numpy(x)) * (z > 1e-7)),
        ("tanh", (X,), np.tanh, lambda x: np.tanh(x.astype(float))),
        ("tanh", (X,), np.tanh, lambda x: np.tanh(x).ravel()),
    ],
)
def test_the_bounds_accept_numpy_and_reject_a_fault(op, arguments, right, wrong):
    nf.testing.assert_matches(right(*arguments), op, *arguments)
    with pytest.raises(AssertionError, match=op):
        nf.testing.assert_matches(wrong(*arguments), op, *arguments)

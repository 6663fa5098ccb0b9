"""The vector functions' error in ULP, and whether the bounds tell wrong kernels from right."""

import math

import mpmath
import numpy as np
import pytest

import ndforge as nf
from ndforge.codegen.maths import coefficients, fit
from ndforge.reference.core import wide
from ndforge.reference.core.bounded import FUNCTION_ULPS

IN_MPMATH = {
    "exp": mpmath.exp,
    "log": mpmath.log,
    "tanh": mpmath.tanh,
    "sigmoid": lambda x: 1 / (1 + mpmath.exp(-x)),
}
IN_NUMPY = {
    "exp": np.exp,
    "log": np.log,
    "tanh": np.tanh,
    "sigmoid": lambda x: 1 / (1 + np.exp(-x)),
}


def assert_float32_within_bound(actual, exact):
    rounded = exact.astype(np.float32)
    is_finite = np.isfinite(rounded)
    np.testing.assert_array_equal(actual[~is_finite], rounded[~is_finite])
    ulp = np.ldexp(1.0, np.maximum(np.frexp(exact[is_finite])[1], -125) - 24)
    assert (np.abs(actual[is_finite] - exact[is_finite]) / ulp).max() <= FUNCTION_ULPS


@pytest.mark.parametrize("op", IN_NUMPY)
def test_float32_over_the_whole_range(op):
    x = np.arange(0, 2**32, 1021, dtype=np.int64).astype(np.uint32).view(np.float32)
    with np.errstate(all="ignore"):
        assert_float32_within_bound(getattr(nf, op)(x), IN_NUMPY[op](x.astype(float)))


def bases_and_exponents(dtype, count):
    """Bases near 1 and far from it, with exponents that take the result to the range's ends."""
    generator, top = np.random.default_rng(0), np.finfo(dtype).maxexp
    x = 2.0 ** (generator.uniform(-1, 1, count) * generator.choice([0.01, 0.6, top - 1], count))
    x = x.astype(dtype)[x.astype(dtype) != 1]
    return x, (generator.uniform(-1.2, 0.99, x.size) * top / np.log2(x.astype(float))).astype(dtype)


def test_float32_pow():
    x, y = bases_and_exponents(np.float32, 2_000_000)
    assert_float32_within_bound(nf.pow(x, y), x.astype(float) ** y.astype(float))


def assert_float64_within_bound(actual, function, *inputs):
    with mpmath.workprec(120):
        for z, *arguments in zip(actual.tolist(), *(x.tolist() for x in inputs), strict=True):
            exact = function(*map(mpmath.mpf, arguments))
            assert abs(z - exact) <= FUNCTION_ULPS * mpmath.mpf(math.ulp(exact)), arguments


@pytest.mark.parametrize("op", IN_MPMATH)
def test_float64(op):
    generator = np.random.default_rng(0)
    x = generator.uniform(-745, 709, 4000) * generator.choice([1, 0.03, 1e-3, 1e-9], 4000)
    x = np.exp(x) if op == "log" else x
    assert_float64_within_bound(getattr(nf, op)(x), IN_MPMATH[op], x)


def test_float64_pow():
    x, y = bases_and_exponents(np.float64, 4000)
    assert_float64_within_bound(nf.pow(x, y), mpmath.power, x, y)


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


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_every_16_bit_float_survives_a_round_trip(dtype):
    x = np.arange(2**16, dtype=np.uint16).view(nf.cast(0, dtype).dtype)
    with np.errstate(invalid="ignore"):
        np.testing.assert_array_equal(nf.cast(x, "float32"), x.astype(np.float32))
        np.testing.assert_array_equal(nf.multiply(x, 1).astype(float), x.astype(float))


def test_the_coefficients_are_the_fitted_ones():
    with wide.arithmetic():
        fitted, error = fit.fit(fit.TARGETS["EXPM1"], fit.FLOAT32)
    assert error < 2**-25
    np.testing.assert_allclose(fitted, coefficients.EXPM1[fit.FLOAT32], rtol=1e-3)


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

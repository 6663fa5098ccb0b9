"""The reference, which computes with MPFR, against mpmath."""

import itertools
import math

import mpmath
import numpy as np
import pytest
import scipy.special
from gmpy2 import mpfr
from mpmath import mpf
from support import as_tuple

import ndforge as nf
from ndforge.reference.core import wide
from ndforge.reference.core.dtypes import FLOATS, INTEGERS

INF, NAN = math.inf, math.nan


@pytest.fixture(autouse=True)
def _precision():
    with mpmath.workprec(2 * wide.PRECISION), wide.arithmetic():
        yield


def to_mpmath(x):
    return mpf(tuple(map(int, x.as_mantissa_exp())))


def rounded(x, dtype):
    """To the nearest multiple of the spacing at x, ties to even, straight from the definition."""
    if not x:
        return 0.0
    spacing = mpf(2) ** (max(mpmath.frexp(x)[1] - 1, dtype.min_exponent) - dtype.precision + 1)
    nearest = mpmath.nint(x / spacing) * spacing
    return float(nearest if abs(nearest) < 2**dtype.max_exponent else x * INF)


FUNCTIONS = {
    "add": lambda x, y: x + y,
    "subtract": lambda x, y: x - y,
    "multiply": lambda x, y: x * y,
    "divide": lambda x, y: x / y,
    "power": lambda x, y: x**y,
    "maximum": lambda x, y: max(x, y),
    "minimum": lambda x, y: min(x, y),
    "total": lambda x, y, z: x + y + z,
    "product": lambda x, y, z: x * y * z,
    "exp": lambda x: mpmath.exp(x),
    "expm1": lambda x: mpmath.expm1(x),
    "log": lambda x: mpmath.log(x),
    "log1p": lambda x: mpmath.log1p(x),
    "sqrt": lambda x: mpmath.sqrt(x),
    "tanh": lambda x: mpmath.tanh(x),
    "floor": lambda x: mpmath.floor(x),
    "atan2": lambda y, x: mpmath.atan2(y, x),
} | {
    name: (lambda function: lambda x: function(x))(getattr(mpmath, name))
    for name in "sin cos tan asin acos atan sinh cosh asinh acosh atanh erf erfc".split()  # noqa: SIM905
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_wide_function_is_right_to_its_last_bits(name):
    generator, count = np.random.default_rng(0), FUNCTIONS[name].__code__.co_argcount
    drawn = generator.normal(size=(300, count)) * 2.0 ** generator.integers(-70, 12, (300, count))
    extra = [[2.5, -0.5], [-2.5, 3.0], [1e300, 7.0]] if name == "power" else []
    for arguments in drawn.tolist() + extra:
        actual = wide.FUNCTIONS[name](*map(mpfr, arguments))
        exact = FUNCTIONS[name](*map(mpf, arguments))
        if exact.imag:
            assert math.isnan(actual), arguments
        else:
            assert abs(to_mpmath(actual) - exact) <= abs(exact) * 2.0 ** (1 - wide.PRECISION)


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if name not in ("total", "product")])
def test_special_values_behave_as_in_ieee_754(name):
    """mpmath has no signed zero and raises at poles, so the hardware and libm judge these."""
    in_numpy = getattr(np, name, None) or getattr(scipy.special, name)
    specials = [0.0, -0.0, 0.5, -0.5, 1.0, -1.0, 2.0, -3.0, INF, -INF, NAN]
    for arguments in itertools.product(specials, repeat=in_numpy.nin):
        actual = float(wide.FUNCTIONS[name](*map(mpfr, arguments)))
        with np.errstate(all="ignore"):
            # With one exponent for a whole array, NumPy takes x ** 0.5 for a square root.
            expected = in_numpy(*np.repeat(np.array(arguments)[:, None], 2, axis=1))[0]
        assert actual == pytest.approx(expected, rel=1e-15, abs=0, nan_ok=True), arguments
        if expected == 0 and name not in ("maximum", "minimum"):
            assert np.signbit(actual) == np.signbit(expected), arguments


@pytest.mark.parametrize("dtype", FLOATS, ids=str)
def test_rounding_at_and_beside_every_kind_of_tie(dtype):
    top, least = 2**dtype.precision, dtype.min_exponent - dtype.precision + 1
    significands = [0, 1, 2, 3, top // 2 - 1, top // 2, top // 2 + 1, top - 2, top - 1]
    exponents = [least - 2, least, least + 1, -dtype.precision, 0]
    exponents += [dtype.max_exponent - dtype.precision + k for k in (0, 1)]
    parts = [k * 2**98 + nudge for k in range(4) for nudge in (-1, 0, 1)]
    for whole, exponent, part, sign in itertools.product(significands, exponents, parts, (1, -1)):
        x = sign * mpfr(whole * 2**100 + part) * mpfr(2) ** (exponent - 100)
        assert wide.convert(x, dtype) == rounded(to_mpmath(x), dtype), x


@pytest.mark.parametrize("dtype", INTEGERS, ids=str)
def test_a_float_truncates_and_saturates(dtype):
    low, high = np.iinfo(dtype.numpy).min, np.iinfo(dtype.numpy).max
    for whole, part in itertools.product(
        [low - 1, low, -1, 0, 1, high, high + 1], [-0.75, 0, 0.75]
    ):
        expected = min(max(int(mpf(whole) + part), low), high)
        assert wide.convert(mpfr(whole) + part, dtype) == expected
    assert [wide.convert(mpfr(x), dtype) for x in (-INF, NAN, INF)] == [low, 0, high]


# Whole ops, as formulas on arrays of mpmath's numbers.

exp, log, sqrt, tanh = (
    np.frompyfunc(function, 1, 1) for function in (mpmath.exp, mpmath.log, mpmath.sqrt, mpmath.tanh)
)


def sigmoid(x):
    return 1 / (1 + exp(-x))


def softmax(x):
    return exp(x) / exp(x).sum(-1, keepdims=True)


def variance(x):
    return (x * x).sum() / x.size - (x.sum() / x.size) ** 2


def lrn(x):
    sums = [(x[:, max(c - 1, 0) : c + 2] ** 2).sum(1) for c in range(x.shape[1])]
    return x / (2 + np.stack(sums, 1) / 4) ** 0.75


def gradient(formula):
    """Of the formula by its first input, from mpmath's own numerical derivative."""

    def by_each_element(x, grad):
        units = np.eye(x.size, dtype=int).reshape(-1, *x.shape)
        slopes = [
            mpmath.diff(lambda t, unit=unit: (formula(x + unit * t) * grad).sum(), 0)
            for unit in units
        ]
        return np.reshape(slopes, x.shape)

    return by_each_element


LRN = {"depth_radius": 1, "bias": 2, "alpha": 0.25, "beta": 0.75, "axis": 1}
OPS = {
    "divide": (lambda x, y: x / y, {}),
    "pow": (lambda x, y: x**y, {}),
    "cube": (lambda x: x**3, {}),
    "exp": (lambda x: exp(x), {}),
    "log": (lambda x: log(x), {}),
    "sqrt": (lambda x: sqrt(x), {}),
    "tanh": (lambda x: tanh(x), {}),
    "tanh_bp": (gradient(tanh), {}),
    "sigmoid": (sigmoid, {}),
    "sigmoid_bp": (gradient(sigmoid), {}),
    "softmax": (softmax, {}),
    "softmax_bp": (gradient(softmax), {}),
    "softmax_cross_entropy_loss_with_logits": (lambda x, y: -(y * log(softmax(x))).sum(-1), {}),
    "reduce_sum": (lambda x: x.sum(0), {"axis": 0}),
    "reduce_mean": (lambda x: x.sum() / x.size, {}),
    "reduce_prod": (lambda x: x.prod(1), {"axis": 1}),
    "reduce_norm2": (lambda x: sqrt((x * x).sum()), {}),
    "reduce_variance": (variance, {}),
    "reduce_stdev": (lambda x: sqrt(variance(x)), {}),
    "cumsum": (lambda x: x.cumsum(1), {"axis": 1}),
    "tensormmul": (lambda a, b: a @ b.T, {"axes": (1, 1)}),
    "lrn": (lrn, LRN),
    "lrn_bp": (gradient(lrn), LRN),
}


@pytest.mark.parametrize("dtype", FLOATS, ids=str)
@pytest.mark.parametrize("op", OPS)
def test_an_op_gives_its_exact_value_rounded_once(op, dtype):
    formula, arguments = OPS[op]
    shape = (formula.__code__.co_argcount, 3, 5)
    inputs = (4 * np.random.default_rng(1).normal(size=shape)).astype(dtype.numpy)
    if op in ("pow", "log", "sqrt"):
        inputs[0] = abs(inputs[0])
    (actual,) = as_tuple(getattr(nf, op)(*inputs, **arguments, backend="reference"))
    exact = formula(*np.frompyfunc(mpf, 1, 1)(inputs.astype(float)))
    assert actual.astype(float).ravel().tolist() == [rounded(z, dtype) for z in np.ravel(exact)]

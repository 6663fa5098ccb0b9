"""What drawn cases and sampled errors do not show of the elementary functions."""

import math

import mpmath
import numpy as np
import pytest
import scipy.special
from gmpy2 import mpfr

import ndforge as nf
from ndforge.reference.core import scalar, wide
from ndforge.reference.core.bounded import Bounded
from ndforge.reference.core.dtypes import FLOAT32
from ndforge.reference.core.precision import Precision

both_dtypes = pytest.mark.parametrize("dtype", [np.float32, np.float64])
CIRCULAR = ("sin", "cos", "tan", "asin", "acos", "atan")
NAMES = (*CIRCULAR, *(f"{name}h" for name in CIRCULAR), "expm1", "log1p")
IN_NUMPY = {name: getattr(np, name) for name in NAMES} | {
    "erf": scipy.special.erf,
    "erfc": scipy.special.erfc,
    "rsqrt": lambda x: 1 / np.sqrt(x),
}


def specials(dtype):
    limits = np.finfo(dtype)
    sizes = [0, limits.smallest_subnormal, limits.tiny, 1 - limits.epsneg, 1, 1 + limits.eps, 2]
    sizes += [limits.max, np.inf, np.nan]
    return np.array(sizes + [-size for size in sizes], dtype)


def assert_same_with_signs(actual, function, *inputs):
    with np.errstate(all="ignore"):
        expected = function(*(x.astype(float) for x in inputs)).astype(actual.dtype)
    np.testing.assert_allclose(actual, expected, rtol=4 * np.finfo(actual.dtype).eps)
    assert (np.signbit(actual) == np.signbit(expected))[~np.isnan(expected)].all()


@both_dtypes
@pytest.mark.parametrize("name", IN_NUMPY)
def test_special_values_and_the_sign_of_zero(name, dtype):
    x = specials(dtype)
    assert_same_with_signs(getattr(nf, name)(x), IN_NUMPY[name], x)


@both_dtypes
def test_atan2_of_special_values(dtype):
    x = specials(dtype)
    assert_same_with_signs(nf.tf_atan2(x[:, None], x), np.arctan2, x[:, None], x)


@pytest.mark.parametrize("name", ["sin", "cos", "tan"])
@pytest.mark.parametrize(
    "x",
    [np.ldexp(np.float32(16367173), 72), np.ldexp(np.float64(6381956970095103), 797)],
    ids=["float32", "float64"],
)
def test_the_float_nearest_to_a_multiple_of_half_pi(name, x):
    with mpmath.workprec(100):
        exact = float(getattr(mpmath, name)(float(x)))
    np.testing.assert_allclose(getattr(nf, name)(x), exact, rtol=2 * np.finfo(x.dtype).eps)


@both_dtypes
def test_sines_and_cosines_stay_within_one(dtype):
    nearby = np.linspace(-1, 1, 20001) * 8 * np.finfo(dtype).eps ** 0.5
    assert nf.cos(nearby.astype(dtype)).max() == 1
    assert nf.sin((nearby - math.pi / 2).astype(dtype)).min() == -1


@pytest.mark.parametrize("backend", ["c", "reference"])
@pytest.mark.parametrize("form", ["none", "tanh", "sigmoid"])
def test_gelu_has_its_limits(form, backend):
    z = nf.gelu(np.float32([-np.inf, -3e38, -0.0, 0, 3e38, np.inf, np.nan]), form, backend=backend)
    np.testing.assert_array_equal(z, np.float32([0, 0, 0, 0, 3e38, np.inf, np.nan]))
    assert np.signbit(z[:4]).tolist() == [True, True, True, False]


def test_libnd4j_means_the_sigmoid_form_by_gelu():
    x = np.float32([-2, 0.5])
    (z,) = nf.execute("gelu", [x])
    np.testing.assert_allclose(z, x * scipy.special.expit(1.702 * x), rtol=1e-6)


@pytest.mark.parametrize(
    ("name", "x", "reach", "least"),
    [
        ("sin", 0, math.pi, 1),
        ("cos", 1, 2 * math.pi, 1.5),
        ("tan", 0, math.pi, math.inf),
        ("digamma", -1.5, 1, math.inf),
    ],
)
def test_a_bound_covers_a_peak_or_pole_between_its_ends(name, x, reach, least):
    with wide.arithmetic():
        doubtful = Bounded(Precision(FLOAT32, full_range=False), mpfr(x), mpfr(reach))
        assert getattr(scalar, name)(doubtful).error >= least

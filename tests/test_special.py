"""The gamma function's relatives: the reference against mpmath, edges, roots, and the loop."""

import itertools
import math

import mpmath
import numpy as np
import pytest
import scipy.special
from gmpy2 import mpfr

import ndforge as nf
from ndforge.reference.core import special, wide

both_backends = pytest.mark.parametrize("backend", ["c", "reference"])
INF, NAN = math.inf, math.nan

SIZES = [1e-40, 1e-9, 0.3, 1.0, 7.5, 300.0]
IN_MPMATH = {
    "lgamma": (lambda x: mpmath.loggamma(x).real, [[1e-40, 1.001, 300.0, -2.457, -1e9 - 0.5]]),
    "digamma": (mpmath.digamma, [[1e-40, 1.4616321449, 300.0, -0.504083, -1e9 - 0.25]]),
    "polygamma": (mpmath.polygamma, [[1, 2, 30], [1e-9, 0.3, 7.5, 300.0, -0.5, -7.3]]),
    "zeta": (mpmath.zeta, [[1 + 1e-9, 2.5, 30.0], SIZES]),
    "igamma": (lambda a, x: mpmath.gammainc(a, 0, x, regularized=True), [SIZES, SIZES]),
    "igammac": (lambda a, x: mpmath.gammainc(a, x, regularized=True), [SIZES, SIZES]),
    "betainc": (
        lambda a, b, x: mpmath.betainc(a, b, 0, x, regularized=True),
        [SIZES, SIZES, [1e-9, 0.45, 0.99]],
    ),
}


@pytest.mark.parametrize("name", IN_MPMATH)
def test_the_reference_has_far_more_digits_than_a_float64(name):
    exact, choices = IN_MPMATH[name]
    with mpmath.workprec(400), wide.arithmetic():
        for arguments in itertools.product(*choices):
            actual = mpmath.mpf(str(wide.FUNCTIONS[name](*map(mpfr, arguments))))
            assert abs(actual / exact(*map(mpmath.mpf, arguments)) - 1) < 2**-75, arguments


@pytest.mark.parametrize("deviations", [-20, -1, 0, 0.05, 3, 20])
def test_the_reference_integrates_to_what_its_series_give(deviations, monkeypatch):
    def tails():
        with wide.arithmetic():
            beta = special.betainc(12_000, 36_000, 0.25 + 0.002 * deviations)
            return [*special.gamma_tails(12_100, 12_100 + 110 * deviations), beta]

    integrated = tails()
    monkeypatch.setattr(special, "_NARROW", INF)
    assert all(abs(x - y) < 2**-72 * y for x, y in zip(integrated, tails(), strict=True))


EDGES = [-INF, -2.0, -1.5, -0.0, 0.0, 0.5, 1.0, 2.0, 3.0, INF, NAN]


@both_backends
@pytest.mark.parametrize(
    ("name", "in_scipy", "choices"),
    [
        ("lgamma", scipy.special.gammaln, [EDGES[1:]]),
        ("digamma", scipy.special.digamma, [EDGES]),
        ("polygamma", scipy.special.polygamma, [[0, 1, 2, -1, NAN], [-2, -1.5, 0, 0.5, 1e300]]),
        ("zeta", scipy.special.zeta, [[-1, 0.5, 1, 2, 2.5, 3], [-2, -1.5, 0, 0.5, 1, 1e300]]),
        ("igamma", scipy.special.gammainc, [EDGES, EDGES]),
        ("igammac", scipy.special.gammaincc, [EDGES, EDGES]),
        ("betainc", scipy.special.betainc, [EDGES, EDGES, EDGES]),
    ],
)
def test_the_edges_of_the_domain_are_scipys(name, in_scipy, choices, backend):
    arguments = np.meshgrid(*(np.array(each, float) for each in choices))
    actual = getattr(nf, name)(*arguments, backend=backend)
    np.testing.assert_allclose(actual, in_scipy(*arguments), rtol=1e-13)


@both_backends
def test_limits_and_results_whose_parts_overflow(backend):
    with nf.use_backend(backend):
        assert nf.zeta(INF, [0.5, 1, 2]).tolist() == [INF, 1, 0]
        assert nf.zeta(2.0, [INF, 1e300]).tolist() == pytest.approx([0, 1e-300], rel=1e-15, abs=0)
        assert nf.zeta(2001.0, [-0.5, -0.4, -0.6]).tolist() == [0, -INF, INF]
        assert nf.polygamma(300, 200.0) == pytest.approx(
            float(mpmath.polygamma(300, 200)), 1e-15, 0
        )
        assert np.isnan(nf.polygamma([0.5, INF], 1.0)).all()
        assert nf.igamma(1e300, [0.99e300, 1e300, 1.01e300]).tolist() == [0, 0.5, 1]
        assert nf.betainc(1.5e308, 1.5e308, [0.49, 0.5, 0.51]).tolist() == [0, 0.5, 1]


@pytest.mark.parametrize(
    ("name", "root"),
    [
        ("lgamma", 1),
        ("lgamma", 2),
        ("lgamma", -2.4570247382208006),
        ("lgamma", -3.955294284858598),
        ("digamma", 1.4616321449683623),
        ("digamma", -0.5040830082644554),
        ("digamma", -2.6107208684441447),
    ],
)
def test_digits_beside_a_root(name, root):
    for dtype in (np.float32, np.float64)[: 1 + (root > 0)]:
        x = dtype(root) + np.spacing(dtype(root)) * np.arange(-3, 4, dtype=dtype)
        function = getattr(nf, name)
        np.testing.assert_array_max_ulp(function(x), function(x, backend="reference"), 3)


def test_libnd4j_gives_infinity_at_the_poles_of_digamma():
    (z,) = nf.execute("digamma", [np.array([-3.0, -0.0, 0.0, 1.0])])
    assert z.tolist() == pytest.approx([INF, INF, INF, -np.euler_gamma])


def test_an_element_stops_by_itself_whatever_its_neighbours_need():
    a, x = np.random.default_rng(0).exponential(5, (2, 200))
    alone = [nf.igammac(*pair) for pair in zip(a, x, strict=True)]
    assert nf.igammac(a, x).tolist() == alone


def test_a_loop_can_be_fused_with_a_reduction():
    x = np.random.default_rng(0).uniform(1, 2, (3, 37))

    def formula(x):
        return x * nf.zeta(nf.reduce_sum(x, axis=1, keepdims=True) / 20, 1.5)

    np.testing.assert_allclose(nf.fuse(formula)(x), formula(x), rtol=1e-14)


def test_float32_polygamma_beside_a_root():
    x = np.float32([-0.4957151, -0.49571514, -1.4981])
    exact = np.float32([float(mpmath.polygamma(2, float(each))) for each in x])
    np.testing.assert_array_max_ulp(nf.polygamma(np.float32(2), x), exact, 1)


def test_float32_betainc_at_the_peak_of_huge_parameters():
    a, b, x = np.float32([1.0740407e25, 1.5809857e37, 6.793488e-13])
    nf.testing.assert_matches(nf.betainc(a, b, x), "betainc", a, b, x)

"""`check` catches planted faults, passes NumPy and PyTorch, and is right where it fails them."""

import subprocess
import sys
from functools import partial
from pathlib import Path

import mpmath
import numpy as np
import pytest

import ndforge as nf
from benchmarks.check_peers import check_peer
from benchmarks.planted_faults.planting import faults
from benchmarks.planted_faults.rules import RULES
from ndforge.registry import find
from ndforge.testing.equivalents import Equivalent


@pytest.mark.long
def test_planted_faults_are_caught():
    families = ["index_map", "tally", "triples"]
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks.planted_faults", *families, "--each", "3"],
        cwd=Path(__file__).parents[1],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr


SOUND = ["add", "divide", "pow", "exp", "log", "tanh", "softmax", "pad", "maxpool2d"]
SOUND += ["reduce_sum", "reduce_max", "argmax", "cumsum", "tensormmul"]


@pytest.mark.long
@pytest.mark.parametrize(
    ("op", "library"),
    [(op, name) for op in SOUND for name in ("NumPy", "PyTorch") if Equivalent(find(op), name)],
)
def test_no_false_alarm(op, library):
    if library == "PyTorch":
        pytest.importorskip("torch")
    report = check_peer(find(op), library, "float32", cases=26)
    assert report.status == "passed", str(report)


def test_a_range_may_round_once_or_twice():
    start, step = 7.2401142643058165, -1 / 3
    with mpmath.workprec(200):
        fused = np.array([float(start + i * mpmath.mpf(step)) for i in range(40)])
    unfused = start + np.arange(40) * step
    assert (fused != unfused).any()
    for z in (fused, unfused):
        nf.testing.assert_matches(z, "range", start, -6, step)


def test_a_python_scalar_may_keep_its_precision():
    x, arguments = (
        np.float32([[1e18]]),
        {"depth_radius": 0, "bias": 2.0, "alpha": 1.0, "beta": -0.3},
    )
    for beta in (-0.3, float(np.float32(-0.3))):
        z = x * (2 + x.astype(float) ** 2) ** -beta
        nf.testing.assert_matches(z.astype(np.float32), "lrn", x, **arguments)


def norm(x):
    return mpmath.sqrt(mpmath.fsum(x, squared=True))


def mean(x):
    return mpmath.fsum(x) / len(x)


def stdev(x):
    return norm([element - mean(x) for element in x]) / mpmath.sqrt(len(x))


@pytest.mark.parametrize(
    ("op", "formula", "x", "theirs"),
    [
        ("reduce_norm2", norm, [0, 5e37], np.inf),
        ("reduce_norm2", norm, [0, 1e-29], 0),
        ("reduce_stdev", stdev, [0, 2e25], np.inf),
        ("reduce_stdev", stdev, [0, 2e-30], 0),
        ("reduce_mean", mean, [3e38, 3e38], np.inf),
        ("reduce_mean", mean, [np.inf, 0], np.nan),
        ("reduce_prod", mpmath.fprod, [1e-30, 1e-30, 1e30], 0),
        ("reduce_prod", mpmath.fprod, [1e30, 1e30, 0], np.nan),
        ("sigmoid", lambda x: [1 / (1 + mpmath.exp(-x[0]))], [-90], [0]),
        ("sqrt", lambda x: [mpmath.sqrt(x[0])], [0.8], [0.89442724]),
    ],
)
def test_mpmath_confirms_the_faults_in_the_manual(op, formula, x, theirs):
    x = np.float32(x)
    exact = np.float32(formula(list(map(mpmath.mpf, x.tolist()))))
    nf.testing.assert_matches(exact, op, x)
    with pytest.raises(AssertionError):
        nf.testing.assert_matches(np.float32(theirs), op, x)


def tanh_gelu(x):
    return x * (1 + mpmath.tanh(mpmath.sqrt(2 / mpmath.pi) * (x + 0.044715 * x**3))) / 2


@pytest.mark.parametrize(
    ("op", "formula", "inputs", "theirs"),
    [
        ("precise_gelu", tanh_gelu, [-3], -0.003637433),
        ("digamma", mpmath.digamma, [1.984154], 0.4125134),
        (
            "igammac",
            partial(mpmath.gammainc, regularized=True),
            [8.001399e-30, 1.13564e-39],
            7.1751445e-28,
        ),
        (
            "betainc",
            lambda a, b, x: mpmath.betainc(a, b, 0, x, True),
            [138.61876, 47.688793, 0.57268727],
            5.123554e-07,
        ),
        ("fmod", mpmath.fmod, [3.4028235e38, 0.49013793], np.nan),
    ],
)
def test_mpmath_confirms_the_inaccurate_functions_in_the_manual(op, formula, inputs, theirs):
    inputs = np.float32(inputs)
    with mpmath.workprec(200):
        exact = np.float32(formula(*map(mpmath.mpf, inputs.tolist())))
    nf.testing.assert_matches(exact, op, *inputs)
    with pytest.raises(AssertionError):
        nf.testing.assert_matches(np.float32(theirs), op, *inputs)


@pytest.mark.parametrize("kind", RULES)
def test_every_kind_of_fault_compiles(kind):
    """A rewrite that does not compile is skipped in silence, and so might a whole kind be."""
    # A seed samples a few ops, which may have no place for this kind.
    found = (fault for seed in range(4) for fault in faults("reduce", [kind], seed))
    assert next(found).edit.kind == kind

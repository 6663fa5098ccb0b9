"""Every gradient op is the derivative of its op, and gradcheck catches those that are not."""

from contextlib import suppress
from random import Random

import numpy as np
import pytest
from support import every_backend, normal

import ndforge as nf
from ndforge.generated.index import DEFINITIONS
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOAT64
from ndforge.registry import find
from ndforge.testing import NothingComparedError, gradcheck
from ndforge.testing.pairing import SUFFIXES, Pair

DIFFERENTIABLE = [
    name for name in DEFINITIONS if any(name + suffix in DEFINITIONS for suffix in SUFFIXES)
]


@every_backend
@pytest.mark.parametrize("name", DIFFERENTIABLE)
def test_gradient_op(name, backend):
    random, op = Random(f"{name} {backend}"), find(name)
    # Whole numbers bring zeros and ties.
    for values, wanted in (("normal", 4), ("whole", 2)):
        passed = 0
        for _ in range(40):
            arguments = op.draw(Draw(random, FLOAT64, most=8, values=values))
            with suppress(NothingComparedError):  # empty, or outside the domain
                gradcheck(name, **arguments, backend=backend)
                passed += 1
            if passed == wanted:
                break
        assert passed == wanted


def test_gradient_that_is_right_only_for_all_ones():
    def scaled_by_the_wrong_element(x, grad):
        return 3 * x**2 * grad[::-1]

    x = np.array([1.0, 2.0, 3.0])
    np.testing.assert_array_equal(scaled_by_the_wrong_element(x, np.ones(3)), nf.cube_bp(x, x**0))
    with pytest.raises(AssertionError, match=r"cube_bp: the gradient of x\[0\] is .*; finite diff"):
        gradcheck("cube", x, gradient=scaled_by_the_wrong_element)


@pytest.mark.parametrize("factor", [1.0001, 0, -1, np.nan, np.inf])
@pytest.mark.parametrize("shape", [(3, 4), (8, 10)])
def test_one_wrong_element_is_named(shape, factor):
    def gradient(x, y, grad):
        grad_y = -grad * x / y**2
        grad_y[2, 1] *= factor
        return grad / y, grad_y

    with pytest.raises(AssertionError, match=r"the gradient of y\[2, 1\] is"):
        gradcheck("divide", np.ones(shape), normal(*shape, dtype=float), gradient=gradient)


@pytest.mark.parametrize("size", [6, 30])
class TestKinks:
    def check(self, size, share):
        x = np.resize([0.0, 2.0, -1.0], size)
        gradcheck("maximum", x, 0, gradient=lambda x, y, grad: self.split(grad, share(x - y)))

    def split(self, grad, share):
        return grad * share, np.sum(grad * (1 - share))

    @pytest.mark.parametrize("at_tie", [0, 0.5, 1])
    def test_any_slope_between_the_sides_passes(self, size, at_tie):
        self.check(size, lambda gap: np.heaviside(gap, at_tie))

    @pytest.mark.parametrize("at_tie", [-0.1, 1.1, np.nan])
    def test_slope_beyond_both_sides_fails(self, size, at_tie):
        with pytest.raises(AssertionError, match="the two sides of a kink"):
            self.check(size, lambda gap: np.heaviside(gap, at_tie))

    def test_kinks_do_not_hide_a_fault_elsewhere(self, size):
        def share(gap):
            return np.heaviside(gap, 0.5) + 0.001 * (gap == 2) * (np.arange(size) == 4)

        with pytest.raises(AssertionError, match=r"x\[4\] is"):
            self.check(size, share)

    def test_kinks_everywhere_do_not_hide_a_fault(self, size):
        with pytest.raises(AssertionError, match="near the given inputs"):
            gradcheck(
                "maximum", *np.ones((2, size)), gradient=lambda x, y, grad: (grad / 2, grad / 2)
            )


def test_calls_do_not_grow_with_the_input(monkeypatch):
    calls, results = [], Pair.results
    monkeypatch.setattr(Pair, "results", lambda *args: calls.append(1) or results(*args))
    gradcheck("cube", 3 + normal(500, dtype=float) / 4)
    assert len(calls) == 9


@pytest.mark.parametrize("dtype", ["int32", "bool", "float16", "float32"])
def test_inputs_are_taken_as_float64(dtype):
    x = np.array([3, 0, 5]).astype(dtype)
    gradcheck("divide", x, 2)
    gradcheck("reduce_sum", x, dtype="float32")
    with pytest.raises(AssertionError, match=r"x\[0\] is"):
        gradcheck("reduce_sum", x, gradient=lambda x, grad: np.full(3, 2 * grad))


@pytest.mark.parametrize(
    "x",
    [normal(5, dtype=float) * 1e-30, normal(5, dtype=float) * 1e30, normal(5, dtype=float) + 1e6],
    ids=["tiny", "huge", "offset"],
)
def test_steps_suit_the_data(x):
    gradcheck("reduce_stdev", x)
    with pytest.raises(AssertionError, match="finite differences give"):
        gradcheck("reduce_stdev", x, gradient=lambda **kw: 1.01 * nf.reduce_stdev_bp(**kw))


@pytest.mark.parametrize(
    ("op", "inputs"),
    [
        ("divide", (4e-310, 8e-311)),
        ("divide", (1e231, 4e306)),
        ("reduce_sqnorm", ([3e-233, 9e-232],)),
        ("reduce_sum", ([-1.0, -1.79e308],)),
    ],
)
def test_no_false_alarm_at_the_ends_of_float64(op, inputs):
    with suppress(NothingComparedError):
        gradcheck(op, *inputs)


def test_results_that_are_not_finite_are_left_out():
    gradcheck("divide", [1.0, 2.0, np.nan], [0.0, 3.0, 1.0])


@pytest.mark.parametrize(
    ("op", "x"), [("cube", []), ("cube", [np.nan]), ("reduce_sum", [1.0, np.inf])]
)
def test_comparing_nothing_fails(op, x):
    with pytest.raises(AssertionError, match="nothing was compared"):
        gradcheck(op, x)


def test_gradient_of_the_wrong_shape():
    with pytest.raises(AssertionError, match=r"'y': \(2,\)}; expected .*'y': \(\)}"):
        gradcheck("divide", [1.0, 2.0], 3.0, gradient=lambda x, y, grad: (grad, grad))


def test_op_without_a_gradient():
    with pytest.raises(ValueError, match="argmax has no gradient op"):
        gradcheck("argmax", [1.0])

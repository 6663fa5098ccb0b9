"""The activations' tails, corners and argument forms, which drawn cases do not pin down."""

import mpmath
import numpy as np
import pytest
from support import assert_same, every_backend

import ndforge as nf

pytestmark = every_backend


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [
        ("elu", -1, np.inf),
        ("hardsigmoid", 0, 1),
        ("hardtanh", -1, 1),
        ("log_sigmoid", -np.inf, 0),
        ("lrelu", -np.inf, np.inf),
        ("mish", 0, np.inf),
        ("rationaltanh", -1.7159, 1.7159),
        ("rectifiedtanh", 0, 1),
        ("relu6", 0, 6),
        ("softplus", 0, np.inf),
        ("softsign", -1, 1),
        ("swish", 0, np.inf),
        ("thresholdedrelu", 0, np.inf),
    ],
)
def test_infinities_give_the_limits_and_nan_stays(name, low, high, backend):
    z = getattr(nf, name)(np.float32([-np.inf, np.inf, np.nan]), backend=backend)
    assert_same(z, np.float32([low, high, np.nan]))


@pytest.mark.parametrize("name", ["swish", "mish"])
def test_the_lower_tail_outlasts_its_exponential(name, backend):
    x = np.float32([-60, -87, -88, -91, -100, -107])
    expected = np.float32([value * mpmath.exp(value) for value in x.tolist()])
    np.testing.assert_array_max_ulp(getattr(nf, name)(x, backend=backend), expected, 3)


def test_log_softmax_of_masked_lanes(backend):
    x = np.float32([[900, -100, -np.inf], [-np.inf, -np.inf, -np.inf]])
    assert_same(nf.log_softmax(x, backend=backend), np.float32([[0, -1000, -np.inf], [np.nan] * 3]))
    grad_x = nf.log_softmax_bp(x[0], np.float32([1, 2, 0]), backend=backend)
    assert_same(grad_x, np.float32([-2, 2, 0]))


def test_execute_gives_prelu_gradient_the_shape_of_alpha(backend):
    x = -np.arange(24, dtype="float32").reshape(2, 3, 4)
    alpha = np.asfortranarray(np.float32([[1, 2], [3, 4]]))
    grad_x, grad_alpha = nf.execute("prelu_bp", [x, alpha, x**0], i_args=[-1], backend=backend)
    assert_same(grad_alpha, x.sum((0, 1)).reshape(2, 2))
    assert_same(grad_x[1, 2], np.float32([1, 2, 3, 4]))


def test_slopes_that_do_not_fit(backend):
    x = np.ones((2, 3))
    with pytest.raises(ValueError, match=r"prelu: alpha has shape \(2,\); .* broadcasts to \(2, 3"):
        nf.prelu(x, np.ones(2), backend=backend)
    with pytest.raises(ValueError, match=r"prelu: alpha .* as many elements as \(1, 3\)"):
        nf.execute("prelu", [x, np.ones(2)], backend=backend)
    with pytest.raises(ValueError, match=r"prelu: shared_axes is \(-1,\); expected .* 0 to 1"):
        nf.execute("prelu", [x, np.ones(1)], i_args=[-1], backend=backend)

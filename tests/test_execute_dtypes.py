"""Inputs of unlike dtypes or shapes: `execute` follows libnd4j, where named functions promote."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from support import assert_same

import ndforge as nf

X = np.float32([[0.5, -2], [3, 0.25]])
WIDE, ROW, HALF_ROW = np.float64([[1, 2], [3, 4]]), np.float64([2, 3]), np.float16([2, 3])
IMAGE = X.reshape(1, 1, 2, 2)


@pytest.mark.parametrize(
    ("name", "inputs", "i_args", "dtypes"),
    [
        ("multiply_bp", [X, HALF_ROW, WIDE], [], "float32 float16"),
        ("Pow_bp", [X, ROW, X], [], "float32 float64"),
        ("mod_bp", [X, ROW, X], [], "float32 float64"),
        ("tanh_bp", [X, WIDE], [], "float32"),
        ("softmax_bp", [X, WIDE], [], "float32"),
        ("prelu", [X, ROW], [], "float32"),
        ("prelu_bp", [X, HALF_ROW, WIDE], [], "float32 float16"),
        ("layer_norm", [X, ROW], [1], "float32"),
        ("layer_norm_bp", [X, ROW, X], [1], "float32 float64"),
        ("layer_norm_bp", [X, ROW, HALF_ROW, X], [1], "float32 float64 float16"),
        ("fused_batch_norm", [IMAGE, HALF_ROW, ROW], [0, 1], "float32 float16 float16"),
        ("tf_atan2", [X, ROW], [], "float32"),
        ("igamma", [abs(X), ROW], [], "float32"),
        ("mergeadd", [X, WIDE], [], "float32"),
        ("mergemax", [np.int32([1, 5]), np.int64([2, 3])], [], "int32"),
        ("mergeavg", [np.int32([1, 5]), np.int32([2, 3])], [], "float64"),
        ("mergemax_bp", [X, WIDE, X], [], "float32 float64"),
    ],
)
def test_a_result_has_the_dtype_of_its_input(name, inputs, i_args, dtypes):
    results = nf.execute(name, inputs, i_args=i_args, backend="reference")
    assert [z.dtype.name for z in results] == dtypes.split()
    widened = [x.astype("float64") for x in inputs]
    exact = nf.execute(name, widened, i_args=i_args, backend="reference")
    for z, expected in zip(results, exact, strict=True):
        assert_allclose(z, expected.astype(z.dtype), 1e-6)


def test_kernels_give_those_dtypes_too():
    grad_x, grad_y = nf.execute("add_bp", [X, ROW, WIDE])
    assert_same(grad_x, WIDE.astype("float32"))
    assert_same(grad_y, np.float64([4, 6]))


def test_softmax_bp_accepts_the_forward_result():
    with nf.use_backend("reference"):
        (grad_x,) = nf.execute("softmax_bp", [X, X, nf.softmax(X, 0)], i_args=[0])
        assert_same(grad_x, nf.softmax_bp(X, X, 0))


@pytest.mark.parametrize(
    ("name", "inputs", "error", "message"),
    [
        ("zeta", [WIDE, ROW], ValueError, r"q has shape \(2,\); expected that of x, \(2, 2\)"),
        ("polygamma", [ROW, WIDE], ValueError, r"x has shape \(2, 2\); expected that of n"),
        ("betainc", [WIDE, WIDE, ROW], ValueError, r"x has shape \(2,\); expected that of a"),
        ("bitwise_or", [np.int8([1]), np.int32([256])], TypeError, "y has dtype int32; .* int8"),
        ("rms_prop_updater", [X, WIDE], TypeError, "s has dtype float64; expected that of grad"),
    ],
)
def test_what_libnd4j_refuses(name, inputs, error, message):
    with pytest.raises(error, match=message):
        nf.execute(name, inputs, t_args=[1, 1, 1], i_args=[1])


def test_byte_order_is_no_difference_of_dtype():
    (z,) = nf.execute("bitwise_or", [np.int32([1]), np.array([2], ">i4")], backend="reference")
    assert_same(z, np.int32([3]))

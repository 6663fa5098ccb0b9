"""What the named functions and `execute` take, and how they refuse the rest."""

import operator
from itertools import product

import numpy as np
import pytest
from ml_dtypes import bfloat16
from support import assert_same, every_backend

import ndforge as nf
from ndforge.backends import BACKENDS
from ndforge.reference.core.dtypes import ALL, BFLOAT16
from ndforge.registry import find

X = np.ones((2, 3), np.float32)
NUMPYS = [dtype.numpy for dtype in ALL if dtype is not BFLOAT16]


def result_dtype(op, *inputs):
    return find(op).resolve(find(op).name_arguments(inputs, {})).outcome.outputs[0][1].numpy


@pytest.mark.parametrize(
    ("op", "numpys"), [("add", np.add), ("divide", np.divide), ("pow", np.power)]
)
def test_dtypes_promote_as_in_numpy(op, numpys):
    operands = [*(np.ones(1, dtype) for dtype in NUMPYS), True, 1, 1.0]
    for x, y in product(operands, repeat=2):
        assert result_dtype(op, x, y) == numpys(x, y).dtype, (x, y)


@pytest.mark.parametrize(
    ("op", "numpys"),
    [("reduce_sum", np.sum), ("reduce_mean", np.mean), ("exp", np.exp), ("argmax", np.argmax)],
)
def test_result_dtypes_are_numpys(op, numpys):
    for dtype in NUMPYS:
        assert result_dtype(op, np.ones(1, dtype)) == numpys(np.ones(1, dtype)).dtype


def test_bfloat16_promotes_like_float16():
    others = {1.0: bfloat16, np.int8(2): bfloat16, np.float16(3): np.float32, np.int32(4): float}
    for other, expected in others.items():
        assert result_dtype("add", bfloat16(1), other) == expected


@every_backend
@pytest.mark.parametrize(
    ("op", "compare"), [("less", operator.lt), ("greater", operator.gt), ("equals", operator.eq)]
)
def test_integer_comparisons_are_exact(op, compare, backend):
    sides = [
        np.int64(-1),
        np.int64(2**63 - 1),
        np.uint64(2**63),
        np.uint64(2**64 - 1),
        np.uint8(44),
    ]
    for x, y in product([*sides, 300, -1, 2**63], repeat=2):
        assert getattr(nf, op)(x, y, backend=backend) == compare(int(x), int(y)), (x, y)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32"])
def test_python_numbers_round_alike_on_both_backends(dtype):
    zero = nf.cast(0, dtype)
    numbers = [
        0.1,
        65519.9,
        65520.0,
        2.0**-25,
        3 * 2.0**-25,
        1 + 2**-8 + 2**-40,
        1e-40,
        1e300,
        10**30,
    ]
    for number in [*numbers, *(-number for number in numbers), np.inf, 0.0, 7]:
        assert nf.add(zero, number) == nf.add(zero, number, backend="reference"), number


class Tensor:
    """Another framework's, as far as DLPack can tell."""

    def __init__(self, array):
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__


@every_backend
def test_anything_array_like(backend, tmp_path):
    mapped = np.memmap(tmp_path / "x", float, "w+", shape=2)
    mapped[:] = 1, 2
    for x in ([1.0, 2], (1.0, 2), range(1, 3), Tensor(np.array([1.0, 2])), mapped):
        z = nf.multiply(x, np.float64(2), backend=backend)
        assert type(z) is np.ndarray
        assert_same(z, np.array([2.0, 4]))
    assert nf.add(mapped, 1, out=mapped, backend=backend) is mapped


@every_backend
def test_any_non_zero_byte_is_true(backend):
    x = np.uint8([0, 1, 2, 128]).view(bool)
    assert_same(nf.boolean_and(x, True, backend=backend).view(np.uint8), np.uint8([0, 1, 1, 1]))
    assert nf.reduce_sum(x, backend=backend) == 3


@every_backend
def test_out_takes_same_kind_casts(backend):
    assert_same(nf.add([1, 200], 100, np.empty(2, np.int8), backend), np.int8([101, 44]))
    assert_same(nf.greater([1, 3], 2, np.empty(2), backend), np.array([0.0, 1]))
    mean, variance = out = np.empty(()), np.empty((), np.float32)
    assert nf.moments([1, 5], out=out, backend=backend) == (mean, variance) == (3, 4)


def read_only(array):
    array.flags.writeable = False
    return array


BAD_CALLS = [
    ("add", (X, np.ones(4)), {}, ValueError, r"\(2, 3\) and \(4,\) do not broadcast"),
    ("add", (X,), {}, TypeError, "'y' is missing"),
    ("add", (X, X), {"x": X}, TypeError, "'x' is given twice"),
    ("add", (X, X), {"dtyp": int}, TypeError, "no argument 'dtyp'; did you mean 'dtype'"),
    ("add", (X, X), {"dtype": "flaot32"}, TypeError, "dtype: .* did you mean 'float32'"),
    ("add", (X, None), {}, TypeError, "y: dtype object is not supported"),
    ("add", (X, "1"), {}, TypeError, "y: dtype <U1 is not supported"),
    ("add", (X, 1j), {}, TypeError, "y: dtype complex128 is not supported"),
    ("add", (X, [[1], [2, 3]]), {}, ValueError, "y: .*inhomogeneous"),
    ("add", (np.ma.masked_array(X), X), {}, TypeError, "x: got a masked array"),
    ("add", (X.astype(np.int8), 300), {}, ValueError, "y is 300, which int8 cannot hold"),
    ("add", (X, 10**400), {}, ValueError, "cannot hold"),
    ("subtract", (X > 0, X > 0), {}, TypeError, "are bool"),
    ("shift_bits", (X, 1), {}, TypeError, "x is float32; expected an integer"),
    ("pow", (X.astype(int), [1, 1, -2]), {}, ValueError, r"y\[2\] is -2"),
    ("relu", (X, [1, 2]), {}, TypeError, r"cutoff: expected one number, got shape \(2,\)"),
    ("softmax", (X, 2), {}, ValueError, "axis 2 is out of range for an array of rank 2"),
    ("softmax", (X, 1.0), {}, TypeError, "axis: expected an integer, got 1.0"),
    ("softmax", (X, True), {}, TypeError, "axis: expected an integer, got True"),
    ("reduce_sum", (X, 10**30), {}, ValueError, "out of range"),
    ("reduce_sum", (X, (1, -1)), {}, ValueError, "more than once"),
    ("reduce_sum", (X, 0, "yes"), {}, TypeError, "keepdims: expected True or False"),
    ("reduce_sum_bp", (X, [1, 2, 3], 1), {}, ValueError, r"grad has shape \(3,\); expected \(2,\)"),
]


@pytest.mark.parametrize(("op", "args", "kwargs", "kind", "message"), BAD_CALLS)
def test_bad_input_is_named_alike_on_both_backends_and_writes_nothing(
    op, args, kwargs, kind, message
):
    messages = set()
    for backend in BACKENDS:
        out = np.full(X.shape, 99.0)
        with pytest.raises(kind, match=f"^{op}: .*{message}") as caught:
            getattr(nf, op)(*args, **kwargs, out=out, backend=backend)
        assert (out == 99).all()
        messages.add(str(caught.value))
    assert len(messages) == 1


@every_backend
@pytest.mark.parametrize(
    ("out", "kind", "message"),
    [
        (np.zeros((3, 2)), ValueError, r"got shape \(3, 2\); expected \(2, 3\)"),
        (np.zeros((2, 3), int), TypeError, "got dtype int64"),
        (np.zeros((2, 3), complex), TypeError, "complex128 is not supported"),
        (read_only(np.zeros((2, 3))), ValueError, "read-only"),
        (np.ma.zeros((2, 3)), TypeError, "masked"),
        (np.lib.stride_tricks.as_strided(np.zeros(4), (2, 3), (8, 8)), ValueError, "share memory"),
        ([[[0] * 3] * 2], TypeError, "got list; expected a NumPy array"),
        ((), ValueError, "got 0 arrays; expected 1"),
    ],
)
def test_a_bad_out(out, kind, message, backend):
    with pytest.raises(kind, match=f"^add: out: .*{message}"):
        nf.add(X, X, out, backend)
    assert not np.any(out)


@every_backend
def test_two_results_cannot_share_an_out(backend):
    nf.moments(X, 0, out=(np.zeros(3), np.zeros(3)), backend=backend)
    with pytest.raises(ValueError, match="share memory"):
        nf.moments(X, 0, out=(np.zeros(3),) * 2, backend=backend)


def test_misspelt_names():
    with pytest.raises(AttributeError, match="did you mean 'softmax'"):
        _ = nf.softmx
    with pytest.raises(AttributeError, match="did you mean 'multiply'"):
        _ = nf.Mul
    with pytest.raises(ValueError, match="no op 'reduce_summ'; did you mean 'reduce_sum'"):
        nf.execute("reduce_summ", [X])
    with pytest.raises(ValueError, match="did you mean 'reference'"):
        nf.add(X, X, backend="refrence")
    with pytest.raises(ValueError, match="backend is 'gpu'"), nf.use_backend("gpu"):
        pass


@every_backend
def test_execute_keeps_libnd4js_dtypes(backend):
    def execute(op, *inputs, **arguments):
        return nf.execute(op, inputs, backend=backend, **arguments)[0]

    assert_same(execute("Pow", np.int32([2]), np.float32([3.9])), np.int32([8]))
    assert_same(execute("reduce_sum", np.int8([100, 100])), np.array(-56, np.int8))
    assert_same(execute("boolean_or", np.float32([0, 2]), np.float32([0, 0])), np.float32([0, 1]))
    assert execute("argmax", X, d_args=["int32"], i_args=[2**31 - 1]).dtype == np.int32
    assert type(execute("add", nf.legacy_empty("float32"), X)) is type(nf.legacy_empty("int8"))
    with pytest.raises(TypeError, match="realdiv: dtype is int64"):
        execute("realdiv", [1], [2])


@pytest.mark.parametrize(
    ("inputs", "message"),
    [([X], "inputs lacks y"), ([X] * 3, "got 3 inputs"), (X, "expected a list")],
)
def test_execute_counts_its_inputs(inputs, message):
    with pytest.raises((TypeError, ValueError), match=f"^add: .*{message}"):
        nf.execute("add", inputs)


def test_execute_names_a_bad_argument():
    with pytest.raises(TypeError, match="reduce_sum: i_args is 1; expected a list"):
        nf.execute("reduce_sum", [X], i_args=1)
    with pytest.raises(ValueError, match="relu: cutoff is inf, which int32 cannot hold"):
        nf.execute("relu", [np.int32([1])], t_args=[np.inf])


def test_output_shapes():
    assert nf.output_shapes("divide_bp", [(10**6, 1), (10**6,), (10**6, 10**6)]) == [
        (10**6, 1),
        (10**6,),
    ]
    assert nf.output_shapes("reduce_sum", [(2, 3), np.array([1])], b_args=[True]) == [(2, 1)]
    with pytest.raises(TypeError, match="axis: its values decide the shapes"):
        nf.output_shapes("reduce_sum", [(2, 3), (1,)])

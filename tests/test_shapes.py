"""Joining, splitting, reshaping and creating, at sizes and in forms that no other test reaches."""

from random import Random

import numpy as np
import pytest
from support import as_tuple, assert_same, every_backend, numbers, threads

import ndforge as nf
from ndforge.functions import Handler
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import BY_NAME
from ndforge.registry import find


def numpy_reverse_sequence(x, lengths, seq_axis, batch_axis):
    z = np.array(x)
    for sequence, length in zip(
        np.moveaxis(z, (batch_axis, seq_axis), (0, 1)), lengths, strict=True
    ):
        sequence[:length] = sequence[:length][::-1].copy()
    return z


def numpy_sequence_mask(lengths, max_len, dtype, grows):
    if grows or max_len is None:
        max_len = max(int(lengths.max(initial=0)), max_len or 0)
    return (np.arange(max_len) < lengths[..., None]).astype(dtype)


IN_NUMPY = {
    "concat": lambda x, axis: np.concatenate(x, axis),
    "stack": lambda x, axis: np.stack(x, axis),
    "unstack": lambda x, axis: tuple(np.moveaxis(x, axis, 0)),
    "split": lambda x, num_splits, axis: tuple(np.split(x, num_splits, axis)),
    "repeat": lambda x, repeats, axis, output_size: np.repeat(x, np.int64(repeats), axis),
    "roll": lambda x, shift, axis: np.roll(x, shift, axis),
    "tile": lambda x, reps: np.tile(x, reps),
    "reverse_sequence": numpy_reverse_sequence,
    "sequence_mask": numpy_sequence_mask,
}


@pytest.mark.parametrize("dtype", ["uint8", "float32"])
@pytest.mark.parametrize("name", IN_NUMPY)
def test_large_drawn_cases(name, dtype):
    random = Random(f"{name} {dtype}")
    for most in (500, 20_000, 400_000) * 6:
        arguments = find(name).draw(Draw(random, BY_NAME[dtype], most=most, values="spread"))
        if "lengths" in arguments:  # one kernel will do
            arguments["lengths"] = arguments["lengths"].astype(int)
        with threads(3):
            results = as_tuple(getattr(nf, name)(**arguments))
        for result, expected in zip(results, as_tuple(IN_NUMPY[name](**arguments)), strict=True):
            assert_same(result, np.asarray(expected, dtype))


@pytest.mark.parametrize("dtype", ["uint8", "float32"])
@pytest.mark.parametrize("count", [2, 3, 4, 5, 8, 19, 300])
def test_elements_that_take_turns(count, dtype):
    for length in (7, 8, 31, 32, 33, 100, 200_000 // count + 1):
        whole = numbers(length, count, dtype=dtype)
        with threads(3):
            columns = nf.unstack(whole, 1)
            assert_same(np.array(columns), whole.T)
            assert_same(nf.stack(columns, 1), whole)


@pytest.mark.parametrize("dtype", ["uint8", "float32"])
def test_every_short_count_and_length(dtype):
    for n in (*range(1, 70), 127, 128, 129, 300, 2100):
        x = numbers(n, dtype=dtype)
        assert_same(nf.strided_slice(x, -1, -n - 1, -2), x[::-2])
        assert_same(nf.tile(x, 200), np.tile(x, 200))
        for count in (1, 2, 3, 4, 7, 16, 17, 31, 32):
            assert_same(nf.repeat(x, count), np.repeat(x, count))
            assert_same(nf.tile(x[:, None], count), np.tile(x[:, None], count))


@pytest.mark.parametrize("dtype", ["uint8", "float32", "float64"])
@pytest.mark.parametrize("shape", [(1, 9001), (700, 3), (301, 123)])
def test_short_counts_among_long_ones(dtype, shape):
    random = np.random.default_rng(0)
    x, counts = random.integers(0, 256, shape).astype(dtype), random.integers(0, 4, shape[1])
    counts[2::50] = 65
    assert_same(nf.repeat(x, counts, 1), np.repeat(x, counts, 1))


def test_a_list_of_thousands_is_planned_once(monkeypatch):
    whole, plans, plan = numbers(5000, 3), [], Handler.plan
    monkeypatch.setattr(Handler, "plan", lambda *args: plans.append(1) or plan(*args))
    for _ in range(2):
        rows = nf.unstack(whole)
        assert_same(nf.stack(rows, 1), whole.T)
        assert_same(nf.concat(rows), whole.ravel())
        nf.unstack(2 * whole, out=rows)
        assert_same(np.array(rows), 2 * whole)
    assert len(plans) == 4


def test_large_plans_make_way_for_each_other():
    x, empty = np.ones(3), np.ones((0,) * 64)  # a key of a kilobyte
    for count in range(1000, 1040):
        assert_same(nf.flatten([empty] * count + [x]), x)


def test_a_long_list_of_outputs_may_overlap_the_input():
    whole = numbers(100, 3)
    expected = whole[::-1].copy()
    nf.unstack(whole, out=list(whole[::-1]))
    assert_same(whole, expected)
    with pytest.raises(ValueError, match="two of the arrays share memory"):
        nf.unstack(expected, out=[*whole[:99], whole[40]])


def test_a_shape_that_holds_itself():
    shape = []
    shape.append(shape)
    with pytest.raises(ValueError, match="reshape: shape"):
        nf.reshape(np.ones(1), shape)


@every_backend
def test_memory_order(backend):
    x = numbers(2, 6)
    with nf.use_backend(backend):
        by_columns = nf.order(x, "F")
        results = [
            (by_columns, x),
            (nf.set_shape(by_columns, (3, 4)), x.reshape(3, 4)),
            (nf.execute("reshape", [x], i_args=[-102, 4, -1])[0], x.reshape(4, 3)),
            (nf.execute("eye", [], i_args=[-102, 2, 3])[0], np.eye(2, 3, dtype="float32")),
        ]
        assert nf.order(by_columns).flags.c_contiguous
        assert nf.set_shape(x, (3, 4)).flags.c_contiguous
    for result, expected in results:
        assert np.isfortran(result)
        assert_same(result, expected)


@every_backend
def test_mixed_dtypes_promote(backend):
    joined = nf.concat([np.uint8([200]), np.float32([0.5])], backend=backend)
    assert_same(joined, np.float32([200, 0.5]))


@every_backend
def test_lin_space_ends_exactly_and_does_not_overflow(backend):
    with nf.use_backend(backend):
        assert nf.lin_space(0.1, 0.3, 50)[-1] == 0.3
        assert_same(nf.lin_space(0, 10, 11), np.arange(11.0))
        top = 2.0**1023
        assert_same(nf.lin_space(-1.5 * top, 1.5 * top, 4), np.array([-1.5, -0.5, 0.5, 1.5]) * top)


def test_long_lin_space():
    assert_same(nf.lin_space(0, 100_000, 400_001, "float32"), np.arange(400_001, dtype="f") / 4)


X = np.float32([[1, 2, 3], [4, 5, 6]])
NONE = np.int64([])


@every_backend
@pytest.mark.parametrize(
    ("name", "inputs", "arguments", "expected"),
    [
        ("reshape", [X[:1, :1], NONE], {}, np.float32(1)),
        ("reshape", [X, [6]], {"i_args": [-99]}, X.ravel()),
        ("squeeze", [X[:1], [0, 1]], {}, X[0]),
        ("expand_dims", [X[0], 0], {"i_args": [1]}, X[0, :, None]),
        ("concat", [X, np.zeros((0, 7)), X], {"i_args": [1]}, np.hstack([X, X])),
        ("concat_bp", [X[:, :1], X[:, 1:], X, -1], {"b_args": [True]}, X[:, :1]),
        ("tile_bp", [X[0], [2], X.ravel()], {}, X.sum(0)),
        ("roll", [X, 1, 1], {}, X[:, [2, 0, 1]]),
        ("shape", [X], {"i_args": [9]}, np.int32([2, 3])),
        ("eye", [[1], [2, 1]], {"t_args": [1.0]}, np.array([[[True, False]]])),
        ("fill", [[2]], {"i_args": [7]}, np.int32([7, 7])),
        ("fill", [NONE], {"t_args": [0.5], "i_args": [7]}, np.float32(0.5)),
        ("fill_as", [np.int32([1, 2]), 7.9], {}, np.int32([7, 7])),
        ("onehot", [[1], 2, 5.0, 3.0], {"t_args": [9.0], "d_args": ["int32"]}, np.int32([[3, 5]])),
        ("sequence_mask", [[2], 1], {"i_args": [5]}, np.float32([[1, 1]])),
        ("min_max_datatype", [], {"i_args": [5, 0]}, np.finfo("f").smallest_normal),
        ("min_max_datatype", [], {"i_args": [14, 1]}, np.uint64(2**64 - 1)),
    ],
)
def test_calls_as_libnd4j_makes_them(name, inputs, arguments, expected, backend):
    assert_same(nf.execute(name, inputs, **arguments, backend=backend)[0], np.asarray(expected))


def test_output_shapes_that_counts_decide():
    assert nf.output_shapes("repeat", [(2, 3)], i_args=[1, 0, 4, 1]) == [(2, 5)]
    assert nf.output_shapes("sequence_mask", [(2,)], i_args=[5]) == [None]


@every_backend
@pytest.mark.parametrize(
    ("name", "arguments", "error", "message"),
    [
        ("concat", ([],), ValueError, "x is an empty list"),
        ("concat", ([X, X.T],), ValueError, r"x\[1\] has shape \(3, 2\); expected \(2, 3\)"),
        ("stack", ([X, X[0]],), ValueError, r"x\[1\] has shape \(3,\)"),
        ("split", (X, 2, 1), ValueError, "num_splits is 2; expected a positive divisor of 3"),
        ("split_v", (X, [-1, -1]), ValueError, "sizes is .*; expected sizes that add up to 2"),
        ("reshape", (X, (4, -1)), ValueError, "shape is .*; expected one that holds x"),
        ("squeeze", (X, 0), ValueError, "axis is .*; expected only axes of size 1"),
        ("tile", (X, 2**60), ValueError, r"the result's shape .* at most 2\*\*48"),
        ("tile_to_shape", (X, (2, 4)), ValueError, "shape is .*; expected multiples"),
        ("broadcast_to", (X, (2, 6)), ValueError, "x has shape .*; expected one that broadcasts"),
        ("strided_slice", (X, 0, 1, 0), ValueError, r"strides\[0\] is 0"),
        ("strided_slice", (X, [0] * 3, [1] * 3), IndexError, "begin indexes 3 axes"),
        ("roll", (X, (1, 2, 3), (0, 1)), ValueError, "shift is"),
        ("repeat", (X, [3, -1], 0), ValueError, r"repeats\[1\] is -1"),
        ("repeat", (X, -1), ValueError, "repeats is -1"),
        ("repeat", (X, [2**62] * 2, 0), ValueError, r"repeats\[0\] is"),
        ("repeat", (X, 2**47), ValueError, "repeats gives .* positions"),
        ("repeat", (X, 1.5), TypeError, "repeats is float64"),
        ("reverse_sequence", (X, [1, 4]), ValueError, r"lengths\[1\] is 4; expected 0 to 3"),
        ("reverse_sequence", (X, [-1, 0]), ValueError, r"lengths\[0\] is -1"),
        ("sequence_mask", ([1, 2**62],), ValueError, r"lengths\[1\] is"),
        ("space_to_depth", (X[None, :, :, None], 2), ValueError, "x has images of 2 by 3"),
        ("fill", ((2,), 300, "int8"), ValueError, "value is 300, which int8 cannot hold"),
        ("eye", (-1,), ValueError, "the shape is .*; expected nothing negative"),
    ],
)
def test_bad_arguments(name, arguments, error, message, backend):
    with pytest.raises(error, match=f"^{name}: {message}"):
        getattr(nf, name)(*arguments, backend=backend)


@every_backend
def test_counts_that_miss_output_size_write_nothing(backend):
    out = np.zeros(3, "float32")
    with pytest.raises(ValueError, match="repeats gives 4 positions; expected output_size, 3"):
        nf.repeat(X[0], [1, 2, 1], out=out, backend=backend, output_size=3)
    assert not out.any()


@pytest.mark.parametrize("backend", ["reference", "c"])
def test_huge_sizes_are_refused_unless_there_is_nothing_to_move(backend):
    assert nf.transpose(np.zeros((2**40, 0)), backend=backend).shape == (0, 2**40)
    with pytest.raises(ValueError, match=r"pad: the result's shape is .* at most 2\*\*48"):
        nf.pad(np.zeros((2, 3)), 2**70, backend=backend)
    with pytest.raises(ValueError, match=r"batch_to_space_nd: block_shape is .* at most 2\*\*48"):
        nf.batch_to_space_nd(np.zeros((0, 0)), [2**70], 0, backend=backend)

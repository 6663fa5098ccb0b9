"""The ops that move elements, against NumPy."""

import math
import re
from random import Random

import numpy as np
import pytest
from support import assert_same, numbers, threads

import ndforge as nf
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import BY_NAME
from ndforge.registry import find

SIZES = ("uint8", "int16", "float32", "int64")

on_each_backend = pytest.mark.usefixtures("backend")


def numpy_pad(x, paddings, mode, value=0):
    options = {"constant_values": np.array(value, x.dtype)} if mode == "constant" else {}
    return np.pad(x, paddings, mode, **options) if x.ndim else x


def numpy_space_to_batch(x, block_shape, paddings):
    rest = [(0, 0)] * (x.ndim - 1 - len(block_shape))
    padded = np.pad(x, [(0, 0), *paddings, *rest])
    return np.concatenate(
        [
            padded[:, *map(slice, offsets, [None] * len(offsets), block_shape)]
            for offsets in np.ndindex(*block_shape)
        ]
    )


def numpy_slice(x, begin, size):
    for axis, (first, count) in enumerate(zip(begin, size, strict=True)):
        x = x.take(np.arange(x.shape[axis])[first:][: None if count < 0 else count], axis)
    return x


IN_NUMPY = {
    "pad": numpy_pad,
    "mirror_pad": numpy_pad,
    "space_to_batch_nd": numpy_space_to_batch,
    "slice": numpy_slice,
    "reverse": lambda x, axis: np.flip(x, axis),
    "transpose": lambda x, axes: np.transpose(x, axes),
}


@pytest.mark.parametrize("dtype", SIZES)
@pytest.mark.parametrize("name", IN_NUMPY)
def test_large_drawn_cases(name, dtype):
    random = Random(f"{name} {dtype}")
    for most in (500, 20_000, 400_000) * 5:
        arguments = find(name).draw(Draw(random, BY_NAME[dtype], most=most, values="spread"))
        with threads(3):
            result = getattr(nf, name)(**arguments)
        assert_same(result, np.asarray(IN_NUMPY[name](**arguments), dtype))


@pytest.mark.parametrize("dtype", SIZES)
def test_every_row_length(dtype):
    for n in range(2, 140):
        x = numbers(3, 2, n, dtype=dtype)
        for mode in ("constant", "reflect"):
            for paddings in ([(0, 0), (1, 0), (n - 1, 1)], [(1, 2), (0, 1), (0, 0)]):
                assert_same(nf.pad(x, paddings, mode, 7), numpy_pad(x, paddings, mode, 7))
        assert_same(nf.reverse(x, -1), x[..., ::-1])
        for step in (2, 3, 5, -2, -3):
            assert_same(nf.pad(x[..., ::step], [(0, 0)] * 3), x[..., ::step])
        pixels = numbers(2, n, n % 7 + 2, dtype=dtype)
        assert_same(nf.reverse(pixels, 1), pixels[:, ::-1])
        assert_same(nf.transpose(pixels, (2, 0, 1)), pixels.transpose(2, 0, 1))
        assert_same(
            nf.upsampling2d(x[None], (2, n % 5 + 1)), x[None].repeat(2, 2).repeat(n % 5 + 1, 3)
        )
        margins = [(0, 0), (n % 2, 0)]
        batch = nf.space_to_batch_nd(x, (2, 2), margins)
        assert_same(batch, numpy_space_to_batch(x, (2, 2), margins))
        assert_same(nf.batch_to_space_nd(batch, (2, 2), margins), x)


@pytest.mark.parametrize(
    ("shape", "block_shape", "margins"),
    [
        ((3, 57, 55, 63), (2, 2), [(1, 0), (2, 1)]),
        ((3, 33, 57, 155), (1, 2, 2), [(0, 0), (1, 0), (2, 1)]),
        ((1, 400_001), (3,), [(1, 0)]),
        ((2, 300_000), (100_000,), [(99_999, 1)]),
    ],
)
def test_batch_to_space_undoes_space_to_batch(shape, block_shape, margins):
    x = numbers(*shape)
    with threads(3):
        batch = nf.space_to_batch_nd(x, block_shape, margins)
        assert_same(nf.batch_to_space_nd(batch, block_shape, margins), x)
    if math.prod(block_shape) < 100:
        assert_same(batch, numpy_space_to_batch(x, block_shape, margins))


@pytest.mark.parametrize("dtype", SIZES)
def test_parts_with_steps(dtype):
    for n in (1, 2, 7, 40, 5000):
        x = numbers(37, 6 * n, dtype=dtype)
        parts = [x[:, ::2], x[:, ::-3], x[:, :n], np.broadcast_to(x[:, :1], (37, n))]
        assert_same(nf.concat(parts, 1), np.concatenate(parts, 1))
        for whole in parts[:2]:
            for part, expected in zip(
                nf.split_v(whole, [n, -1], 1), np.split(whole, [n], 1), strict=True
            ):
                assert_same(part, expected)


@pytest.mark.parametrize("dtype", ["uint8", "int64"])
def test_results_too_large_for_the_cache(dtype):
    """These are written with streaming stores, straight or by way of a stage."""
    channels = 264 // np.dtype(dtype).itemsize - 2
    x = np.tile(numbers(1, 58, 54, channels, dtype=dtype), (45, 1, 1, 1))
    x[:, 0, 0, 0] = range(45)
    margins, rows = [(0, 0), (1, 2), (5, 1), (0, 0)], x.reshape(45 * 58, -1)
    with threads(3):
        for mode in ("constant", "reflect"):
            assert (nf.pad(x, margins, mode, 7) == numpy_pad(x, margins, mode, 7)).all()
        batch = nf.space_to_batch_nd(x, (2, 2))
        assert (batch == numpy_space_to_batch(x, (2, 2), [(0, 0)] * 2)).all()
        assert (nf.batch_to_space_nd(batch, (2, 2)) == x).all()
        assert (nf.pad(x, 1, "reflect") == np.pad(x, 1, "reflect")).all()
        assert (nf.reverse(rows, 1) == rows[:, ::-1]).all()
        assert (nf.broadcast_to(rows[:, :1], rows.shape) == rows[:, :1]).all()
        for parts in ([rows, rows[:, ::2]], [x, x[..., :3]], [x.reshape(-1, 1)] * 2):
            assert (nf.concat(parts, -1) == np.concatenate(parts, -1)).all()
        assert (np.array(nf.unstack(x, 1)) == x.swapaxes(0, 1)).all()


@pytest.mark.parametrize("planes", [30, 11_000])
def test_whole_rows_of_padding(planes):
    x, widths = np.arange(planes * 725, dtype="int32").reshape(-1, 25, 29), [(1, 0), (2, 3), (1, 2)]
    assert_same(nf.pad(x, widths, "constant", 7), np.pad(x, widths, constant_values=7))


def test_padding_many_axes():
    x = numbers(*[2] * 11, dtype="uint8")
    assert_same(nf.pad(x, 1, "reflect"), np.pad(x, 1, "reflect"))


def test_every_bit_is_kept():
    bits = np.uint32([0x7F800001, 0xFFC12345, 0x80000000, 1] * 9)
    x = bits.view(np.float32)
    assert_same(nf.pad(x, 9, "reflect").view(np.uint32), np.pad(bits, 9, "reflect"))
    assert_same(nf.reverse(x).view(np.uint32), bits[::-1])


def test_pad_value_may_change_between_calls():
    for value in (1.5, -2.0):
        assert_same(nf.pad(np.float16([0]), 1, value=value), np.float16([value, 0, value]))


@on_each_backend
def test_reflection_wider_than_the_axis():
    assert_same(nf.pad([1, 2, 3], 2, "reflect"), np.array([3, 2, 1, 2, 3, 2, 1]))
    out = np.full(7, 99)
    with pytest.raises(ValueError, match=r"pad: paddings\[0\] is \(4, 0\); expected at most 2"):
        nf.pad([1, 2, 3], (4, 0), "reflect", out=out)
    assert (out == 99).all()


@on_each_backend
def test_padding_an_empty_array():
    assert_same(nf.pad(np.ones((0, 2)), (1, 0), value=5), np.full((1, 3), 5.0))
    assert_same(nf.slice_bp(np.ones(3), np.ones(0), 3, 0), np.zeros(3))


@on_each_backend
def test_out_may_be_the_input():
    x = numbers(9, 9)
    expected = x[::-1].T.copy()
    nf.transpose(nf.reverse(x, 0, out=x), out=x)
    assert_same(x, expected)


@on_each_backend
def test_out_of_another_dtype_and_order():
    x, out = numbers(2, 3, dtype="int16"), np.empty((4, 5), order="F")
    assert_same(nf.pad(x, 1, value=-1, out=out), np.pad(x, 1, constant_values=-1).astype(float))


@pytest.mark.parametrize("count", [1, 4, 5, 9, 70])
def test_mergemax_of_many_arrays(count):
    x, grad = numbers(count, 33, 1001) % 9, numbers(33, 1001)
    x[x == 3] = np.where(np.arange((x == 3).sum()) % 50, 3, np.nan)
    assert_same(nf.mergemax(list(x)), x.max(0))
    expected = np.where(np.arange(count)[:, None, None] == x.argmax(0), grad, 0)
    assert_same(np.array(nf.mergemax_bp(list(x), grad)), expected)


@on_each_backend
def test_mergemax_narrows_only_the_result():
    x = [np.int32([200])] + [np.int32([1])] * 6
    assert_same(nf.mergemax(x, out=np.empty(1, np.int8)), np.int8([-56]))
    assert_same(nf.mergemax([np.int8([3]), np.float32([2.5])]), np.float32([3]))


@on_each_backend
@pytest.mark.parametrize(
    "terms", [(5,), (0,), (5, 0, -2), (1, 1.3, 0.1), (2**62, 2**62 + 3), (-(2**63), 2**62, 2**62)]
)
def test_range(terms):
    result, expected = nf.range(*terms), np.arange(*terms)
    assert result.dtype == expected.dtype
    assert result.tolist() == pytest.approx(expected.tolist(), rel=1e-15 * (0.1 in terms), abs=0)


def test_long_range_does_not_drift():
    count = 2**24 + 77
    assert_same(nf.range(count, dtype="int32"), np.arange(count, dtype="int32"))
    expected = (0.5 + np.arange(10**6) * 0.1).astype("float32")
    assert_same(nf.range(0.5, 100_000.45, 0.1, "float32"), expected)


@on_each_backend
def test_calls_as_libnd4j_makes_them():
    def one(*arguments, **lists):
        (result,) = nf.execute(*arguments, **lists)
        return result

    x, zero = np.int32([1, 2, 3]), np.int32([0])
    assert_same(one("range", [], i_args=[3]), x - 1)
    assert_same(one("range", [], i_args=[2**31, 2**31 + 1]), np.int64([2**31]))
    assert_same(one("range", [], t_args=[2]), np.float32([0, 1]))
    assert_same(one("pad", [x, [[1, 0]]], t_args=[7.9], i_args=[0]), np.int32([7, 1, 2, 3]))
    assert one("pad", [x, [[1, 0]], zero + 5], t_args=[7], i_args=[0])[0] == 5
    assert_same(one("slice", [x, zero + 1, zero - 1]), x[1:])
    assert one("slice_bp", [x, zero + 1, zero + 1, [4.0]]).tolist() == [0, 4, 0]
    assert one("reverse_bp", [x, zero, x]).tolist() == [3, 2, 1]
    assert one("reverse_bp", [x, x]).tolist() == [1, 2, 3]
    assert one("transpose", [np.ones((2, 3, 4))], i_args=[1, 0, 2]).shape == (3, 2, 4)
    for axes, expected in (([0], [1, 2]), ([1], [4, 1]), (zero[:0], [1, 1])):
        result = one("evaluate_reduction_shape", [[4, 2], axes], b_args=[False, True])
        assert result.tolist() == expected
    assert nf.output_shapes("slice_bp", [(3, 4), (2, 2)], i_args=[1, 1, 2, 2]) == [(3, 4)]


X = np.ones((2, 3), np.int8)


@on_each_backend
@pytest.mark.parametrize(
    ("name", "arguments", "error", "message"),
    [
        ("pad", (X, (1, 1, 2, 2)), ValueError, "paddings is (1, 1, 2, 2); expected 2 (before"),
        ("pad", (X, [(1, 1)]), ValueError, "paddings is ((1, 1),); expected 2 (before"),
        ("pad", (X, [(0, 0), (1, -1)]), ValueError, "paddings[1] is (1, -1); expected nothing"),
        ("pad", (X, 1.5), TypeError, "paddings: expected an integer, got 1.5"),
        ("pad", (X, 1, "edge"), ValueError, "mode: expected one of"),
        ("pad", (X, 1, "constant", 300), ValueError, "value is 300, which int8 cannot hold"),
        ("mirror_pad", (X, 3, "symmetric"), ValueError, "paddings[0] is (3, 3); expected at"),
        ("reverse", (X, 2), ValueError, "axis 2 is out of range"),
        ("reverse_bp", (X, X.T), ValueError, "grad has shape (3, 2); expected (2, 3)"),
        ("transpose", (X, (1, -1)), ValueError, "axes is (1, -1); expected each of the 2 axes"),
        ("slice", (X, 0, 1), ValueError, "begin is (0,); expected a number for each of 2 axes"),
        ("slice", (X, (0, 4), (1, 0)), IndexError, "begin[1] is 4; expected -3 to 3"),
        ("slice", (X, (0, 1), (1, 3)), ValueError, "size[1] is 3; expected 0 to 2"),
        ("slice_bp", (X, X, (0, 0), (1, 1)), ValueError, "grad has shape (2, 3); expected (1, 1)"),
        ("space_to_batch_nd", (X, 2), ValueError, "paddings[0] is (0, 0), which gives axis 1"),
        ("space_to_batch_nd", (X, 0), ValueError, "block_shape is (0,); expected sizes of at"),
        ("space_to_batch_nd", (X, (1, 1)), ValueError, "x has shape (2, 3); expected a batch"),
        ("batch_to_space_nd", (X, 3), ValueError, "x has a batch of 2; expected a multiple of 3"),
        ("batch_to_space_nd", (X, 2, 4), ValueError, "crops[0] is (4, 4); expected at most 6"),
        ("range", (0, 5, 0), ValueError, "step is 0; expected one that leads from 0 to 5"),
        ("range", (5, 0), ValueError, "step is 1; expected one that leads from 5 to 0"),
        ("range", (math.nan,), ValueError, "start: expected a finite float"),
        ("range", (1e300,), ValueError, "step is 1; expected at most 2**48 steps"),
        ("range", (0, 300, 1, "int8"), ValueError, "the range reaches 299, which int8 cannot"),
        ("mergemax", ([],), ValueError, "x is an empty list"),
        ("mergemax", ([X, X[:1]],), ValueError, "x[1] has shape (1, 3); expected (2, 3)"),
        ("evaluate_reduction_shape", ((2, -1),), ValueError, "shape is (2, -1); expected sizes"),
    ],
)
def test_bad_arguments(name, arguments, error, message):
    with pytest.raises(error, match=re.escape(f"{name}: {message}")):
        getattr(nf, name)(*arguments)


@pytest.mark.parametrize("dtype", ["uint8", "float32"])
@pytest.mark.parametrize("order", "CF")
def test_upsampling_many_short_rows(dtype, order):
    x = np.random.default_rng(0).integers(0, 200, (3, 5, 9, 7)).astype(dtype, order=order)
    assert_same(nf.upsampling2d(x, (2, 3), data_format="NCHW"), x.repeat(2, 2).repeat(3, 3))
    planes = x.transpose(0, 2, 3, 1)
    assert_same(nf.upsampling2d(planes, 2, data_format="NHWC"), planes.repeat(2, 1).repeat(2, 2))

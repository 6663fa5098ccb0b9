"""shapeInfo buffers, held against NumPy's own views and the buffers that libnd4j makes."""

import math
from random import Random

import numpy as np
import pytest

import ndforge as nf
from ndforge.conformance.shape_cases import run_shape_case
from ndforge.reference.core.dtypes import ALL
from ndforge.shape_info import create, of, read

MATRIX = [2, 3, 4, 4, 1, 8192, 1, 99]


def random_view(random):
    """A permuted, stepped view of `memory`, whose every element is its own address."""
    shape = [random.choice((1, 1, 2, 3, 4)) for _ in range(random.randint(0, 5))]
    memory = np.arange(math.prod(shape))
    steps = [slice(None, None, random.choice((1, 1, 1, -1, 2))) for _ in shape]
    view = memory.reshape(shape)[(*steps, ...)]
    return memory, view.transpose(random.sample(range(view.ndim), view.ndim))


@pytest.mark.parametrize(
    ("shape", "dtype", "order", "buffer"),
    [
        ((3, 4), "float32", "c", MATRIX),
        ((3, 4), "float64", "F", [2, 3, 4, 1, 3, 16384, 1, 102]),
        ((1, 4), "bfloat16", "f", [2, 1, 4, 1, 1, 2048, 1, 102]),
        ((), "bool", "f", [0, 524288, 1, 99]),
        ((5,), "uint16", "c", [1, 5, 1, 8388608 + 65536, 1, 99]),
        ((2, 0), "int32", "c", [2, 2, 0, 0, 0, 131072 + 8, 1, 99]),
    ],
)
def test_new_array(shape, dtype, order, buffer):
    info = create(shape, dtype, order)
    np.testing.assert_array_equal(np.asarray(info), np.int64(buffer), strict=True)
    assert read(np.int64(buffer)) == of(np.empty(shape, info.dtype, order.upper())) == info


@pytest.mark.parametrize("dtype", ALL, ids=str)
def test_dtype_survives(dtype):
    assert read(create((2, 0), dtype.name).tolist()).dtype == dtype.numpy


def test_legacy_empty_has_no_shape_and_no_elements():
    info = of(nf.legacy_empty("float32"))
    assert info.tolist() == [0, 8200, 1, 99]
    assert info.size == info.num_tads(()) == len(info.tad_offsets(())) == 0
    assert of(info.view(np.zeros(3, "float32"))) == info.permute(()) == info


@pytest.mark.parametrize("legacy", [False, True])
def test_tads_are_numpy_views(legacy):
    random = Random(1)
    for _ in range(300):
        memory, view = random_view(random)
        axes = sorted(random.sample(range(view.ndim), random.randint(0, view.ndim)))
        others = [axis for axis in range(view.ndim) if axis not in axes]
        moved = view.transpose(others + axes)
        info, given = of(view), [axis - view.ndim for axis in reversed(axes)]
        tad, offsets = info.tad(given, legacy=legacy), info.tad_offsets(given)
        assert len(offsets) == info.num_tads(given)
        for offset, index in zip(offsets, np.ndindex(moved.shape[: len(others)]), strict=True):
            found, expected = tad.view(memory, view.flat[0] + offset), moved[(*index, ...)]
            if legacy:
                found, expected = found.squeeze(), expected.squeeze()
            np.testing.assert_array_equal(found, expected, strict=True)


def test_ews_is_the_one_step_between_addresses():
    random = Random(2)
    for _ in range(500):
        _, view = random_view(random)
        axes = random.sample(range(view.ndim), view.ndim)
        info, view = of(view).permute(axes), view.transpose(axes)
        steps = {order: set(np.diff(view.ravel(order.upper()))) or {1} for order in "cf"}
        assert info.shape == view.shape
        assert info.ews == nf.shape_info.element_wise_stride(info.shape, info.strides)
        if info.ews:
            assert steps[info.order] == {info.ews}
        else:
            assert min(map(len, steps.values())) > 1


def test_tads_of_an_empty_array():
    info = create((3, 0, 2**40))
    assert info.tad_offsets((1, 2)).tolist() == [0, 0, 0]
    assert info.tad((1, 2)).tolist() == [2, 0, 2**40, 0, 0, 8200, 1, 99]
    assert info.tad_offsets(0).tolist() == []


@pytest.mark.parametrize(
    ("shape", "buffer"),
    [
        ((3, 3, 2), [2, 3, 2, 2, 1, 8192, 1, 99]),
        ((3, 2), [2, 1, 2, 1, 1, 8192, 1, 99]),
        ((1, 5), [2, 1, 5, 5, 1, 8192, 1, 99]),
        ((5, 1), [1, 1, 1, 8192, 1, 99]),
        ((5,), [0, 8192, 1, 99]),
    ],
)
def test_slice(shape, buffer):
    assert create(shape).slice(-1).tolist() == buffer


def test_functions_of_shapes():
    order, length = nf.shape_info.order, nf.shape_info.length_per_slice
    assert [order([3, 4], strides) for strides in ([4, 1], [1, 3], [1, 5])] == ["c", "f", "c"]
    assert order([3], [1]) == "a"
    assert [length([2, 3, 4], 1), length([1, 5], 1), length([2, 3], [0, 1])] == [8, 5, 6]
    assert [nf.shape_info.is_vector(s) for s in ([4], [4, 1], [2, 2], [1, 1, 4])] == [1, 1, 0, 0]


@pytest.mark.parametrize(
    ("buffer", "message"),
    [
        ([], "0 entries; expected at least 4"),
        (MATRIX[:-1], "7 entries; expected 8 for rank 2"),
        ([-1, 8192, 1, 99], "the rank is -1"),
        ([1, -3, 1, 8192, 1, 99], "no negative size"),
        ([2, 2**40, 2**40, 0, 0, 8192, 1, 99], "fewer than 2"),
        ([1, 5, 2**62, 8192, 1, 99], "to fit 64 bits"),
        ([1, 3, 1, 8192 + 16384, 1, 99], "the bits of one dtype"),
        ([1, 3, 1, 1048576, 1, 99], "a string array"),
        ([1, 3, 1, 8200, 1, 99], "marks an empty array"),
        ([1, 3, 1, 8192, 1, 0], "the order is 0"),
        ([1, 3.5, 1, 8192, 1, 99], "expected an integer, got 3.5"),
        (np.reshape(MATRIX, (2, 4)), "a flat sequence"),
        (np.int64(MATRIX).tobytes(), "a flat sequence"),
    ],
)
def test_malformed_buffer(buffer, message):
    with pytest.raises((ValueError, TypeError), match=f"^shape_info.read: .*{message}"):
        read(buffer)


def test_damaged_buffer_is_refused_or_kept_exactly():
    random = Random(3)
    junk = (-1, 0, 1, 2, 8, 99, 8192, 2**31, 2**63 - 1, -(2**63), 2**64, 1.5, None, "c", [1, 2])
    errors, kept = [], 0
    for _ in range(2000):
        memory, view = random_view(random)
        buffer = of(view).tolist()
        at = random.randrange(len(buffer))
        buffer[at : at + random.choice((0, 1, 1, 1))] = random.sample(junk, random.randint(0, 1))
        try:
            info = read(buffer)
            assert info.tolist() == buffer
            assert info.tad(range(info.rank)) == info
            found = info.view(memory, view.flat[0])
        except (ValueError, TypeError, IndexError) as error:
            errors.append(str(error))
        else:
            kept += 1
            assert found.size > 1000 or np.isin(found, memory).all()
    assert kept > 100
    assert len(errors) > 1000
    assert all(text.startswith(("shape_info.read: ", "ShapeInfo.view: ")) for text in errors)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: read(MATRIX).tad(2), r"ShapeInfo.tad: axes is \(2,\); expected each from -2 to 1"),
        (lambda: read(MATRIX).tad_offsets([0, -2]), "no repeats"),
        (lambda: read(MATRIX).permute([1]), "all 2 axes"),
        (lambda: read(MATRIX).slice(3), "index is 3"),
        (lambda: read(MATRIX).view(np.zeros(11, "f4")), "from 0 to 11; data has size 11"),
        (lambda: read(MATRIX).view(np.zeros(12)), "float64; expected float32"),
        (lambda: create([2], order="k"), "order is 'k'"),
        (lambda: of(np.zeros(3, "f4,u1")["f0"]), "multiples of 4"),
    ],
)
def test_bad_argument(call, message):
    with pytest.raises((ValueError, TypeError, IndexError), match=message):
        call()


def test_shape_case_reports_a_difference():
    case = {"fn": "tad_shape_info", "args": {"shape_info": MATRIX, "axes": [0]}}
    run_shape_case(case | {"expect": {"strides": [1, 4]}})
    with pytest.raises(AssertionError, match=r"shape is \[1, 3\]; expected \[3\]"):
        run_shape_case(case | {"expect": {"shape": [3]}})

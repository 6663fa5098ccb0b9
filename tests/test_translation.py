"""`execute` remembers how it translated a call. Other values must still get their own answers."""

import sys
from itertools import chain, islice

import numpy as np
import pytest
from stored_cases import LATER_CASES, OWN_CASES
from support import assert_same

import ndforge as nf
import ndforge.translation
from ndforge.conformance import missing_ops
from ndforge.reference.core.convention import Libnd4j
from ndforge.registry import find
from ndforge.translation import Translation, translate

LISTS = ("t_args", "i_args", "b_args", "d_args")


def changed(item):
    if isinstance(item, np.ndarray):
        return np.asarray(np.logical_not(item), item.dtype)
    return not item if type(item) is bool else item + 1 if type(item) in (int, float) else item


def test_a_translation_holds_for_any_values_that_it_did_not_ask_for():
    cases = OWN_CASES + LATER_CASES
    cases = [case for case in cases if case.kind == "op" and not missing_ops(case)]
    translated = 0
    for case in cases:
        inputs = [np.asarray(stored.build()) for stored in case.inputs]
        lists, answer = [inputs, *[case.arguments.get(name, ()) for name in LISTS]], 0
        items, lengths = list(chain(*lists)), list(map(len, lists))
        while type(answer) is int:
            answer = translate(case.op, items, lengths, seen := answer, False)
        if type(answer) is not Translation:
            continue
        translated += 1
        items = [x if seen >> k & 1 else changed(x) for k, x in enumerate(items)]
        values, rest, op = list(answer.constants), iter(items), find(case.op)
        for source in answer.sources:
            values[source.parameter] = source.value_from(items)
        expected = op.libnd4j.bind(*[list(islice(rest, length)) for length in lengths])
        if "placeholder" in expected:
            assert_same(answer.make_placeholder(), expected.pop("placeholder"))
        np.testing.assert_equal(values, op.in_order(expected), case.id)
    assert translated > len(cases) / 2


def test_values_change_from_call_to_call():
    x = np.arange(6, dtype=np.float32).reshape(2, 3)
    for axis in (0, 1, -1, 0, 1, -1):
        assert_same(nf.execute("reduce_sum", [x + axis], i_args=[axis])[0], (x + axis).sum(axis))
        assert_same(nf.execute("reduce_sum", [x, np.array([axis])])[0], x.sum(axis))
        assert_same(nf.execute("concat", [x, x + 1], i_args=[axis])[0], np.concat([x, x + 1], axis))
        (clipped,) = nf.execute("clipbyvalue", [x], t_args=[axis + 1.0, 4.0])
        assert_same(clipped, x.clip(axis + 1, 4))
    with pytest.raises(ValueError, match="reduce_sum: axis"):
        nf.execute("reduce_sum", [x], i_args=[2])


@pytest.fixture
def asked(monkeypatch):
    """Has each answer of `translate` pass through a function, and lists the answers."""

    def patch(change=lambda answer: answer):
        answers = []

        def patched(*call):
            answers.append(translate(*call))
            return change(answers[-1])

        monkeypatch.setattr(ndforge.translation, "translate", patched)
        return answers

    return patch


def test_indices_that_were_refused_do_not_decide_for_later_ones():
    x = np.arange(13, dtype=np.float32)
    with pytest.raises(TypeError, match="gather: indices is float32"):
        nf.execute("gather", [x, np.float32([0.5])])
    assert_same(nf.execute("gather", [x, np.float32([2])])[0], x[2:3])


def test_an_invalid_call_does_not_keep_its_form_from_being_remembered(asked):
    x, answers = np.ones((13, 3), np.float32), asked()
    with pytest.raises(ValueError, match="repeat: repeats is"):
        nf.execute("repeat", [x], i_args=[-1, 0])
    for _ in range(3):
        nf.execute("repeat", [x], i_args=[2, 0])
    assert list(map(type, answers)).count(Translation) == 1


@pytest.mark.parametrize(
    ("name", "shapes", "i_args"),
    [
        ("scatter_add", [(3, 4), (2,), (2, 4)], []),
        ("scatter_div", [(3, 4), (1, 2), (1, 2, 4)], []),
        ("scatter_nd_sub", [(3, 4), (5, 2), (5,)], []),
        ("reduce_sum_bp", [(2, 3, 4), (2, 4)], [1]),
        ("reduce_mean_bp", [(2, 3), ()], []),
        ("reduce_dot_bp", [(2, 3), (2, 3), (1, 1)], []),
        ("reduce_variance_bp", [(2, 3), ()], []),
    ],
)
def test_inputs_that_the_function_accepts_as_they_are_get_a_translation(name, shapes, i_args):
    inputs = [np.ones((*shape, 2), np.float32)[..., 0] for shape in shapes]
    if name.startswith("scatter"):
        inputs[1] = np.ones((*shapes[1], 2), np.int32)[..., 0]
    answer = 0
    while type(answer) is int:
        answer = translate(
            name, inputs + i_args, (len(inputs), 0, len(i_args), 0, 0), answer, False
        )
    assert type(answer) is Translation


@pytest.mark.parametrize("dtype", ["float32", ">f8", "int8", "uint64", "float16"])
def test_a_number_given_as_an_input_is_read_at_each_call(dtype):
    x = np.arange(8, dtype=np.float32)
    for threshold, byte in ((5, 0b11), (2, 0b11111), (7, 0)):
        assert nf.execute("compare_and_bitpack", [x, np.array(threshold, dtype)])[0] == [byte]
    with pytest.raises(TypeError, match="expected one number"):
        nf.execute("compare_and_bitpack", [x, np.ones(2, dtype)])


def test_a_list_that_changes_during_the_call_makes_no_difference(monkeypatch):
    x = np.ones((17, 3), np.float32)
    inputs = [x, x]

    def meanwhile(*call):
        inputs.extend([x] * 40)
        return translate(*call)

    monkeypatch.setattr(ndforge.translation, "translate", meanwhile)
    assert nf.execute("concat", inputs, i_args=[0])[0].shape == (34, 3)


def test_a_result_that_is_not_there_is_an_error(asked):
    asked(lambda a: a._replace(result_order=[0, 2]) if type(a) is Translation else a)
    with pytest.raises(IndexError):
        nf.execute("moments", [np.ones((19, 1, 1, 3), np.float32)], i_args=[0])


X = np.arange(24, dtype=np.float32).reshape(6, 4)
IDS = np.int32([[0, 1], [1, 2], [2, 2]])


@pytest.mark.parametrize(
    ("name", "inputs", "i_args"),
    [
        ("segment_sum_bp", [X, IDS.ravel(), X[:3]], []),
        ("unsorted_segment_sum_bp", [X, IDS.T, X[:3]], []),
        ("unsorted_segment_sum", [X, IDS, np.array(3)], []),
        ("cumsum_bp", [X, np.array([1]), X], [0, 0]),
        ("range", [np.array(0.5), np.array(4.0), np.array(0.25)], []),
        ("clipbyvalue", [X, np.array(2.0), np.array(5.0)], []),
        ("compat_sparse_to_dense", [IDS, np.array([3, 3]), X[0, :3], X[1, :1]], []),
        ("zeta", [(X + 2).astype("float16"), X + 1], []),
        ("add_bp", [X.astype(">f4"), X.astype("float64"), X], []),
    ],
)
def test_reshapes_casts_placeholders_and_numbers_need_no_python(name, inputs, i_args, monkeypatch):
    expected = nf.execute.__wrapped__(name, inputs, i_args=i_args)
    for _ in range(2):
        nf.execute(name, inputs, i_args=i_args)
    monkeypatch.setattr(Libnd4j, "bind", None)
    counts = list(map(sys.getrefcount, inputs))
    for _ in range(2):
        for z, wanted in zip(nf.execute(name, inputs, i_args=i_args), expected, strict=True):
            assert_same(z, wanted)
            z[...] = 7  # which no later call may see
    assert list(map(sys.getrefcount, inputs)) == counts


def test_values_that_come_only_once_are_not_translated(asked):
    x, answers = np.arange(11, dtype=np.float32), asked()
    for low in np.linspace(0, 5, 9000):  # enough to fill the table twice
        (z,) = nf.execute("clipbyvalue", [x, np.array(low), np.array(9.0)])
        assert z[0] == np.float32(low)
    assert len(answers) < 10


def test_no_argument_is_kept_alive():
    x, axes = np.ones((2, 3), np.float32), np.array([1])
    counts = sys.getrefcount(x), sys.getrefcount(axes)
    for _ in range(3):
        nf.execute("reduce_sum", [x, axes])
        nf.execute("concat", [x, x], i_args=[0], out=[np.empty((4, 3), np.float32)])
    assert (sys.getrefcount(x), sys.getrefcount(axes)) == counts

"""nf.explain: the right value, the right inputs, and a text that stays short."""

import doctest
from contextlib import suppress
from random import Random

import numpy as np
import pytest

import ndforge as nf
from ndforge.reference.core import evaluate
from ndforge.reference.core.draw import Draw
from ndforge.registry import all_ops
from ndforge.study import explain_call, explanation


def places(told):
    return [(name, index) for name, index, _ in told.inputs]


def with_the_rest_changed(op, arguments, told):
    """The arguments with a new value for every float that the explanation leaves out."""
    changed = dict(arguments)
    for name in op.tensors:
        given = arguments.get(name)
        if isinstance(given, np.ndarray) and given.dtype.kind == "f":
            changed[name] = np.array(given + 1, given.dtype)
            for index in (index for source, index in places(told) if source == name):
                changed[name][index] = given[index]
    return changed


@pytest.mark.parametrize("op", all_ops(), ids=lambda op: op.name)
def test_no_other_element_matters(op):
    for seed in range(4):
        random = Random(seed)
        arguments = op.draw(Draw(random, op.dtypes[0], most=12, values="normal"))
        call = op.resolve(arguments)
        result = evaluate.values(call)[0]
        if result.size:
            at = tuple(map(random.randrange, result.shape))
            changed = with_the_rest_changed(op, arguments, explain_call(call, at))
            with suppress(ValueError, IndexError):  # not every change gives a valid call
                np.testing.assert_equal(evaluate.values(op.resolve(changed))[0][at], result[at])


@pytest.mark.parametrize("op", all_ops(), ids=lambda op: op.name)
def test_every_op_explains_the_value_that_the_reference_gives(op):
    explained = 0
    for seed in range(8):
        random = Random(seed)
        call = op.resolve(op.draw(Draw(random, op.dtypes[seed * 3 % len(op.dtypes)], most=8)))
        for output, result in enumerate(evaluate.values(call)):
            if result.size:
                at = tuple(map(random.randrange, result.shape))
                told = explain_call(call, at, output)
                np.testing.assert_equal(told.value, result[at].item())
                assert str(told).startswith(f"{op.name}: {told.output}")
                explained += 1
    assert explained


def test_the_docstring_example():
    results = doctest.testmod(explanation, extraglobs={"nf": nf})
    assert results.attempted
    assert not results.failed


def test_a_shared_step_is_named_once():
    told = nf.explain(nf.softmax, [[9.0, 9.0], [1.0, 3.0]], at=(1, 0))
    assert told.inputs == [("x", (1, 0), 1.0), ("x", (1, 1), 3.0)]
    assert str(told).splitlines()[1:4] == [
        "  z[1, 0] = t1 / (t1 + exp(x[1, 1] - t2))",
        "  t1 = exp(x[1, 0] - t2) = 0.1353353",
        "  t2 = max(x[1, 0], x[1, 1]) = 3",
    ]


def test_brackets_keep_the_meaning():
    x, y = np.array([7, -7]), np.array([2, 2])
    for op in ("squaredsubtract", "shift_bits", "cyclic_shift_bits"):
        told = nf.explain(op, x, y, at=0)
        scope = {"x": [7], "y": [2], "count": [2], "where": lambda c, a, b: a if c else b}
        first, *named = (
            line.strip().split(" = ") for line in str(told).split("\nfrom")[0].splitlines()[1:]
        )
        scope |= {name: int(value) for name, _, value in named}
        assert eval(first[1], scope) == told.value


def test_moved_data_names_its_source_and_the_index_that_chose_it():
    told = nf.explain("pull_rows", np.arange(6).reshape(3, 2), [2, 0], at=(1, 1))
    assert told.inputs == [("x", (0, 1), 1), ("indices", (1,), 0)]
    assert "z[1, 1] = x[0, 1]" in str(told)
    assert places(nf.explain("pad", [1, 2], [(1, 1)], value=5, at=-1)) == [("value", ())]


def test_a_count_names_what_was_counted():
    told = nf.explain("in_top_k", [[1.0, 2.0], [4.0, 3.0]], [0, 0], 1, at=1)
    assert told.value is True
    assert places(told) == [("predictions", (1, 0)), ("predictions", (1, 1)), ("targets", (1,))]


def test_a_tally_names_every_sample():
    told = nf.explain("confusion_matrix", [1, 0, 1], [1, 1, 1], at=(1, 1))
    assert str(told).startswith("confusion_matrix: z[1, 1] is 2")
    assert len(told.inputs) == 6


def test_the_side_not_taken_is_no_input():
    assert places(nf.explain("reduce_max_bp", [1.0, 2.0], 5.0, at=0)) == [("x", (0,)), ("x", (1,))]
    assert ("grad", (), 5.0) in nf.explain("reduce_max_bp", [1.0, 2.0], 5.0, at=1).inputs


@pytest.mark.parametrize(("op", "at"), [("reduce_sum", ()), ("cumsum", -1), ("argmax", ())])
def test_long_and_deep_histories_stay_short(op, at):
    told = nf.explain(op, np.arange(3000.0), at=at)
    assert len(told.inputs) == 3000
    assert len(str(told)) < 2000
    assert "more ..." in str(told)


def test_an_output_is_chosen_by_name_or_position():
    for output in ("indices", 1, -1):
        assert nf.explain("listdiff", [5, 6, 7], [5], at=1, output=output).value == 2


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"at": 2}, IndexError, r"softmax: at: got \(2,\); expected .* shape \(2,\)"),
        ({}, IndexError, r"got \(\)"),
        ({"at": 0.5}, TypeError, "at: expected an integer"),
        ({"at": 0, "output": 1}, ValueError, r"output: got 1; expected one of \['z'\]"),
        ({"at": 0, "axes": 0}, TypeError, "no argument 'axes'"),
    ],
)
def test_bad_requests_are_named(arguments, error, message):
    with pytest.raises(error, match=message):
        nf.explain("softmax", [1.0, 2.0], **arguments)

"""The reader refuses damaged cases, and the runner fails wrong ones."""

import json
import re

import numpy as np
import pytest

from ndforge.cli import main
from ndforge.conformance import read_cases, run_case, runner


def array(data, dtype="float64", **changes):
    return {
        "dtype": dtype,
        "shape": list(np.shape(data)),
        "data": np.array(data, object).ravel().tolist(),
    } | changes


def expect(value, check=("shape", "dtype", "values"), eps=1e-5, output=0):
    return {"expect": [{"output": output, "value": value, "eps": eps, "check": check}]}


def inputs(*values):
    return {"inputs": list(map(array, values))}


ADD = {"id": "sum", "kind": "op", "op": "add"} | inputs([1, 2], [3, 4]) | expect(array([4, 6]))
WRONG = ADD | {"id": "[bold]off[/]"} | expect(array([4, 7]))
ABSENT = ADD | {"id": "absent", "op": "no_such_op"}
RAISES = {"raises": True, "expect": []}
CUBE = {"id": "cube", "kind": "gradcheck", "op": "cube", "bp_op": "cube_bp", "loss": "sum"}
CUBE |= inputs([1, 2]) | {"bp_inputs": [array([1, 2]), array([1, 1])]}
SHAPES = {"id": "shapes", "kind": "output_shape", "op": "add", "input_shapes": [[2, 1], [3]]}

REVERSE = {"id": "reverse", "kind": "shape", "fn": "reverse_copy", "args": {"data": [1, 2]}}


@pytest.fixture
def write(tmp_path):
    def write(*cases, name="cases.jsonl"):
        lines = [case if isinstance(case, bytes) else json.dumps(case).encode() for case in cases]
        (tmp_path / name).write_bytes(b"\n".join(lines))
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    "case",
    [
        ADD,
        ADD | expect(array([4, 6.00005])),
        ADD | inputs([0], [0]) | expect(array([9e-6])),
        ADD | inputs(["inf", "nan"], [1, 1]) | expect(array(["inf", "nan"])),
        ADD | expect(array([[4, 6]], "int8"), ["values"]),
        ADD | expect(array([0, 0]), ["shape", "dtype"]),
        ADD | {"out": [{"input": 1}], "n_outputs": 1},
        ADD | {"out": [array([9, 9], "float32")]} | expect(array([4, 6], "float32")),
        ADD | inputs([1, 2], [1, 2, 3]) | RAISES,
        CUBE,
        CUBE | {"loss": "mean", "bp_inputs": [array([1, 2]), array([0.5, 0.5])]},
        SHAPES | {"expect_shapes": [[2, 3]]},
        REVERSE | {"expect": {"value": [2, 1]}},
    ],
)
def test_a_right_case_passes(write, case):
    assert run_case(*read_cases(write(case))) == ("passed", "")


@pytest.mark.parametrize(
    ("case", "reason"),
    [
        (WRONG, "output 0 is 6.0 at [1]; expected 7.0 (1 of 2 elements differ)"),
        (ADD | expect(array([4, 6.00007])), "expected 6.00007"),
        (ADD | expect(array([4, "inf"])), "expected inf"),
        (ADD | expect(array([4, "nan"])), "expected nan"),
        (ADD | inputs(["inf"], [1]) | expect(array(["-inf"])), "expected -inf"),
        (ADD | inputs(["nan"], [1]) | expect(array([1])), "is nan"),
        (ADD | expect(array([[4, 6]])), "shape of output 0 is (2,); expected (1, 2)"),
        (ADD | expect(array([4, 6], "float32")), "dtype of output 0 is float64"),
        (ADD | inputs([1, 1], [3, 3]) | expect(array([4]), ["values"]), "size of output 0 is 2"),
        (ADD | expect(array([4, 6]), output=1), "there is no output 1"),
        (ADD | {"n_outputs": 2}, "number of outputs is 1"),
        (ADD | RAISES, "the op succeeded"),
        (ADD | inputs([1, 2], [1, 2, 3]), "ValueError: add: "),
        (CUBE | {"loss": "mean"}, "gradient of input 0 is 3.0"),
        (CUBE | {"bp_inputs": [array([1, 2]), array([1, "nan"])]}, "is nan at [1]"),
        (SHAPES | {"expect_shapes": [[3, 2]]}, "is [(2, 3)]; expected [(3, 2)]"),
        (REVERSE | {"expect": {"value": [1, 2]}}, "is [2, 1]; expected [1, 2]"),
    ],
)
def test_a_wrong_case_fails(write, case, reason):
    result = run_case(*read_cases(write(case)))
    assert result.status == "failed"
    assert reason in result.reason


@pytest.mark.parametrize("bug", [IndexError("list index out of range"), RuntimeError("add: no cc")])
def test_a_crash_is_not_a_refusal(write, monkeypatch, bug):
    def execute(*args, **kwargs):
        raise bug

    monkeypatch.setattr(runner, "execute", execute)
    assert run_case(*read_cases(write(ADD | RAISES))).status == "failed"


def test_cases_that_cannot_run_do_not_pass(write):
    file = write(ABSENT | RAISES, CUBE | {"bp_op": "no_such_op"}, WRONG | {"disabled": True})
    statuses = [run_case(case).status for case in read_cases(file)]
    assert statuses == ["unsupported", "unsupported", "disabled"]


def test_arrays_are_built_as_stored(write):
    stored = [
        {"dtype": "int16", "shape": [2, 2], "order": "f", "linspace": [1, 2]},
        {"dtype": "uint64", "shape": [2], "data": [2**64 - 1, 1.0]},
        {"dtype": "float16", "shape": [], "order": "f", "fill": "-inf"},
    ]
    (case,) = read_cases(write(ADD | {"inputs": stored}))
    built = [x.build() for x in case.inputs]
    assert [x.tolist() for x in built] == [[[1, 3], [5, 7]], [2**64 - 1, 1], -np.inf]
    assert [x.dtype for x in built] == ["int16", "uint64", "float16"]
    assert built[0].strides == (2, 4)


def test_a_file_saved_on_windows_reads_the_same(write):
    line = json.dumps(ADD).encode() + b"\r"
    windows = write(b"\xef\xbb\xbf" + line, b"\r", b"  \r", line, b"", name="windows.jsonl")
    assert read_cases(windows) == read_cases(write(ADD, ADD))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (json.dumps(ADD).encode()[:-9], "not JSON"),
        (json.dumps(ADD).encode("utf-16"), "not UTF-8"),
        ([ADD], "expected an object"),
        (ADD | {"kind": "opp"}, "whose kind is op, gradcheck"),
        (ADD | {"rasies": True}, "rasies: there is no such key"),
        ({"id": "bare", "kind": "op"}, "op: this key is missing"),
        (ADD | {"raises": "false"}, "raises: got 'false'"),
        (ADD | {"raises": True}, "expected an empty expect"),
        (ADD | {"out": [{"input": 2}]}, "no such input"),
        (ADD | expect(array([4, 6]), ["value"]), "expect.0.check.0"),
        (ADD | expect(array([4, 6]), []), "expect.0.check"),
        (ADD | RAISES | {"inputs": [array([1, 2], shape=[3])]}, "inputs.0: data has 2 elements"),
        (ADD | {"inputs": [array([1], fill=1)]}, "exactly one of"),
        (ADD | {"inputs": [array([300], "uint8")]}, "uint8 cannot hold 300"),
        (ADD | {"inputs": [array([1.5], "int32")]}, "int32 cannot hold 1.5"),
        (ADD | {"inputs": [array([1], "float")]}, "got 'float'"),
        (CUBE | {"wrt": [False]}, "at least one input"),
    ],
)
def test_a_damaged_line_is_named(write, line, cause):
    with pytest.raises(ValueError, match=rf"cases\.jsonl, line 3: .*{re.escape(cause)}"):
        read_cases(write(ADD, b"", line))


def conform(capsys, *arguments):
    status = main(["conform", *map(str, arguments)])
    out, err = capsys.readouterr()
    return status, out.splitlines(), err.splitlines()


def test_conform_reads_each_file_of_a_folder_once(capsys, write, tmp_path):
    (tmp_path / "more").mkdir()
    write(CUBE, name="more/cube.jsonl")
    write(b"\x00\x05\x16\x07", name="._cases.jsonl")
    result = conform(capsys, tmp_path, write(ADD, ABSENT), "--backend", "reference")
    assert result == (0, ["2 passed, 0 failed, 1 skipped"], [])


def test_conform_lists_failures(capsys, write):
    status, (failure, summary), _ = conform(capsys, write(ADD, WRONG))
    assert status == 1
    assert failure.startswith("failed: [bold]off[/] (add): output 0 is 6.0")
    assert summary == "1 passed, 1 failed, 0 skipped"


def test_conform_filters_by_op(capsys, write):
    result = conform(capsys, write(WRONG, CUBE), "--op", "cube_bp,relu", "-v")
    assert result == (0, ["passed: cube (cube, cube_bp)", "1 passed, 0 failed, 0 skipped"], [])


@pytest.mark.parametrize(
    ("cases", "options", "message"),
    [
        ([], [], "no case ran"),
        ([ABSENT], [], "no case ran: 1 need an op"),
        ([ADD], ["--op", "relu"], "no cases of relu"),
        ([ADD], ["--op", "sofmax"], "did you mean 'softmax'"),
        ([ADD | RAISES], ["--backend", "refrence"], "did you mean 'reference'"),
        ([ADD], ["absent.jsonl"], "absent.jsonl: No such file"),
        ([ADD, b"{"], [], "cases.jsonl, line 2"),
    ],
)
def test_conform_errors_are_one_line(capsys, write, cases, options, message):
    status, _, (line,) = conform(capsys, write(*cases), *options)
    assert status == 2
    assert message in line

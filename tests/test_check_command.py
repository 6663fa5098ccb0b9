"""`ndforge check`, the cases that it saves, and backends that other packages register."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support import assert_same, run_python

from ndforge.cli import main
from ndforge.conformance import read_cases, run_case

SAMPLE = Path(__file__).parent / "saved_cases/version_1.jsonl"

KERNELS = """
import os, signal
import numpy as np

def sqrt(x):
    print("chatter")
    return np.sqrt(x)

def maximum(x, y):
    return np.fmax(x, y)

def reduce_sum(x, axis):
    return np.sum(x, axis)

def dies(x):
    if x.size > 2:
        os.kill(os.getpid(), signal.SIGKILL)
    return np.sqrt(x)

def declines(x):
    raise NotImplementedError
"""


@pytest.fixture(autouse=True)
def _a_package_of_kernels(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("kernels.py").write_text(KERNELS)
    metadata = Path("kernels-1.dist-info")
    metadata.mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: kernels\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[ndforge.backends]\nmine = kernels\n")
    paths = [str(tmp_path), *filter(None, [os.environ.get("PYTHONPATH")])]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(paths))


def ndforge(command):
    return main(shlex.split(command))


def test_a_family_of_our_own_as_json(capfd):
    assert ndforge("check bitwise --dtype int32 --cases 5 --seed 3 --json") == 0
    result = json.loads(capfd.readouterr().out)
    assert (result["seed"], result["failed"], result["not_reached"]) == (3, 0, 0)
    assert "shift_bits" in [report["op"] for report in result["reports"]]
    assert result["passed"] == len(result["reports"]) > 1


def test_a_spent_budget_is_reported(capfd):
    assert ndforge("check add subtract --budget 1e-9 --dtype float32") == 0
    assert capfd.readouterr().out.endswith("0 failed, 0 unsupported, 1 not reached in time\n")


def test_what_the_function_prints_stays_out_of_the_json(capfd):
    assert ndforge("check sqrt --impl kernels:sqrt --dtype float32 --cases 3 --json") == 0
    output = capfd.readouterr()
    assert json.loads(output.out)["passed"] == 1
    assert "chatter" in output.err


def test_the_printed_command_replays_the_failure(capfd):
    assert ndforge("check maximum --impl kernels:maximum --dtype float32 --contiguous") == 1
    (command,) = [line for line in capfd.readouterr().out.splitlines() if "replay: " in line]
    assert ndforge(command.removeprefix("  replay: ndforge ")) == 1
    assert "; expected nan" in capfd.readouterr().out
    assert ndforge("conform .ndforge/failures") == 0


def test_the_death_of_the_process_is_a_failing_case(capfd):
    assert ndforge("check sqrt --impl kernels:dies --dtype float32 --save kept") == 1
    assert "the function ended its process: Killed" in capfd.readouterr().out
    assert read_cases("kept")[0].build().size > 2


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("check sofmax", "did you mean 'softmax'"),
        ("check --impl kernels:sqrt", "expected one with --impl"),
        ("check sqrt --impl kernels:cbrt", "has no attribute 'cbrt'"),
        ("check sqrt --impl kernels:declines --dtype float32 --cases 1", "nothing was compared"),
        ("check softmax --dtype bool", "none of these ops takes bool"),
        ("check softmax --arg axis", "expected NAME=VALUE"),
        ("check softmax --budget 0", "expected some seconds"),
        (f"conform {SAMPLE} --impl kernels:sqrt", "choose one with --op"),
    ],
)
def test_errors(capfd, command, message):
    assert ndforge(command) == 2
    assert message in capfd.readouterr().err


@pytest.mark.parametrize("backend", ["c", "reference"])
def test_saved_cases_of_version_1_pass(backend):
    assert [run_case(case, backend).status for case in read_cases(SAMPLE)] == ["passed"] * 3


def test_a_saved_layout_is_rebuilt_exactly():
    seen = {}

    def add(x, y, out):
        seen.update(x=x, y=y, out=out)
        np.add(x, y, out=out)

    assert run_case(read_cases(SAMPLE)[0], function=add).status == "passed"
    x, y, out = seen.values()
    assert (x.strides, y.strides, out.strides) == ((-4, 16), (0, 4), (36, -12))
    assert (x.dtype.isnative, x.flags.aligned, y.flags.writeable) == (False, False, False)
    assert_same(x.astype("f4"), np.float32([[1.5, -0.0, np.nan], [np.inf, 1e-45, 3]]))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2, "novelty": 1}, "version: got 2; this ndforge reads only version 1"),
        ({"layouts": {"w": {}}}, "there is a layout for 'w'"),
        ({"layouts": {"x": {"order": [0, 0]}}}, "does not fit its rank"),
        ({"layouts": {"x": {"steps": [0, 1]}}}, "where its values differ"),
        ({"layouts": {"out[0]": {"read_only": True}}}, "cannot be written to"),
        ({"arguments": {"x": 1}}, "the argument 'y' is missing"),
    ],
)
def test_a_damaged_case_is_refused(change, message):
    case = json.loads(SAMPLE.read_text().splitlines()[0]) | change
    Path("case.jsonl").write_text(json.dumps(case))
    with pytest.raises(ValueError, match=f"line 1: .*{message}"):
        read_cases("case.jsonl")


def test_a_registered_backend_runs_ops():
    output = run_python("""
        out = np.empty(2)
        with nf.use_backend("mine"):
            print(nf.maximum([np.nan, 1], 2, out=out) is out, out)
        for op, arguments in [(nf.exp, {}), (nf.reduce_sum, {"keepdims": True})]:
            try:
                op([1.0], backend="mine", **arguments)
            except NotImplementedError as error:
                print(error)
    """)
    assert output.splitlines() == [
        "True [2. 2.]",
        "exp: the backend 'mine' lacks this op",
        "reduce_sum: the backend 'mine' does not take keepdims",
    ]


def test_a_registered_backend_under_xdist():
    Path("test_mine.py").write_text(
        "import ndforge as nf\n"
        "ops = ['reduce_sum', 'maximum', 'exp']\n"
        "test_op = nf.testing.suite('mine', ops, ['float32'], cases=22, large=False)\n"
    )
    command = [sys.executable, "-m", "pytest", "-n", "2", "-q", "test_mine.py"]
    output = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    assert "1 failed, 1 passed, 1 skipped" in output
    assert "maximum in float32 failed" in output
    assert "--backend mine" in output

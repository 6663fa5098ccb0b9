"""The benchmark compares like with like, and hides nothing. No test here judges a time."""

import json
import math
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

import ndforge as nf
from ndforge.bench import cases, libraries, overheads, probes, timing
from ndforge.bench.agreement import difference
from ndforge.bench.cases import Case
from ndforge.bench.graph import Weights, ox
from ndforge.bench.libraries import LIBRARIES, Call
from ndforge.bench.report import Report, Table
from ndforge.bench.runner import Row, Runner
from ndforge.bench.serve import Server
from ndforge.bench.sweep import drawing, forms, layouts, runner
from ndforge.bench.sweep.factors import Factors, plan
from ndforge.bench.sweep.report import Report as SweepReport
from ndforge.bench.sweep.rows import Journal, Point, read
from ndforge.bench.sweep.rows import Row as SweptRow
from ndforge.bench.worker import environment, on_one_core
from ndforge.bench.workload import odd_sizes
from ndforge.cli import main
from ndforge.codegen.native.runtime import host_instruction_sets
from ndforge.registry import find

EVERY_ROW = cases.discover()
QUICK = ["--libraries", "numpy", "--rounds", "1", "--sizes", "table"]

FAULTY_ROWS = """
import os
import numpy as np
from ndforge.bench.inputs import normal
from ndforge.bench.workload import Form, Workload

def row(name, peer, ours=np.negative):
    return Workload("faulty", name + " {0}", (5,), normal(), {"ndforge": ours, "numpy": peer})

WORKLOADS = [
    row("wrong", [np.negative, np.abs]),
    row("raises", lambda x: x.reshape(2)),
    row("dies", lambda x: os._exit(3)),
    row("rearranged", Form(np.negative, lambda x: [x[::-1]], lambda z: [z[::-1]])),
    row("absent", None),
    row("ours raises", np.negative, ours=lambda x: x.reshape(2)),
]
"""


@pytest.fixture
def faulty(tmp_path, monkeypatch):
    (tmp_path / "faulty_rows.py").write_text(FAULTY_ROWS)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}:{Path(nf.__file__).parents[1]}")
    rows = [Case("faulty_rows", position, (5,)) for position in range(6)]
    monkeypatch.setattr(cases, "discover", lambda: rows)
    return rows


def test_rows_have_distinct_names_and_known_libraries():
    assert len({case.name for case in EVERY_ROW}) == len(EVERY_ROW)
    for case in EVERY_ROW:
        assert case.workload.forms.keys() <= LIBRARIES.keys(), case.name
        assert case.workload.forms_for("ndforge"), case.name


@pytest.mark.parametrize("row", EVERY_ROW, ids=lambda case: case.name)
def test_row_runs_and_agrees_with_numpy(row):
    (case,) = cases.sized([row], "odd", max_size=5)
    with nf.use_backend("reference"):  # compiling every row's kernel would take minutes
        _, (ours, *others) = Server("ndforge").prepare(case, wants_results=True)
    assert all(result.size for result in ours)
    for theirs in others + Server("numpy").prepare(case, wants_results=True)[1]:
        assert difference(ours, theirs, case.workload.slack, case.workload.is_random) is None


def test_odd_sizes_are_odd_near_and_seeded():
    sizes = (2, 3, 4, 8, 27, 1000, 1 << 24)
    drawn = [odd_sizes(sizes, str(seed)) for seed in range(50)]
    for odd in drawn:
        for new, old in zip(odd, sizes, strict=True):
            assert new % 2 == 1
            assert 0 < abs(new - old) <= max(2, old / 20)
    assert len(set(drawn)) == len(drawn)
    assert odd_sizes(sizes, "7") == drawn[7]


def test_structural_sizes_stay():
    table, odd = cases.sized(cases.select(["multiply 1Mx3"]))
    assert [x.shape for x in table.inputs()] == [(1 << 20, 3), (3,)]
    assert [x.shape for x in odd.inputs()] == [(odd.sizes[0], 3), (3,)]
    assert odd in cases.sized(EVERY_ROW)
    assert odd_sizes((1,), "a batch of one") == (1,)


def test_selection():
    def names(*arguments, **options):
        return [case.name for case in cases.select(*arguments, **options)]

    assert names(["ADD"], ["small"], "standard") == ["add 16", "add 32x32+32"]
    assert names(["execute add 16"], rows="extra") == ["execute add 16"]
    assert "exp 1M" not in names(rows="standard")


@pytest.mark.parametrize(
    ("ours", "theirs", "message"),
    [
        ([1.0, 0.0], [1.00001, 1e-6], None),
        ([1.0, math.nan, math.inf], [1.0, math.nan, math.inf], None),
        (np.int64([1, 2]), np.int32([1, 2]), None),
        ([1.0, 2.0], [1.0, 2.01], "1 of 2 elements"),
        ([1.0, 2.0], [1.0, math.nan], "nan at (1,)"),
        ([math.inf, 2.0], [math.inf, 3.0], "3.0 at (1,)"),
        ([1e-9, 2e-9], [0.0, 0.0], "2 of 2 elements"),
        (1.0, 2.0, "2.0 at ()"),
        (np.int64([2**60]), np.int64([2**60 + 1]), "1 of 1 elements"),
        ([1.0], [[1.0]], "shape (1, 1)"),
        ([1.0], np.float16([1.0]), "dtype float16"),
    ],
)
def test_difference(ours, theirs, message):
    found = difference(*([np.asarray(x, getattr(x, "dtype", "f4"))] for x in (ours, theirs)))
    assert message in found if message else found is None


def test_a_round_is_the_median_per_call_after_a_warm_up(monkeypatch):
    costs = iter([9.0, 1.0, 5.0, 2.0])

    class Timer:
        def __init__(self, *arguments, **options):
            pass

        def timeit(self, number):
            return number * 1e-6 if number < 4 else number * next(costs)

    monkeypatch.setattr(timing, "Timer", Timer)
    assert timing.time_round(Call(print, []), seconds=0) == 2.0


def test_faults_are_kept_and_the_run_goes_on(faulty):
    with closing(Runner(["ndforge", "numpy"], rounds=2, seconds=0.001)) as runner:
        runner.run(faulty[4])
        assert list(runner.workers) == ["ndforge"]
        wrong, raises, dies, rearranged, absent, ours_raises = map(runner.run, faulty)
        processes = [worker.process for worker in runner.workers.values()]
    assert all(process.poll() is not None for process in processes)
    assert "differs" in wrong.disagreements["numpy"]
    assert wrong.fastest_peer == "numpy"
    assert raises.failures["numpy"].startswith("ValueError: cannot reshape")
    assert "exit status 3" in dies.failures["numpy"]
    assert [len(times) for times in rearranged.rounds.values()] == [2, 2]
    assert rearranged.failures == rearranged.disagreements == absent.failures == {}
    assert list(ours_raises.failures) == ["ndforge"]
    assert absent.speed_up is ours_raises.speed_up is None


@pytest.mark.usefixtures("faulty")
@pytest.mark.parametrize(
    ("name", "cell", "line"),
    [("wrong", "DIFFERS", "wrong 5: NumPy disagrees"), ("dies", "FAILED", "dies 5: NumPy failed")],
)
def test_a_fault_is_shown_and_fails_the_command(name, cell, line, capsys):
    assert main(["bench", name, *QUICK]) == 1
    output = capsys.readouterr().out
    assert cell in output
    assert line in output


def test_command_writes_markdown_and_json(tmp_path, capsys):
    path = tmp_path / "results.json"
    assert main(["bench", "add 32x32", *QUICK, "--markdown", "--json", str(path)]) == 0
    assert "| small | add 32x32+32 |" in capsys.readouterr().out
    saved = json.loads(path.read_text())
    assert saved["versions"] == {"ndforge": nf.__version__, "numpy": np.__version__}
    (row,) = saved["rows"]
    assert row["speed_up"] == row["seconds"]["numpy"] / row["seconds"]["ndforge"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sofmax"], "softmax"),
        (["--group", "small,redcue"], "group is 'redcue'"),
        (["--libraries", "pytorch"], "library is 'pytorch'"),
        (["--group", "execute"], "--rows extra"),
        (["--rounds", "0"], "--rounds"),
        (["--json", "no/such/folder/results.json"], "no folder"),
        (["--overheads", "add"], "takes no names"),
        (["--dtype", "float32"], "--dtype needs --sweep"),
        (["--sweep", "--layout", "fortran"], "layout is 'fortran'"),
        (["--sweep", "add/small"], "expected op/size/dtype/layout/interface"),
        (["--sweep", "exp/small/float32/C/ndarray"], "exp has no row"),
        (["--sweep", "add", "--axis", "last"], "none of the chosen ops"),
        (["--sweep", "--every", "--per-op", "2"], "--every takes no --per-op"),
        (["--sweep", "--from", __file__], "is not a file from --sweep"),
    ],
)
def test_bad_options(arguments, message, capsys):
    assert main(["bench", *arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_a_missing_peer_is_an_error_only_when_asked_for(monkeypatch):
    monkeypatch.setattr(libraries, "find_spec", lambda name: name in ("ndforge", "numpy"))
    assert libraries.choose() == ["ndforge", "numpy"]
    with pytest.raises(ValueError, match="pip install torch"):
        libraries.choose(["torch"])


def test_workers_do_not_inherit_limits(monkeypatch):
    monkeypatch.delenv("NDFORGE_ISA", raising=False)
    monkeypatch.setenv("OPENBLAS_CORETYPE", "Nehalem")
    assert "OPENBLAS_CORETYPE" not in environment()


@pytest.mark.skipif("avx2" not in host_instruction_sets(), reason="needs AVX2")
def test_peers_are_held_to_avx2_with_ndforge(monkeypatch):
    monkeypatch.setenv("NDFORGE_ISA", "avx2")
    code = """
import numpy, threadpoolctl
print(threadpoolctl.threadpool_info()[0]["architecture"])
print(numpy.lib.introspect.opt_func_info("^tanh$")["tanh"]["ff"]["current"])
"""
    found = subprocess.check_output([sys.executable, "-c", code], env=environment(), text=True)
    assert found.split() == ["Haswell", "X86_V3"]


def test_summaries_use_the_best_round_of_the_fastest_peer():
    def row(name, ours):
        rounds = {"ndforge": [ours, 99.0], "numpy": [9.0, 8.0], "torch": [50.0, 4.0]}
        return Row(next(case for case in EVERY_ROW if case.name == name), rounds)

    rows = [row("add 16", 2.0), row("add 32x32+32", 0.5), row("tanh 1M", 8.0), row("exp 1M", 0.1)]
    report = Report(rows, ["ndforge", "numpy", "torch"], {}, rounds=2, seed=0)
    assert list(report.summaries()) == [
        ("small", "table", 2, pytest.approx(4), 2, "add 16"),
        ("elementwise", "table", 1, pytest.approx(0.5), 0.5, "tanh 1M"),
        ("all standard", "table", 3, pytest.approx(2), 0.5, "tanh 1M"),
        ("elementwise (extra)", "table", 1, pytest.approx(40), 40, "exp 1M"),
    ]


def test_markdown_keeps_names_as_text():
    table = Table(["Row", "us"], [["a * b | c", "1"]], text_columns=(0,))
    assert table.markdown() == "| Row | us |\n| --- | ---: |\n| a \\* b \\| c | 1 |"


@pytest.mark.filterwarnings("ignore")
def test_onnx_graph():
    if not LIBRARIES["onnxruntime"].is_installed():
        pytest.skip("needs onnxruntime and onnx")

    def graph(x, weights, axis):
        left, right = ox.Split(ox.MatMul(x, weights) * 0.5, axis=axis, num_outputs=2, outputs=2)
        return left - right, ox.Cast(ox.Clip(left, None, 1.0), to=np.dtype("int32"))

    inputs = [np.float32([[4, 10]]), Weights(np.eye(2, dtype="float32")), 1]
    function, arguments = LIBRARIES["onnxruntime"].bind(graph, inputs)
    assert [z.tolist() for z in function(*arguments)] == [[[-3.0]], [[1]]]


def test_overheads_come_from_fresh_processes():
    figures = [*overheads.new_shape("add", rounds=1, count=3), *overheads.first_call("add", 1)]
    assert [(name, unit) for name, _, unit in figures] == [
        ("extra for a new shape: add", "us"),
        ("first call, empty cache: add", "ms"),
        ("first call, full cache: add", "ms"),
    ]


def test_memory_probe_counts_a_temporary_but_not_the_output(monkeypatch):
    readings = iter([(1000, 1000), (1400, 1700)])
    monkeypatch.setattr(probes, "_resident_bytes", lambda: next(readings))
    assert probes.extra_memory("add, broadcast", side=10) == 300


def drawn(name, elements=100, axis="", **options):
    op = find(name)
    return op, drawing.drawn(drawing.Request(op, op.dtypes[0], elements, axis, 0, **options))[1]


def test_a_sample_is_balanced_seeded_and_named():
    rows = plan(["reduce_sum"], {}, 12, seed=0)
    for factor, levels in ("size", 3), ("dtype", 4), ("layout", 3), ("interface", 3), ("axis", 4):
        _, counts = np.unique([getattr(row, factor) for row in rows], return_counts=True)
        assert len(counts) == levels
        assert counts.max() - counts.min() <= 2
    assert plan(["add", "reduce_sum"], {}, 12, seed=0)[12:] == rows
    assert plan(["reduce_sum"], {}, 12, seed=1) != rows
    assert plan([row.name for row in rows], {}, 1, seed=5) == rows
    assert len(plan(["reduce_sum"], {}, None, seed=0)) == 3 * 4 * 3 * 3 * 4
    fixed = plan(["exp"], {"dtype": ["bfloat16"], "size": ["cache"], "layout": ["F"]}, None, 0)
    assert [row.name for row in fixed] == [
        "exp/cache/bfloat16/F/function",
        "exp/cache/bfloat16/F/execute",
    ]


@pytest.mark.parametrize(
    ("axis", "value"), [("first", 0), ("middle", 1), ("last", 2), ("all", None)]
)
def test_a_swept_call_has_its_axis_and_odd_sizes(axis, value):
    _, arguments = drawn("reduce_sum", 5000, axis)
    assert arguments["axis"] == value
    assert 0.7 < arguments["x"].size / 5000 < 1.4
    assert [size % 2 for size in arguments["x"].shape] == [1, 1, 1]


@pytest.mark.parametrize("layout", ["C", "F", "strided"])
def test_every_library_gets_the_same_values_in_the_layout(layout, tmp_path):
    op, arguments = drawn("softmax")
    (path := tmp_path / "inputs").write_bytes(b"an earlier and longer row" * 1000)
    layouts.save(arguments, path)
    x = layouts.laid_out(op, layouts.load(path), layout)["x"]
    assert np.array_equal(x, arguments["x"])
    assert (x.flags.c_contiguous, x.flags.f_contiguous) == (layout == "C", layout == "F")


@pytest.mark.parametrize(
    ("name", "interface"),
    [
        ("subtract", "ndarray"),
        ("reduce_variance", "ndarray"),
        ("reduce_variance", "execute"),
        ("maxpool2d", "execute"),
        ("hinge_loss", "execute"),
    ],
)
def test_another_interface_gives_the_named_result(name, interface):
    op, arguments = drawn(name, is_for_execute=interface == "execute")
    with nf.use_backend("reference"):
        (z,) = forms.listed(forms.ours(op, arguments, interface).function())
        assert np.array_equal(z, getattr(nf, name)(**arguments))


def test_our_call_finds_its_function_and_makes_its_lists_in_the_timing(monkeypatch):
    op, arguments = find("size_at"), {"x": np.ones((2, 3)), "axis": 1}
    with nf.use_backend("reference"):
        named, executed = (forms.ours(op, arguments, way) for way in ("function", "execute"))
    monkeypatch.setattr(forms.nf, "size_at", lambda x, axis: "found late")
    monkeypatch.setattr(forms.nf, "execute", lambda name, inputs, i_args: (inputs, i_args))
    assert named.function() == "found late"
    first, second = executed.function(), executed.function()
    assert first[0] is not second[0]
    assert first[1] == second[1] == [1]


def test_an_interface_that_means_something_else_is_not_used():
    arguments = {"x": np.int32([1, 7]), "y": np.int32([2, 2]), "dtype": None}
    with nf.use_backend("reference"):
        assert forms.ours(find("divide"), arguments, "execute") is None


def test_a_broadcast_of_a_temporary_is_timed_with_its_copy():
    pytest.importorskip("torch")
    x = np.arange(12.0).reshape(3, 4)[:, :2]
    theirs = forms.Theirs("torch", find("meshgrid"), {"x": [x, x], "indexing": "ij"})
    assert theirs.copy_views(theirs.call.function())
    assert all(z.is_contiguous() for z in theirs.call.function())


@pytest.mark.parametrize("in_c_order", [False, True])
def test_a_view_is_transposed_only_if_our_result_is(in_c_order):
    theirs = forms.Theirs("numpy", find("squeeze"), {"x": np.ones((3, 1, 4)).T, "axis": None})
    assert theirs.copy_views(theirs.call.function(), in_c_order)
    assert theirs.call.function().flags.c_contiguous == in_c_order


def test_a_view_is_timed_with_its_copy():
    op, arguments = drawn("reverse")
    theirs = forms.Theirs("numpy", op, arguments)
    assert theirs.copy_views(view := theirs.call.function())
    assert np.array_equal(theirs.call.function(), view)
    assert not np.shares_memory(theirs.call.function(), arguments["x"])


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("name", "peer"),
    [
        ("adam_updater", "numpy"),
        pytest.param("multiply_bp", "torch", marks=pytest.mark.independent),
        pytest.param("mean_sqerr_loss_grad", "torch", marks=pytest.mark.independent),
    ],
)
def test_formulas_and_backward_passes_can_be_called_again_and_agree(name, peer):
    pytest.importorskip(peer)
    op, arguments = drawn(name)
    theirs = forms.Theirs(peer, op, layouts.laid_out(op, arguments, "F"))
    expected = getattr(nf, name)(**arguments, backend="reference")
    for _ in range(2):
        assert difference(expected, list(map(theirs.library.array, theirs.call.function()))) is None


def test_a_peer_without_strides_copies_inside_its_call(monkeypatch):
    op, arguments = drawn("abs")
    copied = []
    monkeypatch.setattr(LIBRARIES["numpy"], "has_strides", False)
    monkeypatch.setattr(LIBRARIES["numpy"], "shared", lambda x: copied.append(x) or x.copy())
    theirs = forms.Theirs("numpy", op, layouts.laid_out(op, arguments, "strided"))
    assert not copied
    assert np.array_equal(theirs.call.function(), abs(arguments["x"]))
    assert len(copied) == 1


def test_absent_and_hopeless_peers_and_growth(monkeypatch):
    factors = Factors("add", "memory", "float32", "C", "function")
    answers = {
        ("ndforge", "draw"): runner.Drawn(factors, "", 1000, ["numpy", "torch"], []),
        ("ndforge", "share"): None,
        ("ndforge", "time"): 0.01,
        ("ndforge", "growth"): (Point(100, 1e-4, 10**7), Point(1000, 0.01, 10**9)),
        ("torch", "load"): "not implemented for 'Half'",
        ("numpy", "load"): (2.0, []),
    }
    monkeypatch.setattr(runner.Runner, "_ask", lambda _, *asked: answers[asked[:2]])
    monkeypatch.setattr(runner, "copy_seconds", {1000: 2e-3}.get)
    with closing(runner.Runner(["ndforge", "numpy", "torch"], 2, 0, None)) as sweep:
        row = sweep.run(factors)
    assert row.rounds == {"ndforge": [0.01, 0.01], "numpy": [2.0]}
    assert (list(row.absent), row.called_once, row.failures) == (["torch"], ["numpy"], {})
    assert (row.time_growth, row.memory_growth, row.copy_share) == pytest.approx((100, 100, 0.2))
    assert SweepReport({}, {}, [row]).overgrown() == [row]


def test_a_stopped_sweep_has_kept_its_rows_and_reports_the_worst_first(tmp_path):
    def row(size, ours):
        factors = Factors("add", size, "float32", "C", "function")
        return SweptRow({"ndforge": [ours], "numpy": [4.0]}, factors=factors, family="broadcast")

    heading = {"machine": "\u00b5", "libraries": ["ndforge", "numpy"], "rounds": 1, "seed": 0}
    journal = Journal(path := tmp_path / "sweep.json", heading)
    rows = [row("small", 0.5), row("cache", 8.0)]
    for count, each in enumerate(rows, 1):
        journal.add(each, {})
        assert read(path) == (heading, {}, rows[:count])
    report = SweepReport(*read(path))
    assert report.measured() == rows[::-1]
    *_, overall = report.summaries()
    assert (overall["geometric_mean"], overall["losses"]) == (pytest.approx(2), 1)


def test_sweep_command(tmp_path, capsys):
    pytest.importorskip("matplotlib")
    names = ["add/memory/float32/strided/execute", "reduce_sum/small/float32/F/ndarray/first"]
    saved, chart = tmp_path / "sweep.json", tmp_path / "sweep.svg"
    options = ["--libraries", "numpy", "--rounds", "1", "--max-size", "5000", "--json", str(saved)]
    assert main(["bench", "--sweep", *names, *options]) == 0
    printed = capsys.readouterr().out
    rows = json.loads(saved.read_text())["rows"]
    assert [row["name"] for row in rows] == names
    assert all(row["fastest_peer"] == "numpy" and row["copy_seconds"] for row in rows)
    assert main(["bench", "--sweep", "--from", str(saved), "--chart", str(chart)]) == 0
    assert capsys.readouterr().out == printed
    assert ">broadcast</text>" in chart.read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="needs processor affinity")
def test_one_thread_reaches_the_workers_and_is_undone():
    before = libraries.core_count(), environment()
    with on_one_core():
        assert (libraries.core_count(), environment()["NDFORGE_NUM_THREADS"]) == (1, "1")
    assert (libraries.core_count(), environment()) == before


def test_the_search_for_an_execute_call_copes_with_lists_of_arrays():
    x, y = np.ones((2, 3), np.float32), np.ones((3, 4), np.float32)

    def found(name, **given):
        op = find(name)
        defaults = {key: parameter.default for key, parameter in op.parameters.items()}
        return forms.ours(op, defaults | given, "execute")

    stitch = found("dynamic_stitch", indices=[np.int32([1, 0]), np.int32([2, 3])], data=[x, 2 * x])
    assert stitch.function()[0][:, 0].tolist() == [1, 1, 2, 2]
    assert found("batched_gemm", a=[x], b=[y]) is None
    assert found("matmul_bp", x=x, y=y, grad=x @ y, decay=2.0, earlier=[x, y]) is None

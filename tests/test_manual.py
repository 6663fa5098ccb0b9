"""`ndforge ops`, `ndforge explain` and the site."""

import doctest
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import ndforge as nf
from ndforge.cli import main
from ndforge.docstring import Docstring, Peer, parsed
from ndforge.generate.kernels import typical
from ndforge.manual import accuracy, site
from ndforge.manual.blocks import as_text
from ndforge.manual.loops import loops_of
from ndforge.manual.page import page_of
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64
from ndforge.reference.core.evaluate import Expected
from ndforge.registry import all_ops, find

ROOT = Path(__file__).parents[1]


@pytest.fixture
def command(capsys):
    def run(*arguments):
        status = main(arguments)
        return status, *capsys.readouterr()

    return run


def test_ops_lists_every_op(command):
    status, listed, _ = command("ops")
    assert status == 0
    assert sorted(line.split()[0] for line in listed.splitlines()) == sorted(
        op.name for op in all_ops()
    )


@pytest.mark.parametrize(
    ("words", "first"),
    [
        (["MaxPool"], "maxpool2d"),
        (["max_pool2d"], "maxpool2d"),
        (["lstmLayer"], "lstm_layer"),
        (["colour", "wheel"], "adjust_hue"),
        (["colour wheel"], "adjust_hue"),
        (["--family", "bitwise", "rotate", "left"], "cyclic_shift_bits"),
    ],
)
def test_ops_puts_the_best_match_first(command, words, first):
    assert command("ops", "--names", *words)[1].split()[0] == first


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["ops", "(zebra"], 1, "no op matches '(zebra'"),
        (["ops", "--family", "redcue"], 2, "there is no family 'redcue'"),
        (["explain", "sofmax"], 2, "softmax"),
        (["explain", "softmax", "--c", "int8"], 2, "no kernel for int8; expected one of float32"),
        (["explain", "softmax", "--c", "flaot32"], 2, "is not a dtype"),
    ],
)
def test_a_bad_request_is_named(command, arguments, status, message):
    found, printed, errors = command(*arguments)
    assert (found, printed) == (status, "")
    assert message in errors


def test_explain_takes_a_synonym_and_gives_libnd4j_s_order(command):
    status, text, _ = command("explain", "MaxPool2D")
    assert status == 0
    assert "i_args=[kH, kW, sH, sW, pH, pW, dH, dW, same" in text
    assert "def windows(" in text


def test_explain_prints_the_c_that_gets_compiled(command):
    _, text, _ = command("explain", "softmax", "--c", "float64")
    assert typical(find("softmax"), FLOAT64)[0].source().rstrip() in text


@pytest.mark.parametrize("op", all_ops(), ids=lambda op: op.name)
def test_every_op_has_a_page_whose_example_is_true(op):
    page = page_of(op)
    assert f"def {op.name}(" in as_text(page)
    session = page["Example"][0].source
    examples = doctest.DocTestParser().get_doctest(session, {"nf": nf, "np": np}, op.name, None, 0)
    with nf.use_backend("reference"):
        outcome = doctest.DocTestRunner().run(examples)
    assert outcome.attempted
    assert not outcome.failed


def test_the_loop_comes_with_its_helpers_and_without_its_draw():
    source, vocabulary = loops_of(find("pad"))
    assert "def mirror_pad(" in source
    assert "def mirrored(" in source
    assert "Draw" not in source
    assert ">>>" not in source
    assert "indices" in vocabulary


def test_a_docstring_s_parts():
    class Documented:
        doc = "z = f(x)\n\nWhy.\n\nNumPy: none\nPyTorch: `f(x,\n    y)` if `y > 0`. So.\n\n>>> 1\n1"

    peers = {"NumPy": Peer(), "PyTorch": Peer("f(x, y)", "y > 0", "So.")}
    assert parsed(Documented) == Docstring("z = f(x)", ["Why."], peers, ">>> 1\n1")
    differences = parsed(find("reduce_stdev_bp")).on_libnd4j()
    assert differences[0] == "A constant lane has no derivative."


def test_errors_are_counted_in_last_places_and_in_bounds():
    ulp = np.spacing(np.float32(1))
    value = np.float32([1.5, np.nan, 4])
    expected = Expected(value, value - 8 * ulp, value + 4 * ulp)
    assert accuracy.worst_error(value - np.float32([2 * ulp, 0, 4 * ulp]), expected) == (2, 0.5)


def test_a_correctly_rounded_op_measures_no_error_and_a_wrong_one_fails(monkeypatch):
    found = accuracy.measure(find("sqrt"), FLOAT32)
    assert found.elements > 100
    assert (found.ulps, found.share, found.failed_cases) == (0, 0, 0)
    monkeypatch.setattr(accuracy, "function", lambda name: nf.exp)
    assert accuracy.measure(find("sqrt"), FLOAT32).failed_cases


def test_the_manual_s_links_survive_the_move(tmp_path):
    checkout, pages = tmp_path.resolve() / "checkout", tmp_path / "pages"
    (checkout / "docs").mkdir(parents=True)
    (checkout / "README.md").write_text("# Title\n[b](docs/b.md), [the docs](docs), [x](x.py)")
    (checkout / "x.py").write_text("x = 1")
    for name in "ab":
        (checkout / f"docs/{name}.md").write_text("[Back](../README.md#title)")
    site.write_manual(checkout, pages, {})
    front = (pages / "index.md").read_text()
    assert "[b](docs/b.md), the docs, [x](x.py)" in front
    assert "docs/b\ndocs/a\n" in front
    assert (pages / "docs/a.md").read_text() == "[Back](../index.md#title)"
    assert (pages / "x.py").read_text() == "x = 1"


def test_the_site_builds_with_no_broken_link_and_nothing_remote(tmp_path):
    for module in ("sphinx", "furo", "myst_parser"):
        pytest.importorskip(module)
    pages, built = tmp_path / "pages", tmp_path / "site"
    site.write_manual(ROOT, pages, {"broadcast": [find("multiply"), find("multiply_bp")]})
    for name in ("multiply", "multiply_bp"):
        (pages / f"ops/broadcast/{name}.md").write_text(site.op_page(name), "utf-8")
    build = [sys.executable, "-m", "sphinx", "-q", "-W", "-c", ROOT / "docs", pages, built]
    outcome = subprocess.run(build, capture_output=True, text=True)
    assert outcome.returncode == 0, outcome.stderr
    html = (built / "ops/broadcast/multiply_bp.html").read_text("utf-8")
    assert "grad_x = grad * y, grad_y = grad * x" in html
    assert " ULP" in html
    assert 'src="http' not in html
    assert "multiply_bp" in (built / "searchindex.js").read_text("utf-8")

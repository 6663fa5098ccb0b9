"""The examples in the manual, and the demo."""

import doctest
import runpy
from importlib import import_module
from pathlib import Path

import pytest

import ndforge as nf

ROOT = Path(__file__).parents[1]
PAGES = [
    page
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
    if "```pycon" in page.read_text()
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # some examples save files
    outcome = doctest.testfile(str(page), module_relative=False, optionflags=doctest.ELLIPSIS)
    assert outcome.attempted
    assert not outcome.failed


@pytest.mark.parametrize("module", ["ndarray", "shape_info", "testing.gradients"])
def test_module(module):
    names = {"nf": nf}
    outcome = doctest.testmod(
        import_module(f"ndforge.{module}"), extraglobs=names, optionflags=doctest.ELLIPSIS
    )
    assert outcome.attempted
    assert not outcome.failed


def test_demo(capsys):
    runpy.run_path(str(ROOT / "examples/demo.py"))["main"](images=40)
    assert capsys.readouterr().out.count("agrees") == 5

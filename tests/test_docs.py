"""The examples in the manual, and the demo."""

import doctest
import os
import re
import runpy
import shutil
import subprocess
import sys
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


@pytest.mark.long
def test_adding_an_op(tmp_path):
    package = shutil.copytree(Path(nf.__file__).parent, tmp_path / "ndforge")
    page = (ROOT / "docs/adding-an-op.md").read_text()
    for name, code in re.findall(r"Save this as `(.+?)`:\n\n```python\n(.*?)```", page, re.S):
        (package / name).write_text(code)

    def output_of(code):
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)

    index = output_of("from ndforge.generate.index import index_source; print(index_source())")
    (package / "generated/index.py").write_text(index)
    for backend in ("reference", "c"):
        use = f"import ndforge as nf; print(nf.softmin([7, 7, 9e9], backend={backend!r}))"
        assert output_of(use) == "[0.5 0.5 0. ]\n"


def test_demo(capsys):
    runpy.run_path(str(ROOT / "examples/demo.py"))["main"](images=40)
    assert capsys.readouterr().out.count("agrees") == 5

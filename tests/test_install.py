"""A wheel built from the source distribution works outside the checkout."""

import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from support import run_python

ROOT = Path(__file__).parents[1]


@pytest.mark.long
def test_wheel(tmp_path, monkeypatch):
    monkeypatch.setenv("CFLAGS", "-Ofast")
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    assert [path.name for path in (tmp_path / "site").iterdir() if not path.suffix] == ["ndforge"]

    monkeypatch.chdir(tmp_path)
    code = "print(nf.__file__, nf.softmax([0, 0]), np.float32(2**-126) / 2 > 0)"
    printed = run_python(code, PYTHONPATH=tmp_path / "site", NDFORGE_CACHE_DIR=tmp_path / "cache")
    assert printed == f"{tmp_path}/site/ndforge/__init__.py [0.5 0.5] True"

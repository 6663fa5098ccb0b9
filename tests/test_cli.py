"""The command line's frame, and `ndforge run`."""

import errno
import io
import os
import pickle
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

import ndforge as nf
from ndforge.cli import main, progress

X = np.int32([[1, 2, 3], [4, 5, 6]])
Y = np.int32([10, 20, 30])


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.save("x.npy", X)
    np.save("y.npy", Y)
    np.save("swapped.npy", np.asfortranarray(X).astype(">i4"))
    np.savez("ordered.npz", X, Y)
    np.savez_compressed("named.npz", y=Y, x=X)
    np.savez("three.npz", images=X, labels=Y, weights=Y)
    np.save("[bold]lr=1,2.npy", X)
    np.save("kept.npy", Y)


def ndforge(command):
    return main(shlex.split(command))


def snapshot():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def refusal(capsys, command):
    """The one line that `command` prints, having changed no file."""
    before = snapshot()
    assert ndforge(command) == 2
    out, err = capsys.readouterr()
    assert (out, snapshot()) == ("", before)
    (line,) = err.splitlines()
    return line


def test_the_module_shows_its_version_without_heavy_imports():
    command = [sys.executable, "-X", "importtime", "-m", "ndforge", "--version"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout == f"ndforge {nf.__version__}\n"
    assert not [
        name for name in ("jinja2", "ml_dtypes", "ndforge.conformance") if name in done.stderr
    ]


@pytest.mark.parametrize("command", ["", "--help", "run --help", "conform --help"])
def test_help(capsys, command):
    assert ndforge(command) == 0
    assert capsys.readouterr().out.startswith("Usage: ndforge")


@pytest.mark.parametrize("backend", ["c", "reference"])
@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("subtract x.npy y.npy", X - Y),
        ("subtract swapped.npy y.npy", X - Y),
        ("subtract '[bold]lr=1,2.npy' y.npy", X - Y),
        ("subtract ordered.npz", X - Y),
        ("subtract named.npz", X - Y),
        ("subtract named.npz --libnd4j", X - Y),
        ("subtract named.npz:y named.npz:x", Y - X),
        ("subtract y.npy --x three.npz:images", X - Y),
        ("subtract x.npy -2", X + 2),
        ("subtract x.npy --y -inf", X + np.inf),
        ("subtract [[1,2],[3,4]] 0.5,1e1", np.float64([[0.5, -8], [2.5, -6]])),
        ("reduce_sum x.npy --axis -1", np.int64([6, 15])),
        ("reduce_sum --keepdims x.npy --axis=0,-1", np.int64([[21]])),
        ("reduce_sum x.npy --axis '(0,)' --keepdims False --dtype int8", np.int8([5, 7, 9])),
        ("reduce_sum x.npy --axis none", np.int64(21)),
        ("reduce_sum x.npy --i-args -1 --b-args true", np.int32([[6], [15]])),
        ("reduce_sum x.npy --i-args 0 --i-args 1 --t-args 1", np.int32([[21]])),
        ("cast x.npy --i-args 5", np.float32(X)),
        ("Pow y.npy 2", Y**2),
    ],
)
def test_run_saves_the_result(capsys, words, expected, backend):
    assert ndforge(f"run {words} --backend {backend} -o z.npy") == 0
    np.testing.assert_array_equal(np.load("z.npy"), expected, strict=True)
    assert capsys.readouterr() == ("", "")


def test_run_prints_every_digit(capsys):
    assert ndforge("run divide 1,2 3") == 0
    assert capsys.readouterr().out == "z: float64 (2,)\n[0.3333333333333333, 0.6666666666666666]\n"


def test_several_results_are_saved_by_name():
    assert ndforge("run moments x.npy --axis 0 -o z.npz") == 0
    with np.load("z.npz") as saved:
        results = {name: array.tolist() for name, array in saved.items()}
    assert results == {"mean": [2.5, 3.5, 4.5], "variance": [2.25] * 3}


@pytest.mark.parametrize("file", ["z.npy", "z.npz"])
def test_bfloat16_survives_saving(capsys, file):
    assert ndforge(f"run cast 1.5,257 --dtype bfloat16 -o {file}") == 0
    assert ndforge(f"run add {file} {file}") == 0
    assert capsys.readouterr().out == "z: bfloat16 (2,)\n[  3., 512.]\n"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("rnu", "Did you mean 'run'?"),
        ("--verison", "--version"),
        ("run", "Missing argument"),
        ("run sofmax x.npy", "did you mean 'softmax'?"),
        ("run '[/bold]\x1b[2J' x.npy", r"'[/bold]\x1b[2J'"),
        ("run relu '[/]a\nb\x1b.npy'", r"[/]a b\x1b.npy: No such file"),
        ("run relu .", "Is a directory"),
        ("run --axis 0 reduce_sum x.npy", "the op comes first"),
        ("run reduce_sum x.npy --axes 0", "did you mean '--axis'?"),
        ("run reduce_sum x.npy axis=0", "did you mean '--axis 0'?"),
        ("run reduce_sum x.npy --backnd c", "did you mean '--backend'?"),
        ("run reduce_sum x.npy --backend refrence", "did you mean 'reference'?"),
        ("run reduce_sum x.npy --dtype flaot32", "did you mean 'float32'?"),
        ("run reduce_sum x.npy --axis", "--axis needs a value"),
        ("run reduce_sum x.npy --axis 0 --axis 1", "axis is given twice"),
        ("run reduce_sum x.npy --axis 0 1", "1 belongs to no option"),
        ("run reduce_sum x.npy --i-args 0 1", "1 belongs to no option"),
        ("run reduce_sum x.npy --axis 0,,1", "axis: "),
        ("run reduce_sum x.npy --axis 2 -o kept.npy", "axis"),
        ("run reduce_sum x.npy --i-args 0.5", "--i-args: expected an integer, got 0.5"),
        ("run reduce_sum x.npy --i-args 0 --keepdims", "cannot be mixed"),
        ("run add x.npy", "'y' is missing"),
        ("run add x.npy 1,2 -o z.npy", "(2, 3)"),
        ("run add three.npz", "choose among images, labels, weights"),
        ("run add x.npy --y three.npz", "three.npz:labels"),
        ("run relu three.npz:lables", "did you mean 'labels'?"),
        ("run relu x.npy:x", "not an .npz archive"),
        ("run relu x.npy -o z.csv", ".npy or .npz"),
        ("run relu x.npy -o absent/z.npy", "there is no folder absent"),
        ("run relu three.npz:images -o ./three.npz", "this is an input"),
        ("run moments x.npy -o kept.npy", "use .npz for mean, variance"),
    ],
)
def test_a_mistake_gets_one_line(capsys, command, message):
    assert message in refusal(capsys, command)


def saved(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def claiming(shape):
    header = {"descr": "<f8", "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file := io.BytesIO(), header)
    return file.getvalue() + bytes(8)


def zipped(content):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("x.npy"), content)
    return file.getvalue()


class MakesAFolder:
    def __reduce__(self):
        return os.mkdir, ("unpickled",)


BAD_ARRAYS = {
    "is empty": b"",
    "not a .npy or .npz file": b"1,2,3\n",
    "header is damaged or truncated": saved(X)[:40],
    "header is damaged": saved(X).replace(b"(2, 3)", b"(2, 3("),
    "truncated, or its header is damaged": saved(X)[:-1],
    "several arrays in one": saved(X) + saved(Y),
    "takes 8,000,000,000,000,000,000 bytes, and it has 8": claiming((10**9, 10**9)),
    "no array has shape (-1, -1)": claiming((-1, -1)),
    "this is a pickle": pickle.dumps(MakesAFolder()),
    "pickles are refused": saved(np.array([MakesAFolder()])),
    "complex128 is not supported": saved(X * 1j),
}


@pytest.mark.parametrize("pack", [bytes, zipped])
@pytest.mark.parametrize("cause", BAD_ARRAYS)
def test_a_bad_file_is_named_with_the_cause(capsys, cause, pack):
    Path("bad").write_bytes(pack(BAD_ARRAYS[cause]))
    line = refusal(capsys, "run relu bad -o kept.npy")
    assert line.startswith("ndforge: bad: ")
    assert cause in line


@pytest.mark.parametrize(
    "content",
    [zipped(saved(X))[:-30], zipped(saved(X)).replace(X.tobytes(), (X + 1).tobytes())],
    ids=["cut short", "wrong checksum"],
)
def test_a_damaged_archive_is_refused(capsys, content):
    Path("bad.npz").write_bytes(content)
    assert "bad.npz: the archive is damaged" in refusal(capsys, "run relu bad.npz")


def test_a_full_disk_leaves_the_old_file(capsys, monkeypatch):
    def save(file, array):
        file.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(np, "save", save)
    assert "kept.npy: not saved: No space" in refusal(capsys, "run relu x.npy -o kept.npy")


def test_saving_keeps_a_link_and_the_permissions():
    Path("link.npy").symlink_to("kept.npy")
    Path("kept.npy").chmod(0o640)
    assert ndforge("run add x.npy 1 -o link.npy") == 0
    assert np.load("kept.npy").tolist() == (X + 1).tolist()
    assert Path("kept.npy").stat().st_mode & 0o777 == 0o640


def test_progress_goes_to_a_log_as_lines(capsys, monkeypatch):
    monkeypatch.setattr(progress, "LOG_INTERVAL", 0)
    with progress.progress("cases", 2) as advance:
        advance()
        advance()
    assert capsys.readouterr() == ("", "cases: 1/2\ncases: 2/2\n")


def test_a_progress_bar_leaves_text_and_stdout_alone(capsys, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with progress.progress("[/bold]", 2) as advance:
        print("[red]result")
        advance()
    out, err = capsys.readouterr()
    assert out == "[red]result\n"
    assert "[/bold]" in err
    assert "1/2" in err

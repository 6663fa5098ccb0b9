"""The kernel cache and the compiler, each time in fresh processes."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import output_of, run_python, start_python, wrapped_compiler

import ndforge
from ndforge.codegen.native import compiler, kernels
from ndforge.generate import files
from ndforge.generate.kernels import typical
from ndforge.registry import find

ADD = "print(nf.add([1], [2]))"
NO_COMPILER = {"CC": None, "PATH": ""}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NDFORGE_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_cached_kernel_needs_neither_compiler_nor_jinja(cache):
    assert run_python(ADD) == "[3]"
    assert cache.stat().st_mode & 0o077 == 0
    code = f"{ADD}; import sys; print('jinja2' in sys.modules)"
    assert run_python(code, **NO_COMPILER).split() == ["[3]", "False"]


def test_no_compiler_and_no_kernel_says_what_to_install(cache):
    with pytest.raises(AssertionError, match=r"needs a C compiler.*Install GCC or Clang"):
        run_python(ADD, **NO_COMPILER)


def test_build_leaves_nothing_to_compile(cache):
    command = [sys.executable, "-m", "ndforge", "build", "add", "less", "--dtype", "int64,uint64"]
    assert "kernels are in" in subprocess.run(command, capture_output=True, text=True).stdout
    code = "print(nf.add([[1], [2]], [3, 4]).sum(), nf.less([-1], np.uint64([1])))"
    assert run_python(code, **NO_COMPILER) == "20 [ True]"


@pytest.mark.parametrize("pattern", ["*.so", "*.index"])
@pytest.mark.parametrize(
    "damage", [lambda old: old[: len(old) // 2], lambda old: b"\xff" * len(old)]
)
def test_a_damaged_entry_is_rebuilt(cache, pattern, damage):
    run_python(ADD)
    for path in cache.glob(pattern):
        path.write_bytes(damage(path.read_bytes()))
    assert run_python(ADD) == "[3]"
    assert run_python(ADD, **NO_COMPILER) == "[3]"


def test_builders_do_not_collide_and_a_killed_one_blocks_nobody(cache, tmp_path):
    marker = tmp_path / "compiling"
    stalls = wrapped_compiler(
        tmp_path, f'[ "$1" = --version ] || {{ echo $$ >{marker}; exec sleep 100; }}'
    )
    doomed, *others = (
        start_python(ADD, CC=stalls, TMPDIR=tmp_path),
        *(start_python(ADD) for _ in range(3)),
    )
    while not (marker.exists() and marker.read_text()):
        assert doomed.poll() is None
        time.sleep(0.05)
    doomed.kill()
    os.kill(int(marker.read_text()), signal.SIGKILL)
    doomed.communicate()
    assert [output_of(other) for other in others] == ["[3]"] * 3
    assert run_python(ADD, **NO_COMPILER) == "[3]"


@pytest.mark.parametrize("file", ["map.c.j2", "include/simd.h"])
def test_a_changed_dependency_is_noticed_whatever_its_timestamp(cache, tmp_path, file):
    package = tmp_path / "copy/ndforge"
    shutil.copytree(Path(ndforge.__file__).parent, package, ignore=shutil.ignore_patterns("c"))
    path = package / "templates" / file
    original = path.read_text()
    for factor in (1, 2):
        if file == "map.c.j2":
            scaled = original.replace(
                "{{ step.body }}",
                f"#define load_i64(x) (load_i64(x) * {factor})\n{{{{ step.body }}}}",
            )
        else:
            scaled = f"{original}#define load_i64(x) (load_i64(x) * {factor})\n"
        path.write_text(scaled)
        os.utime(path, (1e9, 1e9))
        assert run_python("print(nf.add([1], [0]))", PYTHONPATH=package.parent) == f"[{factor}]"


@pytest.mark.skipif(kernels.instruction_set() == "plain", reason="needs two instruction sets")
def test_the_instruction_set_is_in_the_key(cache):
    assert run_python(ADD) == run_python(ADD, NDFORGE_ISA="plain") == "[3]"
    assert len(list(cache.glob("*.so"))) == 2
    assert run_python(ADD, **NO_COMPILER) == "[3]"


def test_an_unusable_home_is_not_fatal_and_leaves_nothing(tmp_path):
    (tmp_path / "home").write_text("not a folder")
    (tmp_path / "tmp").mkdir()
    places = {"NDFORGE_CACHE_DIR": None, "XDG_CACHE_HOME": None, "TMPDIR": tmp_path / "tmp"}
    assert run_python(ADD, HOME=tmp_path / "home", **places) == "[3]"
    homeless = f"import pwd; pwd.getpwuid = {{}}.__getitem__; {ADD}"
    assert run_python(homeless, HOME=None, **places) == "[3]"
    assert not list((tmp_path / "tmp").iterdir())


def test_a_folder_that_others_can_write_to_is_not_used(cache):
    cache.mkdir()
    cache.chmod(0o777)
    assert run_python(ADD) == "[3]"
    assert not list(cache.iterdir())


def test_fast_math_stays_off(cache):
    code = """
        tiny = np.float32([2.0**-126])
        print(nf.multiply(tiny, 0.5).view(np.uint32), (tiny * np.float32(0.5)).view(np.uint32))
    """
    fast = f"{' '.join(compiler.find_compiler())} -Ofast -ffast-math"
    assert run_python(code, CFLAGS="-Ofast", CC=fast) == f"[{2**22}] [{2**22}]"


def whole(path):
    """A generated file, with what it shares with others written back in."""
    include = re.compile(r'^#include "(\.\./.*)"\n', re.MULTILINE)
    return include.sub(lambda line: whole(path.parent / line[1]), path.read_text())


def test_the_checked_in_c_is_what_gets_compiled(cache, tmp_path):
    recorder = wrapped_compiler(tmp_path, f"cp kernel.c {tmp_path} 2>/dev/null")
    run_python("nf.softmax(np.float32([1, 2]))", CC=recorder)
    shown = whole(files.FOLDER / "c/activation/softmax.float32.c")
    assert (tmp_path / "kernel.c").read_bytes() == shown.encode()


@pytest.mark.long
def test_generated_files_are_current():
    expected = files.all_files()
    assert files.outdated(expected) + files.left_over(expected) == []
    assert sum(map(len, expected.values())) < 5_000_000
    for op, dtype in files.shown():
        for name, source in files.kernel_files(op, dtype).items():
            assert whole(files.FOLDER / name) == source


def test_a_closure_cannot_name_a_kernel():
    (kernel,) = typical(find("add"), find("add").dtypes[0])
    with pytest.raises(TypeError, match="module level"):
        kernel._replace(arguments=(lambda x: x,)).name()

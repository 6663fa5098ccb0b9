"""Runs the tests on other builds: with sanitizers, with Clang, and for other instruction sets.

    python tests/builds/run.py BUILD[,BUILD...] [PYTEST OPTIONS]

Each build is a copy of the package under build/, with a runtime and a kernel cache of its own.
docs/testing.md says what each one needs.
"""

import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ndforge.codegen.native.runtime import host_instruction_sets

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
DIFFERENTIAL = ("tests/test_differential.py",)
SANITIZED = (*DIFFERENTIAL, "tests/test_hostile_calls.py", "tests/test_random_layouts.py")
THREADS = (
    "tests/test_threads.py",
    "tests/test_differential.py::test_thread_count_changes_no_bit",
    # These count threads, and the sanitizer has one of its own.
    "--deselect=tests/test_threads.py::test_workers_start_on_first_need_and_then_sleep",
    "--deselect=tests/test_threads.py::test_a_worker_that_leaves_its_callers_core",
)


class Build(NamedTuple):
    variables: dict[str, str]
    tests: tuple[str, ...] = DIFFERENTIAL
    python: str = sys.executable


def output_of(*command):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout.strip()


def with_sanitizer(kinds, library):
    """Python is not built with it, so its library must be loaded first; but not into GCC."""
    paths = [output_of("gcc", f"-print-file-name={name}") for name in (library, "libstdc++.so")]
    # The last -O counts. This one keeps every access to check, and compiles in a third of the time.
    gcc = """sh -c 'exec gcc "$@" -Og' gcc"""
    return {
        "CC": f"env -u LD_PRELOAD {gcc} -w -fsanitize={kinds} -fno-sanitize-recover=all",
        "LD_PRELOAD": " ".join(paths),
        "ASAN_OPTIONS": "detect_leaks=0:allocator_may_return_null=1:max_allocation_size_mb=1024",
        "TSAN_OPTIONS": "halt_on_error=1:die_after_fork=0:ignore_noninstrumented_modules=1",
    }


def avx512(folder):
    if "avx512" in host_instruction_sets():
        return Build({"NDFORGE_ISA": "avx512"})
    return Build({"CC": f"gcc -Wno-psabi -include {shlex.quote(str(HERE / 'avx512.h'))}"})


def neon(folder):
    """Debian's Python for arm64 runs under QEMU, and calls the cross compiler."""
    compiler, site, python = "aarch64-linux-gnu-gcc", folder / "site", folder / "python"
    version = output_of("aarch64-linux-gnu-python3-config", "--includes").rpartition("python")[2]
    if not python.exists():
        needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
        platforms = [f"--platform=manylinux{tag}_aarch64" for tag in ("2014", "_2_28")]
        pip = [sys.executable, "-m", "pip", "install", "-q", "--only-binary=:all:", "--upgrade"]
        wanted = [*needs, "pytest", "pytest-xdist", "setuptools"]
        output_of(*pip, *platforms, f"--python-version={version}", f"--target={site}", *wanted)
        output_of(compiler, HERE / "python.c", "-o", folder / "launcher", f"-lpython{version}")
        python.write_text('#!/bin/sh\nexec qemu-aarch64 -0 "$0" "${0%/*}/launcher" -S "$@"\n')
        python.chmod(0o755)
    return Build({"CC": compiler, "PYTHONPATH": str(site)}, python=str(python))


BUILDS: dict[str, Callable[[Path], Build]] = {
    "sanitized": lambda _: Build(with_sanitizer("address,undefined", "libasan.so"), SANITIZED),
    "races": lambda _: Build(with_sanitizer("thread", "libtsan.so"), THREADS),
    "clang": lambda _: Build({"CC": "clang"}),
    "plain": lambda _: Build({"NDFORGE_ISA": "plain"}),
    "avx2": lambda _: Build({"NDFORGE_ISA": "avx2"}),
    "avx512": avx512,
    "neon": neon,
}


def passes(name, options):
    folder = ROOT / "build" / name
    source = folder / "src"
    shutil.rmtree(source, ignore_errors=True)
    left_out = shutil.ignore_patterns("*.so", "*.egg-info")
    shutil.copytree(ROOT / "src", source, ignore=left_out)
    shutil.copy(ROOT / "setup.py", folder)
    variables, tests, python = BUILDS[name](folder)
    path = [str(source), *filter(None, [variables.get("PYTHONPATH")])]
    own = {"PYTHONPATH": os.pathsep.join(path), "NDFORGE_CACHE_DIR": str(folder / "kernels")}
    environment = os.environ | variables | own

    install = [python, "setup.py", "-q", "build_ext", "--build-lib", "src"]
    subprocess.run(install, cwd=folder, env=environment, check=True)
    print(f"The build {name!r}", flush=True)
    # A sanitizer's report would be lost among captured output when it ends the process.
    pytest = [python, "-m", "pytest", "-q", "--capture=sys", *tests, *options]
    return subprocess.run(pytest, cwd=ROOT, env=environment).returncode == 0


if __name__ == "__main__":
    names = sys.argv[1].split(",") if sys.argv[1:] else [""]
    if not set(names) <= BUILDS.keys():
        sys.exit(f"{__doc__}\nThe builds are {', '.join(BUILDS)}.")
    failed = [name for name in names if not passes(name, sys.argv[2:])]
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)

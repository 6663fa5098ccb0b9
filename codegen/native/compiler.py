"""Finds and runs the C compiler."""

import os
import shlex
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from ndforge.codegen.native.sources import HEADERS
from ndforge.codegen.native.threads import get_num_threads

# CFLAGS is never read, and these follow whatever CC holds: results do not depend on either.
_FLAGS = (
    "-O2 -std=gnu11 -shared -fPIC -pipe -fvisibility=hidden -fwrapv -fno-strict-aliasing"
    " -fno-fast-math -fno-unsafe-math-optimizations -ffp-contract=off -fno-math-errno"
    " -fno-trapping-math -fno-stack-protector -Wno-psabi -Werror=implicit-function-declaration"
)
# GCC would otherwise string each of the interleaved ways out again, one after another, and spill
# an inner loop's accumulators to suit the loops around it.
_GCC_FLAGS = "-fno-tree-ter -fira-region=all"
_AVX2 = "-mavx2 -mfma -mf16c -mbmi2"
_INSTRUCTION_SETS = {
    "avx512": f"{_AVX2} -mavx512f -mavx512bw -mavx512dq -mavx512vl -mprefer-vector-width=512",
    "avx2": _AVX2,
    "neon": "",
    "plain": "-DNF_PLAIN",
}


class CompilerError(RuntimeError):
    """There is no C compiler, or it failed."""


def find_compiler() -> tuple[str, ...]:
    """The command in CC, or the first usual compiler on PATH."""
    chosen = shlex.split(os.environ.get("CC", ""))
    for name, *options in [chosen] if chosen else [["cc"], ["gcc"], ["clang"]]:
        if path := shutil.which(name):
            return (path, *options)
    missing = f"CC names {chosen[0]!r}, which was not found" if chosen else "none was found"
    raise CompilerError(
        f"a kernel is not built yet and needs a C compiler, but {missing}. Install GCC or Clang "
        "(`apt install gcc`, `dnf install gcc` or `xcode-select --install`), or fill the cache "
        "with `ndforge build` where there is one."
    )


@cache
def version(compiler: tuple[str, ...]) -> str:
    return _run([*compiler, "--version"]).partition("\n")[0]


def command(instruction_set: str) -> list[str]:
    compiler = find_compiler()
    own = "" if "clang" in version(compiler) else _GCC_FLAGS
    return [*compiler, *f"{_FLAGS} {own} {_INSTRUCTION_SETS[instruction_set]}".split()]


def compile_kernel(source: str, instruction_set: str) -> bytes:
    with tempfile.TemporaryDirectory(prefix="ndforge-") as folder:
        Path(folder, "kernel.c").write_text(source)
        compiler, files = [*command(instruction_set), "-I", str(HEADERS)], ["kernel.c"]
        if "NF_HALF" in source and get_num_threads() > 1:
            halves = [[f"-DNF_HALF={k}", "-c", "kernel.c", "-o", f"{k}.o"] for k in (1, 2)]
            with ThreadPoolExecutor(2) as both:
                list(both.map(lambda half: _run(compiler + half, folder), halves))
            files = [half[-1] for half in halves]
        _run([*compiler, *files, "-o", "kernel.so", "-lm"], folder)
        return Path(folder, "kernel.so").read_bytes()


def _run(arguments: list[str], folder: str | None = None) -> str:
    done = subprocess.run(arguments, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise CompilerError(
            f"{arguments[0]} failed with status {done.returncode}:\n{done.stderr[:4000]}"
        )
    return done.stdout

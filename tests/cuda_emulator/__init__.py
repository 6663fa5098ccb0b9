"""Runs the CUDA backend without a GPU: g++ compiles its kernels, and a mock driver runs them.

It shows that the kernels and their launches compute the right thing. It cannot show what NVIDIA's
compiler, driver or hardware do differently, nor any speed.
"""

import ctypes
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from ndforge.codegen.native import cache as kernel_cache
from ndforge.codegen.native.sources import TEMPLATES, digest

HERE = Path(__file__).parent
_FLAGS = ["-std=c++17", "-shared", "-fPIC", "-pipe", "-ffp-contract=off", "-fno-strict-aliasing"]
_LINKING = ["-nostdlib", "-lgcc", "-Wl,--no-as-needed,-lm,--wrap=__ubsan_handle_type_mismatch_v1"]


def obstacle():
    """Why there can be no emulation in this process, if there cannot."""
    has_bindings = find_spec("cuda") and find_spec("cuda.bindings")
    if not (sys.platform == "linux" and has_bindings and shutil.which("g++")):
        return "the emulator needs Linux, cuda-bindings and g++"
    try:
        is_ours = hasattr(ctypes.CDLL("libcuda.so.1"), "meet_warp")
    except OSError:
        return None
    return None if is_ours else "NVIDIA's driver is installed, so the mock cannot take its place"


@cache
def _headers():
    folders = HERE, TEMPLATES / "cuda"
    return digest(*(path.read_bytes() for at in folders for path in sorted(at.glob("*.h"))))


def _build(source, *flags):
    entry = digest(source, _headers(), *flags)
    if found := kernel_cache.find(entry):
        return found
    with tempfile.TemporaryDirectory() as folder:
        binary, includes = Path(folder, "built.so"), [f"-I{HERE}", f"-I{TEMPLATES / 'cuda'}"]
        command = ["g++", *_FLAGS, *includes, "-xc++", "-", "-xnone", *flags, "-o", binary]
        plainly = os.environ | {"LD_PRELOAD": ""}
        done = subprocess.run(command, input=source, text=True, capture_output=True, env=plainly)
        assert done.returncode == 0, done.stderr[:4000]
        return kernel_cache.publish(binary.read_bytes(), entry)


def _compile_kernel(source, architecture):
    checks = "alignment,address" if "libasan" in os.environ.get("LD_PRELOAD", "") else "alignment"
    return os.fsencode(_build(source, f"-fsanitize={checks}", *_LINKING)) + b"\0"


@cache
def install():
    """Puts the mock in the driver's place for the rest of the process, and returns it."""
    from ndforge.codegen.cuda import nvrtc
    from ndforge.cuda import cublas

    nvrtc.build = _compile_kernel
    cublas.library_path = lambda: str(_build((HERE / "cublas.cpp").read_text(), "-O1"))
    flags = "-O1", "-fcf-protection=none", "-Wl,-soname,libcuda.so.1"
    return ctypes.CDLL(str(_build((HERE / "driver.cpp").read_text(), *flags)), ctypes.RTLD_GLOBAL)

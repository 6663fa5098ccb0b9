"""Compiles CUDA source with NVRTC, which needs no GPU, and keeps the result in the kernel cache."""

from functools import cache
from typing import Any

from ndforge.codegen.native import cache as kernel_cache
from ndforge.codegen.native.compiler import CompilerError
from ndforge.codegen.native.sources import TEMPLATES, digest

HEADERS = TEMPLATES / "cuda"

# Results must not depend on what the compiler would like to fuse, flush or approximate.
_OPTIONS = ("--std=c++17", "--fmad=false", "--ftz=false", "--prec-div=true", "--prec-sqrt=true")


@cache
def _headers() -> dict[bytes, bytes]:
    return {path.name.encode(): path.read_bytes() for path in sorted(HEADERS.glob("*.h"))}


@cache
def _nvrtc() -> Any:
    try:
        from cuda.bindings import nvrtc

        nvrtc.nvrtcVersion()
    except (ImportError, RuntimeError) as error:
        raise CompilerError(
            'a CUDA kernel needs NVRTC, which was not found; in a clone, run: pip install ".[cuda]"'
        ) from error
    return nvrtc


def _checked(status: Any, *results: Any) -> Any:
    if status:
        raise CompilerError(f"NVRTC failed with {status.name}")
    return results[0] if results else None


def version() -> str:
    _, major, minor = _nvrtc().nvrtcVersion()
    return f"NVRTC {major}.{minor}"


def compile_source(source: str, architecture: str) -> bytes:
    """Machine code for an architecture such as "sm_90"."""
    nvrtc, headers = _nvrtc(), _headers()
    files = len(headers), list(headers.values()), list(headers)
    program = _checked(*nvrtc.nvrtcCreateProgram(source.encode(), b"kernel.cu", *files))
    try:
        options = [option.encode() for option in (f"--gpu-architecture={architecture}", *_OPTIONS)]
        (status,) = nvrtc.nvrtcCompileProgram(program, len(options), options)
        if status:
            log = b" " * _checked(*nvrtc.nvrtcGetProgramLogSize(program))
            nvrtc.nvrtcGetProgramLog(program, log)
            said = log.decode(errors="replace").rstrip("\0")[:4000]
            raise CompilerError(
                f"{version()} failed for {architecture} with {status.name}:\n{said}"
            )
        binary: bytes = b" " * _checked(*nvrtc.nvrtcGetCUBINSize(program))
        _checked(*nvrtc.nvrtcGetCUBIN(program, binary))
        return binary
    finally:
        nvrtc.nvrtcDestroyProgram(program)


def build(source: str, architecture: str) -> bytes:
    """As `compile_source`, through the cache."""
    entry = digest(source, *_headers().values(), version(), architecture, *_OPTIONS)
    if found := kernel_cache.find(entry):
        return found.read_bytes()
    binary = compile_source(source, architecture)
    kernel_cache.publish(binary, entry)
    return binary

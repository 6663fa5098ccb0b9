"""Builds the runtime, ndforge's one extension module. setup.py runs this at install."""

from pathlib import Path

import numpy as np
from cffi import FFI

_SOURCES = Path("src/ndforge/templates")

# These come after CFLAGS. Linking with fast-math would flush subnormals for the whole process.
_SAFE_MATH = ["-O3", "-fno-fast-math", "-fno-unsafe-math-optimizations"]

builder = FFI()
builder.cdef("""
    typedef struct { bool rereads_outputs; ...; } nf_program;

    void nf_install(void *exports);
    const char *nf_instruction_set(void);
    int nf_threads(void);
    void nf_set_threads(int count);
    void nf_release_memory(void);
    size_t nf_spare_bytes(void);

    #define RTLD_NOW ...
    #define RTLD_LOCAL ...
    void *dlopen(const char *path, int flags);
    void *dlsym(void *library, const char *name);
    char *dlerror(void);
""")
builder.set_source(
    "ndforge._runtime",
    '#include "runtime/runtime.c"',
    include_dirs=[str(_SOURCES), np.get_include()],
    depends=[*map(str, sorted(_SOURCES.glob("runtime/*.c"))), str(_SOURCES / "include/abi.h")],
    define_macros=[("_CFFI_NO_LIMITED_API", None)],
    py_limited_api=False,
    libraries=["dl", "m"],
    extra_compile_args=["-std=gnu11", "-pthread", "-fno-strict-aliasing", "-fwrapv", *_SAFE_MATH],
    extra_link_args=["-pthread", *_SAFE_MATH],
)

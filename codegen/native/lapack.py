"""SciPy's BLAS and LAPACK, as a table of addresses that kernels call through."""

import ctypes
import os
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np

from ndforge.reference.core.dtypes import FLOAT32, DType
from ndforge.reference.core.operand import Array

BLAS = ("gemm", "gemv", "syrk", "trsm", "trsv")
LAPACK = (
    *("bdsdc", "gebrd", "gecon", "gees", "geev", "geqr2", "geqrt3", "gesdd", "gesvd", "getrf"),
    *("larfb", "larft", "laswp", "orm2r", "ormbr", "pocon", "potrf", "trcon", "trsyl"),
)

_TURNS = np.zeros(3, np.int64)
"""Shared by all kernels: a lock, how many are running, and the threads that OpenBLAS had."""


def _forget_turns() -> None:
    """A forked child lacks the threads whose kernels would have given OpenBLAS its own back."""
    if _TURNS[:2].any() and _TURNS[2] > 1:
        ctypes.CFUNCTYPE(None, ctypes.c_int)(_thread_controls()[1])(int(_TURNS[2]))
    _TURNS[:2] = 0


os.register_at_fork(after_in_child=_forget_turns)


def _cython_module(name: str) -> Any:
    return import_module(f"scipy.linalg.cython_{name}")


def _exported(library: str, name: str) -> int:
    """Cython modules export their C functions to one another in capsules."""
    capsule = _cython_module(library).__pyx_capi__[name]
    name_of = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)
    pointer_of = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    signature = name_of(("PyCapsule_GetName", ctypes.pythonapi))(capsule)
    return int(pointer_of(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, signature))


@cache
def _thread_controls() -> list[int]:
    """OpenBLAS's getter and setter, found through the module that links it. Or zeros."""
    linked = ctypes.CDLL(_cython_module("lapack").__file__)
    for prefix in "scipy_openblas", "openblas":
        names = [f"{prefix}_{verb}_num_threads" for verb in ("get", "set")]
        if all(hasattr(linked, name) for name in names):
            return [ctypes.cast(linked[name], ctypes.c_void_p).value or 0 for name in names]
    return [0, 0]


@cache
def integer_bits() -> int:
    blas = import_module("scipy").show_config(mode="dicts")["Build Dependencies"]["blas"]
    return 64 if blas.get("cython blas ilp64") else 32


@cache
def library(dtype: DType) -> Array:
    """A `library` of lapack.c.j2."""
    letter = "s" if dtype is FLOAT32 else "d"
    routines = [_exported("blas", letter + name) for name in BLAS]
    routines += [_exported("lapack", letter + name) for name in LAPACK]
    return np.array([_TURNS.ctypes.data, *_thread_controls(), *routines], np.uint64)

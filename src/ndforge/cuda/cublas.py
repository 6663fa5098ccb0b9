"""The one routine of cuBLAS that products need, called so that its results are exact and repeat."""

import ctypes
import threading
from ctypes import c_int, c_int64, c_size_t, c_void_p
from functools import cache
from typing import Any

from ndforge.codegen.cuda.steps import Multiply
from ndforge.cuda.driver import CudaError, Device, Stream
from ndforge.cuda.memory import allocate
from ndforge.reference.core.dtypes import BFLOAT16, FLOAT16, FLOAT32, FLOAT64

# From library_types.h and cublas_api.h. No setting lets a pedantic float32 product use TF32.
_TYPES = {FLOAT32: 0, FLOAT64: 1, FLOAT16: 2, BFLOAT16: 14}
_COMPUTE_32F, _COMPUTE_32F_PEDANTIC, _COMPUTE_64F = 68, 69, 70
_COMPUTING = {FLOAT32: _COMPUTE_32F_PEDANTIC, FLOAT64: _COMPUTE_64F}
_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
_DEFAULT_ALGORITHM = -1
_ALLOC_FAILED = 3

WORKSPACE = 32 << 20
"""What NVIDIA advises for Hopper. With a stream's own workspace, cuBLAS repeats its results."""

_MATRIX = (c_void_p, c_int, c_int64, c_int64)
_SIGNATURES = {
    "cublasCreate_v2": (c_void_p,),
    "cublasSetMathMode": (c_void_p, c_int),
    "cublasSetStream_v2": (c_void_p, c_void_p),
    "cublasSetWorkspace_v2": (c_void_p, c_void_p, c_size_t),
    "cublasGemmStridedBatchedEx_64": (
        *(c_void_p, c_int, c_int, c_int64, c_int64, c_int64),
        *(c_void_p, *_MATRIX, *_MATRIX, c_void_p, *_MATRIX),
        *(c_int64, c_int, c_int),
    ),
}
_FACTORS: dict[Any, Any] = {
    FLOAT32: (ctypes.c_float * 2)(0, 1),
    FLOAT64: (ctypes.c_double * 2)(0, 1),
}


def library_path() -> str:
    from cuda.pathfinder import load_nvidia_dynamic_lib

    try:
        return str(load_nvidia_dynamic_lib("cublas").abs_path)
    except RuntimeError as error:
        raise CudaError(
            'a product needs cuBLAS, which was not found; in a clone, run: pip install ".[cuda]"'
        ) from error


def _check(status: int, function: Any, arguments: Any) -> Any:
    if status == _ALLOC_FAILED:
        raise MemoryError("the GPU has no memory left for cuBLAS")
    if status:
        raise CudaError(f"{function.__name__} failed with status {status}")


@cache
def library() -> Any:
    loaded = ctypes.CDLL(library_path())
    for name, parameters in _SIGNATURES.items():
        function = getattr(loaded, name)
        function.argtypes, function.errcheck = parameters, _check
    return loaded


@cache
def _handle_for(device: Device) -> tuple[c_void_p, threading.Lock]:
    handle = c_void_p()
    library().cublasCreate_v2(ctypes.byref(handle))
    library().cublasSetMathMode(handle, _DISALLOW_REDUCED_PRECISION_REDUCTION)
    return handle, threading.Lock()


def multiply(step: Multiply, slots: list[int], stream: Stream) -> None:
    """cuBLAS has dense columns, so it sees each matrix transposed, and computes z' = b' a'."""
    a, b, z = (
        (slots[x.view.slot] + x.view.offset, _TYPES[x.view.stored], x.pitch, x.stride)
        for x in (step.a, step.b, step.z)
    )
    zero = ctypes.addressof(_FACTORS[step.z.view.stored])
    one = zero + step.z.view.itemsize
    cublas, (handle, lock) = library(), _handle_for(stream.device)
    workspace = allocate(WORKSPACE, stream)
    with lock:
        cublas.cublasSetStream_v2(handle, stream.handle)
        cublas.cublasSetWorkspace_v2(handle, workspace.address, WORKSPACE)
        cublas.cublasGemmStridedBatchedEx_64(
            *(handle, step.b.is_transposed, step.a.is_transposed),
            *(step.columns, step.rows, step.depth),
            *(one, *b, *a, one if step.adds else zero, *z),
            *(step.count, _COMPUTING.get(step.a.view.stored, _COMPUTE_32F), _DEFAULT_ALGORITHM),
        )

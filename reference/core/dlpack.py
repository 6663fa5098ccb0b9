"""Tensors from other frameworks, seen as NumPy arrays."""

import ctypes
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ndforge.reference.core.dtypes import BFLOAT16, BOOL, DType, as_dtype

CPU, CUDA, CUDA_MANAGED = 1, 2, 13  # dlpack.h's DLDeviceType
UNSIGNED, BFLOAT, _BOOL = 1, 4, 6  # and its DLDataTypeCode
_KINDS = {0: "int", UNSIGNED: "uint", 2: "float", BFLOAT: "bfloat", 5: "complex"}


class Tensor(ctypes.Structure):
    """dlpack.h's DLTensor."""

    _fields_ = (
        ("data", ctypes.c_void_p),
        ("device", ctypes.c_int32 * 2),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
        ("lanes", ctypes.c_uint16),
        ("shape", ctypes.POINTER(ctypes.c_int64)),
        ("strides", ctypes.POINTER(ctypes.c_int64)),
        ("byte_offset", ctypes.c_uint64),
    )

    def dtype(self) -> DType:
        kind = _KINDS.get(self.code, f"DLPack type {self.code}, of width ")
        return BOOL if self.code == _BOOL else as_dtype(f"{kind}{self.bits}")


_pointer_in = ctypes.PYFUNCTYPE(ctypes.POINTER(Tensor), ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def tensor_in(capsule: Any) -> Tensor:
    """Valid while the capsule is kept, and unused."""
    tensor: Tensor = _pointer_in(capsule, b"dltensor").contents
    return tensor


class _AsBits:
    """Exports bfloat16, which NumPy would refuse, as uint16."""

    def __init__(self, tensor: Any) -> None:
        self._capsule = tensor.__dlpack__()
        head = tensor_in(self._capsule)
        if (head.code, head.bits) == (BFLOAT, 16):
            head.code = UNSIGNED

    def __dlpack__(self, **_: Any) -> Any:
        return self._capsule


def from_dlpack(tensor: Any) -> NDArray[Any]:
    # PyTorch can note a negation instead of doing it, and DLPack would lose the note.
    if hasattr(tensor, "is_neg") and tensor.is_neg():
        tensor = tensor.resolve_neg()
    try:
        try:
            return np.from_dlpack(tensor)
        except (BufferError, RuntimeError):
            if "bfloat16" not in str(getattr(tensor, "dtype", "")):
                raise
            return np.from_dlpack(_AsBits(tensor)).view(BFLOAT16.numpy)
    except (BufferError, RuntimeError) as error:
        raise unreadable(tensor, error) from None


def unreadable(tensor: Any, error: Exception) -> TypeError:
    return TypeError(f"cannot read this {type(tensor).__name__} through DLPack: {error}")

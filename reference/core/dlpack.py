"""Tensors from other frameworks, seen as NumPy arrays."""

import ctypes
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ndforge.reference.core.dtypes import BFLOAT16

_UNSIGNED, _BFLOAT = 1, 4  # dlpack.h's DLDataTypeCode


class _Head(ctypes.Structure):
    """The start of dlpack.h's DLTensor."""

    _fields_ = (
        ("data", ctypes.c_void_p),
        ("device", ctypes.c_int32 * 2),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
    )


_head_in = ctypes.PYFUNCTYPE(ctypes.POINTER(_Head), ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


class _AsBits:
    """Exports bfloat16, which NumPy would refuse, as uint16."""

    def __init__(self, tensor: Any) -> None:
        self._capsule = tensor.__dlpack__()
        head = _head_in(self._capsule, b"dltensor").contents
        if (head.code, head.bits) == (_BFLOAT, 16):
            head.code = _UNSIGNED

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
        raise TypeError(
            f"cannot read this {type(tensor).__name__} through DLPack: {error}"
        ) from None

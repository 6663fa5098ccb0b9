"""Sees other libraries' device arrays as `DeviceArray`s, without a copy."""

import sys
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from ndforge.codegen.native.runtime import gpu_array_types
from ndforge.cuda.arrays import DeviceArray, Layout, layout_of
from ndforge.cuda.driver import (
    LEGACY_STREAM,
    Stream,
    current_device,
    device_at,
    device_holding,
)
from ndforge.reference.core import dlpack
from ndforge.reference.core.dtypes import as_dtype, from_numpy
from ndforge.reference.core.operand import Shape

Reader = Callable[[Any], DeviceArray | None]


class Loan(NamedTuple):
    """Owns memory that its library may reuse, on a stream of its own, as soon as this is gone."""

    lender: object


def _own(array: DeviceArray) -> DeviceArray:
    return array


def _never(value: Any) -> None:
    """For what is always on the host."""


@cache
def _torch_stream(ordinal: int, handle: int) -> Stream:
    return Stream(device_at(ordinal), handle)


@lru_cache(4096)
def _torch_layout(shape: Shape, strides: Shape, name: object) -> Layout:
    dtype = as_dtype(str(name).removeprefix("torch."))
    return layout_of(tuple(shape), tuple([step * dtype.size for step in strides]), dtype)


def _from_torch(tensor: Any) -> DeviceArray | None:
    """`__dlpack__` would take longer than all the rest of a small call."""
    if not tensor.is_cuda:
        return None
    if tensor.requires_grad:
        raise TypeError("got a tensor that requires a gradient; expected tensor.detach()")
    torch, ordinal, is_negated = sys.modules["torch"], tensor.get_device(), tensor.is_neg()
    if tensor.layout is not torch.strided:
        raise TypeError(f"got a tensor in the layout {tensor.layout}; expected a dense one")
    if is_negated:
        tensor = tensor.resolve_neg()
    stream = _torch_stream(ordinal, torch._C._cuda_getCurrentRawStream(ordinal))
    layout = _torch_layout(tensor.shape, tensor.stride(), tensor.dtype)
    return DeviceArray(tensor.data_ptr(), layout, stream, tensor, not is_negated)


def _from_cupy(array: Any) -> DeviceArray:
    ordinal = array.device.id
    theirs = sys.modules["cupy"].cuda.get_current_stream(ordinal)
    layout = layout_of(array.shape, array.strides, from_numpy(array.dtype))
    return DeviceArray(
        array.data.ptr, layout, Stream(device_at(ordinal), theirs.ptr, theirs), array
    )


def _from_dlpack(array: Any) -> DeviceArray | None:
    """Read-only, since JAX's are, and these capsules cannot say so."""
    try:
        kind, ordinal = array.__dlpack_device__()
        if kind not in (dlpack.CUDA, dlpack.CUDA_MANAGED):
            return None
        capsule = array.__dlpack__(stream=LEGACY_STREAM)
    except (BufferError, RuntimeError) as error:
        raise dlpack.unreadable(array, error) from None
    tensor = dlpack.tensor_in(capsule)
    dtype, shape = tensor.dtype(), tuple(tensor.shape[: tensor.ndim] if tensor.ndim else ())
    strides = None
    if tensor.strides and shape:
        strides = tuple([step * dtype.size for step in tensor.strides[: tensor.ndim]])
    address, stream = (tensor.data or 0) + tensor.byte_offset, device_at(ordinal).default_stream
    return DeviceArray(address, layout_of(shape, strides, dtype), stream, Loan(capsule), False)


def _from_interface(array: Any) -> DeviceArray:
    given = array.__cuda_array_interface__
    dtype, (address, is_read_only) = np.dtype(given["typestr"]), given["data"]
    if given.get("mask") is not None or not dtype.isnative:
        raise TypeError("got a masked or byte-swapped device array; expected a plain one")
    device = device_holding(address) if address else current_device()
    if given.get("stream") is not None:
        with device.entered():
            device.default_stream.wait_for(Stream(device, given["stream"]))
    strides = tuple(given["strides"]) if given.get("strides") else None
    layout = layout_of(tuple(given["shape"]), strides, from_numpy(dtype))
    return DeviceArray(address, layout, device.default_stream, Loan(array), not is_read_only)


def _from_any(value: Any) -> DeviceArray | None:
    if hasattr(value, "__dlpack_device__"):
        return _from_dlpack(value)
    return _from_interface(value) if hasattr(value, "__cuda_array_interface__") else None


class _Readers(dict[type, Reader]):
    def __missing__(self, kind: type) -> Reader:
        reader: Reader = _from_any
        bases = {(base.__module__.partition(".")[0], base.__name__) for base in kind.__mro__}
        if issubclass(kind, DeviceArray):
            reader = _own
        elif issubclass(kind, np.ndarray | np.generic | int | float):
            reader = _never
        elif ("torch", "Tensor") in bases:
            reader = _from_torch
            exchange = getattr(kind, "__dlpack_c_exchange_api__", None)
            stream_of = getattr(sys.modules["torch"]._C, "_cuda_getCurrentRawStream", None)
            if exchange and stream_of:
                gpu_array_types[kind] = exchange, stream_of
        elif ("cupy", "ndarray") in bases:
            reader = _from_cupy
        self[kind] = reader
        return reader


gpu_array_types[DeviceArray] = None
READERS = _Readers()
"""By type: what sees a value as a `DeviceArray`, or gives None if it is not on a GPU."""


def on_host(value: Any) -> Any:
    """A copy of a device array. Anything else is left as it is."""
    array = READERS[type(value)](value)
    return value if array is None else array.to_numpy()

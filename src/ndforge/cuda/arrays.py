"""Arrays in device memory: the backend's results, and its view of everybody else's."""

import math
import mmap
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ndforge.codegen.plan.views import dense_strides
from ndforge.cuda.driver import LEGACY_STREAM, Stream, current_device, device_at
from ndforge.cuda.memory import Block, allocate
from ndforge.reference.core import dlpack
from ndforge.reference.core.dtypes import BFLOAT16, UINT16, DType, from_numpy
from ndforge.reference.core.operand import Array, Shape, as_array

_SPARSEST = 4  # a host array that spans more than this times its bytes is packed before it is sent


class Layout:
    """Equal layouts are one object while they are in use, which makes plans quick to find."""

    __slots__ = ("dtype", "high", "low", "shape", "strides")

    def __init__(self, shape: Shape, strides: Shape | None, dtype: DType) -> None:
        self.shape, self.dtype = shape, dtype
        self.strides = dense_strides(shape, dtype.size) if strides is None else strides
        reaches = [(size - 1) * step for size, step in zip(shape, self.strides, strict=True)]
        # The bytes that the array spans, counted from its first element.
        self.low = 0 if 0 in shape else sum([reach for reach in reaches if reach < 0])
        self.high = 0 if 0 in shape else sum([reach for reach in reaches if reach > 0]) + dtype.size

    def over(self, address: int, owner: object, is_writable: bool = True) -> Array:
        """A NumPy array at any address. It keeps `owner` alive."""
        interface = {"version": 3, "shape": self.shape, "strides": self.strides}
        interface |= {"typestr": f"<u{self.dtype.size}", "data": (address, not is_writable)}
        bits = np.asarray(SimpleNamespace(__array_interface__=interface, owner=owner))
        return bits.view(self.dtype.numpy)


layout_of = lru_cache(4096)(Layout)


class DeviceArray:
    """An array on a GPU. CuPy, PyTorch and JAX take it without a copy, by their `from_dlpack`."""

    __slots__ = ("address", "is_writable", "layout", "owner", "stream")

    def __init__(
        self, address: int, layout: Layout, stream: Stream, owner: object, is_writable: bool = True
    ) -> None:
        self.address, self.layout, self.owner = address, layout, owner
        self.stream = stream
        """Work on this stream sees the array's values."""
        self.is_writable = is_writable

    @property
    def shape(self) -> Shape:
        return self.layout.shape

    @property
    def strides(self) -> Shape:
        """In bytes."""
        return self.layout.strides

    @property
    def dtype(self) -> np.dtype[Any]:
        return self.layout.dtype.numpy

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def __repr__(self) -> str:
        return f"<DeviceArray {self.layout.dtype}{list(self.shape)} on {self.stream.device}>"

    def to_numpy(self) -> Array:
        """A copy on the host, in the same memory order."""
        layout = self.layout
        span = np.empty(layout.high - layout.low, np.uint8)
        with self.stream.device.entered():
            self.stream.read(self.address + layout.low, span)
        return np.ndarray(self.shape, self.dtype, span, -layout.low, self.strides)

    def __array__(self, dtype: Any = None, copy: Any = None) -> Array:
        raise TypeError("this array is on a GPU; copy it to the host with .to_numpy()")

    def stand_in(self) -> Array:
        """Zeros that take no memory, with its layout and alignment, for rules and the planner."""
        layout, start = self.layout, (self.address + self.layout.low) % 64
        size = start + layout.high - layout.low + 1
        zeros = np.frombuffer(mmap.mmap(-1, size, mmap.MAP_PRIVATE, mmap.PROT_READ), np.uint8)
        return layout.over(zeros.ctypes.data + start - layout.low, zeros, self.is_writable)

    def _share(self) -> None:
        if type(self.owner) is Block:
            self.owner.share()

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        if self.layout.dtype is BFLOAT16:
            raise AttributeError("__cuda_array_interface__ has no bfloat16; use from_dlpack")
        self._share()
        # PyTorch does not read "stream", so what is on any but the default one is finished first.
        if self.stream.handle != LEGACY_STREAM:
            with self.stream.device.entered():
                self.stream.synchronize()
        return {
            "version": 3,
            "shape": self.shape,
            "strides": self.strides,
            "typestr": self.dtype.str,
            "data": (self.address if self.size else 0, not self.is_writable),
            "stream": self.stream.handle,
        }

    def __dlpack_device__(self) -> tuple[int, int]:
        return dlpack.CUDA, self.stream.device.ordinal

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        if dl_device is not None and dl_device[0] == dlpack.CPU and copy is not False:
            return self.to_numpy().__dlpack__(max_version=max_version)
        if copy or tuple(dl_device or self.__dlpack_device__()) != self.__dlpack_device__():
            raise BufferError("a DeviceArray is shared where it is, or copied to the host")
        theirs = Stream(self.stream.device, stream or LEGACY_STREAM)
        if stream != -1:  # which asks for no ordering
            with self.stream.device.entered():
                theirs.wait_for(self.stream)
        if stream == -1 or theirs.handle != self.stream.handle:
            self._share()

        # NumPy makes the capsule, without reading the memory, and its deleter keeps `self` alive.
        is_bfloat = self.layout.dtype is BFLOAT16
        array = self.layout.over(self.address, self)
        capsule = (array.view(UINT16.numpy) if is_bfloat else array).__dlpack__()
        tensor = dlpack.tensor_in(capsule)
        tensor.device[:] = self.__dlpack_device__()
        if is_bfloat:
            tensor.code = dlpack.BFLOAT
        return capsule


def empty(layout: Layout, stream: Stream) -> DeviceArray:
    block = allocate(layout.high - layout.low, stream)
    return DeviceArray(block.address - layout.low, layout, stream, block)


def layout_like(array: Array) -> Layout | None:
    """The array's own layout, if kernels can use it and it is mostly elements."""
    layout = layout_of(array.shape, array.strides, from_numpy(array.dtype))
    is_usable = array.dtype.isnative and array.flags.aligned
    return layout if is_usable and layout.high - layout.low <= _SPARSEST * array.nbytes else None


def upload(array: Array, stream: Stream) -> DeviceArray:
    if not (layout := layout_like(array)):
        return upload(array.astype(array.dtype.newbyteorder("=")), stream)
    copy = empty(layout, stream)
    stream.write(
        copy.address + layout.low, array.ctypes.data + layout.low, layout.high - layout.low
    )
    return copy


def to_device(array: ArrayLike, device: int | None = None) -> DeviceArray:
    """A copy of a host array on a GPU: by default, the one that this thread is using."""
    chosen = current_device() if device is None else device_at(device)
    with chosen.entered():
        return upload(as_array(array), chosen.default_stream)

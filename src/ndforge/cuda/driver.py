"""The CUDA driver, through cuda-bindings. ndforge shares each GPU's primary context with others."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from ndforge.codegen.native.kernels import Kernel
from ndforge.reference.core.operand import Array

LEGACY_STREAM = 1
"""The default stream's handle, as the driver, DLPack and __cuda_array_interface__ all spell it."""

_PER_THREAD_STREAM = 2


class CudaError(RuntimeError):
    """There is no GPU to use, or its driver failed."""


def checked(status: Any, *results: Any) -> Any:
    """The result in what a function of cuda-bindings returned."""
    if not status:
        return results[0] if results else None
    if status.name == "CUDA_ERROR_OUT_OF_MEMORY":
        raise MemoryError("the GPU has no memory left")
    raise CudaError(f"the CUDA driver failed with {status.name}")


@cache
def bindings() -> Any:
    """`cuda.bindings.driver`, ready for use."""
    try:
        from cuda.bindings import driver
    except ImportError:
        raise CudaError(
            "the backend 'cuda' needs NVIDIA's packages; in a clone, run: pip install \".[cuda]\""
        ) from None
    try:
        (status,) = driver.cuInit(0)
    except RuntimeError:
        raise CudaError(
            "the backend 'cuda' needs NVIDIA's driver, but libcuda.so.1 could not be loaded"
        ) from None
    if status:
        raise CudaError(f"the backend 'cuda' found no GPU that it can use ({status.name})")
    if (version := checked(*driver.cuDriverGetVersion())) < 13000:
        raise CudaError(
            f"the NVIDIA driver is for CUDA {version // 1000}.{version % 1000 // 10}; "
            "expected 13.0 or later, which is driver 580"
        )
    return driver


@cache
def address_of(function: str) -> int:
    """One of the driver's, for the runtime to call."""
    return ctypes.cast(getattr(ctypes.CDLL("libcuda.so.1"), function), ctypes.c_void_p).value or 0


class Device:
    """One GPU. Its methods, and its streams', need it to be entered."""

    def __init__(self, ordinal: int) -> None:
        self.ordinal, self.api = ordinal, bindings()
        api = self.api
        if not 0 <= ordinal < (count := checked(*api.cuDeviceGetCount())):
            raise ValueError(f"there is no GPU {ordinal}; expected 0 to {count - 1}")
        handle, attributes = checked(*api.cuDeviceGet(ordinal)), api.CUdevice_attribute
        major, minor = (
            checked(*api.cuDeviceGetAttribute(attribute, handle))
            for attribute in (
                attributes.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR,
                attributes.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR,
            )
        )
        self.architecture = f"sm_{major}{minor}"
        self.name: str = checked(*api.cuDeviceGetName(256, handle)).partition(b"\0")[0].decode()
        self.memory: int = checked(*api.cuDeviceTotalMem(handle))
        self._context = checked(*api.cuDevicePrimaryCtxRetain(handle))
        self._context_handle = int(self._context)
        self._modules: dict[Kernel, Any] = {}
        self.default_stream = Stream(self, LEGACY_STREAM)

    def __str__(self) -> str:
        return f"GPU {self.ordinal}"

    def enter(self) -> bool:
        """Makes it this thread's GPU. If the answer is True, `leave` must follow."""
        status, current = self.api.cuCtxGetCurrent()
        if not status and int(current) == self._context_handle:
            return False
        checked(*self.api.cuCtxPushCurrent(self._context))
        return True

    def leave(self) -> None:
        checked(*self.api.cuCtxPopCurrent())

    @contextmanager
    def entered(self) -> Iterator[None]:
        must_leave = self.enter()
        try:
            yield
        finally:
            if must_leave:
                self.leave()

    def function(self, kernel: Kernel, entry: str) -> Any:
        if kernel not in self._modules:
            from ndforge.codegen.cuda import nvrtc

            binary = nvrtc.build(kernel.source(), self.architecture)
            # The driver may load lazily, so the binary is kept too.
            self._modules[kernel] = checked(*self.api.cuModuleLoadData(binary)), binary
        return checked(*self.api.cuModuleGetFunction(self._modules[kernel][0], entry.encode()))

    def allocate(self, size: int) -> int:
        return int(checked(*self.api.cuMemAlloc(size)))

    def free(self, address: int) -> None:
        checked(*self.api.cuMemFree(address))

    def synchronize(self) -> None:
        checked(*self.api.cuCtxSynchronize())


class Stream:
    """`keeper` is whatever must stay alive for the handle to stay valid."""

    __slots__ = ("device", "handle", "keeper", "native")

    def __init__(self, device: Device, handle: int, keeper: object = None) -> None:
        # The legacy stream keeps in order with every thread's default one, and is the same for all.
        self.handle = handle if handle > _PER_THREAD_STREAM else LEGACY_STREAM
        self.device, self.keeper = device, keeper
        self.native = device.api.CUstream(self.handle)

    def wait_for(self, other: "Stream") -> None:
        """Holds its later work back until what the other has now is done."""
        if other.handle == self.handle:
            return
        api = self.device.api
        event = checked(*api.cuEventCreate(int(api.CUevent_flags.CU_EVENT_DISABLE_TIMING)))
        try:
            checked(*api.cuEventRecord(event, other.native))
            checked(*api.cuStreamWaitEvent(self.native, event, 0))
        finally:
            api.cuEventDestroy(event)

    def synchronize(self) -> None:
        checked(*self.device.api.cuStreamSynchronize(self.native))

    def clear(self, address: int, size: int) -> None:
        checked(*self.device.api.cuMemsetD8Async(address, 0, size, self.native))

    def write(self, address: int, host: int, size: int) -> None:
        """Copies from a host address, and waits."""
        if size:
            checked(*self.device.api.cuMemcpyHtoDAsync(address, host, size, self.native))
            self.synchronize()

    def read(self, address: int, into: Array) -> Array:
        """Fills a dense array, and waits."""
        if into.size:
            copy = self.device.api.cuMemcpyDtoHAsync
            checked(*copy(into.ctypes.data, address, into.nbytes, self.native))
            self.synchronize()
        return into


device_at = cache(Device)


def current_device() -> Device:
    """The one that this thread last chose in any library, or else the first."""
    status, handle = bindings().cuCtxGetDevice()
    return device_at(0 if status else int(handle))


def device_holding(address: int) -> Device:
    api = bindings()
    ordinal = api.CUpointer_attribute.CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL
    return device_at(int(checked(*api.cuPointerGetAttribute(ordinal, address))))


def describe() -> str:
    """The GPUs, or why there are none."""
    try:
        devices = map(device_at, range(checked(*bindings().cuDeviceGetCount())))
        return "; ".join(f"{d.name} ({d.architecture}, {d.memory >> 30} GiB)" for d in devices)
    except CudaError as error:
        return f"none: {error}"

"""The CUDA backend: device arrays, and how a plan runs on them."""

from ndforge.cuda.arrays import DeviceArray as DeviceArray
from ndforge.cuda.arrays import to_device as to_device
from ndforge.cuda.driver import CudaError as CudaError

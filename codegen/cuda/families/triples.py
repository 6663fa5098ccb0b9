"""A thread for each vector of triples."""

from ndforge.codegen.cuda.geometry import ACCESS, THREADS, parts
from ndforge.codegen.cuda.kernels import translated
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View

TAKES_NUMBERS = True


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    x, amount, z = views
    device_kernel = translated(kernel, amount=amount.stored)
    blocks = parts(z.size * z.itemsize, 3 * ACCESS * THREADS)
    plan.launch(device_kernel, "map_triples", [x, z, *plan.scalar(amount), z.size], blocks)

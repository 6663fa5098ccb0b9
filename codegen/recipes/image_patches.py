"""The recipe for reference/image/patches.py: index maps for the inside and for the borders."""

from itertools import product

from ndforge.codegen.families.index_map import Axis, Run, index_map
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.reference.core.operand import Shape


def zones(
    image: View, patches: View, axis: int, stride: int, before: int, gap: int
) -> list[list[Axis]]:
    """Along one axis, the windows that lie wholly inside the image, and the others."""
    size, step = image.shape[axis], image.strides[axis]
    count, taps = patches.shape[axis], patches.shape[axis + 2]
    window_step, tap_step = patches.strides[axis], patches.strides[axis + 2]

    def reaching(tap: int, pixel: int) -> int:
        """The first window whose tap is at that pixel or beyond."""
        return min(max(-((tap * gap - before - pixel) // stride), 0), count)

    def run(tap: int, start: int, stop: int, fills: bool = False) -> Run:
        source = (start * stride - before + tap * gap) * step
        target = start * window_step + tap * tap_step
        return Run(max(stop - start, 0), target, window_step, source, stride * step, fills)

    first = reaching(0, 0)
    end = max(reaching(taps - 1, size), first)
    border = []
    for tap in range(taps):
        low, high = reaching(tap, 0), reaching(tap, size)
        border += [run(tap, 0, low, fills=True), run(tap, low, min(first, high))]
        border += [run(tap, end, high), run(tap, high, count, fills=True)]
    inside = [[run(0, first, end)], [Run(taps, 0, tap_step, 0, gap * step)]]
    return [inside, [border]] if end - first < count else [inside]


@recipe
def extract_image_patches(
    plan: Planner,
    image: View,
    kernel_size: Shape,
    stride: Shape,
    padding: Shape,
    dilation: Shape,
    z: View,
) -> None:
    if not z.size:
        return
    # Patches that overlap would gather each scattered channel many times.
    is_gathered_once = z.size <= image.size or image.strides[-1] == image.itemsize
    image, z = plan.readable(image, strided=is_gathered_once), plan.writable(z, strided=True)
    patches = z.reshaped((*z.shape[:3], *kernel_size, image.shape[3]))
    assert patches  # an axis can always be split
    whole = [[Run(image.shape[a], 0, patches.strides[a], 0, image.strides[a])] for a in (0, -1)]
    along = [zones(image, patches, 1 + k, stride[k], padding[k], dilation[k]) for k in range(2)]
    for rows, columns in product(*along):
        index_map(plan, image, patches, [*whole, *rows, *columns])

"""Recipes that repeat an image's cells, or sum over the repeats."""

from ndforge.codegen.families.index_map import move
from ndforge.codegen.families.window import over_windows
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.pool import mean
from ndforge.reference.core.operand import Shape

_CACHED = 1 << 20  # bytes
_FEW_ROWS = 32


def _has_many_short_rows(x: View, length: int) -> bool:
    longest = 512 if x.size * x.itemsize <= _CACHED else 128
    return length * x.itemsize <= longest and x.size >= _FEW_ROWS * length


def _enlarge(plan: Planner, x: View, z: View) -> None:
    axes = []
    for size, step, length, stride in zip(x.shape, x.strides, z.shape, z.strides, strict=True):
        axes += [(size, step, length // size * stride), (length // size, 0, stride)]
    shape, in_x, in_z = zip(*axes, strict=True)
    move(plan, x.restride(shape, in_x), z.restride(shape, in_z))


@recipe
def upsampling2d(plan: Planner, x: View, z: View) -> None:
    if not z.size:
        return move(plan, z, z)
    z = plan.in_order_of([x], z)
    last = x.memory_order()[-1]
    widened = (*x.shape[:last], z.shape[last], *x.shape[last + 1 :])
    is_two_steps = widened not in (x.shape, z.shape)
    if plan.takes_shortcuts and is_two_steps and _has_many_short_rows(x, x.shape[last]):
        # Widened first, the rows are one long run.
        given, x = x, plan.scratch_like([x], widened, z.dtype)
        _enlarge(plan, given, x)
    return _enlarge(plan, x, z)


@recipe
def upsampling2d_bp(plan: Planner, grad: View, factor: Shape, grad_x: View) -> None:
    windows = {"kernel_size": factor, "stride": factor}
    windows |= {"padding": (0,) * len(factor), "dilation": (1,) * len(factor)}
    over_windows(plan, mean, [grad], [grad_x], length=1, geometry=windows)


upsampling3d, upsampling3d_bp = upsampling2d, upsampling2d_bp

"""Recipes that repeat an image's cells, or sum over the repeats."""

from ndforge.codegen.families.index_map import move
from ndforge.codegen.families.window import over_windows
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.pool import mean
from ndforge.reference.core.operand import Shape


@recipe
def upsampling2d(plan: Planner, x: View, z: View) -> None:
    if not z.size:
        return move(plan, z, z)
    z, axes = plan.in_order_of([x], z), []
    for size, step, length, stride in zip(x.shape, x.strides, z.shape, z.strides, strict=True):
        axes += [(size, step, length // size * stride), (length // size, 0, stride)]
    shape, in_x, in_z = zip(*axes, strict=True)
    return move(plan, x.restride(shape, in_x), z.restride(shape, in_z))


@recipe
def upsampling2d_bp(plan: Planner, grad: View, factor: Shape, grad_x: View) -> None:
    windows = {"kernel_size": factor, "stride": factor}
    windows |= {"padding": (0,) * len(factor), "dilation": (1,) * len(factor)}
    over_windows(plan, mean, [grad], [grad_x], length=1, geometry=windows)


upsampling3d, upsampling3d_bp = upsampling2d, upsampling2d_bp

"""Recipes for the ops that copy, cast or reinterpret their input."""

from ndforge.codegen.plan.planner import Planner, copy
from ndforge.codegen.plan.recipe import keeps_order, recipe, sum_into
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.create import zeros_as
from ndforge.codegen.recipes.lists import expose
from ndforge.reference.core.dtypes import BOOL, UINT8, DType


@keeps_order
@recipe
def cast(plan: Planner, x: View, z: View) -> None:
    plan.copy(x, z)
    plan.works_in_place = True


@keeps_order
@recipe
def identity(plan: Planner, x: View, z: View) -> None:
    cast(plan, x, z)


stop_gradient = to_double = to_float16 = to_float32 = identity
to_int32 = to_int64 = to_uint32 = to_uint64 = identity


@keeps_order
@recipe
def identity_bp(plan: Planner, grad: View, grad_x: View) -> None:
    cast(plan, grad, grad_x)


@keeps_order
@recipe
def identity_n(plan: Planner, x: list[View], z: list[View]) -> None:
    expose(plan, x, z)


@keeps_order
@recipe
def assign(plan: Planner, y: View, z: View) -> None:
    cast(plan, y, z)


@keeps_order
@recipe
def assign_bp(plan: Planner, grad: View, grad_x: View, grad_y: View) -> None:
    sum_into(plan, copy, [grad], grad_y, grad.shape)
    zeros_as(plan, grad_x)


def read_as(view: View, dtype: DType) -> View:
    """The same memory as `dtype`. If that is wider, it takes in a contiguous last axis."""
    if dtype.size > view.itemsize:
        view = view.restride(view.shape[:-1], view.strides[:-1])._replace(is_aligned=False)
    return view._replace(itemsize=dtype.size, stored=dtype, dtype=dtype)


@keeps_order
@recipe
def bitcast(plan: Planner, x: View, z: View) -> None:
    bits = UINT8 if z.dtype is BOOL else z.dtype  # a bool may hold only 0 or 1
    if bits.size > x.dtype.size:
        x = plan.readable(x, strided=x.strides[-1] == x.itemsize)
    if bits.size >= x.dtype.size:
        plan.copy(read_as(x, bits), z)
        return
    target = plan.scratch(z.shape, bits) if z.dtype is BOOL else plan.writable(z)
    plan.copy(x, read_as(target, x.dtype))
    if z.dtype is BOOL:
        plan.copy(target, z)

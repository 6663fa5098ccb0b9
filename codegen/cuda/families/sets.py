"""By the hash table of first occurrences."""

from ndforge.codegen.cuda.families.first_equal import look_up
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import smallest
from ndforge.codegen.trace.values import Value
from ndforge.reference.core.dtypes import BOOL


def all_of(flags: Value) -> Value:
    return smallest(flags)


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    z, members, queries = views[0], views[3:5], views[5:]
    is_new = z if queries else plan.scratch(members[0].shape, BOOL)
    look_up(plan, members, queries, 0, is_new)
    plan.reduce(all_of, [is_new], [z], is_new.shape, (0,), when=not queries)

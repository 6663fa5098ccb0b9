"""Fills a hash table in one launch, and reads it in the next."""

from ndforge.codegen.cuda.geometry import power_of_two
from ndforge.codegen.cuda.kernels import from_template
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.cuda.steps import Word
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View
from ndforge.reference.core.dtypes import UINT64


def look_up(
    plan: DevicePlanner, members: list[View], queries: list[View], first: Word, is_new: View
) -> None:
    """Each list is keys, and whether each can match. With no queries, the members are looked up."""
    key, count, asked = members[0].dtype, members[0].size, (queries or members)[0].size
    size = power_of_two(2 * min(count, 1 << key.bits) + 2)
    words: list[Word] = [plan.zeros((size,), UINT64), 65 - size.bit_length(), *members, count]
    words += [*(queries or members), asked, first, is_new, not queries]
    kernel = from_template("first_equal", key=key)
    plan.for_each(kernel, "offer", words, count)
    plan.for_each(kernel, "look_up", words, asked)


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    look_up(plan, views[:2], [], views[3], views[4])

"""A check of the matrix, and then a team for each row."""

from ndforge.codegen.cuda.geometry import THREADS, parts, teams_along
from ndforge.codegen.cuda.kernels import translated
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.cuda.steps import Word
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View


def check_matrix(plan: DevicePlanner, kernel: Kernel, views: list[View], sizes: list[int]) -> None:
    """Refuses a matrix, the first three views, that has stray offsets or columns."""
    with plan.refusal() as flag:
        plan.for_each(kernel, "check", [*views[:3], *sizes[:3], flag], max(sizes[0], sizes[2], 1))


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    rows, count, entries, width = parameters
    kernel, working = translated(kernel), views[-1].dtype.working
    check_matrix(plan, kernel, views, parameters)
    teams = teams_along(min(entries // max(rows, 1), THREADS))
    words: list[Word] = [*views, plan.scratch((entries,), working), rows, count, width]
    blocks, shared = parts(count, teams.count), teams.shared_bytes(working.size)
    plan.launch(kernel, "sum_over_edges", words, blocks, teams, shared)

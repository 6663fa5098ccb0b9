"""A block for each piece, and then a scan of their counts."""

from ndforge.codegen.cuda.geometry import THREADS, flat, parts, teams_along
from ndforge.codegen.cuda.kernels import translated
from ndforge.codegen.cuda.ordering import running_totals
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.cuda.steps import Word
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View
from ndforge.reference.core.dtypes import INT32, INT64


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    (flags, bits, starts), (count, piece, _, most) = views, parameters
    pieces, team = parts(count, piece), teams_along(THREADS)
    counts, kernel = plan.zeros((pieces + 1,), INT64), translated(kernel, piece=piece)
    words: list[Word] = [flags, bits, flat(counts, pieces, 1), count]
    plan.launch(kernel, "count_flags", words, pieces, team, team.shared_bytes(INT32.size))
    totals = running_totals(plan, counts)
    plan.copy(flat(totals, pieces), flat(starts, pieces))
    plan.copy(flat(totals, 1, pieces), flat(starts, starts.size - pieces, pieces))
    if most < count:
        plan.refuse_beyond(flat(totals, 1, pieces), most)

"""A team for each lane, or for each piece of one."""

from ndforge.codegen.cuda.geometry import (
    BUSY,
    THREADS,
    Axis,
    nest,
    parts,
    teams_across,
    teams_along,
)
from ndforge.codegen.cuda.kernels import traced, translated
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View

_TAKEN = 8  # steps for each thread in a tile
_FEWEST_TILES = 4  # in a piece, which is read twice


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    x, z = views
    count, length, width, x_lane, x_step, z_lane, z_step = parameters
    fold, lanes = traced(kernel).context["fold"], count * width
    if not lanes * length:
        return
    members = 1 if fold.in_order or (width > 1 and lanes >= BUSY) else parts(length, _TAKEN)
    teams = teams_across(width, members) if width > 1 else teams_along(min(members, THREADS))
    tile, pieces = teams.members * _TAKEN, 1
    if teams.members > 1 and 4 * lanes * teams.members <= BUSY:
        pieces = min(BUSY // (lanes * teams.members), 32 * teams.members)
    piece = max(parts(parts(length, tile), pieces), _FEWEST_TILES) * tile
    pieces = parts(length, piece)

    totals = plan.scratch((lanes, pieces, 2), fold.dtype) if pieces > 1 else 0
    starts = nest([Axis(width, (x.itemsize, z.itemsize)), Axis(count, (x_lane, z_lane))], 2)
    device_kernel = translated(kernel, taken=_TAKEN)
    grid, shared = (parts(lanes, teams.count), pieces), teams.shared_bytes(2 * fold.dtype.size)
    for writes in (False, True) if pieces > 1 else (True,):
        words = [x, z, totals, lanes, length, piece, x_step, z_step, writes, *starts]
        plan.launch(device_kernel, "scan", words, grid, teams, shared)

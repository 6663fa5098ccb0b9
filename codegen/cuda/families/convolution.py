"""A block for each tile of sums. Long sums are made in pieces, which a reduction adds up."""

import numpy as np

from ndforge.codegen.cuda.geometry import BUSY, THREADS, parts
from ndforge.codegen.cuda.kernels import translated
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.cuda.steps import Word
from ndforge.codegen.families.convolution import span_sizes
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import total

_SIDE = 64  # of a tile
_SHORTEST_PIECE, _LONGEST_PIECE = 512, 8192  # terms
_MOST_PIECES = 65535  # the height of a grid


def _innermost(view: View) -> int:
    steps = [(abs(step), k) for k, step in enumerate(view.strides) if view.shape[k] > 1]
    return min(steps, default=(0, 0))[1]


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    a, b, z, bias = views
    rows, terms = np.ones(1, np.int64), 1
    for targets, taps in span_sizes(parameters):
        rows, terms = np.outer(targets, rows).ravel(), terms * max(taps)
    tile_ends = np.cumsum(-(-rows // _SIDE))
    tiles = int(tile_ends[-1]) * parts(z.shape[1], _SIDE)

    piece = min(terms * tiles * THREADS // BUSY, _LONGEST_PIECE)
    piece = parts(max(piece, parts(terms, _MOST_PIECES), 1), _SHORTEST_PIECE) * _SHORTEST_PIECE
    pieces = max(parts(terms, piece), 1)
    sums = plan.scratch((pieces, *z.shape), a.dtype) if pieces > 1 else z.expand(6)
    z_piece, z_count, z_column, *z_space = sums.strides

    device_kernel = translated(
        kernel,
        side=_SIDE,
        z=sums.dtype,
        a_along_rows=_innermost(a) == 0 or (_innermost(a) > 1 and z.shape[-1] > b.shape[-1]),
        b_along_columns=_innermost(b) == 0,
        z_along_rows=_innermost(sums) != 2,
    )
    tables = map(plan.constant, (np.array(parameters, np.int64), tile_ends))
    words: list[Word] = [a, b, sums, bias, *tables, tile_ends.size, piece]
    words += [z_piece, z_column, z_count, *z_space]
    plan.launch(device_kernel, "convolve", words, (tiles, pieces))
    plan.reduce(total, [sums], [z.seen_as(a.dtype)], sums.shape, (0,), when=pieces > 1)

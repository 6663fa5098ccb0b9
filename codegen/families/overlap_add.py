"""Sums windows that are given cell by cell, where they overlap in an image."""

import numpy as np

from ndforge.codegen.families.bands import axes_of, table
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.reference.core.dtypes import DType

_TASK_CELLS = 4096


def overlap_add(plan: Planner, windows: View, z: View) -> None:
    """From [N, C, taps, taps, windows, windows] to NCHW, as the op's arguments place them."""
    if not windows.size:
        plan.copy(plan.constant(np.zeros((), z.dtype.numpy)), z)
        return
    geometry = plan.arguments | {"data_format": "NCHW"}
    axes = axes_of(z.shape, windows.shape[2:], windows.shape[2:4], geometry)
    band = _TASK_CELLS // max(z.shape[3], 1) + 1
    plan.run(
        Kernel(_write, (z.dtype,)),
        [plan.readable(windows), plan.writable(z), table(plan, axes)],
        [z.shape[0] * z.shape[1], band, *axes[0], *axes[1]],
        work=2 * (windows.size + z.size),
    )


def _write(dtype: DType) -> str:
    from ndforge.codegen.source.templates import render  # loads Jinja

    return render("overlap_add.c.j2", dtype=dtype)

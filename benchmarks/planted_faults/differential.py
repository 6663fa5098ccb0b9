"""Two ways to compare a faulty function with the sound one. Neither uses `check`'s cases."""

import math
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

import numpy as np

import ndforge as nf
from benchmarks.planted_faults.planting import Fault
from ndforge.generate.kernels import planned
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import VALUES, Draw
from ndforge.reference.core.dtypes import from_numpy
from ndforge.reference.core.op import Op
from ndforge.reference.core.operand import Array

Function = Callable[..., Any]

# The most elements in a shape, and the cases. Each round's most different results are judged.
_ROUNDS = [(300, 14), *[(most, 70) for most in (300, 40, 8, 300)] * 5]
_ROUNDS += [(4000, 120), (70_000, 18), (300_000, 6)]
_JUDGED = 2
_SMALL = 300  # Beyond this the reference is too slow, and values are of ordinary size.
_MARGIN, _FILLER = 256, 0x5A
_TOLERANCES = {2: (2e-2, 1e-2), 4: (1e-4, 1e-5), 8: (1e-7, 1e-9)}  # rtol and atol, by size


def _arrays(arguments: Arguments) -> Iterator[Array]:
    for given in arguments.values():
        members = given if isinstance(given, list) else [given]
        yield from (x for x in members if isinstance(x, np.ndarray))


def _drawn(op: Op, draw: Draw) -> Arguments:
    """Above a few hundred elements, it tries for a case near `draw.most`."""
    for _ in range(10):
        arguments = op.draw(draw)
        if draw.most <= _SMALL or any(x.size > draw.most // 4 for x in _arrays(arguments)):
            break
    return arguments


def _into_margins(
    function: Function, arguments: Arguments, like: list[Array]
) -> list[Array] | None:
    """The results through `out`, or None if anything was written around them."""
    buffers = [np.full(z.nbytes + 2 * _MARGIN, _FILLER, np.uint8) for z in like]
    out = [
        np.ndarray(z.shape, z.dtype, buffer, _MARGIN)
        for z, buffer in zip(like, buffers, strict=True)
    ]
    function(**arguments, out=out)
    is_clean = all(
        (b[:_MARGIN] == _FILLER).all() & (b[-_MARGIN:] == _FILLER).all() for b in buffers
    )
    return out if is_clean else None


def _gap(actual: Array, sound: Array) -> float:
    """The largest relative difference. All NaNs are alike, and so are the two zeros."""
    if actual.tobytes() == sound.tobytes():
        return 0
    if actual.shape != sound.shape or not from_numpy(sound.dtype).is_float:
        return math.inf
    a, b = actual.astype(float), sound.astype(float)
    gaps = np.nan_to_num(abs(a - b) / np.maximum(abs(a), abs(b)), nan=2)
    return float(gaps.max(initial=0, where=(a != b) & ~(np.isnan(a) & np.isnan(b))))


def _is_far(actual: Array, sound: Array) -> bool:
    """Whether an element is off by a thousandth of the largest; for 16-bit floats, by 2%."""
    if _gap(actual, sound) in (0, math.inf):
        return bool(_gap(actual, sound))
    a, b = actual.astype(float), sound.astype(float)
    limit = abs(b).max(initial=0, where=np.isfinite(b)) * (0.02 if sound.itemsize == 2 else 1e-3)
    return not np.allclose(a, b, rtol=0, atol=limit, equal_nan=True)


def _is_within_bounds(op: Op, arguments: Arguments, results: list[Array]) -> bool:
    try:
        nf.testing.assert_matches(op.packed(results), op.name, sums="sequential", **arguments)
    except AssertionError:
        return False
    return True


@np.errstate(all="ignore")
def effect(fault: Fault, faulty: Function) -> str:
    """Whether it is "wrong", "within bounds" or "same", over 1,550 cases."""
    op, dtype, random, verdict = fault.op, fault.dtype, Random(0), "same"
    for most, cases in _ROUNDS:
        differing, kinds = [], VALUES if most <= _SMALL else VALUES[:2] + VALUES[-1:]
        for k in range(cases):
            arguments = _drawn(op, Draw(random, dtype, most=most, values=kinds[k % len(kinds)]))
            if fault.kernel not in planned(op, [arguments]):
                continue
            sound = op.unpacked(getattr(nf, op.name)(**arguments))
            inputs = [x.tobytes() for x in _arrays(arguments)]
            try:
                actual = (
                    _into_margins(faulty, arguments, sound)
                    if k % 2
                    else op.unpacked(faulty(**arguments))
                )
            except Exception:
                return "wrong"
            if actual is None or inputs != [x.tobytes() for x in _arrays(arguments)]:
                return "wrong"
            if gap := max(map(_gap, actual, sound)):
                if most > _SMALL and any(map(_is_far, actual, sound)):
                    return "wrong"
                differing.append((gap, arguments, actual, sound))
        for _, arguments, actual, sound in sorted(differing, key=lambda case: -case[0])[:_JUDGED]:
            verdict = "within bounds"
            if most <= _SMALL and not _is_within_bounds(op, arguments, actual):
                assert _is_within_bounds(op, arguments, sound), "the sound kernel is out of bounds"
                return "wrong"
    return verdict


class _Contiguous(Draw):
    def layout(self, ndim: int) -> None:
        """Always C order."""


@np.errstate(all="ignore")
def allclose_on_gaussians(fault: Fault, faulty: Function) -> str:
    """The usual test, on five cases of about 1,000 to 4,000 elements: "caught" or "missed"."""
    op, dtype, random = fault.op, fault.dtype, Random(1)
    for _ in range(5):
        arguments = _drawn(op, _Contiguous(random, dtype, most=4000, values="normal"))
        sound = op.unpacked(getattr(nf, op.name)(**arguments))
        try:
            for a, b in zip(op.unpacked(faulty(**arguments)), sound, strict=True):
                limits = _TOLERANCES[b.itemsize] if from_numpy(b.dtype).is_float else (0, 0)
                np.testing.assert_allclose(a.astype(float), b.astype(float), *limits)
        except Exception:
            return "caught"
    return "missed"

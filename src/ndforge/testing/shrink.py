"""Makes a failing case simpler: plainer layouts, fewer elements, rounder values."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from ndforge.reference.core.dtypes import from_numpy
from ndforge.reference.core.layout import Layout
from ndforge.reference.core.op import REQUIRED
from ndforge.reference.core.operand import Array
from ndforge.registry import find
from ndforge.testing.case import Case

_SMALL = 1000


def shrink(case: Case, fails: Callable[[Case], bool]) -> None:
    """Call `fails` on ever simpler cases, which may be invalid, until none of them does."""
    is_shrinking = True
    while is_shrinking:
        is_shrinking = False
        for simpler_cases in (_plainer_layouts, _default_arguments, fewer_elements, _fewer_axes):
            while simpler := next(filter(fails, simpler_cases(case)), None):
                case, is_shrinking = simpler, True
    for label in case.arrays:
        for simplify in (np.zeros_like, np.ones_like, _rounded):
            case = _simplify_values(case, label, simplify, fails)


def _plainer_layouts(case: Case) -> Iterator[Case]:
    unusual = case.layouts
    if len(unusual) > 1:
        yield replace(case, layouts={})
    for label, layout in unusual.items():
        plainer = [
            Layout(),
            layout._replace(swapped=False),
            layout._replace(unaligned=False),
            layout._replace(read_only=0 in layout.steps),
            layout._replace(steps=()),
        ]
        for option in plainer:
            if option != layout:
                yield case.with_layouts(unusual | {label: option})


def _default_arguments(case: Case) -> Iterator[Case]:
    for name in case.arguments:
        if find(case.op).parameters[name].default is not REQUIRED:
            yield replace(case, arguments={k: v for k, v in case.arguments.items() if k != name})


def fewer_elements(case: Case) -> Iterator[Case]:
    """Axes of one length usually belong together, so they are first cut together."""
    arrays = case.arrays
    axes = [(label, axis) for label, x in arrays.items() for axis in range(x.ndim)]
    for length in sorted(
        {arrays[label].shape[axis] for label, axis in axes} - {0, 1}, reverse=True
    ):
        alike = [(label, axis) for label, axis in axes if arrays[label].shape[axis] == length]
        from_end = [(label, axis - arrays[label].ndim) for label, axis in alike]
        groups = [alike] + [
            [place for place in from_end if place[1] == axis] for axis in {a for _, a in from_end}
        ]
        removals = [length - 1, *(length >> k for k in range(1, length.bit_length()))]
        for group in groups if len(groups) > 2 else groups[:1]:
            for removed in dict.fromkeys(removals):
                for kept in (range(length - removed), range(removed, length)):
                    cut = dict(arrays)
                    for label, axis in group:
                        cut[label] = cut[label].take(kept, axis)
                    is_large = case.is_large and max(x.size for x in cut.values()) > _SMALL
                    yield replace(case.with_arrays(cut), is_large=is_large)


def _fewer_axes(case: Case) -> Iterator[Case]:
    """Only where every layout is plain, since a layout belongs to one rank."""
    rank = max((x.ndim for x in case.arrays.values()), default=0)
    if rank > 1 and not case.layouts:
        for axis in range(rank):
            highest = {label: x for label, x in case.arrays.items() if x.ndim == rank}
            if all(x.shape[axis] == 1 for x in highest.values()):
                yield case.with_arrays({label: x.squeeze(axis) for label, x in highest.items()})


def _rounded(values: Array) -> Array:
    """To one significant digit."""
    if not from_numpy(values.dtype).is_float:
        return values
    with np.errstate(all="ignore"):
        return np.array([float(f"{x:.0e}") for x in values.astype(float)]).astype(values.dtype)


def _simplify_values(
    case: Case, label: str, simplify: Callable[[Array], Array], fails: Callable[[Case], bool]
) -> Case:
    """All the elements at once, and where that loses the failure, each half in turn."""
    if 0 in case.layout(label).steps:  # its elements cannot change one at a time
        return case
    spans = [(0, case.arrays[label].size)]
    for start, stop in spans:
        before = case.arrays[label]
        after = before.copy()
        span = after.reshape(-1)[start:stop]
        np.copyto(span, simplify(span), where=span != 0)
        if after.tobytes() == before.tobytes():
            continue
        if fails(simpler := case.with_arrays({label: after})):
            case = simpler
        elif stop - start > 1:
            spans += [(start, (start + stop) // 2), ((start + stop) // 2, stop)]
    return case

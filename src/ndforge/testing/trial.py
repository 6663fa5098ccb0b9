"""Runs an implementation on one case, among guard bytes, and judges all that it did."""

import traceback
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from ndforge.reference.core import evaluate
from ndforge.reference.core.evaluate import Expected
from ndforge.reference.core.layout import Layout
from ndforge.reference.core.operand import Array
from ndforge.study.explanation import output_names
from ndforge.study.formula import element_name
from ndforge.testing import screen
from ndforge.testing.case import Case
from ndforge.testing.cost import steps_of
from ndforge.testing.implementation import Implementation
from ndforge.testing.judge import Fault, count_bounded, find_fault
from ndforge.testing.shrink import fewer_elements

_FEW_STEPS, _MOST_STEPS = 3000, 100_000  # a tenth of a second of the reference, and some seconds
_MOST_PARTS = 24
_MARGIN = 1024
# Around an input it reads as NaN. Around an output it differs, or a copy of that NaN would hide.
_INPUT_FILLER, _OUTPUT_FILLER = 0xFF, 0xA5


class Verdict(NamedTuple):
    compared: int = 0
    """How many elements were held to a bound."""
    fault: Fault | None = None
    unsupported: str | None = None
    """The function's reason for declining the case."""


class _Guarded:
    """A copy of an array, in a buffer whose every byte is remembered."""

    def __init__(self, values: Array, layout: Layout, filler: int) -> None:
        self.values = values
        self.array, self._buffer = layout.place(values, _MARGIN, filler)
        self._before = bytes(self._buffer)

    def first_change(self) -> tuple[int, ...] | None:
        changed = _bits(self.array.astype(self.values.dtype)) != _bits(self.values)
        return tuple(map(int, np.argwhere(changed)[0])) if changed.any() else None

    def stray_write(self) -> str | None:
        """Where a byte differs from what it was, if any does."""
        if self._buffer == self._before:
            return None
        changed = np.frombuffer(self._buffer, "u1") != np.frombuffer(self._before, "u1")
        if changed[-_MARGIN:].any():
            return "past the end of"
        return "before the start of" if changed[:_MARGIN].any() else "between the elements of"


class _Judge:
    """Of one case. Results with and without `out` seldom differ, and need be judged only once."""

    def __init__(self, case: Case, expected: list[Expected]) -> None:
        self.call, self.expected = case.resolve(), expected
        self._sound: object = None

    def fault_in(self, results: list[Array]) -> Fault | None:
        content = [(z.shape, z.dtype, z.tobytes()) for z in results]
        if content != self._sound and (fault := find_fault(self.call, results, self.expected)):
            return fault
        self._sound = content
        return None


def attempt(implementation: Implementation, case: Case) -> Verdict:
    if implementation.op.identities:  # they are quick at any size
        case = replace(case, is_large=False)
    verdict = _judged(implementation, case)
    fault, whole = verdict.fault, case
    if not (fault and case.is_large and fault.kind in ("value", "shape")):
        return verdict
    # The screen only estimates, so the reference has the last word wherever it can.
    if _takes_under(_FEW_STEPS, case):
        return _judged(implementation, replace(case, is_large=False))
    if not (lenient := _judged(implementation, case, is_lenient=True)).fault:
        return lenient
    if not screen.is_reliable(case):
        return Verdict()
    while True:
        parts = (replace(part, is_large=True) for part in fewer_elements(case) if part.is_valid())
        rejected = (p for p in islice(parts, _MOST_PARTS) if _judged(implementation, p, True).fault)
        if not (part := next(rejected, None)) or _takes_under(_FEW_STEPS, case := part):
            break
    if not _takes_under(_MOST_STEPS, case):
        message = f"by ndforge's float64 kernels, {fault.message}"
        return verdict._replace(fault=fault._replace(message=message))
    confirmed = _judged(implementation, replace(case, is_large=False))
    return verdict if confirmed.fault and case is not whole else confirmed


def _takes_under(steps: int, case: Case) -> bool:
    return case.size < steps and steps_of(case.resolve(), steps) < steps


def _judged(implementation: Implementation, case: Case, is_lenient: bool = False) -> Verdict:
    if implementation.op.identities:  # checking the values again would take a factorisation
        expected = evaluate.unbounded(case.resolve())
    elif case.is_large:
        expected = screen.estimate(case, is_lenient)
    else:
        expected = evaluate.expected(case.resolve(), case.habits)
    with_out = [False] * (not implementation.needs_out) + [True] * implementation.takes_out
    judge = _Judge(case, expected)
    try:
        faults = (_call(implementation, case, judge, use_out) for use_out in with_out)
        fault = next(filter(None, faults), None)
    except NotImplementedError as error:
        return Verdict(unsupported=str(error) or "NotImplementedError")
    return Verdict(count_bounded(implementation.op, expected), fault)


def _call(implementation: Implementation, case: Case, judge: _Judge, use_out: bool) -> Fault | None:
    op, framework = implementation.op, implementation.framework
    call, expected = judge.call, judge.expected

    def guarded(label: str, values: Array, filler: int) -> _Guarded:
        return _Guarded(values, framework.nearest(case.layout(label)), filler)

    inputs = {label: guarded(label, x, _INPUT_FILLER) for label, x in case.arrays.items()}
    poisons = [_poison(z.value) for z in expected]
    outs = [guarded(f"out[{k}]", z, _OUTPUT_FILLER) for k, z in enumerate(poisons) if use_out]
    try:
        with framework.context():
            arguments = case.map_arrays(lambda label, _: framework.tensor(inputs[label].array))
            out = tuple(framework.tensor(z.array) for z in outs)
            for poison in poisons:
                poison.copy()  # freed at once, so that the function's `np.empty` likely holds it
            returned: Any = implementation(arguments, op.packed(out) if out else None)
            if returned is None and not out:
                return Fault("shape", "the function returned None; expected its result")
            results = list(map(framework.array, out or op.unpacked(returned)))
    except NotImplementedError:
        raise
    except (Exception, SystemExit) as error:
        return Fault("crash", _describe_crash(error))

    for label, x in inputs.items():
        if (at := x.first_change()) is not None:
            change = f"from {x.values[at]!s} to {x.array[at]!s}"
            return Fault("input", f"the input {element_name(label, at)} was changed, {change}")
        if place := x.stray_write():
            return Fault("stray write", f"something was written {place} the input {label}")
    if fault := judge.fault_in(results):
        k, at = fault.output, fault.at
        if (
            out
            and at is not None
            and _bits(results[k].astype(poisons[k].dtype))[at] == _bits(poisons[k])[at]
        ):
            name = element_name(output_names(call)[k], at)
            return Fault(
                "unwritten", f"{name} was not written; expected {expected[k].value[at]!s}", k, at
            )
        return fault._replace(message=f"with out=, {fault.message}") if out else fault
    for z in outs:
        z.array[...] = z.values
        if place := z.stray_write():
            return Fault("stray write", f"something was written {place} out")
    if not implementation.may_return_views:
        if any(np.shares_memory(z, x.array) for z in results for x in inputs.values()):
            return Fault("input", "a result shares memory with an input")
        if out and list(map(id, op.unpacked(returned))) != list(map(id, out)):
            return Fault("shape", "with out=, other arrays were returned")
    return None


def _bits(array: Array) -> Array:
    return array.view(f"u{array.itemsize}")


def _poison(right: Array) -> Array:
    """Differs from the right answer in every element."""
    return (
        np.asarray(~right) if right.dtype == bool else np.asarray(~_bits(right)).view(right.dtype)
    )


def _describe_crash(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    is_ours = frame.filename.startswith(__file__.removesuffix("trial.py"))
    place = "" if is_ours else f" ({frame.filename}, line {frame.lineno})"
    return f"the function raised {type(error).__name__}: {error}{place}"

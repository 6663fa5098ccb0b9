"""Tries one fault. Each test has a process of its own, since a fault may crash or hang."""

import faulthandler
import functools
import multiprocessing
import os
import resource
import signal
import tempfile
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import ndforge as nf
import ndforge.testing.search  # loads Hypothesis once, and not in every child
from benchmarks.planted_faults.differential import Function, allclose_on_gaussians, effect
from benchmarks.planted_faults.planting import Fault

_CALL_SECONDS = 2  # of processor time, so that a busy machine changes nothing


class Outcome(NamedTuple):
    family: str
    kind: str
    op: str
    dtype: str
    before: str
    after: str
    effect: str
    """ "same", "within bounds", "wrong", "crash" or "hang"."""
    check: str = ""
    allclose: str = ""
    """Both are "caught", "missed", "crash" or "hang"; and empty if the effect is "same"."""


class _Enough(BaseException):
    pass


def _checked(fault: Fault, faulty: Function) -> str:
    """A failure counts only if the sound kernel passes every case up to that one."""
    op, dtype, calls = fault.op, fault.dtype, 0

    def fails(function: Function, step: int) -> bool:
        @functools.wraps(function)
        def counted(*args: Any, **kwargs: Any) -> Any:
            nonlocal calls
            if (calls := calls + step) < 0:
                raise _Enough
            return function(*args, **kwargs)

        with suppress(_Enough):
            (report,) = nf.testing.reports(op.name, counted, dtypes=dtype, shrink=False, save=None)
            return report.fault is not None
        return False

    if not fails(faulty, 1):
        return "missed"
    return "false alarm" if fails(getattr(nf, op.name), -1) else "caught"


def _limited(function: Function) -> Function:
    @functools.wraps(function)
    def limited(*args: Any, **kwargs: Any) -> Any:
        signal.setitimer(signal.ITIMER_PROF, _CALL_SECONDS)
        try:
            return function(*args, **kwargs)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)

    return limited


def _in_a_child(test: Callable[[Fault, Function], str], fault: Fault) -> str:
    context = multiprocessing.get_context("fork")
    answers = context.SimpleQueue()

    def run(folder: str) -> None:
        faulthandler.disable()
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        try:
            answers.put(test(fault, _limited(fault.function(folder))))
        except MemoryError:  # the fault has damaged the heap
            os.abort()

    with tempfile.TemporaryDirectory() as folder:
        child = context.Process(target=run, args=(folder,))
        child.start()
        child.join()
    if (child.exitcode or 0) < 0:
        return "hang" if child.exitcode == -signal.SIGPROF else "crash"
    return "error" if child.exitcode else str(answers.get())


def outcome_of(fault: Fault) -> Outcome:
    kind, before, after, _ = fault.edit
    verdicts = [_in_a_child(effect, fault)]
    if verdicts != ["same"]:
        verdicts += [_in_a_child(test, fault) for test in (_checked, allclose_on_gaussians)]
    return Outcome(fault.family, kind, fault.op.name, fault.dtype.name, before, after, *verdicts)

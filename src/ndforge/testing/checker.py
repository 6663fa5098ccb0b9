"""`check`: draws cases, tries an implementation on them, and reports the simplest failure."""

import math
import shlex
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from numpy.typing import DTypeLike

from ndforge import backends
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.dtypes import DType, as_dtype
from ndforge.reference.core.errors import suggestion
from ndforge.reference.core.op import REQUIRED, Op
from ndforge.registry import find
from ndforge.testing.case import Case, canonical
from ndforge.testing.domain import KINDS, Domain
from ndforge.testing.frameworks import framework_called
from ndforge.testing.gradients import NothingComparedError
from ndforge.testing.judge import Fault, Sums, declared
from ndforge.testing.saving import save_case
from ndforge.testing.shrink import shrink
from ndforge.testing.subject import Subject, subject_of
from ndforge.testing.wording import describe_arguments, feeding_inputs

CASES = 91
FAILURES = ".ndforge/failures"
_SHRINK_SECONDS = 4.0
_SEARCH_SIZE = 40


@dataclass
class Report:
    """What came of checking one op in one dtype."""

    op: str
    dtype: str
    status: Literal["passed", "failed", "unsupported"] = "passed"
    cases: int = 0
    """Those that ran, apart from the unsupported ones."""
    unsupported: int = 0
    elements: int = 0
    """Those that were held to a bound."""
    fault: str | None = None
    """What sort of failure it was."""
    message: str = ""
    saved: str | None = None
    replay: str | None = None

    def __str__(self) -> str:
        counts = f"{self.cases} cases, {self.elements:,} elements"
        if self.unsupported:
            counts += f", {self.unsupported} cases unsupported"
        detail = counts if self.status == "passed" else self.message
        return f"{self.op} in {self.dtype} {self.status}: {detail}"


def check(
    op: str, function: Callable[..., Any] | str | None = None, **options: Any
) -> list[Report]:
    """Raise AssertionError unless `function` is a sound implementation of `nf.<op>`.

    It takes the options of `reports`, and returns a report for each dtype.

    >>> [report.status for report in nf.testing.check("sqrt", np.sqrt, dtypes=["float32"])]
    ['passed']
    """
    __tracebackhide__ = True
    done = []
    for report in reports(op, function, **options):
        if report.status == "failed":
            raise (AssertionError if report.fault else NothingComparedError)(str(report))
        done.append(report)
    if not any(report.status == "passed" for report in done):
        raise NothingComparedError("\n".join(["nothing was compared", *map(str, done)]))
    return done


def reports(
    op: str,
    function: Callable[..., Any] | str | None = None,
    *,
    dtypes: Sequence[DTypeLike] | None = None,
    framework: str = "numpy",
    backend: str | None = None,
    contiguous: bool = False,
    last_axis: bool = False,
    finite: bool = False,
    empty: bool = True,
    rank: int | None = None,
    values: Sequence[str] = KINDS,
    where: Callable[[Arguments], bool] | None = None,
    sums: Sums | None = None,
    accumulator: DTypeLike | None = None,
    subnormals: bool | None = None,
    seed: int = 0,
    cases: int = CASES,
    large: bool = True,
    budget: float | None = None,
    shrink: bool = True,
    save: str | PathLike[str] | None = FAILURES,
    **arguments: Any,
) -> Iterator[Report]:
    """Check an implementation in each dtype, yielding a report where `check` would raise.

    function: has the signature of `nf.<op>`, or part of it. "module:function" runs in another
        process, which survives a segmentation fault. With None, `backend` is checked.
    dtypes: by default, all of the op's.
    framework: whose arrays the function takes: "numpy", "torch" or "jax".
    contiguous, last_axis, finite, empty, rank, values, where: narrow the cases that are drawn.
    sums, accumulator, subnormals: declare how the function computes.
    seed, cases, large, budget: which cases, how many, and the most seconds for each dtype.
    shrink, save: whether to simplify a failing case, and the folder to keep it in.
    arguments: any of the op's, to fix at one value.
    """
    record = find(op)
    if function is not None and backend is not None:
        raise TypeError(f"{record.name}: got a function and a backend; expected one of them")
    backend = backends.checked_backend(backend or backends.current.get())
    if cases < 1 or not (budget is None or budget > 0):
        raise ValueError(f"cases is {cases} and budget is {budget}; expected both above 0")
    if subnormals is None:
        subnormals = not framework_called(framework).flushes_subnormals
    is_ours = function is None and backend in backends.BACKENDS
    habits = declared(sums or ("blocked" if is_ours else "sequential"), accumulator, subnormals)
    fixed = _fixed(record, ({"axis": -1} if last_axis else {}) | arguments)
    chosen, kinds = _dtypes(record, dtypes), _kinds(values)
    large = large and not (is_ours and backend == "reference")

    with subject_of(record, function, framework, backend) as subject:
        for name, parameter in record.parameters.items():
            if parameter.default is REQUIRED and name not in (*subject.taken, *fixed):
                raise TypeError(
                    f"{record.name}: the function does not take {name!r}; fix its value"
                )
        for dtype in chosen:
            narrowing = (contiguous, finite, empty, rank, kinds, where)
            run = _Run(subject, Domain(record, dtype, subject.taken, fixed, *narrowing, habits))
            run.explore(seed, cases, large, budget or math.inf)
            if run.failure and shrink:
                run.simplify(seed)
            yield run.conclude(None if save is None else Path(save))


def _fixed(op: Op, arguments: Arguments) -> Arguments:
    for name in arguments.keys() - op.parameters.keys():
        hint = suggestion(name, [*op.parameters, *(reports.__kwdefaults__ or ())])
        raise TypeError(f"{op.name}: there is no argument or option {name!r}{hint}")
    return canonical(op.name, arguments)


def _dtypes(op: Op, given: Any) -> list[DType]:
    if given is None:
        return list(op.dtypes)
    dtypes = [as_dtype(x) for x in (given if isinstance(given, list | tuple) else [given])]
    if not dtypes or not set(dtypes) <= set(op.dtypes):
        raise ValueError(f"{op.name}: dtypes is {dtypes}; expected some of {list(op.dtypes)}")
    return dtypes


def _kinds(values: Sequence[str]) -> tuple[str, ...]:
    kinds = (values,) if isinstance(values, str) else tuple(values)
    if not kinds or not set(kinds) <= set(KINDS):
        raise ValueError(f"values is {values!r}; expected some of {', '.join(KINDS)}")
    return kinds


class _Stop(BaseException):
    """Time is up. Hypothesis would take any ordinary exception for a failure."""


class _Run:
    """The check of one dtype."""

    def __init__(self, subject: Subject, domain: Domain) -> None:
        self.subject, self.domain = subject, domain
        self.report = Report(domain.op.name, domain.dtype.name)
        self.failure: tuple[Case, Fault] | None = None
        self._deadline = math.inf

    def explore(self, seed: int, cases: int, large: bool, seconds: float) -> None:
        """Try cases until one fails."""
        from ndforge.testing.search import search

        def attempt(case: Case) -> bool:
            verdict = self.subject.attempt(case)
            if verdict.unsupported is None:
                self.report.cases += 1
                self.report.elements += verdict.compared
            else:
                self.report.unsupported += 1
                self.report.message = verdict.unsupported
            if verdict.fault:
                self.failure = case, verdict.fault
            if verdict.fault or (self.report.elements and time.monotonic() > self._deadline):
                raise _Stop
            return False

        self._deadline = time.monotonic() + seconds
        with suppress(_Stop):
            for case in self.domain.sweep(seed, cases, large):
                attempt(case)
            search(self.domain, attempt, most=_SEARCH_SIZE, cases=1 + cases // 4, seed=seed)

    def simplify(self, seed: int) -> None:
        """Cut the case down. Where its arguments stand in the way, let Hypothesis draw another."""
        from ndforge.testing.search import search

        assert self.failure
        self._deadline = time.monotonic() + _SHRINK_SECONDS
        with suppress(_Stop):
            shrink(self.failure[0], self._fails_alike)
            if (size := self.failure[0].size) > _SEARCH_SIZE:
                best = self.failure
                search(self.domain, self._fails_alike, most=min(size, 300), cases=50, seed=seed)
                if self.failure is not best:
                    shrink(self.failure[0], self._fails_alike)

    def _fails_alike(self, case: Case) -> bool:
        """Keeps the case if it has the same sort of fault, and is no larger."""
        assert self.failure
        if time.monotonic() > self._deadline:
            raise _Stop
        if not self.domain.fixed.keys() <= case.arguments.keys() or not self.domain.holds(case):
            return False
        best, known = self.failure
        fault = self.subject.attempt(case).fault
        if not fault or fault.kind != known.kind:
            return False
        if case.size <= best.size:
            self.failure = case, fault
        return True

    def conclude(self, folder: Path | None) -> Report:
        report = self.report
        if self.failure:
            return self._failed(*self.failure, folder)
        if report.elements:
            return replace(report, message="")
        if report.unsupported:
            return replace(report, status="unsupported")
        cause = "no result had a bounded element" if report.cases else "no valid case was drawn"
        return replace(report, status="failed", message=f"nothing was compared: {cause}")

    def _failed(self, case: Case, fault: Fault, folder: Path | None) -> Report:
        report = replace(self.report, status="failed", fault=fault.kind)
        lines = [fault.message, *describe_arguments(case)]
        if fault.at is not None and not case.is_large:
            lines.append(feeding_inputs(case.resolve(), fault.output, fault.at))
        if folder:
            try:
                report.saved = str(save_case(case, fault.message, folder))
                report.replay = (
                    f"ndforge conform {shlex.quote(report.saved)} {self.subject.options}"
                )
                lines.append(f"replay: {report.replay}")
            except OSError as error:
                lines.append(f"the case could not be saved: {error}")
        return replace(report, message="\n  ".join(lines))

"""The check of one op in one dtype: find a failure, simplify it, report it."""

import math
import shlex
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from ndforge.testing.case import Case
from ndforge.testing.domain import Domain
from ndforge.testing.judge import Fault
from ndforge.testing.plan import Plan
from ndforge.testing.saving import save_case
from ndforge.testing.shrink import shrink
from ndforge.testing.subject import Subject
from ndforge.testing.wording import describe_arguments, feeding_inputs, narrowing_hints

_SHRINK_SECONDS = 4.0
_SEARCH_SIZE = 40
_SHOWN_SIZE = 1200  # up to which a screened case's element is traced to its inputs
_SMALL_ENOUGH = 8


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


class _Stop(BaseException):
    """Time is up. Hypothesis would take any ordinary exception for a failure."""


class Run:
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
            plan = Plan(self.domain, seed, cases)
            for case in plan(large):
                attempt(case)
            searched = 1 + int(cases / 4 / plan.cost)
            search(self.domain, attempt, most=_SEARCH_SIZE, cases=searched, seed=seed)

    def simplify(self, seed: int) -> None:
        """Cut the case down. Where its arguments stand in the way, let Hypothesis draw another."""
        from ndforge.testing.search import search

        assert self.failure
        self._deadline = time.monotonic() + _SHRINK_SECONDS
        with suppress(_Stop):
            shrink(self.failure[0], self._fails_alike)
            if (size := self.failure[0].size) > _SMALL_ENOUGH:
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
        if fault.at is not None and (case.size <= _SHOWN_SIZE or not case.is_large):
            lines.append(feeding_inputs(case.resolve(), fault.output, fault.at))
        lines += narrowing_hints(case)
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

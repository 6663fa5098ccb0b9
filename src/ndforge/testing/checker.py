"""`check`: draws cases, tries an implementation on them, and reports the simplest failure."""

import math
from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from numpy.typing import DTypeLike

from ndforge import backends
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.dtypes import DType, as_dtype
from ndforge.reference.core.errors import INPUT_ERRORS, prefixed, suggestion
from ndforge.reference.core.op import REQUIRED, Op
from ndforge.registry import OpName, UserOp, find
from ndforge.testing.case import canonical
from ndforge.testing.domain import KINDS, Domain
from ndforge.testing.frameworks import framework_called
from ndforge.testing.judge import NothingComparedError, Places, Sums, declared
from ndforge.testing.run import Report, Run
from ndforge.testing.subject import subject_of

CASES = 91
FAILURES = ".ndforge/failures"


def check(
    op: OpName, function: Callable[..., Any] | str | None = None, **options: Any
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
    op: OpName,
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
    places: Places | None = None,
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
    sums, accumulator, subnormals, places: declare how the function computes.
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
    is_ours = function is None and backend in backends.OWN_BACKENDS
    sums = sums or ("blocked" if is_ours else "sequential")
    habits = declared(sums, accumulator, subnormals, places or ("exact" if is_ours else "rounded"))
    fixed = _fixed(record, ({"axis": -1} if last_axis else {}) | arguments)
    chosen, kinds = _dtypes(record, dtypes), _kinds(values)
    large = large and not (is_ours and backend == "reference")
    if isinstance(record.name, UserOp):  # no trusted kernel screens it, and no command finds it
        large, save = False, None

    with subject_of(record, function, framework, backend) as subject:
        for name, parameter in record.parameters.items():
            if parameter.default is REQUIRED and name not in (*subject.taken, *fixed):
                raise TypeError(
                    f"{record.name}: the function does not take {name!r}; fix its value"
                )
        for dtype in chosen:
            narrowing = (contiguous, finite, empty, rank, kinds, where)
            run = Run(subject, Domain(record, dtype, subject.taken, fixed, *narrowing, habits))
            run.explore(seed, cases, large, budget or math.inf)
            if run.failure and shrink:
                run.simplify(seed)
            yield run.conclude(None if save is None else Path(save))


def _fixed(op: Op, arguments: Arguments) -> Arguments:
    for name in arguments.keys() - op.parameters.keys():
        hint = suggestion(name, [*op.parameters, *(reports.__kwdefaults__ or ())])
        raise TypeError(f"{op.name}: there is no argument or option {name!r}{hint}")
    for name, value in arguments.items():
        try:
            if value is not None or not op.parameters[name].is_optional:
                op.parameters[name].kind.read(value)
        except INPUT_ERRORS as error:
            raise prefixed(f"{op.name}: {name}", error) from None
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

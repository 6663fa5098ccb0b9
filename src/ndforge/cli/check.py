"""`ndforge check`."""

import json
import math
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from ndforge.cli.options import Backend, DTypes, Framework, Impl, items_of
from ndforge.cli.progress import progress
from ndforge.cli.text import one_line

if TYPE_CHECKING:
    from ndforge.testing import Report

Job = tuple[str, list[str]]
"""An op, and the dtypes to check it in."""


def check(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[OP|FAMILY]...", help="By default, every op.")
    ] = None,
    impl: Impl = None,
    framework: Framework = "numpy",
    backend: Backend = "c",
    dtype: DTypes = None,
    arg: Annotated[
        list[str] | None, Option(metavar="NAME=VALUE", help="Fix one of the op's arguments.")
    ] = None,
    contiguous: Annotated[bool, Option("--contiguous", help="Only arrays in C order.")] = False,
    last_axis: Annotated[bool, Option("--last-axis", help="Only axis=-1.")] = False,
    finite: Annotated[bool, Option("--finite", help="No NaN or infinity in the inputs.")] = False,
    no_empty: Annotated[bool, Option("--no-empty", help="No empty inputs.")] = False,
    rank: Annotated[int | None, Option(min=0, help="The rank of the first input.")] = None,
    values: Annotated[
        str | None, Option(metavar="KINDS", help="Only these kinds, such as normal,whole.")
    ] = None,
    sums: Annotated[
        str | None, Option(metavar="blocked|pairwise|sequential", help="How the kernel sums.")
    ] = None,
    accumulator: Annotated[str | None, Option(metavar="DTYPE", help="What it sums in.")] = None,
    no_subnormals: Annotated[
        bool, Option("--no-subnormals", help="It flushes subnormals to zero.")
    ] = False,
    seed: Annotated[int, Option(help="Another seed draws other cases.")] = 0,
    cases: Annotated[int | None, Option(min=1, help="Small cases for each op and dtype.")] = None,
    no_large: Annotated[bool, Option("--no-large", help="Leave out the large cases.")] = False,
    budget: Annotated[
        float | None, Option(metavar="SECONDS", help="Share this much time among the checks.")
    ] = None,
    save: Annotated[
        Path | None,
        Option(metavar="FOLDER", help="For failing cases. [default: .ndforge/failures]"),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the reports as JSON.")] = False,
) -> int:
    """Check your function, or a backend, against the reference.

    The exit status is 1 if a check fails, and 2 if nothing could be checked.
    """
    if impl and backend != "c":
        raise ValueError("got --impl and --backend; expected one of them")
    if budget is not None and not budget > 0:
        raise ValueError(f"--budget is {budget}; expected some seconds")
    jobs = _jobs(names or [], items_of(dtype), is_one_op=bool(impl))
    given = {
        "function": impl,
        "backend": None if impl else backend,
        "framework": framework,
        "contiguous": contiguous,
        "last_axis": last_axis,
        "finite": finite,
        "empty": not no_empty,
        "rank": rank,
        "values": values and items_of([values]),
        "sums": sums,
        "accumulator": accumulator,
        "subnormals": False if no_subnormals else None,
        "seed": seed,
        "cases": cases,
        "large": not no_large,
        "save": save,
    }
    options = {name: value for name, value in given.items() if value is not None}
    total = sum(len(dtypes) for _, dtypes in jobs)

    done = []
    with progress("checks", total) as advance:
        for report in _run(jobs, options | _fixed(jobs, arg or []), total, budget or math.inf):
            done.append(report)
            if not as_json:
                first, *details = map(one_line, str(report).splitlines())
                print(first, *details, sep="\n  ", flush=True)
            advance()

    statuses = Counter(report.status for report in done)
    counts = {status: statuses[status] for status in ("passed", "failed", "unsupported")}
    not_reached = total - len(done)
    if as_json:
        whole = {"seed": seed, **counts, "not_reached": not_reached}
        print(json.dumps(whole | {"reports": list(map(asdict, done))}, indent=2))
    else:
        summary = ", ".join(f"{count} {status}" for status, count in counts.items())
        print(summary + f", {not_reached} not reached in time" * bool(not_reached))
    if not counts["passed"] + counts["failed"]:
        raise ValueError("nothing was compared: every case was unsupported")
    return 1 if counts["failed"] else 0


def _jobs(names: list[str], dtypes: list[str], is_one_op: bool) -> list[Job]:
    from ndforge.reference.core.dtypes import as_dtype
    from ndforge.registry import select

    ops = select(names)
    wanted = list(map(as_dtype, dtypes))
    jobs = [(op.name, [d.name for d in op.dtypes if not wanted or d in wanted]) for op in ops]
    if not any(dtypes for _, dtypes in jobs):
        raise ValueError(f"none of these ops takes {' or '.join(map(str, wanted))}")
    if is_one_op:
        if len(ops) != 1:
            raise ValueError(f"got {len(ops)} ops; expected one with --impl")
        return jobs
    # Each op's main dtype goes first, so that a short budget still reaches as many ops as it can.
    most = max(len(dtypes) for _, dtypes in jobs)
    return [(op, [dtypes[k]]) for k in range(most) for op, dtypes in jobs if k < len(dtypes)]


def _fixed(jobs: list[Job], texts: list[str]) -> dict[str, Any]:
    from ndforge.cli.op_arguments import OpArguments
    from ndforge.registry import find

    fixed: dict[str, Any] = {}
    for text in texts:
        if "=" not in text:
            raise ValueError(f"--arg is {text!r}; expected NAME=VALUE, as in axis=-1")
    for op, _ in jobs:
        fixed = OpArguments(find(op), [f"--{text}" for text in texts], []).for_function()
    return fixed


def _run(jobs: list[Job], options: dict[str, Any], left: int, budget: float) -> Iterator["Report"]:
    from ndforge.testing import reports

    deadline = time.monotonic() + budget
    for op, dtypes in jobs:
        share = max(deadline - time.monotonic(), 1e-9) / left
        for report in reports(op, dtypes=dtypes, budget=share, **options):
            yield report
            left -= 1
            if time.monotonic() > deadline:
                return

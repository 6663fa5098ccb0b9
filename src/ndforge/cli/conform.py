"""`ndforge conform`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from ndforge.backends import BACKENDS
from ndforge.cli.options import Backend, Framework, Impl, items_of
from ndforge.cli.progress import progress
from ndforge.cli.text import one_line


def conform(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH", help="Files of cases, or folders of them.")
    ],
    backend: Backend = "c",
    impl: Impl = None,
    framework: Framework = "numpy",
    op: Annotated[
        list[str] | None,
        typer.Option(metavar="OP", help="Only the cases of these ops. Repeat it, or use commas."),
    ] = None,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="List every case, not just the failures.")
    ] = False,
) -> int:
    """Run stored conformance cases.

    The exit status is 1 if a case fails, and 2 if a file is damaged or no case runs.
    """
    from ndforge.conformance import read_cases, run_case
    from ndforge.registry import find, python_name

    wanted = {find(name).name for name in items_of(op)}
    cases = read_cases(*paths)
    if wanted:
        cases = [case for case in cases if wanted.intersection(map(python_name, case.ops))]

    if impl and len(ops := {op for case in cases for op in map(python_name, case.ops)}) > 1:
        raise ValueError(f"the cases are of {len(ops)} ops; with --impl, choose one with --op")

    counts: Counter[str] = Counter()
    with progress("cases", len(cases)) as advance:
        for case in cases:
            status, reason = run_case(case, backend, impl, framework)
            counts[status] += 1
            if verbose or status in ("failed", "differs"):
                of_ops = f" ({', '.join(case.ops)})" if case.ops else ""
                print(one_line(f"{status}: {case.id}{of_ops}{reason and ': '}{reason}"))
            advance()

    passed, failed = counts["passed"], counts["failed"]
    print(f"{passed} passed, {failed} failed, {len(cases) - passed - failed} skipped")
    if not cases:
        of_ops = f" of {', '.join(sorted(wanted))}" if wanted else ""
        raise ValueError(f"no case ran: there are no cases{of_ops} in {', '.join(map(str, paths))}")
    if not passed + failed + counts["differs"]:
        lack = "need an op that ndforge lacks"
        if impl or backend not in BACKENDS:
            lack = "are unsupported"
        raise ValueError(
            f"no case ran: {counts['unsupported']} {lack}, and {counts['disabled']} are disabled"
        )
    return 1 if failed else 0

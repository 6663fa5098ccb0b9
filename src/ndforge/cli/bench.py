"""`ndforge bench`: speed beside the other libraries, and ndforge's own overheads."""

import json
from collections.abc import Sequence
from contextlib import closing, nullcontext, suppress
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from ndforge.cli.options import items_of
from ndforge.cli.progress import progress

if TYPE_CHECKING:
    from ndforge.bench.cases import Case
    from ndforge.bench.report import Report, Table
    from ndforge.bench.sweep.factors import Factors
    from ndforge.bench.sweep.report import Report as SweepReport

Rows = StrEnum("Rows", ["standard", "extra", "all"])
Sizes = StrEnum("Sizes", ["table", "odd", "both"])
INTERRUPTED = 130


def bench(
    names: Annotated[
        list[str] | None, Argument(help="Run the rows whose names contain any of these.")
    ] = None,
    group: Annotated[list[str] | None, Option(help="Only these groups, as a,b.")] = None,
    rows: Annotated[
        Rows | None, Option(help="By default the standard rows, or all where names are given.")
    ] = None,
    libraries: Annotated[
        list[str] | None, Option(help="Run these beside ndforge, as a,b. By default, all found.")
    ] = None,
    rounds: Annotated[
        int | None, Option(min=1, help="The best of this many counts: 6, or 2 in a sweep.")
    ] = None,
    sizes: Annotated[Sizes, Option(help="Each row's own sizes, or odd ones nearby.")] = Sizes.both,
    seed: Annotated[int, Option(min=0, help="Picks the odd sizes and the data.")] = 0,
    max_size: Annotated[
        int | None, Option(min=1, help="Cap every size, to check agreement quickly.")
    ] = None,
    sweep: Annotated[
        bool,
        Option("--sweep", help="Draw rows for the named ops, families or rows, or for all."),
    ] = False,
    size: Annotated[list[str] | None, Option(help="Sweep only small, cache or memory.")] = None,
    dtype: Annotated[list[str] | None, Option(help="Sweep only these dtypes, as a,b.")] = None,
    layout: Annotated[list[str] | None, Option(help="Sweep only C, F or strided.")] = None,
    interface: Annotated[
        list[str] | None, Option(help="Sweep only function, execute or ndarray.")
    ] = None,
    axis: Annotated[list[str] | None, Option(help="Sweep only first, middle, last or all.")] = None,
    per_op: Annotated[int | None, Option(min=1, help="Sweep this many rows an op, not 3.")] = None,
    every: Annotated[bool, Option("--every", help="Sweep every combination of factors.")] = False,
    saved: Annotated[
        Path | None, Option("--from", help="Report on a sweep that --json saved, and run nothing.")
    ] = None,
    one_thread: Annotated[
        bool, Option("--one-thread", help="Run every library on one thread.")
    ] = False,
    chart_path: Annotated[
        Path | None, Option("--chart", dir_okay=False, help="Draw the speed-ups in this SVG file.")
    ] = None,
    overheads: Annotated[
        bool, Option("--overheads", help="Measure calls, import, compiling and memory instead.")
    ] = False,
    gpu: Annotated[
        bool, Option("--gpu", help="Run the rows for a GPU, beside PyTorch, torch.compile and JAX.")
    ] = False,
    list_only: Annotated[bool, Option("--list", help="Name the rows, and run nothing.")] = False,
    markdown: Annotated[bool, Option("--markdown", help="Print Markdown tables.")] = False,
    json_path: Annotated[
        Path | None, Option("--json", dir_okay=False, help="Also save the results in this file.")
    ] = None,
) -> int:
    """Time ndforge beside NumPy, PyTorch, JAX, ONNX Runtime and TensorFlow.

    The exit status is 1 if a library fails on a row, or its result disagrees with ndforge's.
    """
    from ndforge.bench import cases, chart
    from ndforge.bench.libraries import choose
    from ndforge.bench.report import page
    from ndforge.bench.worker import on_one_core

    factors = {"size": size, "dtype": dtype, "layout": layout, "interface": interface, "axis": axis}
    fixed = {factor: items_of(levels) for factor, levels in factors.items() if levels}
    for option, path in ("--json", json_path), ("--chart", chart_path):
        if path and not path.parent.is_dir():
            raise ValueError(f"{option}: there is no folder {path.parent}")
    if not sweep and (fixed or per_op or every or saved):
        option = next(iter(fixed), "per-op" if per_op else "every" if every else "from")
        raise ValueError(f"--{option} needs --sweep")
    if chart_path:
        chart.require_matplotlib()
    rounds, data = rounds or (2 if sweep else 6), None
    report: Report | SweepReport | None = None
    with on_one_core() if one_thread else nullcontext():
        if gpu:
            if group or rows or libraries or list_only or sweep or overheads or chart_path:
                raise ValueError("--gpu takes only names, --sizes, --rounds, --seed and --max-size")
            parts, data, status = _on_gpu(names or (), sizes, rounds, seed, max_size)
        elif overheads:
            if names or group or rows or libraries or list_only or sweep or chart_path:
                raise ValueError(
                    "--overheads takes no names, --group, --rows, --libraries, --list, --sweep "
                    "or --chart"
                )
            (parts, data), status = _overheads(rounds, max_size), 0
        elif sweep:
            from ndforge.bench.sweep.factors import ROWS_PER_OP, plan

            if group or rows:
                raise ValueError("--sweep takes no --group or --rows; name ops or families")
            if every and per_op:
                raise ValueError("--every takes no --per-op")
            if saved:
                if names or fixed or per_op or every or libraries or list_only or json_path:
                    raise ValueError("--from takes only --markdown and --chart")
                report, is_whole = _saved_sweep(saved), True
            else:
                planned = plan(names or (), fixed, None if every else per_op or ROWS_PER_OP, seed)
                if list_only:
                    print("\n".join(row.name for row in planned))
                    return 0
                is_exact = every or layout or interface or any("/" in n for n in names or ())
                report, is_whole = _sweep(
                    planned, items_of(libraries), rounds, seed, max_size, not is_exact, json_path
                )
            parts, status = report.parts(), int(report.has_faults()) if is_whole else INTERRUPTED
        else:
            kind = rows or (Rows.all if names else Rows.standard)
            declared = cases.select(names or (), items_of(group), kind)
            chosen = cases.sized(declared, sizes, seed, max_size)
            if list_only:
                print("\n".join(f"{case.workload.group}: {case.name}" for case in chosen))
                return 0
            report = _compare(chosen, choose(items_of(libraries)), rounds, seed)
            parts, data, status = report.parts(), report.data(), 1 if report.problems() else 0
    print(page(parts, markdown))
    if json_path and data:
        json_path.write_text(json.dumps(data, indent=1) + "\n")
    if chart_path and report:
        chart.draw(report.speed_ups(), chart_path)
    return status


def _compare(cases: "Sequence[Case]", libraries: list[str], rounds: int, seed: int) -> "Report":
    from ndforge.bench.report import Report
    from ndforge.bench.runner import Runner

    rows = []
    with closing(Runner(libraries, rounds)) as runner, progress("bench", len(cases)) as advance:
        for case in cases:
            rows.append(runner.run(case))
            advance()
    return Report(rows, libraries, runner.versions, rounds, seed)


def _sweep(
    planned: "Sequence[Factors]",
    names: list[str],
    rounds: int,
    seed: int,
    max_size: int | None,
    may_vary: bool,
    json_path: Path | None,
) -> "tuple[SweepReport, bool]":
    """Also says whether it ran to the end. Ctrl-C leaves a report of the rows so far."""
    from ndforge.bench.libraries import OURS, choose
    from ndforge.bench.report import machine
    from ndforge.bench.sweep.drawing import PEERS
    from ndforge.bench.sweep.report import Report
    from ndforge.bench.sweep.rows import Journal, Row
    from ndforge.bench.sweep.runner import Runner

    libraries = [name for name in choose(names) if name in (OURS, *PEERS)]
    heading = {"machine": machine(), "libraries": libraries, "rounds": rounds, "seed": seed}
    journal = Journal(json_path, heading) if json_path else None
    rows: list[Row] = []
    with (
        closing(Runner(libraries, rounds, seed, max_size)) as runner,
        suppress(KeyboardInterrupt),
        progress("sweep", len(planned)) as advance,
    ):
        for factors in planned:
            rows.append(runner.run(factors, may_vary))
            if journal:
                journal.add(rows[-1], {"versions": runner.versions})
            advance()
    report = Report(heading, runner.versions, rows)
    if journal:
        journal.finish(report.trailer())
    return report, len(rows) == len(planned)


def _saved_sweep(path: Path) -> "SweepReport":
    from ndforge.bench.sweep.report import Report
    from ndforge.bench.sweep.rows import read

    return Report(*read(path))


def _on_gpu(
    names: Sequence[str], sizes: str, rounds: int, seed: int, max_size: int | None
) -> "tuple[list[Table | str], dict[str, Any], int]":
    from ndforge.bench import gpu
    from ndforge.bench.libraries import choose
    from ndforge.cuda.driver import bindings

    cases, rows = gpu.gpu_cases(names, sizes, seed, max_size), []
    bindings()
    choose(["torch", "jax"])
    with progress("bench", len(cases)) as advance:
        for case in cases:
            rows.append(gpu.measure(case, rounds))
            advance()
    return *gpu.report(rows, rounds), 1 if any(row.problems for row in rows) else 0


def _overheads(rounds: int, max_size: int | None) -> "tuple[list[Table | str], dict[str, Any]]":
    from ndforge.bench import overheads
    from ndforge.bench.report import machine

    measurements = overheads.measurements(rounds, max_size)
    figures: list[overheads.Figure] = []
    with progress("overheads", len(measurements)) as advance:
        for measure in measurements:
            figures.extend(measure())
            advance()
    data = {"machine": machine(), "rounds": rounds, "overheads": [f._asdict() for f in figures]}
    return [f"{machine()}. Best of {rounds} rounds.", overheads.table(figures)], data

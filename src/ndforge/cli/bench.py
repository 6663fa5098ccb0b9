"""`ndforge bench`: speed beside the other libraries, and ndforge's own overheads."""

import json
from collections.abc import Sequence
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from ndforge.cli.progress import progress

if TYPE_CHECKING:
    from ndforge.bench.cases import Case
    from ndforge.bench.report import Report, Table

Rows = StrEnum("Rows", ["standard", "extra", "all"])
Sizes = StrEnum("Sizes", ["table", "odd", "both"])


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
    rounds: Annotated[int, Option(min=1, help="The best of this many rounds counts.")] = 6,
    sizes: Annotated[Sizes, Option(help="Each row's own sizes, or odd ones nearby.")] = Sizes.both,
    seed: Annotated[int, Option(min=0, help="Picks the odd sizes and the data.")] = 0,
    max_size: Annotated[
        int | None, Option(min=1, help="Cap every size, to check agreement quickly.")
    ] = None,
    sweep: Annotated[
        bool,
        Option("--sweep", help="Draw rows for the named ops or families, by default beside NumPy."),
    ] = False,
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
    from ndforge.bench import cases
    from ndforge.bench.libraries import choose
    from ndforge.bench.report import page
    from ndforge.bench.sweep import swept

    if json_path and not json_path.parent.is_dir():
        raise ValueError(f"--json: there is no folder {json_path.parent}")
    if gpu:
        if group or rows or libraries or list_only or sweep or overheads:
            raise ValueError("--gpu takes only names, --sizes, --rounds, --seed and --max-size")
        parts, data, status = _on_gpu(names or (), sizes, rounds, seed, max_size)
    elif overheads:
        if names or group or rows or libraries or list_only or sweep:
            raise ValueError(
                "--overheads takes no names, --group, --rows, --libraries, --list or --sweep"
            )
        (parts, data), status = _overheads(rounds, max_size), 0
    else:
        if sweep:
            if group or rows:
                raise ValueError("--sweep takes no --group or --rows; name ops or families")
            chosen, libraries = swept(names or (), seed, max_size), libraries or ["numpy"]
        else:
            kind = rows or (Rows.all if names else Rows.standard)
            declared = cases.select(names or (), _split(group), kind)
            chosen = cases.sized(declared, sizes, seed, max_size)
        if list_only:
            print("\n".join(f"{case.workload.group}: {case.name}" for case in chosen))
            return 0
        report = _compare(chosen, choose(_split(libraries)), rounds, seed)
        parts, data, status = report.parts(), report.data(), 1 if report.problems() else 0
    print(page(parts, markdown))
    if json_path:
        json_path.write_text(json.dumps(data, indent=1) + "\n")
    return status


def _split(values: list[str] | None) -> list[str]:
    return [word.strip() for value in values or () for word in value.split(",")]


def _compare(cases: "Sequence[Case]", libraries: list[str], rounds: int, seed: int) -> "Report":
    from ndforge.bench.report import Report
    from ndforge.bench.runner import Runner

    rows = []
    with closing(Runner(libraries, rounds)) as runner, progress("bench", len(cases)) as advance:
        for case in cases:
            rows.append(runner.run(case))
            advance()
    return Report(rows, libraries, runner.versions, rounds, seed)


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

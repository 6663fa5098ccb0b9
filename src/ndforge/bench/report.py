"""What a run found: as data for JSON, and as tables for a terminal or a Markdown page."""

import platform
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from typing import Any, NamedTuple

from ndforge.bench.libraries import LIBRARIES, core_count
from ndforge.bench.runner import Row, Times
from ndforge.codegen.native.runtime import instruction_set


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    text_columns: tuple[int, ...]
    """The other columns hold numbers, and are aligned right."""

    def markdown(self) -> str:
        rule = ["---" if k in self.text_columns else "---:" for k in range(len(self.header))]
        escaped = [[re.sub(r"([\\|*<`])", r"\\\1", cell) for cell in row] for row in self.rows]
        return "\n".join(f"| {' | '.join(row)} |" for row in [self.header, rule, *escaped])

    def text(self) -> str:
        lines = [self.header, *self.rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join(
            "  ".join(
                cell.ljust(widths[k]) if k in self.text_columns else cell.rjust(widths[k])
                for k, cell in enumerate(line)
            ).rstrip()
            for line in lines
        )


def page(parts: Sequence[Table | str], markdown: bool) -> str:
    render = Table.markdown if markdown else Table.text
    return "\n\n".join(part if isinstance(part, str) else render(part) for part in parts)


def figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 99.95 else f"{value:#.3g}"


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpuinfo.read_text()) if cpuinfo.exists() else None
    cpu = model[1] if model else platform.machine()
    cores = f"{core_count()} cores" if core_count() > 1 else "1 core"
    software = f"{platform.system()}, Python {platform.python_version()}"
    return f"{cpu}, {cores}, {instruction_set()}, {software}"


def versions_line(versions: dict[str, str]) -> str:
    return ", ".join(f"{LIBRARIES[name].title} {version}" for name, version in versions.items())


def problems_of(name: str, row: Times) -> list[str]:
    return [
        f"{name}: {LIBRARIES[library].title} {verb}: {detail}"
        for verb, found in (("failed", row.failures), ("disagrees", row.disagreements))
        for library, detail in found.items()
    ]


def listing(lines: Sequence[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


class Summary(NamedTuple):
    group: str
    sizes: str
    rows: int
    geometric_mean: float
    worst: float
    worst_row: str


def _group(row: Row) -> str:
    return row.case.workload.group + (" (extra)" if row.case.workload.extra else "")


def _sizes(row: Row) -> str:
    return "odd" if row.case.is_odd else "table"


def _summary(group: str, sizes: str, rows: Sequence[Row]) -> Summary:
    speed_ups = [(row.speed_up, row.case.name) for row in rows if row.speed_up]
    mean = geometric_mean(speed_up for speed_up, _ in speed_ups)
    return Summary(group, sizes, len(speed_ups), mean, *min(speed_ups))


@dataclass
class Report:
    rows: Sequence[Row]
    libraries: Sequence[str]
    versions: dict[str, str]
    rounds: int
    seed: int

    def summaries(self) -> Iterator[Summary]:
        """By group and overall. Extra rows never count towards the standard rows' figure."""
        for is_extra, everything in (False, "all standard"), (True, "all extra"):
            rows = [r for r in self.rows if r.speed_up and r.case.workload.extra == is_extra]
            groups = {g: [r for r in rows if _group(r) == g] for g in map(_group, rows)}
            if len(groups) > 1:
                groups[everything] = rows
            for group, members in groups.items():
                kinds = dict.fromkeys(map(_sizes, members))
                for sizes in kinds:
                    yield _summary(group, sizes, [r for r in members if _sizes(r) == sizes])
                if len(kinds) > 1 and len(members) == len(rows):
                    yield _summary(group, "both", members)

    def problems(self) -> list[str]:
        return [line for row in self.rows for line in problems_of(row.case.name, row)]

    def speed_ups(self) -> list[tuple[str, str, float]]:
        return [(_group(row), _sizes(row), row.speed_up) for row in self.rows if row.speed_up]

    def data(self) -> dict[str, Any]:
        return {
            "machine": machine(),
            "versions": self.versions,
            "rounds": self.rounds,
            "seed": self.seed,
            "rows": [
                {
                    "group": row.case.workload.group,
                    "workload": row.case.workload.name,
                    "extra": row.case.workload.extra,
                    "name": row.case.name,
                    "sizes": _sizes(row),
                    "seconds": row.seconds,
                    "round_seconds": row.rounds,
                    "fastest_peer": row.fastest_peer,
                    "speed_up": row.speed_up,
                    "failures": row.failures,
                    "disagreements": row.disagreements,
                }
                for row in self.rows
            ],
            "summaries": [summary._asdict() for summary in self.summaries()],
        }

    def parts(self) -> list[Table | str]:
        parts: list[Table | str] = [
            f"{machine()}.\n{versions_line(self.versions)}.\n"
            f"Microseconds per call, best of {self.rounds} rounds, seed {self.seed}.",
            self._times(),
        ]
        if summaries := [
            [
                s.group,
                s.sizes,
                str(s.rows),
                f"{s.geometric_mean:.2f}x",
                f"{s.worst:.2f}x",
                s.worst_row,
            ]
            for s in self.summaries()
        ]:
            header = ["Group", "Sizes", "Rows", "Geometric mean", "Worst", "Worst row"]
            parts.append(Table(header, summaries, (0, 1, 5)))
        if problems := self.problems():
            parts.append(listing(problems))
        return parts

    def _times(self) -> Table:
        titles = [LIBRARIES[library].title for library in self.libraries]
        lines = [
            [
                _group(row),
                row.case.name,
                *(cell(row, library) for library in self.libraries),
                LIBRARIES[row.fastest_peer].title if row.fastest_peer else "-",
                f"{row.speed_up:.2f}x" if row.speed_up else "-",
            ]
            for row in self.rows
        ]
        header = ["Group", "Workload", *titles, "Fastest peer", "Speed-up"]
        return Table(header, lines, (0, 1, len(header) - 2))


def cell(row: Times, library: str) -> str:
    if library in row.failures:
        return "FAILED"
    if library not in row.rounds:
        return "-"
    return ("DIFFERS " if library in row.disagreements else "") + figure(row.seconds[library] * 1e6)

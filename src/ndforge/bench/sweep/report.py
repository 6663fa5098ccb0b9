"""What a sweep found, worst first."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import geometric_mean, median
from typing import Any

from ndforge.bench.libraries import LIBRARIES
from ndforge.bench.report import Table, cell, figure, listing, problems_of, versions_line
from ndforge.bench.sweep.factors import LEVELS
from ndforge.bench.sweep.rows import Row
from ndforge.reference.core.dtypes import BY_NAME

LOSS = 0.9
LARGE = 16 << 20
"""Bytes of inputs and outputs, from which a row is held against the copy rate."""
COPY_GOAL = 0.85
GROWTH_LIMITS = {"time": 15, "memory": 12}
"""Ten, and room for noise."""
_GROUPINGS = ("size", "dtype", "layout", "interface", "family")


def _shown(value: float | None, pattern: str = "{:.2f}x") -> str:
    return "-" if value is None else pattern.format(value)


def _share(row: Row) -> float | None:
    return row.copy_share if row.bytes >= LARGE and not row.is_superlinear else None


def _summary(factor: str, level: str, rows: Sequence[Row]) -> dict[str, Any]:
    speed_ups = [(row.speed_up, row.factors.name) for row in rows if row.speed_up]
    shares = [share for row in rows if (share := _share(row))]
    worst, worst_row = min(speed_ups) if speed_ups else (None, None)
    return {
        "factor": factor,
        "level": level,
        "rows": len(rows),
        "compared": len(speed_ups),
        "geometric_mean": geometric_mean(x for x, _ in speed_ups) if speed_ups else None,
        "losses": sum(x < LOSS for x, _ in speed_ups),
        "worst": worst,
        "worst_row": worst_row,
        "large": len(shares),
        "median_copy_share": median(shares) if shares else None,
        "at_copy_goal": sum(share >= COPY_GOAL for share in shares),
    }


@dataclass
class Report:
    heading: dict[str, Any]
    """The machine, the libraries, the rounds and the seed."""
    versions: dict[str, str]
    rows: Sequence[Row]

    def measured(self) -> list[Row]:
        """By the gap to the fastest peer, and then by that to the copy."""
        rows = [row for row in self.rows if not row.skipped]
        return sorted(rows, key=lambda r: (not r.speed_up, r.speed_up or r.copy_share or 0))

    def summaries(self) -> Iterator[dict[str, Any]]:
        rows = self.measured()
        for factor in _GROUPINGS:
            groups = defaultdict(list)
            for row in rows:
                groups[getattr(row if factor == "family" else row.factors, factor)].append(row)
            for level in LEVELS.get(factor) or sorted(groups):
                if level in groups:
                    yield _summary(factor, level, groups[level])
        yield _summary("all", "", rows)

    def overgrown(self) -> list[Row]:
        return [
            row
            for row in self.rows
            if (row.time_growth or 0) > GROWTH_LIMITS["time"]
            or (row.memory_growth or 0) > GROWTH_LIMITS["memory"]
        ]

    def has_faults(self) -> bool:
        """A peer may round every step of a 16-bit formula, so a difference there is no fault."""
        return any(
            row.failures
            or (row.disagreements and BY_NAME[row.factors.dtype].precision not in (8, 11))
            for row in self.rows
        )

    def trailer(self) -> dict[str, Any]:
        return {
            "versions": self.versions,
            "summaries": list(self.summaries()),
            "overgrown": [row.factors.name for row in self.overgrown()],
        }

    def speed_ups(self) -> list[tuple[str, str, float]]:
        return [(row.family, row.factors.size, row.speed_up) for row in self.rows if row.speed_up]

    def parts(self) -> list[Table | str]:
        rows, heading = self.measured(), self.heading
        losses = [row for row in rows if row.speed_up and row.speed_up < LOSS]
        notes = [line for row in rows for line in problems_of(row.factors.name, row)]
        notes += [
            f"{row.factors.name}: left out: {row.skipped}" for row in self.rows if row.skipped
        ]
        return [
            f"{heading['machine']}.\n{versions_line(self.versions)}.\n"
            f"Microseconds per call, best of {heading['rounds']} rounds, seed {heading['seed']}. "
            "~ marks a peer that was called once.",
            self._times(rows),
            self._summaries(),
            f"Rows below {LOSS}x: {len(losses)} of the {len(self.speed_ups())} with a peer.",
            *([self._times(losses)] if losses else []),
            *self._growth(),
            *([listing(notes)] if notes else []),
        ]

    def _times(self, rows: Sequence[Row]) -> Table:
        libraries = self.heading["libraries"]
        lines = [
            [
                row.factors.name,
                row.call,
                *("~" * (name in row.called_once) + cell(row, name) for name in libraries),
                _shown(row.speed_up),
                figure(row.copy_seconds * 1e6) if row.copy_seconds else "-",
                _shown(_share(row), "{:.0%}"),
            ]
            for row in rows
        ]
        titles = [LIBRARIES[name].title for name in libraries]
        return Table(["Row", "Call", *titles, "Speed-up", "Copy", "Of copy rate"], lines, (0, 1))

    def _summaries(self) -> Table:
        columns: dict[str, Callable[[dict[str, Any]], str]] = {
            "By": lambda s: f"{s['factor']} {s['level']}".strip(),
            "Rows": lambda s: str(s["rows"]),
            "With a peer": lambda s: str(s["compared"]),
            "Geometric mean": lambda s: _shown(s["geometric_mean"]),
            f"Below {LOSS}x": lambda s: str(s["losses"]),
            "Worst": lambda s: _shown(s["worst"]),
            "Median of copy rate": lambda s: _shown(s["median_copy_share"], "{:.0%}"),
            f"At {COPY_GOAL:.0%} of it": lambda s: f"{s['at_copy_goal']} of {s['large']}",
        }
        lines = [[show(summary) for show in columns.values()] for summary in self.summaries()]
        return Table(list(columns), lines, (0,))

    def _growth(self) -> Iterator[Table | str]:
        large = [row for row in self.measured() if row.factors.size == "memory"]
        if not large:
            return
        checked = sum(row.time_growth is not None for row in large)
        superlinear, overgrown = sum(row.is_superlinear for row in large), self.overgrown()
        yield (
            f"Ten times the input: {len(overgrown)} of {checked} rows take over "
            f"{GROWTH_LIMITS['time']} times the time or "
            f"{GROWTH_LIMITS['memory']} times the memory. "
            f"Not checked: {superlinear} that are superlinear by nature, and "
            f"{len(large) - checked - superlinear} with no like call at a tenth of the size."
        )
        if overgrown:
            lines = [
                [row.factors.name, row.call, _shown(row.time_growth), _shown(row.memory_growth)]
                for row in overgrown
            ]
            yield Table(["Row", "Call", "Time", "Memory"], lines, (0, 1))

"""What is measured of a row, and the file that keeps each one as it finishes."""

import json
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, NamedTuple

from ndforge.bench.runner import Times
from ndforge.bench.sweep.factors import Factors
from ndforge.reference.core.operand import Array, Shape


class Sample(NamedTuple):
    shape: Shape
    values: Array


class Drawn(NamedTuple):
    factors: Factors
    call: str
    bytes: int
    peers: list[str]
    results: list[Sample]
    in_c_order: bool = True
    """Whether the results are. If not, a peer's view may be copied in its own order too."""


class Point(NamedTuple):
    bytes: int
    seconds: float
    memory: int | None
    """Bytes that the call makes resident, its outputs included."""


@dataclass(kw_only=True)
class Row(Times):
    factors: Factors
    family: str
    call: str = ""
    """Its shapes and arguments."""
    bytes: int = 0
    """Of its inputs and outputs together."""
    copy_seconds: float | None = None
    is_superlinear: bool = False
    absent: dict[str, str] = field(default_factory=dict)
    """Peers that refused the call or took too long, and what they said."""
    called_once: list[str] = field(default_factory=list)
    skipped: str = ""
    time_growth: float | None = None
    """What ten times the bytes multiply the time by, from cold caches."""
    memory_growth: float | None = None
    cost: float = 0
    """Seconds that the whole row took to measure."""

    @property
    def copy_share(self) -> float | None:
        ours = self.seconds.get("ndforge")
        return self.copy_seconds / ours if ours and self.copy_seconds else None

    def data(self) -> dict[str, Any]:
        derived = ("seconds", "fastest_peer", "speed_up", "copy_share")
        stored = asdict(self) | {"factors": self.factors._asdict()}
        return {"name": self.factors.name} | stored | {k: getattr(self, k) for k in derived}


class Journal:
    """A file that is whole JSON after every row, though each is written only once."""

    def __init__(self, path: Path, heading: dict[str, Any]) -> None:
        self.path, self.end, self.separator = path, 0, "\n"
        path.write_text("")
        self._extend(json.dumps(heading)[:-1] + ', "rows": [', {})

    def add(self, row: Row, trailer: dict[str, Any]) -> None:
        self._extend(self.separator + json.dumps(row.data()), trailer)
        self.separator = ",\n"

    def finish(self, trailer: dict[str, Any]) -> None:
        self._extend("", trailer)

    def _extend(self, text: str, trailer: dict[str, Any]) -> None:
        closing = "".join(f",\n{json.dumps(k)}: {json.dumps(v)}" for k, v in trailer.items())
        with self.path.open("r+b") as file:
            file.seek(self.end)
            file.write(f"{text}\n]{closing}}}\n".encode())
            file.truncate()
        self.end += len(text)


def read(path: Path) -> tuple[dict[str, Any], dict[str, str], list[Row]]:
    """A journal's heading, versions and rows."""
    try:
        saved = json.loads(path.read_bytes())
        heading = {key: saved[key] for key in ("machine", "libraries", "rounds", "seed")}
        stored = [{f.name: row[f.name] for f in fields(Row)} for row in saved["rows"]]
        rows = [Row(factors=Factors(**row.pop("factors")), **row) for row in stored]
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{path} is not a file from --sweep --json: {error!r}") from None
    return heading, saved.get("versions", {}), rows

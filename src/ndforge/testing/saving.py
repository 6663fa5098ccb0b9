"""Writes a case in the conformance format, as kind `check`. See docs/conformance.md."""

import hashlib
import json
import math
from pathlib import Path
from typing import Any

from ndforge.reference.core.dtypes import from_numpy
from ndforge.reference.core.operand import Array
from ndforge.testing.case import Case

VERSION = 1


def save_case(case: Case, note: str, folder: Path) -> Path:
    """The file is named after what it holds, so it never replaces another case."""
    accumulator = case.habits.accumulator
    record = {
        "kind": "check",
        "version": VERSION,
        "op": case.op,
        "arguments": _stored(case.map_arrays(lambda _, array: _stored_array(array))),
        "layouts": {label: layout._asdict() for label, layout in case.layouts.items()},
        "sums": "sequential" if case.habits.sums_in_order else "blocked",
        "accumulator": accumulator and accumulator.name,
        "subnormals": not case.habits.flushes_subnormals,
        "places": "rounded" if case.habits.rounds_places else "exact",
    }
    name = f"{case.op}-{hashlib.sha256(json.dumps(record).encode()).hexdigest()[:10]}"
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}.jsonl"
    path.write_text(json.dumps({"id": name, "note": note} | record, allow_nan=False) + "\n")
    return path


def _stored_array(array: Array) -> dict[str, Any]:
    elements = array.astype(float) if from_numpy(array.dtype).is_float else array
    return {"dtype": array.dtype.name, "shape": array.shape, "data": elements.ravel().tolist()}


def _stored(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _stored(member) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_stored, value))
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value

"""Reads files of cases: JSON Lines, in UTF-8."""

import json
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from ndforge.conformance.cases import Case

_CASE: TypeAdapter[Case] = TypeAdapter(Case)


def read_cases(*paths: str | PathLike[str]) -> list[Case]:
    """The cases in these files, and in the .jsonl files under these folders, each file once.

    A damaged line raises a `ValueError` that names its file and number.
    """
    files = {file.resolve(): file for path in paths for file in _files(Path(path))}
    return [case for file in files.values() for case in _read(file)]


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    # Hidden files are the system's, such as the ._name.jsonl that macOS leaves in archives.
    files = sorted(path.rglob("[!.]*.jsonl"))
    if not files:
        raise ValueError(f"{path}: there is no .jsonl file in this folder")
    return files


def _read(file: Path) -> Iterator[Case]:
    for number, line in enumerate(file.read_bytes().splitlines(), start=1):
        try:
            if text := line.decode("utf-8-sig").strip():
                yield _CASE.validate_python(json.loads(text))
        except (ValueError, RecursionError) as error:
            raise ValueError(f"{file}, line {number}: {_cause(error)}") from None


def _cause(error: Exception) -> str:
    if isinstance(error, UnicodeDecodeError):
        return "this is not UTF-8 text"
    if isinstance(error, json.JSONDecodeError):
        return f"not JSON at column {error.colno} ({error.msg}); expected one whole case a line"
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        _kind, *place = first["loc"] or [""]
        message = first["msg"].removeprefix("Value error, ")
        return f"{'.'.join(map(str, place)) or 'the case'}: {message}"
    return str(error)

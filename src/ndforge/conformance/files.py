"""Reads files of cases: JSON Lines, in UTF-8."""

import json
import reprlib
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
        return _invalid_field(error)
    return str(error)


def _invalid_field(error: ValidationError) -> str:
    first = error.errors()[0]
    if not first["loc"]:
        return "expected an object whose kind is op, gradcheck, output_shape, shape or check"
    _kind, *keys = first["loc"]
    match first["type"]:
        case "value_error":
            problem = str(first["ctx"]["error"])
        case "missing":
            problem = "this key is missing"
        case "extra_forbidden":
            problem = "there is no such key"
        case _:
            problem = f"got {reprlib.repr(first['input'])}. {first['msg']}"
    return f"{'.'.join(map(str, keys)) or 'the case'}: {problem}"

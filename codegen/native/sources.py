"""The files that kernels are made from, and the digests that name what is made."""

import os
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path

_PACKAGE = Path(__file__).parents[2]
TEMPLATES = _PACKAGE / "templates"
HEADERS = TEMPLATES / "include"


def digest(*parts: str | bytes) -> str:
    hashed = sha256()
    for part in parts:
        encoded = part.encode() if isinstance(part, str) else part
        hashed.update(len(encoded).to_bytes(8, "little") + encoded)
    return hashed.hexdigest()[:40]


def _contents(folder: str) -> Iterator[str | bytes]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.is_file():
            with open(entry.path, "rb", buffering=0) as file:
                yield from (entry.name, file.read())
        elif entry.name != "__pycache__":
            yield from _contents(entry.path)


@cache
def package_digest() -> str:
    """Changes with anything that could change a kernel's source. Timestamps play no part."""
    dtypes = (_PACKAGE / "reference/core/dtypes.py").read_bytes()
    return digest(dtypes, *_contents(str(_PACKAGE / "codegen")), *_contents(str(TEMPLATES)))


@cache
def headers_digest() -> str:
    return digest(*_contents(str(HEADERS)))

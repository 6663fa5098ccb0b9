"""The files that kernels are made from, and the digests that name what is made."""

import os
from functools import cache
from hashlib import sha256
from pathlib import Path

_PACKAGE = Path(__file__).parents[2]
TEMPLATES = _PACKAGE / "templates"
HEADERS = TEMPLATES / "include"
_NO_PART_OF_A_KERNEL = ("__pycache__", "cuda", "runtime")  # a GPU's kernels are found by source


def digest(*parts: str | bytes) -> str:
    hashed = sha256()
    for part in parts:
        encoded = part.encode() if isinstance(part, str) else part
        hashed.update(len(encoded).to_bytes(8, "little") + encoded)
    return hashed.hexdigest()[:40]


def _contents(folder: str) -> list[str | bytes]:
    """A first call waits for this, and `open` would double the system calls."""
    parts: list[str | bytes] = []
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.is_file():
            parts.append(entry.name)
            file = os.open(entry.path, os.O_RDONLY)
            try:
                while chunk := os.read(file, 1 << 16):
                    parts.append(chunk)
            finally:
                os.close(file)
        elif entry.name not in _NO_PART_OF_A_KERNEL:
            parts += _contents(entry.path)
    return parts


@cache
def package_digest() -> str:
    """Changes with anything that could change a kernel's source. Timestamps play no part."""
    dtypes = (_PACKAGE / "reference/core/dtypes.py").read_bytes()
    return digest(dtypes, *_contents(str(_PACKAGE / "codegen")), *_contents(str(TEMPLATES)))


@cache
def headers_digest() -> str:
    return digest(*_contents(str(HEADERS)))

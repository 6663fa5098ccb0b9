"""The kernel cache on disk. It is disposable.

A binary is stored under the digest of its bytes, so damage shows before it is loaded. An index
entry names one: either by what was asked for, which needs neither Jinja nor a compiler, or by
source, compiler, flags and instruction set. Files appear by atomic rename, and nothing is locked.
"""

import atexit
import os
import shutil
import stat
import tempfile
import warnings
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from ndforge.codegen.native.sources import digest


def configured_folder() -> Path:
    """A relative path if there is no home to put it in."""
    chosen = os.environ.get("NDFORGE_CACHE_DIR")
    try:
        return Path(chosen).expanduser().absolute() if chosen else user_cache_path("ndforge")
    except RuntimeError:
        return Path("~")


def _is_private(status: os.stat_result) -> bool:
    """Whether only this user, or root, can put code there."""
    others = stat.S_IWOTH | (stat.S_IWGRP if status.st_gid != os.getegid() else 0)
    return status.st_uid in (0, os.geteuid()) and not status.st_mode & others


@cache
def lasting_folder() -> Path | None:
    """The configured folder, if it can be made and trusted. It may be read-only."""
    folder = configured_folder()
    try:
        if not folder.is_absolute():
            return None
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if _is_private(folder.stat()):
            return folder
    except OSError:
        return None
    warnings.warn(f"other users can write to {folder}, so kernels are not kept there", stacklevel=2)
    return None


@cache
def _temporary_folder() -> Path:
    folder, owner = tempfile.mkdtemp(prefix="ndforge-"), os.getpid()

    @atexit.register
    def remove() -> None:
        if os.getpid() == owner:  # and not a forked child
            shutil.rmtree(folder, ignore_errors=True)

    return Path(folder)


def find(entry: str) -> Path | None:
    """The whole, undamaged binary that an index entry names."""
    if folder := lasting_folder():
        try:
            name = (folder / f"{entry}.index").read_bytes().decode()
            binary = folder / f"{name}.so"
            if digest(binary.read_bytes()) == name:
                return binary
        except (OSError, ValueError):
            pass
    return None


def publish(binary: bytes, *entries: str) -> Path:
    if folder := lasting_folder():
        try:
            return _publish(folder, binary, entries)
        except OSError:
            pass  # read-only or full
    return _publish(_temporary_folder(), binary, entries)


def _publish(folder: Path, binary: bytes, entries: tuple[str, ...]) -> Path:
    name = digest(binary)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it may have been deleted since
    _write(folder / f"{name}.so", binary)
    for entry in entries:
        _write(folder / f"{entry}.index", name.encode())
    return folder / f"{name}.so"


def _write(path: Path, content: bytes) -> None:
    partial = path.with_suffix(f".{os.urandom(8).hex()}.partial")
    try:
        partial.write_bytes(content)
        partial.chmod(0o644)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)

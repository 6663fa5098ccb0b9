"""Reads and writes .npy and .npz files. Nothing in a file is ever executed."""

import math
import os
import shutil
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy

from ndforge.reference.core.dtypes import BFLOAT16, from_numpy
from ndforge.reference.core.errors import INPUT_ERRORS, prefixed, suggestion
from ndforge.reference.core.operand import Array

_ZIP_MAGIC, _PICKLE_MAGIC = b"PK", b"\x80"
_NO_PICKLES = "pickles are refused, because loading one can run code"


def load(path: Path, member: str | None = None) -> dict[str, Array]:
    """A file's arrays by name, or just `member`. The array in a .npy file has the name ""."""
    with path.open("rb") as file:
        try:
            if not file.seekable():
                raise ValueError("this is a pipe; expected a file")
            if file.peek().startswith(_ZIP_MAGIC):
                return _read_archive(file, member)
            if member is not None:
                raise ValueError(f"this is not an .npz archive, so it has no array {member!r}")
            return {"": _read_array(file, os.fstat(file.fileno()).st_size)}
        except INPUT_ERRORS as error:
            raise prefixed(str(path), error) from None


def _read_archive(file: IO[bytes], member: str | None) -> dict[str, Array]:
    try:
        with zipfile.ZipFile(file) as archive:
            entries = {entry.filename.removesuffix(".npy"): entry for entry in archive.infolist()}
            if not entries:
                raise ValueError("the archive is empty")
            if member is not None and member not in entries:
                hint = suggestion(member, entries) or f"; it holds {', '.join(entries)}"
                raise ValueError(f"there is no array {member!r}{hint}")
            names = entries if member is None else [member]
            return {name: _read_entry(archive, entries[name]) for name in names}
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise ValueError(f"the archive is damaged or truncated ({error})") from None


def _read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Array:
    try:
        with archive.open(entry) as file:
            return _read_array(file, entry.file_size)
    except INPUT_ERRORS as error:
        raise prefixed(entry.filename, error) from None


def _read_array(file: IO[bytes], size: int) -> Array:
    """The header is checked against the file's `size` before any memory is set aside for it."""
    shape, dtype = _read_header(file)
    if dtype.hasobject:
        raise ValueError(f"it holds pickled Python objects, and {_NO_PICKLES}")
    # The format has no name for bfloat16, which NumPy saves as two raw bytes.
    element = BFLOAT16.numpy if dtype == "V2" else dtype
    from_numpy(element)
    needed, present = math.prod(shape) * dtype.itemsize, size - file.tell()
    if needed != present:
        cause = "truncated" if present < needed else "several arrays in one"
        raise ValueError(
            f"the file is {cause}, or its header is damaged: shape {shape} of {element} "
            f"takes {needed:,} bytes, and it has {present:,}"
        )
    file.seek(0)
    array: Array = npy.read_array(file, allow_pickle=False)
    return array.view(element)


def _read_header(file: IO[bytes]) -> tuple[tuple[int, ...], np.dtype[Any]]:
    start = file.read(len(npy.MAGIC_PREFIX))
    if not start:
        raise ValueError("the file is empty")
    if start.startswith(_PICKLE_MAGIC):
        raise ValueError(f"this is a pickle, and {_NO_PICKLES}")
    if not npy.MAGIC_PREFIX.startswith(start):
        raise ValueError(f"this is not a .npy or .npz file: it starts with {start!r}")
    file.seek(0)
    try:
        is_short = npy.read_magic(file) == (1, 0)
        shape, _, dtype = (npy.read_array_header_1_0 if is_short else npy.read_array_header_2_0)(
            file
        )
    except Exception:  # the header is a Python literal, and its parser raises errors of many kinds
        raise ValueError("the header is damaged or truncated") from None
    if not all(0 <= length < 2**63 for length in shape):
        raise ValueError(f"the header is damaged: no array has shape {shape}")
    return shape, dtype


def check_destination(path: Path, inputs: Sequence[Path]) -> None:
    """Raise now, rather than after the work, if results cannot go to `path`."""
    if path.suffix.lower() not in (".npy", ".npz"):
        raise ValueError(f"{path}: expected a name that ends in .npy or .npz")
    if not path.parent.is_dir():
        raise ValueError(f"{path}: there is no folder {path.parent}")
    if path.exists():
        if not (path.is_file() and os.access(path, os.W_OK)):
            raise ValueError(f"{path}: this is not a writable file")
        if any(map(path.samefile, inputs)):
            raise ValueError(f"{path}: this is an input, and saving would replace it")


def save(path: Path, arrays: Mapping[str, Any]) -> None:
    """Write a draft beside `path` and rename it, so that `path` is never half written."""
    is_archive = path.suffix.lower() == ".npz"
    if not is_archive and len(arrays) != 1:
        raise ValueError(f"{path}: a .npy file holds one array; use .npz for {', '.join(arrays)}")
    target = path.resolve()  # a link stays a link
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".ndforge-") as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as file:
                if is_archive:
                    np.savez(file, **arrays)
                else:
                    np.save(file, *arrays.values())
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise OSError(f"{path}: not saved: {error.strerror or error}") from None

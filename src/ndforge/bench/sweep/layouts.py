"""Lays a row's inputs out in memory, and hands them to other processes through a file."""

import mmap
import pickle
from collections.abc import Callable
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy as np

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.op import Op
from ndforge.reference.core.operand import Array


def each_array(convert: Callable[[Array], Any], value: Any) -> Any:
    """An argument, with `convert` applied to it or to its members."""
    if isinstance(value, list | tuple):
        return [each_array(convert, member) for member in value]
    return convert(value) if isinstance(value, np.ndarray) else value


def _placed(x: Array, layout: str) -> Array:
    if layout != "strided" or not x.ndim:
        return np.array(x, order="F" if layout == "F" else "C")
    view = np.empty((*x.shape[:-1], 2 * x.shape[-1]), x.dtype)[..., ::2]
    view[...] = x
    return view


def laid_out(op: Op, arguments: Arguments, layout: str) -> Arguments:
    """With a fresh copy of each input. A strided one is every other element of its last axis."""
    return arguments | {
        name: each_array(lambda x: _placed(x, layout), arguments[name]) for name in op.tensors
    }


def save(arguments: Arguments, path: Path) -> None:
    buffers: list[pickle.PickleBuffer] = []
    pickled = pickle.dumps(arguments, protocol=5, buffer_callback=buffers.append)
    with path.open("r+b") as file:  # not truncated, so that its pages are used again
        pickle.dump((pickled, [buffer.raw().nbytes for buffer in buffers]), file)
        file.writelines(buffer.raw() for buffer in buffers)


def load(path: Path) -> Arguments:
    """Its arrays are views of the file."""
    with path.open("rb") as file:
        pickled, lengths = pickle.load(file)
        ends = accumulate(lengths, initial=file.tell())
        data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY))
    arguments: Arguments = pickle.loads(pickled, buffers=[data[a:b] for a, b in pairwise(ends)])
    return arguments

"""Rules, checks and drawn cases for sparse matrices in compressed rows (CSR).

Row i owns the entries from row_ptr[i] up to row_ptr[i + 1] of `cols` and `values`. Entries that no
row owns are never read.
"""

import numpy as np

from ndforge.reference.core.checks import refuse_any
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import INT32, INT64, DType, promote
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.rules import require_integer


def require_vectors(**operands: Operand) -> None:
    """libnd4j passes vectors as matrices of one row, so axes of size 1 are allowed."""
    for name, operand in operands.items():
        if sum(size != 1 for size in operand.shape) > 1:
            raise ValueError(f"{name} has shape {operand.shape}; expected a vector")


def settle_rows(row_ptr: Operand, cols: Operand, values: Operand, n: int | None) -> int:
    """The number of rows to use."""
    require_vectors(row_ptr=row_ptr, cols=cols, values=values)
    if values.size != cols.size:
        raise ValueError(f"values has {values.size} entries; expected {cols.size}, as cols has")
    if not row_ptr.size:
        raise ValueError("row_ptr is empty; expected one offset more than there are rows")
    if n is not None and not 0 <= n < row_ptr.size:
        raise ValueError(f"n is {n}; expected 0 to {row_ptr.size - 1}, the rows in row_ptr")
    return row_ptr.size - 1 if n is None else n


def index_dtypes(row_ptr: Operand, cols: Operand) -> dict[str, DType]:
    """int32 if it holds both, and twice as many entries; otherwise int64."""
    given = promote(require_integer("row_ptr", row_ptr.dtype), require_integer("cols", cols.dtype))
    fits = promote(given, INT32) is INT32 and max(row_ptr.size, 2 * cols.size) <= INT32.highest
    return dict.fromkeys(("row_ptr", "cols"), INT32 if fits else INT64)


def check_structure(row_ptr: Array, cols: Array, rows: int, columns: int) -> None:
    offsets, cols = np.ravel(row_ptr)[: rows + 1], np.ravel(cols)
    is_outside = (offsets < 0) | (offsets > cols.size)
    refuse_any("row_ptr", offsets, is_outside, f"0 to {cols.size}, the length of cols", IndexError)
    falls = offsets < np.maximum.accumulate(offsets)
    refuse_any("row_ptr", offsets, falls, "at least the offset before it")
    is_stray = (cols < 0) | (cols >= columns)
    is_stray[: offsets[0]] = is_stray[offsets[-1] :] = False
    refuse_any("cols", cols, is_stray, f"0 to {columns - 1}", IndexError)


def sparse_matrix(draw: Draw, rows: int, columns: int, most: int) -> Arguments:
    """Up to `most` distinct entries, unsorted in their rows, amid invalid ones that none owns."""
    count = draw.size(most, empty=True) if rows else 0
    places = np.unique(draw.uniform((count,), 0, max(rows * columns - 1, 0), INT64))
    row, col = np.divmod(places, max(columns, 1))
    col = col[np.lexsort((draw.uniform(col.shape, 0, count, INT64), row))]
    before, after, spare_rows = (draw.choice(0, 0, 2) for _ in range(3))
    row_ptr = before + np.searchsorted(row, np.arange(rows + 1))
    cols = np.pad(col, (before, after), constant_values=-7)
    index, leading = draw.choice(INT32, INT32, INT64), draw.choice((), (), (1,))
    return {
        "row_ptr": draw.lay_out(np.pad(row_ptr, (0, spare_rows)).reshape(*leading, -1), index),
        "cols": draw.lay_out(cols, index),
        "values": draw.array((*leading, cols.size)),
        "n": rows if spare_rows or draw.chance() else None,
    }

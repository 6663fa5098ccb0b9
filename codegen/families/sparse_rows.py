"""The sparse-rows family: loops over a matrix in compressed rows, which they check first."""

from collections.abc import Callable
from typing import NamedTuple

from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Level, Value
from ndforge.reference.core.dtypes import INT64, DType
from ndforge.reference.core.op import parameter_names

Function = Callable[..., Value]

_WIDEST_VECTOR = 64  # bytes
_MOST_BANDS = 16
_COUNT, _FILL = range(2)


class Csr(NamedTuple):
    """Three vectors. `row_ptr` and `cols` are both int32 or both int64."""

    row_ptr: View
    cols: View
    values: View


def _source(template: str, index: DType, dtype: DType, *functions: tuple[str, Function]) -> str:
    from ndforge.codegen.source.emit import inline_function
    from ndforge.codegen.source.templates import render

    def in_c(name: str, function: Function) -> str:
        labels = parameter_names(function)
        inputs = [Value("input", dtype.working, level=Level.ELEMENT) for _ in labels]
        named = [(value, f"in_{label}") for value, label in zip(inputs, labels, strict=True)]
        return inline_function(name, named, [(function(*inputs), "out")], ways=1)

    return render(template, index=index, dtype=dtype, functions=[in_c(*f) for f in functions])


def sum_over_edges(
    plan: Planner,
    edges: Csr,
    points: View,
    sums: View,
    *,
    measure: Function,
    weigh: Function,
    term: Function,
) -> None:
    """sums[i, d] = the sum of term(points[i, d], points[j, d], w) over the entries (j, v) of row i,

    where w = weigh(v, the sum over d of measure(points[i, d], points[j, d])). Later rows get 0.
    """
    (count, width), entries, dtype = points.shape, edges.cols.size, sums.dtype
    functions = ("measure", measure), ("weigh", weigh), ("term", term)
    halvings = entries.bit_length()
    plan.run(
        Kernel(_source, ("sparse_rows_sum.c.j2", edges.cols.dtype, dtype, *functions)),
        [*map(plan.readable, (*edges, points)), plan.writable(sums)],
        [edges.row_ptr.size - 1, count, entries, width],
        work=(entries + count) * (8 * width + 4),
        workspace=width * (_WIDEST_VECTOR + (halvings + 1) * dtype.working.size),
    )


def merge_with_transpose(plan: Planner, matrix: Csr, merged: Csr, combine: Function) -> None:
    """merged[i, j] = combine(matrix[i, j], matrix[j, i]) where either is stored, the other being 0.

    The matrix is square, and a column may not repeat in a row. `merged` is the op's outputs, of
    which `cols` and `values` get their size here. See the template for the order of the entries.
    """
    n, entries = matrix.row_ptr.size - 1, matrix.cols.size
    index, dtype = matrix.cols.dtype, matrix.values.dtype
    # Each band of rows has a counter for every column, which must cost less than the entries do.
    bands = min(max(entries // (4 * n + 1), 1), _MOST_BANDS)
    sizes, new_row_ptr = plan.scratch((2,), INT64), plan.scratch((n + 1,), index)
    transposed = [plan.scratch(view.shape, view.dtype) for view in matrix]
    views = [*map(plan.readable, matrix), *transposed, plan.scratch((bands, n), index)]
    views += [sizes, new_row_ptr]
    kernel = Kernel(_source, ("sparse_rows_merge.c.j2", index, dtype, ("combine", combine)))
    work, workspace = 16 * (entries + n), 2 * n * index.size

    plan.run(kernel, views, [n, n, entries, bands, _COUNT], work, workspace)
    plan.allocate(sizes)
    views += [plan.writable(merged.row_ptr), merged.cols, merged.values]
    plan.run(kernel, views, [n, n, entries, bands, _FILL], work, workspace)

"""Lays products out for cuBLAS, which wants matrices with dense rows or columns."""

import math
from collections.abc import Callable

from ndforge.codegen.cuda.geometry import parts
from ndforge.codegen.cuda.steps import Matrix, Multiply, Step
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View, dense_strides
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.operand import Shape

Scratch = Callable[[Shape, DType], View]

# cuBLAS adds terms one after another, so it gets a slab of them at a time. A result that will be
# rounded to 16 bits can bear longer ones.
_SLAB, _LONG_SLAB = 256, 4096
_MOST_ROUNDS = 32  # slabs that are added one after another
_SPARE_SUMS = 1 << 22  # elements that planes may take, so that a small product fills the GPU


def matrix_of(view: View) -> Matrix | None:
    """A view [batch, rows, columns] as cuBLAS takes it, if it can."""
    (count, *sizes), (stride, *steps) = view.shape, [s // view.itemsize for s in view.strides]
    for is_transposed, (outer, inner) in ((False, (0, 1)), (True, (1, 0))):
        pitch = steps[outer] if sizes[outer] > 1 else max(sizes[inner], 1)
        is_dense = sizes[inner] <= 1 or steps[inner] == 1
        if is_dense and pitch >= max(sizes[inner], 1) and (stride >= 0 or count <= 1):
            return Matrix(view, is_transposed, pitch, max(stride, 0))
    return None


def as_matrices(view: View, batch: int, rows: int) -> View | None:
    """As [batch, rows, columns], given how many axes the first two are, if strides allow."""
    cuts = 0, batch, batch + rows, view.ndim
    shape = tuple([math.prod(view.shape[cuts[k] : cuts[k + 1]]) for k in range(3)])
    matrices = view.reshaped(shape) if view.is_plain else None
    return matrices if matrices and matrix_of(matrices) else None


def packed(
    plan: Planner, view: View, batch: int, rows: int, dtype: DType, scratch: Scratch
) -> View:
    """As `as_matrices`, in `dtype`, by way of a copy where need be."""
    if view.dtype is dtype and (matrices := as_matrices(view, batch, rows)):
        return matrices
    plan.copy(view, room := scratch(view.shape, dtype))
    return packed(plan, room, batch, rows, dtype, scratch)


def planes_for(a: View, b: View) -> int:
    """How many partial sums of a @ b `multiply` should keep apart."""
    slabs, size = a.shape[2] // _slab(a), math.prod(a.shape[:2]) * b.shape[2]
    return max(min(slabs, max(_SPARE_SUMS // max(size, 1), parts(slabs, _MOST_ROUNDS))), 1)


def _slab(a: View) -> int:
    return _LONG_SLAB if a.itemsize == 2 else _SLAB


def multiply(a: View, b: View, planes: View) -> list[Step]:
    """Steps after which planes[plane, batch, rows, columns] add up to a @ b, which has a depth."""
    (count, rows, depth), columns, slab = a.shape, b.shape[2], _slab(a)
    many, whole = planes.shape[0], depth // slab
    z = planes.restride(planes.shape[1:], planes.strides[1:])
    matrices = [x for x in map(matrix_of, (a, b, z)) if x]

    def step(entry: int, first: int, length: int, slabs: int) -> Multiply:
        """Of so many slabs of one entry of the batch; or, given 0, of one slab of them all."""
        along = (slab * a.strides[2], slab * b.strides[1], planes.strides[0])
        moved = []
        for x, distance, place in zip(matrices, along, (first, first, first % many), strict=True):
            view = x.view.restride((), (), entry * x.view.strides[0] + place * distance)
            moved.append(
                x._replace(view=view, stride=distance // view.itemsize if slabs else x.stride)
            )
        return Multiply(
            moved[0], moved[1], moved[2], rows, length, columns, slabs or count, first >= many
        )

    steps: list[Step]
    if count * parts(whole, many) < whole:
        rounds = [(entry, first) for entry in range(count) for first in range(0, whole, many)]
        steps = [step(entry, first, slab, min(many, whole - first)) for entry, first in rounds]
    else:
        steps = [step(0, first, slab, 0) for first in range(whole)]
    return steps + ([step(0, whole, depth % slab, 0)] if depth % slab else [])


class Rooms:
    """Scratch space that a loop's later turns, which need no more of it, use again."""

    def __init__(self, plan: Planner) -> None:
        self._plan = plan
        self._rooms: dict[str, View] = {}

    def called(self, name: str) -> Scratch:
        def scratch(shape: Shape, dtype: DType) -> View:
            if name not in self._rooms or self._rooms[name].size < math.prod(shape):
                self._rooms[name] = self._plan.scratch(shape, dtype)
            return self._rooms[name].restride(shape, dense_strides(shape, dtype.size))

        return scratch

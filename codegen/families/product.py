"""The product family: matrix products over any axes, with an ending fused onto each sum."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner, copy
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.slices import total
from ndforge.codegen.trace.values import Level, Value
from ndforge.reference.core.dtypes import UINT8, DType
from ndforge.reference.core.operand import Shape

Nest: TypeAlias = list[list[int]]
"""[size, each operand's stride] for each axis, innermost first."""

WIDEST_STRIP = 128
"""Bytes in one row of a panel, with the widest registers."""

_CONVERTED_AT_ONCE = 1 << 18
"""Elements of an `a` that is byte-swapped, unaligned or of another dtype."""


class Sizes(NamedTuple):
    """How the templates cut a product up."""

    rows: int = 6
    """In a tile, whose sums fill twelve registers."""
    run: int = 32
    """Terms that are added one after another."""
    depth: int = 256
    """Terms in a slab, so that a tile's rows of `a` stay in the first cache."""
    dot_depth: int = 2048
    """The same where each lane takes a share of the terms."""
    dot_columns: int = 4
    """Those whose dot products are taken together."""
    radix: int = 16
    """Slabs that are added one after another."""
    band: int = 48
    """Rows of `a` that are packed together."""
    block_rows: int = 528
    block_bytes: int = 1024
    """Across a block, so that a slab of `b` stays in the second cache."""
    thin_block_bytes: int = 16384
    """The most where b is read in place."""
    few_rows: int = 32
    """The most for which b is read by columns. They fit in one band."""


SIZES = Sizes()
_PACKED, _BY_ROWS, _BY_COLUMNS = range(3)  # the template's ways to read b


def in_strips(size: int) -> int:
    """Bytes, rounded up to whole strips."""
    return -(-size // WIDEST_STRIP) * WIDEST_STRIP


def _write(ending: Callable[..., Value], a: DType, b: DType, z: DType, given: Any) -> str:
    from ndforge.codegen.source.emit import inline_function
    from ndforge.codegen.source.templates import render

    extras = [x for x in given if isinstance(x, DType)]
    inputs = [Value("input", x.working, level=Level.ELEMENT) for x in (a, *extras)]
    values = iter(inputs)
    result = ending(*[next(values) if isinstance(x, DType) else x[0] for x in (a, *given)])
    named = [(x, f"x{k}") for k, x in enumerate(inputs)]
    return render(
        "product.c.j2",
        title=f"{ending.__name__}({a} @ {b}) -> {z}",
        ending=inline_function("ending", named, [(cast(result, z), "z")], ways=2),
        working=a.working,
        a=a,
        b=b,
        z=z,
        extras=extras,
        sizes=SIZES,
    )


def _write_multipliers(b: DType) -> str:
    from ndforge.codegen.source.templates import render

    return render("multipliers.c.j2", working=b.working, b=b, sizes=SIZES)


def multipliers(b: DType) -> Kernel:
    """The inner loops, as a table that other kernels call through."""
    return Kernel(_write_multipliers, (b,))


def _nest(shape: Shape, strides: Sequence[Shape]) -> Nest:
    """Axes are merged where all the operands allow."""
    axes: Nest = []
    for size, *steps in zip(reversed(shape), *map(reversed, strides), strict=True):
        if axes and steps == [axes[-1][0] * step for step in axes[-1][1:]]:
            axes[-1][0] *= size
        elif size != 1:
            axes.append([size, *steps])
    return axes or [[1] + [0] * len(strides)]


def broadcast_strides(view: View, ndim: int) -> Shape:
    view = view.expand(ndim)
    return tuple([step * (n != 1) for n, step in zip(view.shape, view.strides, strict=True)])


def product(
    plan: Planner,
    a: View,
    b: View,
    z: View,
    ending: Callable[..., Value] = copy,
    extras: Sequence[Any] = (),
    batch: int = 0,
    when: bool = True,
) -> None:
    """z = ending(a @ b, *extras), for a[*batch, *rows, *depth] and b[*batch, *depth, column].

    `batch` counts the batch axes, which broadcast. Strides may be anything, so `a` can be a view of
    overlapping windows. Views among `extras` are broadcast to z[*batch, *rows, column], and are no
    wider than the sums; other extras, and `when`, are as for `Planner.map`.
    """
    given = tuple([x.dtype if type(x) is View else (x,) for x in extras])
    kernel = Kernel(_write, (ending, a.dtype, b.dtype, z.dtype, given))
    if not when:
        plan.link(kernel)
        plan.link(multipliers(b.dtype))
        return
    b = plan.readable(b, strided=True)
    ends = [plan.writable(z, strided=True)]
    ends += [plan.readable(x, strided=True) for x in extras if type(x) is View]
    if a.is_plain or z.ndim == batch + 1 or a.size <= _CONVERTED_AT_ONCE:
        _launch(plan, kernel, plan.readable(a, strided=True), b, ends, batch)
        return

    size = a.shape[batch]
    count = max(1, _CONVERTED_AT_ONCE * size // a.size)
    room = plan.scratch(span(a, batch, 0, count).shape, a.dtype)
    ends = [x.restride(z.shape, broadcast_strides(x, z.ndim)) for x in ends]
    for start in range(0, size, count):
        length = min(count, size - start)
        converted = span(room, batch, 0, length)
        plan.copy(span(a, batch, start, length), converted)
        _launch(plan, kernel, converted, b, [span(x, batch, start, length) for x in ends], batch)


def span(view: View, axis: int, start: int, length: int) -> View:
    shape = (*view.shape[:axis], length, *view.shape[axis + 1 :])
    return view.restride(shape, view.strides, start * view.strides[axis])


def _launch(plan: Planner, kernel: Kernel, a: View, b: View, ends: list[View], batch: int) -> None:
    """`ends` is z and then the extras. Every view is plain."""
    z = ends[0]
    steps = [broadcast_strides(x, z.ndim) for x in ends]
    a, b = (x.restride(x.shape, broadcast_strides(x, x.ndim)) for x in (a, b))
    last = z.ndim - 1
    rows, depth, absent = z.shape[batch:last], a.shape[last:], (0,) * (a.ndim + 1)
    nests = [
        _nest(z.shape[:batch], [x[:batch] for x in (a.strides, b.strides, *steps)]),
        _nest(rows, [x[batch:last] for x in (a.strides, absent, *steps)]),
        _nest(depth, [a.strides[last:], b.strides[batch:-1], *[absent[last:-1]] * len(ends)]),
        [[z.shape[-1], 0, b.strides[-1], *[x[-1] for x in steps]]],
    ]
    if plan.takes_shortcuts:
        nests[1] = _along_a(nests[1], a.itemsize)
    if plan.takes_shortcuts and a.dtype is b.dtype and _is_better_transposed(nests, a.itemsize):
        a, b = b, a
        matrices, (column, *outer), terms, row = (
            [[size, of_b, of_a, *rest] for size, of_a, of_b, *rest in nest] for nest in nests
        )
        nests = [outer + matrices, row, terms, [column]]
    work = z.size * (math.prod(depth) + 2)
    parameters = [work, *map(len, nests), *[n for nest in nests for axis in nest for n in axis]]
    views, (cuts, workspace, of_parts) = [a, b, *ends], _cut(nests, b)
    if plan.takes_shortcuts:
        parameters += [*cuts, plan.address_of(multipliers(b.dtype))]
        views += [plan.scratch((of_parts,), UINT8)] if of_parts else []
    plan.run(kernel, views, parameters, work, workspace)


def _along_a(rows: Nest, itemsize: int) -> Nest:
    """A short innermost axis gives way to a longer one along which `a` is contiguous."""
    innermost = rows[0][0]
    if innermost > SIZES.band:
        return rows
    return sorted(rows, key=lambda axis: axis[1] != itemsize or axis[0] <= innermost)


def _suits_dots(rows: int, depth: int, itemsize: int) -> bool:
    """Adding up the lanes of each sum costs as much as packing about ten terms."""
    return rows <= SIZES.few_rows and depth >= max(
        64 if rows > 1 else 24, 64 // itemsize, 10 * rows
    )


def _is_better_transposed(nests: list[Nest], itemsize: int) -> bool:
    """Whether zᵀ = bᵀ aᵀ is quicker, as it is where a few columns would leave many lanes idle."""
    _, rows, depth, ((columns, *_),) = nests
    (count, row_step, *_), (terms, a_step, b_step, *_) = rows[0], depth[0]
    if len(depth) > 1 or count <= max(columns, 8 * (len(rows) - 1)):
        return False
    lanes = 32 // itemsize
    if columns == 1:
        return True
    if a_step == itemsize and _suits_dots(columns, terms, itemsize):
        gathering = 0 if b_step == itemsize else 24 * terms // min(count, 1024)
        return columns * (terms + gathering + 96) < -(-columns // lanes) * lanes * terms
    # The price is that z is written element by element.
    if row_step == itemsize:
        return columns <= (SIZES.few_rows if terms >= 128 else 2 * lanes - 1)
    return count >= 64 and columns != lanes and 2 * columns < 3 * lanes


def _reading(rows: int, depth: Nest, column: list[int], itemsize: int) -> int:
    terms, _, step, *_ = depth[0]
    if len(depth) > 1 or not terms:
        return _PACKED
    lies_by_columns = step == itemsize or 0 < abs(step) < (abs(column[2]) or math.inf)
    if lies_by_columns and _suits_dots(rows, terms, itemsize):
        return _BY_COLUMNS
    # Rows of b that share a few cache sets push each other out before the next tile reads them.
    most = SIZES.band if step % 2048 else 2 * SIZES.rows if step % 4096 else SIZES.rows
    return _BY_ROWS if column[2] == itemsize and rows <= most else _PACKED


def _cut(nests: list[Nest], b: View) -> tuple[list[int], int, int]:
    """The template's `cuts`, and the bytes of its workspace and of the depth's parts."""
    batch, rows, depth, columns = (math.prod([axis[0] for axis in nest]) for nest in nests)
    reading, itemsize = _reading(rows, nests[2], nests[3][0], b.itemsize), b.dtype.working.size
    slabs = max(1, -(-depth // (SIZES.dot_depth if reading == _BY_COLUMNS else SIZES.depth)))
    slab = min(depth, -(-depth // (slabs * SIZES.run)) * SIZES.run)  # equal, give or take a run
    block_bytes = SIZES.block_bytes
    if reading != _PACKED:
        block_bytes = SIZES.thin_block_bytes // (1 if rows <= 2 else 4)

    width, band = min(in_strips(columns * itemsize), block_bytes), min(rows, SIZES.band)
    digits = 0  # in the count of slabs; each holds a block of sums
    while SIZES.radix**digits < slabs:
        digits += 1
    of_sums = (band + digits * min(rows, SIZES.block_rows)) * width
    of_a = in_strips((band + SIZES.rows) * slab * itemsize) + WIDEST_STRIP
    of_b = (slab + 1) * (width if reading == _PACKED else WIDEST_STRIP)
    if reading == _BY_COLUMNS:  # a vector of parts for each sum of a panel instead
        of_b = band * WIDEST_STRIP**2 // (2 * itemsize)
        of_b += in_strips(SIZES.dot_columns * slab * itemsize)
    is_small = batch == 1 and rows <= 2 * SIZES.band and columns * itemsize <= SIZES.block_bytes
    parts = -(-depth // (slab * SIZES.radix)) if is_small and digits > 1 else 0
    return [reading, slab, block_bytes, parts], of_sums + of_a + of_b, parts * rows * width


def dot(a: Value, b: Value) -> Value:
    return total(a * b)


def _flattened(view: View, kept: int, densify: Callable[[View], View]) -> View:
    """With all but the first `kept` axes as one, by way of `densify` if the strides forbid it."""
    if not (axis := view.merged(kept, view.ndim)):
        return _flattened(densify(view), kept, densify)
    return view.restride((*view.shape[:kept], axis[0]), (*view.strides[:kept], axis[1]))


def contract(plan: Planner, a: View, b: View, z: View) -> None:
    """z[*rows, *columns] = the sum over depth of a[*rows, *depth] b[*depth, *columns]."""
    depth = (a.ndim + b.ndim - z.ndim) // 2
    rows = a.ndim - depth
    has_vector = min(math.prod(z.shape[:rows]), math.prod(z.shape[rows:])) <= 1
    is_matrix = max(a.ndim, b.ndim) <= 2 and a.is_plain and b.is_plain and z.size > SIZES.rows
    is_thin = not a.size or (has_vector and not (is_matrix and plan.takes_shortcuts))
    _reduce_products(plan, a, b, z, rows, when=is_thin)
    if is_thin:
        product(plan, a, b, z, when=False)
        return

    # Vectors run along the columns, so they should hold z's innermost axis.
    steps = [abs(step) if n > 1 else math.inf for n, step in zip(z.shape, z.strides, strict=True)]
    if min(steps[:rows], default=math.inf) < min(steps[rows:], default=math.inf):
        a, b, z = _rotated(b, depth), _rotated(a, rows), _rotated(z, rows)
        rows = a.ndim - depth
    product(plan, a, _flattened(b, depth, plan.readable), _flattened(z, rows, plan.writable))


def sum_products(
    plan: Planner,
    a: View,
    b: View,
    z: View,
    ending: Callable[..., Value] = copy,
    extras: Sequence[Any] = (),
) -> None:
    """z = ending(the sum of a * b over the axes where z has size 1, *extras).

    All the views have the same rank, and broadcast.
    """
    depth = [k for k, size in enumerate(z.shape) if size == 1 != a.shape[k]]
    rows = [k for k, size in enumerate(z.shape) if size != 1 == b.shape[k]]
    columns = [k for k, size in enumerate(z.shape) if size != 1 == a.shape[k]]

    is_dot = not rows and not columns
    if ending is copy:
        shape = tuple([n if k in depth else z.shape[k] for k, n in enumerate(a.shape)])
        plan.reduce(dot, [a, b], [z], shape, depth, when=is_dot)

    def step(axis: int) -> int:
        return abs(z.strides[axis])

    # Vectors run along the columns, so they should hold z's innermost axis.
    if rows and columns and min(map(step, rows)) < min(map(step, columns)):
        a, b, rows, columns = b, a, columns, rows
    column = min(columns, key=step, default=-1)
    batch = [k for k, size in enumerate(z.shape) if size != 1 and k not in rows and k != column]

    def along(view: View, axes: list[int]) -> View:
        """Axis -1 is a new one, of size 1."""
        shape, strides = (*view.shape, 1), (*broadcast_strides(view, view.ndim), 0)
        return view.restride(tuple([shape[k] for k in axes]), tuple([strides[k] for k in axes]))

    kept = [*batch, *rows, column]
    extras = [along(x.expand(z.ndim), kept) if type(x) is View else x for x in extras]
    a, b = along(a, batch + rows + depth), along(b, [*batch, *depth, column])
    product(plan, a, b, along(z, kept), ending, extras, len(batch), not (is_dot and ending is copy))


def _rotated(view: View, count: int) -> View:
    """With the first `count` axes moved to the end."""
    return view.transpose([*range(count, view.ndim), *range(count)])


def _reduce_products(plan: Planner, a: View, b: View, z: View, rows: int, when: bool) -> None:
    """A product with a vector reads each element once, so a copy would only cost time."""
    columns = z.ndim - rows
    shape = a.shape + z.shape[rows:]
    a = a.restride(a.shape + (1,) * columns, a.strides + (0,) * columns)
    plan.reduce(dot, [a, b.expand(len(shape))], [z], shape, range(rows, a.ndim - columns), when)

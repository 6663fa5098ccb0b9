"""Recipes for the factorisations and solvers. Each driver says what it does with its room."""

from ndforge.codegen.families.lapack import Room, for_each_matrix
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.linalg.structure import diagonal_of
from ndforge.codegen.trace.values import Value, maximum
from ndforge.reference.core.operand import Shape
from ndforge.reference.linalg._checks import allowed_asymmetry

_PANEL = 64  # no driver's panels are wider, nor the blocks that LAPACK's own work space is for


def _system(b: View, x: View) -> tuple[Shape, View]:
    """The batch's shape, and b with a vector as a column."""
    if b.ndim == 1:
        return x.shape[:-1], b.restride((*b.shape, 1), (*b.strides, b.itemsize))
    return x.shape[:-2], b


def _to_eliminate(a: View) -> Room:
    n = a.shape[-1]
    return Room(w=(n, n), u=(n, n), reals=4 * n, integers=3 * n)


def _to_reflect(rows: int, cols: int, others: int) -> Room:
    """For QR, and for applying its reflections to as many other columns."""
    k = min(rows, cols)
    depth = min(_PANEL, k)
    return Room(w=(rows, cols), v=(depth, k), reals=depth * max(cols, others) + 3 * k, integers=k)


@recipe
def cholesky(plan: Planner, x: View, factor: View) -> None:
    for_each_matrix(
        plan, "cholesky", x.shape[:-2], [x], [factor], _to_eliminate(x)._replace(w=(0, 0))
    )


def is_unlike(x: Value, mirrored: Value, row: Value, col: Value, allowed: float) -> Value:
    return abs(x - mirrored) > maximum(abs(row), abs(col)) * allowed


@recipe
def logdet(plan: Planner, x: View, z: View) -> None:
    n, step = x.shape[-1], diagonal_of(x).strides[-1]
    row = x.restride((*z.shape, n, 1), (*x.strides[:-2], step, 0))
    arguments = [
        x,
        x.swapped(-2, -1),
        row,
        row.swapped(-2, -1),
        allowed_asymmetry(z.dtype.precision),
    ]
    plan.refuse_if(is_unlike, arguments, x.shape)
    for_each_matrix(plan, "cholesky_log_determinant", z.shape, [x], [z], _to_eliminate(x))


@recipe
def lu(plan: Planner, x: View, lu: View, perm: View) -> None:
    options = (perm.dtype.size, 0)
    for_each_matrix(plan, "lu", x.shape[:-2], [x], [lu, perm], _to_eliminate(x), options)


@recipe
def matrix_determinant(plan: Planner, x: View, z: View) -> None:
    for_each_matrix(plan, "lu_determinant", z.shape, [x], [z], _to_eliminate(x))


@recipe
def log_matrix_determinant(plan: Planner, x: View, z: View) -> None:
    for_each_matrix(plan, "lu_determinant", z.shape, [x], [z], _to_eliminate(x), (True, 0))


@recipe
def matrix_inverse(plan: Planner, x: View, z: View) -> None:
    for_each_matrix(plan, "lu_inverse", x.shape[:-2], [x], [z], _to_eliminate(x))


@recipe
def solve(plan: Planner, a: View, b: View, adjoint: bool, x: View) -> None:
    batch, b = _system(b, x)
    inputs = [a.swapped(-2, -1) if adjoint else a, b]
    for_each_matrix(plan, "lu_solve", batch, inputs, [x], _to_eliminate(a))


@recipe
def triangular_solve(plan: Planner, a: View, b: View, lower: bool, adjoint: bool, x: View) -> None:
    batch, b = _system(b, x)
    inputs = [a.swapped(-2, -1) if adjoint else a, b]
    for_each_matrix(plan, "substitution", batch, inputs, [x], Room(), (lower != adjoint, 0))


@recipe
def qr(plan: Planner, x: View, q: View, r: View) -> None:
    (rows, cols), width = x.shape[-2:], q.shape[-1]
    room = _to_reflect(rows, cols, width)._replace(u=(rows, width))
    for_each_matrix(plan, "qr", x.shape[:-2], [x], [q, r], room)


def is_out_of_range(l2: Value) -> Value:
    return ~(l2 >= 0) | (l2 == float("inf"))


@recipe
def lstsq(plan: Planner, a: View, b: View, l2: View, fast: bool, x: View) -> None:
    batch, b = _system(b, x)
    (short, long), sides = sorted(a.shape[-2:]), b.shape[-1]
    rows = short if fast else long + short
    room = _to_reflect(rows, short, sides)._replace(u=(rows, max(short, sides)))
    plan.refuse_if(is_out_of_range, [l2], ())
    for_each_matrix(plan, "least_squares", batch, [a, b], [x], room, (fast, 0), l2)


@recipe
def solve_ls(plan: Planner, a: View, b: View, l2: View, fast: bool, x: View) -> None:
    lstsq(plan, a, b, l2, fast, x)


@recipe
def svd(plan: Planner, x: View, transpose_v: bool, u: View, s: View, v: View) -> None:
    (rows, cols), k = x.shape[-2:], s.shape[-1]
    room = Room(w=(rows, cols), reals=4 * _PANEL * k + rows + cols, integers=8 * k)
    if u and v:
        left, right = u.shape[-1], v.shape[-2 if transpose_v else -1]
        more = 4 * k * k + _PANEL * (left + right)
        room = room._replace(u=(rows, left), v=(right, cols), reals=room.reals + more)
    for_each_matrix(plan, "svd", x.shape[:-2], [x], [s, u, v], room, (bool(u), transpose_v))


def _to_iterate(n: int) -> Room:
    return Room((n, n), (n, n), (n, n), reals=(2 * _PANEL + 8) * (n + _PANEL), integers=3 * n)


@recipe
def eig(plan: Planner, x: View, values: View, vectors: View) -> None:
    room = _to_iterate(x.shape[-1])._replace(u=(0, 0))
    for_each_matrix(plan, "eigenpairs", x.shape[:-2], [x], [values, vectors], room)


@recipe
def sqrtm(plan: Planner, x: View, z: View) -> None:
    for_each_matrix(plan, "schur_root", x.shape[:-2], [x], [z], _to_iterate(x.shape[-1]))

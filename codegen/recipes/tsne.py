"""Recipes for reference/tsne."""

from ndforge.codegen.families.sparse_rows import Csr, merge_with_transpose, sum_over_edges
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import elementwise, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import smallest
from ndforge.codegen.trace.values import Value, is_finite, maximum, rarely, where


def vector(view: View, length: int | None = None) -> View:
    """A vector without its axes of size 1, or only its first `length` elements."""
    stride = view.strides[view.shape.index(view.size)] if view.ndim else view.itemsize
    return view.restride((view.size if length is None else length,), (stride,))


def first_rows(row_ptr: View, cols: View, values: View, n: int) -> Csr:
    return Csr(vector(row_ptr, n + 1), vector(cols), vector(values))


@elementwise
def barnes_gains(gains: Value, grad: Value, step: Value) -> Value:
    signs_differ = ((grad > 0) != (step > 0)) | ((grad < 0) != (step < 0))
    return maximum(0.01, where(signs_differ, gains + 0.2, gains * 0.8))


def squared_gap(own: Value, other: Value) -> Value:
    gap = own - other
    return gap * gap


def attraction(affinity: Value, squared_distance: Value) -> Value:
    return affinity / (1 + squared_distance)


def pull(own: Value, other: Value, strength: Value) -> Value:
    return strength * (own - other)


@recipe
def barnes_edge_forces(
    plan: Planner, row_ptr: View, cols: View, values: View, points: View, n: int, forces: View
) -> None:
    edges = first_rows(row_ptr, cols, values, n)
    sum_over_edges(plan, edges, points, forces, measure=squared_gap, weigh=attraction, term=pull)


def midpoint(x: Value, y: Value) -> Value:
    both = x + y
    return rarely(~is_finite(both), x * 0.5 + y * 0.5, both * 0.5)


@recipe
def barnes_symmetrized(plan: Planner, row_ptr: View, cols: View, values: View, n: int) -> None:
    merge_with_transpose(plan, first_rows(row_ptr, cols, values, n), Csr(*plan.outputs), midpoint)


def all_within(center: Value, half_width: Value, point: Value) -> Value:
    return smallest((center - half_width <= point) & (point <= center + half_width))


@recipe
def cell_contains(
    plan: Planner, center: View, half_width: View, point: View, num_dims: int, is_inside: View
) -> None:
    coordinates = [vector(view, num_dims) for view in (center, half_width, point)]
    plan.reduce(all_within, coordinates, [is_inside], (num_dims,), (0,))

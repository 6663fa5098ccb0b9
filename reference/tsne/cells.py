"""The cells of a Barnes-Hut tree."""

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import BOOL, FLOATS
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome, float_type
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.tsne._shared import require_vectors


def one_flag(center: Operand, half_width: Operand, point: Operand, num_dims: int | None) -> Outcome:
    require_vectors(center=center, half_width=half_width, point=point)
    sizes = (center.size, half_width.size, point.size)
    if num_dims is None and len(set(sizes)) > 1:
        raise ValueError(f"center, half_width and point have lengths {sizes}; expected one length")
    if num_dims is not None and not 0 <= num_dims <= min(sizes):
        raise ValueError(f"num_dims is {num_dims}; expected 0 to {min(sizes)}, the shortest length")
    settled = {"num_dims": center.size if num_dims is None else num_dims}
    return Outcome([((), BOOL)], float_type(center, half_width, point), settled)


def cell_and_point(draw: Draw) -> Arguments:
    size = draw.size(draw.most, empty=True)
    shape, reach = draw.choice((size,), (1, size)), draw.choice(1, 1 + 8 / (size + 1))
    return {
        "center": draw.array(shape) if draw.chance(0.3) else draw.uniform(shape, -1, 1),
        "half_width": draw.array(shape) if draw.chance(0.2) else draw.uniform(shape, 2, 2.1),
        "point": draw.array(shape) if draw.chance(0.3) else draw.uniform(shape, -reach, reach),
        "num_dims": draw.choice(None, draw.integer(0, size)),
    }


@op(one_flag, cell_and_point, FLOATS, Libnd4j(i_args="num_dims"))
def cell_contains(
    is_inside: Tensor,
    /,
    center: Tensor,
    half_width: Tensor,
    point: Tensor,
    num_dims: int | None = None,
) -> None:
    """Whether center - half_width <= point <= center + half_width in every coordinate.

    With `num_dims`, only that many of the first coordinates count.

    NumPy: `np.all((center - half_width <= point) & (point <= center + half_width))`
    PyTorch: `torch.all((center - half_width <= point) & (point <= center + half_width))`

    >>> nf.cell_contains([0.0, 0.0], [1.0, 2.0], [-1.0, 1.5])
    array(True)
    """
    assert num_dims is not None
    is_inside[()] = True
    for d in range(num_dims):
        low, high = center.flat[d] - half_width.flat[d], center.flat[d] + half_width.flat[d]
        is_inside[()] &= (low <= point.flat[d]) & (point.flat[d] <= high)

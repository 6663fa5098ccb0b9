"""Distances between the lanes of two arrays, which broadcast. They are floats."""

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, BOOL, FLOATS
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Axes
from ndforge.reference.core.rules import Outcome, result_type
from ndforge.reference.core.scalar import maximum, minimum, quotient, sqrt, total, where
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.reduce._pairs import PAIRS, float_for_pairs, two_arrays, zipped_lanes


def share_of_pairs(x: Operand, y: Operand, axis: Axes, keepdims: bool) -> Outcome:
    """Integers are compared as they are."""
    return float_for_pairs(x, y, axis, keepdims)._replace(dtype=result_type(x, y))


def partly_equal(draw: Draw) -> Arguments:
    arguments = two_arrays(draw)
    x, y = arguments["x"], arguments["y"]
    if x.shape == y.shape:
        is_shared = draw.array(x.shape, BOOL)
        y = y.copy()
        y[is_shared] = x[is_shared]
    return arguments | {"y": draw.lay_out(y)}


def two_weights(draw: Draw) -> Arguments:
    arguments = two_arrays(draw)
    if draw.values != "special":
        arguments |= {name: draw.lay_out(abs(arguments[name])) for name in "xy"}
    return arguments


def length_of(vector: list[Number]) -> Number:
    return sqrt(total(part * part for part in vector))


def cosine_of(pairs: list[tuple[Number, ...]]) -> Number:
    lengths = length_of([a for a, _ in pairs]) * length_of([b for _, b in pairs])
    return quotient(total(a * b for a, b in pairs), lengths)


@op(float_for_pairs, two_arrays, FLOATS, PAIRS)
def cosine_similarity(
    z: Tensor, /, x: Tensor, y: Tensor, axis: Axes = None, keepdims: bool = False
) -> None:
    """z = sum(x * y) / (|x| |y|) over `axis`, from -1 to 1. A lane of zeros gives NaN.

    The squares neither overflow nor underflow.

    NumPy: `np.vecdot(x, y, axis=axis) / (np.linalg.norm(x, axis=axis) * np.linalg.norm(y,
        axis=axis))` if `type(axis) is int and x.shape == y.shape`
    PyTorch: `F.cosine_similarity(x, y, axis, eps=0)` if `type(axis) is int and x.size * y.size`

    >>> nf.cosine_similarity([[3.0, 4.0], [0.0, -2e200]], [0.0, 1.0], axis=1)
    array([ 0.8, -1. ])
    """
    for k, pairs in enumerate(zipped_lanes(axis, x, y)):
        z.flat[k] = cosine_of(pairs)


@op(float_for_pairs, two_arrays, FLOATS, PAIRS)
def cosine_distance(
    z: Tensor, /, x: Tensor, y: Tensor, axis: Axes = None, keepdims: bool = False
) -> None:
    """z = 1 - `cosine_similarity` over `axis`, from 0 to 2

    NumPy: `1 - np.vecdot(x, y, axis=axis) / (np.linalg.norm(x, axis=axis) * np.linalg.norm(y,
        axis=axis))` if `type(axis) is int and x.shape == y.shape`
    PyTorch: `1 - F.cosine_similarity(x, y, axis, eps=0)` if `type(axis) is int and x.size * y.size`

    >>> nf.cosine_distance([[3.0, 4.0], [0.0, -2.0]], [0.0, 1.0], axis=1)
    array([0.2, 2. ])
    """
    for k, pairs in enumerate(zipped_lanes(axis, x, y)):
        z.flat[k] = 1 - cosine_of(pairs)


@op(float_for_pairs, two_arrays, FLOATS, PAIRS, full_range=True)
def euclidean_distance(
    z: Tensor, /, x: Tensor, y: Tensor, axis: Axes = None, keepdims: bool = False
) -> None:
    """z = sqrt(sum((x - y)^2)) over `axis`. The squares neither overflow nor underflow.

    NumPy: `np.linalg.vector_norm(x - y, axis=axis, keepdims=keepdims)`
    PyTorch: `torch.linalg.vector_norm(x - y, 2, axis, keepdims)` if `axis != ()`

    >>> nf.euclidean_distance([[4, 5], [1, 1]], [1, 1], axis=1)
    array([5., 0.])
    """
    for k, pairs in enumerate(zipped_lanes(axis, x, y)):
        z.flat[k] = length_of([a - b for a, b in pairs])


@op(float_for_pairs, two_arrays, FLOATS, PAIRS)
def manhattan_distance(
    z: Tensor, /, x: Tensor, y: Tensor, axis: Axes = None, keepdims: bool = False
) -> None:
    """z = sum(|x - y|) over `axis`

    NumPy: `np.abs(x - y).sum(axis, keepdims=keepdims)`
    PyTorch: `torch.linalg.vector_norm(x - y, 1, axis, keepdims)` if `axis != ()`

    >>> nf.manhattan_distance([4, 5], [1, 9])
    array(7.)
    """
    for k, pairs in enumerate(zipped_lanes(axis, x, y)):
        z.flat[k] = total(abs(a - b) for a, b in pairs)


@op(share_of_pairs, partly_equal, ALL, PAIRS)
def hamming_distance(
    z: Tensor, /, x: Tensor, y: Tensor, axis: Axes = None, keepdims: bool = False
) -> None:
    """z = the share of places where x and y differ over `axis`. NaN differs from everything.

    NumPy: `np.mean(x != y, axis, keepdims=keepdims)`
    PyTorch: `(x != y).to(x.dtype).mean(axis, keepdims)` if `axis != ()`

    >>> nf.hamming_distance([1, 2, 3, 4], [1, 0, 3, 4])
    array(0.25)
    """
    for k, pairs in enumerate(zipped_lanes(axis, x, y)):
        z.flat[k] = quotient(total(where(a != b, 1, 0) for a, b in pairs), len(pairs))


@op(float_for_pairs, two_weights, FLOATS, PAIRS)
def jaccard_distance(
    z: Tensor, /, x: Tensor, y: Tensor, axis: Axes = None, keepdims: bool = False
) -> None:
    """z = 1 - sum(min(x, y)) / sum(max(x, y)) over `axis`. Two lanes of zeros give NaN.

    For bools, this is the share of the union that is not in the intersection.

    NumPy: `1 - np.minimum(x, y).sum(axis) / np.maximum(x, y).sum(axis)`
    PyTorch: `1 - torch.minimum(x, y).sum(axis) / torch.maximum(x, y).sum(axis)` if `axis != ()`

    >>> nf.jaccard_distance([1, 1, 1, 0], [0, 1, 0, 1])
    array(0.75)
    """
    for k, pairs in enumerate(zipped_lanes(axis, x, y)):
        shared = total(minimum(a, b) for a, b in pairs)
        either = total(maximum(a, b) for a, b in pairs) + 0  # -0 would flip an infinity
        z.flat[k] = 1 - quotient(shared, either)

"""Elements by their rank along an axis.

NaN is larger than every number, as in `np.sort`, and zeros of either sign are equal. Duplicates
are all kept, and of equal elements the first in x comes first.
"""

from collections.abc import Callable

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, INT64
from ndforge.reference.core.indexing import lanes, replaced
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import read_number
from ndforge.reference.core.rules import Outcome, reduced_shape, settle_axis
from ndforge.reference.core.scalar import plain
from ndforge.reference.core.tensor import Number, Tensor


def k_of_each_lane(x: Operand, k: int, axis: int) -> Outcome:
    axis = settle_axis(axis, x.ndim)
    if not 0 <= k <= x.shape[axis]:
        raise ValueError(f"k is {k}; expected 0 to {x.shape[axis]}, the length of axis {axis}")
    shape = replaced(x.shape, axis, k)
    return Outcome([(shape, x.dtype), (shape, INT64)], x.dtype, {"axis": axis})


def one_of_each_lane(x: Operand, n: int, axis: int) -> Outcome:
    axis = settle_axis(axis, x.ndim)
    length = x.shape[axis]
    if not -length <= n < length:
        raise IndexError(f"n is {n}; expected a rank among the {length} elements along axis {axis}")
    shape = reduced_shape(x.shape, (axis,), keepdims=False)
    return Outcome([(shape, x.dtype)], x.dtype, {"axis": axis, "n": n % length})


def array_and_k(draw: Draw) -> Arguments:
    shape = draw.shape(min_rank=1)
    axis = draw.choice(-1, draw.axis(len(shape)))
    length = shape[axis]
    k = draw.choice(length, draw.integer(0, length), min(draw.size(64), length))
    flags = {"largest": draw.chance(0.7), "sorted": draw.chance(0.7)}
    return {"x": draw.array(shape), "k": k, "axis": axis} | flags


def array_and_rank(draw: Draw) -> Arguments:
    shape = draw.shape(min_rank=1, empty=False)
    axis = draw.choice(-1, draw.axis(len(shape)))
    n = draw.integer(-shape[axis], shape[axis] - 1)
    return {"x": draw.array(shape), "n": n, "axis": axis, "reverse": draw.chance()}


def _whole(name: str, least: int) -> Callable[[Arguments], None]:
    def adapt(arguments: Arguments) -> None:
        """The number may come in a float array."""
        if name in arguments and (number := read_number(arguments[name])) % 1 == 0:
            arguments[name] = int(number)
            if number < least:
                raise ValueError(f"{name} is {number}; expected at least {least}")

    return adapt


TOP_K = Libnd4j(inputs="x k?", i_args="k?", b_args="sorted?", adapt=_whole("k", least=1))
NTH = Libnd4j(inputs="x n", i_args="reverse?", adapt=_whole("n", least=0))


def places_in_order(values: list[Number], descending: bool = False) -> list[int]:
    """Python's sort is stable, in either direction."""
    numbers = [plain(value) for value in values]
    keys = [(True, 0) if number != number else (False, number) for number in numbers]
    return sorted(range(len(values)), key=keys.__getitem__, reverse=descending)


@op(k_of_each_lane, array_and_k, ALL, TOP_K)
def top_k(
    values: Tensor,
    indices: Tensor,
    /,
    x: Tensor,
    k: int = 1,
    axis: int = -1,
    *,
    largest: bool = True,
    sorted: bool = True,
) -> None:
    """The k largest elements along `axis`, largest first, and their int64 positions

    With `largest=False`, the k smallest, smallest first; with `sorted=False`, in their order in x.
    With k as long as the axis, this is a stable sort. NaN is the largest value, and of equal values
    the first in x comes first. libnd4j loses duplicates.

    NumPy: `np.take_along_axis(x, i := np.argsort(-x, axis, kind="stable").take(np.arange(k), axis),
        axis), i`. It puts NaN last.
    PyTorch: `(t := torch.topk(x, k, axis, largest)).values, t.indices` if
        `np.unique(x).size == x.size`. It breaks ties in no stated way.
    TensorFlow: `tf.math.top_k(x, k)`

    >>> nf.top_k([1, 5, 0, 5, 3], 3)
    (array([5, 5, 3]), array([1, 3, 4]))
    """
    for lane, places in zip(lanes(x.shape, axis), lanes(values.shape, axis), strict=True):
        chosen = places_in_order([x[i] for i in lane], descending=largest)[:k]
        if not sorted:
            chosen.sort()
        for j, at in zip(places, chosen, strict=True):
            values[j], indices[j] = x[lane[at]], at


@op(one_of_each_lane, array_and_rank, ALL, NTH)
def nth_element(z: Tensor, /, x: Tensor, n: int, axis: int = -1, *, reverse: bool = False) -> None:
    """z = the n-th smallest element along `axis`, counting from 0; with `reverse`, the n-th largest

    Duplicates each count, and NaN is the largest value. A negative n counts from the other end.

    NumPy: `np.partition(x, n, axis).take(n, axis)`
    PyTorch: `torch.kthvalue(x, n % x.shape[axis] + 1, axis).values`
    TensorFlow: `tf.raw_ops.NthElement(input=x, n=n, reverse=reverse)` if `n >= 0`

    >>> nf.nth_element([[9, 1, 1, 4], [3, 8, 5, 7]], 2)
    array([4, 7])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        at = places_in_order([x[i] for i in lane], descending=reverse)[n]
        z.flat[k] = x[lane[at]]

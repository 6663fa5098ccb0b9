"""The distinct values of an array. They match as `==` does, so each NaN stands alone."""

from collections import Counter

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, INT64
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import FROM_DATA, Outcome
from ndforge.reference.core.scalar import plain
from ndforge.reference.core.tensor import Number, Tensor


def number_by_appearance(values: Tensor, indices: Tensor, x: Tensor) -> list[int]:
    """Fills both outputs, and returns the number of each element's value."""
    keys = [value if value == value else object() for value in map(plain, x.flat)]
    first: dict[Number, int] = {}
    for k, key in enumerate(keys):
        first.setdefault(key, k)
    numbers = {key: number for number, key in enumerate(first)}
    values.allocate((len(first),))
    for key, k in first.items():
        values[numbers[key]] = x.flat[k]
    for k, key in enumerate(keys):
        indices[k] = numbers[key]
    return [numbers[key] for key in keys]


def distinct(x: Operand) -> Outcome:
    return Outcome([((FROM_DATA,), x.dtype), ((x.size,), INT64)], x.dtype)


def distinct_and_counted(x: Operand) -> Outcome:
    return Outcome([*distinct(x).outputs, ((FROM_DATA,), INT64)], x.dtype)


def with_repeats(draw: Draw) -> Arguments:
    x = draw.array(draw.shape(max_rank=2))
    if x.size and draw.chance(0.7):
        x = draw.lay_out(x.ravel()[draw.uniform(x.shape, 0, draw.size(x.size) - 1, INT64)])
    return {"x": x}


@op(distinct, with_repeats, ALL)
def unique(values: Tensor, indices: Tensor, /, x: Tensor) -> None:
    """The distinct values in order of first appearance, and indices with x.flat = values[indices]

    The two zeros are one value, with the sign of the first. Every NaN is a value of its own.

    NumPy: `(u := np.unique_all(x.ravel())).values[k := u.indices.argsort()],
        k.argsort()[u.inverse_indices]`. By itself it sorts the values.
    PyTorch: none. `torch.unique` sorts the values.
    TensorFlow: `tuple(tf.unique(tf.reshape(x, [-1]), "int64"))`

    >>> nf.unique([7, 3, 7, 1, 3])
    (array([7, 3, 1]), array([0, 1, 0, 2, 1]))
    """
    number_by_appearance(values, indices, x)


@op(distinct_and_counted, with_repeats, ALL)
def unique_with_counts(values: Tensor, indices: Tensor, counts: Tensor, /, x: Tensor) -> None:
    """The results of `unique`, and how often each value occurs

    NumPy: `(u := np.unique_all(x.ravel())).values[k := u.indices.argsort()],
        k.argsort()[u.inverse_indices], u.counts[k]`. By itself it sorts the values.
    PyTorch: none. `torch.unique` sorts the values.
    TensorFlow: `tuple(tf.unique_with_counts(tf.reshape(x, [-1]), "int64"))`

    >>> nf.unique_with_counts([7, 3, 7])
    (array([7, 3]), array([0, 1, 0]), array([2, 1]))
    """
    occurrences = Counter(number_by_appearance(values, indices, x))
    counts.allocate(values.shape)
    for number, count in occurrences.items():
        counts[number] = count

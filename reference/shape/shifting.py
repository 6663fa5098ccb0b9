"""Elements that change places along an axis: rolled round, or reversed up to a length."""

from ndforge.reference.core.adapters import take_whole_numbers
from ndforge.reference.core.checks import refuse_any
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, INT64
from ndforge.reference.core.indexing import indices, replaced
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.parameters import Axes, Indices, Ints, read_ints
from ndforge.reference.core.rules import Outcome, require_shape, settle_axis
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.index._draws import draw_indices
from ndforge.reference.index._shared import index_dtype
from ndforge.reference.shape._shared import moved


def rolled(x: Operand, shift: Ints, axis: Axes) -> Outcome:
    """Settles `shift` as one for each axis, or as one for the flattened array."""
    shape, axes = ((x.size,), (0,)) if axis is None else (x.shape, axis)
    if len(shift) != len(axes) and 1 not in (len(shift), len(axes)):
        raise ValueError(f"shift is {shift}; expected one number, or one for each of axis {axis}")
    shifts = [0] * len(shape)
    for k in range(len(axes) if len(shift) == 1 else len(shift)):
        along = settle_axis(axes[k % len(axes)], len(shape))
        shifts[along] = (shifts[along] + shift[k % len(shift)]) % max(shape[along], 1)
    return moved(x, x.shape, shift=tuple(shifts), axis=axis and tuple(range(x.ndim)))


def partly_reversed(x: Operand, lengths: Operand, seq_axis: int, batch_axis: int) -> Outcome:
    seq_axis = settle_axis(seq_axis, x.ndim, "seq_axis")
    batch_axis = settle_axis(batch_axis, x.ndim, "batch_axis")
    if seq_axis == batch_axis:
        raise ValueError(f"seq_axis and batch_axis are both {seq_axis}; expected different axes")
    require_shape("lengths", lengths, (x.shape[batch_axis],))
    index_dtype("lengths", lengths)
    outcome = moved(x, x.shape, seq_axis=seq_axis, batch_axis=batch_axis)
    return outcome._replace(dtypes={"lengths": INT64})


def check_lengths(x: Array, lengths: Array, seq_axis: int) -> None:
    steps = x.shape[seq_axis]
    refuse_any("lengths", lengths, (lengths < 0) | (lengths > steps), f"0 to {steps}")


def array_and_shifts(draw: Draw) -> Arguments:
    x = draw.array(draw.shape())
    count = draw.choice(0, 1, 1, 2, 3) if x.ndim else 0
    axes = tuple(draw.axis(x.ndim) for _ in range(count))
    reach = draw.choice(3, 2 * x.size)
    shifts = tuple(draw.integer(-reach, reach) for _ in range(max(count, 1)))
    return {"x": x, "shift": draw.choice(shifts, shifts[0]), "axis": axes or None}


def sequences(draw: Draw) -> Arguments:
    x = draw.array(draw.shape(2))
    seq_axis, batch_axis = (1, 0) if draw.chance(0.3) else draw.random.sample(range(x.ndim), 2)
    lengths = draw_indices(draw, (x.shape[batch_axis],), x.shape[seq_axis] + 1, from_end=False)
    return {"x": x, "lengths": lengths, "seq_axis": seq_axis, "batch_axis": batch_axis}


def adapt_roll(arguments: Arguments) -> None:
    take_whole_numbers(arguments, "shift", "axis")
    arguments["axis"] = read_ints(arguments.get("axis", ())) or None


def adapt_lengths(arguments: Arguments) -> None:
    take_whole_numbers(arguments, "lengths")


@op(
    rolled,
    array_and_shifts,
    ALL,
    Libnd4j(inputs="x shift? axis?", i_args="shift? axis*", adapt=adapt_roll),
)
def roll(z: Tensor, /, x: Tensor, shift: Ints, axis: Axes = None) -> None:
    """z[(i + shift) mod size] = x[i] along each of `axis`

    One shift serves for every axis, and those of an axis that is named twice add up. With no
    `axis`, the elements roll in C order, as if x were flat.

    NumPy: `np.roll(x, shift, axis)`
    PyTorch: `torch.roll(x, shift, axis or ())`. It needs a shift for each axis.

    >>> nf.roll([1, 2, 3, 4, 5], 2)
    array([4, 5, 1, 2, 3])
    """
    if axis is None:
        x, z = x.reshaped((x.size,)), z.reshaped((z.size,))
    for i in indices(x.shape):
        z[tuple((at + by) % size for at, by, size in zip(i, shift, x.shape, strict=True))] = x[i]


@op(
    partly_reversed,
    sequences,
    ALL,
    Libnd4j(i_args="seq_axis batch_axis?", adapt=adapt_lengths),
    check=check_lengths,
)
def reverse_sequence(
    z: Tensor, /, x: Tensor, lengths: Indices, seq_axis: int = 1, batch_axis: int = 0
) -> None:
    """z = x, with the first `lengths[b]` steps of batch entry b back to front

    The steps after those, such as padding, stay where they are.

    NumPy: `np.stack([np.concatenate([row[:n][::-1], row[n:]]) for row, n in zip(x, lengths)])`
    PyTorch: none
    TensorFlow: `tf.reverse_sequence(x, lengths, seq_axis, batch_axis)`

    >>> nf.reverse_sequence([[1, 2, 3, 0], [4, 5, 0, 0]], [3, 2])
    array([[3, 2, 1, 0],
           [5, 4, 0, 0]])
    """
    for i in indices(x.shape):
        step, length = i[seq_axis], lengths[i[batch_axis]]
        z[i] = x[replaced(i, seq_axis, length - 1 - step if step < length else step)]

"""Walks a history. Nothing here recurses: a recurrence can be a million steps deep."""

from collections.abc import Callable, Iterable, Iterator

from ndforge.reference.core.history import Remembered, value_of
from ndforge.reference.core.tensor import Number


def unsteered(number: Number) -> Number:
    """The number itself, without what steered it to its place."""
    while isinstance(number, Remembered) and number.function == "steered":
        number = number.operands[0]
    return number


def used(step: Remembered) -> tuple[Number, ...]:
    """The operands that counted, which leaves out the side that a `where` did not take."""
    if step.function == "where":
        condition, if_true, if_false = step.operands
        return condition, if_true if value_of(condition) else if_false
    return step.operands


def arithmetic(step: Remembered) -> Iterator[Number]:
    """The operands that counted, as arithmetic alone."""
    return map(unsteered, used(step))


def steps_behind(
    root: Number, operands: Callable[[Remembered], Iterable[Number]]
) -> Iterator[Remembered]:
    """Every step that led to `root`, and root: each once, and after its operands."""
    seen: set[int] = set()
    pending: list[tuple[Number, bool]] = [(root, False)]
    while pending:
        step, is_ready = pending.pop()
        if is_ready:
            yield step
        elif isinstance(step, Remembered) and id(step) not in seen:
            seen.add(id(step))
            pending.append((step, True))
            pending.extend((operand, False) for operand in operands(step))

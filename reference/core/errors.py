"""The errors that bad input raises, and how they are worded."""

from collections.abc import Iterable, Sequence

INPUT_ERRORS = (ValueError, TypeError, IndexError, ZeroDivisionError)


class Refusal(ValueError):
    """What loops raise for invalid data that only their own arithmetic brings to light."""


def prefixed(prefix: str, error: Exception) -> Exception:
    """The same kind of error, saying which op or argument it is about."""
    kind = next(kind for kind in INPUT_ERRORS if isinstance(error, kind))
    return kind(f"{prefix}: {error}")


def element_name(name: str, index: Sequence[int]) -> str:
    """Such as "x[1, 2]". An array with no axes goes by its own name."""
    return f"{name}[{', '.join(map(str, index))}]" if index else name


def suggestion(misspelt: str, known: Iterable[str]) -> str:
    """A "did you mean" to end a message with, or nothing if no name is close."""
    from difflib import get_close_matches

    by_lower_case = {name.lower(): name for name in known}
    close = get_close_matches(misspelt.lower(), by_lower_case, n=1)
    return f"; did you mean {by_lower_case[close[0]]!r}?" if close else ""

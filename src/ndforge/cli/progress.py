"""Shows how far long work has come, on stderr."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

LOG_INTERVAL = 10.0
"""Seconds between lines, where stderr is a log and not a terminal."""


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[[], None]]:
    """Yield a function to call after each of `total` steps. The block may `print` as usual.

    A terminal gets a bar that goes away afterwards. Elsewhere, quick work prints nothing.
    """
    if not sys.stderr.isatty():
        yield _logger(label, total)
        return

    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        *([bars.MofNCompleteColumn()] if total else []),
        bars.TimeElapsedColumn(),
        console=Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(label, total=total)
        yield lambda: bar.advance(task)


def _logger(label: str, total: int | None) -> Callable[[], None]:
    steps, last_line = count(1), time.monotonic()

    def advance() -> None:
        nonlocal last_line
        done = next(steps)
        if time.monotonic() - last_line >= LOG_INTERVAL:
            print(f"{label}: {done}/{total or '?'}", file=sys.stderr)
            last_line = time.monotonic()

    return advance

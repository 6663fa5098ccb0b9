"""The cases from libnd4j's tests that ndforge does not reproduce, on purpose."""

from functools import cache
from pathlib import Path


@cache
def differences() -> dict[str, str]:
    """The reason for each, by the case's id."""
    rows = Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines()[1:]
    return dict(row.split("\t") for row in rows)

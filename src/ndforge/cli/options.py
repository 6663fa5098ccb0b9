"""Options that several commands take."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

import typer

from ndforge.backends import OWN_BACKENDS, checked_backend

Backend: TypeAlias = Annotated[
    str,
    typer.Option(
        metavar="|".join(OWN_BACKENDS), callback=checked_backend, help="What runs the ops."
    ),
]

DTypes: TypeAlias = Annotated[
    list[str] | None,
    typer.Option(metavar="DTYPE", help="Only these dtypes. Repeat it, or use commas."),
]

Impl: TypeAlias = Annotated[
    str | None, typer.Option(metavar="MODULE:FUNCTION", help="Your function, in place of ours.")
]

Framework: TypeAlias = Annotated[
    str, typer.Option(metavar="numpy|torch|jax", help="Whose arrays your function takes.")
]


def items_of(uses: Sequence[str] | None) -> list[str]:
    """Of an option that may be repeated, and may list several items between commas."""
    return [item.strip() for text in uses or () for item in text.split(",")]

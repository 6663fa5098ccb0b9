"""Options that several commands take."""

from typing import Annotated, TypeAlias

import typer

from ndforge.backends import OWN_BACKENDS, checked_backend

Backend: TypeAlias = Annotated[
    str,
    typer.Option(
        metavar="|".join(OWN_BACKENDS), callback=checked_backend, help="What runs the ops."
    ),
]

Impl: TypeAlias = Annotated[
    str | None, typer.Option(metavar="MODULE:FUNCTION", help="Your function, in place of ours.")
]

Framework: TypeAlias = Annotated[
    str, typer.Option(metavar="numpy|torch|jax", help="Whose arrays your function takes.")
]

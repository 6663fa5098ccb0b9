"""Options that several commands take."""

from typing import Annotated, TypeAlias

import typer

from ndforge.backends import BACKENDS, checked_backend

Backend: TypeAlias = Annotated[
    str,
    typer.Option(metavar="|".join(BACKENDS), callback=checked_backend, help="What runs the ops."),
]

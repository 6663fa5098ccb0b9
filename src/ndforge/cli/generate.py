"""`ndforge generate`."""

from typing import Annotated

import typer

from ndforge.cli.progress import progress


def generate(
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; exit with 1 if a file is out of date.")
    ] = False,
) -> int:
    """Write generated/: the op index, the type stubs, the support table and source to read."""
    from ndforge.generate import files as generated

    with progress("kernels", len(list(generated.shown()))) as advance:
        files = generated.all_files(advance)

    left_over = generated.left_over(files)
    changes = generated.outdated(files) + left_over
    if check:
        for name in changes:
            print(f"generated/{name} is out of date; run `ndforge generate`")
        print(f"{len(files)} files checked, {len(changes)} out of date")
        return 1 if changes else 0
    generated.write(files)
    for name in left_over:
        (generated.FOLDER / name).unlink()
    print(f"{len(files)} files, {len(changes)} changed")
    return 0

from pathlib import Path
from typing import Annotated

import typer

from stepahead_grader.commands.shared import this_class


def restore(
    snapshot: Annotated[
        Path | None, typer.Argument(help="One of those listed, or your own copy.")
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="Only list the snapshots.")] = False,
    keep: Annotated[
        bool, typer.Option("--keep", help="Go on with the gradebook as it is.")
    ] = False,
) -> None:
    """Put back a lost gradebook from its latest snapshot, or list the snapshots."""
    folder = this_class()
    from stepahead_grader.classroom.restoring import restore

    restore(folder, snapshot, keep, listing)

from pathlib import Path
from typing import Annotated

import typer


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    course_id: Annotated[
        str, typer.Option(help="The course's name in the exchange.")
    ] = "stepahead",
    exchange: Annotated[
        Path | None, typer.Option(help="A shared folder for the exchange, as on a JupyterHub.")
    ] = None,
    late_penalty: Annotated[
        float, typer.Option(min=0, max=100, help="Percent of the points lost a day late.")
    ] = 0,
) -> None:
    """Make a class folder, with its own lessons and masters."""
    from stepahead_grader.classroom.create import create

    first = create(folder, course_id, exchange, late_penalty).assignment_names()[0]
    typer.echo(f"Made the class folder {folder}. In it, run: stepahead release {first}")

import shlex
from typing import Annotated

import typer

from stepahead_grader.commands.shared import Name, this_class


def new(
    name: Name,
    borrowed: Annotated[
        list[str] | None,
        typer.Option(
            "--with",
            metavar="FUNCTION",
            help="Take this exercise from another master. May be repeated.",
        ),
    ] = None,
) -> None:
    """Start an assignment with one working exercise."""
    folder = this_class()
    from stepahead_grader.classroom.new_assignment import new_assignment

    with folder.gradebook():
        made = new_assignment(folder, name, borrowed or [])
    typer.echo(
        f"Edit {' and '.join(made)}. Then try it: stepahead release {shlex.quote(name)} --draft"
    )

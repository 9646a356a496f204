from pathlib import Path
from typing import Annotated

import typer

from stepahead_grader.commands.shared import Name, start_launcher, this_class


def grade(
    name: Name,
    path: Annotated[
        Path | None,
        typer.Argument(help="A folder, a zip or an LMS download. Without it, the exchange."),
    ] = None,
    student: Annotated[str, typer.Argument(help="With --again: only this student.")] = "",
    again: Annotated[
        bool, typer.Option("--again", help="Grade afresh, though nothing changed.")
    ] = False,
    no_sandbox: Annotated[
        bool, typer.Option("--no-sandbox", help="Run students' code with your own rights.")
    ] = False,
) -> None:
    """Grade an assignment, and write feedback and results."""
    if student and not again:
        raise typer.BadParameter("give one folder or zip; a student goes with --again")
    if again and path and not student and not path.exists():
        path, student = None, str(path)
    folder = this_class(start_launcher(not no_sandbox, path))
    from stepahead_grader.marking.grading import grade

    grade(folder, name, path, again, student)

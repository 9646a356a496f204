from typing import Annotated

import typer

from stepahead_grader.commands.shared import Name, this_class


def assign(
    name: Name,
    work: Annotated[str, typer.Argument(help="The work, as `grade` lists it.")],
    students: Annotated[list[str], typer.Argument(help="Whose it is; several for a group.")],
) -> None:
    """Say whose a hand-in is, and grade it."""
    folder = this_class()
    from stepahead_grader.term import assign_work

    assign_work(folder, name, work, students)

from typing import Annotated

import typer

from stepahead_grader.commands.shared import Name, this_class


def assign(
    name: Name,
    work: Annotated[str, typer.Argument(help="The work, as `grade` lists it.")],
    students: Annotated[list[str], typer.Argument(help="Whose it is; several for a group.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Even if they have handed in other work.")
    ] = False,
    swap: Annotated[bool, typer.Option("--swap", help="Exchange two students' work.")] = False,
) -> None:
    """Say whose a hand-in is, and grade it."""
    folder = this_class()
    from stepahead_grader.term import assign_work, swap_work

    if swap and len(students) > 1:
        raise typer.BadParameter("--swap takes two students.")
    if swap:
        swap_work(folder, name, work, students[0])
    else:
        assign_work(folder, name, work, students, replace)

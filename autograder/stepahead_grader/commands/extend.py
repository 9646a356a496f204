from typing import Annotated

import typer

from stepahead_grader.commands.shared import Name, this_class


def extend(
    name: Name, student: str, days: Annotated[float, typer.Argument(min=0, max=3650)]
) -> None:
    """Give a student DAYS more days. 0 takes an extension back."""
    folder = this_class()
    from stepahead_grader.term import extend

    extend(folder, name, student, days)

from typing import Annotated

import typer

from stepahead_grader.commands.shared import this_class

WORDS = {
    "added": "Added",
    "updated": "Updated",
    "edited": "Left, since you have edited them",
    "edited, with a newer version": "Left, since you have edited them, though outdated",
    "in use": "Left as students got them; `stepahead update NAME` updates one all the same",
}


def update(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]...", help="Update these, though students have them."),
    ] = None,
) -> None:
    """Bring untouched lessons and masters up to the installed version."""
    folder = this_class()
    from stepahead_grader.classroom.course_files import shipped, update

    with folder.gradebook():
        wanted = {folder.master(name).stem for name in names or []}
        found = update(folder.root, set(folder.begun()) - wanted)
    for what, files in found.items():
        typer.echo(f"{WORDS[what]}: {', '.join(files)}")
    for file in found["edited, with a newer version"]:
        typer.echo(f"The newer {file} is {shipped()[file]}")
    if not found["added"] + found["updated"]:
        typer.echo("Nothing was updated.")

"""The instructor's commands. Each imports what it needs, so that --help is quick."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from stepahead.running.launcher import ONE_THREAD, Launcher, PlainLauncher

if TYPE_CHECKING:
    from stepahead_grader.classroom.folder import ClassFolder

app = typer.Typer()

Name = Annotated[str, typer.Argument(help="An assignment, such as 05_walk_forward.")]


def _here() -> "ClassFolder":
    from stepahead_grader.classroom.folder import ClassFolder

    return ClassFolder.here()


@contextmanager
def _launcher(sandbox: bool, private: list[Path]) -> Iterator[Launcher]:
    """Call this before the heavy imports: the sandbox then loads its own at the same time."""
    from stepahead_grader.sandbox.client import Sandbox

    os.environ.update(ONE_THREAD)  # there is a worker on every core already
    if sandbox:
        with closing(Sandbox(private)) as launcher:
            yield launcher
    else:
        yield PlainLauncher()


@app.command()
def demo(folder: Annotated[Path | None, typer.Argument(metavar="[DIR]")] = None) -> None:
    """Grade two assignments for a small made-up class."""
    from stepahead_grader.sandbox.client import why_no_sandbox

    # The notebooks are our own, so the demo also runs where there is no sandbox.
    with _launcher(not why_no_sandbox(), []) as launcher:
        from stepahead_grader.commands.demo import free_folder, run_demo

        run_demo(folder or free_folder(Path("stepahead-demo")), launcher)


@app.command()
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
    """Make a class folder, ready to grade."""
    from stepahead_grader.classroom.folder import create

    create(folder, course_id, exchange, late_penalty)
    typer.echo(f"Made the class folder {folder}. In it, run: stepahead release 01_returns")


@app.command()
def roster(file: Path) -> None:
    """Load the class list from a CSV file or an LMS's grade sheet."""
    from stepahead_grader.classroom.gradebook import enrol, people
    from stepahead_grader.classroom.roster import read_roster

    folder = _here()
    with folder.locked(), folder.gradebook() as gradebook:
        known = people(gradebook)
        enrol(gradebook, listed := read_roster(file, known))
    new = sum(person.id not in known for person in listed)
    typer.echo(f"Read {len(listed)} students, {new} of them new.")


@app.command()
def release(
    name: Name,
    due: Annotated[str, typer.Option(help='Such as "2027-03-01 17:00", in local time.')] = "",
) -> None:
    """Hand an assignment out, as a zip and in the exchange."""
    from stepahead_grader.classroom.deadlines import parse_time
    from stepahead_grader.commands.release import release

    release(_here(), name, parse_time(due) if due else None)


@app.command()
def grade(
    name: Name,
    path: Annotated[
        Path | None,
        typer.Argument(help="A folder, a zip or an LMS download. Without it, the exchange."),
    ] = None,
    no_sandbox: Annotated[
        bool, typer.Option("--no-sandbox", help="Run students' code with your own rights.")
    ] = False,
) -> None:
    """Grade an assignment, and write feedback and results."""
    with _launcher(not no_sandbox, [Path.cwd(), *([path] if path else [])]) as launcher:
        from stepahead_grader.commands.grade import grade

        grade(_here(), name, path, launcher)


@app.command("return")
def return_(name: Name) -> None:
    """Send feedback back the way that the work came."""
    from stepahead_grader.commands.release import return_feedback

    return_feedback(_here(), name)


@app.command()
def export(
    sheet: Annotated[
        Path | None, typer.Argument(help="Canvas's gradebook export or Moodle's worksheet.")
    ] = None,
    assignment: Annotated[str, typer.Option(help="Only this assignment.")] = "",
    column: Annotated[str, typer.Option(help="Its column in Canvas's sheet.")] = "",
    include_unmarked: Annotated[
        bool, typer.Option("--include-unmarked", help="Fill in scores that await written marks.")
    ] = False,
    to: Annotated[Path | None, typer.Option(help="The file to write.")] = None,
) -> None:
    """Write grades for a spreadsheet, or fill in an LMS's sheet."""
    from stepahead_grader.commands.export import export

    export(_here(), sheet, assignment, column, include_unmarked, to)


@app.command()
def extend(
    name: Name, student: str, days: Annotated[float, typer.Argument(min=0, max=3650)]
) -> None:
    """Give a student DAYS more days. 0 takes an extension back."""
    from stepahead_grader.classroom.deadlines import extend

    extend(_here(), name, student, days)


@app.command()
def handed_in(name: Name, student: str, time: str) -> None:
    """Record when a student handed in, which a download does not say."""
    from stepahead_grader.classroom.deadlines import handed_in, parse_time

    handed_in(_here(), name, student, parse_time(time))

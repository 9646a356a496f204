from pathlib import Path
from typing import Annotated

import typer

from stepahead_grader.commands.shared import Encoding, this_class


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
    encoding: Encoding = None,
) -> None:
    """Write grades for a spreadsheet, or fill in an LMS's sheet."""
    folder = this_class()
    from stepahead_grader.intake.sheet import Sheet
    from stepahead_grader.reports.export import export

    export(
        folder, Sheet(sheet, encoding) if sheet else None, assignment, column, include_unmarked, to
    )

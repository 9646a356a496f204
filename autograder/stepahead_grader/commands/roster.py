from pathlib import Path

from stepahead_grader.commands.shared import Encoding, this_class


def roster(file: Path, encoding: Encoding = None) -> None:
    """Load the class list from a CSV file or an LMS's grade sheet."""
    folder = this_class()
    from stepahead_grader.intake.sheet import Sheet
    from stepahead_grader.term import load_class

    load_class(folder, Sheet(file, encoding))

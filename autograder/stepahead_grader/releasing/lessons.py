"""The class's lessons as students get them."""

import re

from stepahead.errors import StepAheadError
from stepahead.files import files_in
from stepahead.notebook.cells import Unreadable, read_notebook
from stepahead.notebook.editions import not_yet_run
from stepahead.prices import lesson_prices
from stepahead.resources import CHECKS_SUFFIX
from stepahead_grader.classroom.folder import ClassFolder
from stepahead_grader.classroom.support_files import require_no_secret
from stepahead_grader.releasing.sealing import seal

CHECKED = re.compile(r"\b(?:check|hint|practise)\(\s*[\"']?(\w+)")


def student_lessons(folder: ClassFolder) -> dict[str, bytes]:
    """All of lessons/, with the checks that they call. Notebooks go out not yet run."""
    lesson_prices(folder.root / "lessons")  # unreadable prices must stop here, not in class
    files, called = {}, set()
    for name, path in files_in(folder.root / "lessons").items():
        content = path.read_bytes()
        if path.suffix == ".ipynb":
            try:
                cells = read_notebook(content).cells
            except Unreadable as reason:
                raise StepAheadError(f"lessons/{name} cannot be read: {reason}.") from None
            called |= {
                n for cell in cells if cell.kind == "code" for n in CHECKED.findall(cell.source)
            }
            content = not_yet_run(content)
        require_no_secret(content, f"lessons/{name}")
        files[name] = content
    catalogue = folder.catalogue()
    if checked := sorted(called & set(catalogue.names)):
        files[f"lessons{CHECKS_SUFFIX}"] = seal(catalogue, checked)
    return files

"""What nbgrader_config.py plugs into nbgrader, so that its commands and Formgrader's buttons reach
the same repair, sandbox and feedback as `stepahead grade`."""

from functools import cache
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.exporters import Exporter
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.exchange.default import ExchangeCollect
from nbgrader.plugins import ExportPlugin
from nbgrader.preprocessors import NbGraderPreprocessor
from traitlets import Bool, default

from stepahead.errors import StepAheadError
from stepahead.running.launcher import Launcher, PlainLauncher
from stepahead_grader.classroom.folder import ClassFolder
from stepahead_grader.commands.export import long_table
from stepahead_grader.commands.grade import working_on
from stepahead_grader.intake import exchange
from stepahead_grader.marking.marker import Marker
from stepahead_grader.marking.pool import Batch
from stepahead_grader.reports.csv_files import write_csv
from stepahead_grader.reports.results import feedback_page
from stepahead_grader.reports.standing import each_result
from stepahead_grader.sandbox.client import Sandbox

Resources = dict[str, Any]


@cache
def _sandbox(root: Path) -> Sandbox:
    """One for the life of the process, which may be a JupyterLab server."""
    return Sandbox([root])


def mend_files(assignment: str, student: str, notebooks: list[str]) -> None:
    """Before nbgrader opens a submission: put the one mended notebook in the place of its files."""
    submitted = Path(notebooks[0]).parent
    notebooks.clear()  # nbgrader ignores a hook's errors, and must not go on with the raw files
    with working_on(ClassFolder.here(), submitted.name) as (intake, _):
        intake.mend_in_place(student := submitted.parent.name)
        if intake.notebook(student).exists():
            notebooks.append(str(submitted / intake.notebook(student).name))


class GradeSubmission(NbGraderPreprocessor):
    """Repairs, runs and scores a notebook in one step, so Formgrader never sees a raw one."""

    sandbox = Bool(True, help="Run students' code in the sandbox.").tag(config=True)

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        folder, student = ClassFolder.here(), resources["nbgrader"]["student"]
        launcher: Launcher = _sandbox(folder.root) if self.sandbox else PlainLauncher()
        with working_on(folder, resources["nbgrader"]["assignment"]) as (intake, book):
            marker = Marker(intake.assignment, folder.seed, launcher)
            record = marker.mark(intake.notebook(student).read_bytes())
            return nbformat.from_dict(Batch(intake, book).store(student, record)), resources


class FeedbackExporter(Exporter):
    @default("file_extension")
    def _html(self) -> str:
        return ".html"

    def from_notebook_node(  # type: ignore[override]
        self, nb: NotebookNode, resources: Resources, **options: Any
    ) -> tuple[str, Resources]:
        student, name = resources["nbgrader"]["student"], resources["nbgrader"]["assignment"]
        with working_on(ClassFolder.here(), name) as (intake, book):
            ((result, record),) = each_result(intake, book, student)
        if result.status in ("missing", "failed"):
            raise StepAheadError(f"{student} has no graded {name}.")
        page = feedback_page(intake.assignment, result, record)
        return page, {**resources, "output_extension": ".html"}


class Collect(ExchangeCollect):
    def init_src(self) -> None:
        pass

    def copy_files(self) -> None:
        folder = ClassFolder(Path(self.coursedir.root))
        with working_on(folder, self.coursedir.assignment_id) as (intake, _):
            for remark in exchange.collect(intake, self.coursedir.student_id or "*"):
                self.log.warning(remark)
            self.log.info("%d submissions", len(folder.students_in("submitted", intake.name)))


class Export(ExportPlugin):
    """nbgrader's columns and a status. Work that was not graded has an empty score, not 0."""

    def export(self, gradebook: Gradebook) -> None:
        students, names = set(map(str, self.student)), set(map(str, self.assignment))
        write_csv(Path(self.to or "grades.csv"), long_table(ClassFolder.here(), students, names))

"""`stepahead release` and `stepahead return`: handing work out, and handing it back."""

import io
import zipfile
from datetime import datetime
from pathlib import Path, PurePosixPath

from stepahead.errors import StepAheadError
from stepahead.files import write_atomically
from stepahead.resources import NOTEBOOKS
from stepahead.terminal import say
from stepahead_grader.classroom.folder import ClassFolder
from stepahead_grader.classroom.hand_ins import SECRET, Receipt
from stepahead_grader.commands.grade import working_on
from stepahead_grader.intake import exchange
from stepahead_grader.releasing.wheel import student_wheel
from stepahead_grader.reports.pages import PAGES
from stepahead_grader.reports.results import publish_results


def release(folder: ClassFolder, name: str, due: datetime | None) -> None:
    with working_on(folder, name) as (intake, book):
        assignment = intake.assignment
        files = {path.name: path.read_bytes() for path in assignment.support_files}
        files[f"{name}.ipynb"] = assignment.blank_file
        for file, content in files.items():
            write_atomically(folder.root / "release" / name / file, content)
        if due:
            book.gradebook.update_or_create_assignment(name, duedate=due)
            say(f"Due at {due:%Y-%m-%d %H:%M} UTC.")
        wheel_name, wheel = student_wheel(folder.root / "release")
        lessons = {path.name: path.read_bytes() for path in NOTEBOOKS.glob("[!.]*.*")}
        readme = PAGES.get_template("README.txt").render(name=name, wheel=wheel_name)
        contents = {f"assignments/{name}/{file}": content for file, content in files.items()}
        contents |= {**lessons, wheel_name: wheel, "README.txt": readme.encode()}
        _write_zip(archive := folder.root / "release" / f"{name}.zip", contents)
        write_atomically(folder.root / "release" / "wheels" / wheel_name, wheel)
        say(f"To post for students: {archive}")
        if exchange.AVAILABLE:
            exchange.publish(folder, name)
            say(f"Students can fetch {name} from the exchange at {folder.exchange}")


def return_feedback(folder: ClassFolder, name: str) -> None:
    with working_on(folder, name) as (intake, book):
        results = publish_results(intake, book)
        zips: dict[str, dict[str, bytes]] = {}
        sent = 0
        for result in results:
            student, receipt = result.person.id, result.receipt
            page = folder.folder("feedback", student, name) / f"{name}.html"
            if receipt is None or not page.exists():
                continue
            if receipt.route == "exchange" and (intake.submitted(student) / SECRET).exists():
                exchange.send_feedback(intake, student, receipt, page.read_bytes())
                sent += 1
            else:
                route = receipt.route if receipt.lms_id else "files"
                zips.setdefault(route, {})[_name_in_zip(student, receipt, name)] = page.read_bytes()
    if not sent and not zips:
        raise StepAheadError(f"There is no feedback yet. Run `stepahead grade {name}` first.")
    if sent:
        say(f"Returned through the exchange: {sent}")
    for route, pages in zips.items():
        suffix = f"_{route}" if len(zips) > 1 else ""
        _write_zip(archive := folder.results(name) / f"feedback{suffix}.zip", pages)
        say(f"Pages to upload or send: {len(pages)}, in {archive}")
    if waiting := [result.person.id for result in results if result.status == "needs_review"]:
        say(f"Written answers still to mark: {len(waiting)}. Mark them, then return again.")


def _name_in_zip(student: str, receipt: Receipt, name: str) -> str:
    """Canvas and Moodle find the student from the name that they gave the upload."""
    if receipt.route == "canvas":
        return f"{receipt.prefix}_{receipt.version}_{name}_feedback.html"
    if receipt.route == "moodle":
        stem = receipt.prefix.rpartition("_assignsubmission_")[0]
        return f"{stem}_assignsubmission_file_/{name}_feedback.html"
    return str(PurePosixPath(student, f"{name}.html"))


def _write_zip(path: Path, contents: dict[str, bytes]) -> None:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in sorted(contents.items()):
            archive.writestr(name, content)
    write_atomically(path, packed.getvalue())

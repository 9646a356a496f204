"""Taking work in. The files are kept untouched in originals/; the notebook to grade is chosen,
mended and put where nbgrader expects it, with a receipt that says how it came."""

import hashlib
import json
import re
import shutil
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from pathlib import Path, PurePosixPath

from nbgrader.utils import parse_utc

from stepahead.files import write_atomically
from stepahead.notebook.cells import Notebook, Unreadable, read_notebook
from stepahead.running.selfcheck import assignment_of
from stepahead_grader.classroom.assignment import Assignment
from stepahead_grader.classroom.folder import ClassFolder
from stepahead_grader.intake.archives import Upload, folder_uploads, safe_name
from stepahead_grader.marking.autograded import notebook_of, plain_cell

FORMAT = 1
RECEIPT, TIMESTAMP, SECRET = "receipt.json", "timestamp.txt", "submission_secret.txt"
UPLOAD_NUMBER = re.compile(r"(?:-| ?\()(\d{1,3})\)?\.ipynb$")


@dataclass
class Receipt:
    route: str = "files"  # or exchange, canvas, moodle
    lms_id: str = ""
    prefix: str = ""  # how the LMS's file names start, for handing feedback back
    late: bool = False  # Canvas says so, without a time
    version: int = 0  # Canvas's newest file id
    hand_ins: list[str] = field(default_factory=list)  # folders in originals/, oldest first
    notebooks: list[str] = field(default_factory=list)  # the student's own names for them
    mended: str = ""  # digest of the notebook beside this receipt
    problem: str = ""  # why there is no such notebook
    notes: list[str] = field(default_factory=list)
    format: int = FORMAT


def digest(*contents: bytes) -> str:
    parts = b"".join(hashlib.sha256(content).digest() for content in contents)
    return hashlib.sha256(parts).hexdigest()[:16]


class Intake:
    def __init__(self, folder: ClassFolder, assignment: Assignment) -> None:
        self.folder, self.assignment, self.name = folder, assignment, assignment.name

    def submitted(self, student: str) -> Path:
        return self.folder.folder("submitted", student, self.name)

    def notebook(self, student: str) -> Path:
        return self.submitted(student) / f"{self.name}.ipynb"

    def receipt(self, student: str) -> Receipt | None:
        try:
            return Receipt(**json.loads((self.submitted(student) / RECEIPT).read_bytes()))
        except (OSError, ValueError, TypeError):
            return None

    def timestamp(self, student: str) -> datetime | None:
        try:
            return parse_utc((self.submitted(student) / TIMESTAMP).read_text().strip())
        except (OSError, ValueError):
            return None

    def take(self, student: str, uploads: list[Upload], how: Receipt, stamp: str = "") -> None:
        """Make these files the student's submission, unless they already are."""
        earlier = self.receipt(student) or Receipt()
        files = {upload.name: upload.read() for upload in uploads}
        names = sorted(files)
        hand_in = digest(json.dumps([names, stamp]).encode(), *(files[name] for name in names))
        seen = earlier.hand_ins if how.route == "exchange" else earlier.hand_ins[-1:]
        if hand_in in seen and self.is_mended(student):
            if how.route != "exchange" and how.late != earlier.late:
                self._file(student, replace(earlier, late=how.late))
            return
        originals = self.folder.folder("originals", student, self.name) / hand_in
        for name, content in files.items():
            write_atomically(
                originals.joinpath(*map(safe_name, PurePosixPath(name).parts)), content
            )
        receipt = replace(how, hand_ins=[*earlier.hand_ins, hand_in], notes=[], problem="")
        versions = {upload.name: upload.version for upload in uploads}
        kept = {SECRET: files[SECRET]} if SECRET in files else {}
        kept |= {TIMESTAMP: stamp.encode()} if stamp else {}
        if mended := self._mend(files, versions, receipt):
            kept[f"{self.name}.ipynb"] = mended
        elif earlier.hand_ins:
            receipt.problem += " An earlier hand-in is kept in originals/."
        receipt.mended = digest(mended) if mended else ""
        for name, content in kept.items():
            write_atomically(self.submitted(student) / name, content)
        for path in self.submitted(student).glob("*"):
            if path.name not in (*kept, RECEIPT):
                shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
        self._file(student, receipt)

    def _file(self, student: str, receipt: Receipt) -> None:
        write_atomically(self.submitted(student) / RECEIPT, json.dumps(asdict(receipt), indent=1))

    def is_mended(self, student: str) -> bool:
        """False if files were put into submitted/, or changed there, by hand."""
        if (receipt := self.receipt(student)) is None:
            return False
        notebook = self.notebook(student)
        names = {upload.name for upload in folder_uploads(self.submitted(student))}
        current = digest(notebook.read_bytes()) if notebook.name in names else ""
        return current == receipt.mended and names <= {notebook.name, RECEIPT, TIMESTAMP, SECRET}

    def mend_in_place(self, student: str) -> None:
        """Take in what was put into submitted/ by hand."""
        if not self.is_mended(student):
            uploads = [u for u in folder_uploads(self.submitted(student)) if u.name != RECEIPT]
            stamp = self.timestamp(student)
            how = self.receipt(student) or Receipt(
                "exchange" if any(upload.name == SECRET for upload in uploads) else "files"
            )
            self.take(student, uploads, how, f"{stamp} UTC" if stamp else "")

    def _mend(self, files: dict[str, bytes], versions: dict[str, int], receipt: Receipt) -> bytes:
        """The best notebook among the files, as a valid one. Fills in the receipt."""
        template, proper = self.assignment.template, f"{self.name}.ipynb"
        usable: dict[str, Notebook] = {}
        passed_over = []
        for name, content in sorted(files.items()):
            if ".ipynb" not in name.lower() and b'"cells"' not in content[:2000]:
                continue
            try:
                notebook = read_notebook(content)
            except Unreadable as reason:
                passed_over.append(f"{name} cannot be read: {reason}.")
                continue
            if template.describes(notebook.cells):
                usable[name] = notebook
            elif other := assignment_of(notebook.cells):
                passed_over.append(f"{name} is the notebook of {other.stem}, not of {self.name}.")
            else:
                passed_over.append(f"{name} has none of the functions of {self.name}.")
        receipt.notebooks = [name for name in files if name.endswith(".ipynb")]
        if not usable:
            others = ", ".join(sorted(files.keys() - {TIMESTAMP, SECRET})[:5]) or "no file"
            receipt.problem = " ".join(passed_over[:5]) or f"No notebook was handed in: {others}."
            return b""

        def rank(name: str) -> tuple[int, int, int, bool]:
            number = UPLOAD_NUMBER.search(name)
            attempted = len(template.attempted(usable[name].cells))
            return attempted, versions[name], int(number[1]) if number else 0, name == proper

        chosen, *others_ranked = sorted(usable, key=rank, reverse=True)
        if others_ranked:
            ahead = [mine > theirs for mine, theirs in zip(rank(chosen), rank(others_ranked[0]))]
            reasons = [
                "it has more answers",
                *["it is the later upload"] * 2,
                "it has the right name",
            ]
            why = reasons[ahead.index(True)] if any(ahead) else "it is first by name"
            receipt.notes.append(f"{chosen} was graded, not {', '.join(others_ranked[:5])}: {why}.")
        elif PurePosixPath(chosen).name != proper:
            receipt.notes.append(f"The file is named {chosen}, not {proper}.")
        receipt.notes += passed_over[:5] + usable[chosen].notes
        return self._as_valid_notebook(usable[chosen])

    def _as_valid_notebook(self, notebook: Notebook) -> bytes:
        """The student's cells in their order, without outputs. Labels are the assignment's own."""
        known, cells = self.assignment.template.by_id, []
        for cell in notebook.cells:
            cells.append(plain_cell(cell.kind, cell.source))
            if cell.grade_id in known:
                cells[-1]["metadata"] = {"nbgrader": known[cell.grade_id].nbgrader}
            if cell.jupyter_id in known and re.fullmatch(r"[\w-]{1,64}", cell.jupyter_id, re.ASCII):
                if all(other.get("id") != cell.jupyter_id for other in cells):
                    cells[-1]["id"] = cell.jupyter_id
        return json.dumps(notebook_of(cells, self.assignment.master.metadata), indent=1).encode()

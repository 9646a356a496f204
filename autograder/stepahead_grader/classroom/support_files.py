"""Which of the files beside a master students get. Only what is meant for them goes out."""

import re
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from stepahead.errors import StepAheadError
from stepahead.files import files_in

DATA_FILES = {".csv", ".tsv", ".xlsx", ".xls", ".parquet", ".npy", ".npz", ".dta"}

# Loose, so that a mistyped marker, which nbgrader would pass over, is caught too.
SECRET = re.compile(
    rb"(?i:(?:#|={3})[ \t]*(?:begin|end)[ _-]*(?:solution|hidden|mark[ _-]*scheme))"
    rb"|(?:BEGIN|END) (?:SOLUTION|HIDDEN|MARK SCHEME)|hidden_check"
)


@dataclass
class SupportFiles:
    sent: dict[str, Path] = field(default_factory=dict)
    for_tests: dict[str, Path] = field(default_factory=dict)  # only hidden tests name these
    kept_back: list[str] = field(default_factory=list)


def require_no_secret(content: bytes, label: str) -> None:
    if found := SECRET.search(content):
        raise StepAheadError(
            f"{label} would go to students, but it holds {found[0].decode()!r}. Take that out."
        )


def support_files(master: Path, student_text: str, test_text: str) -> SupportFiles:
    """Students get the files that their copy names, and data that is not a hidden test's alone."""
    found = SupportFiles()
    for name, path in files_in(master.parent).items():
        if path == master:
            continue
        is_notebook = ".ipynb" in name.lower()
        if _is_named(name, student_text) and not is_notebook:
            found.sent[name] = path
        elif _is_named(name, test_text):
            found.for_tests[name] = path
        elif path.suffix.lower() in DATA_FILES:
            found.sent[name] = path
        else:
            found.kept_back.append(name)
    return found


def _is_named(name: str, text: str) -> bool:
    path = PurePosixPath(name)
    ways = [rf"(?<![\w.-]){re.escape(path.name)}(?![\w-]|\.\w)"]
    if path.suffix == ".py":
        module = re.escape(PurePosixPath(path.parts[0]).stem)
        ways.append(rf"^\s*(from\s+|import\s+([\w. ]+,\s*)*){module}\b")
    return bool(re.search("|".join(ways), text, re.MULTILINE))

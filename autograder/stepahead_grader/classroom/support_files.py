"""Which of the files beside a master students get. Only what is meant for them goes out."""

import re
from collections import Counter
from dataclasses import dataclass, field
from fnmatch import fnmatch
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
    """Students get the files that their copy names, and the data that it may be reading."""
    found, files = SupportFiles(), files_in(master.parent)
    visible = set(student_text.splitlines())
    hidden = "\n".join(line for line in test_text.splitlines() if line not in visible)
    namesakes = Counter(path.name for path in files.values())
    for name, path in files.items():
        if path == master:
            continue
        spelling = path.name if namesakes[path.name] == 1 else name
        if _is_named(name, spelling, student_text) and ".ipynb" not in name.lower():
            found.sent[name] = path
        elif _is_named(name, spelling, test_text) or _may_be_built(name, hidden):
            found.for_tests[name] = path
        elif path.suffix.lower() in DATA_FILES and _may_be_built(name, student_text):
            found.sent[name] = path
        else:
            found.kept_back.append(name)
    return found


def _is_named(name: str, spelling: str, text: str) -> bool:
    ways = [rf"(?<![\w.-]){re.escape(spelling)}(?![\w-]|\.\w)"]
    if name.endswith(".py"):
        module = re.escape(PurePosixPath(PurePosixPath(name).parts[0]).stem)
        ways.append(rf"^\s*(from\s+|import\s+([\w. ]+,\s*)*){module}\b")
    return bool(re.search("|".join(ways), text, re.MULTILINE))


def _may_be_built(name: str, code: str) -> bool:
    """Whether the code could put this name together, from a folder, a pattern or an ending."""
    path = PurePosixPath(name)
    strings = (text for _, text in re.findall(r"""(["'`])(.*?)\1""", code))
    patterns = {re.sub(r"{.*?}|%\w", "*", text).removeprefix("./") for text in strings}
    return any(
        pattern.strip("/") in (path.suffix, *path.parts[:-1], str(path.parent))
        or fnmatch(name, pattern)
        or fnmatch(path.name, pattern)
        for pattern in patterns
        if pattern.strip("*/.")
    )

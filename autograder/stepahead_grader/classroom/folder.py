"""A class folder: where things are in it, and how one is made."""

import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from filelock import FileLock, Timeout
from nbgrader.api import Base, Gradebook
from nbgrader.dbutil import ALEMBIC_DIR
from sqlalchemy import create_engine
from traitlets.config import PyFileConfigLoader

from stepahead.errors import StepAheadError, unknown_name
from stepahead.terminal import say
from stepahead.workspace import put_scripts_on_path
from stepahead_grader.resources import NBGRADER_CONFIG, SOLUTIONS

SEED_FILE = "secret_seed.txt"


class ClassFolder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        try:
            self.config = PyFileConfigLoader("nbgrader_config.py", str(self.root)).load_config()
        except Exception as error:
            raise StepAheadError(f"nbgrader_config.py cannot be loaded: {error!r}") from None
        self.course_id: str = self.config.CourseDirectory.course_id
        self.exchange = Path(self.config.Exchange.root)

    @classmethod
    def here(cls) -> "ClassFolder":
        """The class folder that holds the working directory."""
        for folder in (Path.cwd(), *Path.cwd().parents):
            if (folder / SEED_FILE).exists() or (folder / "gradebook.db").exists():
                if (folder / "nbgrader_config.py").exists():
                    return cls(folder)
        raise StepAheadError(
            "This is not a class folder. Change into one, or make one with `stepahead init DIR`."
        )

    @cached_property
    def seed(self) -> int:
        try:
            return abs(int((self.root / SEED_FILE).read_text(encoding="utf-8-sig")))
        except (OSError, ValueError):
            message = f"{self.root / SEED_FILE} is missing or holds no whole number."
            raise StepAheadError(message) from None

    def assignment_names(self) -> list[str]:
        masters = self.root.glob("solutions/*/*.ipynb")
        return sorted(path.stem for path in masters if path.stem == path.parent.name)

    def master(self, name: str) -> Path:
        if name not in (names := self.assignment_names()):
            raise unknown_name("assignment", name, names)
        return self.root / "solutions" / name / f"{name}.ipynb"

    def folder(self, step: str, student: str, name: str) -> Path:
        """A student's folder for an assignment, in originals, submitted, autograded or feedback."""
        return self.root / step / student / name

    def students_in(self, step: str, name: str) -> list[str]:
        return sorted(path.parent.name for path in self.root.glob(f"{step}/*/{name}"))

    def results(self, name: str = "") -> Path:
        return self.root / "results" / name

    def gradebook(self) -> Gradebook:
        put_scripts_on_path()
        default = f"sqlite:///{self.root / 'gradebook.db'}"
        return Gradebook(self.config.CourseDirectory.get("db_url", default), self.course_id)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """One writer at a time. The system frees the lock if its holder is killed."""
        lock = FileLock(self.root / ".lock")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            say("Waiting for another run in this class folder to finish.")
            lock.acquire()
        try:
            yield
        finally:
            lock.release()


def create(
    root: Path, course_id: str = "stepahead", exchange: Path | None = None, late_penalty: float = 0
) -> ClassFolder:
    """Make a class folder where there is nothing yet."""
    if root.exists() and (not root.is_dir() or any(root.iterdir())):
        raise StepAheadError(
            f"{root} is already in use, and was left as it is. Choose a new folder."
        )
    if not re.fullmatch(r"\w[\w.-]*", course_id):
        raise StepAheadError("A course id may hold letters, digits, dots, dashes and underscores.")
    config = NBGRADER_CONFIG.read_text(encoding="utf-8")
    config = config.replace('course_id = "stepahead"', f'course_id = "{course_id}"')
    config = config.replace("percent_per_day = 0", f"percent_per_day = {late_penalty:g}")
    if exchange:
        config = config.replace('str(here / "exchange")', repr(str(exchange.resolve())))
    root.mkdir(parents=True, exist_ok=True)
    root.chmod(0o700)  # it holds the answers
    shutil.copytree(SOLUTIONS, root / "solutions", ignore=shutil.ignore_patterns(".*"))
    (root / "nbgrader_config.py").write_text(config, encoding="utf-8")
    (root / SEED_FILE).write_text(f"{secrets.randbits(96)}\n", encoding="utf-8")
    folder = ClassFolder(root)
    (folder.exchange / course_id / "outbound").mkdir(parents=True, exist_ok=True)
    _make_gradebook(root / "gradebook.db")
    folder.gradebook().close()
    return folder


def _make_gradebook(path: Path) -> None:
    """nbgrader would do the same by running the `alembic` program, which takes seconds."""
    from alembic.migration import MigrationContext
    from alembic.script import ScriptDirectory

    engine = create_engine(f"sqlite:///{path}")
    with engine.begin() as connection:
        Base.metadata.create_all(connection)
        MigrationContext.configure(connection).stamp(ScriptDirectory(ALEMBIC_DIR), "head")
    engine.dispose()

"""The exercises, one file each, named for its function. See docs/exercises.md.

The folders here only group them by topic. A class's own are in its exercises/ folder.
Listing and fingerprinting them loads no pandas, which keeps the short commands quick.
"""

import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from stepahead.errors import StepAheadError, unknown_name
from stepahead_grader.resources import class_root

if TYPE_CHECKING:
    from stepahead.checking.exercise import Exercise
    from stepahead.checking.trials import Trial

BUILT_IN = {path.stem: path for path in sorted(Path(__file__).parent.glob("*/[a-z]*.py"))}


class Catalogue:
    """The built-in exercises, and a class's own, which replace any of the same name."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder

    @classmethod
    def near(cls, folder: Path) -> "Catalogue":
        root = class_root(folder)
        return cls(root / "exercises" if root else None)

    @cached_property
    def own(self) -> dict[str, Path]:
        return {p.stem: p for p in self.folder.glob("[!_.]*.py")} if self.folder else {}

    @property
    def names(self) -> list[str]:
        return sorted({*BUILT_IN, *self.own})

    def exercise(self, name: str) -> "Exercise":
        if name in self.own:
            with self.blaming():
                return _load(self.own[name], tuple(self.sources([name]).items()))
        if name not in BUILT_IN:
            raise unknown_name("exercise", name, self.names)
        return import_module(f"{__name__}.{BUILT_IN[name].parent.name}.{name}").EXERCISE

    def visible(self, name: str) -> list["Trial"]:
        from stepahead.checking.trials import VISIBLE_SEED, trials

        with self.blaming():
            return trials(self.exercise(name), VISIBLE_SEED)

    def hidden(self, name: str, seed: int) -> list["Trial"]:
        from stepahead.checking.trials import trials

        with self.blaming():
            return trials(self.exercise(name), seed, hidden=True)

    @cached_property
    def _files(self) -> dict[Path, bytes]:
        paths = sorted(self.folder.glob("[!.]*")) if self.folder else []
        return {path: path.read_bytes() for path in paths if path.is_file()}

    def sources(self, names: list[str]) -> dict[str, bytes]:
        """The class's files for these exercises, and the helpers and data that those mention."""
        found: dict[str, bytes] = {}
        waiting = [self.own[name] for name in names if name in self.own]
        while waiting:
            if (path := waiting.pop()).name not in found:
                text = found[path.name] = self._files[path]
                waiting += [other for other in self._files if other.stem.encode() in text]
        return found

    @contextmanager
    def blaming(self) -> Iterator[None]:
        """Report an error in the class's own files at its line."""
        try:
            yield
        except Exception as error:
            places = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
            words = str(error)
            if isinstance(error, SyntaxError):
                places, words = [*places, (error.filename or "", error.lineno)], error.msg
            if own := [(Path(file), n) for file, n in places if Path(file).parent == self.folder]:
                raise fault_at(*own[-1], f"{type(error).__name__}: {words}") from None
            raise


def fault_at(path: Path, line: int | None, what: str) -> StepAheadError:
    return StepAheadError(f"exercises/{path.name}, line {line}: {' '.join(what.split())}")


def declared_at(path: Path) -> int:
    """The line on which the file sets EXERCISE, or else its last."""
    lines = path.read_bytes().splitlines()
    return next((n for n, text in enumerate(lines, 1) if text.startswith(b"EXERCISE")), len(lines))


@lru_cache(maxsize=128)
def _load(path: Path, sources: object) -> "Exercise":
    """Loaded again whenever `sources` differ, as after an edit with a kernel running."""
    from stepahead.checking.exercise import Exercise

    sys.path.insert(0, str(path.parent))
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        exercise = runpy.run_path(str(path), run_name=path.stem).get("EXERCISE")
    finally:
        sys.path.remove(str(path.parent))
        sys.dont_write_bytecode = before
        for helper in path.parent.glob("*.py"):
            if getattr(sys.modules.get(helper.stem), "__file__", "") == str(helper):
                del sys.modules[helper.stem]
    if not isinstance(exercise, Exercise) or exercise.name != path.stem:
        raise fault_at(
            path,
            declared_at(path),
            f'The file must set EXERCISE = Exercise(name="{path.stem}", ...).',
        )
    return exercise

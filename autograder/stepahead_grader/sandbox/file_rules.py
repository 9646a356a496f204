"""Which files a sandboxed child can reach, enforced by Landlock."""

import mimetypes
import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

from landlock import FSAccess, Ruleset

from stepahead.resources import DATA, PACKAGE
from stepahead_grader.resources import PACKAGE as GRADER
from stepahead_grader.resources import SOLUTIONS

SYSTEM = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"]
SHARED = ["/usr/share/fonts", "/usr/share/zoneinfo", "/etc/localtime", "/dev/urandom"]

READ = FSAccess.READ_FILE | FSAccess.READ_DIR


class FileRules:
    """Two layers, and a child gets what both allow.

    The first is the libraries with the secrets carved out. That takes hundreds of rules, so it is
    built once. The second is quick, and narrows all scratch folders down to the child's own.
    """

    def __init__(self, private: Iterable[Path], scratch_folders: Path) -> None:
        private = {path.resolve() for path in private}
        secrets = {*private, GRADER, SOLUTIONS.parent}
        python = {Path(entry).resolve() for entry in sys.path} - secrets
        prefixes = [Path(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)]
        zones = (sysconfig.get_config_var("TZPATH") or "/").split(os.pathsep)[:1]
        public = map(Path, SYSTEM + SHARED + zones + mimetypes.knownfiles)
        roots = {path.resolve() for path in (*python, *prefixes, *public, *_linked(python))}
        self._roots = [
            root for root in {*roots, PACKAGE, DATA} - secrets - {Path("/")} if root.exists()
        ]
        self._shared = _ruleset(
            [path for root in self._roots for path in _without(root, secrets)], scratch_folders
        )
        # Python lists a folder before it imports from it, and that right reaches all below it.
        listed = [
            folder
            for folder in (*python, PACKAGE)
            if folder.is_dir() and not any(path.is_relative_to(folder) for path in private)
        ]
        self._shared.allow(*listed, rules=FSAccess.READ_DIR)

    def apply(self, scratch: Path) -> None:
        for ruleset in (_ruleset(self._roots, scratch), self._shared):
            ruleset.apply()
            os.close(ruleset._fd)  # whoever holds it could add rules for later children


def _linked(import_path: Iterable[Path]) -> Iterator[Path]:
    """Where libraries really are, if their installer made links in the place of copies."""
    for folder in import_path:
        for entry in (
            folder.iterdir() if folder.name.endswith("-packages") and folder.is_dir() else ()
        ):
            if entry.is_symlink():
                yield entry
            elif entry.is_dir() and entry.name != "__pycache__":
                files = (
                    Path(top, n)
                    for top, _, names in os.walk(entry)
                    for n in names
                    if not n.endswith(".pyc")
                )
                if (file := next(files, None)) and file.is_symlink():
                    yield file.resolve().parents[len(file.relative_to(entry).parts) - 1]


def _ruleset(readable: Iterable[Path], writable: Path) -> Ruleset:
    ruleset = Ruleset()
    for path in readable:
        ruleset.allow(path, rules=READ if path.is_dir() else FSAccess.READ_FILE)
    write = FSAccess.all_file() & ~FSAccess.EXECUTE
    ruleset.allow(os.devnull, rules=write)
    # No subfolders: a flat scratch folder is quick to measure and to delete.
    ruleset.allow(writable, rules=READ | write | FSAccess.MAKE_REG | FSAccess.REMOVE_FILE)
    return ruleset


def _without(path: Path, secrets: set[Path]) -> Iterator[Path]:
    """The largest pieces of `path` that hold no secret."""
    if path in secrets:
        return
    if not any(secret.is_relative_to(path) for secret in secrets):
        yield path
        return
    for entry in path.iterdir():
        if not entry.is_symlink():  # a link works if its target is allowed in its own right
            yield from _without(entry, secrets)

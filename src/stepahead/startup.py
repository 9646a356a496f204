"""What makes a process start sooner."""

import atexit
import gc
import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec


def skip_unused_grammar() -> None:
    # jsonschema imports this if it can, and it takes a second to build a grammar that no
    # notebook schema uses. None in sys.modules is Python's way to say "not installed".
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def skip_nbgraders_web_server() -> None:
    """Importing any part of nbgrader first imports its server extensions, which takes a second.
    A package that is registered without running its __init__ still has all of its modules."""
    if "nbgrader" not in sys.modules and (spec := find_spec("nbgrader")):
        package = sys.modules["nbgrader"] = module_from_spec(spec)
        vars(package)["__version__"] = import_module("nbgrader._version").__version__


def collect_garbage_seldom() -> None:
    """Imports make a great many objects that all stay, so looking for garbage among them, again
    and again and once more at exit, takes a fifth of a short command's time."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)

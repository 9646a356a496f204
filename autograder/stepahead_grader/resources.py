"""Where the masters are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
_INSTALLED = (PACKAGE / "solutions").is_dir()

SOLUTIONS = PACKAGE / "solutions" if _INSTALLED else PACKAGE.parents[1] / "solutions"
NBGRADER_CONFIG = (PACKAGE if _INSTALLED else PACKAGE.parent) / "nbgrader_config.py"

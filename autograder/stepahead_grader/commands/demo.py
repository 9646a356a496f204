from pathlib import Path
from typing import Annotated

import typer

from stepahead_grader.commands.shared import start_launcher


def demo(folder: Annotated[Path | None, typer.Argument(metavar="[DIR]")] = None) -> None:
    """Grade two assignments for a small made-up class."""
    launcher = start_launcher(None)
    from stepahead_grader.demo import free_folder, run_demo

    run_demo(folder or free_folder(Path("stepahead-demo")), launcher)
